"""How the table is drawn: its cells, its row headings, and the margin with each pass's error."""

from typing import TYPE_CHECKING, Any, cast

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from adaline_gui.ui import theme
from adaline_gui.ui.tabular import Index

if TYPE_CHECKING:
    from adaline_gui.ui.table_view import TableView

RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_SELECTED, _FOCUS = QStyle.StateFlag.State_Selected, QStyle.StateFlag.State_HasFocus
PADDING = 6


class Inks:
    """The table's colours, worked out once for a palette. A stale table is drawn faint."""

    def __init__(self, palette: QPalette, font: QFont, stale: bool) -> None:
        self.faint = theme.grey(palette, 0.35 if stale else 0.58)
        self.text = self.faint if stale else palette.text().color()
        self.wrong = self.faint if stale else theme.red(palette)
        self.bands = (palette.base().color(), theme.grey(palette, 0.055))
        self.rule = theme.grey(palette, 0.2)
        self.source = theme.tint(palette, theme.amber(palette), 0.12 if stale else 0.28)
        self.selection = theme.grey(palette, 0.45) if stale else palette.highlight().color()
        self.selected_text = palette.highlightedText().color()
        self.font, self.bold = font, QFont(font)
        self.bold.setBold(True)


class CellPainter(QStyledItemDelegate):
    def __init__(self, view: "TableView") -> None:
        super().__init__(view)
        self.view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, inks, style = self.view, self.view.inks, cast(Any, option)
        row, c, rect, state = index.row(), index.column(), style.rect, style.state
        line, selected = view.lines.line(row), bool(state & _SELECTED)
        _, kind, at = view.lines.shown[c]
        ink, bold = inks.text, False
        if line.wrong and kind == "y":
            ink, bold = inks.wrong, True
        elif line.updated and kind == "dw":
            ink, bold = (inks.text, True) if line.updated[at[0]] else (inks.faint, False)

        paper = inks.source if (row, c) in view.sources else inks.bands[line.pass_index % 2]
        painter.fillRect(rect, inks.selection if selected else paper)
        if c in view.lines.group_starts:
            painter.fillRect(rect.x(), rect.y(), 1, rect.height(), inks.rule)
        painter.setPen(inks.selected_text if selected else ink)
        painter.setFont(inks.bold if bold else inks.font)
        if state & _FOCUS:
            painter.drawRect(rect.adjusted(1, 1, -2, -2))
        if len(line.cells[c]) > view.lengths[c]:
            view.widen_soon()
        rect.adjust(0, 0, -PADDING, 0)
        painter.drawText(rect, RIGHT, line.cells[c])
        rect.adjust(0, 0, PADDING, 0)


class RowHeadings(QHeaderView):
    """`2.3 ✗`. Qt's own header would size itself by working the last hundred rows."""

    def __init__(self, view: "TableView") -> None:
        super().__init__(Qt.Orientation.Vertical, view)
        self.view = view
        self.setSectionsClickable(True)

    def sizeHint(self) -> QSize:
        problem = self.view.lines.table.problem
        return QSize(
            self.fontMetrics().horizontalAdvance(f"{problem.settings.passes}.{problem.patterns} ✗")
            + 16,
            0,
        )

    def paintSection(self, painter: QPainter, rect: QRect, row: int) -> None:
        inks, line = self.view.inks, self.view.lines.line(row)
        painter.fillRect(rect, inks.bands[line.pass_index % 2])
        painter.setPen(inks.faint)
        mark = self.fontMetrics().horizontalAdvance(" ✗") + 4
        painter.drawText(rect.adjusted(0, 0, -mark, 0), RIGHT, line.label)
        if line.wrong:
            painter.setPen(inks.wrong)
            painter.drawText(rect.adjusted(0, 0, -3, 0), RIGHT, "✗")


class ErrorMargin(QWidget):
    """Each pass's error, beside its last row, however far the table is scrolled sideways."""

    def __init__(self, view: "TableView") -> None:
        super().__init__()
        self.view = view
        self.setAccessibleName("Error of each pass")
        self.length = 0

    def make_room(self, length: int) -> None:
        self.length = max(self.length, length, 5)
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * self.length) + 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        view, area = self.view, self.view.viewport().geometry()
        height, width = view.verticalHeader().defaultSectionSize(), self.width() - 2
        with QPainter(self) as painter:
            painter.setPen(view.inks.faint)
            painter.drawText(QRect(0, 0, width, area.top()), RIGHT, "pass\nerror")
            painter.setClipRect(0, area.top(), self.width(), area.height())
            painter.setPen(view.inks.text)
            for row in view.rows_in_view():
                if text := view.lines.line(row).pass_error:
                    if len(text) > self.length:
                        view.widen_soon()
                    top = area.top() + view.rowViewportPosition(row)
                    painter.drawText(QRect(0, top, width, height), RIGHT, text)
