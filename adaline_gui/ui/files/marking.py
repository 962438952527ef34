"""Mark a folder of hand-ins against the problem in the form."""

from pathlib import Path

from PySide6.QtWidgets import QDialog, QWidget

from adaline_gui.figures import theme
from adaline_gui.files import disk
from adaline_gui.files.read.work_table import hand_in
from adaline_gui.model import progress
from adaline_gui.model.check.findings import HandIn, mark_sheet
from adaline_gui.model.errors import plural
from adaline_gui.model.problem.problem import Problem
from adaline_gui.model.table.captions import caption
from adaline_gui.model.table.sheet import Sheet
from adaline_gui.ui import dialogs
from adaline_gui.ui.files.sheet_tools import sheet_buttons
from adaline_gui.ui.grid import Grid, cell_of
from adaline_gui.ui.results import Results
from adaline_gui.ui.waiting import wait_for
from adaline_gui.ui.widgets import Note, across, button, down, reading_pane


def mark_a_folder(window: QWidget, results: Results) -> None:
    if results.hidden:
        why = "A mark sheet gives the answers, and they are hidden. Show them first, under View."
        dialogs.warn(window, why)
    else:
        results.when_current(lambda: _choose_and_mark(window, results.run.problem))


def _choose_and_mark(window: QWidget, problem: Problem) -> None:
    folder = dialogs.folder_to_open(window)
    if not folder:
        return
    paths: list[Path] = []

    def mark() -> list[HandIn]:
        paths.extend(map(Path, disk.files_in(str(folder))))
        return [
            hand_in(path, problem)._replace(file=disk.as_text(path.name))
            for path in progress.counted(paths, len(paths))
        ]

    def show(hand_ins: list[HandIn]) -> None:
        dialog = MarkSheet(window, hand_ins, mark_sheet(hand_ins, caption(problem)), paths)
        dialog.exec()
        dialog.deleteLater()

    wait_for(window, "Marking…", mark, show)


class MarkSheet(QDialog):
    def __init__(
        self, parent: QWidget, hand_ins: list[HandIn], sheet: Sheet, paths: list[Path]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Mark sheet for {disk.as_text(paths[0].parent.name)}")
        self._hand_ins = hand_ins
        (lines,) = sheet.pages
        self.grid = Grid("Mark sheet")
        self.grid.cell = lambda row, column: cell_of(lines, row, column)
        self.grid.editable = 0
        self.grid.most_characters = 34
        self.grid.padding = 28
        for row, each in enumerate(hand_ins):
            if not each.findings:
                self.grid.marks[row, 0] = ("?", theme.amber, each.unread)
            elif each.findings.mistakes:
                self.grid.marks[row, 0] = ("✗", theme.red, each.findings.summary)
        self.text = reading_pane("Findings")
        self.text.setFixedHeight(self.fontMetrics().lineSpacing() * 7)
        self.grid.selectionModel().currentChanged.connect(self._describe)
        self.grid.show_cells(len(lines), sheet.headings)
        clean = sum(each.is_clean for each in hand_ins)
        unread = sum(not each.findings for each in hand_ins)
        self.total = Note("Total")
        self.total.say(f"{plural(len(lines), 'file')}: {clean} with no mistakes, {unread} unread.")
        tools = (
            *sheet_buttons(self, "marks", lambda: lambda: sheet, lambda: paths),
            button("Close", self.accept),
        )
        self.setLayout(
            down(self.grid, self.text, across(self.total, *tools, grows=self.total), margin=10)
        )
        self.resize(parent.size() * 0.85)

    def _describe(self) -> None:
        each = self._hand_ins[self.grid.currentIndex().row()]
        self.text.setPlainText(str(each.findings or each.unread))
