"""Set the application up, and open its window."""

import signal
import sys
import traceback
from importlib.resources import files
from types import TracebackType

from PySide6.QtCore import QLocale, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from adaline_gui.model.numbers import System
from adaline_gui.ui import dialogs, menus, text_size
from adaline_gui.ui.window import Window


def new_window() -> Window:
    window = Window()
    menus.build(window)
    return window


def open_window(app: QApplication, source: str | None) -> Window:
    app.setOrganizationName("adaline-gui")
    app.setApplicationName("adaline-gui")
    app.setWindowIcon(QIcon(str(files("adaline_gui") / "resources" / "icon.svg")))
    if sys.platform == "win32":
        import ctypes

        # Without an id, the taskbar shows Python's icon.
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID("adaline-gui")
        app.setStyle("Fusion")  # it has a dark form on every version of Windows
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C in the terminal
    System.comma = QLocale.system().decimalPoint() == ","
    text_size.change(0)
    window = new_window()
    report_exceptions(window)
    window.show()
    QTimer.singleShot(0, lambda: window.files.begin(source))
    return window


def report_exceptions(window: Window) -> None:
    """Show a fault in a dialog, and carry on with the form as it is."""
    showing = False

    def hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        nonlocal showing
        sys.__excepthook__(kind, error, trace)
        if not showing:  # a fault in painting would come again behind its own dialog
            showing = True
            details = "".join(traceback.format_exception(error))
            text = "Something went wrong inside the program. What you typed is still in the form."
            dialogs.warn(window, text, details)
            showing = False

    sys.excepthook = hook
