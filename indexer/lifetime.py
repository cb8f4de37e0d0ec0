"""Ties a child process's life to its parent's."""

import ctypes
import signal

PR_SET_PDEATHSIG = 1


def end_with_parent(how: signal.Signals = signal.SIGKILL) -> None:
    """The kernel sends the signal when the thread that started this process ends, however that comes about."""
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, int(how))
