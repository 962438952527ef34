"""Find the table of patterns among a file's lines: under titles, with or without headings."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import compress, islice
from operator import itemgetter

import numpy as np

from adaline_gui.files.read import comments
from adaline_gui.files.read.lines import SAMPLE, Lines
from adaline_gui.files.read.notation import in_plain_notation
from adaline_gui.files.read.side_notes import without_side_notes
from adaline_gui.files.read.words import (
    MISSING,
    is_known_name,
    is_name,
    is_sheet_error,
    looks_numeric,
    stands_for_a_number,
)
from adaline_gui.model import limits, progress
from adaline_gui.model.errors import Hint, InputError, plural, quote
from adaline_gui.model.numbers import NUMBER
from adaline_gui.model.problem.cells import Cells

SKIP = Hint("Fill it in, or skip the incomplete patterns.", "--skip-incomplete")
LEAVE_OUT = Hint("Leave the column out.", "--ignore")
MAKE_TARGET = Hint("Or make it the target.", "--target")


@dataclass(frozen=True)
class DataTable:
    headings: tuple[str, ...]  # "" where there is none
    columns: tuple[Cells, ...]
    line_numbers: Sequence[int]  # of each pattern
    notes: tuple[str, ...]  # how it was read, and what was left out
    separator: str = ""

    @property
    def how(self) -> str:
        lines = self.line_numbers
        return ", ".join([f"{plural(len(lines), 'pattern')} from line {lines[0]}", *self.notes])

    @property
    def could_be_one_column(self) -> bool:
        """Whether its lines, like `0,5`, could as well be numbers with a decimal comma."""
        if self.separator != "commas" or len(self.columns) != 2 or any(self.headings):
            return False
        return all(NUMBER.fullmatch(f"{a},{b}") for a, b in zip(*self.columns, strict=True))

    def title(self, column: int) -> str:
        heading = self.headings[column]
        return f"column {quote(heading) if heading else column + 1}"

    def complete(self, used: Sequence[int], skip: bool) -> "DataTable":
        """The table with a value in every cell of the `used` columns: refused, or cut down."""
        odd = [c for c in used if not self.columns[c].is_plain]
        for c in odd:
            if error := next(filter(is_sheet_error, self.columns[c].distinct()), None):
                with self.naming_lines(c):
                    row = list(self.columns[c]).index(error)
                    raise InputError(f"{quote(error)} is a spreadsheet's error.", row=row)
        gaps = np.array([self.columns[c].mapped(MISSING.__contains__) for c in odd])
        if not gaps.any():
            return self
        incomplete = np.asarray(gaps.any(axis=0))
        if not skip or incomplete.all():
            row = int(incomplete.argmax())
            empty = gaps.all(axis=1)
            column = odd[(empty if empty.any() else gaps[:, row]).argmax()]
            text = self.columns[column][row]
            what = f"{quote(text)} is a missing value." if text else "a value is missing."
            with self.naming_lines(column):
                raise InputError(what, row=row, hints=(LEAVE_OUT if incomplete.all() else SKIP,))
        kept = (~incomplete).tolist()
        return replace(
            self,
            columns=tuple(Cells(compress(cells, kept)) for cells in self.columns),
            line_numbers=list(compress(self.line_numbers, kept)),
            notes=(*self.notes, f"{plural(kept.count(False), 'incomplete pattern')} skipped"),
        )

    @contextmanager
    def naming_lines(self, column: int) -> Iterator[None]:
        """Add the line and the column to an error from one column of cells."""
        try:
            yield
        except InputError as error:
            row, hints = [cells[error.row] for cells in self.columns], error.hints
            if len(row) > 1 and all(row) and not any(map(stands_for_a_number, row)):
                hints = (Hint("A file can hold only one table."),)
            elif not hints and not any(map(stands_for_a_number, self.columns[column])):
                hints = (LEAVE_OUT, MAKE_TARGET)
            where = f"Line {self.line_numbers[error.row]}, {self.title(column)}"
            raise InputError(error.what, where=where, hints=hints) from None


def find_table(lines: Lines) -> DataTable:
    rows, side_notes = without_side_notes(lines.rows)
    filled = [any(row) and not "".join(row).isspace() for row in rows]
    rows, numbers = list(compress(rows, filled)), list(compress(lines.numbers, filled))
    remarks = comments.comment_rows(rows)
    start, width = _first_pattern(rows, remarks)
    headings = _headings(rows[:start], numbers[: start + 1], width, lines.separator == "spaces")

    kept = [k >= start and k not in remarks for k in range(len(rows))]
    rows, numbers = list(compress(rows, kept)), list(compress(numbers, kept))
    if set(map(len, rows)) != {width}:
        rows = _squared_off(rows, numbers, width, any(headings))
    progress.stop_if_cancelled()
    columns = [Cells(map(itemgetter(c), rows)) for c in range(width)]
    used = [c for c in range(width) if any(map(str.strip, columns[c]))]
    span = slice(used[0], max([used[-1], *(c for c in range(width) if headings[c])]) + 1)
    columns, headings = columns[span], headings[span]
    limits.check_cells(len(columns) * len(rows))
    if not any(headings) and _starts_with_counts(rows):
        raise InputError(
            f"Line {numbers[0]} looks like the numbers of patterns, inputs and outputs, and not "
            "like a pattern. If so, put # before it. If not, put headings above it."
        )
    columns, marks = in_plain_notation(columns)

    notes = [
        lines.sheet and f"sheet {lines.sheet!r}",
        f"separated by {lines.separator}" if lines.separator and len(columns) > 1 else "",
        lines.encoding_note,
        marks,
        "with headings" if any(headings) else "no headings",
    ]
    for count, noun, where in (
        (start - any(headings), "line", " above"),
        (kept[start:].count(False) + lines.end_comments, "comment", ""),
        (side_notes, "cell", " beside the table"),
    ):
        if count:
            notes.append(f"{plural(count, noun)}{where} skipped")
    how = tuple(filter(None, notes))
    return DataTable(tuple(headings), tuple(columns), numbers, how, lines.separator)


def _starts_with_counts(rows: list[list[str]]) -> bool:
    """Such as `4 2 1` over patterns of two inputs and a target, none of which starts with a 4."""
    first = [cell.strip() for cell in _trimmed(rows[0])]
    if first[1:] != ["2", "1"] or not first[0].isdecimal() or len(first[0]) > 9 or len(rows) < 4:
        return False
    sizes = {cell.strip().lstrip("-") for row in rows[1:SAMPLE] for cell in row[:2]}
    return int(first[0]) > 2 and (int(first[0]) == len(rows) - 1 or sizes <= {"0", "1"})


def _trimmed(row: list[str]) -> list[str]:
    end = len(row)
    while end and not row[end - 1].strip():
        end -= 1
    return row[:end]


def _first_pattern(rows: list[list[str]], remarks: set[int]) -> tuple[int, int]:
    """Where the patterns start, and how many cells they have."""
    others = (row for k, row in enumerate(rows) if k not in remarks)
    numeric = (row for row in others if any(map(looks_numeric, row)))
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
    is_number = [2 * sum(map(stands_for_a_number, cells)) > len(cells) for cells in columns]
    labels = {c: set(columns[c]) - {""} for c in range(width) if not is_number[c]}

    for start, row in enumerate(map(_trimmed, rows)):
        if start in remarks:
            continue
        numbers = sum(map(stands_for_a_number, row))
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
    above = rows[start - 1] if start else []
    return len(rows[start]) == len(above) and not any(map(looks_numeric, above))


def _names_columns(row: list[str]) -> bool:
    names = sum(map(is_known_name, row))
    return names > 1 or (names == 1 and not any(map(looks_numeric, row)))


def _headings(above: list[list[str]], numbers: list[int], width: int, spaces: bool) -> list[str]:
    """The headings among the lines above the first pattern, which is on line `numbers[-1]`."""
    candidates = []
    for k, row in enumerate(above):
        row = [cell.strip() for cell in _trimmed(row)]
        if mark := comments.MARK.match(row[0]):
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
            candidates.append((named, len(set(filter(is_name, row))), k, row))
        elif last and not mark and not candidates:
            cells = sum(map(bool, row))
            if (cells > 1 and _mostly_names(row)) or (cells > 2 and not spaces):
                raise InputError(
                    f"Line {numbers[k]} has {plural(len(row), 'heading')}, but line {numbers[-1]} "
                    f"has {plural(width, 'cell')}. If it is a title, put # before it."
                )
    return max(candidates)[-1] if candidates else [""] * width


def _mostly_names(row: list[str]) -> bool:
    return 2 * sum(map(is_known_name, row)) >= len(row)


def _squared_off(
    rows: list[list[str]], numbers: list[int], width: int, headed: bool
) -> list[list[str]]:
    """Rows without the empty cells that pad them. Any other difference in width is an error."""
    for row, number in zip(rows, numbers, strict=True):
        if len(row) < width or "".join(row[width:]).strip():
            cells = _trimmed(row)
            others = "there are" if headed else "other patterns have"
            what = f"Line {number} has {plural(len(cells), 'cell')}, but {others} {width}"
            hint = "If it is no pattern, put # before it."
            if not any(map(looks_numeric, cells)):
                hint = "A file can hold only one table."
            raise InputError(f"{what}{' headings' if headed else ''}. {hint}")
    return [row[:width] for row in rows]
