"""Answers for patterns, from a run's final weights held fixed."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from adaline_gui.model.arithmetic import DOUBLE
from adaline_gui.model.errors import InputError
from adaline_gui.model.numbers import NUMBER, Array, significant
from adaline_gui.model.problem.training_set import TrainingSet, name_of
from adaline_gui.model.run.answers import Answers
from adaline_gui.model.run.engine import Engine
from adaline_gui.model.run.run import Run


class Score(NamedTuple):
    patterns: int
    correct: int | None  # None for a fit
    error: float  # the mean squared error

    def __str__(self) -> str:
        if self.correct is None:
            return f"The mean squared error is {significant(self.error, 6)}."
        return f"{self.correct:,} of {self.patterns:,} are right."

    def on(self, which: str) -> str:
        right = "" if self.correct is None else f"they get {self.correct:,} right, and "
        return f"On {which}, {right}the mean squared error is {significant(self.error)}."


class Confusion(NamedTuple):
    classes: list[str]
    counts: list[list[int]]  # [true class, answer]; a last, extra answer is "undecided"


class Prediction:
    """`patterns` are as given: with x0, and not scaled. Without them, it is the training set."""

    def __init__(self, run: Run, patterns: TrainingSet | None = None) -> None:
        self.run, self.problem = run, run.problem
        self.patterns = patterns or run.problem.given

    def __len__(self) -> int:
        return len(self.patterns)

    def worked(self, rows: Array) -> tuple[Answers, Array, Array]:
        """Some patterns' inputs and nets, in the arithmetic of the run's last row."""
        engine, weights = self._final
        x = engine.lesson.read(self.patterns.x, rows)
        return engine.answers, x, engine.answers.nets(weights, engine.lesson.scaled(x))

    @cached_property
    def nets(self) -> Array:
        """[pattern, unit], in doubles."""
        lesson, own = self.problem.doubles, self.patterns is self.problem.given
        if self.run.engine.arithmetic is not DOUBLE:
            nets = self.worked(np.arange(len(self)))[2].astype(float)
        else:
            x = self.problem.x if own else lesson.scaled(self.patterns.x.floats)
            nets = self.answers.nets(self.run.weights, x)
        if not own and not np.isfinite(nets).all():
            raise InputError("These inputs give a net that is too large to work out.")
        return nets

    @cached_property
    def answers(self) -> Answers:
        return Answers(self.problem.doubles)

    def wrong(self) -> Array:
        high = self.problem.targets.are_high(self._d)
        return self._called(lambda answers, nets, rows: answers.wrong(nets, high[rows]))

    def y(self) -> Array:
        """[pattern, output]; or, where the largest net gives the answer, each pattern's unit."""
        if self.problem.targets.classes:
            return self._called(lambda answers, nets, _: answers.winners(nets))
        return self._called(lambda answers, nets, _: answers.y(nets))

    def said(self) -> Array:
        """The answer for each pattern: its class, or y, or the net of a fit."""
        targets, y = self.problem.targets, self.y()
        if targets.classes:
            return np.asarray(_labels(targets.classes)[y])
        columns = list(self.nets.T if targets.fit else y.T)
        for k, output in enumerate(targets.outputs):
            if output.labels:  # a y of 0 is neither class
                columns[k] = _labels(output.labels)[(y[:, k] > 0).astype(int)]
                if not y[:, k].all():
                    columns[k] = columns[k].astype(object)
                    columns[k][y[:, k] == 0] = None
        return columns[0] if len(columns) == 1 else np.column_stack(columns)

    def confusion(self) -> Confusion | None:
        """None, unless each pattern has a target that is one class."""
        targets, first = self.problem.targets, self.problem.targets.outputs[0]
        is_one_class = bool(targets.classes) or len(targets.outputs) == 1
        if targets.fit or not is_one_class or not self.patterns.targets:
            return None
        high = targets.are_high(self._d)
        if targets.classes:
            classes, known = targets.classes, high.any(axis=1)
            true, given = high.argmax(axis=1)[known], self.y()[known]
        else:
            classes = first.labels or (name_of(float(first.low)), name_of(float(first.high)))
            true, wrong = high[:, 0].astype(int), self.wrong()
            given = true ^ wrong
            if "theta" in self.problem.network.settings:
                given[wrong & (self.y()[:, 0] == 0)] = 2
        counts = np.zeros((len(classes), max(len(classes), given.max(initial=0) + 1)), int)
        np.add.at(counts, (true, given), 1)
        return Confusion(list(classes), counts.tolist())

    def _called(self, call: Callable[[Answers, Array, Array | slice], Array]) -> Array:
        """What `call` makes of the nets. Close calls are worked exactly."""
        calls = call(self.answers, self.nets, slice(None))
        if len(close := self.close_calls):
            answers, _, nets = self.worked(close)
            calls[close] = call(answers, nets, close)
        return calls

    @cached_property
    def close_calls(self) -> Array:
        is_exact = self.run.engine_for(self.run.rows).arithmetic is not DOUBLE
        return np.flatnonzero(self.answers.too_close(self.nets) & is_exact)

    @cached_property
    def score(self) -> Score:
        with DOUBLE.active():
            error = float(np.square(self.answers.misses(self.nets, self._d)).sum()) / len(self)
        if error < 1e-24 * self.problem.doubles.size**2:  # so little is only a double's noise
            error = 0.0
        correct = None if self.problem.targets.fit else int((~self.wrong()).sum())
        return Score(len(self), correct, min(error, 1e300))

    @cached_property
    def _final(self) -> tuple[Engine, Array]:
        return self.run.weights_after(self.run.rows)

    @cached_property
    def _d(self) -> Array:
        """The targets as they would train."""
        if self.patterns is self.problem.given:
            return self.problem.d.floats
        return self.problem.new_targets(self.patterns)


def _labels(names: Sequence[str]) -> Array:
    """Classes that were numbers come back as numbers."""
    return np.array([*map(float, names)] if all(map(NUMBER.fullmatch, names)) else names)
