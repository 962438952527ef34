"""Tables of text, made a page at a time: a run by rows, or by passes."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice

import numpy as np

from adaline_gui.model import progress
from adaline_gui.model.arithmetic import Arithmetic
from adaline_gui.model.numbers import Array
from adaline_gui.model.problem.setup import TextRows
from adaline_gui.model.run.order import order_of
from adaline_gui.model.run.passes import counts_wrong_answers
from adaline_gui.model.run.run import Run
from adaline_gui.model.table import captions
from adaline_gui.model.table.columns import Layout
from adaline_gui.model.table.quantities import AFTER, BEFORE, Column, Quantity, Role
from adaline_gui.model.table.sheet import Page, Sheet, drop_decimals

PAGE_CELLS = 20_000
_TOTAL = Quantity(Role.SQUARE, lambda rows: rows.square, lambda *_: None)


class Table(ABC):
    keys: tuple[str, ...]  # the headings of the columns that number the rows
    columns: list[Column]
    rows_each: int  # how many of the run's rows one row of this table stands for
    weights_note: str

    def __init__(self, run: Run, hidden: bool = False) -> None:
        """With `hidden`, only what is given is filled in."""
        self.run, self.problem, self.hidden = run, run.problem, hidden
        self.layout = Layout(run.problem)

    def __len__(self) -> int:
        return self.run.rows // self.rows_each

    @cached_property
    def headings(self) -> list[str]:
        return [column.name for column in self.columns]

    @abstractmethod
    def numbering(self, first: int, last: int) -> list[Sequence[int]]:
        """A column of numbers for each of `keys`."""

    @abstractmethod
    def values(
        self, first: int, last: int, columns: Sequence[Column]
    ) -> Iterator[tuple[Arithmetic, Array]]:
        """Some rows' numbers, in parts that each have one arithmetic."""

    def cells(self, first: int, last: int, places: Sequence[int] = ()) -> Page:
        """The text of some rows: in the columns at `places`, or in all."""
        columns = [self.columns[c] for c in places] or self.columns
        parts, decimals = self.values(first, last, columns), self.problem.settings.decimals
        page = [row for arithmetic, part in parts for row in arithmetic.texts(part, decimals)]
        for c, column in enumerate(columns):
            if self.hidden and not column.is_given:
                has_start = first == 0 and column.quantity is BEFORE
                for row in page[1:] if has_start else page:
                    row[c] = ""
            elif self._is_count(column):
                drop_decimals(page, [c])
        return page

    def labels(self, first: int, last: int) -> list[str]:
        """The rows' headings: `2.3` is pass 2, pattern 3."""
        return [".".join(map(str, key)) for key in zip(*self.numbering(first, last), strict=True)]

    def rows_of_passes(self, first: int, last: int) -> range:
        """The rows of the passes `first` to `last`, counted from 1."""
        each = self.problem.patterns // self.rows_each
        return range((first - 1) * each, last * each)

    def sheet(
        self, spans: Sequence[range] = (), places: Sequence[int] = (), numbered: bool = True
    ) -> Sheet:
        """The given rows and columns, or all. The run goes on as far as the pages are read."""
        names = [self.headings[c] for c in places] or self.headings
        return Sheet(
            [*self.keys, *names] if numbered else names,
            self._pages(spans or [range(self.run.cap // self.rows_each)], places, numbered),
            f"{captions.caption(self.problem)} {self.weights_note}",
            bare=not numbered,
            whole_columns=self.whole_among(places, len(self.keys) if numbered else 0),
            legend=captions.legend(self.problem, with_titles=True),
        )

    def whole_among(self, places: Sequence[int], first: int = 0) -> list[int]:
        """Which of the columns at `places`, or of all, hold whole numbers; counted from `first`."""
        columns = enumerate([self.columns[c] for c in places] or self.columns, first)
        return [c for c, column in columns if column in self.layout.whole]

    def _is_count(self, column: Column) -> bool:
        return False

    def _pages(self, spans: Sequence[range], places: Sequence[int], keyed: bool) -> Iterator[Page]:
        size = max(1, PAGE_CELLS // len(self.headings) // min(self.rows_each, 128))
        done = 0
        total = sum(map(len, spans))
        for span in spans:
            for first in range(span.start, span.stop, size):
                last = min(first + size, span.stop)
                if last > len(self):
                    self.run.advance(rows=last * self.rows_each + self.run.engine.stride)
                progress.report(done, total)
                done += last - first
                if (last := min(last, len(self))) <= first:
                    break
                page = self.cells(first, last, places)
                if keyed:
                    keys = zip(*(map(str, key) for key in self.numbering(first, last)), strict=True)
                    for row, key in zip(page, keys, strict=True):
                        row[:0] = key
                yield page


class RowTable(Table):
    keys = ("pass", "pattern")
    rows_each = 1

    def __init__(self, run: Run, hidden: bool = False) -> None:
        super().__init__(run, hidden)
        self.columns = self.layout.columns
        when = "after" if self.layout.after else "before"
        self.weights_note = f"Weights are shown {when} each row's update."

    def numbering(self, first: int, last: int) -> list[Sequence[int]]:
        passes = np.arange(first, last) // self.problem.patterns + 1
        return [passes.tolist(), (order_of(self.problem, first, last) + 1).tolist()]

    def given_text(self, row: int, column: Column) -> str:
        """An input, a target or a start weight, even in a row past the run's end. Else nothing."""
        lesson = self.run.engine_for(0).lesson
        if column.is_given:
            x, d, _ = lesson.take(order_of(self.problem, row, row + 1))
            value = (x if column.role is Role.INPUT else d)[0, column.at[0]]
        elif row == 0 and column.quantity is BEFORE:
            value = lesson.start[column.at]
        else:
            return ""
        decimals = 0 if column in self.layout.whole else self.problem.settings.decimals
        return lesson.arithmetic.text(value, decimals)

    def values(
        self, first: int, last: int, columns: Sequence[Column]
    ) -> Iterator[tuple[Arithmetic, Array]]:
        for rows, part in self.run.blocks(first, last):
            yield rows.arithmetic, np.array([column.values(rows)[part] for column in columns]).T


class PassTable(Table):
    keys = ("pass",)
    weights_note = "Weights are shown after each pass."

    def __init__(self, run: Run, hidden: bool = False) -> None:
        super().__init__(run, hidden)
        self.rows_each = self.problem.patterns
        self._counts = counts_wrong_answers(self.problem)
        repeats_error = self._counts and len(self.layout.d) == 1
        names = ["error"] if self.problem.targets.fit or repeats_error else ["error", "wrong"]
        self.columns = [Column(name, _TOTAL, ()) for name in names]
        self.columns += [weight._replace(quantity=AFTER) for weight in self.layout.weights]

    def numbering(self, first: int, last: int) -> list[Sequence[int]]:
        return [range(first + 1, last + 1)]

    def values(
        self, first: int, last: int, columns: Sequence[Column]
    ) -> Iterator[tuple[Arithmetic, Array]]:
        for engine, start, stop in self.run.pass_spans(first, last):
            ends = engine.pass_ends(start, stop)
            totals = {
                "error": self.run.shown_errors(engine, start, stop),
                "wrong": self.run.wrong[start:stop].astype(engine.arithmetic.dtype),
            }
            values = [ends.T[each.at[::-1]] if each.at else totals[each.name] for each in columns]
            yield engine.arithmetic, np.array(values).T

    def _is_count(self, column: Column) -> bool:
        return column.name == "wrong" or (column.name == "error" and self._counts)


def error_texts(run: Run, first: int, last: int) -> list[str]:
    """The errors of the passes from `first` up to `last`, as shown."""
    decimals = 0 if counts_wrong_answers(run.problem) else run.problem.settings.decimals
    return [
        text
        for engine, start, stop in run.pass_spans(first, last)
        for (text,) in engine.arithmetic.texts(
            run.shown_errors(engine, start, stop)[:, None], decimals
        )
    ]


def weights_in_full(run: Run, rows: int) -> TextRows:
    """The weights after `rows` rows, as text to start another run from."""
    engine, weights = run.weights_after(rows)
    return tuple(tuple(map(engine.arithmetic.in_full, unit)) for unit in weights)


def with_pass_errors(sheet: Sheet, run: Run, spans: Sequence[range]) -> Sheet:
    """A sheet of these rows, with one more column: each pass's error, on its last row."""
    n = run.problem.patterns

    def pages() -> Iterator[Page]:
        rows = chain(*spans)
        for page in sheet.pages:
            numbers = list(islice(rows, len(page)))
            first = numbers[0] // n
            errors = error_texts(run, first, (numbers[-1] + 1) // n)
            for row, cells in zip(numbers, page, strict=True):
                cells.append(errors[row // n - first] if (row + 1) % n == 0 else "")
            yield page

    return replace(sheet, headings=[*sheet.headings, "pass error"], pages=pages())
