"""The error for anything that a user can put right."""

from collections.abc import Iterable


class InputError(ValueError):
    """Bad input. `field`, `row` and `column` tell the window where to put the focus."""

    def __init__(self, message: str, field: str = "", row: int = 0, column: int = 0) -> None:
        super().__init__(message)
        self.field = field
        self.row = row
        self.column = column


def quote(text: str) -> str:
    """A user's text for a message: on one line, and short."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def listing(items: Iterable[str], most: int = 8) -> str:
    names = list(items)
    return ", ".join(names[:most]) + (", ..." if len(names) > most else "")


def plural(count: int, noun: str) -> str:
    ending = "es" if noun.endswith("s") else "s"
    return f"{count:,} {noun}{'' if count == 1 else ending}"
