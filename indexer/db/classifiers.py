"""Keeps each taught name's classifier in step with the examples, for every encoder."""

from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import Connection

from indexer.appearance.classifier import Classifier
from indexer.appearance.taught import Learner, MatchedExample, learnable_names
from indexer.db import embeddings, encoders, examples
from indexer.db.connection import execute


class Group(NamedTuple):
    """Names that are learnt together. Instruments compete for each track, whereas each scene stands alone."""

    encoder: str
    scene: str | None  # None for all the instruments


class Fit(NamedTuple):
    """What a group's classifiers should be fitted to."""

    names: list[str]
    examples: list[MatchedExample]

    @property
    def annotation_ids(self) -> list[int]:
        return [example.annotation_id for example in self.examples]


def load(connection: Connection, encoder: str | None, *, is_scene: bool) -> dict[str, Classifier]:
    """Returns the encoder's classifiers of one kind, by name."""
    sql = "SELECT name, content FROM store.classifier WHERE encoder = :encoder AND is_scene = :is_scene ORDER BY name"
    rows = execute(connection, sql, encoder=encoder, is_scene=is_scene)
    return {name: Classifier.from_bytes(bytes(content)) for name, content in rows}


def wanted_fits(connection: Connection) -> Iterator[tuple[Group, Fit]]:
    sql = "SELECT sha256 FROM store.encoder WHERE EXISTS (SELECT FROM store.example) ORDER BY 1"
    for encoder in execute(connection, sql).scalars().all():
        by_group: dict[Group, list[MatchedExample]] = {}
        for example in examples.embedded(connection, encoder):
            by_group.setdefault(Group(encoder, example.name if example.is_scene else None), []).append(example)
        for group, members in by_group.items():
            if names := learnable_names(members, () if group.scene else encoders.devices_of(connection, encoder)):
                yield group, Fit(names, members)


def stale_fits(connection: Connection) -> dict[Group, Fit]:
    """Returns the groups whose examples have changed, or that have learnt from an erased or withheld video."""
    wanted = dict(wanted_fits(connection))
    sql = """SELECT encoder, CASE WHEN is_scene THEN name END, annotation_ids,
                    cardinality(video_ids) = (SELECT count(*) FROM store.video WHERE video_id = ANY(video_ids))
                    AND NOT video_ids && ARRAY(SELECT video_id FROM store.withheld_video)
               FROM store.classifier"""
    fitted = {Group(encoder, scene): (ids, is_whole) for encoder, scene, ids, is_whole in execute(connection, sql)}
    stale = {group: fit for group, fit in wanted.items() if fitted.get(group) != (fit.annotation_ids, True)}
    return stale | {group: Fit([], []) for group in fitted if group not in wanted}


def learner_for(
    connection: Connection, group: Group, sample: embeddings.Embedded, members: list[MatchedExample]
) -> Learner:
    """Returns a learner whose background is the sample without the examples."""
    answered = {example.item for example in members}
    rows = {item: row for row, item in enumerate(sample.items) if item not in answered}
    background = sample.vectors[list(rows.values())]
    if group.scene:
        return Learner(background, [None] * len(rows), {}, is_scene=True)
    sql = """SELECT (SELECT name FROM store.track t
                       JOIN store.instrument n ON n.instrument_id = coalesce(t.untaught_instrument_id, t.instrument_id)
                      WHERE (t.run_id, t.track_id) = (i.run_id, i.track_id))
               FROM unnest(CAST(:runs AS int[]), CAST(:tracks AS int[])) WITH ORDINALITY i (run_id, track_id, place)
              ORDER BY place"""
    names = execute(connection, sql, runs=[item[0] for item in rows], tracks=[item[1] for item in rows]).scalars()
    return Learner(background, list(names), encoders.devices_of(connection, group.encoder))


def refit(connection: Connection, group: Group, fit: Fit) -> None:
    """Replaces the group's classifiers."""
    sql = """DELETE FROM store.classifier
              WHERE encoder = :encoder AND CASE WHEN is_scene THEN name END IS NOT DISTINCT FROM :scene"""
    execute(connection, sql, **group._asdict())
    if not fit.names:
        return
    is_scene = group.scene is not None
    sample = embeddings.sample(connection, embeddings.kind_of(is_scene), group.encoder)
    learner = learner_for(connection, group, sample, fit.examples)
    shared = {"encoder": group.encoder, "is_scene": is_scene, "annotation_ids": fit.annotation_ids}
    shared["video_ids"] = embeddings.videos_of(connection, sample.run_ids.tolist())
    sql = """INSERT INTO store.classifier
             VALUES (:encoder, :name, :is_scene, :annotation_ids, :video_ids, :content, :precision, :recall)"""
    for name, estimate in learner.estimates(fit.names, fit.examples).items():
        if classifier := learner.fit(name, fit.examples):
            execute(connection, sql, name=name, content=classifier.to_bytes(), **estimate._asdict(), **shared)
