"""From a data table and its columns' roles to a training set, with a note of how it was read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from adaline_gui.files import disk
from adaline_gui.files.read.data_table import DataTable, find_table
from adaline_gui.files.read.lines import Lines, read_lines
from adaline_gui.files.read.roles import (
    BIAS,
    INPUT,
    LEFT_OUT,
    TARGET,
    columns_of,
    counts_up,
    like_record_numbers,
)
from adaline_gui.files.read.words import ID_NAME, folded, looks_numeric
from adaline_gui.model import limits, progress
from adaline_gui.model.errors import Hint, InputError, listing, plural
from adaline_gui.model.problem import edits
from adaline_gui.model.problem.cells import Cells
from adaline_gui.model.problem.draft import Draft
from adaline_gui.model.problem.training_set import TargetColumn


class Imported(NamedTuple):
    draft: Draft
    note: str
    hints: list[Hint]


def import_table(
    table: DataTable,
    roles: Sequence[str],
    bias: str = "",
    skip_incomplete: bool = False,
    knows_targets: bool = False,
) -> Imported:
    """The training set. With no column for x0 and no `bias` given, x0 is 1.

    If the user has said what the targets mean, `knows_targets` keeps the note from guessing it.
    """
    x0, inputs, targets = (columns_of(table, roles, role) for role in (BIAS, INPUT, TARGET))
    if not targets or len(x0) > 1 or not inputs:
        raise InputError("Choose a target, at least one input, and at most one bias column.")
    limits.check_size(len(table.line_numbers), len(inputs))
    used = x0 + inputs + targets
    table = table.complete(used, skip_incomplete)
    for c in used:
        progress.stop_if_cancelled()
        with table.naming_lines(c):
            (TargetColumn.of_cells if c in targets else Cells.floats)(table.columns[c])
    columns = tuple(table.columns[c] for c in used)
    headings = tuple(table.headings[c] for c in used)
    draft = Draft(columns, headings, bool(x0), len(targets))
    names = dict(zip(used, draft.column_names, strict=True))
    draft = replace(draft, file_columns=tuple(names.get(c, "-") for c in range(len(roles))))
    if bias or not x0:
        draft = edits.set_bias(draft, bias or "1")
    note, hints = _describe(table, roles, draft, bias), list(_doubts(table, inputs, targets))
    count = _numbered_classes(columns[-1]) if len(targets) == 1 else 0
    if count and folded(headings[-1]) in ("class", "label"):
        draft = draft.with_settings(task="classes")
        if not knows_targets:
            note = f"{note} Its {count} values are classes."
    elif count and not knows_targets:
        words = f"The target is fitted as a quantity. If its {count} values are classes, say so."
        hints.append(Hint(words, "--task classes"))
    return Imported(draft, note, hints)


def _numbered_classes(cells: Cells) -> int:
    """How many whole numbers a column has, if they are few and each is repeated."""
    values, counts = np.unique(cells.plain(), return_counts=True)
    are_classes = 3 <= len(values) <= 30 and counts.min() > 1 and (values % 1 == 0).all()
    return len(values) if are_classes else 0


def _doubts(table: DataTable, inputs: list[int], targets: list[int]) -> Iterator[Hint]:
    """What is read in the usual way, but looks as if it may be meant otherwise."""
    first, last = min(inputs), max(inputs)
    if len(inputs) > 1 and not table.headings[first] and like_record_numbers(table, first):
        words = f"Column {first + 1} looks like record numbers. If it is, leave it out."
        yield Hint(words, f"--ignore {first + 1}")
    if len(inputs) > 1 and targets == [last + 1] and not table.headings[last]:
        a, b = (table.columns[c].plain() for c in (last, last + 1))
        if len(a) > 3 and set(b) in ({0, 1}, {-1, 1}) and (a + b == b.min() + 1).all():
            words = f"Column {last + 1} is the target's opposite. If it is a target too, say so."
            yield Hint(words, f"--target {last + 1},{last + 2}")


def _describe(table: DataTable, roles: Sequence[str], draft: Draft, bias: str) -> str:
    def named(role: str) -> str:
        columns = [table.title(c) for c in columns_of(table, roles, role)]
        names = listing(column.removeprefix("column ") for column in columns)
        return f"columns {names}" if len(columns) > 1 else f"column {names}"

    if not draft.bias:
        x0 = "no bias"
    elif BIAS not in roles:
        x0 = f"x0 = {draft.columns[0][0]} added"
    else:
        x0 = f"x0 = {bias} replaces {named(BIAS)}" if bias else f"x0 is {named(BIAS)}"
    parts = [f"Inputs: {named(INPUT)}", f"target: {named(TARGET)}", x0]
    if LEFT_OUT in roles:
        parts.append(f"left out: {named(LEFT_OUT)}")
    return f"Read {table.how}. {'; '.join(parts)}."


def with_targets_from(path: Path, table: DataTable) -> DataTable:
    """The table, with the columns of a file that has the targets of each of its patterns."""
    count = len(table.line_numbers)
    with disk.about(path):
        lines = read_lines(path, as_cells="decimal commas" in table.notes)
        targets = _targets_table(lines, count)
        if len(targets.line_numbers) != count:
            found = plural(len(targets.line_numbers), "target")
            raise InputError(f"There are {found}, but the inputs have {plural(count, 'pattern')}.")
        if targets.could_be_one_column and set(targets.columns[1]) - {"0", "1"}:
            raise InputError(
                f"Line {targets.line_numbers[0]} could be two targets, or one with a decimal "
                "comma. Add headings, such as d."
            )
    is_numbered = ID_NAME.fullmatch(folded(targets.headings[0])) or (
        count > 2 and counts_up(targets.columns[0])
    )
    kept = slice(1 if is_numbered and len(targets.columns) > 1 else 0, None)
    note = (
        f"targets from {disk.as_text(path.name)}{' without its first column' if kept.start else ''}"
    )
    return replace(
        table,
        headings=table.headings + targets.headings[kept],
        columns=table.columns + targets.columns[kept],
        notes=(*table.notes, note, *filter(None, [lines.encoding_note])),
    )


def _targets_table(lines: Lines, count: int) -> DataTable:
    """Targets may be labels alone, and may run along one line."""
    rows = [row for row in lines.rows if "".join(row).strip()]
    if len(rows) == 1 and count > 1:
        cells = [cell.strip() for cell in rows[0] if cell.strip()]
        lines = Lines([1] * len(cells), [[cell] for cell in cells])
    elif all(len(row) == 1 and not looks_numeric(row[0]) for row in rows) and rows:
        cells = [row[0].strip() for row in rows]
        heading = cells.pop(0) if len(cells) == count + 1 and cells.count(cells[0]) == 1 else ""
        return DataTable((heading,), (Cells(cells),), range(1, len(cells) + 1), ())
    return find_table(lines)
