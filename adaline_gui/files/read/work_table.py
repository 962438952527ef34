"""A hand-worked table as people lay it out, matched to the problem's own columns and rows."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from adaline_gui.files import disk, problem_file
from adaline_gui.files.read.lines import Lines, read_lines
from adaline_gui.files.read.work_columns import Matcher
from adaline_gui.files.read.work_lines import is_prose
from adaline_gui.files.read.work_places import Placing
from adaline_gui.model.check.check import check
from adaline_gui.model.check.findings import Findings, HandIn
from adaline_gui.model.errors import InputError, quote
from adaline_gui.model.form.cells import Cells
from adaline_gui.model.names import WorkKey, left_out
from adaline_gui.model.problem.problem import Problem
from adaline_gui.model.table.quantities import Column

TELLING_CELLS = 3000  # the first so many are enough to tell two readings apart


@dataclass
class Matched:
    work: dict[WorkKey, Cells]  # by the names in `Layout.named`
    headings: dict[WorkKey, str] = field(default_factory=dict)  # what the student called each
    notes: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # lines and cells

    def checked(self, problem: Problem) -> Findings:
        findings = check(problem, self.work)
        findings.notes = self.notes + findings.notes
        findings.skipped += self.skipped
        return findings


def load_work(path: Path, problem: Problem, sheet: str = "") -> Matched:
    if path.suffix.lower() == problem_file.SUFFIX:
        draft = problem_file.from_bytes(disk.read_bytes(path))
        return Matched(problem.names.named(draft.work))
    lines = read_lines(path, sheet, as_cells=True)
    matched = read_work(lines, problem)
    if lines.encoding_note:
        matched.notes.append(f"The file was {lines.encoding_note}.")
    return matched


def hand_in(path: Path, problem: Problem, sheet: str = "") -> HandIn:
    """A file that cannot be read is a line of the mark sheet like any other."""
    name = disk.as_text(str(path))
    try:
        return HandIn(name, load_work(path, problem, sheet).checked(problem))
    except InputError as error:
        return HandIn(name, None, error.without_flags)
    except OSError as error:
        return HandIn(name, None, f"{error.strerror or error}.")


def read_work(lines: Lines, problem: Problem) -> Matched:
    """Weights that hardly move fit either side of the update, so then the marking decides."""
    matcher = Matcher(lines, problem)
    likelier = _matched(matcher, *matcher.best_reading())
    if not matcher.unsided_columns:
        return likelier
    with suppress(InputError):  # it is reported when the work is checked
        mistakes = _early_mistakes(likelier, problem)
        if mistakes:
            other = _matched(matcher, *matcher.best_reading(other_side=True))
            if _early_mistakes(other, problem) < mistakes:
                return other
    return likelier


def _early_mistakes(matched: Matched, problem: Problem) -> int:
    rows = max(2, TELLING_CELLS // max(1, len(matched.work)))
    first_rows = {name: cells[:rows] for name, cells in matched.work.items()}
    return len(check(problem, first_rows).mistakes)


def _matched(matcher: Matcher, placing: Placing, chosen: dict[int, Column]) -> Matched:
    result = Matched({})
    if placing.is_by_pass:
        result.notes.append("Each line is taken for the last row of its pass.")
    result.notes += matcher.readings(chosen)

    headings = matcher.table.headings
    for c in range(max(len(line.cells) for line in placing.rows.values())):
        heading = "".join(headings[c : c + 1]) or f"number {c + 1}"
        cells = [""] * (max(placing.rows) + 1)
        for row, line in placing.rows.items():
            cells[row] = line.cell(c)
        name: WorkKey
        if c in chosen:
            name = chosen[c].name
            words = dict.fromkeys(cell for cell in cells if is_prose(cell))
            result.skipped += [f"{quote(cell)} under {quote(heading)}" for cell in words]
            cells = ["" if cell in words else cell for cell in cells]
        elif any(cells) and c not in matcher.keys.values():
            name = left_out(heading, result.work)
        else:
            continue
        result.work[name] = Cells(cells)
        result.headings[name] = heading

    lines = sorted(matcher.table.skipped + placing.left_out, key=lambda line: line.number)
    result.skipped += [line.name for line in lines if not line.is_blank]
    return result
