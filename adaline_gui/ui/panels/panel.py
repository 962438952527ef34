"""What the panels under the table have in common."""

from PySide6.QtCore import SignalInstance
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from adaline_gui.ui.results import Results


class Panel(QWidget):
    """It does no work while it is out of sight."""

    lines = 17.0  # of text: the height that suits it
    fills_the_window = False  # the table makes way for it

    def __init__(self, results: Results) -> None:
        super().__init__()
        self.results = results
        self.document = results.document

    def wanted_height(self) -> int:
        return round(self.lines * self.fontMetrics().lineSpacing())

    def follow(self, *signals: SignalInstance) -> None:
        for signal in signals:
            signal.connect(self._refresh_if_shown)

    def refresh(self) -> None:
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _refresh_if_shown(self) -> None:
        if self.isVisible():
            self.refresh()
