"""A table of text on its way to an export."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from adaline_gui.model.numbers import with_mark

Page = list[list[str]]
_PLAIN_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?(e[-+]?[0-9]+)?")


def drop_decimals(page: Page, columns: Sequence[int]) -> Page:
    for c in columns:
        for row in page:
            row[c] = row[c].partition(".")[0]
    return page


@dataclass(frozen=True)
class Sheet:
    """Cells are numbers with a decimal point, except in `text_columns`."""

    headings: Sequence[str]
    pages: Iterable[Page]  # a long table's are made one by one, and can be read only once
    caption: str = ""
    text_columns: Sequence[int] = ()
    bare: bool = False  # leave the headings out, where a format can do without
    whole_columns: Sequence[int] = ()  # a document shows these without decimals
    legend: str = ""  # the end of the caption, with the user's own words in it
    remarks: Mapping[int, str] = field(default_factory=dict)  # a report puts each under its row

    def title(self, mark: str) -> str:
        return f"{with_mark(self.caption, mark)} {self.legend}".strip()

    def written(
        self, mark: str, escape: Callable[[str], str], is_document: bool = False
    ) -> Iterator[Page]:
        """The pages, with `mark` as the decimal mark and with text made safe by `escape`."""
        for page in self.pages:
            if self.text_columns or self.whole_columns:  # another writer may share the page
                page = [list(row) for row in page]
            if is_document:
                drop_decimals(page, self.whole_columns)
            texts = [[escape(row[c]) for row in page] for c in self.text_columns]
            if mark != ".":
                page = ["\0".join(row).replace(".", mark).split("\0") for row in page]
            for c, cells in zip(self.text_columns, texts, strict=True):
                for row, cell in zip(page, cells, strict=True):
                    row[c] = cell
            yield page


def sheet_of_rows(headings: Sequence[str], rows: Page, caption: str = "") -> Sheet:
    """A short table. Any column with something other than numbers in it is text."""
    columns = enumerate(zip(*rows, strict=True))
    text_columns = [c for c, cells in columns if not _are_numbers(cells)]
    return Sheet(headings, [rows], caption, text_columns)


def sheet_of_columns(columns: Mapping[str, Sequence[str]], caption: str) -> Sheet:
    """Likewise, from each column's cells. Columns with nothing in them are left out."""
    filled = {heading: cells for heading, cells in columns.items() if any(cells)}
    rows = [list(row) for row in zip(*filled.values(), strict=True)]
    return sheet_of_rows(list(filled), rows, caption)


def _are_numbers(cells: Iterable[str]) -> bool:
    return all(not cell or _PLAIN_NUMBER.fullmatch(cell) for cell in set(cells))
