"""What the targets mean: classes or numbers to fit, for one output or several."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from adaline_gui.model import limits
from adaline_gui.model.errors import InputError, listing, quote
from adaline_gui.model.networks.network import Network, Takes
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


@dataclass(frozen=True)
class Targets:
    outputs: tuple[Output, ...]
    fit: bool = False  # nothing is counted right or wrong
    classes: tuple[str, ...] = ()  # one for each output, if the largest net gives the answer

    def encode(self, columns: Sequence[TargetColumn]) -> Numbers:
        """d[pattern, output]: what each target trains as."""
        parts = [
            columns[output.column].numbers
            if output.positive is None
            else Numbers(2.0 * columns[output.column].equals(output.positive)[:, None] - 1)
            for output in self.outputs
        ]
        if len(parts) == 1:
            return parts[0]
        floats = np.hstack([part.floats for part in parts])
        return Numbers(floats, lambda rows: np.hstack([part.decimals(rows) for part in parts]))

    def encode_new(
        self, columns: Sequence[TargetColumn], known: Sequence[TargetColumn], any_class: bool
    ) -> Array:
        """As `encode`, for other patterns. A class that is not among the `known` is refused."""
        levels = {float(v) for o in self.outputs if not o.labels for v in (o.low, o.high)}
        for new, old in zip(columns, known, strict=True):
            if not any_class or bool(new.labels) != bool(old.labels):
                classes = {*old.classes, *levels}
                if strange := [each for each in new.classes if each not in classes]:
                    what = f"The training set has no target {quote(name_of(strange[0]))}."
                    raise InputError(what)
        return self.encode(columns).floats

    def are_high(self, d: Array) -> Array:
        return np.greater(d, [float(output.low + output.high) / 2 for output in self.outputs])


def read_targets(patterns: TrainingSet, settings: Settings, network: Network) -> Targets:
    columns = patterns.targets
    if network.gate and len(columns) > 1:
        what = f"{network.title} has one output, but there are {len(columns)} targets."
        raise InputError(f"{what} Keep one, or choose another network.", "network", where="network")
    if settings.task == "fit":
        return _fit(columns, settings, network)
    first = columns[0]
    are_named = bool(first.labels) or settings.task == "classes"
    if len(columns) == 1 and are_named and len(first.classes) > 2 and not settings.positive:
        return _unit_for_each_class(first.classes, network)

    outputs = [_two_classes(c, columns, settings, network) for c in range(len(columns))]
    if not all(outputs):
        return _fit(columns, settings, network)
    targets = Targets(tuple(filter(None, outputs)))
    if len(columns) > 1 and (targets.are_high(targets.encode(columns).floats).sum(1) == 1).all():
        titles = enumerate(patterns.titles[-len(columns) :], 1)
        names = tuple(str(k) if title == f"d{k}" else title for k, title in titles)
        return Targets(targets.outputs, classes=names)
    return targets


def _two_classes(
    c: int, columns: Sequence[TargetColumn], settings: Settings, network: Network
) -> Output | None:
    """None, if the column has some other number of values."""
    column, classes = columns[c], columns[c].classes
    if settings.positive:
        return _recoded(c, classes, _find(settings.positive, classes))
    if len(classes) == 1 and not column.labels:  # its other value is implied, or is a neighbour's
        if len(columns) == 1 and network.takes is Takes.ANY_NUMBERS and settings.task == "auto":
            return None
        seen = {value for each in columns for value in each.classes[:3] if not each.labels}
        low, high = sorted(seen) if len(seen) == 2 else (0.0 if 0 in seen else -1.0, 1.0)
        if classes[0] not in (low, high):
            return None
        if network.takes is Takes.BIPOLAR and (low, high) != (-1, 1):
            return _recoded(c, [low, high], high)
        return Output(c, Decimal(name_of(low)), Decimal(name_of(high)))
    if len(classes) != 2:
        return None
    if classes == [-1, 1]:
        return Output(c)
    if column.labels or settings.task == "classes" or network.takes is Takes.BIPOLAR:
        return _recoded(c, classes, classes[1])
    if settings.arithmetic == "original":  # the old program's y is always ±1
        return None
    ends = column.numbers.decimals(np.array([column.values.argmin(), column.values.argmax()]))
    return Output(c, ends[0, 0], ends[1, 0])


def _unit_for_each_class(classes: list[Class], network: Network) -> Targets:
    if network.gate or len(classes) > limits.UNITS:
        most = "two" if network.gate else f"at most {limits.UNITS}"
        what = f"the targets are {_named(classes)}, but {network.title} takes {most} classes."
        raise InputError(
            f"{what} Set positive to the one that is +1.", "positive", where="positive"
        )
    outputs = tuple(_recoded(0, classes, each) for each in classes)
    return Targets(outputs, classes=tuple(map(name_of, classes)))


def _fit(columns: Sequence[TargetColumn], settings: Settings, network: Network) -> Targets:
    labelled = any(column.labels for column in columns)
    if settings.task == "fit" and (labelled or settings.positive):
        what = "a fit needs numbers as its targets, and no positive class."
        raise InputError(what, "task", where="task")
    if labelled or network.takes is not Takes.ANY_NUMBERS or settings.task == "classes":
        if settings.task == "fit":
            raise InputError(f"{network.title} cannot fit numbers.", "task", where="task")
        odd = next((each for each in columns if len(each.classes) != 2), columns[0])
        what = f"the targets are {_named(odd.classes)}, but two classes are needed."
        advice = "Set positive to the one that is +1"
        if len(odd.classes) > 2 and len(columns) == 1 and not network.gate:
            advice += ", or task to classes for a unit each"
        raise InputError(f"{what} {advice}.", "positive", where="positive")
    if settings.stop == "correct":
        raise InputError(
            "stop = correct needs classes, but these targets are numbers to fit. "
            "Choose another stop rule, or set positive.",
            "stop",
        )
    return Targets(tuple(map(Output, range(len(columns)))), fit=True)


def _recoded(column: int, classes: list[Class], positive: Class) -> Output:
    others = [each for each in classes[:3] if each != positive]
    low = name_of(others[0]) if len(others) == 1 else f"not {name_of(positive)}"
    return Output(column, positive=positive, labels=(low, name_of(positive)))


def _find(text: str, classes: list[Class]) -> Class:
    wanted: Class = float(parse_number(text)) if NUMBER.fullmatch(text) else tidy(text)
    if wanted not in classes:
        what = f"no target is {quote(text)}. They are {_named(classes)}."
        raise InputError(what, "positive", where="positive")
    return wanted


def _named(classes: list[Class]) -> str:
    return listing(quote(name_of(each)) for each in classes)
