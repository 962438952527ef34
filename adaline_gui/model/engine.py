"""Drive a rule over a stretch of rows, as plain Python or compiled by numba."""

from collections.abc import Callable
from functools import lru_cache
from importlib.util import find_spec
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from adaline_gui.model import limits, madaline
from adaline_gui.model.arithmetic import DOUBLE, SINGLE
from adaline_gui.model.lesson import Lesson, Numbers, Rounding
from adaline_gui.model.numbers import Array
from adaline_gui.model.problem import Problem

Sweep = Callable[..., int]
compiled: dict[ModuleType, Sweep] = {}
FAST_HINT = 'Long runs are many times quicker with the fast extra: pip install ".[fast]"'


def sweeper(present: Callable[..., int]) -> Sweep:
    """Wrap a rule in the loop that does many passes a call."""

    def sweep(
        stops: Numbers,
        commits: Numbers,
        lesson: Lesson,
        weights: Numbers,
        updated: Numbers,
        nets: Numbers,
        marks: Numbers,
        dws: Numbers | None,
        rounded: Rounding,
    ) -> int:
        row = mark = 0
        for k, stop in enumerate(stops):
            row = present(range(row, stop), lesson, weights, updated, nets, dws, rounded)
            if row < stop:
                break
            for unit in updated:
                for weight in unit:
                    marks[mark] = weight
                    mark += 1
            if commits[k]:  # the end of a batch pass
                for j in range(len(weights)):
                    for i in range(len(weights[j])):
                        weights[j][i] = updated[j][i]
        return row

    return sweep


def can_compile() -> bool:
    return find_spec("numba") is not None


def compile_rule(rule: ModuleType) -> None:
    """Compile the very same functions. It takes seconds, so only a long run asks for it."""
    from numba import njit
    from numba.extending import register_jitable

    if rule is madaline:
        register_jitable(inline="always")(madaline.choose)
    sweep = njit(sweeper(njit(rule.present, inline="always")))
    rows, vector, matrix = np.zeros(0, np.intp), np.zeros(0), np.zeros((0, 0))
    lesson = Lesson(matrix, vector, vector, rows, 0.0, 0.0, 0)
    sweep(rows, rows > 0, lesson, matrix, matrix, vector, vector, None, None)
    compiled[rule] = sweep


@lru_cache(maxsize=4)
def _orders(patterns: int, seed: int | None, first: int, last: int) -> Array:
    if seed is None:
        return np.tile(np.arange(patterns), last - first)
    # Sorting raw random numbers gives any pass its order directly, in every version of numpy.
    source = np.random.PCG64(seed)
    source.advance(first * patterns)
    return np.argsort(source.random_raw((last - first, patterns)), axis=1).ravel()


def order_of(problem: Problem, first: int, last: int) -> Array:
    """The pattern that each of the rows from `first` up to `last` presents."""
    n = problem.patterns
    skipped, passes = first % n, range(first // n, -(-last // n))
    if problem.settings.order == "shuffled":
        orders = _orders(n, problem.settings.seed, passes.start, passes.stop)
    else:
        orders = _orders(n, None, 0, len(passes))
    return orders[skipped : skipped + last - first]


class State(NamedTuple):
    """The weights in use, and the weights with every dw so far. Only batch tells them apart."""

    weights: Array
    updated: Array


class Stretch(NamedTuple):
    order: Array
    nets: Array  # [row, unit], cut short if the numbers grew too large
    dws: Array | None  # [row, unit, input]
    stops: Array  # the pass ends and checkpoints reached, as counts of rows
    states: State  # the state at each of `stops`


class Engine:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.batch = problem.settings.rule == "batch"
        # Rows from one checkpoint to the next: a millisecond or two of replay, where memory allows.
        size = problem.weights.size
        self.stride = max(8, min(128, 100_000 // size))
        if problem.arithmetic is DOUBLE:
            self.stride = max(self.stride, 2048 // size)
        self._python = sweeper(problem.rule.present)
        self._limit = self._largest_error()

    @property
    def compiled(self) -> Sweep | None:
        return compiled.get(self.problem.rule) if self.problem.arithmetic is DOUBLE else None

    def work(self, state: State, first: int, last: int, with_dws: bool = False) -> Stretch:
        """Work the rows from `first` up to `last`, starting from `state`."""
        problem, arithmetic = self.problem, self.problem.arithmetic
        n, shape, count = problem.patterns, problem.weights.shape, last - first
        order = order_of(problem, first, last)
        is_stop = np.zeros(count + 1, bool)
        is_stop[n - first % n :: n] = is_stop[self.stride :: self.stride] = is_stop[count] = True
        stops = np.flatnonzero(is_stop)
        commits = (first + stops) % n == 0 if self.batch else np.zeros(len(stops), bool)
        nets = np.empty(count * shape[0], arithmetic.dtype)
        marks: Array = np.empty(len(stops) * problem.weights.size, arithmetic.dtype)
        dws = np.full((count, *shape), arithmetic.number(0)) if with_dws else None

        sweep = None if with_dws else self.compiled
        data = [problem.x, problem.d, problem.eta, order]
        if not sweep and count < n:  # turn only the patterns that are needed into lists
            data = [problem.x[order], problem.d[order], problem.eta[order], np.arange(count)]
        give: Callable[[Array], Any] = np.asarray if sweep else arithmetic.to_lists
        x, d, eta, rows = map(give, data)
        lesson = Lesson(x, d, eta, rows, self._limit, problem.tie, problem.needed)
        updated = give(state.updated.copy())
        weights = give(state.weights.copy()) if self.batch else updated
        with arithmetic.active():
            done = (sweep or self._python)(
                *(give(stops), give(commits), lesson, weights, updated),
                *(nets, marks, dws, arithmetic.rounded),
            )

        reached = np.searchsorted(stops, done, side="right")
        stops, marks = first + stops[:reached], marks.reshape(-1, *shape)[:reached]
        return Stretch(
            order[:done],
            nets.reshape(count, shape[0])[:done],
            None if dws is None else dws[:done],
            stops,
            State(self.in_use(state, stops, marks), marks),
        )

    def in_use(self, start: State, rows: Array, updated: Array) -> Array:
        """The weights in use after each of `rows` rows, given the sums of dw there."""
        if not self.batch:
            return updated
        ends_pass = rows % self.problem.patterns == 0
        held: Array = np.concatenate([[start.weights], updated[ends_pass]])[np.cumsum(ends_pass)]
        return held

    def _largest_error(self) -> Any:
        """Far beyond any error that a stable run has, and far below overflow."""
        problem = self.problem
        x = float(max(problem.float_x.max(), -problem.float_x.min()))
        start = float(abs(problem.float_d).max()) + x * float(abs(problem.weights).sum())
        step = max(1.0, float(problem.eta.max()) * x) * max(1.0, x) * problem.weights.size
        ceiling = 1e18 if problem.arithmetic is SINGLE else 1e100
        most = min(limits.MAGNITUDE * max(1.0, start), ceiling / 1000, ceiling**2 / 1e6 / step)
        return problem.arithmetic.number(most)
