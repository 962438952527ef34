"""The parts that a report is made of. They are plain data, so a user's text is never markup."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from adaline_gui.model.explain.theory_notes import Note
from adaline_gui.model.numbers import with_mark


@dataclass
class Heading:
    text: str
    kind: str = "heading"


@dataclass
class Paragraph:
    text: str
    lead: str = ""  # a few words in bold that open it
    kind: str = "paragraph"


@dataclass
class Matrix:
    rows: list[list[str]]
    kind: str = "matrix"


@dataclass
class Grid:
    """A table, as it is set on the page."""

    headings: list[str]
    rows: list[list[str]]
    remarks: list[str]  # for each row, a line that runs across the table under it, or ""
    shares: list[float]  # of the width, for each column
    points: float  # the size of its type
    fills_the_width: bool
    is_to_write_in: bool
    kind: str = "grid"


@dataclass
class Figures:
    """Pictures side by side."""

    numbers: list[int]  # their places among the report's pictures
    widths: list[float]  # in points
    beside: list[Grid] = field(default_factory=list)  # a table to their left, if there is one
    kind: str = "figures"


Block = Heading | Paragraph | Matrix | Grid | Figures


def of_theory(notes: Sequence[Note], mark: str) -> list[Block]:
    blocks: list[Block] = []
    for note in notes:
        blocks.append(Paragraph(with_mark(note.text, mark), note.title))
        if note.matrix:
            blocks.append(Matrix([[with_mark(text, mark) for text in row] for row in note.matrix]))
    return blocks
