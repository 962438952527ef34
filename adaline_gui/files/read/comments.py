"""Tell comments from data. A `#` also starts labels, ids and a spreadsheet's errors."""

import re
from collections.abc import Sequence

from adaline_gui.files.read.words import (
    is_known_name,
    is_sheet_error,
    looks_numeric,
    stands_for_a_number,
)

MARK = re.compile(r"\s*(?:#|%|//|```)+")
SAMPLE = 200  # rows that are enough to tell what patterns look like
_END_MARK = re.compile(r"(?P<word>[^\s,;|]+)[ \t]+#\s(?P<remark>[^\"]*)$")
_CELL_BREAK = re.compile(r"[\t,;|]")

Row = Sequence[str]
Shape = tuple[bool, ...]  # which of the cells after the first hold numbers


def without_end_comments(lines: list[str]) -> tuple[list[str], int]:
    """The lines without a closing `# remark`, and how many had one. `Tank # 1` is a label."""
    matches = {}
    for k, line in enumerate(lines):
        match = _END_MARK.search(line) if "#" in line else None
        if match and not MARK.match(line):
            matches[k] = match
    if not matches:
        return lines, 0

    last_words = {re.split(r"[\s,;|]", line.rstrip())[-1] for line in lines}
    lines = list(lines)
    count = 0
    for k, match in matches.items():
        word = match["word"]
        is_a_whole_cell = looks_numeric(word) or is_known_name(word) or word in last_words
        remark = _CELL_BREAK.split(match["remark"])[0]
        if is_a_whole_cell or len(remark.split()) > 1:
            lines[k] = lines[k][: match.end("word")]
            count += 1
    return lines, count


def comment_rows(rows: Sequence[Row]) -> set[int]:
    """Which rows are comments. One that starts with a mark is data if it reads as the others do."""
    beginnings = {row[0].lstrip()[:3] for row in rows}
    if not any(MARK.match(beginning) for beginning in beginnings):
        return set()
    marked = {k for k, row in enumerate(rows) if MARK.match(row[0])}
    unmarked = [row for k, row in enumerate(rows) if k not in marked]
    patterns = _Patterns([row for row in unmarked if any(map(looks_numeric, row))])
    return {k for k in marked if not patterns.could_include(rows[k])}


class _Patterns:
    """What the rows that are surely patterns look like."""

    def __init__(self, rows: list[Row]) -> None:
        self.shapes = {_shape(row) for row in rows[:SAMPLE]}
        self.first_cells = {row[0].strip() for row in rows}
        self.start_with_labels = not any(map(looks_numeric, self.first_cells))

    def could_include(self, row: Row) -> bool:
        """For a row that starts with a mark."""
        first = row[0].strip()
        bare = MARK.sub("", first, count=1)
        shape = _shape(row)
        if is_sheet_error(first):
            if any(shape):
                return True
            is_only_a_rule = not (bare and shape)  # such as #####, between two parts of the file
            return not is_only_a_rule and self._has_the_width_of(shape)
        if not bare or bare[0].isspace() or not any(shape):
            return False
        if self.shapes and shape not in self.shapes:
            return False
        if self.start_with_labels:
            return bare not in self.first_cells  # or else it is a pattern that was commented out
        return bare.isupper() and not looks_numeric(bare)  # an error in some other language

    def _has_the_width_of(self, shape: Shape) -> bool:
        return not self.shapes or len(shape) in map(len, self.shapes)


def _shape(row: Row) -> Shape:
    cells = list(row[1:])
    while cells and not cells[-1].strip():
        cells.pop()
    return tuple(stands_for_a_number(cell) or not cell.strip() for cell in cells)
