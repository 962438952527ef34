"""How long work tells how far it has got, and learns that it is no longer wanted.

Whoever starts the work puts a `Progress` in `current`, and can then watch it from another thread.
"""

from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

Item = TypeVar("Item")


class Cancelled(Exception):
    """It ends work that nobody is waiting for any more."""


@dataclass
class Progress:
    done: int = 0
    total: int = 0  # 0 while it is not known
    is_cancelled: bool = False


current: ContextVar[Progress | None] = ContextVar("progress", default=None)


def stop_if_cancelled() -> None:
    """Every loop that can take long calls this."""
    progress = current.get()
    if progress and progress.is_cancelled:
        raise Cancelled


def report(done: int, total: int) -> None:
    """Say how far the work has got. Only a job's outermost loop should."""
    stop_if_cancelled()
    progress = current.get()
    if progress:
        progress.done = done
        progress.total = total


def counted(items: Iterable[Item], total: int) -> Iterator[Item]:
    """The items, with each one reported as it is taken."""
    for done, item in enumerate(items):
        report(done, total)
        yield item
