"""Whether a straight line separates two classes.

A linear program proposes the answer, but it works within tolerances. So its answer is then checked
exactly, on the numbers as they were typed. What cannot be checked is left unsaid.
"""

import math
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from adaline_gui.model.numbers import Array, as_fraction
from adaline_gui.model.problem.training_set import Numbers

MOST_CELLS = 200_000  # the linear program takes about a second for this many
MOST_SECONDS = 5.0
MOST_WITNESSES = 100  # patterns in a proof that there is no line; so many take about a second


class Separation(NamedTuple):
    exists: bool | None  # None if it does not apply, or could not be decided
    nets: Array | None = None  # each pattern's net, for one line that separates the classes


def separation(x: Numbers, is_high: Array) -> Separation:
    """Can a line, anywhere in the space of the inputs, part the high patterns from the rest?"""
    if x.floats.size > MOST_CELLS:
        return Separation(None)
    middle, spread = _middle_and_spread(x.floats)
    evened = np.column_stack([np.ones(len(is_high)), (x.floats - middle) / spread])
    weights, witnesses = _widest_margin(evened, is_high)
    if separates(weights[1:] / spread, x, is_high):
        return Separation(True, evened @ weights)
    if _overlap(x, is_high, witnesses):
        return Separation(False)
    return Separation(None)


def separates(weights: Array, x: Numbers, is_high: Array) -> bool:
    """Whether these weights give every high pattern a greater net than every other, exactly."""
    if is_high.all() or not is_high.any():
        return True
    nets = x.floats @ weights
    # Doubles cannot be out by more than this, so only the closest patterns need fractions.
    doubt = (len(weights) + 2) * np.finfo(float).eps * (abs(x.floats) @ abs(weights))
    least = nets - doubt
    most = nets + doubt
    if most[is_high].min() <= least[~is_high].max():
        return False
    close_high = np.flatnonzero(is_high & (least <= most[~is_high].max()))
    close_low = np.flatnonzero(~is_high & (most >= least[is_high].min()))
    if not len(close_high):
        return True
    exact_weights = np.array([Fraction(weight) for weight in weights.tolist()])
    lowest_high = min(_fractions(x, close_high) @ exact_weights)
    highest_low = max(_fractions(x, close_low) @ exact_weights)
    return bool(lowest_high > highest_low)


def with_point(x: Numbers, point: Array) -> Numbers:
    """The patterns, and after them one more, which is given in decimals."""
    count = len(x.floats)

    def decimals(rows: Array) -> Array:
        values = x.decimals(np.minimum(rows, count - 1))
        values[rows == count] = point
        return values

    return Numbers(np.vstack([x.floats, point.astype(float)]), decimals)


def _middle_and_spread(x: Array) -> tuple[Array, Array]:
    """Medians, so that one far pattern does not crowd all the others together."""
    middle = np.median(x, axis=0)
    spread = np.median(abs(x - middle), axis=0)
    spread = np.where(spread > 0, spread, np.ptp(x, axis=0))
    return middle, np.where(spread > 0, spread, 1)


def _widest_margin(x: Array, is_high: Array) -> tuple[Array, Array]:
    """The weights within ±1 that keep the classes furthest apart, and the patterns in their way."""
    import highspy

    # With a low pattern's inputs negated, every row should have a net above the margin.
    rows = x * np.where(is_high, 1, -1)[:, None] / abs(x).max(axis=1, keepdims=True)
    rows, patterns = np.unique(rows, axis=0, return_index=True)
    count, width = rows.shape
    table = np.column_stack([rows, -np.ones(count)])  # the last unknown is the margin

    solver = highspy.Highs()  # type: ignore[no-untyped-call]
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("time_limit", MOST_SECONDS)
    bounds = np.append(np.ones(width), np.inf)
    solver.addVars(width + 1, -bounds, bounds)
    solver.changeColCost(width, -1)
    row_starts = np.arange(count) * (width + 1)
    columns = np.tile(np.arange(width + 1), count)
    at_least = np.zeros(count)
    at_most = np.full(count, np.inf)
    solver.addRows(count, at_least, at_most, table.size, row_starts, columns, table.ravel())
    solver.run()
    solution = solver.getSolution()
    if not (solution.value_valid and solution.dual_valid):
        return np.zeros(width), patterns[:0]
    is_in_the_way = abs(np.array(solution.row_dual)) > 1e-12
    return np.array(solution.col_value[:width]), patterns[is_in_the_way]


def _overlap(x: Numbers, is_high: Array, witnesses: Array) -> bool:
    """Whether some point is a mix of high witnesses, and also a mix of low ones.

    That point would have to be on both sides of any line that separated the classes.
    """
    if not 0 < len(witnesses) <= MOST_WITNESSES:
        return False
    high = is_high[witnesses].astype(int)
    # Each equation has a coefficient for each witness's share, and then its right-hand side.
    equations = [[*high.tolist(), 1], [*(1 - high).tolist(), 1]]
    for values in _fractions(x, witnesses).T:
        signed = values * (2 * high - 1)
        scale = math.lcm(*(value.denominator for value in signed))
        equations.append([*(int(value * scale) for value in signed), 0])
    shares = _solved(np.array(equations, object))
    return shares is not None and min(shares) >= 0


def _solved(equations: Array) -> list[Fraction] | None:
    """The one solution of equations in whole numbers, by Bareiss's elimination; or None."""
    unknowns = equations.shape[1] - 1
    divisor = 1
    for k in range(unknowns):
        candidates = k + np.flatnonzero(equations[k:, k])
        if not len(candidates):
            return None
        equations[[k, candidates[0]]] = equations[[candidates[0], k]]
        pivot_row = equations[k, k:].copy()
        pivot = pivot_row[0]
        # The division leaves no remainder, and keeps the numbers short.
        crossed = equations[:, k:] * pivot - np.outer(equations[:, k], pivot_row)
        equations[:, k:] = crossed // divisor
        equations[k, k:] = pivot_row
        divisor = pivot
    if equations[unknowns:, -1].any():
        return None
    return [Fraction(value, divisor) for value in equations[:unknowns, -1]]


def _fractions(x: Numbers, rows: Array) -> Array:
    decimals: list[list[Decimal]] = x.decimals(rows).tolist()
    return np.array([[as_fraction(value) for value in row] for row in decimals])
