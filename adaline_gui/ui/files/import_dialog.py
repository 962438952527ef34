"""The preview of a data file: how it was read, with every guess open to change."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QLabel,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from adaline_gui.figures import theme
from adaline_gui.files.read import roles
from adaline_gui.files.read.data_table import SKIP, DataTable
from adaline_gui.files.read.finding import find_table
from adaline_gui.files.read.lines import Lines
from adaline_gui.files.read.preview import Options, Preview, preview
from adaline_gui.files.read.targets_file import with_targets_from
from adaline_gui.model.errors import InputError
from adaline_gui.model.form.draft import Draft
from adaline_gui.ui import dialogs
from adaline_gui.ui.waiting import Value, Worker
from adaline_gui.ui.widgets import Note, across, button, choice, down, named

PREVIEW_ROWS = 50
PREVIEW_CELLS = 4000
READING = "Reading the table…"


def _bias_of(draft: Draft) -> str:
    if not draft.bias:
        return "none"
    return "-1" if draft.columns[0].distinct() == ["-1"] else "1"


class ImportDialog(QDialog):
    """It opens on `lines`, and `read` gives another sheet's. `base` lends its settings."""

    def __init__(
        self,
        parent: QWidget,
        name: str,
        read: Callable[[str], Lines],
        base: Draft,
        lines: Lines,
        table: DataTable | None,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Training set from {name}")
        self._base = base
        self._worker = Worker(self)
        self.finished.connect(self._worker.cancel)
        self._table: DataTable | None = None  # with any targets from a second file
        self._own: DataTable | None = None  # without them
        self.draft: Draft | None = None
        self.targets_path: Path | None = None
        self.roles: list[QComboBox] = []

        self.preview = named(QTableWidget(), "Preview")
        self.preview.setTabKeyNavigation(False)
        self.preview.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.preview.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.note = Note("How it was read", padding=6)
        self.sheet = choice("Sheet", lines.sheets)
        self.sheet.setCurrentText(lines.sheet)
        self.sheet.textActivated.connect(lambda sheet: self._load(lambda: find_table(read(sheet))))
        self.meaning = choice("Meaning of the targets")
        self.meaning.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.meaning.setMaximumWidth(240)
        self.bias = choice("Bias input", roles.BIASES)
        self.bias.setCurrentText(_bias_of(base))
        self.scale = QCheckBox("S&cale the inputs")
        self.shuffle = QCheckBox("S&huffle each pass")
        self.skip = QCheckBox("S&kip incomplete patterns")
        self.scale.setChecked(base["scale"] != "none")
        self.shuffle.setChecked(base["order"] != "given")
        for box in (self.meaning, self.bias):
            box.activated.connect(self._update)
        for check in (self.scale, self.shuffle, self.skip):
            check.clicked.connect(self._update)
        self._labels: dict[QComboBox, QLabel] = {}
        boxes: list[QWidget] = []
        for text, box in (
            ("&Sheet", self.sheet),
            ("T&argets", self.meaning),
            ("Add &x0", self.bias),
        ):
            self._labels[box] = label = QLabel(text)
            label.setBuddy(box)
            boxes += [label, box]
        self.targets = button("&Targets from a second file…", self._choose_targets)
        self.buttons = dialogs.ok_cancel(self)
        rows = across(*boxes, None), across(self.scale, self.shuffle, self.skip, None)
        last = across(self.targets, self.buttons)
        self.setLayout(down(self.preview, *rows, self.note, last, margin=10))
        self.resize(760, 500)
        self._offer(self.sheet, len(lines.sheets) > 1)
        self._load(lambda: table or find_table(lines))
        self.buttons.button(QDialogButtonBox.StandardButton.Ok).setFocus()

    def _offer(self, box: QComboBox, shown: bool) -> None:
        box.setVisible(shown)
        self._labels[box].setVisible(shown)

    def _work(self, work: Callable[[], Value], then: Callable[[Value], None]) -> None:
        """In place of whatever was being read. Nothing can be accepted until it is done."""
        self.draft = None
        self.buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(False)
        self.note.say(READING)
        self._worker.start(work, then, self._complain)
        self._worker.hurry()

    def _complain(self, error: InputError) -> None:
        self.note.say(error.without_flags, theme.red)
        if SKIP in error.hints:
            self.skip.show()

    def _load(self, find: Callable[[], DataTable]) -> None:
        self.preview.setRowCount(0)
        self.preview.setColumnCount(0)
        self.skip.setChecked(False)
        self.skip.hide()
        self._table = self._own = self.targets_path = None
        bias = self.bias.currentText()

        def read() -> tuple[DataTable, list[str] | InputError]:
            table = find()
            try:
                return table, roles.guess_roles(table, bias=bias)
            except InputError as error:  # the table is shown all the same, to be put right
                return table, error

        self._work(read, lambda found: self._show_own(*found))

    def _show_own(self, table: DataTable, guessed: list[str] | InputError) -> None:
        self._own = table
        if isinstance(guessed, InputError):
            self._show(table, [roles.INPUT] * len(table.columns))
            self._complain(guessed)
        else:
            self._show(table, guessed)
            self._role_changed(None)

    def _choose_targets(self) -> None:
        path = dialogs.file_to_open(self, f"Data files ({dialogs.DATA_FILES})")
        own = self._own
        if not (path and own):
            return
        inputs = [roles.INPUT] * len(own.columns)
        with suppress(InputError):
            inputs = roles.guess_roles(own, bias=self.bias.currentText(), targets_apart=True)

        def show(table: DataTable) -> None:
            self.targets_path = path
            self._show(table, inputs + [roles.TARGET] * (len(table.columns) - len(inputs)))
            self._role_changed(None)

        self._work(partial(with_targets_from, path, own), show)

    def _show(self, table: DataTable, guessed: list[str]) -> None:
        self._table = table
        self.roles = []
        numbers = table.line_numbers[: min(PREVIEW_ROWS, 1 + PREVIEW_CELLS // len(guessed))]
        self.preview.setRowCount(len(numbers) + 1)
        self.preview.setColumnCount(len(guessed))
        self.preview.setVerticalHeaderLabels(["use as", *(f"line {number}" for number in numbers)])
        self.preview.setHorizontalHeaderLabels(
            [h or f"column {c}" for c, h in enumerate(table.headings, 1)]
        )
        for c, role in enumerate(guessed):
            box = choice(f"Role of {table.title(c)}", roles.ROLES)
            self.roles.append(box)
            box.setCurrentText(role)
            box.activated.connect(lambda _, box=box: self._role_changed(box))
            self.preview.setCellWidget(0, c, box)
            for r, text in enumerate(table.columns[c][: len(numbers)], 1):
                item = QTableWidgetItem(text)
                self.preview.setItem(r, c, item)
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
        self._offer(self.meaning, False)

    def _role_changed(self, changed: QComboBox | None) -> None:
        if changed and changed.currentText() == roles.BIAS:  # there is only one
            for box in self.roles:
                if box is not changed and box.currentText() == changed.currentText():
                    box.setCurrentText(roles.INPUT)
        self.meaning.clear()
        self._update()

    def _update(self) -> None:
        table = self._table
        if (table) is None:
            return
        chosen = [box.currentText() for box in self.roles]
        self._offer(self.bias, roles.BIAS not in chosen)
        options = Options(
            chosen,
            "" if roles.BIAS in chosen else self.bias.currentText(),
            self.meaning.currentIndex() if self.meaning.count() else None,
            *(check.isChecked() for check in (self.scale, self.shuffle, self.skip)),
        )
        self._work(partial(preview, table, options, self._base), self._accept)

    def _accept(self, made: Preview) -> None:
        self.draft = made.draft
        if not self.meaning.count():
            self.meaning.addItems(made.meanings)
            self.meaning.setCurrentIndex(made.meaning)
        self._offer(self.meaning, self.meaning.count() > 1)
        for check, advised in ((self.scale, made.needs_scaling), (self.shuffle, made.needs_mixing)):
            text = check.text().removesuffix(" (advised)")
            check.setText(f"{text} (advised)" if advised else text)
        hints = [hint.words for hint in made.hints]
        self.note.say(" ".join([*hints, made.note]), theme.amber if hints else None)
        ok = self.buttons.button(QDialogButtonBox.StandardButton.Ok)
        ok.setEnabled(True)
        ok.setDefault(True)
