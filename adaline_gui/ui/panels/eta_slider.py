"""A slider that reruns a classroom problem as it moves, with the safe limit marked."""

import math

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSlider, QStyle, QWidget

from adaline_gui.figures import theme
from adaline_gui.model.explain.causes import safe_limit
from adaline_gui.model.numbers import plain
from adaline_gui.model.problem.values import EXACT_WORK
from adaline_gui.ui.results import Results
from adaline_gui.ui.widgets import across, named

STEPS_IN_A_DECADE = 24
BELOW = 60  # steps under the safe limit
ABOVE = 6  # and over it


class _Slider(QSlider):
    limit: float | None = None  # as a place on the slider

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.limit is not None and self.isEnabled():
            handle = self.style().pixelMetric(QStyle.PixelMetric.PM_SliderLength)
            share = (self.limit - self.minimum()) / (self.maximum() - self.minimum())
            left = handle / 2 + share * (self.width() - handle)
            red = theme.red(self.palette())
            with QPainter(self) as painter:
                unsafe = QRectF(left, 0, self.width() - left, self.height())
                painter.fillRect(unsafe, theme.tint(self.palette(), red, 0.25))
                painter.fillRect(QRectF(left - 1, 0, 2, self.height()), red)
        super().paintEvent(event)


class EtaSlider(QWidget):
    def __init__(self, results: Results) -> None:
        super().__init__()
        self.results = results
        self.is_rerunning = False
        self.slider = named(_Slider(Qt.Orientation.Horizontal), "eta, rerun as it moves")
        self.slider.setPageStep(ABOVE)
        self.slider.valueChanged.connect(self._rerun)
        self.label = QLabel()
        self.limit = QLabel()
        self.setLayout(across(self.label, self.slider, self.limit, grows=self.slider))

    def refresh(self) -> None:
        run = self.results.run
        problem = self.results.run.problem
        is_quick = run.cap * problem.weight_count <= EXACT_WORK
        self.slider.setEnabled(is_quick and not self.results.stale)
        self.setToolTip("" if is_quick else "This run is too long to follow a slider.")
        safe = problem.analysis.safe_eta if problem.network.can_diverge else None
        self.label.setText(f"  eta {plain(problem.settings.eta, 3)}")
        self.label.setMinimumWidth(self.fontMetrics().horizontalAdvance("  eta 0.0000"))
        self.limit.setText(f"safe below {safe_limit(problem)}" if safe else "")
        middle = _place(safe or 1.0)
        self.slider.limit = middle if safe else None
        if not self.is_rerunning:
            self.slider.blockSignals(True)
            self.slider.setRange(round(middle) - BELOW, round(middle) + ABOVE)
            self.slider.setValue(round(_place(max(float(problem.settings.eta), 1e-300))))
            self.slider.blockSignals(False)

    def _rerun(self, place: int) -> None:
        results = self.results
        eta = plain(10 ** (place / STEPS_IN_A_DECADE), 2)
        had_selection = results.has_selection
        row = results.row
        column = results.column

        def select_again() -> None:
            if had_selection:
                results.select(row, column)

        self.is_rerunning = True
        try:
            results.document.edit(lambda draft: draft.with_settings(eta=eta), self)
            results.go_then(select_again)
        finally:
            self.is_rerunning = False


def _place(eta: float) -> float:
    return STEPS_IN_A_DECADE * math.log10(eta)
