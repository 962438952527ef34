"""A table for Python: it shows in a notebook, and `pandas.DataFrame` takes it as it is."""

from collections.abc import Callable
from dataclasses import replace

from adaline_gui.files.write import exports
from adaline_gui.model.numbers import Array
from adaline_gui.model.table.sheet import Sheet

SHOWN = 30  # rows


class Frame(dict[str, Array]):
    """An array for each column, to full precision. `sheet` gives some rows as they are shown."""

    def __init__(self, columns: dict[str, Array], sheet: Callable[[list[range]], Sheet]) -> None:
        super().__init__(columns)
        self._sheet = sheet
        self._rows = len(next(iter(columns.values())))

    def __repr__(self) -> str:
        return "".join(exports.table(self._shown(), ".")) + self._footer

    def _repr_html_(self) -> str:
        return "".join(exports.html_table(self._shown(), ".")) + f"<p>{self._footer}</p>"

    @property
    def _footer(self) -> str:
        return f"{min(SHOWN, self._rows)} of {self._rows:,} rows"

    def _shown(self) -> Sheet:
        """The first rows and the last."""
        ends = [range(SHOWN - 5), range(self._rows - 5, self._rows)]
        sheet = self._sheet(ends if self._rows > SHOWN else [range(self._rows)])
        return replace(sheet, pages=[[row for page in sheet.pages for row in page]])
