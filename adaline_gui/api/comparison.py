"""Runs of one source under several settings. The command line and the window both use this."""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from numbers import Integral

import numpy as np

from adaline_gui.api.frame import Frame
from adaline_gui.api.opening import Source
from adaline_gui.api.result import Result
from adaline_gui.model.compare import sheets
from adaline_gui.model.compare.plan import Vary, plan, typed_values
from adaline_gui.model.compare.record import Record, record_of
from adaline_gui.model.errors import InputError
from adaline_gui.model.explain.trials import Flags
from adaline_gui.model.table.sheet import Sheet


class Comparison:
    """Without `vary` or `runs`, those that a problem file has saved are used."""

    def __init__(
        self, source: Source, flags: Flags, vary: Vary | None = None, runs: str | None = None
    ) -> None:
        if vary is None:
            saved = source.draft.vary if source.draft else {}
            vary = {name: typed_values(name, text) for name, text in saved.items()}
        if runs is None:
            runs = source.draft.runs if source.draft else ""
        self.source = source
        self.planned = plan(flags, vary, runs, lambda each: source.problem(source.setup(each)))
        self.runs: list[Record] = []
        self.notes: dict[str, None] = {}  # in order, and each once
        self.each_result: Callable[[Result], None] = lambda _: None
        self._steps, self._seconds, self._may_compile = self._work(), 0.0, True

    def __repr__(self) -> str:
        return repr(self.table())

    @property
    def is_done(self) -> bool:
        return len(self.runs) == len(self.planned)

    def advance(self, seconds: float = math.inf) -> "Comparison":
        """Carry on for about `seconds`, or to the end."""
        end = time.perf_counter() + seconds
        while not self.is_done and (before := time.perf_counter()) < end:
            next(self._steps)
            self._seconds += time.perf_counter() - before
        return self

    def result(self, k: int) -> Result:
        """Run `k`, counted from 0, worked again as `train` gives it."""
        if not (isinstance(k, Integral) and -len(self.planned) <= k < len(self.planned)):
            raise InputError(f"There is no run {k!r}. They are 0 to {len(self.planned) - 1}.")
        result = self.source.prepare(self.planned[k].flags)
        result.run.advance()
        return result

    def table(self, means: bool = False) -> Frame:
        """A row for each run, or for each combination, with the digits that are shown."""
        return _frame((sheets.means_sheet if means else sheets.runs_sheet)(self.runs))

    def answers(self) -> Frame:
        return _frame(sheets.answers_sheet(self.runs))

    def _work(self) -> Iterator[None]:
        for flags, varied in self.planned:
            result = self.source.prepare(flags)
            self.notes |= dict.fromkeys(result.notes)
            while True:
                self._speed_up(result)
                if result.run.advance(0.02).stopped:
                    break
                yield
            self.each_result(result)
            self.runs.append(record_of(result.run, result.judged.outcome, varied))
            result.problem.let_go()
            yield

    def _speed_up(self, result: Result) -> None:
        done, engine = len(self.runs), result.run.engine
        is_long = self._seconds > 0.3 and self._seconds * (len(self.planned) - done - 1) > 3 * done
        if self._may_compile and engine.gains_by_compiling and (is_long or result.run.is_long):
            why_not = engine.compile()
            self._may_compile = not why_not
            self.notes[why_not] = None


def _frame(sheet: Sheet) -> Frame:
    (rows,) = sheet.pages
    columns = {
        name: np.array(cells if c in sheet.text_columns else [float(t or "nan") for t in cells])
        for c, (name, *cells) in enumerate(zip(sheet.headings, *rows, strict=True))
    }

    def part(spans: list[range]) -> Sheet:
        return replace(sheet, pages=([list(rows[k]) for k in span] for span in spans))

    return Frame(columns, part)
