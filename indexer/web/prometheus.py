"""The state of the index as Prometheus metrics. They are only counts and times, and have a port of their own."""

from collections.abc import Iterator, Mapping
from datetime import datetime

from prometheus_client import CollectorRegistry, start_http_server
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from indexer.context import Context
from indexer.errors import IndexerError
from indexer.jobs.status import JobStatus, Status, read_status


def gauge(name: str, meaning: str, value: float) -> GaugeMetricFamily:
    return GaugeMetricFamily(f"indexer_{name}", meaning, value)


def gauge_by_state(name: str, meaning: str, values: Mapping[str, float]) -> GaugeMetricFamily:
    family = GaugeMetricFamily(f"indexer_{name}", meaning, labels=["state"])
    for state, value in values.items():
        family.add_metric([state], value)
    return family


def seconds(moment: datetime | None) -> float:
    return moment.timestamp() if moment else 0


def job_metrics(name: str, job: JobStatus) -> Iterator[GaugeMetricFamily]:
    yield gauge(f"{name}_start_timestamp_seconds", f"When the last {name} started, or 0.", seconds(job.started_at))
    yield gauge(
        f"{name}_success_timestamp_seconds", f"When a {name} last succeeded, or 0.", seconds(job.last_success_at)
    )
    yield gauge(f"{name}_failed", f"Whether the last {name} failed.", job.result == "failed")


def metrics_of(status: Status) -> Iterator[GaugeMetricFamily]:
    videos = status.videos.items()
    yield gauge_by_state("videos", "How many videos are in each state.", {state: item.count for state, item in videos})
    yield gauge_by_state("video_seconds", "Their length.", {state: item.duration_ms / 1000 for state, item in videos})
    yield gauge("outdated_videos", "How many videos wait to be indexed again.", sum(status.outdated.values()))
    yield gauge("problem_files", "How many files are set aside, damaged or missing.", len(status.problems))
    yield gauge(
        "needing_attention", "How many entries a change of the archive has disturbed.", len(status.needs_attention)
    )
    yield from job_metrics("night", status.night)
    yield gauge(
        "night_planned_videos", "How many videos the last night set out to index.", status.night.planned_videos or 0
    )
    yield gauge("night_indexed_videos", "How many of them it has indexed.", status.night.indexed_videos or 0)
    yield from job_metrics("backup", status.backup)


class StatusCollector(Collector):
    def __init__(self, context: Context) -> None:
        self._context = context

    def collect(self) -> Iterator[GaugeMetricFamily]:
        try:
            with self._context.database.transaction() as connection:
                metrics = list(metrics_of(read_status(connection)))
        except IndexerError:
            metrics = []
        yield gauge("database_up", "Whether the database could be read.", bool(metrics))
        yield from metrics


def serve_metrics(context: Context) -> None:
    """Starts a thread that serves the metrics, if the settings give a port."""
    settings = context.settings.prometheus
    if settings.port is None:
        return
    registry = CollectorRegistry()
    registry.register(StatusCollector(context))
    try:
        start_http_server(settings.port, settings.host, registry)
    except OSError as error:
        raise IndexerError(
            f"Cannot serve the metrics on {settings.host}, port {settings.port}: {error.strerror}. See [prometheus]."
        ) from error
