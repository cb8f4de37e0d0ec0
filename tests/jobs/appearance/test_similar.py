import shutil
from datetime import date
from types import SimpleNamespace

import numpy as np
import pytest

from indexer.db.embeddings import Embedded
from indexer.db.search import Question
from indexer.errors import IndexerError
from indexer.jobs import nearest, neighbour_cache
from indexer.jobs.similar import Match, best_spans, candidates, find_similar
from tests.support.looks import place


def similar(looks, where, limit=10, **filters):
    with looks.database.transaction() as connection:
        question = Question(**filters).checked(connection, is_filter=True)
        return find_similar(looks.context, connection, where, question, limit)


def spans(looks, *arguments, **filters):
    return sorted(match[:3] for match in similar(looks, *arguments, **filters).matches)


def test_it_finds_the_same_look_in_other_operations_and_takes_the_filters_of_search(looks):
    others = range(2, 7)
    assert spans(looks, place(1, 0)) == looks.spans(looks.having("sealer", others))
    assert spans(looks, place(1, 1, is_scene=True)) == looks.spans(looks.having("bloody", others))
    assert spans(looks, place(1, 0), 4, since=date(2024, 3, 5)) == looks.spans(looks.having("sealer", [5, 6]))
    assert spans(looks, place(1, 0), 5, without="Hook") == looks.spans((video, 4) for video in others)
    assert spans(looks, place(1, 0), 5, together_with="Hook") == looks.spans((video, 0) for video in others)
    scores = [match.score for match in similar(looks, place(1, 0), 15).matches]
    assert scores == sorted(scores, reverse=True) and scores[9] > 0.8 > scores[10]


def test_no_operation_floods_the_results_and_videos_without_embeddings_are_named(looks):
    flooding = looks.operations[looks.video([("Hook", "holder", "dry"), ("Hook", "Hook", "dry")] * 20)]
    old = looks.video(looks.slots[1], looks.add_recipe(None))
    matches, caveats = similar(looks, place(1, 5), 8)
    assert [match.operation for match in matches].count(flooding) == 3 and matches[-1].score > 0.8
    assert "Not compared: 1 video" in caveats[0]
    with pytest.raises(IndexerError, match="indexer upgrade"):
        similar(looks, place(old, 0))


def test_hits_that_touch_and_are_alike_become_one_span_with_the_best_score():
    scores = {0: 0.9, 8: 0.88, 20: 0.86, 4: 0.85, 12: 0.5}
    hits = [Match("a", start, start + 4, score, 1, start) for start, score in scores.items()]
    hits.append(Match("a", 20, 24, 0.4, 1, 99))  # another instrument at the same time
    assert [span[1:4] for span in best_spans(hits, 5, 3, 0)] == [(0, 12, 0.9), (20, 24, 0.86), (12, 16, 0.5)]
    assert [span[1:4] for span in best_spans(hits, 1, 3, 10)] == [(0, 12, 0.9)]


def test_a_result_that_resembles_the_best_ones_moves_up():
    query, pose, other = np.eye(3)
    vectors = np.array([query + 0.5 * pose] * 3 + [query + 1.0 * other, query + 1.1 * pose])
    found, scores = nearest.reranked(Embedded(np.ones(5, int), np.arange(5), vectors), query[None])
    assert found.keys.tolist() == [0, 1, 2, 4, 3] and scores.tolist() == sorted(scores, reverse=True)


def test_it_moves_up_from_far_down_the_first_ranking_too(monkeypatch):
    query, pose, other = np.eye(3)
    vectors = np.array([query + 0.5 * pose] * 3 + [query + 1.0 * other] * 500 + [query + 1.1 * pose])
    archive = Embedded(np.ones(len(vectors), int), np.arange(len(vectors)), vectors)

    def search(connection, home, kind, encoder, queries, count, among):
        yield nearest.best_of(archive, queries, count)

    monkeypatch.setattr("indexer.jobs.similar.nearest", search)
    (first, _), (longer, _) = candidates(SimpleNamespace(home=None), None, place(1, 0), "", query[None], 200, set())
    assert first.keys[:4].tolist() == [0, 1, 2, 503] and (len(first.keys), len(longer.keys)) == (200, 504)


def test_the_cache_gives_the_exact_answer_mends_itself_and_forgets_what_is_erased(site, looks, monkeypatch):
    questions = [place(1, 0), place(1, 1, is_scene=True)]
    exact = [similar(looks, where) for where in questions]
    folder = site.home / neighbour_cache.FOLDER
    assert not folder.exists()
    monkeypatch.setattr(nearest, "MAX_EXACT_HOURS", 0)
    for damage in (lambda path: None, lambda path: path.write_bytes(path.read_bytes()[:200]), lambda p: p.unlink()):
        for path in folder.glob("*.*"):
            damage(path)
        assert [similar(looks, where) for where in questions] == exact
        assert len(list(folder.glob("*.faiss"))) == 2

    site.run("erase", "--yes", looks.operations[6])
    assert list(folder.glob("*.*")) == []
    looks.video(looks.slots[1])
    assert spans(looks, place(1, 0)) == looks.spans(looks.having("sealer", [2, 3, 4, 5, 7]))
    shutil.rmtree(folder)
