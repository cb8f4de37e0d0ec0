# Example alerts. A job that has never run has the time 0, so it is overdue too.
groups:
  - name: indexer
    rules:
      - alert: IndexerNightDidNotRun
        expr: time() - indexer_night_start_timestamp_seconds > 26 * 3600
        for: 15m
        annotations:
          summary: No nightly indexing has started for 26 hours. Check that Airflow runs and index_nightly is on.
      - alert: IndexerNightFailed
        # A night that is killed records no failure, so the age of the last success counts too.
        expr: indexer_night_failed == 1 or time() - indexer_night_success_timestamp_seconds > 50 * 3600
        for: 15m
        annotations:
          summary: The nightly indexing has not succeeded. Read the log of Summarise in Airflow.
      - alert: IndexerBackupTooOld
        expr: time() - indexer_backup_success_timestamp_seconds > 26 * 3600
        for: 15m
        annotations:
          summary: The newest backup is over 26 hours old. See `journalctl -u indexer-backup`.
      - alert: IndexerDown
        expr: up{job="indexer"} == 0 or indexer_database_up == 0
        for: 15m
        annotations:
          summary: The review page or its database does not answer, so the other alerts cannot fire.
