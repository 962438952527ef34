"""The parts of the benchmark that need a process and a window of their own. `run.py` calls this."""

import os
import sys
import time

from PySide6.QtCore import QAbstractTableModel, QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow, QTableView


class ExitWhenPainted(QObject):
    def eventFilter(self, _, event):
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, lambda: os._exit(0))
        return False


class BareModel(QAbstractTableModel):
    display = Qt.ItemDataRole.DisplayRole.value

    def rowCount(self, parent=None):
        return 400

    def columnCount(self, parent=None):
        return 12

    def data(self, index, role):
        return "-0.10" if role == self.display else None


def our_window():
    from adaline_gui.ui.app import open_window

    return open_window(app, None)


def settle():
    for _ in range(20):
        time.sleep(0.01)
        app.processEvents()


def launch():
    window = our_window()
    window.table.viewport().installEventFilter(ExitWhenPainted(window))
    app.exec()


def bare():
    import numpy  # noqa: F401

    window = QMainWindow()
    window.resize(1240, 680)
    window.installEventFilter(ExitWhenPainted(window))
    window.show()
    app.exec()


def best_to_painted(action):
    settle()
    times = []
    for _ in range(40):
        start = time.perf_counter()
        action()
        app.processEvents()
        app.processEvents()
        times.append(time.perf_counter() - start)
    return min(times)


def go():
    window = our_window()
    ours = best_to_painted(window.results.go)
    view, model = QTableView(), BareModel()
    view.setModel(model)
    view.resize(window.table.size())
    view.verticalHeader().setMinimumSectionSize(1)
    view.verticalHeader().setDefaultSectionSize(window.table.rowHeight(0))
    view.horizontalHeader().setDefaultSectionSize(window.table.columnWidth(0))
    view.show()
    print(ours, best_to_painted(lambda: (model.beginResetModel(), model.endResetModel())))


def long(install):
    """Scroll and select all through a whole run, then run again and stop."""
    import random
    import resource

    if install == "plain":
        sys.modules["numba"] = None
    window = our_window()
    results, table = window.results, window.table
    settle()
    window.document.edit(lambda draft: draft.with_settings(passes="1000000"))
    from adaline_gui.model import edits

    window.document.edit(lambda d: edits.put_patterns(d, 4, 1, [["0.5", "0.8", "1"]] * 6))
    stalls = []

    def timed(action):
        start = time.perf_counter()
        action()
        app.processEvents()
        stalls.append(time.perf_counter() - start)

    def scroll():
        table.verticalScrollBar().setValue(random.randrange(table.model().rowCount()))

    timed(results.go)
    while results.running:
        timed(scroll if len(stalls) % 20 else table.selectAll)
    assert table.model().rowCount() == 10_000_000
    for action in [scroll, table.selectAll] * 20 + [results.go, results.stop]:
        timed(action)
    print(max(stalls), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000)


if __name__ == "__main__":
    app = QApplication([])
    {"launch": launch, "bare": bare, "go": go, "long": long}[sys.argv[1]](*sys.argv[2:])
