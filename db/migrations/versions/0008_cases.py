"""What the case list says beyond the grouping: withheld videos, case numbers and surgeons."""

from alembic import op

revision = "0008"
down_revision = "0007"

TABLES = """
    -- It is kept by video, so that it outlives regrouping and moves. One such video withholds its whole operation.
    CREATE TABLE store.hold (
        video_id int PRIMARY KEY REFERENCES store.video ON DELETE CASCADE,
        reason   text NOT NULL CHECK (reason IN ('listed', 'inherited', 'doubtful', 'unchecked'))  -- catalog.holds
    );

    CREATE TABLE store.surgeon (
        surgeon_id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        -- Random, because a hash of a name can be guessed.
        pseudonym  text NOT NULL UNIQUE DEFAULT 'sg-' || right(gen_random_uuid()::text, 8),
        name_key   text NOT NULL UNIQUE,  -- the same for all spellings of the name
        name       text NOT NULL
    );

    ALTER TABLE store.operation ADD surgeon_id int REFERENCES store.surgeon, ADD case_number text;
    -- The planner's samples would outlive an erased case number.
    ALTER TABLE store.operation ALTER case_number SET STATISTICS 0;
"""


def upgrade() -> None:
    op.execute(TABLES)
