"""Where the time goes."""

import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager


class Stopwatch:
    """Processor seconds for each stage, summed over threads. Waiting costs nothing here."""

    def __init__(self) -> None:
        self.seconds: defaultdict[str, float] = defaultdict(float)
        self._lock = threading.Lock()
        self._untimed_since = time.process_time()

    def totals(self) -> dict[str, float]:
        """The network runs in its runtime's own threads, so its time is what the process spent outside any stage."""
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
