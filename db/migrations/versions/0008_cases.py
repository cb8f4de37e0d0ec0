"""What the case list says beyond the grouping: withheld videos, case numbers and surgeons."""

from alembic import op

from indexer.catalog.surgeons import surgeon_key
from indexer.db.connection import execute
from indexer.utils.tablefile import PLACEHOLDER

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
KEPT_SURGEONS = """SELECT DISTINCT key, value FROM store.operation, jsonb_each_text(details)
                    WHERE regexp_replace(lower(key), '[^[:alnum:]]', '', 'g') = 'surgeon' ORDER BY 2"""
MOVE_SURGEON = """
    INSERT INTO store.surgeon (name_key, name) SELECT :key, :name WHERE :key <> '' ON CONFLICT (name_key) DO NOTHING;
    UPDATE store.operation
       SET details = details - :column, surgeon_id = (SELECT surgeon_id FROM store.surgeon WHERE name_key = :key)
     WHERE details ->> :column = :name"""


def upgrade() -> None:
    op.execute(TABLES)
    # Every reader can see the kept columns, so the names in one that is called "surgeon" move at once.
    connection = op.get_bind()
    for column, name in execute(connection, KEPT_SURGEONS).all():
        key = "" if PLACEHOLDER.fullmatch(name.casefold()) else surgeon_key(name)
        execute(connection, MOVE_SURGEON, column=column, name=name, key=key)
