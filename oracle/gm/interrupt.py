"""Ctrl-C for a game that is played on a thread of its own, which no signal reaches."""

from contextvars import ContextVar
from threading import Event

STOP: ContextVar[Event | None] = ContextVar("stop", default=None)


def check() -> None:
    """Called while waiting for a model."""
    if (stop := STOP.get()) and stop.is_set():
        raise KeyboardInterrupt
