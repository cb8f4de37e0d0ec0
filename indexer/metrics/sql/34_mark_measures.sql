CREATE OR REPLACE VIEW archive.mark_measures AS
SELECT k.mark_id, k.operation, k.name, k.occurrence, k.author, k.severity, k.start_ms, k.end_ms, k.duration_ms,
       k.problem, m.*
  FROM archive.marks k LEFT JOIN archive.measures_between(k.operation, k.start_ms, k.end_ms) m ON true
 WHERE k.duration_ms IS NOT NULL;
COMMENT ON VIEW archive.mark_measures IS
    'The rows of archive.measures for each marked stretch. A stretch that was not analysed has one row without measures.';
