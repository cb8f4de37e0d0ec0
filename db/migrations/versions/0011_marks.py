"""Marks: an annotation can have an author, a severity and a comment."""

from alembic import op

revision = "0011"
down_revision = "0010"

MARKS = """
    ALTER TABLE store.annotation
        ADD author text,  -- a user's name; it outlives their account
        ADD severity text CHECK (severity IN ('minor', 'major', 'critical')),
        ADD comment text,
        ADD changed_at timestamptz,
        -- The planner's samples would outlive an erased comment.
        ALTER comment SET STATISTICS 0;
"""


def upgrade() -> None:
    op.execute(MARKS)
