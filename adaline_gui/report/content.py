"""What a report or an exercise sheet says."""

from collections.abc import Sequence
from dataclasses import dataclass

from adaline_gui.figures import pictures, plots
from adaline_gui.figures.error_plots import Errors, Overlay
from adaline_gui.figures.pictures import Picture
from adaline_gui.model.compare import sheets
from adaline_gui.model.compare.record import Record, record_of
from adaline_gui.model.errors import capitalised, plural, shortened
from adaline_gui.model.explain.answer import answer_of, decimals_needed
from adaline_gui.model.explain.diagram import diagram_of
from adaline_gui.model.explain.theory_notes import theory_notes
from adaline_gui.model.explain.verdict import Verdict
from adaline_gui.model.form.setup import Setup
from adaline_gui.model.networks.network import Theory
from adaline_gui.model.numbers import with_mark
from adaline_gui.model.problem.problem import Problem
from adaline_gui.model.run.run import Run
from adaline_gui.model.table import captions
from adaline_gui.model.table.formulas import Formulas
from adaline_gui.model.table.sheet import Sheet
from adaline_gui.model.table.tables import RowTable
from adaline_gui.report import tables
from adaline_gui.report.blocks import Block, Figures, Heading, Paragraph, of_theory

UPRIGHT = 510  # the points across A4, inside its margins
SIDEWAYS = 756
POINTS_IN_A_PIXEL = 0.75
SMALLEST_DIAGRAM = 225  # points across
MOST_COLUMNS = 150
MOST_COMPARED_ROWS = 60
MOST_COMPARED_COLUMNS = 40
MOST_WEIGHTS = 40  # of a unit, in the answer
BLANK_PASSES = 2


@dataclass(frozen=True)
class Options:
    title: str = ""  # with none, the network's name
    about: str = ""
    passes: tables.Passes = None
    mark: str = "."


def report_of(verdict: Verdict, compared: Sequence[Record], options: Options) -> "Report":
    report = Report(RowTable(verdict.run), options)
    report.add_answer(verdict)
    report.add_theory()
    report.add_plots()
    report.add_test(verdict)
    if compared:
        report.add_comparison(compared)
    return report


def exercise_sheet(problem: Problem, options: Options) -> "Report":
    """Its table is of a run with no stop rule, so that its length gives nothing away."""
    cap = problem.settings.passes
    if options.passes:
        passes = min(cap, options.passes[1])
    elif cap * problem.patterns <= tables.ALL_ROWS // 2:
        passes = cap
    else:
        passes = min(cap, BLANK_PASSES)
    run = Run(problem.without_stop(passes)).advance()
    return Report(RowTable(run, hidden=True), options)


class Report:
    """It begins with the problem and its table."""

    def __init__(self, table: RowTable, options: Options) -> None:
        self.table = table
        self.problem = table.problem
        self.mark = options.mark
        self.title = options.title or capitalised(self.problem.network.title)
        self.blocks: list[Block] = []
        self.pictures: list[Picture] = []
        self.is_sideways = False

        grid = None
        if len(table.columns) <= MOST_COLUMNS:
            sheet = tables.run_sheet(table, options.passes)
            grid = tables.grid_of(sheet, self.mark, is_to_write_in=table.hidden)
            self.is_sideways = sum(tables.column_widths(grid, tables.TYPE_SIZES[-1])) > UPRIGHT
        self.blocks += [Paragraph(line) for line in options.about.splitlines() if line.strip()]
        self._add_problem()
        self.blocks.append(Heading("The table"))
        if grid:
            self.blocks.append(
                Paragraph(f"Row 2.3 is pass (epoch) 2, pattern 3. {table.weights_note}")
            )
            self.blocks += tables.fitted(grid, self.width)
        else:
            self._say(f"It has {len(table.columns):,} columns, too many to print. Export it.")

    @property
    def width(self) -> float:
        return SIDEWAYS if self.is_sideways else UPRIGHT

    def add_answer(self, verdict: Verdict) -> None:
        self.blocks.append(Heading("The answer"))
        if not verdict.outcome.has_exploded:
            answer = answer_of(verdict.run)
            first_unit, *other_units = answer.units(MOST_WEIGHTS)
            self._say(first_unit, lead="Final weights")
            for text in [*other_units, *answer.sentences]:
                self._say(text)
            decimals = decimals_needed(verdict.run)
            if decimals:
                self._say(f"The table would need {decimals} decimals to show the inputs' weights.")
        self._say(verdict.text)

    def add_theory(self) -> None:
        if self.problem.network.theory is Theory.LEAST_SQUARES:
            self.blocks.append(Heading("Theory"))
            self.blocks += of_theory(theory_notes(self.problem), self.mark)

    def add_plots(self) -> None:
        table = self.table
        errors = Errors(table, log=table.run.stopped == "diverged")
        figures = (errors, plots.Patterns(table), plots.Path(table))
        drawn = [pictures.of_figure(figure, pictures.SMALL) for figure in figures]
        self._add_pictures(drawn, across=3 if self.is_sideways else 2)

    def add_test(self, verdict: Verdict) -> None:
        problem = self.problem
        if problem.test_note:
            self.blocks += [Heading("The test set"), Paragraph(problem.test_note)]
        if not problem.test or verdict.outcome.has_exploded:
            return
        record = record_of(verdict.run, verdict.outcome, Setup(), None)
        score = verdict.outcome.test_score
        if not score:
            self._add_sheet("The test set", sheets.answers_sheet([record]))
            return
        self.blocks.append(Heading("The test set"))
        self._say(score.on(f"the {plural(score.patterns, 'test pattern')}"))
        if record.confusion:
            self._add_table(sheets.confusion_sheet(record.confusion, is_of_test=True))

    def add_comparison(self, records: Sequence[Record]) -> None:
        self._add_sheet("The runs compared", sheets.runs_sheet(records))
        if len(sheets.groups(records)) < len(records):
            self._add_sheet("The means", sheets.means_sheet(records))
        if records[0].test:
            self._add_sheet("Their answers", sheets.answers_sheet(records))
        log = any(record.outcome.diverged for record in records)
        figures = [Overlay(records, log=log)]
        if any(record.test_errors is not None for record in records):
            figures.append(Overlay(records, log=log, of_test=True))
        self._add_pictures([pictures.of_figure(figure) for figure in figures], across=2)

    def _add_problem(self) -> None:
        problem = self.problem
        caption = shortened(with_mark(captions.caption(problem), self.mark), 1500)
        self.blocks.append(Paragraph(f"{caption} {captions.legend(problem, with_titles=True)}"))
        if problem.width > MOST_COLUMNS:
            self._say(f"The patterns have {len(problem.inputs):,} inputs, too many to print.")
            return
        patterns = tables.grid_of(tables.training_sheet(problem), self.mark)
        diagram = diagram_of(Formulas(self.table.run, self.table.layout), None)
        room = self.width - sum(tables.column_widths(patterns, patterns.points)) - 20
        if diagram and room >= SMALLEST_DIAGRAM:
            figures = self._figures([pictures.of_diagram(diagram)], room)
            figures.beside.append(patterns)
            self.blocks.append(figures)
            return
        self.blocks += tables.fitted(patterns, self.width)
        if diagram:
            self._add_pictures([pictures.of_diagram(diagram)], across=1)

    def _say(self, text: str, lead: str = "") -> None:
        self.blocks.append(Paragraph(with_mark(text, self.mark), lead))

    def _add_sheet(self, heading: str, sheet: Sheet) -> None:
        self.blocks += [Heading(heading), Paragraph(sheet.title(self.mark))]
        self._add_table(sheet)

    def _add_table(self, sheet: Sheet) -> None:
        start = tables.cut_to(sheet, MOST_COMPARED_ROWS, MOST_COMPARED_COLUMNS)
        self.blocks += tables.fitted(tables.grid_of(start, self.mark), self.width)

    def _add_pictures(self, drawn: list[Picture], across: int) -> None:
        room = self.width / across - 6
        for first in range(0, len(drawn), across):
            self.blocks.append(self._figures(drawn[first : first + across], room))

    def _figures(self, drawn: list[Picture], room: float) -> Figures:
        """`room` is for each of them."""
        first = len(self.pictures)
        self.pictures += drawn
        widths = [min(room, picture.size.width() * POINTS_IN_A_PIXEL) for picture in drawn]
        return Figures(list(range(first, len(self.pictures))), widths)
