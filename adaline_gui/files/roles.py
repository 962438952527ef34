"""Which column of a data table is what, and the draft that results."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from adaline_gui.files.data_table import TARGET_NAMES, DataTable
from adaline_gui.model import edits, limits
from adaline_gui.model.draft import Draft
from adaline_gui.model.errors import InputError, listing, quote
from adaline_gui.model.numbers import NUMBER, Cells
from adaline_gui.model.targets import classes_of

INPUT, TARGET, BIAS, LEFT_OUT = ROLES = ("input", "target", "bias x0", "left out")
BIAS_NAMES = ("x0", "bias")
BIASES = ("1", "-1", "none")


@dataclass(frozen=True)
class Choices:
    """What the user has said about a data file. Empty fields are worked out from the file."""

    target: str = ""
    ignore: str = ""
    bias: str = ""
    sheet: str = ""


def guess_roles(table: DataTable, choices: Choices) -> list[str]:
    names = [heading.lower() for heading in table.headings]
    ignored = {find_column(table, each) for each in choices.ignore.split(",") if each.strip()}
    free = [c for c in range(len(names)) if c not in ignored]
    if len(free) < 2:
        raise InputError("A pattern needs at least one input and a target.")
    if choices.target:
        target = find_column(table, choices.target)
        if target in ignored:
            raise InputError(f"target and ignore both name {table.title(target)}.")
        inputs = [c for c in free if c != target]
    else:
        named = [c for c in free if names[c] in TARGET_NAMES]
        if len(named) > 1:
            both = " and ".join(map(table.title, named[:2]))
            raise InputError(f"Both {both} could be the target. Say which it is (--target).")
        target = named[0] if named else free[-1]
        inputs = [c for c in free if c < target]
        if inputs in ([], [0]) and target != free[-1] and (not inputs or numbers_the_rows(table)):
            inputs = [c for c in free if c != target]  # the target comes first
        if inputs[0] == 0 and len(inputs) > 2 and numbers_the_rows(table):
            inputs = inputs[1:]

    roles = [INPUT if c in inputs else LEFT_OUT for c in range(len(names))]
    roles[target] = TARGET
    if len(inputs) > 1:
        first = inputs[0]
        if headed := [c for c in inputs if names[c] in BIAS_NAMES]:
            roles[headed[0]] = LEFT_OUT if choices.bias == "none" else BIAS
        elif names[first] != "x1" and choices.bias != "none" and is_bias(table.columns[first]):
            roles[first] = BIAS
    return roles


def find_column(table: DataTable, name: str) -> int:
    """The column with this heading, or this number from 1."""
    name, count = name.strip(), len(table.columns)
    for same in (str, str.casefold):
        if found := [c for c in range(count) if same(table.headings[c]) == same(name)]:
            return found[0]
    if name.isdecimal() and 1 <= int(name[:9]) <= count:
        return int(name) - 1
    known = f"{listing(map(quote, table.headings))}, or " * any(table.headings)
    raise InputError(f"There is no column {quote(name)}. Use {known}1 to {count}.")


def numbers_the_rows(table: DataTable) -> bool:
    cells, heading = table.columns[0], table.headings[0].lower()
    if not cells.is_plain or heading in ("x1", *BIAS_NAMES) or (len(cells) < 3 and not heading):
        return False
    values = cells.floats(False)
    return values[0] in (0, 1) and len(cells) > 1 and bool((np.diff(values) == 1).all())


def is_bias(cells: Cells) -> bool:
    if not cells.is_plain:
        cells = Cells(cell.replace("−", "-").replace("–", "-") for cell in cells)
    if not cells.is_plain:
        return False
    values = cells.floats(False)
    return abs(values[0]) == 1 and bool((values == values[0]).all())


@contextmanager
def line_errors(table: DataTable, column: int) -> Iterator[None]:
    """Add the line and the column to an error from one column of cells."""
    try:
        yield
    except InputError as error:
        row, hint = [cells[error.row] for cells in table.columns], ""
        if len(row) > 1 and all(row) and not any(map(NUMBER.fullmatch, row)):
            hint = " A file can hold only one table."
        elif row[column] and not any(map(NUMBER.fullmatch, table.columns[column])):
            hint = " Leave the column out (--ignore), or make it the target (--target)."
        where = f"Line {table.line_numbers[error.row]}, {table.title(column)}"
        raise InputError(f"{where}: {error}{hint}") from None


def columns_of(table: DataTable, roles: Sequence[str], role: str) -> list[int]:
    """From left to right; but columns headed x2, x1 go by their names."""
    found = [c for c, each in enumerate(roles) if each == role]
    names = {c: table.headings[c].lower() for c in found}
    if set(names.values()) == {f"x{k + 1}" for k in range(len(found))}:
        found.sort(key=lambda c: int(names[c][1:]))
    return found


def make_draft(table: DataTable, roles: Sequence[str], bias: str = "") -> Draft:
    """The training set. With no column for x0 and no `bias` given, x0 is 1."""
    x0, inputs, target = (columns_of(table, roles, role) for role in (BIAS, INPUT, TARGET))
    if len(target) != 1 or len(x0) > 1 or not inputs:
        raise InputError("Choose one target, at least one input, and at most one bias column.")
    limits.check_size(len(table.line_numbers), len(inputs))
    for c in x0 + inputs:
        with line_errors(table, c):
            table.columns[c].floats(False)
    with line_errors(table, target[0]):
        classes_of(table.columns[target[0]], False)
    used = x0 + inputs + target
    draft = Draft(
        tuple(table.columns[c] for c in used), tuple(table.headings[c] for c in used), bool(x0)
    )
    return edits.set_bias(draft, bias or "1") if bias or not x0 else draft


def describe(table: DataTable, roles: Sequence[str], draft: Draft) -> str:
    """How the file was read."""

    def named(role: str) -> str:
        columns = [table.title(c) for c in columns_of(table, roles, role)]
        names = listing(column.removeprefix("column ") for column in columns)
        return names and f"column{'s' * (len(columns) > 1)} {names}"

    bias = f"x0 = {draft.columns[0][0]} added" if draft.bias else "no bias"
    if BIAS in roles and draft.bias:
        own = draft.columns[0] is table.columns[roles.index(BIAS)]
        bias = (
            f"x0 is {named(BIAS)}" if own else f"x0 = {draft.columns[0][0]} replaces {named(BIAS)}"
        )
    parts = [f"Inputs: {named(INPUT)}", f"target: {named(TARGET)}", bias]
    if LEFT_OUT in roles:
        parts.append(f"left out: {named(LEFT_OUT)}")
    return f"Read {table.how}. {'; '.join(parts)}."
