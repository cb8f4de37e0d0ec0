import unicodedata

import pytest

from indexer.catalog.surgeons import may_be_one_person, surgeon_key


@pytest.mark.parametrize(
    "spellings",
    [
        ["Anna Müller", "MÜLLER, Anna", " anna\xa0 muller ", "Prof. Dr. med. Anna Müller", "Ms Anna Müller, FRCS"],
        ["Anna Müller", unicodedata.normalize("NFD", "Müller Anna"), "Dr.Anna Müller M.D.", "Anna Müller (PhD)"],
        ["Sean O'Neill-Ray", "O\u2019Neill Ray, Seán", "Mr Sean ONeill\u2013Ray"],
        ["AB", "a.b.", "A. B."],
        ["Dr Smith", "SMITH"],
        ["MD", "M.D."],
    ],
)
def test_spellings_of_one_name_share_a_key(spellings):
    assert len(set(map(surgeon_key, spellings))) == 1 and surgeon_key(spellings[0])


def test_different_people_never_share_a_key():
    names = ["Mr Smith", "Mrs Smith", "A Smith", "B Smith", "Anna Smith", "Xu", "Xue", "A.B.", "B.A.", "MD", "DR", "MS"]
    names += ["1001", "1010", "किरण", "करण", "王伟", "王芳"]
    assert len(set(map(surgeon_key, names))) == len(names)


@pytest.mark.parametrize(
    ("other", "is_alike"),
    [("A. Müller", True), ("Frau Müller", True), ("Anna Mueller", True), ("B. Müller", False), ("Anna Ray", False)],
)
def test_names_that_may_be_one_person_are_noticed(other, is_alike):
    assert may_be_one_person("Anna Müller", other) == may_be_one_person(other, "Anna Müller") == is_alike
