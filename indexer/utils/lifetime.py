"""How a process begins and ends."""

import atexit
import ctypes
import gc
import signal

PR_SET_PDEATHSIG = 1
OBJECTS_BETWEEN_COLLECTIONS = 50_000


def end_with_parent(how: signal.Signals = signal.SIGKILL) -> None:
    """Has the kernel send this process a signal when the thread that started it ends, even by a kill."""
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, int(how))


def collect_garbage_seldom() -> None:
    """Makes garbage collection rare, and skips it at exit. It would take a third of a short command's time."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
