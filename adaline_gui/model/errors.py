"""The error for anything that a user can put right."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple


class Hint(NamedTuple):
    """A sentence on what to do, and the flag that does it on the command line."""

    words: str
    flag: str = ""

    def __str__(self) -> str:
        return f"{self.words.removesuffix('.')} ({self.flag})." if self.flag else self.words


@dataclass(eq=False)
class InputError(ValueError):
    """Bad input. `field`, `row` and `column` tell the window where to put the focus."""

    what: str
    field: str = ""
    row: int = 0
    column: int = 0
    where: str = ""  # in words, such as "Line 3, column 2"
    hints: tuple[Hint, ...] = ()

    def __str__(self) -> str:
        return " ".join([self._statement, *map(str, self.hints)])

    @property
    def without_flags(self) -> str:
        """The message as the window gives it."""
        return " ".join([self._statement, *(hint.words for hint in self.hints)])

    def inside(self, where: str) -> "InputError":
        """The same error, in a file or a field that the code which raised it did not know of."""
        return replace(self, where=f"{where}: {self.where}" if self.where else where)

    @property
    def _statement(self) -> str:
        return f"{self.where}: {self.what}" if self.where else self.what


def refusal(setting: str, what: str) -> InputError:
    """An error in one setting, whose message starts with that setting's name."""
    return InputError(what, setting, where=setting)


def shortened(text: str, most: int) -> str:
    """Text of at most `most` characters. If any are cut off, it shows that."""
    return text if len(text) <= most else f"{text[: most - 1]}…"


def quote(text: str) -> str:
    """A user's text for a message: on one line, and short."""
    return repr(shortened(text, 40))


def listing(items: Iterable[str], most: int = 8) -> str:
    """The items with commas between them. Those past the first `most` are counted."""
    names = list(items)
    if len(names) > most:
        return f"{', '.join(names[:most])} and {len(names) - most:,} more"
    return ", ".join(names)


def joined(items: Sequence[str]) -> str:
    """Such as `a, b and c`."""
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} and {items[-1]}"


def capitalised(words: str) -> str:
    """To start a sentence. Unlike `str.capitalize`, it leaves ADALINE as it is."""
    return words[:1].upper() + words[1:]


def plural(count: int, noun: str) -> str:
    ending = "es" if noun.endswith("s") else "s"
    return f"{count:,} {noun}{'' if count == 1 else ending}"
