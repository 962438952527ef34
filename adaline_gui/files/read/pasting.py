"""Text from the clipboard, as cells for a grid."""

from typing import NamedTuple

from adaline_gui.files.read.comments import SAMPLE
from adaline_gui.files.read.lines import split_text
from adaline_gui.files.read.words import is_known_name, stands_for_a_number


class Pasted(NamedTuple):
    rows: list[list[str]]
    heading: str = ""  # of a single column


def pasted_block(text: str) -> Pasted:
    """The cells just as they stand. A single column keeps its blanks, and may have a heading."""
    rows = [[cell.strip() for cell in row] for row in split_text(text, as_cells=True).rows]
    if max(map(len, rows), default=0) > 1:
        return Pasted([row for row in rows if row])
    cells = ["".join(row) for row in rows] or [""]
    column = [[cell] for cell in cells]
    if _is_heading(cells[0], set(cells[1 : SAMPLE + 1]) - {""}):
        return Pasted(column[1:], cells[0])
    return Pasted(column)


def top_of_block(text: str) -> Pasted:
    """Enough of a pasted block to tell what kind it is."""
    return pasted_block("\n".join(text.split("\n", SAMPLE)[:SAMPLE]))


def _is_heading(first: str, below: set[str]) -> bool:
    if not first or not below or first in below:
        return False
    is_a_word_over_numbers = all(map(stands_for_a_number, below)) and not stands_for_a_number(first)
    return is_a_word_over_numbers or is_known_name(first)
