"""Start the program, or a bare window that imports numpy, and leave once it is painted."""

import os
import sys

if ours := sys.argv.pop() == "ours":
    from adaline_gui import launch

    launch.import_the_model()  # as `main` does first; here it must come before the hook below
else:
    import numpy  # noqa: F401

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow


class ExitWhenPainted(QObject):
    def eventFilter(self, _, event):
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, lambda: os._exit(0))
        return False


def run_until_painted(app, run=QApplication.exec):
    (window,) = (each for each in app.topLevelWidgets() if isinstance(each, QMainWindow))
    window.installEventFilter(ExitWhenPainted(window))
    run()


QApplication.exec = run_until_painted
if ours:
    launch.main()
else:
    app, window = QApplication([]), QMainWindow()
    window.resize(1240, 680)
    window.show()
    app.exec()
