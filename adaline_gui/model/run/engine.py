"""Work any of a problem's rows in one arithmetic, from the nearest checkpoint before it.

A run keeps no rows, only the weights here and there, so ten million rows take little memory.
"""

import threading
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from adaline_gui.model import progress
from adaline_gui.model.numbers import Array
from adaline_gui.model.run.answers import Answers
from adaline_gui.model.run.way import State, Way, Worked

FEWEST_ROWS_APART = 128  # for checkpoints; any closer, and many weights would fill the memory
FEWEST_ROWS_APART_IN_DECIMALS = 16


class Checkpoint(NamedTuple):
    rows: int  # how many are done
    state: State


class Engine:
    def __init__(self, way: Way) -> None:
        self.way = way
        self.problem = way.problem
        self.values = way.values
        self.arithmetic = way.values.arithmetic
        self.answers = Answers(way.problem, way.values)
        self.start = State(self.values.start, self.values.start)
        self.checkpoints = [Checkpoint(0, self.start)]
        self._last_asked = self.checkpoints[0]  # the next question is often for the rows after it
        self._lock = threading.Lock()  # the window reads a run while a job adds to it

    def portion_end(self, first: int, most: int) -> int:
        """Where a few milliseconds' work from row `first` ends: whole passes, or part of one."""
        n = self.problem.patterns
        last = min(first + self.way.rows_at_once, most)
        end_of_this_pass = (first // n + 1) * n
        if first % n or last < end_of_this_pass:
            return min(last, end_of_this_pass)
        return last - last % n

    def portions(self, known: Checkpoint, last: int) -> Iterator[Worked]:
        """The rows from a known state up to row `last`."""
        first, state = known
        while first < last:
            progress.stop_if_cancelled()
            end = self.portion_end(first, last)
            worked = self.way.work(state, first, end)
            yield worked
            state = worked.state
            first = end
            self.remember(end, state)

    def state_at(self, rows: int) -> State:
        """The state after so many rows."""
        known = self.checkpoint_before(rows)
        last_asked = self._last_asked
        if known.rows < last_asked.rows <= rows:
            known = last_asked
        state = known.state
        for worked in self.portions(known, rows):
            state = worked.state
        self._last_asked = Checkpoint(rows, state)
        return state

    def passes(self, first: int, last: int) -> Worked:
        """The passes from `first` up to `last`, counted from 0, all in one."""
        n = self.problem.patterns
        parts = list(self.portions(Checkpoint(first * n, self.state_at(first * n)), last * n))
        changes = [part.largest_changes for part in parts if part.largest_changes is not None]
        return Worked(
            np.concatenate([part.nets for part in parts]),
            np.concatenate(changes) if changes else None,
            np.concatenate([part.pass_ends for part in parts]),
            parts[-1].state,
        )

    def pass_ends(self, first: int, last: int) -> Array:
        """The weights after each of the passes from `first` up to `last`, counted from 0."""
        n = self.problem.patterns
        after_the_first = Checkpoint((first + 1) * n, self.state_at((first + 1) * n))
        later = [worked.pass_ends for worked in self.portions(after_the_first, last * n)]
        return np.concatenate([[after_the_first.state.weights], *later])

    def checkpoint_before(self, rows: int) -> Checkpoint:
        """The last one that is no later."""
        return self.checkpoints[
            bisect_right(self.checkpoints, rows, key=lambda each: each.rows) - 1
        ]

    def remember(self, rows: int, state: State, even_if_near: bool = False) -> None:
        apart = FEWEST_ROWS_APART
        if self.arithmetic.dtype is object and self.arithmetic.rounds_to is None:
            apart = FEWEST_ROWS_APART_IN_DECIMALS
        with self._lock:
            if rows >= self.checkpoints[-1].rows + (1 if even_if_near else apart):
                # A copy lets go of the larger array that the state may be a part of.
                weights = state.weights.copy()
                with_changes = state.with_changes.copy() if self.way.is_batch else weights
                self.checkpoints.append(Checkpoint(rows, State(weights, with_changes)))
