"""Motion is measured from the pixels. The figures that came from the tips' boxes are deleted."""

from alembic import op

revision = "0010"
down_revision = "0009"

TABLES = """
    -- Each instrument in each sample. Distances are in field diameters.
    CREATE TABLE store.flow (
        run_id      int NOT NULL,
        frame_index int NOT NULL,
        track_id    int NOT NULL,
        time_ms     int NOT NULL,
        x real, y real,                 -- its working end, from the field's centre
        step_ms     int,                -- since the sample before; null, like dx and dy, if the step is unknown
        dx real, dy real,               -- how far it has moved over the tissue in that time
        PRIMARY KEY (run_id, frame_index, track_id)
    ) PARTITION BY RANGE (run_id);

    -- Each stretch in which a track of a complete run was measured without a gap. It is derived from store.flow.
    CREATE TABLE store.trajectory (
        run_id    int NOT NULL REFERENCES store.run ON DELETE CASCADE,
        track_id  int NOT NULL,
        start_ms  int NOT NULL,
        end_ms    int NOT NULL,
        mean_x    real NOT NULL,        -- tells the left hand from the right
        speeds    real[] NOT NULL,      -- one for each tick of store.tick_ms() that it touches
        sudden_ms int[] NOT NULL,       -- when its sudden movements are
        PRIMARY KEY (run_id, track_id, start_ms)
    );

    DELETE FROM store.motion;
    DELETE FROM store.movement;
    UPDATE store.track_sums SET tracked_ms = NULL, path = NULL, sudden = NULL;
    ALTER TABLE store.motion ADD measured_ms int8multirange;  -- when an instrument of this type was measured

    -- The recording's own frames a second, which limit the rate that it can be sampled at.
    ALTER TABLE store.run ADD frame_rate real;
    UPDATE store.run r SET frame_rate = (
           SELECT frame_indexes[cardinality(frame_indexes)] * 1000.0 / nullif(last_ms, 0)
             FROM store.chunk c WHERE c.run_id = r.run_id ORDER BY first_sample DESC LIMIT 1)
     WHERE completed_at IS NOT NULL;
"""

RELEASED_COLUMNS = {
    "instrument": "text",
    **dict.fromkeys(("analysed_ms", "in_use_ms", "idle_ms", "changes", "tracked_ms"), "bigint"),
    "path_length": "real",
    "mean_speed": "real",
    "sudden_movements": "bigint",
    **dict.fromkeys(("coordination", "sparc", "ldlj"), "real"),
    "needs_fps": "int",
}
NULLS = ", ".join(f"NULL::{kind} AS {name}" for name, kind in RELEASED_COLUMNS.items())
SIGNATURE = ", ".join(f"{name} {kind}" for name, kind in RELEASED_COLUMNS.items())

# archive.measures_between gains columns, so it has to be dropped. Users' own views on top of it must survive that.
FUNCTIONS = f"""
    DROP FUNCTION IF EXISTS store.sum_motion, store.sum_track_motion, store.steps, store.min_path_speed,
                            store.sudden_speed, store.min_coordination_frames;
    CREATE OR REPLACE VIEW archive.measures AS SELECT NULL::text AS operation, NULL::text AS interval_name, {NULLS};
    DO $do$ BEGIN
        DROP FUNCTION archive.measures_between;
    EXCEPTION WHEN dependent_objects_still_exist THEN
        ALTER FUNCTION archive.measures_between RENAME TO measures_between_0001;
        CREATE OR REPLACE FUNCTION archive.measures_between_0001(of_operation text, from_ms bigint, to_ms bigint)
        RETURNS TABLE ({SIGNATURE}) LANGUAGE plpgsql STABLE AS $$
        #variable_conflict use_column
        BEGIN
            RETURN QUERY SELECT {", ".join(RELEASED_COLUMNS)} FROM archive.measures_between($1, $2, $3);
        END $$;
    END $do$;
"""


def upgrade() -> None:
    op.execute(TABLES)
    op.execute(FUNCTIONS)
