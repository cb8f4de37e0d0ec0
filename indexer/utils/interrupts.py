"""Lets Ctrl-C stop a call that blocks outside Python, such as a database query.

Python raises KeyboardInterrupt only when such a call has returned. A thread therefore waits for the signal, and
cancels the calls that are registered here.
"""

import functools
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

_cancellers: list[Callable[[], None]] = []
_lock = threading.Lock()


@contextmanager
def cancelled_by_interrupt(cancel: Callable[[], None]) -> Iterator[None]:
    """Has `cancel` called from another thread if Ctrl-C is pressed during the block."""
    with _lock:
        _cancellers.append(cancel)
    try:
        yield
    finally:
        with _lock:
            _cancellers.remove(cancel)


@functools.cache
def watch_for_interrupts() -> None:
    """Starts the waiting thread, once. Call it from the main thread of a program, and not from a library."""
    read_end, write_end = os.pipe()
    os.set_blocking(write_end, False)
    signal.set_wakeup_fd(write_end, warn_on_full_buffer=False)
    threading.Thread(target=_watch, args=(read_end,), name="interrupts", daemon=True).start()


def _watch(read_end: int) -> None:
    while received := os.read(read_end, 64):
        if signal.SIGINT in received:
            with _lock:
                for cancel in _cancellers:
                    with suppress(Exception):  # its connection may be gone, and the others still need cancelling
                        cancel()
