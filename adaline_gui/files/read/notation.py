"""Decimal marks and thousands marks, as a whole table settles them."""

import re
from typing import NamedTuple

from adaline_gui.model.form.cells import Cells
from adaline_gui.model.numbers import System, shows_decimal_comma

_SPACES = " '\xa0\u202f"
_ANY_MARK = re.compile(rf"\d[{_SPACES}]\d{{3}}|,\d")
# A point that cannot be a thousands mark: 0.125, 1.25, 1.2500, 1250.125.
_DECIMAL_POINT = re.compile(r"(?<![\d.])0?\.\d|\d{4}\.\d|\.(?:\d{1,2}(?!\d)|\d{4})")
_DECIMAL_COMMA = re.compile(r"(?m)^\s*[+\-−–]?\d*,\d+(?:[eE][+\-−–]?\d+)?\s*$")
# A mark with another after it can only be a thousands mark: 1.250,5 or 1.250.000.
_THOUSANDS_POINT = re.compile(r"\d\.\d{3}[.,]\d")
_THOUSANDS_COMMA = re.compile(r"\d,\d{3}[.,]\d")


def _grouped(thousands: str, decimal: str) -> re.Pattern[str]:
    return re.compile(rf"[+\-−–]?[1-9]\d{{0,2}}(?:[{thousands}]\d{{3}})+(?:[{decimal}]\d+)?")


# For each kind of thousands mark, a number that has it.
_GROUPED = {",": _grouped(",", "."), ".": _grouped(".", ","), _SPACES: _grouped(_SPACES, ".,")}


class Notation(NamedTuple):
    columns: list[Cells]  # with decimal points, and no thousands marks
    has_decimal_commas: bool = False
    note: str = ""


def in_plain_notation(columns: list[Cells]) -> Notation:
    """A cell that could be read two ways, like a lone `1,250`, is left for the parser to refuse."""
    odd = [cells for cells in columns if not cells.is_plain]
    if not _occurs(_ANY_MARK, odd):
        return Notation([_stripped(cells) for cells in columns])

    numeric = [cells for cells in columns if not cells[0].strip()[:1].isalpha()]
    shows_comma = any(map(shows_decimal_comma, odd)) or _occurs(_THOUSANDS_POINT, odd)
    shows_point = _occurs(_THOUSANDS_COMMA, odd) or _occurs(_DECIMAL_POINT, numeric)
    thousands = [_SPACES]
    if shows_comma != shows_point:
        thousands.append("." if shows_comma else ",")
    commas_are_decimal = not shows_point and (shows_comma or System.comma)

    plain = []
    for cells in columns:
        texts = _without_thousands(cells, thousands)
        plain.append(_with_points(texts) if commas_are_decimal else Cells(texts))
    if shows_comma or commas_are_decimal:
        return Notation(plain, has_decimal_commas=True, note="decimal commas")
    return Notation(plain, note="thousands marks dropped")


def _occurs(pattern: re.Pattern[str], columns: list[Cells]) -> bool:
    return any(pattern.search("\n".join(cells)) for cells in columns)


def _stripped(cells: Cells) -> Cells:
    return cells if cells.is_plain else Cells(map(str.strip, cells))


def _without_thousands(cells: Cells, kinds: list[str]) -> list[str]:
    texts = list(map(str.strip, cells))
    joined = "\n".join(cells)
    for marks in kinds:
        if any(mark in joined for mark in marks):
            drop = str.maketrans("", "", marks)
            is_grouped = _GROUPED[marks].fullmatch
            texts = [text.translate(drop) if is_grouped(text) else text for text in texts]
    return texts


def _with_points(texts: list[str]) -> Cells:
    all_changed = Cells(text.replace(",", ".") for text in texts)
    if all_changed.is_plain:
        return all_changed
    # Some cells are labels or slips, which must stay as they are.
    return Cells(text.replace(",", ".") if _DECIMAL_COMMA.match(text) else text for text in texts)
