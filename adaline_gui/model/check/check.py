"""Check a hand-worked table whose columns and rows have been matched to the problem's."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from adaline_gui.model.check.habits import best_fit
from adaline_gui.model.check.marking import MOST_CAUSES, Marking, gives
from adaline_gui.model.check.report import Mistake, Report
from adaline_gui.model.check.spans import Span
from adaline_gui.model.check.steps import Steps
from adaline_gui.model.check.written import read_written
from adaline_gui.model.errors import InputError, listing, plural, quote
from adaline_gui.model.problem.problem import Problem
from adaline_gui.model.run.run import Run
from adaline_gui.model.table.columns import Layout
from adaline_gui.model.table.formulas import Formulas
from adaline_gui.model.table.quantities import AFTER, BEFORE
from adaline_gui.model.table.tables import RowTable

MOST_CELLS = 300_000  # in the rows up to the last that is written


def most_rows(problem: Problem) -> int:
    return MOST_CELLS // (3 * problem.start.floats.size + 3)


def run_for(problem: Problem, rows: int) -> Run:
    """A run of at least `rows` rows, if it can be had. Work may go on past a stop or a cap."""
    if rows > most_rows(problem):
        raise InputError(
            f"Up to its last row, the table is over the limit of {MOST_CELLS:,} cells."
        )
    settings = replace(problem.settings, stop="none", passes=rows // problem.patterns + 1)
    return Run(replace(problem, settings=settings)).advance()


def check(problem: Problem, work: Mapping[str, Sequence[str]]) -> Report:
    """`work` holds the student's cells under the names that `Layout.named` gives their columns."""
    named = Layout(problem).named
    filled = {name: cells for name, cells in work.items() if any(cells)}
    kinds = {named[name].quantity for name in filled if name in named}
    layout = Layout(problem, after=AFTER in kinds or BEFORE not in kinds)
    known = {name: layout.named[name] for name in filled if name in named}
    try:
        written = read_written({column: work[name] for name, column in known.items()})
    except InputError as error:
        raise replace(error, column=list(work).index(list(known)[error.column])) from None
    if not written.cells:
        raise InputError("There is nothing to check yet. Fill in some cells.")
    run = run_for(problem, written.rows)
    if run.rows < written.rows:
        raise InputError(
            f"The work has {written.rows:,} rows, but the run diverges after {run.rows:,}."
        )

    formulas = Formulas(RowTable(run), layout)
    steps = Steps(formulas, written)
    worked = sum(
        steps.formula(cell) is not None for cell in written.cells if not cell.column.is_given
    )
    if not worked:
        unknown = listing(quote(name.strip()) for name in filled if name not in known)
        others = f", and columns that are not known: {unknown}" if unknown else ""
        raise InputError(f"Nothing has been worked: the table has only what is given{others}.")
    report = Report(formulas, written.rows, worked)
    report.skipped = [f"column {quote(name.strip())}" for name in filled if name not in known]
    if all(gives(Span.at(float(formulas.value(c))), each) for c, each in written.cells.items()):
        return report

    fit = best_fit(steps)
    if fit.explains_all and not fit.cuts_off:
        return report
    marking = Marking(steps, fit)
    if not fit.explains_all:
        report.mistakes, report.carried = marking.mistakes, marking.carried
        report.mistakes.sort(key=_as_worked(steps))
    if len(report.mistakes) > MOST_CAUSES:
        report.notes.append(f"Causes were looked for only in the first {MOST_CAUSES} mistakes.")
    if marking.cut_off or fit.cuts_off:
        cells = f" in {plural(len(marking.cut_off), 'cell')}" if marking.cut_off else ""
        report.notes.append(f"Digits are cut off{cells}. Round them instead: 0.128 is 0.13.")
    return report


def _as_worked(steps: Steps) -> Callable[[Mistake], tuple[int, int, int]]:
    """By row, then by the order of the steps, and within a step as the layout has its columns."""
    stages = {column.quantity: k for k, column in enumerate(steps.order)}
    return lambda mistake: (
        mistake.cell.row,
        stages[mistake.cell.column.quantity],
        steps.layout.places.get(mistake.cell.column.name, 0),
    )
