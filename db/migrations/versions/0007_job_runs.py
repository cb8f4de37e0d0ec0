"""When the nightly indexing and the backups ran, and how they ended."""

from alembic import op

revision = "0007"
down_revision = "0006"

JOB_RUNS = """
    CREATE TABLE store.job_run (
        job_run_id  int GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        job         text NOT NULL CHECK (job IN ('night', 'backup')),
        started_at  timestamptz NOT NULL DEFAULT now(),
        finished_at timestamptz,
        succeeded   boolean CHECK ((succeeded IS NULL) = (finished_at IS NULL)),
        planned     int,  -- videos, for a night
        done        int
    );
"""


def upgrade() -> None:
    op.execute(JOB_RUNS)
