"""Text or a workbook's sheet, as numbered lines of cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from adaline_gui.files import disk
from adaline_gui.files.read import comments
from adaline_gui.files.read.words import (
    is_known_name,
    is_one_number,
    looks_numeric,
    stands_for_a_number,
)
from adaline_gui.model import limits
from adaline_gui.model.errors import InputError, quote

if TYPE_CHECKING:
    from _csv import Reader

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
# Any binary file is refused. These can pass for text, with numbers that are not patterns.
NOT_TABLES = {".mat", ".pdf", ".svg", ".eps", ".pbm", ".pgm", ".ppm", ".json", ".xml", ".html"}
NOT_TABLES |= {".htm", ".rtf", ".tex", ".ipynb"}
MIXED, NO_SEPARATOR = " ;", "\0"
SEPARATORS = {
    "\t": "tabs",
    ";": "semicolons",
    " ": "spaces",
    ",": "commas",
    "|": "bars",
    "&": "ampersands",
    MIXED: "spaces and semicolons",
}
SAMPLE = 200  # lines that are enough to tell a table's shape


@dataclass(frozen=True)
class Lines:
    numbers: Sequence[int]  # where each row is in the file, from 1
    rows: list[list[str]]
    separator: str = ""  # "commas", "spaces", ...
    end_comments: int = 0  # how many were taken off the ends of lines
    sheets: Sequence[str] = ()
    sheet: str = ""
    texts: Sequence[str] = ()  # every line of the file, where spaces separate
    encoding_note: str = ""


def read_lines(path: Path, sheet: str = "", as_cells: bool = False) -> Lines:
    if path.suffix.lower() in NOT_TABLES:
        raise InputError(f"A {path.suffix} file cannot be read. {disk.KINDS_READ}")
    if path.suffix.lower() not in WORKBOOKS:
        if sheet:
            raise InputError(f"There is no sheet {quote(sheet)}: this is not a workbook.")
        text, encoding_note = disk.read_text(path)
        return replace(split_text(text, as_cells), encoding_note=encoding_note)
    from adaline_gui.files.read.workbook import Workbook

    book = Workbook(path)
    for name in [sheet] if sheet else book.visible:
        lines = _sheet_lines(book.rows(name))
        numbers = sum(sum(map(looks_numeric, row)) for row in lines.rows[:SAMPLE])
        if sheet or numbers > 1 or len(book.names) == 1:
            return replace(lines, sheets=book.names, sheet=name)
    hidden = [name for name in book.names if name not in book.visible]
    why = f" The sheet {quote(hidden[0])} is hidden: unhide it, or name it." if hidden else ""
    raise InputError(f"No sheet holds a table of numbers.{why}")


def _sheet_lines(rows: list[list[str]]) -> Lines:
    """A CSV file that a spreadsheet did not split, and saved in one column, is split now."""
    if not any(len(row) - row.count("") > 1 for row in rows):
        text = "\n".join("".join(row).replace("\n", " ") for row in rows)
        return split_text(text, as_cells=True)
    return Lines(range(1, len(rows) + 1), rows)


def split_text(text: str, as_cells: bool = False) -> Lines:
    """Split on the separator that gives the most rows of numbers.

    `as_cells` is for text that may have been copied from a spreadsheet. Then tabs always
    separate, and without them `0,5` on a line of its own is one cell.
    """
    disk.check_bytes(len(text), "The text")
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    text = text.removesuffix("\n") if as_cells else text.rstrip("\n")
    limits.check_cells(text.count("\n") // 2)
    lines, end_comments = text.split("\n"), 0
    if "#" in text:
        lines, end_comments = comments.without_end_comments(lines)
    size = max(10, SAMPLE * 100 // max(100, len(text) // len(lines)))  # fewer, if they are long
    filled = [line[:20_000] for line in islice(filter(str.strip, lines), size + SAMPLE)]
    sample = [line for line in filled if not comments.MARK.match(line)][:size]
    if not any(map(str.isdigit, "".join(sample[1:]))):  # every pattern may start with an id like #3
        sample = filled[:size]
    separator = "\t" if as_cells and "\t" in text else _best_separator(sample, as_cells)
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
            inside = (cell for line in lines[before + 1 : last] for cell in line.split(separator))
            if any(map(looks_numeric, inside)):
                raise InputError(f"Line {before + 1}: a quote is not closed.")
    texts = lines if separator == " " and as_cells else ()
    return Lines(numbers, rows, SEPARATORS.get(separator, ""), end_comments, texts=texts)


def _reader(lines: Iterable[str], separator: str) -> "Reader":
    if separator == NO_SEPARATOR:
        return csv.reader((line.replace("\t", " ") for line in lines), delimiter="\t")
    if separator == " ":
        lines = (line.replace("\t", " ").replace("\xa0", " ").strip() for line in lines)
    if separator == "|":  # Markdown, with a rule under the headings
        lines = (line.strip().strip("|") if line.strip(" |:-+=") else "" for line in lines)
    if separator == "&":  # LaTeX
        lines = (re.sub(r"\\\\.*|\\hline", "", line) if "&" in line else "" for line in lines)
    if separator == MIXED:
        lines = (re.sub(r"\s*;\s*|\s+", ";", line.strip()) for line in lines)
    return csv.reader(lines, delimiter=separator[-1], skipinitialspace=True)


def _best_separator(sample: list[str], as_cells: bool) -> str:
    sample = [line for line in sample if line.strip(" |:-+=")] or sample
    for mark, line_start in (("|", r"\s*\|"), ("&", r".*&.*\\\\")):
        if 2 * sum(bool(re.match(line_start, line)) for line in sample) > len(sample):
            return mark
    tables = {each: [next(_reader([line], each), []) for line in sample] for each in "\t; ,|"}
    if _is_mixed(tables[";"]):
        return MIXED
    best = max(tables, key=lambda each: _score(tables[each]))
    split = [line for line, row in zip(sample, tables[best], strict=True) if len(row) > 1]
    if best == " " and as_cells and not any(map(_has_cells, split)):
        return NO_SEPARATOR
    if best == "," and all(map(is_one_number, split)):
        named = is_known_name(sample[0]) or (len(split) < len(sample) - 1 and sample[0] != split[0])
        return NO_SEPARATOR if as_cells or named else best
    return best


def _score(rows: list[list[str]]) -> tuple[int, float]:
    """Equally wide rows of only numbers; then the share of numbers, for tables with labels."""
    whole, share = Counter[int](), 0.0
    for row in rows:
        if len(row) > 1:
            numbers = sum(map(stands_for_a_number, row))
            whole[len(row)] += 0 < numbers == sum(bool(cell.strip()) for cell in row)
            share += numbers / len(row)
    return max(whole.values(), default=0), share


def _is_mixed(rows: list[list[str]]) -> bool:
    """Whether rows that were split at semicolons have numbers apart by spaces, as in `2 3;1`."""
    firsts = [row[0].split() for row in rows if len(row) > 1]
    spaced = [" ".join(w) for w in firsts if len(w) > 1 and all(map(stands_for_a_number, w))]
    if 2 * len(spaced) < len(rows) or not spaced:
        return False
    if all(map(looks_numeric, spaced)) and len(set(map(len, firsts))) == 1:
        raise InputError(
            f"{quote(spaced[0])} could be one number or several. Put a semicolon in place of each "
            "space that separates, and take the others out."
        )
    return not all(map(looks_numeric, spaced))


def _has_cells(line: str) -> bool:
    """`0.5 cat` and `a 1 2` have several. `Tank 1` and `size in cm` are one."""
    numbers = [looks_numeric(word) for word in line.split()]
    return (numbers[0] or sum(numbers) > 1) and not is_one_number(line)
