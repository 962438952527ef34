"""What the form's grids and the table share, so that Qt stays quick with millions of rows."""

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelectionModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    Qt,
)
from PySide6.QtWidgets import QHeaderView, QTableView

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()


class QtRole:
    """Qt's roles as plain numbers, which are much quicker to compare."""

    DisplayRole = Qt.ItemDataRole.DisplayRole.value
    EditRole = Qt.ItemDataRole.EditRole.value
    ToolTipRole = Qt.ItemDataRole.ToolTipRole.value
    AccessibleTextRole = Qt.ItemDataRole.AccessibleTextRole.value


class SizedModel(QAbstractTableModel):
    """A model that grows and shrinks at its ends, so views keep their place and their editor."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows = self.columns = 0

    def rowCount(self, parent: Index = ROOT) -> int:
        return self.rows

    def columnCount(self, parent: Index = ROOT) -> int:
        return self.columns

    def resize(self, rows: int, columns: int) -> None:
        if rows > self.rows:
            self.beginInsertRows(ROOT, self.rows, rows - 1)
            self.rows = rows
            self.endInsertRows()
        elif rows < self.rows:
            self.beginRemoveRows(ROOT, rows, self.rows - 1)
            self.rows = rows
            self.endRemoveRows()
        if columns > self.columns:
            self.beginInsertColumns(ROOT, self.columns, columns - 1)
            self.columns = columns
            self.endInsertColumns()
        elif columns < self.columns:
            self.beginRemoveColumns(ROOT, columns, self.columns - 1)
            self.columns = columns
            self.endRemoveColumns()

    def refresh(self, rows: int, columns: int) -> None:
        self.resize(rows, columns)
        if rows and columns:
            self.dataChanged.emit(self.index(0, 0), self.index(rows - 1, columns - 1))
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, columns - 1)
            self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, min(rows, 100) - 1)


def cheap_headers(view: QTableView, padding: int) -> None:
    """Rows of one height, and headers that never look at every selected cell."""
    rows = view.verticalHeader()
    columns = view.horizontalHeader()
    rows.setMinimumSectionSize(1)
    fit_rows(view, padding)
    for header in (rows, columns):
        header.setSelectionModel(QItemSelectionModel(view.model(), header))
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setHighlightSections(False)
    view.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)


def fit_rows(view: QTableView, padding: int) -> None:
    view.verticalHeader().setDefaultSectionSize(view.fontMetrics().height() + padding)


def selected_spans(view: QTableView) -> tuple[list[range], list[int]]:
    """The rows, as sorted spans, and the columns that the selection touches."""
    boxes = selected_boxes(view)
    spans: list[range] = []
    for top, bottom, _, _ in boxes:
        if spans and top <= spans[-1].stop:
            spans[-1] = range(spans[-1].start, max(bottom, spans[-1].stop))
        else:
            spans.append(range(top, bottom))
    columns = {c for _, _, left, right in boxes for c in range(left, right)}
    return spans, sorted(c for c in columns if not view.isColumnHidden(c))


def selected_box(view: QTableView) -> tuple[range, range]:
    """The rectangle around the selection, or else the current cell."""
    spans, columns = selected_spans(view)
    if not (spans and columns):
        row = max(0, view.currentIndex().row())
        column = max(0, view.currentIndex().column())
        return range(row, row + 1), range(column, column + 1)
    return range(spans[0].start, spans[-1].stop), range(columns[0], columns[-1] + 1)


def selected_boxes(view: QTableView) -> list[tuple[int, int, int, int]]:
    """Each selected rectangle's range of rows and of columns, from the top down."""
    selection = view.selectionModel().selection()
    boxes = (selection.at(k) for k in range(selection.count()))
    return sorted((b.top(), b.bottom() + 1, b.left(), b.right() + 1) for b in boxes if b.isValid())
