"""Find the table of patterns among a file's lines: under titles, with or without headings."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, islice
from operator import itemgetter

from adaline_gui.files.lines import COMMENT, SAMPLE, Lines, looks_numeric
from adaline_gui.files.notation import in_plain_notation
from adaline_gui.model import limits
from adaline_gui.model.errors import InputError, plural, quote
from adaline_gui.model.numbers import Cells

TARGET_NAMES = ("d", "t", "target", "class", "label")
_KNOWN_NAME = re.compile(rf"x\d+|bias|{'|'.join(TARGET_NAMES)}", re.IGNORECASE)


@dataclass(frozen=True)
class DataTable:
    headings: tuple[str, ...]  # "" where there is none
    columns: tuple[Cells, ...]
    line_numbers: Sequence[int]  # of each pattern
    how: str  # how it was read, for the user

    def title(self, column: int) -> str:
        heading = self.headings[column]
        return f"column {quote(heading) if heading else column + 1}"


def find_table(lines: Lines, comma: bool = False) -> DataTable:
    """`comma` says that the system's decimal mark is a comma."""
    filled = [any(row) and not "".join(row).isspace() for row in lines.rows]
    rows, numbers = list(compress(lines.rows, filled)), list(compress(lines.numbers, filled))
    start, width = _first_pattern(rows)
    headings = _headings(rows[:start], numbers[: start + 1], width, lines.how == "spaces")
    skipped = start - any(headings)

    rows, numbers = rows[start:], numbers[start:]
    if any(COMMENT.match(first) for first in {row[0].lstrip()[:3] for row in rows}):
        kept = [not COMMENT.match(row[0]) for row in rows]
        rows, numbers = list(compress(rows, kept)), list(compress(numbers, kept))
    if set(map(len, rows)) != {width}:
        rows = _squared_off(rows, numbers, width)
    columns = [Cells(map(itemgetter(c), rows)) for c in range(width)]
    used = [c for c in range(width) if any(map(str.strip, columns[c]))]
    span = slice(used[0], max([used[-1], *(c for c in range(width) if headings[c])]) + 1)
    columns, headings = columns[span], headings[span]
    limits.check_cells(len(columns) * len(rows))
    columns, marks = in_plain_notation(columns, comma)

    how = [
        f"{plural(len(rows), 'pattern')} from line {numbers[0]}",
        lines.how if lines.sheet else f"separated by {lines.how}" * (len(columns) > 1),
        marks,
        "with headings" if any(headings) else "no headings",
        f"{plural(skipped, 'line')} above skipped" * bool(skipped),
    ]
    return DataTable(tuple(headings), tuple(columns), numbers, ", ".join(filter(None, how)))


def _trimmed(row: list[str]) -> list[str]:
    end = len(row)
    while end and not row[end - 1].strip():
        end -= 1
    return row[:end]


def _first_pattern(rows: list[list[str]]) -> tuple[int, int]:
    """Where the patterns start, and how many cells they have."""
    numeric = (row for row in rows if not COMMENT.match(row[0]) and any(map(looks_numeric, row)))
    sample = [_trimmed(row) for row in islice(numeric, SAMPLE)]
    if not sample:
        raise InputError("There are no patterns: no line has numbers.")
    # Titles can outnumber a few patterns, but they hold fewer numbers.
    votes = Counter[int]()
    for row in sample:
        votes[len(row)] += sum(map(looks_numeric, row))
    width = votes.most_common(1)[0][0]
    limits.check_size(1, width - 3)  # x0, an index and d are not inputs
    columns = list(zip(*(row for row in sample if len(row) == width), strict=True))
    is_number = [2 * sum(map(looks_numeric, cells)) > len(cells) for cells in columns]
    labels = {c: set(columns[c]) - {""} for c in range(width) if not is_number[c]}

    for start, row in enumerate(map(_trimmed, rows)):
        if COMMENT.match(row[0]):
            continue
        numbers = sum(map(looks_numeric, row))
        if len(row) == width:
            has_label = any(row[c] in known for c, known in labels.items())
            found = 2 * numbers >= max(1, sum(is_number)) or (has_label and not numbers)
        else:
            found = 2 * numbers > sum(bool(cell.strip()) for cell in row)
        if found and not _names_columns(row):
            # A column of remarks may be filled only here and there.
            return start, max(
                width, len(_trimmed(rows[start - 1])) if _is_padded(rows, start) else 0
            )
    raise InputError("There are no patterns: no line is mostly numbers.")


def _is_padded(rows: list[list[str]], start: int) -> bool:
    return (
        start > 0 and len(rows[start]) == len(rows[start - 1]) and _names_columns(rows[start - 1])
    )


def _names_columns(row: list[str]) -> bool:
    names = sum(bool(_KNOWN_NAME.fullmatch(cell.strip())) for cell in row)
    return names > 1 or (names == 1 and not any(map(looks_numeric, row)))


def _headings(above: list[list[str]], numbers: list[int], width: int, spaces: bool) -> list[str]:
    """The headings among the lines above the first pattern, which is on line `numbers[-1]`."""
    candidates = []
    for k, row in enumerate(above):
        row = [cell.strip() for cell in _trimmed(row)]
        if mark := COMMENT.match(row[0]):
            bare = [row[0][mark.end() :].strip(), *row[1:]]
            row = row if len(row) == width and not bare[0] else bare[not bare[0] :]
            could_be = len(row) == width > 1 and not spaces and not any(map(looks_numeric, row))
            if not (could_be or _names_columns(row)):
                continue
        named, last = _names_columns(row), k == len(above) - 1
        if named and len(row) < width <= len(above[k]):
            row += [""] * (width - len(row))
        if len(row) == width:
            if last and not named and any(map(looks_numeric, row)):
                bad = next(cell for cell in row if not looks_numeric(cell))
                raise InputError(
                    f"Line {numbers[k]} is neither headings nor a pattern: "
                    f"{quote(bad)} is not a number. If it is a title, put # before it."
                )
            candidates.append((named, k, row))
        elif last and not mark and not candidates:
            cells = sum(map(bool, row))
            if (cells > 1 and _mostly_names(row)) or (cells > 2 and not spaces):
                raise InputError(
                    f"Line {numbers[k]} has {plural(len(row), 'heading')}, but line {numbers[-1]} "
                    f"has {plural(width, 'cell')}. If it is a title, put # before it."
                )
    return max(candidates)[2] if candidates else [""] * width


def _mostly_names(row: list[str]) -> bool:
    return 2 * sum(bool(_KNOWN_NAME.fullmatch(cell)) for cell in row) >= len(row)


def _squared_off(rows: list[list[str]], numbers: list[int], width: int) -> list[list[str]]:
    """Rows without the empty cells that pad them. Any other difference in width is an error."""
    for row, number in zip(rows, numbers, strict=True):
        if len(row) < width or "".join(row[width:]).strip():
            cells = _trimmed(row)
            hint = "" if any(map(looks_numeric, cells)) else " A file can hold only one table."
            raise InputError(
                f"Line {number} has {plural(len(cells), 'cell')}, "
                f"but most patterns have {width}.{hint}"
            )
    return [row[:width] for row in rows]
