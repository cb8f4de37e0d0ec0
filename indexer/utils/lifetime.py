"""How a process begins and ends."""

import atexit
import ctypes
import gc
import signal

PR_SET_PDEATHSIG = 1
OBJECTS_BETWEEN_COLLECTIONS = 50_000


def end_with_parent(how: signal.Signals = signal.SIGKILL) -> None:
    """The kernel sends the signal when the thread that started this process ends, however that comes about."""
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, int(how))


def collect_garbage_seldom() -> None:
    """Going through the libraries' objects, as they load and again at the exit, takes a third of a short command."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
