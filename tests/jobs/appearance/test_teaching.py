import pytest

from indexer.db import queries, recipes, teaching
from indexer.db.connection import execute
from indexer.db.examples import Answer
from indexer.db.search import Question
from indexer.db.summaries import sum_up
from indexer.errors import IndexerError
from indexer.jobs import teaching as jobs
from indexer.jobs.wall import next_round
from tests.support.looks import SLOT_MS, place

TAUGHT_IN = [1, 2, 3]
VIEWS = ["instances", "instrument_frames", "masks", "usage_spans", "measures", "scenes", "possible_hits", "instruments"]


def everything(site):
    return {view: site.sql(f"SELECT v::text FROM archive.{view} v ORDER BY 1", role="archive_reader") for view in VIEWS}


def ask(looks, name, **filters):
    """Returns the spans, the possible hits and the caveats."""
    with looks.database.transaction() as connection:
        question = Question(instrument=name, **filters).checked(connection)
        spans = [(row[0], row[2], row[3]) for row in queries.read_only(connection, question.spans())]
        possible = queries.records(connection, question.possible(50))
        return spans, possible, " ".join(question.caveats(connection, is_empty=not spans))


def found(looks, name, **filters):
    return ask(looks, name, **filters)[0]


def sealers(looks, name="Sealer-Divider"):
    return looks.answers(name, "sealer", TAUGHT_IN) + looks.answers(name, "Grasper", TAUGHT_IN, is_yes=False)


def bleeding(looks):
    yes = looks.answers("Bleeding", "bloody", TAUGHT_IN, is_scene=True)
    return yes + looks.answers("bleeding", "dry", TAUGHT_IN, is_yes=False, is_scene=True)


def test_taught_names_reach_other_operations_new_videos_and_every_view_until_undone(site, looks):
    before = everything(site)
    answers = sealers(looks, "Stapler") + bleeding(looks)
    previewed = jobs.preview(looks.context, answers)
    assert everything(site) == before and site.sql("TABLE archive.teachings") == []

    report = jobs.apply(looks.context, answers)
    assert report.lines() == previewed.lines() and report.teaching == 1
    assert report.renamed_tracks == {("Hook", "Stapler"): 6, ("Clipper", "Stapler"): 6}
    assert report.scene_ms == {"Bleeding": 12 * SLOT_MS}
    assert [tuple(name)[2:] for name in report.names] == [(6, 6, 3, True, 1, 1), (6, 9, 3, True, 1, 1)]
    assert "Too few to rely on" in str(report.names[0])
    for view in ("instances", "instrument_frames", "masks"):
        assert site.one(f"SELECT count(*) FROM archive.{view} WHERE instrument = 'Stapler'") == 12 * 20
    assert jobs.apply(looks.context, answers).teaching is None and everything(site) != before

    jobs.undo(looks.context)
    assert everything(site) == before and site.sql("TABLE archive.examples") == []
    with pytest.raises(IndexerError, match="no teaching to undo"):
        jobs.undo(looks.context)

    assert jobs.apply(looks.context, answers).teaching == 3
    looks.video(looks.slots[1][::-1])
    assert found(looks, "stapler") == looks.spans(looks.having("sealer"))
    assert found(looks, "Hook") == looks.spans(looks.having("Hook"))
    assert found(looks, "bleeding") == looks.spans(looks.having("bloody"))
    assert site.sql("SELECT operation, start_ms, end_ms FROM archive.scenes ORDER BY 1, 2") == found(looks, "bleeding")
    assert found(looks, "Needle-Holder", together_with="bleeding") == looks.spans(looks.having("holder"))


def test_renaming_by_track_gives_the_sums_that_reading_every_instance_gives(site, looks):
    jobs.apply(looks.context, sealers(looks))
    quick = everything(site)
    assert site.one("SELECT min(path_length) FROM archive.measures WHERE instrument = 'Sealer-Divider'") > 0
    with looks.database.transaction() as connection:
        for run_id in teaching.live_runs_shuffled(connection):
            sum_up(connection, run_id)
        execute(connection, "SELECT store.refresh_operations(array_agg(operation_id)) FROM store.operation")
    assert everything(site) == quick


def test_a_correction_changes_one_track_until_the_next_teaching_learns_from_it(looks):
    for video_id in TAUGHT_IN:
        assert jobs.correct(looks.context, Answer(place(video_id, 0), "Sealer divider")).operations == 1
    jobs.catch_up(looks.context)
    spans, _, caveats = ask(looks, "Sealer-Divider")
    assert spans == looks.spans((video_id, 0) for video_id in TAUGHT_IN) and "cannot recognise" in caveats
    jobs.apply(looks.context, [])
    assert found(looks, "Sealer-Divider") == looks.spans(looks.having("sealer"))

    # A person's answer holds against the classifier, and a later answer against an earlier one.
    jobs.correct(looks.context, Answer(place(6, 0), "Sealer-Divider", is_yes=False))
    assert found(looks, "Other") == looks.spans([(6, 0)])
    jobs.correct(looks.context, Answer(place(6, 0), "Scissors"))
    assert (found(looks, "Other"), found(looks, "Scissors")) == ([], looks.spans([(6, 0)]))
    jobs.undo(looks.context)
    assert (found(looks, "Other"), found(looks, "Scissors")) == (looks.spans([(6, 0)]), [])


def test_a_teaching_reports_the_other_names_that_it_learns_and_a_search_warns_of_few_examples(looks):
    for video_id in TAUGHT_IN:
        jobs.correct(looks.context, Answer(place(video_id, 0), "Sealer-Divider"))
    notes = jobs.apply(looks.context, bleeding(looks)).notes
    assert notes[-1].startswith("Also learnt again: Sealer-Divider: 3 examples from 3 operations")
    assert "Bleeding was taught with only 6 examples from 3 operations" in ask(looks, "Bleeding")[2]
    assert ask(looks, "Grasper")[2] == ""


def test_a_preview_of_a_misspelt_name_asks_and_does_not_advise_an_undo(looks):
    report = jobs.preview(looks.context, [Answer(place(1, 0), "Scisors")])
    assert report.notes == ["Scisors is a new instrument. Did you mean Scissors?"]


def test_a_known_type_is_mended_by_counter_examples_alone(looks):
    jobs.apply(looks.context, [Answer(place(video_id, 0), "Hook", is_yes=False) for video_id in TAUGHT_IN])
    assert found(looks, "Hook") == looks.spans(looks.having("Hook"))


def test_a_type_that_only_the_encoder_knows_needs_no_example_however_it_is_spelt(looks):
    video_id = looks.video([("Hook", "Retractor", "dry")])
    jobs.apply(looks.context, looks.answers("retractor", "Hook", TAUGHT_IN, is_yes=False))
    assert found(looks, "Retractor") == looks.spans([(video_id, 0)])


def test_a_possible_hit_is_offered_and_can_be_confirmed(site, looks):
    jobs.apply(looks.context, sealers(looks) + bleeding(looks))
    doubtful = looks.fading_videos("sealer", "bloody")
    for name in ("Sealer-Divider", "Bleeding"):
        spans, possible, _ = ask(looks, name)
        scores = [hit["score"] for hit in possible]
        assert scores == sorted(scores, reverse=True) and 0.1 <= scores[-1] <= scores[0] < 0.5
        hit = possible[0]
        span = hit["operation"], hit["start_ms"], hit["end_ms"]
        assert hit["video_id"] in doubtful and span not in spans
        with looks.database.transaction() as connection:
            view = jobs.view_of_hit(connection, hit["video_id"], hit["track_id"], hit["start_ms"])
        jobs.correct(looks.context, Answer(view.place, name))
        assert ask(looks, name)[:2] == (sorted([*spans, span]), possible[1:])


def test_examples_survive_a_new_recipe_a_new_encoder_and_regrouping(site, looks):
    jobs.apply(looks.context, sealers(looks) + bleeding(looks))
    expected = found(looks, "Sealer-Divider"), found(looks, "Bleeding")
    for recipe in (looks.add_recipe("a", coast_seconds=2), looks.add_recipe("b")):
        for video_id in reversed(looks.slots):  # the examples' videos come last
            looks.index(video_id, recipe)
        jobs.catch_up(looks.context)
        with looks.database.transaction() as connection:
            assert recipes.promote(connection, recipe.recipe_id) == (6, 0)
        assert (found(looks, "Sealer-Divider"), found(looks, "Bleeding")) == expected

    site.run("purge", 1)
    site.run("purge", 2)
    for table in ("track_embedding", "scene_embedding", "example_match", "scene_presence"):
        assert site.sql(f"SELECT DISTINCT recipe_id FROM store.{table} LEFT JOIN store.run USING (run_id)") == [(3,)]
    assert site.sql("SELECT DISTINCT left(encoder, 1) FROM store.classifier") == [("b",)]

    site.sql("UPDATE store.video SET operation_id = 1, position = video_id WHERE video_id = 2")
    jobs.apply(looks.context, [Answer(place(4, 0), "Sealer-Divider")])
    starts = [span[1] // SLOT_MS for span in found(looks, "Sealer-Divider", operation=looks.operations[1])]
    assert starts == [0, 4, 6, 10]


def test_erasing_an_operation_fits_again_without_it(site, looks):
    before = found(looks, "Hook")
    answers = looks.answers("Stapler", "sealer", [1]) + looks.answers("Stapler", "sealer", [2])[:1]
    jobs.apply(looks.context, answers)
    assert len(found(looks, "Stapler")) == 12 and site.one("SELECT video_ids FROM store.classifier") == [*range(1, 7)]
    site.run("erase", "--yes", looks.operations[6])  # it has no example, but the classifier holds its vectors
    assert len(found(looks, "Stapler")) == 10 and site.one("SELECT video_ids FROM store.classifier") == [*range(1, 6)]
    site.run("erase", "--yes", looks.operations[1])
    assert found(looks, "Stapler") == looks.spans([(2, 0)])
    site.run("erase", "--yes", looks.operations[2])
    assert found(looks, "Hook") == [span for span in before if span[0] in map(looks.operations.get, (3, 4, 5))]
    assert site.one("SELECT count(*) FROM archive.instruments WHERE instrument = 'Stapler'") == 0
    for table in ("track_embedding", "scene_embedding"):
        assert site.sql(f"SELECT DISTINCT run_id FROM store.{table} ORDER BY 1") == [(3,), (4,), (5,)]


def test_an_empty_answer_tells_unchecked_from_not_seen_and_from_not_searched(looks):
    plain = looks.operations[looks.video([("Grasper", "Grasper", "dry")])]
    assert "Nobody has checked" in (said := ask(looks, "Hook", operation=plain)[2]) and "not seen" not in said
    assert "cannot recognise Sealer-Divider" in ask(looks, "Sealer-Divider")[2]
    with pytest.raises(IndexerError, match="Search for the Needle-Holder"):
        ask(looks, "Suturing")

    old = looks.operations[looks.video(looks.slots[1], looks.add_recipe(None))]
    jobs.apply(looks.context, looks.answers("Sealer-Divider", "sealer", range(1, 7)) + bleeding(looks))
    assert "it was not seen" in ask(looks, "Sealer-Divider", operation=plain)[2]
    for name in ("Sealer-Divider", "Bleeding"):
        said = ask(looks, name, operation=old)[2]
        assert f"1 operation was indexed with a model that cannot recognise {name}" in said and "knows" not in said


def test_rounds_of_the_wall_teach_a_type_from_one_click(looks):
    def wall(name, answers, is_scene=False):
        with looks.database.transaction() as connection:
            return next_round(looks.context, connection, name, answers, is_scene=is_scene, size=6)

    def slot_of(candidate):
        return candidate.view.place.video_id, candidate.view.place.time_ms // SLOT_MS

    with pytest.raises(IndexerError, match="no example"):
        wall("Stapler", [])
    assert {slot_of(candidate) for candidate in wall("hook", [])[:4]} <= set(looks.having("Hook"))
    seeded = wall("Clipper", [])  # only the detector knows this name
    assert {slot_of(candidate) for candidate in seeded[:4]} <= set(looks.having("sealer"))
    for name, look, first in (("Stapler", "sealer", place(1, 0)), ("Bleeding", "bloody", place(1, 1, is_scene=True))):
        answers = [Answer(first, name)]
        for _ in range(2):
            candidates = wall(name, answers, first.is_scene)
            assert len({candidate.operation for candidate in candidates}) >= 4
            assert slot_of(candidates[0]) in looks.having(look)
            answers += [Answer(c.view.place, name, slot_of(c) in looks.having(look)) for c in candidates]
        assert len({answer.place for answer in answers}) == 13
        jobs.apply(looks.context, answers)
        assert found(looks, name) == looks.spans(looks.having(look))


def test_the_encoder_s_names_replace_the_detector_s_also_across_a_join(looks):
    calibration = {"detector_weight": 0.2, "encoder_weight": 20, "unknown_similarity": 0.5, "min_probability": 0.5}
    recipe = looks.add_recipe("c", calibration | {"detector": "drawn"})
    first = looks.video([("Hook", "sealer", "dry"), ("Hook", "Grasper", "dry")], recipe)
    looks.video([("Hook", "Grasper", "dry"), ("Hook", "Hook", "dry")], recipe, after=first)
    operation = looks.operations[first]
    spans = [found(looks, name, operation=operation) for name in ("Other", "Grasper", "Hook")]
    assert spans == [[(operation, 0, 4000)], [(operation, 4000, 12_000)], [(operation, 12_000, 16_000)]]
