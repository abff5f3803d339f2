"""Progress and notices. The library only announces them; the command line listens and prints."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import Protocol

type Advance = Callable[[float], None]


class Listener(Protocol):
    def track(self, label: str, total: float) -> AbstractContextManager[Advance]: ...

    def notice(self, text: str) -> None: ...


_listener: ContextVar[Listener | None] = ContextVar("netrift_listener", default=None)


def listening(listener: Listener | None) -> AbstractContextManager[object]:
    return _listener.set(listener)


@contextmanager
def track(label: str | None, total: float) -> Iterator[Advance]:
    """Announce `total` units of work, and yield the function that reports units as done."""
    listener = _listener.get()
    if listener is None or label is None:
        yield lambda _units: None
    else:
        with listener.track(label, total) as advance:
            yield advance


def notice(text: str) -> None:
    if listener := _listener.get():
        listener.notice(text)
