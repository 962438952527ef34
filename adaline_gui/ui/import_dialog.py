"""The preview of a data file: how it was read, with the columns' roles open to change."""

import re
from collections.abc import Callable
from dataclasses import replace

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

from adaline_gui.files import roles
from adaline_gui.files.data_table import DataTable, find_table
from adaline_gui.files.lines import Lines
from adaline_gui.model import analysis, limits
from adaline_gui.model.defaults import with_good_eta
from adaline_gui.model.draft import Draft
from adaline_gui.model.errors import InputError
from adaline_gui.model.problem import resolve
from adaline_gui.model.targets import Class, classes_of, name_of
from adaline_gui.ui import dialogs, theme
from adaline_gui.ui.widgets import Note, across, choice, down, named

PREVIEW_ROWS = 50
MOST_CLASSES = 100


class ImportDialog(QDialog):
    """`read` gives the lines of a sheet, or of the likeliest for "". `base` lends its settings."""

    def __init__(
        self, parent: QWidget, name: str, read: Callable[[str], Lines], base: Draft, comma: bool
    ) -> None:
        lines = read("")
        # A file that cannot be read is refused outright, unless another sheet might do.
        table = find_table(lines, comma) if len(lines.sheets) < 2 else None
        super().__init__(parent)
        self._table = table
        self.setWindowTitle(f"Training set from {name}")
        self._base, self._comma = base, comma
        self.draft: Draft | None = None
        self.roles: list[QComboBox] = []

        self.preview = named(QTableWidget(), "Preview")
        self.preview.setTabKeyNavigation(False)
        self.preview.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.preview.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.note = Note("How it was read", padding=6)
        self.sheet = choice("Sheet", lines.sheets)
        self.sheet.setCurrentText(lines.sheet)
        self.sheet.textActivated.connect(lambda sheet: self._load(lambda: read(sheet)))
        self.positive = choice("Positive class")
        self.bias = choice("Bias input", roles.BIASES)
        self.scale = QCheckBox("S&cale the inputs")
        self.shuffle = QCheckBox("S&huffle each pass")
        self.scale.setChecked(base["scale"] != "none")
        self.shuffle.setChecked(base["order"] != "given")
        for box in (self.positive, self.bias):
            box.activated.connect(self._update)
        for check in (self.scale, self.shuffle):
            check.clicked.connect(self._update)
        self._labels: dict[QComboBox, QLabel] = {}
        options: list[QWidget] = []
        for text, box in (
            ("&Sheet", self.sheet),
            ("Class that is +&1", self.positive),
            ("Add &x0", self.bias),
        ):
            self._labels[box] = label = QLabel(text)
            label.setBuddy(box)
            options += [label, box]
        self.buttons = dialogs.ok_cancel(self)
        row = across(*options, self.scale, self.shuffle, None)
        self.setLayout(down(self.preview, row, self.note, self.buttons, margin=10))
        self.resize(760, 480)
        self._offer(self.sheet, len(lines.sheets) > 1)
        self._load(lambda: lines, self._table)
        self.buttons.button(QDialogButtonBox.StandardButton.Ok).setFocus()

    def _offer(self, box: QComboBox, shown: bool) -> None:
        box.setVisible(shown)
        self._labels[box].setVisible(shown)

    def _load(self, read: Callable[[], Lines], found: DataTable | None = None) -> None:
        self.preview.setRowCount(0)
        self.preview.setColumnCount(0)
        self._table, self.roles = None, []
        try:
            self._table = table = found or find_table(read(), self._comma)
        except InputError as error:
            self._finish(None, str(error))
            return
        try:
            guessed = roles.guess_roles(table, roles.Choices())
        except InputError:  # the user chooses, and `_update` asks them to
            guessed = [roles.INPUT] * len(table.columns)
        numbers = table.line_numbers[:PREVIEW_ROWS]
        self.preview.setRowCount(len(numbers) + 1)
        self.preview.setColumnCount(len(guessed))
        self.preview.setVerticalHeaderLabels(["use as", *(f"line {number}" for number in numbers)])
        self.preview.setHorizontalHeaderLabels(
            [h or f"column {c}" for c, h in enumerate(table.headings, 1)]
        )
        for c, role in enumerate(guessed):
            self.roles.append(box := choice(f"Role of {table.title(c)}", roles.ROLES))
            box.setCurrentText(role)
            box.activated.connect(lambda _, box=box: self._role_changed(box))
            self.preview.setCellWidget(0, c, box)
            for r, text in enumerate(table.columns[c][:PREVIEW_ROWS], 1):
                self.preview.setItem(r, c, item := QTableWidgetItem(text))
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
        self._role_changed(None)

    def _role_changed(self, changed: QComboBox | None) -> None:
        if changed and changed.currentText() in (roles.TARGET, roles.BIAS):  # there is one of each
            for box in self.roles:
                if box is not changed and box.currentText() == changed.currentText():
                    box.setCurrentText(roles.INPUT)
        self.positive.clear()
        self._update()

    def _update(self) -> None:
        if (table := self._table) is None:
            return
        chosen = [box.currentText() for box in self.roles]
        self._offer(self.bias, roles.BIAS not in chosen)
        try:
            data = roles.make_draft(
                table, chosen, "" if roles.BIAS in chosen else self.bias.currentText()
            )
            draft = self._with_settings(data)
        except InputError as error:
            self._finish(None, re.sub(r" \(--\w+\)", "", str(error)))
        else:
            self._finish(draft, f"{roles.describe(table, chosen, data)} eta = {draft['eta']}.")

    def _with_settings(self, data: Draft) -> Draft:
        base = self._base
        if not self.positive.count():
            self._list_classes(classes_of(data.columns[-1], False))
        same_shape = (base.width, base.bias) == (data.width, data.bias)
        draft = replace(
            base,
            columns=data.columns,
            headings=data.headings,
            bias=data.bias,
            weights=base.weights if same_shape else (),
            tries=base.tries if same_shape else (),
        ).with_settings(
            positive=self.positive.currentData() or "",
            passes=str(min(base.whole("passes") or 100, limits.ROWS // data.patterns)),
            scale="none",
            order="given",
        )
        as_is = resolve(draft, self._comma)
        for check, needed in (
            (self.scale, analysis.needs_scaling),
            (self.shuffle, analysis.needs_shuffling),
        ):
            check.setText(check.text().removesuffix(" (advised)") + " (advised)" * needed(as_is))
        draft = draft.with_settings(
            scale="standard" if self.scale.isChecked() else "none",
            order="shuffled" if self.shuffle.isChecked() else "given",
        )
        keeps_eta = "eta" in base.settings and as_is.settings.eta < analysis.safe_eta(as_is)
        return draft if keeps_eta else with_good_eta(draft, self._comma)

    def _list_classes(self, classes: list[Class]) -> None:
        labelled = isinstance(classes[0], str)
        if not labelled:
            self.positive.addItem("none: use the numbers", "")
        if labelled or len(classes) <= MOST_CLASSES:
            for name in map(name_of, classes[:MOST_CLASSES]):
                self.positive.addItem(name, name)
        self.positive.setCurrentIndex(int(labelled and len(classes) == 2))
        self._offer(self.positive, self.positive.count() > 1)

    def _finish(self, draft: Draft | None, text: str) -> None:
        self.draft = draft
        self.note.say(text, None if draft else theme.red)
        self.buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(draft is not None)
