"""Text or a workbook's sheet, as numbered lines of cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from adaline_gui.files import disk
from adaline_gui.model import limits
from adaline_gui.model.errors import InputError
from adaline_gui.model.numbers import NUMBER

if TYPE_CHECKING:
    from _csv import Reader

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
SEPARATORS = {"\t": "tabs", ";": "semicolons", " ": "spaces", ",": "commas", "|": "bars"}
SAMPLE = 200  # lines that are enough to tell a table's shape
COMMENT = re.compile(r"\s*(?:#(?![A-Z/]+[!?0A])|%|//|```)+")  # but not a spreadsheet's #N/A
_END_COMMENT = re.compile(r"(?<=[^\s,;])[ \t]+#\s[^\"]*$")
_LIKE_A_NUMBER = re.compile(
    r"\s*[+\-−–]?(?:[.,]?\d(?:(?:[\d.,'\xa0\u202f]|e[+\-−–]?|\s*/\s*[+\-−–]?)*\d)?\.?|nan|inf)\s*",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Lines:
    numbers: Sequence[int]  # where each row is in the file, from 1
    rows: list[list[str]]
    how: str  # "commas", "spaces", ... or "sheet 'Name'"
    sheets: Sequence[str] = ()
    sheet: str = ""


def looks_numeric(cell: str) -> bool:
    """Whether a cell is meant as a number, though it may prove to be a bad one."""
    return _LIKE_A_NUMBER.fullmatch(cell) is not None


def read_lines(path: Path, sheet: str = "", keep_blanks: bool = False) -> Lines:
    if path.suffix.lower() not in WORKBOOKS:
        return split_text(disk.read_text(path), keep_blanks)
    from adaline_gui.files.workbook import read_sheet

    rows, names, name = read_sheet(path, sheet)
    return Lines(range(1, len(rows) + 1), rows, f"sheet {name!r}", names, name)


def split_text(text: str, keep_blanks: bool = False) -> Lines:
    """Split on the separator that gives the most rows of numbers.

    With `keep_blanks`, tabs always separate, as in cells copied from a spreadsheet.
    """
    disk.check_bytes(len(text), "The text")
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\n\x1a")
    limits.check_cells(text.count("\n") // 2)
    lines = text.split("\n")
    if "#" in text:
        lines = [line if COMMENT.match(line) else _END_COMMENT.sub("", line) for line in lines]
    filled = (line[:20_000] for line in lines if line.strip() and not COMMENT.match(line))
    sample = list(islice(filled, max(10, SAMPLE * 100 // max(100, len(text) // len(lines)))))
    separator = "\t"
    if not (keep_blanks and "\t" in text):
        separator = max(SEPARATORS, key=lambda each: _score(sample, each))
    if separator != " " and '"' not in text:
        limits.check_cells(text.count(separator) - len(lines))

    reader = _reader(lines, separator)
    numbers: list[int] = []
    rows, cells = [], 0
    try:
        for row in reader:
            numbers.append(reader.line_num)
            rows.append(row)
            cells += len(row)
            if cells > 2 * limits.CELLS:  # the exact count waits until padding is stripped
                limits.check_cells(cells)
    except csv.Error:
        line = numbers[-1] + 1 if numbers else 1
        raise InputError(f"Line {line}: a cell is too long, or a quote is not closed.") from None
    if len(rows) < len(lines):  # a quoted heading may run over two lines, but never over a pattern
        for before, last in pairwise([0, *numbers]):
            if any(
                any(map(looks_numeric, line.split(separator))) for line in lines[before + 1 : last]
            ):
                raise InputError(f"Line {before + 1}: a quote is not closed.")
    return Lines(numbers, rows, SEPARATORS[separator])


def _reader(lines: Iterable[str], separator: str) -> "Reader":
    if separator == " ":
        lines = (line.replace("\t", " ").replace("\xa0", " ").strip() for line in lines)
    if separator == "|":  # Markdown, with a rule under the headings
        lines = (line.strip().strip("|") if line.strip(" |:-") else "" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _score(sample: list[str], separator: str) -> tuple[int, float]:
    """Equally wide rows of only numbers; then the share of numbers, for tables with labels."""
    whole, share = Counter[int](), 0.0
    for line in sample:
        row = next(_reader([line], separator))
        if len(row) > 1:
            numbers = sum(map(looks_numeric, row))
            whole[len(row)] += 0 < numbers == sum(bool(cell.strip()) for cell in row)
            share += numbers / len(row)
    return max(whole.values(), default=0), share


def pasted_block(text: str) -> list[list[str]]:
    """Cells for a grid, just as they stand."""
    rows = split_text(text, keep_blanks=True).rows
    lines = text.splitlines()
    if all(map(NUMBER.fullmatch, lines)):  # one column, perhaps with decimal commas
        rows = [[line] for line in lines]
    return [[cell.strip() for cell in row] for row in rows if row] or [[""]]


def top_of_block(text: str) -> list[list[str]]:
    """Enough of a pasted block to tell what kind it is."""
    return pasted_block("\n".join(text.split("\n", SAMPLE)[:SAMPLE]))


def not_a_formula(text: str) -> str:
    """A spreadsheet runs a cell that starts with one of these, unless an apostrophe comes first."""
    runs = len(text) > 1 and text[0] in "=+-@\t\r" and not NUMBER.fullmatch(text)
    return f"'{text}" if runs else text
