"""Warnings that arise deep in the reading of a file, on their way to whoever shows them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_LISTENER: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)


def doubt(message: str) -> None:
    """Hand a warning to the innermost `gathered`."""
    if listener := _LISTENER.get():
        listener(message)


@contextmanager
def gathered(show: Callable[[str], object] | None = None) -> Iterator[list[str]]:
    """The warnings raised inside the block, each once. `show` is given each as it comes."""
    heard: list[str] = []

    def hear(message: str) -> None:
        if message not in heard:
            heard.append(message)
            if show:
                show(message)

    token = _LISTENER.set(hear)
    try:
        yield heard
    finally:
        _LISTENER.reset(token)
