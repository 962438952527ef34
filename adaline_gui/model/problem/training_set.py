"""Patterns as numbers, read from typed cells or taken from arrays."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache, cached_property
from unicodedata import normalize

import numpy as np

from adaline_gui.model import limits
from adaline_gui.model.errors import InputError, quote
from adaline_gui.model.numbers import NUMBER, Array, exact, plain, shows_decimal_comma
from adaline_gui.model.problem.cells import Cells

Class = str | float
_as_written = np.frompyfunc(lambda value: Decimal(repr(float(value))), 1, 1)


@dataclass(frozen=True, eq=False)
class Numbers:
    """A table of numbers: all of it in doubles, and any of its rows exactly on demand."""

    floats: Array
    typed: Callable[[Array], Array] | None = None  # the rows' exact values, if not the doubles'

    def decimals(self, rows: Array) -> Array:
        """The double 0.1 is taken to mean a tenth."""
        return self.typed(rows) if self.typed else np.asarray(_as_written(self.floats[rows]))

    @staticmethod
    def of_cells(columns: Sequence[Cells], floats: Sequence[Array]) -> "Numbers":
        def decimals(rows: Array) -> Array:
            read, wanted = cache(exact), rows.tolist()
            return np.array([[read(cells[row]) for row in wanted] for cells in columns]).T

        return Numbers(np.column_stack(floats), decimals)

    def taken(self, rows: Array) -> "Numbers":
        return Numbers(self.floats[rows], lambda some: self.decimals(rows[some]))

    def after(self, x0: Decimal) -> "Numbers":
        """With a first column that is all `x0`."""
        floats = np.empty((len(self.floats), self.floats.shape[1] + 1))
        floats[:, 0], floats[:, 1:] = float(x0), self.floats
        if not self.typed:
            return Numbers(floats)
        return Numbers(floats, lambda rows: np.insert(self.decimals(rows), 0, np.array(x0), axis=1))


@dataclass(frozen=True, eq=False)
class TargetColumn:
    numbers: Numbers  # one column; for labels, each one's place in `labels`
    labels: tuple[str, ...] = ()

    @staticmethod
    def of_cells(cells: Cells, comma: bool = False) -> "TargetColumn":
        labels = _labels(cells)
        if not labels:
            _refuse_a_number_among_labels(cells)
            return TargetColumn(Numbers.of_cells([cells], [cells.floats(comma)]))
        if "" in labels:
            raise InputError("a target is missing.", row=int(cells.blanks().argmax()))
        places = {label: float(k) for k, label in enumerate(labels)}
        floats = cells.mapped(lambda text: places[tidy(text)])
        return TargetColumn(Numbers(floats[:, None]), tuple(labels))

    @cached_property
    def values(self) -> Array:
        return self.numbers.floats[:, 0]

    @cached_property
    def classes(self) -> list[Class]:
        """The distinct targets, in order."""
        low, high = float(self.values.min()), float(self.values.max())
        if self.labels or ((self.values == low) | (self.values == high)).all():
            return [*self.labels] or [*sorted({low, high})]
        distinct: list[Class] = np.unique(self.values).tolist()
        return distinct

    def text(self, pattern: int) -> str:
        """A pattern's target, as the user would write it."""
        value = float(self.values[pattern])
        return self.labels[int(value)] if self.labels else plain(value, 15)

    def equals(self, wanted: Class) -> Array:
        if self.labels:
            wanted = self.labels.index(wanted) if wanted in self.labels else np.nan
        return np.equal(self.values, np.nan if isinstance(wanted, str) else wanted)


@dataclass(frozen=True, eq=False)
class TrainingSet:
    x: Numbers  # x0 first, if there is a bias
    targets: tuple[TargetColumn, ...]  # none, for patterns that are only to be answered
    bias: bool
    titles: Sequence[str]  # of the inputs and then the targets

    @staticmethod
    def of_cells(
        columns: Sequence[Cells], bias: bool, outputs: int, titles: Sequence[str]
    ) -> "TrainingSet":
        """The decimal mark is settled here. An error names the pattern and the column."""
        width = len(columns) - outputs
        limits.check_size(len(columns[0]), width - 1 if bias else width)
        comma = any(shows_decimal_comma(c.distinct()) for c in columns if not c.is_plain)
        floats, targets = [], []
        for c, cells in enumerate(columns):
            with _naming_patterns(c, titles[c]):
                if c < width:
                    floats.append(cells.floats(comma))
                else:
                    targets.append(TargetColumn.of_cells(cells, comma))
        return TrainingSet(Numbers.of_cells(columns[:width], floats), tuple(targets), bias, titles)

    def __len__(self) -> int:
        return len(self.x.floats)

    def taken(self, rows: Array) -> "TrainingSet":
        targets = tuple(replace(each, numbers=each.numbers.taken(rows)) for each in self.targets)
        return replace(self, x=self.x.taken(rows), targets=targets)

    def with_bias(self, x0: Decimal) -> "TrainingSet":
        return replace(self, x=self.x.after(x0), bias=True, titles=["x0", *self.titles])


def tidy(label: str) -> str:
    """Labels that look the same are the same."""
    return normalize("NFC", " ".join(label.split()))


def name_of(each: Class) -> str:
    return each if isinstance(each, str) else plain(each)


def class_names(cells: Cells, numbers_too: bool) -> list[str]:
    """The classes in a column that may be half typed."""
    with suppress(InputError):
        if numbers_too:
            return [*map(name_of, TargetColumn.of_cells(cells).classes[: limits.UNITS + 1])]
    return [label for label in _labels(cells) if label]


def _labels(cells: Cells) -> list[str]:
    """In alphabetical order. One number among them makes the rest typing slips, not labels."""
    if not np.isnan(cells.plain()).all() or any(map(NUMBER.fullmatch, texts := cells.distinct())):
        return []
    return sorted(
        set(map(tidy, texts)), key=lambda text: (normalize("NFKD", text.casefold()), text)
    )


def _refuse_a_number_among_labels(cells: Cells) -> None:
    """Where most targets are labels, the odd one out is the number."""
    if cells.is_plain:
        return
    is_number = cells.mapped(lambda text: NUMBER.fullmatch(text) is not None)
    is_label = ~is_number & ~cells.blanks()
    if is_label.sum() > is_number.sum():
        row = int(is_number.argmax())
        what = f"{quote(cells[row])} is a number, but most of the targets are labels."
        raise InputError(what, row=row)


@contextmanager
def _naming_patterns(column: int, title: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        where = f"Pattern {error.row + 1}, {title}"
        raise InputError(error.what, "patterns", error.row, column, where) from None
