"""The tables of a report: which rows are worth printing, and how their columns fit the page."""

from dataclasses import replace

import numpy as np

from adaline_gui.model import progress
from adaline_gui.model.errors import InputError, plural, shortened
from adaline_gui.model.names import printed
from adaline_gui.model.numbers import plain, with_mark, with_minus
from adaline_gui.model.problem.problem import Problem
from adaline_gui.model.table.sheet import Sheet, sheet_of_rows
from adaline_gui.model.table.tables import RowTable, error_texts
from adaline_gui.report.blocks import Grid

ALL_ROWS = 48  # a longer run shows only its first and last passes
MOST_CELLS = 60_000
MOST_PATTERNS = 16
FEW_COLUMNS = 8  # a table with no more is not stretched across the page
TYPE_SIZES = (10, 9, 8, 7)  # in points, to try in turn
CHARACTER = 0.52  # the width of one, as a share of the size of the type
PADDING = 7  # points, in each column
HANDWRITING = 36  # points, for a number
Passes = tuple[int, int] | None  # the first and the last, from 1; or None for the usual ones


def training_sheet(problem: Problem) -> Sheet:
    given = problem.given
    count = min(problem.patterns, MOST_PATTERNS)
    rows = []
    for pattern, x in enumerate(given.x.decimals(np.arange(count)).tolist()):
        inputs = [plain(value, 10) for value in x]
        targets = [column.text(pattern) for column in given.targets]
        rows.append([str(pattern + 1), *inputs, *targets])
    headings = ["pattern", *(shortened(title, 24) for title in problem.titles)]
    sheet = sheet_of_rows(headings, rows)
    if count == problem.patterns:
        return sheet
    more = plural(problem.patterns - count, "more pattern")
    return replace(sheet, remarks={count - 1: f"and {more}"})


def run_sheet(table: RowTable, passes: Passes) -> Sheet:
    """With each pass's error under its last row."""
    places = [c for c, column in enumerate(table.columns) if column not in table.layout.unshown]
    spans = _spans(table, passes)
    if sum(map(len, spans)) * len(places) > MOST_CELLS:
        raise InputError(
            f"The table is over a report's limit of {MOST_CELLS:,} cells. Choose fewer passes."
        )
    rows: list[list[str]] = []
    remarks: dict[int, str] = {}
    n = table.problem.patterns
    for span in spans:
        if rows:
            left_out = plural(span.start - spans[0].stop, "row")
            remarks[len(rows) - 1] = f"{remarks.get(len(rows) - 1, '')}   ({left_out} left out)"
        labels = table.labels(span.start, span.stop)
        cells = table.cells(span.start, span.stop, places)
        for row, label, texts in zip(span, labels, cells, strict=True):
            progress.stop_if_cancelled()
            if (row + 1) % n == 0:
                remarks[len(rows)] = _pass_error(table, row // n)
            rows.append([label, *texts])
    headings = ["row", *(printed(table.headings[c]) for c in places)]
    whole_columns = table.whole_among(places, first=1)
    return Sheet(headings, [rows], text_columns=[0], whole_columns=whole_columns, remarks=remarks)


def cut_to(sheet: Sheet, rows: int, columns: int) -> Sheet:
    """At most so many rows and columns, with a remark if there were more."""
    (page,) = sheet.pages
    if len(page) <= rows and len(sheet.headings) <= columns:
        return sheet
    kept = [row[:columns] for row in page[:rows]]
    whole = f"{plural(len(page), 'row')} and {plural(len(sheet.headings), 'column')}"
    return replace(
        sheet,
        headings=sheet.headings[:columns],
        pages=[kept],
        text_columns=[c for c in sheet.text_columns if c < columns],
        remarks={len(kept) - 1: f"This is only the start. An export has all {whole}."},
    )


def grid_of(sheet: Sheet, mark: str, is_to_write_in: bool = False) -> Grid:
    """In the largest type, whatever its width."""
    rows = [list(row) for page in sheet.written(mark, str, is_document=True) for row in page]
    number_columns = [c for c in range(len(sheet.headings)) if c not in sheet.text_columns]
    for row in rows:
        for c in number_columns:
            row[c] = with_minus(row[c])
    remarks = [with_mark(sheet.remarks.get(r, ""), mark) for r in range(len(rows))]
    headings = list(sheet.headings)
    return Grid(headings, rows, remarks, [], TYPE_SIZES[0], False, is_to_write_in)


def column_widths(grid: Grid, points: float) -> list[float]:
    least = HANDWRITING if grid.is_to_write_in else 0
    longest = (max(map(len, cells)) for cells in zip(grid.headings, *grid.rows, strict=True))
    return [max(least, characters * CHARACTER * points + PADDING) for characters in longest]


def fitted(grid: Grid, room: float) -> list[Grid]:
    """In the largest type that fits; or else in bands of columns, each with the first again."""
    for points in TYPE_SIZES:
        widths = column_widths(grid, points)
        if sum(widths) <= room:
            break
    bands = [[0]]
    for c in range(1, len(widths)):
        used = sum(widths[k] for k in bands[-1])
        if len(bands[-1]) > 1 and used + widths[c] > room:
            bands.append([0])
        bands[-1].append(c)
    return [
        replace(
            grid,
            headings=[grid.headings[c] for c in band],
            rows=[[row[c] for c in band] for row in grid.rows],
            shares=[widths[c] for c in band],
            points=points,
            fills_the_width=grid.is_to_write_in or len(band) > FEW_COLUMNS,
        )
        for band in bands
    ]


def _spans(table: RowTable, passes: Passes) -> list[range]:
    rows = range(len(table))
    if passes:
        wanted = table.rows_of_passes(*passes)
        if wanted.start >= len(rows):
            raise InputError(f"range: the run has only {plural(table.run.passes, 'pass')}.")
        return [rows[wanted.start : wanted.stop]]
    if len(rows) <= ALL_ROWS:
        return [rows]
    n = table.problem.patterns
    first = _whole_passes(n, most_passes=3, most_rows=12)
    last = _whole_passes(n, most_passes=2, most_rows=8)
    return [rows[:first], rows[-last:]]


def _whole_passes(patterns: int, most_passes: int, most_rows: int) -> int:
    """A number of rows that is a whole number of passes, if even one pass fits."""
    return min(most_passes, most_rows // patterns) * patterns or most_rows


def _pass_error(table: RowTable, index: int) -> str:
    what = f"{table.problem.settings.error} of squared errors"
    if table.problem.counts_wrong_answers:
        what = "wrong answers"
    value = "\xa0" * 24 if table.hidden else error_texts(table.run, index, index + 1)[0]
    return f"pass (epoch) {index + 1:,}, {what}: {value}"
