"""What the targets mean: classes or numbers to fit, for one output or several."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

import numpy as np

from adaline_gui.model import limits
from adaline_gui.model.errors import InputError, listing, quote, refusal
from adaline_gui.model.networks import NETWORKS
from adaline_gui.model.networks.network import Takes
from adaline_gui.model.numbers import NUMBER, Array, parse_number
from adaline_gui.model.problem.settings import Settings
from adaline_gui.model.problem.training_set import (
    Class,
    Numbers,
    TargetColumn,
    TrainingSet,
    name_of,
    tidy,
)


@dataclass(frozen=True)
class Output:
    column: int  # of the targets
    low: Decimal = Decimal(-1)
    high: Decimal = Decimal(1)
    positive: Class | None = None  # the class that is recoded as +1, if there is recoding
    labels: tuple[str, str] | None = None  # then, the user's names for -1 and +1

    def encode(self, columns: Sequence[TargetColumn]) -> Numbers:
        column = columns[self.column]
        if self.positive is None:
            return column.numbers
        return Numbers(np.where(column.equals(self.positive), 1.0, -1.0)[:, None])


@dataclass(frozen=True)
class Targets:
    outputs: tuple[Output, ...]
    fit: bool = False  # nothing is counted right or wrong
    classes: tuple[str, ...] = ()  # one for each output, if the largest net gives the answer

    def encode(self, columns: Sequence[TargetColumn]) -> Numbers:
        """d[pattern, output]: what each target trains as."""
        parts = [output.encode(columns) for output in self.outputs]
        if len(parts) == 1:
            return parts[0]
        floats = np.hstack([part.floats for part in parts])
        return Numbers(floats, lambda rows: np.hstack([part.decimals(rows) for part in parts]))

    def encode_new(
        self, columns: Sequence[TargetColumn], known: Sequence[TargetColumn], takes_any_class: bool
    ) -> Array:
        """As `encode`, for other patterns. A class that is not among the `known` is refused."""
        levels: set[Class] = set()
        for output in self.outputs:
            if not output.labels:
                levels |= {float(output.low), float(output.high)}
        for new, old in zip(columns, known, strict=True):
            is_of_the_same_kind = bool(new.labels) == bool(old.labels)
            if takes_any_class and is_of_the_same_kind:
                continue
            allowed = levels.union(old.classes)
            for each in new.classes:
                if each not in allowed:
                    raise InputError(f"The training set has no target {quote(name_of(each))}.")
        return self.encode(columns).floats

    def are_high(self, d: Array) -> Array:
        middles = [float(output.low + output.high) / 2 for output in self.outputs]
        return np.greater(d, middles)


def read_targets(patterns: TrainingSet, settings: Settings) -> Targets:
    network = NETWORKS[settings.network]
    columns = patterns.targets
    if len(columns) > 1 and network.layers.most_outputs == 1:
        what = f"{network.title} has one output, but there are {len(columns)} targets."
        raise refusal("network", f"{what} Keep one, or choose another network.")
    if settings.task == "fit":
        return _fit(columns, settings)
    if _needs_a_unit_for_each_class(columns, settings):
        return _unit_for_each_class(columns[0].classes, settings)

    outputs = []
    for c in range(len(columns)):
        output = _two_classes(c, columns, settings)
        if output is None:
            return _fit(columns, settings)
        outputs.append(output)
    targets = Targets(tuple(outputs))
    if len(columns) > 1 and _is_one_hot(targets, columns):
        return replace(targets, classes=_class_names(patterns.titles[-len(columns) :]))
    return targets


def _needs_a_unit_for_each_class(columns: Sequence[TargetColumn], settings: Settings) -> bool:
    if len(columns) > 1 or settings.positive:
        return False
    are_classes = bool(columns[0].labels) or settings.task == "classes"
    return are_classes and len(columns[0].classes) > 2


def _is_one_hot(targets: Targets, columns: Sequence[TargetColumn]) -> bool:
    highs = targets.are_high(targets.encode(columns).floats).sum(axis=1)
    return bool((highs == 1).all())


def _class_names(titles: Sequence[str]) -> tuple[str, ...]:
    """One-hot columns are called by the user's own headings, or else by their numbers."""
    return tuple(str(k) if title == f"d{k}" else title for k, title in enumerate(titles, 1))


def _two_classes(c: int, columns: Sequence[TargetColumn], settings: Settings) -> Output | None:
    """None, if the column does not hold two classes."""
    column = columns[c]
    classes = column.classes
    if settings.positive:
        return _recoded(c, classes, _find(settings.positive, classes))
    if len(classes) == 1 and not column.labels:
        return _one_of_two_classes(c, columns, settings)
    if len(classes) != 2:
        return None
    if classes == [-1, 1]:
        return Output(c)
    is_bipolar = NETWORKS[settings.network].takes is Takes.BIPOLAR
    if column.labels or settings.task == "classes" or is_bipolar:
        return _recoded(c, classes, classes[1])
    if settings.arithmetic == "original":  # the old program's y is always ±1
        return None
    lowest_and_highest = np.array([column.values.argmin(), column.values.argmax()])
    low, high = column.numbers.decimals(lowest_and_highest)[:, 0]
    return Output(c, low, high)


def _one_of_two_classes(
    c: int, columns: Sequence[TargetColumn], settings: Settings
) -> Output | None:
    """A column with one value. The other is that of its neighbours, or else the usual one."""
    takes = NETWORKS[settings.network].takes
    if len(columns) == 1 and takes is Takes.ANY_NUMBERS and settings.task == "auto":
        return None
    seen = {value for each in columns if not each.labels for value in each.classes[:3]}
    if len(seen) == 2:
        low, high = sorted(seen)
    else:
        low = 0.0 if 0 in seen else -1.0
        high = 1.0
    if columns[c].classes[0] not in (low, high):
        return None
    if takes is Takes.BIPOLAR and (low, high) != (-1, 1):
        return _recoded(c, [low, high], high)
    return Output(c, Decimal(name_of(low)), Decimal(name_of(high)))


def _unit_for_each_class(classes: list[Class], settings: Settings) -> Targets:
    network = NETWORKS[settings.network]
    if len(classes) > network.layers.most_outputs:
        most = "two" if network.layers.most_outputs == 1 else f"at most {limits.UNITS}"
        what = f"the targets are {_named(classes)}, but {network.title} takes {most} classes."
        raise refusal("positive", f"{what} Set positive to the one that is +1.")
    outputs = tuple(_recoded(0, classes, each) for each in classes)
    return Targets(outputs, classes=tuple(map(name_of, classes)))


def _fit(columns: Sequence[TargetColumn], settings: Settings) -> Targets:
    network = NETWORKS[settings.network]
    has_labels = any(column.labels for column in columns)
    can_fit = network.takes is Takes.ANY_NUMBERS
    if settings.task == "fit" and (has_labels or settings.positive):
        raise refusal("task", "a fit needs numbers as its targets, and no positive class.")
    if settings.task == "fit" and not can_fit:
        raise refusal("task", f"{network.title} cannot fit numbers.")
    if has_labels or not can_fit or settings.task == "classes":
        raise _not_two_classes(columns, network.layers.most_outputs)
    if settings.stop == "correct":
        raise InputError(
            "stop = correct needs classes, but these targets are numbers to fit. "
            "Choose another stop rule, or set positive.",
            "stop",
        )
    return Targets(tuple(Output(c) for c in range(len(columns))), fit=True)


def _not_two_classes(columns: Sequence[TargetColumn], most_outputs: int) -> InputError:
    odd = next((column for column in columns if len(column.classes) != 2), columns[0])
    what = f"the targets are {_named(odd.classes)}, but two classes are needed."
    advice = "Set positive to the one that is +1."
    if len(columns) == 1 and len(odd.classes) > 2 and most_outputs > 1:
        advice = "Set positive to the one that is +1, or task to classes for a unit each."
    return refusal("positive", f"{what} {advice}")


def _recoded(column: int, classes: list[Class], positive: Class) -> Output:
    """One class trains as +1, and every other as −1."""
    others = [each for each in classes[:3] if each != positive]
    low = name_of(others[0]) if len(others) == 1 else f"not {name_of(positive)}"
    return Output(column, positive=positive, labels=(low, name_of(positive)))


def _find(text: str, classes: list[Class]) -> Class:
    wanted: Class = float(parse_number(text)) if NUMBER.fullmatch(text) else tidy(text)
    if wanted not in classes:
        raise refusal("positive", f"no target is {quote(text)}. They are {_named(classes)}.")
    return wanted


def _named(classes: list[Class]) -> str:
    return listing(quote(name_of(each)) for each in classes)
