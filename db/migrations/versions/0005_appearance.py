"""Embeddings of tracks and scenes, the examples that people teach with, and what is learnt from them."""

from alembic import op

revision = "0005"
down_revision = "0004"

EMBEDDINGS = """
    -- Vectors can be compared only if the same encoder has made them.
    ALTER TABLE store.recipe ADD encoder text GENERATED ALWAYS AS (spec -> 'encoder' ->> 'sha256') STORED;

    -- What belongs to an encoder beside its weights.
    CREATE TABLE store.encoder (
        sha256  text PRIMARY KEY REFERENCES store.weights,
        spec    text NOT NULL,  -- its model.json
        devices bytea NOT NULL  -- by name, the typical embeddings of the instruments that it learnt from
    );

    -- A vector is one signed byte for each dimension.
    CREATE TABLE store.track_embedding (
        run_id      int NOT NULL,
        track_id    int NOT NULL,
        frame_index int NOT NULL,  -- of the best close-up
        vector      bytea NOT NULL,
        PRIMARY KEY (run_id, track_id)
    ) PARTITION BY RANGE (run_id);

    -- Each stands for the analysed time from its start until the next one's.
    CREATE TABLE store.scene_embedding (
        run_id      int NOT NULL,
        start_ms    int NOT NULL,
        frame_index int NOT NULL,  -- of the picture that was embedded
        vector      bytea NOT NULL,
        PRIMARY KEY (run_id, start_ms)
    ) PARTITION BY RANGE (run_id);
"""

RENAMING = """
    -- The name that the models gave, where teaching has replaced it.
    ALTER TABLE store.track ADD untaught_instrument_id smallint;
    -- Such a name goes again with its last example.
    ALTER TABLE store.instrument ADD is_from_teaching boolean NOT NULL DEFAULT false;

    -- Each track's share of store.presence and store.motion, so that renaming it need not read its instances.
    -- Runs that were completed before this migration have none.
    CREATE TABLE store.track_sums (
        run_id     int NOT NULL REFERENCES store.run ON DELETE CASCADE,
        track_id   int NOT NULL,
        instances  int NOT NULL,
        sudden     int,
        tracked_ms bigint,
        path       float,
        seen_ms    int8multirange NOT NULL,
        PRIMARY KEY (run_id, track_id)
    );
    ALTER TABLE store.movement ADD track_id int;
"""

TEACHING = """
    -- A row for each change to what is taught. The last one's number says which teaching the names reflect.
    CREATE TABLE store.teaching (
        teaching_id int PRIMARY KEY,
        action      text NOT NULL CHECK (action IN ('teach', 'correct', 'undo', 'refit')),
        is_undone   boolean NOT NULL DEFAULT false,
        created_at  timestamptz NOT NULL DEFAULT now()
    );

    -- An answer to "is this NAME?". Its annotation holds the name and the moment.
    CREATE TABLE store.example (
        annotation_id int PRIMARY KEY REFERENCES store.annotation ON DELETE CASCADE,
        teaching_id   int NOT NULL REFERENCES store.teaching,
        is_yes        boolean NOT NULL,
        x             int,  -- a pixel of the displayed frame, or null for the whole scene
        y             int,
        CHECK ((x IS NULL) = (y IS NULL))
    );

    -- What an example points at in each complete run of its video.
    CREATE TABLE store.example_match (
        run_id        int NOT NULL REFERENCES store.run ON DELETE CASCADE,
        annotation_id int NOT NULL REFERENCES store.example ON DELETE CASCADE,
        key           int NOT NULL,  -- a track's id, or a scene embedding's start_ms
        PRIMARY KEY (run_id, annotation_id)
    );
    CREATE INDEX ON store.example_match (annotation_id);

    -- What was learnt about one name, for one encoder's vectors.
    CREATE TABLE store.classifier (
        encoder        text NOT NULL REFERENCES store.encoder,
        name           text NOT NULL,
        is_scene       boolean NOT NULL,
        annotation_ids int[] NOT NULL,  -- the examples that it was fitted to
        video_ids      int[] NOT NULL,  -- the videos from which it holds further vectors
        content        bytea NOT NULL,
        precision      real,            -- on the examples of operations that were left out
        recall         real,
        PRIMARY KEY (encoder, name)
    );

    CREATE TABLE store.scene_presence (
        run_id  int NOT NULL REFERENCES store.run ON DELETE CASCADE,
        name    text NOT NULL,
        seen_ms int8multirange NOT NULL,
        PRIMARY KEY (run_id, name)
    );
    CREATE INDEX ON store.scene_presence (name);

    -- For each run and name, the few tracks or scenes that came nearest to getting that name.
    CREATE TABLE store.possible_hit (
        run_id   int NOT NULL REFERENCES store.run ON DELETE CASCADE,
        track_id int,  -- null for a scene
        start_ms int NOT NULL,
        end_ms   int NOT NULL,
        score    real NOT NULL,
        name     text NOT NULL
    );
    CREATE INDEX ON store.possible_hit (run_id);
    CREATE INDEX ON store.possible_hit (name, score DESC);
"""


def upgrade() -> None:
    for statements in (EMBEDDINGS, RENAMING, TEACHING):
        op.execute(statements)
