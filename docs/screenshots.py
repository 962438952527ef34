"""Remake the pictures in assets/: python docs/screenshots.py [FOLDER]"""

import sys
import tempfile
from pathlib import Path

from PySide6.QtCore import QSettings, QTimer
from PySide6.QtGui import QColor, QPalette
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from adaline_gui.ui.window import Window

ASSETS = Path(__file__).parent.parent / "assets"
FOLDER = Path(sys.argv[1]) if len(sys.argv) > 1 else ASSETS


def shoot(widget, name):
    QTest.qWait(300)
    widget.grab().save(str(FOLDER / f"{name}.png"))


def dark_palette():
    palette = QPalette(QColor("#3a3a3d"), QColor("#2d2d30"))
    palette.setColor(QPalette.ColorRole.Base, QColor("#1e1e20"))
    palette.setColor(QPalette.ColorRole.Highlight, QColor("#2a6fb0"))
    return palette


def accept_the_preview():
    dialog = QApplication.activeModalWidget()
    dialog.scale.click()
    dialog.shuffle.click()
    shoot(dialog, "preview")
    dialog.accept()


def main():
    window = Window()
    window.resize(1240, 680)
    window.show()
    window.results.select(2, 10)
    shoot(window, "window")

    panel = window.panels.bring_up("Check my work")
    QApplication.clipboard().setText((ASSETS / "my-work.csv").read_text())
    panel.grid.paste()
    panel.check()
    shoot(window, "check")
    QApplication.clipboard().clear()
    window.document.undo()

    window.files.open_example("or")
    window.panels.bring_up("Working")
    window.form.fold.setChecked(True)
    window.results.select(3, 8)
    shoot(window, "textbook")

    window.form.fold.setChecked(False)
    QTimer.singleShot(0, accept_the_preview)
    window.files.open_path(ASSETS / "fruit.csv")
    window.results.hurry(5)
    window.panels.bring_up("Plots")
    window.results.select(160)
    shoot(window, "plots")

    QApplication.setPalette(dark_palette())
    window.files.open_example("xor-madaline")
    window.results.select(6, 12)
    shoot(window, "madaline")


if __name__ == "__main__":
    app = QApplication([])
    app.setOrganizationName("adaline-gui")
    with tempfile.TemporaryDirectory() as scratch:  # leave the real settings alone
        QSettings.setDefaultFormat(QSettings.Format.IniFormat)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, scratch)
        main()
