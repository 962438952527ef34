"""A problem's numbers in one arithmetic, ready for a network to learn from."""

from decimal import localcontext
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from adaline_gui.model import limits
from adaline_gui.model.arithmetic import SINGLE, Arithmetic
from adaline_gui.model.networks.network import Levels, Number
from adaline_gui.model.numbers import WIDE, Array
from adaline_gui.model.problem.training_set import Numbers

if TYPE_CHECKING:
    from adaline_gui.model.problem.problem import Problem

# This many rows times weights take under a tenth of a second in decimals.
EXACT_WORK = 100_000


class Patterns(NamedTuple):
    x: Array  # [pattern, input], scaled
    d: Array  # [pattern, output]
    eta: Array  # the same for all, unless normalised


class Scaling(NamedTuple):
    offset: Array  # what is taken from each input
    spread: Array  # what it is then divided by


class Lesson:
    def __init__(self, problem: "Problem", arithmetic: Arithmetic) -> None:
        self.problem, self.arithmetic = problem, arithmetic
        # A large set is turned into decimals only a few patterns at a time.
        self._is_large = arithmetic.dtype is object and problem.given.x.floats.size > EXACT_WORK

    def read(self, numbers: Numbers, rows: Array | None = None) -> Array:
        if self.arithmetic.dtype is object:
            return numbers.decimals(np.arange(len(numbers.floats)) if rows is None else rows)
        floats = numbers.floats if rows is None else numbers.floats[rows]
        return floats.astype(self.arithmetic.dtype, copy=False)

    @cached_property
    def start(self) -> Array:
        return self.read(self.problem.start)

    @cached_property
    def all(self) -> Patterns:
        return self._patterns(None)

    def targets(self, order: Array | slice) -> Array:
        """d for the patterns in `order`, whatever its shape."""
        if not self._is_large:
            return self.all.d[order] if isinstance(order, slice) else self.all.d.take(order, axis=0)
        rows = np.arange(self.problem.patterns)[order]
        return self.read(self.problem.d, rows.ravel()).reshape(*rows.shape, -1)

    def take(self, order: Array) -> Patterns:
        if self._is_large:
            return self._patterns(order)
        return Patterns(*(part.take(order, axis=0) for part in self.all))

    @cached_property
    def levels(self) -> tuple[Levels, ...]:
        """Those of each unit."""
        problem, levels = self.problem, []
        for output in problem.targets.outputs:
            low, high = output.low, output.high
            with localcontext(WIDE):
                threshold = problem.network.threshold(low, high, problem.settings.theta)
            levels.append(Levels(*map(self.arithmetic.number, (low, high, threshold))))
        return tuple(levels) * (problem.units // len(levels))

    @cached_property
    def size(self) -> float:
        """How large the targets are."""
        return float(abs(self.problem.d.floats).max()) or 1.0

    @cached_property
    def tie(self) -> Number:
        """A net this close to a threshold, or to another net, is on it."""
        return self.arithmetic.noise * self.arithmetic.number(self.size)

    @cached_property
    def limit(self) -> Number:
        """Far beyond any net that a stable run has, and far below overflow."""
        problem = self.problem
        x, weights = float(max(problem.x.max(), -problem.x.min())), problem.start.floats
        start = self.size + x * float(abs(weights).sum())
        step = max(1.0, float(problem.doubles.all.eta.max()) * x) * max(1.0, x) * weights.size
        ceiling = 1e18 if self.arithmetic is SINGLE else 1e100
        most = min(ceiling / 1000, ceiling**2 / 1e6 / step)
        if problem.network.can_diverge:
            most = min(most, limits.MAGNITUDE * max(1.0, start))
        return self.arithmetic.number(most)

    def scaled(self, x: Array) -> Array:
        """Inputs scaled as the training set is."""
        if self.problem.settings.scale == "none":
            return x
        offset, spread = self.scaling
        with self.arithmetic.active():
            result: Array = (x - offset) / spread
        return result

    def _patterns(self, rows: Array | None) -> Patterns:
        problem = self.problem
        x = self.scaled(self.read(problem.given.x, rows))
        with self.arithmetic.active():
            eta: Array = np.full(len(x), self.arithmetic.number(problem.settings.eta))
            if problem.settings.rule == "normalised":
                squares = (x * x).sum(axis=1)
                eta = np.where(squares > 0, eta / np.where(squares > 0, squares, 1), eta * 0)
        return Patterns(x, self.read(problem.d, rows), eta)

    @cached_property
    def scaling(self) -> Scaling:
        problem = self.problem
        if problem.settings.scale == "none":
            offset = self.arithmetic.array([0] * problem.width)
            return Scaling(offset, offset + 1)
        if self._is_large:
            return Scaling(*self.read(Numbers(np.array(problem.doubles.scaling))))
        x, one = self.read(problem.given.x), self.arithmetic.number(1)
        with self.arithmetic.active():
            if problem.settings.scale == "range":
                offset, spread = x.min(axis=0), x.max(axis=0) - x.min(axis=0)
            else:
                offset = x.sum(axis=0) / len(x)
                spread = np.sqrt(((x - offset) ** 2).sum(axis=0) / len(x))
        varies = (x != x[0]).any(axis=0) & (spread > 0)
        varies[: problem.inputs.start] = False
        return Scaling(np.where(varies, offset, one * 0), np.where(varies, spread, one))
