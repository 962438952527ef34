"""The left of the window: start weights, training set, eta, passes and Go."""

from dataclasses import replace
from itertools import pairwise

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtWidgets import QGroupBox, QToolButton, QWidget

from adaline_gui.figures import theme
from adaline_gui.model.errors import InputError, shortened
from adaline_gui.model.form import edits
from adaline_gui.model.form.draft import Draft
from adaline_gui.model.form.edits import Block
from adaline_gui.model.problem.settings import SETTINGS
from adaline_gui.ui.document import Document
from adaline_gui.ui.form.setting_fields import IN_VIEW, MoreSettings, SettingField
from adaline_gui.ui.form.training_set import TrainingSet
from adaline_gui.ui.grid import Grid, cell_of
from adaline_gui.ui.results import Results
from adaline_gui.ui.widgets import Field, Note, across, button, down, native_keys

UNITS_IN_VIEW = 4
STOP_AFTER = 300  # ms; any sooner, and a double click on Go would stop its own run


class Form(QWidget):
    def __init__(self, document: Document, results: Results) -> None:
        super().__init__()
        self.document = document
        self.results = results
        self.weights = Grid("Start weights")
        self.weights.cell = lambda row, c: cell_of(document.draft.weights, row, self._weight_at(c))
        self.weights.row_label = self._unit_label
        self.weights.edited.connect(self._put_weights)
        self.weights.refused.connect(document.refused)
        self.weights.horizontalScrollBar().rangeChanged.connect(self._fit_weights)
        self.output_unit = Note("Output unit")
        weights_box = QGroupBox("Start weights")
        weights_box.setLayout(down(self.weights, self.output_unit, margin=6))

        self.training_set = TrainingSet(document)
        self.fields = {name: SettingField(document, name, label) for name, label in IN_VIEW.items()}
        eta, passes = self.fields.values()
        for field in (eta, passes):
            assert isinstance(field.widget, Field)
            field.widget.returnPressed.connect(results.go)
        self.more: MoreSettings | None = None  # made when it is first unfolded
        self.fold = QToolButton(autoRaise=True)
        self.fold.setCheckable(True)
        self.fold.setArrowType(Qt.ArrowType.RightArrow)
        self.fold.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.fold.toggled.connect(self._unfold)
        self.go = button("Go", self._go_or_stop, f"Work the table ({native_keys('Ctrl+Enter')})")
        self.go.setDefault(True)
        self.go.setMinimumSize(110, 30)
        self.message = Note("Message", padding=6)
        self.message.hide()
        self._column = down(
            weights_box,
            self.training_set,
            across(eta.label, eta.widget, passes.label, passes.widget),
            across(self.fold, None, self.go),
            self.message,
            grows=self.training_set,
        )
        self.setLayout(self._column)

        self._long = QTimer(self, singleShot=True, interval=STOP_AFTER)
        self._long.timeout.connect(self._label_go)
        document.changed.connect(self.refresh)
        document.refused.connect(self.point_out)
        results.started.connect(self._started)
        results.progressed.connect(self._label_go)
        self.refresh()

    def refresh(self) -> None:
        draft = self.document.draft
        self._clear_marks()
        one_unit = draft.names.of_one_unit
        count = max(map(len, draft.weights))
        names = [one_unit.weight(0, self._weight_at(column)) for column in range(count)]
        self.weights.verticalHeader().setVisible(
            bool(draft.names.unit_mark(0)) or len(draft.weights) > 1
        )
        self.weights.show_cells(len(draft.weights), names)
        self._fit_weights()
        fixed = draft.layers_for(len(draft.unit_names)).equation()
        self.output_unit.setVisible(bool(fixed))
        self.output_unit.say(f"Fixed: {fixed}")
        self.training_set.refresh()
        for name in IN_VIEW:
            self.fields[name].refresh()
        if self.more:
            self.more.refresh()
        others = sum(name not in IN_VIEW for name in draft.settings)
        self.fold.setText(f"&More settings ({others} changed)" if others else "&More settings")

    def point_out(self, error: InputError) -> None:
        """Name a bad field, mark it and give it the focus."""
        self._clear_marks()
        self.message.say(str(error), theme.red)
        self.message.show()
        if error.field in SETTINGS:
            if error.field not in IN_VIEW:
                self.fold.setChecked(True)
            self.fields[error.field].mark(True)
            if self.more:
                self.more.ensureWidgetVisible(self.fields[error.field].widget)
        elif error.field == "weights":
            shown = [self._weight_at(c) for c in range(self.weights.cells.columns)]
            column = shown.index(error.column) if error.column in shown else 0
            self.weights.point_out(replace(error, column=column))
        elif error.field == "patterns":
            self.training_set.point_out(error)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            QTimer.singleShot(0, self, self._fit_weights)

    def _clear_marks(self) -> None:
        if not self.message.isHidden():
            self.message.hide()
            self.weights.clear_marks()
            self.training_set.grid.clear_marks()
            for field in self.fields.values():
                field.mark(False)

    def _unit_label(self, row: int) -> str:
        draft = self.document.draft
        names = draft.unit_names
        if len(names) > 1 and len(names) == len(draft.weights) and row < len(names):
            return shortened(names[row], 12)
        return f"unit {row + 1}"

    def _weight_at(self, column: int) -> int:
        """The grid has the weights in the table's order, and the draft has the bias first."""
        draft = self.document.draft
        if draft.has_bias_last and column < draft.width:
            return (column + 1) % draft.width
        return column

    def _put_weights(self, row: int, column: int, block: Block, typing: object) -> None:
        def put(draft: Draft) -> Draft:
            shift = 1 if draft.has_bias_last else 0
            shown = edits.put_weights(edits.turn_weights(draft, shift), row, column, block)
            return edits.turn_weights(shown, -shift)

        self.document.edit(put, typing)

    def _fit_weights(self) -> None:
        grid = self.weights
        bar = self.weights.horizontalScrollBar()
        rows = min(grid.cells.rows, UNITS_IN_VIEW) * grid.verticalHeader().defaultSectionSize()
        frame = grid.horizontalHeader().sizeHint().height() + 2 * grid.frameWidth()
        grid.setFixedHeight(rows + frame + bar.sizeHint().height() * (bar.maximum() > 0))

    def _unfold(self, is_open: bool) -> None:
        if not self.more:
            self.more = MoreSettings(self.document)
            self.fields |= self.more.fields
            self._column.insertWidget(self._column.indexOf(self.message), self.more, 2)
            self.more.refresh()
            for first, second in pairwise([self.go, *self.more.tab_order]):
                QWidget.setTabOrder(first, second)
        self.more.setVisible(is_open)
        self.fold.setArrowType(Qt.ArrowType.DownArrow if is_open else Qt.ArrowType.RightArrow)

    def _started(self) -> None:
        self._clear_marks()
        self._long.start()
        self._label_go()

    @property
    def _offers_stop(self) -> bool:
        return self.results.running and not self._long.isActive()

    def _label_go(self) -> None:
        self.go.setText("Stop" if self._offers_stop else "Go")

    def _go_or_stop(self) -> None:
        if self._offers_stop:
            self.results.stop()
        else:
            self.results.go()
