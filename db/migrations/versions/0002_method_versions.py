"""Recipes state their methods, and a run can be replaced while its rows stay live."""

from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.execute("""
        ALTER TABLE store.run RENAME carry TO saved_state;

        -- Why the video should be indexed again. The run's rows are shown until then.
        ALTER TABLE store.run ADD outdated text;
        ALTER TABLE store.run DROP CONSTRAINT run_video_id_recipe_id_fps_key;
        CREATE UNIQUE INDEX run_current_key ON store.run (video_id, recipe_id, fps) WHERE outdated IS NULL;

        -- The earlier recipes that differ from this one only in their methods. Their runs count as done for it.
        ALTER TABLE store.recipe ADD earlier_recipe_ids int[] NOT NULL DEFAULT '{}';
        UPDATE store.recipe SET spec = spec || jsonb_build_object('methods', jsonb_build_object(
               'decode', 1, 'scene', 1, 'detect', 1, 'track', 1, 'recover', 1, 'segment', 1, 'store', 1));

        -- The recipe that `indexer upgrade` has begun to work towards, until a promotion.
        ALTER TABLE store.promotion ADD upcoming_recipe_id int REFERENCES store.recipe;

        -- The version of the decode stage up to which the video was checked for the effects of decoding fixes.
        -- It is null while there is nothing to check.
        ALTER TABLE store.video ADD checked_decode_version smallint;
        UPDATE store.video SET checked_decode_version = 1;
        -- Files that could not be opened, or did not look like video, may be readable now.
        UPDATE store.file SET look_again = true WHERE video_id IS NULL;

        -- One row: how much video has been indexed in how much time, for estimates.
        CREATE TABLE store.throughput (
            only_row   boolean PRIMARY KEY DEFAULT true CHECK (only_row),
            video_ms   bigint NOT NULL DEFAULT 0,
            elapsed_ms bigint NOT NULL DEFAULT 0
        );
        INSERT INTO store.throughput DEFAULT VALUES;
    """)
