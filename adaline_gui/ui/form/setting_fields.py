"""A labelled field for each setting, and the More settings fold that holds most of them."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QFormLayout, QLabel, QScrollArea, QWidget

from adaline_gui.figures import theme
from adaline_gui.model.form import edits
from adaline_gui.model.form.draft import Draft
from adaline_gui.model.problem.settings import SETTINGS, applies, contradictions, has_tolerance
from adaline_gui.ui.document import Document
from adaline_gui.ui.form.words import GROUPS, VALUES
from adaline_gui.ui.widgets import Field, button, choice, named

IN_VIEW = {"eta": "e&ta", "passes": "&passes (epochs)"}
BIAS_HELP = "The bias input x0. It is an ordinary column, so its cells can be edited too."


class SettingField:
    def __init__(self, document: Document, name: str, label: str) -> None:
        self.document = document
        self.name = name
        self._before_choice = document.draft
        self._after_choice: Draft | None = None
        choices = VALUES["bias"] if name == "bias" else SETTINGS[name].choices
        self.widget: QComboBox | Field
        if choices:
            self.widget = box = choice(label)
            for value in choices:
                box.addItem(VALUES.get(name, {}).get(value, value), value)
            box.activated.connect(lambda: self._chosen(box.currentData()))
            box.setSizeAdjustPolicy(
                QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
            )
        else:
            self.widget = named(Field(), label.replace("&", ""))
            self.widget.textEdited.connect(self._typed)
        self.widget.setToolTip(BIAS_HELP if name == "bias" else f"{name}: {SETTINGS[name].help}")
        self.widget.setMinimumWidth(50)
        self.label = QLabel(label)
        self.label.setToolTip(self.widget.toolTip())
        self.label.setBuddy(self.widget)

    def applies(self, draft: Draft) -> bool:
        if self.name == "tolerance":
            return has_tolerance(draft["stop"])
        # A file may hold a setting that contradicts its network. It must be possible to mend that.
        network = draft.network
        return applies(self.name, network) or self.name in contradictions(draft.settings, network)

    def refresh(self) -> None:
        draft = self.document.draft
        text = self._text(draft)
        for widget in (self.label, self.widget):
            widget.setEnabled(self.applies(draft))
        if isinstance(self.widget, QComboBox):
            self.widget.setPlaceholderText(text)
            self.widget.setCurrentIndex(self.widget.findData(text))
        elif self.widget.text() != text:
            self.widget.setText(text)

    def mark(self, bad: bool) -> None:
        palette = self.label.palette()
        colour = theme.tint(palette, theme.red(palette), 0.3).name()
        style = f"{self.widget.metaObject().className()} {{ background: {colour} }}" if bad else ""
        if style != self.widget.styleSheet():
            self.widget.setStyleSheet(style)
        if bad:
            self.widget.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def _text(self, draft: Draft) -> str:
        if self.name == "bias":
            if not draft.bias:
                return "none"
            x0 = draft.columns[0]
            return x0[0] if len(x0.distinct()) == 1 else "as typed"
        if self.name == "units" and self.applies(draft):
            return draft["units"] or str(len(draft.weights))
        if self.name == "layout" and draft.names.as_in_books:
            return "textbook"
        return draft[self.name]

    def _chosen(self, text: str) -> None:
        """A choice can drop weights. So one straight after another takes that other's place."""
        if self.document.draft is not self._after_choice:
            self._before_choice = self.document.draft
        self.document.edit(lambda _: edits.choose_in_form(self._before_choice, self.name, text))
        self._after_choice = self.document.draft

    def _typed(self, text: str) -> None:
        self.document.edit(lambda draft: edits.change_setting(draft, self.name, text), self)


class MoreSettings(QScrollArea):
    """Every field keeps its place. One that does not apply is greyed."""

    def __init__(self, document: Document) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.fields: dict[str, SettingField] = {}
        self.tab_order: list[QWidget] = []
        tip = "Write random start weights, made from the seed, into the form"
        self.randomise = button("Random weights", lambda: document.edit(edits.reseeded), tip)
        page = QWidget()
        form = QFormLayout(page)
        form.setContentsMargins(0, 0, 6, 0)
        form.setVerticalSpacing(3)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for title, labels in GROUPS.items():
            form.addRow(QLabel(f"<b>{title}</b>"))
            for name, label in labels.items():
                self.fields[name] = field = SettingField(document, name, label)
                form.addRow(field.label, field.widget)
                self.tab_order.append(field.widget)
                if name == "weight-range":
                    form.addRow("", self.randomise)
                    self.tab_order.append(self.randomise)
        self.setWidget(page)

    def refresh(self) -> None:
        for field in self.fields.values():
            field.refresh()
