"""The timetable of `index_by_date`. Copy this file into Airflow's plugins folder.

Airflow's backfill form sends moments in the browser's time zone, and Airflow names a run after the end of its interval.
With its own daily timetable, a backfill could therefore do other days than were asked for, under yet other names.
"""

from typing import Any

from airflow.plugins_manager import AirflowPlugin
from airflow.timetables.base import DagRunInfo, DataInterval, TimeRestriction
from airflow.timetables.interval import CronDataIntervalTimetable
from airflow.utils.types import DagRunType
from pendulum import DateTime


class RecordingDays(CronDataIntervalTimetable):
    """One run for each calendar day, which is named after that day. Its cron line must be "0 0 * * *"."""

    def next_dagrun_info(
        self, *, last_automated_data_interval: DataInterval | None, restriction: TimeRestriction
    ) -> DagRunInfo | None:
        first, last = restriction.earliest, restriction.latest
        if not (first and last):  # only a backfill has an end
            return super().next_dagrun_info(
                last_automated_data_interval=last_automated_data_interval, restriction=restriction
            )
        # The form's "To" is 23:59 of the last day, and the command line's is 00:00.
        is_end_of_day = 59 in (last.minute, last.second)
        days = restriction._replace(
            earliest=self._day_starting_near(first),
            latest=self._day_starting_near(last.add(minutes=1).subtract(days=1) if is_end_of_day else last),
        )
        info = super().next_dagrun_info(last_automated_data_interval=last_automated_data_interval, restriction=days)
        if not info or not info.data_interval:
            return None
        # Airflow names and lists a backfill's run by this moment. Noon is on the same day in the browser's zone too.
        return info._replace(run_after=info.data_interval.start.in_timezone(self._timezone).at(12))

    def infer_manual_data_interval(self, *, run_after: DateTime) -> DataInterval:
        """Returns the day of a single run's logical date."""
        start = self._align_to_prev(run_after)
        return DataInterval(start, self._get_next(start))

    def generate_run_id(
        self, *, run_type: DagRunType, run_after: DateTime, data_interval: DataInterval | None, **extra: Any
    ) -> str:
        if run_type == DagRunType.SCHEDULED and data_interval:
            run_after = data_interval.start.in_timezone(self._timezone)
        return super().generate_run_id(run_type=run_type, run_after=run_after, data_interval=data_interval, **extra)

    def _day_starting_near(self, moment: DateTime) -> DateTime:
        """Returns our nearest midnight. It starts the same date as a browser's, if that is up to 11 hours away."""
        return self._align_to_prev(moment.add(hours=11, minutes=59))


class IndexerPlugin(AirflowPlugin):
    name = "indexer"
    timetables = [RecordingDays]  # noqa: RUF012
