"""Each sample has a probability of being outside the body, and tells which eye of a 3D frame was analysed."""

from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.execute("""
        -- Both are null in runs whose states came from the colour rule.
        ALTER TABLE store.chunk
            ADD outside_probabilities real[],  -- of the picture alone; null where it shows no scene
            ADD eyes smallint[];               -- indexer.structures.frames.Eye
    """)
