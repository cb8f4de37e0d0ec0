-- The views that tell how the service is doing.

CREATE OR REPLACE VIEW archive.job_runs AS
SELECT job, started_at, finished_at, succeeded, planned, done FROM store.job_run;
COMMENT ON VIEW archive.job_runs IS 'Each run of the nightly indexing, and each backup.';

CREATE OR REPLACE VIEW archive.problems AS
SELECT file_id, video_id, problem, missing_since FROM archive.files
 WHERE problem IS NOT NULL
   AND (missing_since IS NULL
        OR video_id IN (SELECT video_id FROM archive.files GROUP BY 1 HAVING every(missing_since IS NOT NULL)));
COMMENT ON VIEW archive.problems IS
    'Each file that is set aside, is damaged, or is missing and has no copy. It names files by their ids.';
