"""Colours that read on a light or a dark palette, and without colour vision."""

from PySide6.QtGui import QColor, QPalette


def is_dark(palette: QPalette) -> bool:
    return palette.base().color().lightness() < 128


def red(palette: QPalette) -> QColor:
    return QColor("#ff9580" if is_dark(palette) else "#b3261e")


def blue(palette: QPalette) -> QColor:
    return QColor("#56b4e9" if is_dark(palette) else "#0072b2")


def amber(palette: QPalette) -> QColor:
    return QColor("#f0b030" if is_dark(palette) else "#d08400")


def tint(palette: QPalette, colour: QColor, strength: float) -> QColor:
    """The background of a table, moved part of the way to `colour`."""
    base = palette.base().color()
    channels = (QColor.red, QColor.green, QColor.blue)
    return QColor(*(round(of(base) + strength * (of(colour) - of(base))) for of in channels))


def grey(palette: QPalette, strength: float) -> QColor:
    return tint(palette, palette.text().color(), strength)


def series(palette: QPalette) -> list[QColor]:
    """For classes and for curves. These are Okabe and Ito's, apart from their lightness."""
    others = (
        ["#3fc9a0", "#e69fc4", "#ff8a4d", "#b0b0b0"]
        if is_dark(palette)
        else ["#009e73", "#b85a8f", "#c24f00", "#606060"]
    )
    return [blue(palette), amber(palette), *map(QColor, others)]


def paper() -> QPalette:
    palette = QPalette(QColor("white"))
    palette.setColor(QPalette.ColorRole.Base, QColor("white"))
    palette.setColor(QPalette.ColorRole.Text, QColor("black"))
    return palette
