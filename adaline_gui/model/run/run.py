"""A run: its passes, why it stopped, and any of its rows on demand.

In `full` arithmetic the totals come from doubles, but a run's *early* rows are shown from decimals,
which are worked only when wanted. If doubles meet a close call among those rows, the decimals lead
up to the last of them. Which rows are early depends on the number of weights alone, so raising
`passes` never changes a row.
"""

import math
import time
from collections.abc import Iterator
from functools import cached_property, lru_cache

import numpy as np

from adaline_gui.model import progress
from adaline_gui.model.arithmetic import EXACT, SINGLE, Arithmetic
from adaline_gui.model.numbers import Array
from adaline_gui.model.problem.lesson import EXACT_WORK, Lesson
from adaline_gui.model.problem.problem import Problem
from adaline_gui.model.run.answers import CLOSE
from adaline_gui.model.run.divergence import is_diverging
from adaline_gui.model.run.engine import Engine, State, Stretch
from adaline_gui.model.run.passes import Passes, Tester, Totals, totals_of
from adaline_gui.model.run.rows import Rows
from adaline_gui.model.run.shortcut import Shortcut, has_shortcut
from adaline_gui.model.run.stops import STOP_RULES

SHORT_DECIMALS = 50  # digits, where more would only be slow: for rounded rows, and for e^x
SMOOTH_COST = 20  # how many times as long a row takes with e^x in it


class Run:
    def __init__(self, problem: Problem) -> None:
        self.problem, settings = problem, problem.settings
        self.cap = settings.passes * problem.patterns
        self.rows = 0
        self.stopped = ""  # then "passes", a stop rule's name, "diverged" or "user"
        self.seconds = 0.0
        self.early = 0  # how many rows are shown from exact arithmetic
        if settings.arithmetic == "full":
            cost = problem.units * problem.width
            self.early = EXACT_WORK // (cost * SMOOTH_COST if problem.network.is_smooth else cost)
        self.engine = _engine_for(problem)
        self._careful = not (isinstance(self.engine, Shortcut) or problem.analysis.is_safe)
        self.leader = self.exact if self._careful and self.early else self.engine
        self._state = self.leader.start
        self._pass_start = self._state.weights
        self._open: Totals | None = None  # of the pass that is under way
        self._end = self.cap  # or the row at which the numbers grow too large
        self._errors: Array = np.empty(settings.passes, self.engine.arithmetic.dtype)
        self._wrong = np.empty(settings.passes, np.int32)
        self._tester = None if problem.test_targets is None else Tester(problem)
        self._test_errors = np.empty(settings.passes + 1)
        self._test_errors[0] = math.inf
        self._block = lru_cache(maxsize=6)(Rows)
        self._state_at = lru_cache(maxsize=2)(Engine.state_at)

    @cached_property
    def exact(self) -> Engine:
        smooth = self.problem.network.is_smooth
        arithmetic = Arithmetic(object, SHORT_DECIMALS) if smooth else EXACT
        return Engine(Lesson(self.problem, arithmetic), last_row=self.early)

    @property
    def passes(self) -> int:
        """How many whole passes have been run."""
        return self.rows // self.problem.patterns

    @property
    def weights(self) -> Array:
        """After the last row so far, in doubles."""
        return self._state.weights.astype(float)

    @property
    def errors(self) -> Array:
        return self._errors[: self.passes].astype(float, copy=False)

    @property
    def test_errors(self) -> Array | None:
        """The test set's mean squared error, with the weights at each pass's end."""
        return self._test_errors[1 : self.passes + 1] if self._tester else None

    @property
    def wrong(self) -> Array:
        """For each pass, how many of its rows have a wrong answer."""
        return self._wrong[: self.passes]

    @property
    def right_from_pass(self) -> int | None:
        """The first pass, from 1, from which every row to the end is right."""
        if not self.passes:
            return None
        if self.wrong[-1] or (self._open and self._open.wrong[0]):
            return None
        return int(np.flatnonzero(self.wrong).max(initial=-1)) + 2

    @property
    def is_long(self) -> bool:
        """Whether compiling the rule would pay for itself."""
        if self.stopped or not self.leader.gains_by_compiling:
            return False
        return self.seconds > 0.3 and self.seconds * (self.cap - self.rows) > 3 * self.rows

    def advance(self, seconds: float = math.inf, rows: float = math.inf) -> "Run":
        """Carry on for about `seconds`, or until there are `rows` rows, or to the end."""
        start = now = time.perf_counter()
        while not self.stopped and self.rows < rows and now - start < seconds:
            progress.stop_if_cancelled()
            self._step()
            now = time.perf_counter()
        self.seconds += now - start
        return self

    def stop(self) -> None:
        self.stopped = self.stopped or "user"

    def engine_for(self, rows: int) -> Engine:
        """The engine that shows the first `rows` rows' last, and the weights after it."""
        return self.exact if self.early and rows <= self.early else self.engine

    def block(self, row: int) -> Rows:
        """The rows about `row`, counted from 0."""
        engine = self.engine_for(row + 1)
        first = row - (row - engine.origin) % engine.stride
        last = min(first + engine.stride, self.rows, self.early if row < self.early else self.rows)
        return self._block(engine, first, last)

    def blocks(self, first: int, last: int) -> Iterator[tuple[Rows, slice]]:
        """The blocks that hold the rows from `first` up to `last`, and where in each they are."""
        while first < last:
            rows = self.block(first)
            yield rows, slice(first - rows.first, min(last, rows.last) - rows.first)
            first = rows.last

    def weights_after(self, rows: int) -> tuple[Engine, Array]:
        """The weights after `rows` rows, in the arithmetic that shows them."""
        engine = self.engine_for(rows)
        return engine, self._state_at(engine, rows).weights

    @property
    def has_rows_to_work_ahead(self) -> bool:
        """Whether so many early rows are still unworked that a jump to the last would wait."""
        last = min(self.rows, self.early)
        return last > 0 and (last - self.exact.known_before(last)[0]) * 10 > self.early

    def work_ahead(self) -> None:
        last = min(self.rows, self.early)
        for row in range(0, last, max(self.exact.stride, self.early // 20)):
            progress.stop_if_cancelled()
            self.exact.state_at(row)

    def pass_spans(self, first: int, last: int) -> Iterator[tuple[Engine, int, int]]:
        """The passes from `first` up to `last`, from 0: those that are early, and the rest."""
        split = min(max(first, self.early // self.problem.patterns), last)
        if first < split:
            yield self.exact, first, split
        if split < last:
            yield self.engine, split, last

    def shown_errors(self, engine: Engine, first: int, last: int) -> Array:
        """The errors of one of those spans, in its arithmetic."""
        if engine is self.engine:
            return self._errors[first:last]
        n = self.problem.patterns
        blocks = list(self.blocks(first * n, last * n))
        nets = np.concatenate([rows.net[part] for rows, part in blocks])
        signals = np.concatenate([rows.signal[part] for rows, part in blocks])
        return totals_of(engine.answers, nets, first * n, signals).errors

    def _step(self) -> None:
        """Work a few milliseconds' worth of rows: whole passes, or part of one."""
        engine, first, n = self.leader, self.rows, self.problem.patterns
        end = self._end if engine is self.engine else min(self._end, self.early)
        count = min(engine.step(first), end - first)
        count = min(count, n * self._tester.passes_at_once) if self._tester else count
        count = min(count, n - first % n) if first % n or count < n else count - count % n
        stretch = engine.onward(self._state, first, first + count)
        if len(stretch.nets) < count:
            self._end = first + len(stretch.nets)  # the rows up to there are worked again
        elif self._is_close_call(stretch):
            self._hand_over(self.exact)
        else:
            self._count(stretch)
        if not self.stopped and self.rows == self._end:
            diverged = self.rows < self.cap or is_diverging(self.problem, self.errors, self.weights)
            self.stopped = "diverged" if diverged else "passes"
        if self.rows == self.early and self.leader is not self.engine and not self.stopped:
            self._hand_over(self.engine)

    def _is_close_call(self, stretch: Stretch) -> bool:
        if self._careful or self.rows >= self.early or self.problem.targets.fit:
            return False
        nets = stretch.nets[: self.early - self.rows]
        close = self.engine.answers.too_close(nets)
        if not self.rows and not self._state.weights.any():  # zero weights give a true 0
            moved = nets.ravel() != 0
            close[: moved.argmax() // nets.shape[1] if moved.any() else None] = False
        return bool(close.any())

    def _hand_over(self, engine: Engine) -> None:
        """Let the other arithmetic lead from this row on."""
        convert = np.vectorize(engine.arithmetic.number, [engine.arithmetic.dtype])
        if engine is self.exact:
            self._careful, self._state = True, engine.state_at(self.rows)
            self._pass_start = engine.state_at(self.passes * self.problem.patterns).weights
        else:
            self._state = State(*map(convert, self._state))
            self._pass_start = convert(self._pass_start)
            if not isinstance(engine, Shortcut):
                self.engine = engine = Engine(engine.lesson, self.rows, self._state)
        if self._open:
            errors, wrong, largest = self._open
            self._open = Totals(convert(errors), wrong, convert(largest))
        self.leader = engine

    def _count(self, stretch: Stretch) -> None:
        """Total the new rows, and try the stop rule on the passes that they complete."""
        answers, first, count = self.leader.answers, self.passes, len(stretch.ends)
        if count:
            tested = self._tester.errors(stretch.ends) if self._tester else 0
            self._test_errors[first + 1 : first + 1 + count] = tested
        with answers.arithmetic.active():
            totals = totals_of(answers, stretch.nets, self.rows, stretch.signals)
            totals = totals.after(self._open) if self._open else totals
            met = self._stop_rule(totals, stretch.ends) if count else np.empty(0)
        if met is None:
            self._hand_over(self.exact)
            return
        if count:
            self._errors[first : first + count] = totals.errors
            self._wrong[first : first + count] = totals.wrong
            self._pass_start = stretch.ends[-1]
        # The window reads a run while it goes on, so the rows are counted only once they are ready.
        if len(met):
            weights = stretch.ends[met[0]]
            self._state = State(weights, weights)
            self._open = None
            self.rows = (first + int(met[0]) + 1) * self.problem.patterns
            self.stopped = self.problem.settings.stop
        else:
            self._state = stretch.state
            self._open = None if count else totals
            self.rows += len(stretch.nets)

    def _stop_rule(self, totals: Totals, ends: Array) -> Array | None:
        """Which of the new passes meet it; or None, if that is too close to call."""
        settings, lesson = self.problem.settings, self.leader.lesson
        if settings.stop == "none":
            return np.empty(0)
        rule, weights = STOP_RULES[settings.stop], np.concatenate([[self._pass_start], ends])
        tested = self._test_errors[self.passes :][: len(weights)]
        measure = rule.measure(Passes(self.leader.answers, *totals, weights, tested))
        if not rule.has_tolerance:
            return np.flatnonzero(measure == 0)
        tolerance = lesson.arithmetic.number(settings.tolerance)
        if not self._careful and self.rows < self.early:
            early = measure[: self.early // self.problem.patterns - self.passes]
            if (abs(early - tolerance) <= CLOSE * tolerance + lesson.tie * lesson.size).any():
                return None
        slack = min(lesson.tie, tolerance / 10**6) if tolerance else lesson.tie
        return np.flatnonzero(measure <= tolerance + slack)


def _engine_for(problem: Problem) -> Engine:
    """The engine for the totals, and for every row that is not early."""
    settings = problem.settings
    if settings.arithmetic == "original":
        return Engine(Lesson(problem, SINGLE))
    if settings.arithmetic == "rounded":
        return Engine(Lesson(problem, Arithmetic(object, SHORT_DECIMALS, settings.decimals)))
    if has_shortcut(problem):
        shortcut = Shortcut(problem.doubles)
        if problem.analysis.is_safe or shortcut.growth < 1 - 1e-9:
            return shortcut
    return Engine(problem.doubles)
