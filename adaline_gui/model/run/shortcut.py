"""Many passes at once, for a rule that is linear in the weights and patterns in a fixed order.

Every net and every weight in a pass is then a fixed mix of the weights at its start and of the
targets. So the network's own equations are run through one pass with *vectors of coefficients*
in place of numbers. After that, a matrix product gives all of a pass's nets, and repeated
squaring gives the weights at the start of any pass.

A map here holds the *change* to the weights, so that a small eta loses no digits beside 1.
"""

import math
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from adaline_gui.model.numbers import Array
from adaline_gui.model.problem.lesson import Lesson
from adaline_gui.model.problem.problem import Problem
from adaline_gui.model.run.engine import Engine, State, Stretch

WIDEST = 100  # weights in a unit; the cost of a map grows with their square
MANY_PATTERNS = 20_000  # from here, a compiled loop does a few passes before the map is made
NETS_IN_A_STEP = 65_536  # they fit in the processor's cache


def has_shortcut(problem: Problem) -> bool:
    settings = problem.settings
    is_linear = not problem.network.learns_from_y and settings.order == "given"
    return is_linear and problem.width <= WIDEST


class _Maps(NamedTuple):
    """Each last axis has a coefficient for each start weight, and then for each unit's targets."""

    block: int  # patterns in a block
    changes: Array  # [block, weight]: from the start of the pass to the start of each block
    nets: Array  # [pattern]


class Shortcut(Engine):
    """It keeps no checkpoints: the weights at any row come from the maps."""

    def __init__(self, lesson: Lesson) -> None:
        super().__init__(lesson)
        self._powers: dict[int, Array] = {}  # the change over 1, 2, 4, ... passes

    @property
    def gains_by_compiling(self) -> bool:
        return super().gains_by_compiling and self.problem.patterns >= MANY_PATTERNS

    @cached_property
    def growth(self) -> float:
        """By how much a pass can multiply the weights' distance from where they belong."""
        change = self._maps.changes[-1, :, : self.problem.width]
        if not np.isfinite(change).all():
            return math.inf
        # Only the directions that some pattern has can change, so the others do not count.
        x = self.problem.x
        lengths, directions = np.linalg.eigh(x.T @ x)
        directions = directions[:, lengths > 1e-14 * lengths[-1]]
        eigenvalues = np.linalg.eigvals(directions.T @ change @ directions)
        return float(abs(1 + eigenvalues).max(initial=0))

    def step(self, row: int) -> int:
        n, (units, width) = self.problem.patterns, self.lesson.start.shape
        if self._by_loop(row):
            return super().step(row)
        return n * max(1, NETS_IN_A_STEP // (units * max(n, width + units)))

    def onward(self, state: State, first: int, last: int) -> Stretch:
        n, (units, width) = self.problem.patterns, state.weights.shape
        if self._by_loop(first) or last % n:
            return self.work(state, first, last)
        passes = (last - first) // n
        starts = np.empty(((passes + 1) * units, width + units))
        starts[:units] = self._padded(state.weights)
        for level in range(passes.bit_length()):
            known = units << level
            new = starts[known : 2 * known]
            np.dot(starts[: len(new)], self._power(level), out=new)
            new += starts[: len(new)]
        nets = np.dot(starts[:-units], self._maps.nets.T).reshape(passes, units, n)
        ends = starts[units:, :width].reshape(passes, units, width)
        return Stretch(
            nets.swapaxes(1, 2).reshape(-1, units), None, ends, State(ends[-1], ends[-1])
        )

    def _by_loop(self, row: int) -> bool:
        n = self.problem.patterns
        return row % n > 0 or (n >= MANY_PATTERNS and self.compiled is not None)

    def known_before(self, row: int) -> tuple[int, State]:
        passes, pattern = divmod(row, self.problem.patterns)
        start, width = self._padded(self.lesson.start), self.problem.width
        for level in range(passes.bit_length()):
            if passes >> level & 1:
                start = start + start @ self._power(level)
        block, rest = divmod(pattern, self._maps.block)
        updated = start[:, :width] + start @ self._maps.changes[block].T
        return row - rest, State(start[:, :width] if self.batch else updated, updated)

    def _keep(self, rows: Array, weights: Array, updated: Array) -> None:
        pass

    def _padded(self, weights: Array) -> Array:
        """Each unit's weights, and a 1 for its own targets."""
        return np.concatenate([weights, np.eye(len(weights))], axis=1)

    def _power(self, level: int) -> Array:
        if level not in self._powers:
            if level:
                half = self._power(level - 1)
                power = half.dot(half) + half + half
            else:
                change = self._maps.changes[-1].T
                power = np.zeros((len(change), len(change)))
                power[:, : self.problem.width] = change
            self._powers[level] = power
        return self._powers[level]

    @cached_property
    def _maps(self) -> _Maps:
        """About √n blocks of patterns are worked side by side, and then joined end to end."""
        _, _, signal, dw = self.problem.network.equations
        n, (units, width) = self.problem.patterns, self.lesson.start.shape
        block = math.isqrt(n - 1) + 1
        blocks = -(-n // block)
        # The last block is filled out with patterns of zeros, which change nothing.
        x, d, eta = self.lesson.all
        # Until it is worked, a pattern's place in `nets` holds its inputs and its targets.
        nets, etas = np.zeros((blocks * block, width + units)), np.zeros(blocks * block)
        nets[:n, :width], nets[:n, width:], etas[:n] = x, d, eta
        by_block, is_weight = nets.reshape(blocks, block, 1, -1), np.arange(width + units) < width
        changes = np.zeros((blocks + 1, width, width + units))
        moved = changes[1:]
        with self.arithmetic.active():
            for k in range(block):
                given = by_block[:, k]
                net = given * is_weight
                x, d = given[:, :, :width], given - net
                if k and not self.batch:
                    net += x @ moved
                moved += dw(
                    etas[k::block, None, None], x.swapaxes(1, 2), signal(d, net, None, None)
                )
                given[:] = net
            for before, after in pairwise(moved):
                after += before if self.batch else before + after[:, :width] @ before
            if not self.batch:
                by_block[1:, :, 0] += by_block[1:, :, 0, :width] @ changes[1:-1]
        return _Maps(block, changes, nets[:n])
