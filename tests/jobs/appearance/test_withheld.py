"""Nothing is learnt from a withheld operation, and nothing is compared with it."""

import pytest

from indexer.db.search import Question
from indexer.errors import IndexerError
from indexer.jobs import teaching
from indexer.jobs.similar import find_similar
from indexer.jobs.wall import next_round
from tests.support.looks import place

CLASSIFIERS = "SELECT name, annotation_ids, video_ids FROM store.classifier ORDER BY name"


def test_teaching_is_fitted_again_without_a_withheld_operation_and_with_it_when_it_is_released(site, looks):
    sealers = looks.answers("Sealer", "sealer", [1, 2, 3]) + looks.answers("Sealer", "Hook", [1, 2, 3], is_yes=False)
    scenes = [answer for look in ("hazy", "bloody") for answer in looks.answers("smoke", look, [1], is_scene=True)]
    teaching.apply(looks.context, sealers + scenes)
    before, found = site.sql(CLASSIFIERS), site.sql("SELECT * FROM archive.usage ORDER BY 1, 2, 3")
    own = {number for (number,) in site.sql("SELECT annotation_id FROM archive.examples WHERE video_id = 1")}
    assert [name for name, *_ in before] == ["Sealer", "smoke"] and own & set(before[0][1]) and 1 in before[0][2]

    site.sql("INSERT INTO store.hold VALUES (1, 'listed')")
    teaching.catch_up(looks.context)
    ((name, examples, background),) = site.sql(CLASSIFIERS)
    assert name == "Sealer" and set(examples) == set(before[0][1]) - own and 1 not in background
    assert site.sql("SELECT name, operations FROM archive.taught_names") == [("Sealer", 2)]
    assert site.sql("TABLE archive.scenes") == []

    for context in (looks.context, looks.context.showing_withheld()):
        with context.database.transaction() as connection:
            matches, _ = find_similar(context, connection, place(2, 0), Question(), 100)
            wall = next_round(context, connection, "Sealer", [], is_scene=False)
            assert matches and wall and looks.operations[1] not in {item.operation for item in (*matches, *wall)}
            with pytest.raises(IndexerError, match="not indexed"):
                find_similar(context, connection, place(1, 0), Question(), 100)
        with pytest.raises(IndexerError, match="not indexed"):
            teaching.apply(context, looks.answers("Sealer", "sealer", [1]))
    with pytest.raises(IndexerError, match="smoke is a scene"):
        teaching.apply(looks.context, looks.answers("smoke", "Hook", [2]))

    site.sql("DELETE FROM store.hold")
    teaching.catch_up(looks.context)
    assert site.sql(CLASSIFIERS) == before and site.sql("SELECT * FROM archive.usage ORDER BY 1, 2, 3") == found
