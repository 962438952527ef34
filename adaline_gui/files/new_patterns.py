"""Match a table of new patterns to the inputs of a training set."""

from collections.abc import Sequence
from typing import NamedTuple

from adaline_gui.files.data_table import TARGET_NAMES, DataTable
from adaline_gui.files.roles import (
    BIAS,
    BIAS_NAMES,
    INPUT,
    TARGET,
    columns_of,
    is_bias,
    line_errors,
)
from adaline_gui.model.draft import Draft
from adaline_gui.model.errors import InputError, listing, plural
from adaline_gui.model.numbers import Cells


class NewPatterns(NamedTuple):
    inputs: list[Cells]
    x0: Cells | None
    targets: Cells | None
    note: str


class TrainingFile(NamedTuple):
    """The data file that a training set came from."""

    table: DataTable
    roles: Sequence[str]


def match_patterns(table: DataTable, draft: Draft, like: TrainingFile | None = None) -> NewPatterns:
    """Columns are matched by heading, or else taken to be laid out as in the training file."""
    by_heading = _by_heading(table, draft)
    inputs, x0, target = by_heading or _by_position(table, draft, like.roles if like else ())
    if like and not by_heading:
        order = columns_of(like.table, like.roles, INPUT)
        beside = dict(zip(sorted(order), inputs, strict=True))
        inputs = [beside[c] for c in order]
    for c in inputs + x0:
        with line_errors(table, c):
            table.columns[c].floats(False)
    note = f"Read {table.how}. Inputs: {listing(map(table.title, inputs))}"
    note += f"; target: {table.title(target[0])}." if target else "."
    first = [table.columns[found[0]] if found else None for found in (x0, target)]
    return NewPatterns([table.columns[c] for c in inputs], first[0], first[1], note)


Places = tuple[list[int], list[int], list[int]]  # of the inputs, of x0, and of the target


def _by_heading(table: DataTable, draft: Draft) -> Places | None:
    headings = [heading.lower() for heading in table.headings]
    for names in (draft.titles, draft.names):
        *wanted, target = (name.lower() for name in names[draft.bias :])
        if all(headings.count(name) == 1 for name in wanted):
            rest = [c for c, heading in enumerate(headings) if heading not in wanted]
            targets = [c for c in rest if headings[c] in (target, *TARGET_NAMES)]
            x0 = [c for c in rest if headings[c] in BIAS_NAMES and draft.bias]
            return [headings.index(name) for name in wanted], x0, targets
    return None


def _by_position(table: DataTable, draft: Draft, roles: Sequence[str]) -> Places:
    count, width = draft.width - draft.bias, len(table.columns)
    everything = list(range(width))
    if width == count:
        return everything, [], []
    no_target = [role for role in roles if role != TARGET]
    if width == len(roles) or width == len(no_target) > count + 1:
        like = roles if width == len(roles) else no_target
        inputs, x0, target = (
            [c for c in everything if like[c] == r] for r in (INPUT, BIAS, TARGET)
        )
        return inputs, x0 if draft.bias else [], target
    has_x0 = draft.bias and is_bias(table.columns[0])
    if width == count + 2 and has_x0:
        return everything[1:-1], [0], [width - 1]
    if width != count + 1:
        raise InputError(
            f"Line {table.line_numbers[0]} has {plural(width, 'cell')}, "
            f"but the network has {plural(count, 'input')}."
        )
    if not has_x0 or (roles and BIAS not in roles) or table.headings[-1].lower() in TARGET_NAMES:
        return everything[:-1], [], [width - 1]
    classes = set(draft.columns[-1])
    if len(classes) == 2 and not set(table.columns[-1]) & classes:
        return everything[1:], [0], []
    raise InputError(
        f"Line {table.line_numbers[0]} could be x0 and the inputs, or the inputs and a target. "
        f"Add headings, such as {', '.join(draft.names[draft.bias : -1][:3])}."
    )
