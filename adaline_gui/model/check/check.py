"""Check a hand-worked table whose columns and rows have been matched to the problem's."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from adaline_gui.model.check.findings import Findings, Mistake
from adaline_gui.model.check.habits import best_fit
from adaline_gui.model.check.marking import MOST_CAUSES, Marking
from adaline_gui.model.check.spans import Span
from adaline_gui.model.check.steps import Steps
from adaline_gui.model.check.written import Work, read_written
from adaline_gui.model.errors import InputError, listing, plural, quote
from adaline_gui.model.names import WorkKey
from adaline_gui.model.problem.problem import Problem
from adaline_gui.model.run.run import Run
from adaline_gui.model.table.columns import Layout
from adaline_gui.model.table.formulas import Formulas
from adaline_gui.model.table.quantities import AFTER, BEFORE

MOST_CELLS = 300_000  # in the rows up to the last that is written
Columns = Mapping[WorkKey, Sequence[str]]  # a student's cells, by the names in `Layout.named`


def most_rows(problem: Problem) -> int:
    cells_in_a_row = 3 * problem.weight_count + 3
    return MOST_CELLS // cells_in_a_row


def check_length(problem: Problem, rows: int) -> None:
    if rows > most_rows(problem):
        limit = f"{MOST_CELLS:,} cells, or {most_rows(problem):,} rows of this problem"
        raise InputError(f"Up to its last row, the table is over the limit of {limit}.")


def run_for(problem: Problem, rows: int) -> Run:
    """A run of at least `rows` rows, if it can be had. Work may go on past a stop or a cap."""
    check_length(problem, rows)
    return Run(problem.without_stop(passes=rows // problem.patterns + 1)).advance()


def check(problem: Problem, columns: Columns) -> Findings:
    filled = {name: cells for name, cells in columns.items() if any(cells)}
    layout = _layout_for(problem, filled)
    work = _read(columns, layout)
    run = run_for(problem, work.rows)
    if run.rows < work.rows:
        raise InputError(
            f"The work has {work.rows:,} rows, but the run diverges after {run.rows:,}."
        )

    steps = Steps(Formulas(run, layout, names_every_miss=True), work)
    unknown = [quote(str(name)) for name in filled if name not in layout.named]
    worked = sum(not steps.is_given(cell) for cell in work.cells)
    if not worked:
        raise _nothing_worked(unknown)
    findings = Findings(steps.formulas, work.rows, worked)
    findings.skipped = [f"column {name}" for name in unknown]
    if not _is_all_true(steps):
        _mark(steps, findings)
    return findings


def _layout_for(problem: Problem, filled: Columns) -> Layout:
    """The weights are taken to be worked after each update, unless only the others are written."""
    named = Layout(problem).named
    written = {column.quantity for name, column in named.items() if name in filled}
    return Layout(problem, after=AFTER in written or BEFORE not in written)


def _read(columns: Columns, layout: Layout) -> Work:
    """An error's column is its place among all of `columns`."""
    names = [name for name in columns if isinstance(name, str) and name in layout.named]
    try:
        work = read_written({layout.named[name]: columns[name] for name in names})
    except InputError as error:
        raise replace(error, column=list(columns).index(names[error.column])) from None
    if not work.cells:
        raise InputError("There is nothing to check yet. Fill in some cells.")
    return work


def _nothing_worked(unknown: list[str]) -> InputError:
    if not unknown:
        return InputError("Nothing has been worked: the table has only what is given.")
    return InputError(
        "Nothing has been worked: the table has only what is given, and columns that are not "
        f"known: {listing(unknown)}."
    )


def _is_all_true(steps: Steps) -> bool:
    for cell, written in steps.written.items():
        if not written.could_be(Span.at(float(steps.formulas.value(cell)))):
            return False
    return True


def _mark(steps: Steps, findings: Findings) -> None:
    """For a table that differs from the true one: by honest rounding, or by mistakes."""
    fit = best_fit(steps)
    if fit.explains_all and not fit.cuts_off:
        return
    marking = Marking(steps, fit)
    if not fit.explains_all:
        findings.mistakes = _as_worked(marking.mistakes, steps)
        findings.carried = marking.carried
    if len(findings.mistakes) > MOST_CAUSES:
        findings.notes.append(f"Causes were looked for only in the first {MOST_CAUSES} mistakes.")
    advice = "Round them instead: 0.128 is 0.13."
    if marking.cut_off:
        findings.notes.append(
            f"Digits are cut off in {plural(len(marking.cut_off), 'cell')}. {advice}"
        )
    elif fit.cuts_off:
        findings.notes.append(f"Digits are cut off. {advice}")


def _as_worked(mistakes: list[Mistake], steps: Steps) -> list[Mistake]:
    """By row, then by the order of the steps, and within a step as the layout has its columns."""
    stages = {column.quantity: k for k, column in enumerate(steps.order)}

    def place(mistake: Mistake) -> tuple[int, int, int]:
        row, column = mistake.cell
        return row, stages[column.quantity], steps.layout.places.get(column.name, 0)

    return sorted(mistakes, key=place)
