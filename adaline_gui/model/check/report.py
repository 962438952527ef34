"""What checking a table found, in words and as JSON."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from adaline_gui.model.check.slips import Slip
from adaline_gui.model.errors import plural
from adaline_gui.model.explain import working
from adaline_gui.model.table.formulas import Formulas
from adaline_gui.model.table.quantities import Cell
from adaline_gui.model.table.sheet import Sheet


class Mistake(NamedTuple):
    cell: Cell
    found: Decimal
    expected: str
    slip: Slip
    on_own_numbers: bool  # it rests on an earlier mistake, and so does `expected`

    @property
    def cause(self) -> str:
        return self.slip.cause


@dataclass
class Report:
    formulas: Formulas
    rows: int  # up to the last that has anything written in it
    worked: int  # how many computed cells were judged
    mistakes: list[Mistake] = field(default_factory=list)
    carried: set[Cell] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)  # how it was read, and remarks on it
    skipped: list[str] = field(default_factory=list)  # each heading or line that was left out

    def __str__(self) -> str:
        found = ["\n  ".join(self.describe(each)) for each in self.mistakes]
        return "\n".join([*found, *self.remarks, self.summary])

    __repr__ = __str__

    @property
    def summary(self) -> str:
        last = working.row_heading(self.formulas, self.rows - 1).lower()
        extent = f"in {plural(self.worked, 'worked cell')}, up to {last}"
        if not self.mistakes:
            return f"No mistakes {extent}."
        carried = f"; {plural(len(self.carried), 'later cell')} only carried forward"
        return f"{plural(len(self.mistakes), 'mistake')} {extent}{carried if self.carried else ''}."

    @property
    def remarks(self) -> list[str]:
        return self.notes + ([f"Left out: {'; '.join(self.skipped)}."] if self.skipped else [])

    def where(self, mistake: Mistake) -> str:
        row, column = mistake.cell
        return f"Row {row + 1:,} ({working.row_heading(self.formulas, row).lower()}), {column.name}"

    def describe(self, mistake: Mistake, with_value: bool = True) -> list[str]:
        """What is wrong and the likely cause; then the right value and its working."""
        found = f"{self.where(mistake)}: you have {mistake.found:f}"
        if not with_value:
            return [f"{found}, which is not right.", mistake.slip.words]
        should = "your own numbers give" if mistake.on_own_numbers else "it should be"
        right = working.explain(self.formulas, mistake.cell)
        lines = [f"{found}, but {should} {mistake.expected}.", mistake.slip.words]
        lines.append(f"With no earlier mistake, {right}" if mistake.on_own_numbers else right)
        if mistake.cause == "wrong-unit":
            lines.append(working.row_remark(self.formulas, mistake.cell.row))
        return lines

    def as_json(self) -> dict[str, Any]:
        mistakes = [
            {
                "row": each.cell.row + 1,
                "column": each.cell.column.name,
                "found": float(each.found),
                "expected": float(each.expected),
                "cause": each.cause,
            }
            for each in self.mistakes
        ]
        counts = {"carried": len(self.carried), "worked": self.worked, "rows": self.rows}
        return {"mistakes": mistakes, **counts, "skipped": self.skipped, "notes": self.notes}


class HandIn(NamedTuple):
    file: str
    report: Report | None
    unread: str = ""  # why there is no report

    def as_json(self) -> dict[str, Any]:
        return {
            "file": self.file,
            **(self.report.as_json() if self.report else {"unread": self.unread}),
        }


def mark_sheet(hand_ins: Sequence[HandIn], caption: str) -> Sheet:
    lines = []
    for file, report, unread in hand_ins:
        line = [file, "", "", "", "", "", unread]
        if report:
            line[1:4] = map(str, (report.rows, report.worked, len(report.mistakes)))
            line[6] = f"Left out: {'; '.join(report.skipped)}." if report.skipped else ""
        if report and report.mistakes:
            (row, column), found, expected, slip, _ = report.mistakes[0]
            line[4:6] = f"row {row + 1}, {column.name}: {found:f} for {expected}", slip.cause
        lines.append(line)
    headings = ["file", "rows", "worked", "mistakes", "first mistake", "cause", "remark"]
    return Sheet(headings, [lines], caption, text_columns=[0, 4, 5, 6])
