"""Ratings of skill with their forms, and the weights of the audit's frames."""

from alembic import op

revision = "0009"
down_revision = "0008"

RATINGS = """
    -- Each wording of a form with which someone has rated. Immutable, so that a rating stays readable.
    CREATE TABLE store.rating_form (
        form_id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        sha256  text NOT NULL UNIQUE,  -- of spec
        spec    jsonb NOT NULL         -- structures.rating_form.Form
    );

    -- One person's scores for a stretch of footage. Its annotation holds the stretch and the time.
    CREATE TABLE store.rating (
        annotation_id int PRIMARY KEY REFERENCES store.annotation ON DELETE CASCADE,
        form_id       int NOT NULL REFERENCES store.rating_form,
        rater         text NOT NULL,
        is_blind      boolean NOT NULL,
        scores        smallint[] NOT NULL,  -- in the order of the form's items; null for one that was left out
        comment       text
    );
    -- The planner's samples would outlive an erased comment.
    ALTER TABLE store.rating ALTER comment SET STATISTICS 0;

    -- Who has been shown a video's surgeon, or scores for it that they had not matched with their own.
    CREATE TABLE store.unblinding (
        video_id  int NOT NULL REFERENCES store.video ON DELETE CASCADE,
        user_name text NOT NULL,
        PRIMARY KEY (video_id, user_name)
    );
"""

AUDIT = """
    -- How many times as likely the frame was to be drawn as under uniform drawing, which the first release used.
    ALTER TABLE store.audit ADD relative_chance float NOT NULL DEFAULT 1 CHECK (relative_chance > 0);
    -- Who may go back to the answer. It is null in the first release's answers.
    ALTER TABLE store.audit ADD reviewer text;
    -- Finds a reviewed frame's chunk without reading all chunks of its run, for thousands of frames after each answer.
    CREATE INDEX ON store.chunk (run_id, (frame_indexes[1]));
"""


def upgrade() -> None:
    for statements in (RATINGS, AUDIT):
        op.execute(statements)
