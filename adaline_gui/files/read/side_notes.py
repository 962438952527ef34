"""Notes that stand beside a table, past an empty column."""

from itertools import groupby, islice

from adaline_gui.files.read.comments import SAMPLE
from adaline_gui.files.read.words import TARGET_NAMES, folded, looks_numeric

Rows = list[list[str]]


def without_side_notes(rows: Rows) -> tuple[Rows, int]:
    """The rows without such notes, and how many cells those had.

    A column that is filled beside the patterns is no note: it may well be their target.
    """
    numeric = (k for k, row in enumerate(rows) if any(map(looks_numeric, row)))
    sampled = list(islice(numeric, SAMPLE))
    blocks = _blocks_of_columns([rows[k] for k in sampled])
    if len(blocks) < 2:
        return rows, 0

    def numbers_in(block: slice) -> int:
        return sum(_numbers(rows[k][block]) for k in sampled)

    table = max(blocks, key=numbers_in)
    places = [k for k in sampled if _numbers(rows[k][table])]
    patterns = [rows[k] for k in places]
    top = max(0, places[0] - 1)  # the line of headings, if there is one
    kept = [table]
    has_its_target = places[0] > 0 and any(
        folded(cell) in TARGET_NAMES for cell in rows[top][table]
    )
    if not has_its_target:
        kept += [block for block in blocks if _is_filled_beside(patterns, block)]
    start = min(block.start for block in kept)
    stop = max(block.stop for block in kept)

    # A column that seemed empty may have a heading, or a cell further down.
    for row in rows[top:]:
        at_the_edges = row[max(0, start - 1) : start] + row[stop : stop + 1]
        if "".join(at_the_edges).strip():
            return rows, 0
    count = sum(bool(cell.strip()) for row in rows for cell in row[:start] + row[stop:])
    return [row[start:stop] for row in rows], count


def _blocks_of_columns(rows: Rows) -> list[slice]:
    """Each run of columns that have something in them."""
    filled = {c for row in rows for c, cell in enumerate(row) if cell.strip()}
    blocks = []
    for is_filled, group in groupby(range(max(filled, default=0) + 1), filled.__contains__):
        columns = list(group)
        if is_filled:
            blocks.append(slice(columns[0], columns[-1] + 1))
    return blocks


def _numbers(cells: list[str]) -> int:
    return sum(map(looks_numeric, cells))


def _is_filled_beside(patterns: Rows, block: slice) -> bool:
    cells = ["".join(row[block][:1]).strip() for row in patterns]
    return all(cells) or 2 * _numbers(cells) > len(cells)
