"""The numbers that a run starts from, once they have been read and found sound."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from adaline_gui.model import limits
from adaline_gui.model.arithmetic import DOUBLE
from adaline_gui.model.errors import InputError, plural
from adaline_gui.model.names import Names, column_names
from adaline_gui.model.networks import NETWORKS
from adaline_gui.model.networks.network import Network
from adaline_gui.model.numbers import Array, exact, parse_number, shows_decimal_comma
from adaline_gui.model.problem.draft import Draft
from adaline_gui.model.problem.hold_out import split
from adaline_gui.model.problem.lesson import Lesson
from adaline_gui.model.problem.settings import Settings, parse_settings
from adaline_gui.model.problem.setup import Setup, TextRows
from adaline_gui.model.problem.targets import Targets, read_targets
from adaline_gui.model.problem.theory import Analysis
from adaline_gui.model.problem.training_set import Numbers, TrainingSet


@dataclass(frozen=True, eq=False)
class Problem:
    given: TrainingSet  # before scaling and recoding
    setup: Setup  # as typed, for captions and for trying other settings
    settings: Settings
    network: Network
    targets: Targets
    d: Numbers  # [pattern, output]
    start: Numbers  # [unit, input]
    whole: TrainingSet  # with the patterns that are held out
    test: TrainingSet | None  # those, or others that never take part in training
    test_note: str = ""  # why there is no test set, if one was typed

    @cached_property
    def patterns(self) -> int:
        return len(self.d.floats)

    @property
    def units(self) -> int:
        return len(self.start.floats)

    @property
    def width(self) -> int:
        """The number of weights that each unit has."""
        return self.start.floats.size // self.units

    @property
    def bias(self) -> bool:
        return self.given.bias

    @property
    def inputs(self) -> range:
        """Where the inputs other than x0 are, among a unit's weights."""
        return range(1 if self.bias else 0, self.width)

    @property
    def start_texts(self) -> TextRows:
        return self.setup.weights_for(len(self.targets.outputs), self.width)

    @cached_property
    def names(self) -> Names:
        return self.setup.names_for(self.bias, self.width, len(self.targets.outputs))

    @property
    def column_names(self) -> list[str]:
        """What the table calls each column of the training set."""
        return self.names.with_outputs(len(self.given.targets)).columns

    @property
    def titles(self) -> list[str]:
        """The user's own word for each of those columns, or else the table's."""
        in_files = column_names(self.bias, len(self.inputs), len(self.given.targets))
        names = zip(self.given.titles, in_files, self.column_names, strict=True)
        return [name if title == in_file else title for title, in_file, name in names]

    @property
    def needed(self) -> int:
        """How many hidden units must fire for y to be high."""
        gate = self.network.gate
        return gate.needed(self.settings.gate, self.units) if gate else 1

    @cached_property
    def doubles(self) -> Lesson:
        return Lesson(self, DOUBLE)

    @property
    def x(self) -> Array:
        """The inputs as the network sees them, in doubles."""
        return self.doubles.all.x

    @cached_property
    def are_high(self) -> Array:
        return self.targets.are_high(self.d.floats)

    @cached_property
    def has_whole_weights(self) -> bool:
        """Whether no weight can ever have decimals."""
        if self.network.is_smooth or self.settings.rule == "normalised" or self.settings.eta % 1:
            return False
        return not any((each % 1).any() for each in (self.start.floats, self.d.floats, self.x))

    @cached_property
    def analysis(self) -> Analysis:
        return Analysis(self)

    @cached_property
    def test_targets(self) -> Array | None:
        """As they would train."""
        if not (self.test and self.test.targets):
            return None
        return self.new_targets(self.test)

    def new_targets(self, patterns: TrainingSet) -> Array:
        any_class = self.targets.fit or bool(self.settings.positive)
        return self.targets.encode_new(patterns.targets, self.whole.targets, any_class)

    def let_go(self) -> None:
        """Free its large arrays now. They refer back to it, so they would outlive it a while."""
        for name in ("doubles", "analysis"):
            vars(self).pop(name, None)


def resolve(draft: Draft) -> Problem:
    """Read a draft, or raise an InputError that names the field at fault."""
    return tested_by_tries(build(draft.training_set(), draft), draft)


def tested_by_tries(problem: Problem, draft: Draft) -> Problem:
    """Try inputs is the test set, unless some is held out. Half typed, it does not stop a run."""
    try:
        return with_test(problem, None if problem.test else draft.tried_patterns())
    except InputError as error:
        if problem.settings.stop == "test-error":
            raise
        return replace(problem, test_note=f"Try inputs is not used as a test set. {error}")


def with_test(problem: Problem, test: TrainingSet | None) -> Problem:
    if test and problem.test:
        what = "there is a test set already. Set it to 0, or give no other."
        raise InputError(what, "hold-out", where="hold-out")
    problem = replace(problem, test=test) if test else problem
    if problem.test and problem.test_targets is not None:
        work = problem.settings.passes * len(problem.test) * problem.start.floats.size
        if work > limits.WORK:
            what = f"testing after each is over the limit of {limits.WORK:,} rows times weights."
            raise InputError(what, "passes", where="passes")
    elif problem.settings.stop == "test-error":
        what = "stop = test-error needs a test set with targets. Give one, or set hold-out."
        raise InputError(what, "stop")
    return problem


def build(whole: TrainingSet, setup: Setup) -> Problem:
    settings = parse_settings(setup.settings)
    network = NETWORKS[settings.network]
    targets = read_targets(whole, settings, network)
    patterns, test = whole, None
    if settings.hold_out:
        patterns, test = split(whole, settings.hold_out, settings.split_seed)
    count, width = patterns.x.floats.shape
    texts = setup.weights_for(len(targets.outputs), width)
    _check_shape(texts, width, patterns.bias, settings, network, len(targets.outputs))
    _check_work(count, len(texts) * width, settings)
    if count * len(texts) > limits.NETS:
        what = (
            f"{len(texts)} units on {count:,} patterns are over the limit of {limits.NETS:,} nets."
        )
        raise InputError(what, "weights", where="weights")
    start = _read_weights(texts, setup.names_for(patterns.bias, width, len(targets.outputs)))
    d = targets.encode(patterns.targets)
    return Problem(patterns, setup, settings, network, targets, d, start, whole, test)


def most_passes(patterns: int, weights: int, arithmetic: str) -> int:
    work = limits.WORK_BY_HAND if arithmetic == "rounded" else limits.WORK
    return min(limits.PASSES, min(limits.ROWS, work // weights) // patterns)


def _check_work(patterns: int, weights: int, settings: Settings) -> None:
    by_hand = settings.arithmetic == "rounded"
    most = limits.WEIGHTS_BY_HAND if by_hand else limits.WEIGHTS
    if weights > most:
        which = " for rounded arithmetic" if by_hand else ""
        what = f"{weights:,} in all are over the limit of {most:,}{which}."
        raise InputError(what, "weights", where="weights")
    if settings.passes > (passes := most_passes(patterns, weights, settings.arithmetic)):
        limit = f"{limits.ROWS:,} rows"
        if settings.passes * patterns <= limits.ROWS:
            limit = f"{limits.WORK_BY_HAND if by_hand else limits.WORK:,} rows times weights"
        what = f"{settings.passes:,} passes of {patterns:,} patterns are over the limit of {limit}."
        raise InputError(f"{what} The most is {passes:,}.", "passes", where="passes")


def _check_shape(
    texts: TextRows, width: int, bias: bool, settings: Settings, network: Network, outputs: int
) -> None:
    units = len(texts)
    if not network.gate and units != outputs:
        what = f"weights gives {plural(units, 'unit')}, but network = {network.name} has"
        advice = "Give a row for each output, with ; between them."
        raise InputError(f"{what} {outputs} for these targets. {advice}", "weights")
    if units > limits.UNITS:
        what = f"{units} units are over the limit of {limits.UNITS}."
        raise InputError(what, "weights", where="weights")
    if settings.units not in (None, units):
        what = f"units = {settings.units}, but weights gives {plural(units, 'unit')}."
        raise InputError(what, "units")
    for row, unit in enumerate(texts):
        if len(unit) < width or any(cell.strip() for cell in unit[width:]):
            first = "the bias weight first" if bias else "there is no bias"
            has = f"unit {row + 1} has" if units > 1 else "there are"
            what = f"{has} {len(unit)}, but the inputs need {width} ({first})."
            raise InputError(what, "weights", row, min(len(unit) - 1, width), "weights")


def _read_weights(texts: TextRows, names: Names) -> Numbers:
    width = names.width
    cells = [cell for unit in texts for cell in unit[:width]]
    distinct, values = dict.fromkeys(cells), {}
    comma = shows_decimal_comma(distinct)
    for text in distinct:
        try:
            values[text] = float(parse_number(text, comma))
        except InputError as error:
            row, column = divmod(cells.index(text), width)
            where = f"Start weights, {names.weight(row, column)}"
            raise InputError(error.what, "weights", row, column, where) from None
    floats = np.array([values[cell] for cell in cells]).reshape(-1, width)
    return Numbers(floats, lambda rows: np.array([*map(exact, cells)]).reshape(-1, width)[rows])
