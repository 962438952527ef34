"""The table of the run, and its selection."""

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QTimer
from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from adaline_gui.model import working
from adaline_gui.model.formulas import Cell
from adaline_gui.ui.results import Results
from adaline_gui.ui.table_model import TableModel
from adaline_gui.ui.table_painting import (
    PADDING,
    RIGHT,
    CellPainter,
    ErrorMargin,
    Inks,
    RowHeadings,
)
from adaline_gui.ui.tabular import Index, cheap_headers


class TableView(QTableView):
    def __init__(self, results: Results) -> None:
        super().__init__()
        self.results = results
        self.lines = TableModel(results)
        self.inks = Inks(self.palette(), self.font(), stale=False)
        self.sources: set[tuple[int, int]] = set()  # the cells that the selected one came from
        self.kinds: list[tuple[str, int]] = []  # each column's kind and unit
        self.group_starts: set[int] = set()
        self.lengths: list[int] = []  # the characters that each column has room for
        self.margin = ErrorMargin(self)
        self._widen = QTimer(self, singleShot=True, interval=0)
        self._widen.timeout.connect(self._fit_columns)
        self._following = False

        self.setAccessibleName("Table")
        self.setVerticalHeader(RowHeadings(self))
        self.setModel(self.lines)
        self.setItemDelegate(CellPainter(self))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        cheap_headers(self, padding=5)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setDefaultAlignment(RIGHT)
        self.verticalScrollBar().valueChanged.connect(lambda: self.margin.update())

        results.started.connect(self._start_over)
        results.progressed.connect(self._grow)
        results.selected.connect(self._follow)
        results.document.changed.connect(self._restyle)
        self._start_over()

    def show_per_pass(self, per_pass: bool) -> None:
        self.lines.per_pass = per_pass
        self._start_over()
        self._follow()
        self.margin.setVisible(not per_pass)

    def show_row(self, row: int) -> None:
        """Select a row of the run, and scroll it to the top."""
        self.results.select(row)
        self.scrollTo(self.currentIndex(), QTableView.ScrollHint.PositionAtTop)
        self.selectRow(self.currentIndex().row())
        self.setFocus()

    def rows_in_view(self) -> range:
        first = max(0, self.rowAt(0))
        count = self.viewport().height() // self.verticalHeader().defaultSectionSize() + 2
        return range(first, min(first + count, self.lines.rows))

    def widen_soon(self) -> None:
        self._widen.start()

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and not self._following:
            self._following = True
            if self.lines.per_pass:
                self.results.select((current.row() + 1) * self.lines.table.rows_each - 1)
            else:
                self.results.select(current.row(), current.column())
            self._following = False

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        self.viewport().update()  # Qt's own lists every selected cell for a screen reader

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange):
            self._restyle()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def _start_over(self) -> None:
        table = self.results.table
        self.sources = set()
        self.lines.start_over()
        self.kinds = [(column.kind, (*column.at, 0)[0]) for column in table.layout.columns]
        if self.lines.per_pass:
            self.kinds = [
                (name, 0) for name in self.lines.table.headings[: -len(table.layout.weights)]
            ]
            self.kinds += [("after", column.at[0]) for column in table.layout.weights]
        groups = [
            kind if kind[0] in ("dw", "before", "after") else kind[0] == "x" for kind in self.kinds
        ]
        self.group_starts = {c for c in range(len(groups)) if c == 0 or groups[c] != groups[c - 1]}
        self.lengths = [0] * len(self.kinds)
        self.margin.length = 0
        self.updateGeometries()
        self._fit_columns()
        self._restyle()

    def _grow(self) -> None:
        self.lines.resize(len(self.lines.table), self.lines.columns)
        self.margin.update()

    def _restyle(self) -> None:
        if self.lines.hidden != self.results.hidden:
            self.lines.forget()
            self.sources = set()
        self.inks = Inks(self.palette(), self.font(), self.results.stale)
        for part in (self.viewport(), self.verticalHeader().viewport(), self.margin):
            part.update()

    def _follow(self) -> None:
        results, columns = self.results, self.results.table.layout.columns
        if not self._following:
            self._following = True
            column = max(0, self.currentIndex().column()) if self.lines.per_pass else results.column
            index = self.lines.index(results.row // self.lines.table.rows_each, column)
            self.selectionModel().setCurrentIndex(
                index, QItemSelectionModel.SelectionFlag.ClearAndSelect
            )
            self._following = False
        self.sources = set()
        if self.lines.rows and not (self.lines.per_pass or results.hidden):
            cells = working.sources(results.formulas, Cell(results.row, columns[results.column]))
            places = results.table.layout.places
            self.sources = {(row, places[c.name]) for row, c in cells if c.name in places}
        self.viewport().update()

    def _fit_columns(self) -> None:
        """Make room for the numbers in view, and share out what is left."""
        lines = [self.lines.line(row) for row in self.rows_in_view()]
        columns = range(len(self.lengths))
        self.lengths = [
            max([self.lengths[c], *(len(line.cells[c]) for line in lines)]) for c in columns
        ]
        metrics = self.fontMetrics()
        digit, bold = metrics.horizontalAdvance("0"), QFontMetrics(self.inks.bold)

        def room(c: int) -> int:
            text = "-" + "0" * (self.lengths[c] - 2) + "."
            number = (bold if self.kinds[c][0] in ("y", "dw") else metrics).horizontalAdvance(text)
            return (
                max(number + 4, *map(metrics.horizontalAdvance, self.lines.heading(c).split("\n")))
                + PADDING
                + 2
            )

        widths = list(map(room, columns))
        spare = min(max(0, self.viewport().width() - sum(widths)) // max(1, len(widths)), 8 * digit)
        for c, width in enumerate(widths):
            self.setColumnWidth(c, width + spare)
        longest = max((len(line.pass_error) for line in lines), default=0)
        self.margin.make_room(longest)
