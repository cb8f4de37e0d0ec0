"""Measures which stages use the processor's time."""

import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager


class Stopwatch:
    """Sums each stage's processor seconds over all threads. Time spent waiting is not counted."""

    def __init__(self) -> None:
        self.seconds: defaultdict[str, float] = defaultdict(float)
        self._lock = threading.Lock()
        self._untimed_since = time.process_time()

    def totals(self) -> dict[str, float]:
        """Returns the seconds by stage. The network runs in its own threads, so it gets the time outside all stages."""
        return {**self.seconds, "network": time.process_time() - self._untimed_since}

    def add(self, stage: str, seconds: float) -> None:
        with self._lock:
            self.seconds[stage] += seconds

    @contextmanager
    def timing(self, stage: str) -> Iterator[None]:
        started = time.thread_time()
        try:
            yield
        finally:
            seconds = time.thread_time() - started
            self.add(stage, seconds)
            with self._lock:
                self._untimed_since += seconds
