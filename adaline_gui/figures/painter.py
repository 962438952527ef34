"""A painter whose lines look the same in every program that opens a saved picture."""

from typing import Any

from PySide6.QtCore import QLineF
from PySide6.QtGui import QPainter, QPainterPath


class PortablePainter(QPainter):
    """A plot is drawn in the units of its axes, with pens that ignore that scale.

    Qt writes such a pen into an SVG file in a way that most programs do not know, and they draw a
    line as a broad band. So here each path is first put into the units of the page.
    """

    def drawLine(self, *ends: Any) -> None:
        line = QLineF(*ends)
        path = QPainterPath(line.p1())
        path.lineTo(line.p2())
        self.drawPath(path)

    def drawPath(self, path: Any) -> None:
        pen = self.pen()
        if not pen.isCosmetic():
            super().drawPath(path)
            return
        on_the_page: QPainterPath = self.worldTransform().map(path)
        pen.setCosmetic(False)
        pen.setWidthF(max(1.0, pen.widthF()))
        self.save()
        self.setWorldMatrixEnabled(False)
        self.setPen(pen)
        super().drawPath(on_the_page)
        self.restore()
