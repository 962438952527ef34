"""Match a table of new patterns to the inputs of a training set."""

from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from adaline_gui.files import disk
from adaline_gui.files.read.data_table import DataTable, find_table
from adaline_gui.files.read.lines import read_lines
from adaline_gui.files.read.roles import counts_up, is_bias, like_record_numbers
from adaline_gui.files.read.words import BIAS_NAMES, MISSING, TARGET_NAMES, folded
from adaline_gui.model.errors import InputError, listing, plural, quote
from adaline_gui.model.problem.cells import Cells
from adaline_gui.model.problem.draft import Draft
from adaline_gui.model.problem.training_set import TargetColumn, TrainingSet

# What each column of a table is: x0, x1, ..., d; or "-" for one that is left out.
Reading = tuple[str, ...]
FEW_CLASSES = 30


class NewPatterns(NamedTuple):
    inputs: list[Cells]
    x0: Cells | None
    targets: list[Cells]
    note: str


def read_patterns(
    path: Path, draft: Draft, sheet: str = "", skip_incomplete: bool = False
) -> tuple[TrainingSet, str]:
    """The patterns in a file, laid out as the draft's, and a note of how they were read."""
    with disk.about(path):
        new = match_patterns(find_table(read_lines(path, sheet)), draft, skip_incomplete)
        return draft.new_patterns(new.inputs, new.targets, new.x0), new.note


def match_patterns(table: DataTable, draft: Draft, skip_incomplete: bool = False) -> NewPatterns:
    """Columns are matched by heading, or else taken to be laid out as in the training file."""
    reading = _by_heading(table, draft) or _by_position(table, draft)
    inputs = [reading.index(name) for name in draft.input_names]
    x0 = [reading.index("x0")] if draft.bias and "x0" in reading else []
    targets = [reading.index(name) for name in draft.target_names if name in reading]
    if len(targets) < draft.outputs or all(
        MISSING.issuperset(table.columns[c].distinct()) for c in targets
    ):
        targets = []  # they are what is being asked for
    table = table.complete(x0 + inputs + targets, skip_incomplete)
    for c in x0 + inputs:
        with table.naming_lines(c):
            table.columns[c].floats()
    others = [c for c in range(len(reading)) if c not in x0 + inputs + targets]
    parts = {"Inputs": inputs, "target": targets, "x0": x0, "left out": others}
    named = [f"{role}: {listing(map(table.title, cs))}" for role, cs in parts.items() if cs]
    return NewPatterns(
        [table.columns[c] for c in inputs],
        table.columns[x0[0]] if x0 else None,
        [table.columns[c] for c in targets],
        f"Read {table.how}. {'; '.join(named)}.",
    )


def _by_heading(table: DataTable, draft: Draft) -> Reading | None:
    headings = [*map(folded, table.headings)]
    titles = dict(zip(draft.column_names, map(folded, draft.titles), strict=True))
    standard = dict(zip(draft.column_names, draft.column_names, strict=True))
    for names in (titles, standard):
        wanted = [names[name] for name in draft.input_names]
        if len(set(wanted)) == len(wanted) and all(headings.count(each) == 1 for each in wanted):
            meanings = dict.fromkeys(BIAS_NAMES, "x0")
            if len(draft.target_names) == 1:
                meanings |= dict.fromkeys(TARGET_NAMES, "d")
            for each in (standard, titles):
                meanings |= {each[name]: name for name in draft.target_names}
            meanings |= dict(zip(wanted, draft.input_names, strict=True))
            return tuple(meanings.get(heading, "-") for heading in headings)

    for names in (titles, standard):
        wanted = [names[name] for name in draft.input_names]
        missing = [each for each in wanted if headings.count(each) != 1]
        # Some match, or one nearly does: going by position could swap the inputs.
        if missing and (
            len(missing) < len(wanted)
            or any(get_close_matches(each, headings, cutoff=0.75) for each in missing[:50])
        ):
            raise InputError(
                f"The headings only partly match the training set's: {quote(missing[0])} should "
                f"head one column, but there are {listing(map(quote, table.headings))}."
            )
    return None


def _by_position(table: DataTable, draft: Draft) -> Reading:
    inputs, targets, line = draft.input_names, draft.target_names, table.line_numbers[0]
    from_file = set(inputs) <= set(draft.file_columns)
    in_file = draft.file_columns if from_file else (*draft.column_names,)
    in_order = tuple(name for name in in_file if name in inputs)
    like_the_file = [in_file, tuple(name for name in in_file if name not in targets)]
    others = [(*in_order, *after) for after in ((), targets)]
    if len(inputs) > 1 and len(table.line_numbers) > 2 and counts_up(table.columns[0]):
        others += [("-", *each) for each in others[:2]]
    if draft.bias and (not from_file or len(table.columns) > len(others[1])):
        others += [("x0", *each) for each in others[:2]]

    readings = [r for r in dict.fromkeys(like_the_file + others) if len(r) == len(table.columns)]
    readings = [r for r in readings if (r == in_file and from_file) or _x0_fits(table, r)]
    if not readings:
        raise InputError(
            f"Line {line} has {plural(len(table.columns), 'cell')}, "
            f"but the network has {plural(len(inputs), 'input')}."
        )
    if folded(table.headings[-1]) in TARGET_NAMES:
        readings = [r for r in readings if r[-1] in targets] or readings
    likely = [r for r in readings if _targets_fit(table, draft, r)]
    if table.could_be_one_column and len(inputs) == 1 and not (likely and _classes(draft, "d")):
        raise InputError(
            f"Line {line} could be an input and a target, or one number with a decimal comma. "
            "Add headings, such as x1 or x1,d."
        )
    readings = likely or readings
    if len(readings) > 1 and readings[0] in like_the_file and _is_numbered(table, readings[0]):
        return readings[0]
    if len(readings) > 1:
        ways = " or ".join(listing(reading).replace("-", "left out") for reading in readings[:2])
        raise InputError(
            f"Line {line} could be {ways}. Add headings, such as {listing(inputs, 3)}."
        )
    return readings[0]


def _x0_fits(table: DataTable, reading: Reading) -> bool:
    return "x0" not in reading or is_bias(table.columns[reading.index("x0")])


def _is_numbered(table: DataTable, reading: Reading) -> bool:
    """Whether the columns that a reading leaves out do look like numbering."""
    left_out = [c for c, name in enumerate(reading) if name == "-"]
    return bool(left_out) and all(
        counts_up(table.columns[c]) or like_record_numbers(table, c) for c in left_out
    )


def _targets_fit(table: DataTable, draft: Draft, reading: Reading) -> bool:
    """Whether any of what a reading takes for targets is a class of the training set."""
    for name in set(reading) & set(draft.target_names):
        if known := _classes(draft, name):
            texts = set(table.columns[reading.index(name)].distinct()) - MISSING
            if texts and not known >= set(_classes_among(Cells(texts))):
                return False
    return True


def _classes(draft: Draft, name: str) -> set[str | float]:
    """The classes in a column of the training set, or none if it has numbers to fit."""
    cells = draft.columns[draft.column_names.index(name)]
    classes = _classes_among(cells)
    recur = len(classes) <= 2 or 2 * len(classes) <= min(len(cells), 2 * FEW_CLASSES)
    return set(classes) if recur or isinstance(classes[0], str) else set()


def _classes_among(cells: Cells) -> list[str | float]:
    try:
        return TargetColumn.of_cells(cells, comma=True).classes
    except InputError:  # it is named later, with its place
        return [*cells.distinct()]
