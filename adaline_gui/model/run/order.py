"""The order in which a run presents its patterns."""

import math
from functools import lru_cache

import numpy as np

from adaline_gui.model.numbers import Array
from adaline_gui.model.problem.problem import Problem


def order_of(problem: Problem, first: int, last: int) -> Array:
    """The pattern that each of the rows from `first` up to `last` presents."""
    n = problem.patterns
    first_pass, skipped = divmod(first, n)
    passes = math.ceil(last / n) - first_pass
    if problem.settings.order == "shuffled":
        orders = _shuffled(n, problem.settings.seed, first_pass, passes)
    else:
        orders = _as_given(n, passes)
    return orders[skipped : skipped + last - first]


def row_of(problem: Problem, pass_index: int, pattern: int) -> int:
    """The row in which a pass presents a pattern, all counted from 0."""
    first = pass_index * problem.patterns
    order = order_of(problem, first, first + problem.patterns)
    return first + int((order == pattern).argmax())


def pass_and_pattern(problem: Problem, row: int) -> tuple[int, int]:
    """Of a row that is counted from 0. These two are counted from 1, as they are shown."""
    pattern = order_of(problem, row, row + 1)[0]
    return row // problem.patterns + 1, int(pattern) + 1


@lru_cache(maxsize=4)
def _as_given(patterns: int, passes: int) -> Array:
    return np.tile(np.arange(patterns), passes)


@lru_cache(maxsize=4)
def _shuffled(patterns: int, seed: int, first_pass: int, passes: int) -> Array:
    """In each pass, every pattern draws a number, and they are sorted by that.

    So any pass's order can be had directly, and it is the same in every version of numpy.
    """
    source = np.random.PCG64(seed)
    source.advance(int(first_pass * patterns))  # it takes none of numpy's own integers
    draws = source.random_raw((passes, patterns))

    # Plain sorting is far quicker than argsort, so each draw carries its pattern in its last bits.
    bits = np.uint64(patterns.bit_length())
    tagged = draws >> bits
    tagged <<= bits
    tagged |= np.arange(patterns, dtype=np.uint64)
    tagged.sort(axis=1)
    differences = tagged[:, 1:] ^ tagged[:, :-1]
    if differences.size and differences.min() >> bits == 0:  # two draws differ only in those bits
        return np.argsort(draws, axis=1).ravel()
    tagged &= (np.uint64(1) << bits) - np.uint64(1)
    return np.asarray(tagged.view(np.intp).ravel())
