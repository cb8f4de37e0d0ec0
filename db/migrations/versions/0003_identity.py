"""Annotations are anchored to footage, each video has a home, and erased values leave the planner's statistics."""

from alembic import op

revision = "0003"
down_revision = "0002"

ANNOTATIONS = """
    -- Something that a person has said about a stretch of footage.
    CREATE TABLE store.annotation (
        annotation_id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        kind          text NOT NULL,
        name          text NOT NULL,
        created_at    timestamptz NOT NULL DEFAULT now()
    );
    -- The planner's samples would outlive an erased name.
    ALTER TABLE store.annotation ALTER name SET STATISTICS 0;

    -- The share of an annotation that lies in one video. The times are the video's own, so regrouping cannot move them.
    CREATE TABLE store.annotation_piece (
        annotation_id int NOT NULL REFERENCES store.annotation ON DELETE CASCADE,
        position      int NOT NULL,  -- the order of the pieces when they were entered
        video_id      int NOT NULL REFERENCES store.video ON DELETE CASCADE,
        start_ms      bigint NOT NULL,
        end_ms        bigint NOT NULL,
        PRIMARY KEY (annotation_id, position),
        CHECK (0 <= start_ms AND start_ms < end_ms)
    );
    CREATE INDEX ON store.annotation_piece (video_id);

    -- Tells that two files hold the same footage in different containers. Computing it reads the whole file, so only
    -- the videos that need it have it.
    CREATE TABLE store.footage_digest (
        video_id int PRIMARY KEY REFERENCES store.video ON DELETE CASCADE,
        digest   bytea NOT NULL,
        span_ms  int NOT NULL  -- from the first frame to the last
    );
"""

# Each interval is cut at the joins where it was shown. What ran past the operation's end stays with the last part,
# and an interval of a replaced video stays with that video. Both then need attention.
NAMED_INTERVALS = """
    CREATE TEMPORARY TABLE numbered ON COMMIT DROP AS
    SELECT *, nextval(pg_get_serial_sequence('store.annotation', 'annotation_id')) AS annotation_id
      FROM store.named_interval;
    INSERT INTO store.annotation (annotation_id, kind, name) OVERRIDING SYSTEM VALUE
    SELECT annotation_id, 'interval', name FROM numbered;

    INSERT INTO store.annotation_piece
    SELECT annotation_id, p.part, p.video_id, lower(share) - p.offset_ms, upper(share) - p.offset_ms
      FROM numbered i
      JOIN store.part anchor USING (video_id)
      JOIN store.operation o USING (operation_id)
      JOIN store.part p USING (operation_id),
   LATERAL (SELECT int8range(anchor.offset_ms + i.start_ms, anchor.offset_ms + i.start_ms + i.length_ms)
                   * int8range(p.offset_ms, CASE WHEN p.part < o.parts THEN p.offset_ms + p.duration_ms END) AS share) s
     WHERE NOT isempty(share)
     UNION ALL
    SELECT annotation_id, 1, video_id, start_ms, start_ms + length_ms
      FROM numbered JOIN store.video USING (video_id) WHERE withdrawn;

    -- The view is replaced and not dropped, because users may have built their own on it.
    CREATE OR REPLACE VIEW archive.intervals AS
    SELECT pseudonym AS operation, 'whole operation' AS interval_name, 0::bigint AS start_ms, duration_ms AS end_ms
      FROM store.operation WHERE parts > 0;
    DROP TABLE store.named_interval;
"""

HOMES = """
    -- The path by which a video is grouped. It stays when the file is gone. See catalog/identity.py.
    CREATE TABLE store.home (
        video_id   int PRIMARY KEY REFERENCES store.video ON DELETE CASCADE,
        path       bytea NOT NULL,
        mtime_ns   bigint NOT NULL,
        is_present boolean NOT NULL  -- whether that file held the video when the homes were last decided
    );
    ALTER TABLE store.home ALTER path SET STATISTICS 0;
    INSERT INTO store.home
    SELECT DISTINCT ON (last_video_id) last_video_id, path, mtime_ns, video_id IS NOT NULL AND missing_since IS NULL
      FROM store.file WHERE last_video_id IS NOT NULL
     ORDER BY last_video_id, video_id IS NULL, missing_since IS NOT NULL, file_id;

    -- Whether the file has appeared or gone since the homes were last decided.
    ALTER TABLE store.file ADD has_changed boolean NOT NULL DEFAULT false;
    ALTER TABLE store.file ALTER has_changed SET DEFAULT true;

    -- A video that was known before it overwrote another is not that one's continuation.
    UPDATE store.video SET replaced_by = NULL WHERE replaced_by < video_id;

    -- The pseudonyms that joins have retired, so that a command can say what became of them.
    CREATE TABLE store.retired_pseudonym (
        pseudonym   text PRIMARY KEY,
        joined_into int NOT NULL REFERENCES store.operation ON DELETE CASCADE
    );
    CREATE INDEX ON store.retired_pseudonym (joined_into);
"""

# Only a superuser may delete statistics, but they go with their column. So these two columns are made anew.
STATISTICS = """
    ALTER TABLE store.operation RENAME procedure TO old_procedure;
    ALTER TABLE store.operation RENAME details TO old_details;
    ALTER TABLE store.operation
        ADD procedure text, ADD details jsonb NOT NULL DEFAULT '{}',  -- the case list's chosen columns
        ALTER procedure SET STATISTICS 0, ALTER details SET STATISTICS 0;
    UPDATE store.operation SET procedure = old_procedure, details = old_details;
    CREATE OR REPLACE VIEW archive.operations AS
    SELECT pseudonym AS operation, recorded_at, procedure, details, duration_ms, parts, live_parts AS indexed_parts,
           store.length_of(analysed_ms) AS analysed_ms, recipe_id AS recipe, model, fps
      FROM store.operation WHERE parts > 0;
    ALTER TABLE store.operation DROP old_procedure, DROP old_details;

    -- A row for each erasure whose deleted values may still lie in the tables' files.
    CREATE TABLE store.pending_rewrite (
        rewrite_id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY
    );
    INSERT INTO store.pending_rewrite SELECT WHERE EXISTS (SELECT FROM store.erased);
"""


def upgrade() -> None:
    for statements in (ANNOTATIONS, NAMED_INTERVALS, HOMES, STATISTICS):
        op.execute(statements)
