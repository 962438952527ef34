"""Find the table of patterns among a file's lines: under titles, with or without headings."""

from collections import Counter
from itertools import compress, islice
from operator import itemgetter

from adaline_gui.files.read import comments
from adaline_gui.files.read.comments import SAMPLE
from adaline_gui.files.read.data_table import ONLY_ONE, DataTable
from adaline_gui.files.read.heading_line import find_headings, names_columns
from adaline_gui.files.read.lines import Lines
from adaline_gui.files.read.notation import in_plain_notation
from adaline_gui.files.read.separators import Separator
from adaline_gui.files.read.side_notes import without_side_notes
from adaline_gui.files.read.words import looks_numeric, stands_for_a_number, trimmed
from adaline_gui.model import limits, progress
from adaline_gui.model.errors import InputError, plural
from adaline_gui.model.form.cells import Cells

Rows = list[list[str]]


def find_table(lines: Lines) -> DataTable:
    rows, side_notes = without_side_notes(lines.rows)
    is_filled = [bool("".join(row).strip()) for row in rows]
    rows = list(compress(rows, is_filled))
    numbers = list(compress(lines.numbers, is_filled))
    remarks = comments.comment_rows(rows)
    start, width = _first_pattern(rows, remarks)
    by_spaces = lines.separator is Separator.SPACES
    headings = find_headings(rows[:start], numbers[: start + 1], width, by_spaces)

    is_pattern = [k >= start and k not in remarks for k in range(len(rows))]
    rows = list(compress(rows, is_pattern))
    numbers = list(compress(numbers, is_pattern))
    progress.stop_if_cancelled()
    headings, columns = _columns(_squared_off(rows, numbers, width, any(headings)), headings)
    if not any(headings) and _starts_with_counts(rows):
        raise InputError(
            f"Line {numbers[0]} looks like the numbers of patterns, inputs and outputs, and not "
            "like a pattern. If so, put # before it. If not, put headings above it."
        )
    notation = in_plain_notation(columns)

    notes = [*_source_notes(lines, len(columns)), notation.note]
    notes.append("with headings" if any(headings) else "no headings")
    titles = start - 1 if any(headings) else start
    notes.append(_skipped(titles, "line", " above"))
    notes.append(_skipped(is_pattern[start:].count(False) + lines.end_comments, "comment"))
    notes.append(_skipped(side_notes, "cell", " beside the table"))
    return DataTable(
        tuple(headings),
        tuple(notation.columns),
        numbers,
        tuple(note for note in notes if note),
        lines.separator,
        notation.has_decimal_commas,
    )


def _source_notes(lines: Lines, columns: int) -> list[str]:
    notes = []
    if lines.sheet:
        notes.append(f"sheet {lines.sheet!r}")
    if lines.separator is not Separator.NOTHING and columns > 1:
        notes.append(f"separated by {lines.separator.value}")
    return [*notes, lines.encoding_note]


def _skipped(count: int, noun: str, where: str = "") -> str:
    return f"{plural(count, noun)}{where} skipped" if count else ""


def _columns(rows: Rows, headings: list[str]) -> tuple[list[str], list[Cells]]:
    """Without any empty ones at the left, or empty and unheaded ones at the right."""
    columns = [Cells(map(itemgetter(c), rows)) for c in range(len(headings))]
    filled = [c for c, cells in enumerate(columns) if any(map(str.strip, cells))]
    headed = [c for c, heading in enumerate(headings) if heading]
    span = slice(filled[0], max(filled + headed) + 1)
    limits.check_cells(len(columns[span]) * len(rows))
    return headings[span], columns[span]


def _starts_with_counts(rows: Rows) -> bool:
    """Such as `4 2 1` over patterns of two inputs and a target, none of which starts with a 4."""
    count, *others = [cell.strip() for cell in trimmed(rows[0])]
    is_a_count = count.isdecimal() and len(count) <= 9 and int(count) > 2
    if not is_a_count or others != ["2", "1"] or len(rows) < 4:
        return False
    sizes_of_inputs = {cell.strip().lstrip("-") for row in rows[1:SAMPLE] for cell in row[:2]}
    return int(count) == len(rows) - 1 or sizes_of_inputs <= {"0", "1"}


def _first_pattern(rows: Rows, remarks: set[int]) -> tuple[int, int]:
    """Where the patterns start, and how many cells they have."""
    others = (row for k, row in enumerate(rows) if k not in remarks)
    numeric = (row for row in others if any(map(looks_numeric, row)))
    usual = _UsualPattern([trimmed(row) for row in islice(numeric, SAMPLE)])
    for start, row in enumerate(rows):
        if start in remarks or not usual.is_like(trimmed(row)):
            continue
        # A last column of remarks may be filled only here and there, but it has a heading.
        above = rows[start - 1] if start else []
        is_under_headings = len(above) == len(row) and not any(map(looks_numeric, above))
        if is_under_headings:
            return start, max(usual.width, len(trimmed(above)))
        return start, usual.width
    raise InputError("There are no patterns: no line is mostly numbers.")


class _UsualPattern:
    """What the first lines with numbers in them look like."""

    def __init__(self, sample: Rows) -> None:
        if not sample:
            raise InputError("There are no patterns: no line has numbers.")
        # Titles can outnumber a few patterns, but they hold fewer numbers.
        numbers_by_width = Counter[int]()
        for row in sample:
            numbers_by_width[len(row)] += sum(map(looks_numeric, row))
        self.width = numbers_by_width.most_common(1)[0][0]
        limits.check_size(1, self.width - 3)  # x0, an index and d are not inputs

        self.labels: dict[int, set[str]] = {}  # for each column that is not mostly numbers
        of_that_width = [row for row in sample if len(row) == self.width]
        for c, cells in enumerate(zip(*of_that_width, strict=True)):
            if 2 * sum(map(stands_for_a_number, cells)) <= len(cells):
                self.labels[c] = set(cells) - {""}

    def is_like(self, row: list[str]) -> bool:
        if names_columns(row):
            return False
        numbers = sum(map(stands_for_a_number, row))
        if len(row) != self.width:  # a ragged pattern, which will be refused
            return 2 * numbers > sum(bool(cell.strip()) for cell in row)
        if not numbers:
            return any(row[c] in known for c, known in self.labels.items())
        return 2 * numbers >= self.width - len(self.labels)


def _squared_off(rows: Rows, numbers: list[int], width: int, is_headed: bool) -> Rows:
    """Rows without the empty cells that pad them. Any other difference in width is an error."""
    if set(map(len, rows)) == {width}:
        return rows
    for row, number in zip(rows, numbers, strict=True):
        if len(row) < width or "".join(row[width:]).strip():
            raise _ragged(trimmed(row), number, width, is_headed)
    return [row[:width] for row in rows]


def _ragged(row: list[str], number: int, width: int, is_headed: bool) -> InputError:
    others = f"there are {width} headings" if is_headed else f"other patterns have {width}"
    advice = ONLY_ONE.words
    if any(map(looks_numeric, row)):
        advice = "If it is no pattern, put # before it."
    return InputError(f"Line {number} has {plural(len(row), 'cell')}, but {others}. {advice}")
