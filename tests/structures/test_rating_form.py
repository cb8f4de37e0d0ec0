import pytest

from indexer.errors import IndexerError
from indexer.jobs.ratings import form_called, forms_on_offer
from indexer.settings import RatingSettings, Settings

OURS = (
    'name = "Knot"\nlowest = 0\nhighest = 2\n[[items]]\nname = "Lies flat"\nanchors.0 = "No"\nanchors.2 = "It does"\n'
)


def offered(folder, *texts):
    paths = [folder / f"{number}.toml" for number in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_bytes(text.encode())
    return forms_on_offer(Settings(ratings=RatingSettings(forms=paths)))


def test_the_packaged_forms_credit_their_originals_and_our_own_come_first(tmp_path):
    knot, goals, osats = offered(tmp_path, OURS)
    assert (list(knot.scale), len(goals.items), len(osats.items)) == ([0, 1, 2], 5, 7)
    assert "Vassiliou" in goals.source and "Martin" in osats.source
    assert [form.name for form in offered(tmp_path, OURS.replace("Knot", "goals"))] == ["goals", "OSATS"]
    with pytest.raises(IndexerError, match="also has the name 'Knot'"):
        offered(tmp_path, OURS, OURS)


def test_typing_a_form_another_way_makes_no_new_version(tmp_path):
    retyped = """\ufeffName = "Knot "\r\nhighest = "2"\r\nlowest = 0 # worst\r\n[[Items]]\r\nname = "Lies  flat"\r
                 anchors = {2 = '''It\r\n does''', 0 = "No"}"""
    assert offered(tmp_path, retyped)[0].sha256 == offered(tmp_path, OURS)[0].sha256
    assert offered(tmp_path, OURS.replace("No", "Not"))[0].sha256 != offered(tmp_path, OURS)[0].sha256


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (OURS.replace("anchors.2", "anchors.3"), "'Lies flat' has an anchor for 3, outside 0 to 2"),
        (OURS + '[[items]]\nname = "lies-flat"', "two items are called"),
        (OURS.replace("highest = 2", "highest = 0"), "highest must be greater"),
        (OURS.replace("[[items]]", "[[item]]"), "did you mean items"),
        ('name = "Knot"\nitems = []', "needs 1 to 100 items"),
        (OURS.replace('"Knot"', '" "'), "name: it needs a letter"),
    ],
)
def test_a_bad_form_is_refused_with_its_cause(tmp_path, text, message):
    with pytest.raises(IndexerError, match=message):
        offered(tmp_path, text)


def test_scores_must_fill_in_the_form():
    goals = form_called(Settings(), "goals")
    scores = {"efficiency": 3.0, "depth-perception": 1, "Bimanual dexterity": 2, "tissue_handling": 5}
    assert goals.checked(scores) == [1, 2, 3, 5, None]
    for bad in (None, 0, 6, 2.5, "3", True):
        with pytest.raises(IndexerError, match="Efficiency needs a whole score from 1 to 5"):
            goals.checked(scores | {"efficiency": bad})
    with pytest.raises(IndexerError, match="GOALS has no item 'Speed'"):
        goals.checked(scores | {"Speed": 1})
