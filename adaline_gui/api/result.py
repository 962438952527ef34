"""A run, with everything that can be asked of it."""

from collections.abc import Sequence
from functools import cached_property
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from adaline_gui.api import arrays
from adaline_gui.files import disk
from adaline_gui.model import limits
from adaline_gui.model.errors import InputError, plural, quote
from adaline_gui.model.explain.remedies import Remedy
from adaline_gui.model.explain.verdict import Verdict
from adaline_gui.model.networks.network import Theory
from adaline_gui.model.numbers import Array
from adaline_gui.model.problem.draft import Draft
from adaline_gui.model.problem.problem import Problem
from adaline_gui.model.problem.training_set import TrainingSet
from adaline_gui.model.run.passes import counts_wrong_answers
from adaline_gui.model.run.predict import Prediction
from adaline_gui.model.run.run import Run
from adaline_gui.model.table.tables import PassTable, RowTable

if TYPE_CHECKING:
    from adaline_gui.api.frame import Frame
    from adaline_gui.model.check.report import Report


class Result:
    def __init__(
        self, problem: Problem, draft: Draft | None = None, notes: Sequence[str] = ()
    ) -> None:
        self.problem, self.draft, self.run = problem, draft, Run(problem)
        self.notes = list(notes)  # how the source was read, and what was chosen for it

    def __repr__(self) -> str:
        return f"<{self.problem.network.name}: {self.judged.findings}>"

    @property
    def weights(self) -> Array:
        """A row for each unit, bias first."""
        return self.run.weights

    @property
    def errors(self) -> Array:
        """One for each pass."""
        return self.run.errors

    @property
    def passes(self) -> int:
        return self.run.passes

    @property
    def stopped(self) -> str:
        return self.run.stopped

    @property
    def correct(self) -> int | None:
        return self.judged.outcome.score.correct

    @property
    def verdict(self) -> str:
        return self.judged.text

    @property
    def remedies(self) -> list[Remedy]:
        return self.judged.advice.remedies

    @cached_property
    def judged(self) -> Verdict:
        return Verdict(self.run.advance())

    def table(self, passes: Any = None, per_pass: bool = False) -> "Frame":
        """A row for each pattern, or for each pass. `passes` is one, or the first and the last."""
        from adaline_gui.api.frame import Frame

        table = PassTable(self.run) if per_pass else RowTable(self.run)
        wanted = range(len(table)) if passes is None else table.rows_of_passes(*_ends(passes))
        rows = range(len(table))[wanted.start : wanted.stop]
        if not rows:
            raise InputError(f"passes: the run has only {plural(self.passes, 'pass')}.")
        if len(rows) * len(table.columns) > limits.ROWS:
            raise InputError(f"The table is over {limits.ROWS:,} cells. Ask for fewer passes.")
        parts = table.values(rows.start, rows.stop, table.columns)
        values = np.concatenate([part.astype(float) for _, part in parts])
        columns = [*map(np.array, table.numbering(rows.start, rows.stop)), *values.T]
        return Frame(
            dict(zip([*table.keys, *table.headings], columns, strict=True)),
            lambda spans: table.sheet([rows[span.start : span.stop] for span in spans]),
        )

    def predict(self, inputs: Any, **reading: Any) -> Array:
        """The answer for each new pattern: its class, or y, or the net of a fit."""
        if self.judged.outcome.has_exploded:
            raise InputError(f"There are no useful answers. {self.judged.findings}")
        return Prediction(self.run, self.new_patterns(inputs, **reading)[0]).said()

    def new_patterns(self, inputs: Any, **reading: Any) -> tuple[TrainingSet, str]:
        return new_patterns(inputs, self.problem.whole, self.draft, **reading)

    @cached_property
    def test(self) -> dict[str, Any] | None:
        """How the final weights do on the test set. Exploded weights give no answers."""
        if not self.problem.test:
            return None
        can_predict, prediction = (
            not self.judged.outcome.has_exploded,
            Prediction(self.run, self.problem.test),
        )
        errors, confusion = self.run.test_errors, can_predict and prediction.confusion()
        return {
            "patterns": len(prediction),
            "correct": None if errors is None else prediction.score.correct,
            "errors": None if errors is None else errors.tolist(),
            "answers": prediction.said().tolist() if can_predict else None,
            "confusion": confusion._asdict() if confusion else None,
        }

    def check(self, work: Any, sheet: str = "") -> "Report":
        """Mark the hand-worked table in a file."""
        from adaline_gui.files.read.work_table import load_work

        if not isinstance(work, str | PathLike):
            raise InputError("The work to check must be in a file. Give its path.")
        path = Path(work)
        with disk.about(path):
            return load_work(path, self.problem, sheet).checked(self.problem)

    def summary(self) -> dict[str, Any]:
        """What `adaline train --json` prints."""
        run, problem, verdict = self.run, self.problem, self.judged
        best = (
            problem.analysis.least_squares
            if problem.network.theory is Theory.LEAST_SQUARES
            else None
        )
        return {
            "passes": run.passes,
            "stopped": run.stopped,
            "start": problem.start.floats.tolist(),
            "weights": run.weights_after(run.rows)[1].astype(float).tolist(),
            "errors": run.errors.astype(int if counts_wrong_answers(problem) else float).tolist(),
            "settled": verdict.outcome.settled,
            "correct": verdict.outcome.score.correct,
            "patterns": problem.patterns,
            "separable": verdict.causes.separation.exists,
            "safe_eta": None if best is None else problem.analysis.safe_eta,
            "least_squares": None
            if best is None
            else (best if len(best) > 1 else best[0]).tolist(),
            "verdict": verdict.text,
            "remedies": [{"label": each.label, "flags": each.flags} for each in self.remedies],
        } | ({"test": self.test} if self.test else {})


def _ends(passes: Any) -> tuple[int, int]:
    """The first pass and the last, from one number, a pair, or a range."""
    if isinstance(passes, range) and passes.step == 1:
        passes = passes.start, passes.stop - 1
    ends = np.ravel(np.array(passes, object)).tolist()
    are_whole = all(isinstance(end, Integral) and not isinstance(end, bool) for end in ends)
    if not (are_whole and len(ends) in (1, 2) and 1 <= ends[0] <= ends[-1]):
        raise InputError(f"passes: {quote(str(passes))} is not like 2, or (1, 3).")
    return int(ends[0]), int(ends[-1])


def new_patterns(
    inputs: Any,
    known: TrainingSet,
    draft: Draft | None,
    sheet: str = "",
    skip_incomplete: bool = False,
    with_targets: bool = False,
) -> tuple[TrainingSet, str]:
    """A file, an array or a pair (X, d), laid out as the `known` set; and how it was read."""
    if not isinstance(inputs, str | PathLike):
        return arrays.new_patterns(inputs, known, with_targets), ""
    if not draft:
        raise InputError("A network that was trained on arrays takes new patterns as an array.")
    from adaline_gui.files.read.new_patterns import read_patterns

    return read_patterns(Path(inputs), draft, sheet, skip_incomplete)
