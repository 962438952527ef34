"""A hand-worked table as people lay it out, matched to the problem's own columns and rows.

Where a heading or a line could mean two things, the numbers decide.
"""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from adaline_gui.files import disk, problem_file
from adaline_gui.files.read.lines import Lines, read_lines
from adaline_gui.files.read.work_lines import Row, find_work, is_prose
from adaline_gui.files.read.work_places import Placing, placings
from adaline_gui.model import progress
from adaline_gui.model.check.check import check, most_rows, run_for
from adaline_gui.model.check.headings import Headings
from adaline_gui.model.check.report import HandIn, Report
from adaline_gui.model.check.written import number_in
from adaline_gui.model.errors import InputError, quote
from adaline_gui.model.names import printed
from adaline_gui.model.numbers import NUMBER, parse_number
from adaline_gui.model.problem.cells import Cells
from adaline_gui.model.problem.problem import Problem
from adaline_gui.model.run.run import Run
from adaline_gui.model.table.quantities import AFTER, BEFORE, Column, Role

TELLING_ROWS = 12  # the first rows decide, since a mistake spoils what follows it
NEAR = 0.021  # what rounding along the way may do to a number
SEARCHED_ROWS = 2000  # for the row that follows a "…"


@dataclass
class Matched:
    work: dict[str, Cells]  # by the names of `Layout.named`; other columns by their own heading
    headings: dict[str, str] = field(default_factory=dict)  # what the student called each
    notes: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # lines

    def checked(self, problem: Problem) -> Report:
        report = check(problem, self.work)
        report.notes[:0] = self.notes
        report.skipped += self.skipped
        return report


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
    matcher = _Matcher(lines, problem)
    likelier = matcher.matched()
    with suppress(InputError):  # it is reported when the work is checked
        if matcher.chose_a_side and (mistakes := len(likelier.checked(problem).mistakes)):
            other = _Matcher(lines, problem, other_side=True).matched()
            return other if len(other.checked(problem).mistakes) < mistakes else likelier
    return likelier


@lru_cache(maxsize=10_000)
def _value(cell: str) -> tuple[float, float] | None:
    """The number in a cell, and how far off it may honestly be."""
    text = number_in(cell)
    try:
        value = parse_number(text, comma=True) if NUMBER.fullmatch(text) else None
    except InputError:
        return None
    return (
        None
        if value is None
        else (float(value), 0.051 if value.as_tuple().exponent == -1 else NEAR)
    )


class _Matcher:
    def __init__(self, lines: Lines, problem: Problem, other_side: bool = False) -> None:
        self.other_side, self.chose_a_side = other_side, False
        self.problem, self.known = problem, Headings(problem)
        self.table = find_work(lines, self.known)
        meanings = [self.known.meanings(heading) for heading in self.table.headings]
        self.options = {
            c: columns for c, each in enumerate(meanings)
            if (columns := [column for column in each if isinstance(column, Column)])
        }  # fmt: skip
        self.keys = {
            key: c for c, each in reversed(list(enumerate(meanings))) for key in each
            if isinstance(key, str) and c not in self.options
        }  # fmt: skip
        self._run: Run = run_for(problem, 1)

    def matched(self) -> Matched:
        table, rows = self.table, self._patterns()
        if not any(any(row.cells) for row in rows):
            raise InputError("There is no work to check: no line under the headings has numbers.")
        ways = placings(self.problem, rows, self.keys, self._has_only({Role.WEIGHT}), self._find)
        scored = [(self._assign(way), way) for way in ways]
        (_, chosen), placing = max(scored, key=lambda each: each[0][0])
        if placing.note:  # a line for each pass: its error is the pass's, and not one row's
            chosen = {
                c: each for c, each in chosen.items() if each.role not in (Role.MISS, Role.SQUARE)
            }

        chosen = {c: each for c, each in chosen.items() if not self._is_halved(c, each, placing)}

        result = Matched({}, notes=[placing.note] if placing.note else [])
        count = max(placing.rows) + 1
        for c in range(max(len(row.cells) for row in placing.rows.values())):
            heading = "".join(table.headings[c : c + 1]) or f"number {c + 1}"
            cells = [
                "".join(placing.rows[r].cells[c : c + 1]) if r in placing.rows else ""
                for r in range(count)
            ]
            if c in chosen:
                result.skipped += [
                    f"{quote(cell)} under {quote(heading)}"
                    for cell in dict.fromkeys(cells)
                    if is_prose(cell)
                ]
                cells = ["" if is_prose(cell) else cell for cell in cells]
            if c not in self.keys.values() and (any(cells) or c in chosen):
                name = chosen[c].name if c in chosen else f"{heading} "  # the space keeps it apart
                result.work[name], result.headings[name] = Cells(cells), heading
        result.notes += self._readings(chosen)
        left_out = sorted(table.skipped + placing.left_out, key=lambda row: row.line)
        result.skipped += [row.name for row in left_out if any(row.cells)]
        return result

    def _is_halved(self, c: int, column: Column, placing: Placing) -> bool:
        """Some books' E is half the squared error, which is no step of ours."""
        if column.role not in (Role.MISS, Role.SQUARE):
            return False
        square, cells = self.known.layout.square[column.at[0]], sorted(placing.rows.items())
        values = [(place, found[0]) for place, row in cells if (found := _value(row.cells[c]))]
        as_it_is, doubled = (
            sum(
                self._agrees(f"{factor * value:.6f}", place, each)
                for place, value in values[:TELLING_ROWS]
            )
            for factor, each in ((1, column), (2, square))
        )
        return doubled > as_it_is + 1 or doubled > as_it_is == 0

    def _patterns(self) -> list[Row]:
        """Without the lines between passes that hold only weights, or only a total."""
        rows, kept, n = self.table.rows, [], self.problem.patterns
        only_weights, only_errors = map(self._has_only, ({Role.WEIGHT}, {Role.MISS, Role.SQUARE}))
        usual = sum(any(row.cells) and not (only_weights(row) or only_errors(row)) for row in rows)
        has_inputs = any(columns[0].is_given for columns in self.options.values())
        done, title = 0, ""
        for row in rows:
            is_odd = (only_errors(row) and done) or (only_weights(row) and has_inputs)
            if is_odd and 2 * usual >= len(rows) and done % n == 0 and not self._has_pattern(row):
                self.table.skipped.append(row)
                numbers = [row.cells[c] for key, c in self.keys.items() if key == "pass"]
                title = (
                    row.pass_title
                    or "".join(filter(str.isdecimal, "".join(numbers))).lstrip("0")[:9]
                )
                title = title if only_weights(row) else ""
            else:
                kept.append(row)
                if any(row.cells):
                    has_own = "pass" in self.keys and row.cells[self.keys["pass"]]
                    row.pass_title = row.pass_title or ("" if has_own else title)
                    done, title = done + 1, ""
        return kept

    def _has_pattern(self, row: Row) -> bool:
        return "pattern" in self.keys and row.cells[self.keys["pattern"]].strip("0 ") != ""

    def _has_only(self, roles: set[Role]) -> Callable[[Row], bool]:
        def test(row: Row) -> bool:
            filled = [columns for c, columns in self.options.items() if _value(row.cells[c])]
            return bool(filled) and all(any(each.role in roles for each in cs) for cs in filled)

        return test

    def _agrees(self, cell: str, place: int, column: Column) -> bool:
        if (found := _value(cell)) is None:
            return False
        if place >= self._run.rows and self._run.stopped != "diverged":
            self._run = run_for(self.problem, max(place + 1, min(2 * place, self._most_rows)))
        if place >= self._run.rows:
            return False
        rows = self._run.block(place)
        return abs(float(column.values(rows)[place - rows.first]) - found[0]) <= found[1]

    @property
    def _most_rows(self) -> int:
        return min(SEARCHED_ROWS, most_rows(self.problem))

    def _find(self, row: Row, first: int) -> int | None:
        """The first place from `first` on that best fits the row, if most of its numbers do."""
        filled = {c: columns for c, columns in self.options.items() if _value(row.cells[c])}
        best, most = None, len(filled) // 2
        for place in range(first, self._most_rows):
            progress.stop_if_cancelled()
            fitting = sum(
                any(self._agrees(row.cells[c], place, each) for each in columns)
                for c, columns in filled.items()
            )
            if fitting > most:
                best, most = place, fitting
            if most == len(filled):
                break
        return best

    def _assign(self, placing: Placing) -> tuple[float, dict[int, Column]]:
        """A meaning for each column, and how well the numbers bear those out."""
        filled = [(place, row) for place, row in sorted(placing.rows.items()) if any(row.cells)]
        scores = {
            (c, column): sum(
                self._agrees(row.cells[c], place, column) / (k + 1)
                for k, (place, row) in enumerate(filled[:TELLING_ROWS])
            )
            for c, columns in self.options.items()
            for column in columns
        }
        for c, column in self._against_the_grain(scores):
            del scores[c, column]
        chosen: dict[int, Column] = {}
        taken, total = set(), 0.0
        for (c, column), score in sorted(scores.items(), key=lambda each: -each[1]):
            if c not in chosen and column not in taken:
                chosen[c], total = column, total + score
                taken.add(column)
        return total, dict(sorted(chosen.items()))

    def _against_the_grain(
        self, scores: dict[tuple[int, Column], float]
    ) -> list[tuple[int, Column]]:
        """Weights that do not say so are all from before the update, or all from after it."""
        twins = Counter(tuple(columns) for columns in self.options.values())
        unsure = [
            (c, column)
            for c, column in scores
            if column.role is Role.WEIGHT
            and {BEFORE, AFTER} <= {each.quantity for each in self.options[c]}
            and (
                twins[tuple(self.options[c])] == 1 or any(each.is_given for each in self.options[c])
            )
        ]
        before, after = (
            sum(scores[each] for each in unsure if each[1].quantity is q) for q in (BEFORE, AFTER)
        )
        steps = [
            c for c, columns in self.options.items() if columns[0].role in (Role.NET, Role.CHANGE)
        ]
        usual = self.known.layout.after if not (steps and unsure) else unsure[-1][0] > min(steps)
        is_after = (usual if before == after else after > before) != self.other_side
        self.chose_a_side = bool(unsure)
        has_both = any(
            count > 1 and not any(each.is_given for each in cs)
            for cs, count in twins.items()
            if cs[0].role is Role.WEIGHT
        )
        return (
            []
            if has_both
            else [each for each in unsure if each[1].quantity is (BEFORE if is_after else AFTER)]
        )

    def _readings(self, chosen: dict[int, Column]) -> list[str]:
        """How each heading that could have meant something else was read."""
        parts, sides = [], set()
        for c, column in chosen.items():
            heading, kinds = self.table.headings[c], {each.quantity for each in self.options[c]}
            if column.role is Role.WEIGHT and {BEFORE, AFTER} <= kinds:
                sides.add("after" if column.quantity is AFTER else "before")
            elif len(self.options[c]) > 1 and heading != column.name:
                parts.append(f"{quote(heading)} as {printed(column.name)}")
        if len(sides) == 1:
            parts.append(f"the weights as those {sides.pop()} each update")
        return [f"Read {'; '.join(parts)}."] if parts else []
