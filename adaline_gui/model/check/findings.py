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
class Findings:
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
        cells = plural(self.worked, "worked cell")
        last = self._heading(self.rows - 1)
        if not self.mistakes:
            return f"No mistakes in {cells}, up to {last}."
        mistakes = plural(len(self.mistakes), "mistake")
        if not self.carried:
            return f"{mistakes} in {cells}, up to {last}."
        carried = plural(len(self.carried), "later cell")
        return f"{mistakes} in {cells}, up to {last}; {carried} only carried forward."

    @property
    def left_out(self) -> str:
        return f"Left out: {'; '.join(self.skipped)}." if self.skipped else ""

    @property
    def remarks(self) -> list[str]:
        return [remark for remark in [*self.notes, self.left_out] if remark]

    def describe(self, mistake: Mistake, with_value: bool = True) -> list[str]:
        """What is wrong and the likely cause; then the right value and its working."""
        row, column = mistake.cell
        found = f"Row {row + 1:,} ({self._heading(row)}), {column.name}: you have {mistake.found:f}"
        if not with_value:
            return [f"{found}, which is not right.", mistake.slip.words]
        right = working.explain(self.formulas, mistake.cell)
        if mistake.on_own_numbers:
            verdict = f"{found}, but your own numbers give {mistake.expected}."
            right = f"With no earlier mistake, {right}"
        else:
            verdict = f"{found}, but it should be {mistake.expected}."
        lines = [verdict, mistake.slip.words, right]
        if mistake.cause == "wrong-unit":
            lines.append(working.row_remark(self.formulas, row))
        return lines

    def _heading(self, row: int) -> str:
        return working.row_heading(self.formulas.problem, row).lower()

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
    findings: Findings | None
    unread: str = ""  # why there are none

    @property
    def is_clean(self) -> bool:
        return self.findings is not None and not self.findings.mistakes

    def as_json(self) -> dict[str, Any]:
        if not self.findings:
            return {"file": self.file, "unread": self.unread}
        return {"file": self.file, **self.findings.as_json()}


def mark_sheet(hand_ins: Sequence[HandIn], caption: str) -> Sheet:
    headings = ["file", "rows", "worked", "mistakes", "first mistake", "cause", "remark"]
    lines = [[cells.get(name, "") for name in headings] for cells in map(_line, hand_ins)]
    return Sheet(headings, [lines], caption, text_columns=[0, 4, 5, 6])


def _line(hand_in: HandIn) -> dict[str, str]:
    findings = hand_in.findings
    if not findings:
        return {"file": hand_in.file, "remark": hand_in.unread}
    cells = {
        "file": hand_in.file,
        "rows": str(findings.rows),
        "worked": str(findings.worked),
        "mistakes": str(len(findings.mistakes)),
        "remark": findings.left_out,
    }
    if findings.mistakes:
        first = findings.mistakes[0]
        row, column = first.cell
        cells["first mistake"] = (
            f"row {row + 1}, {column.name}: {first.found:f} for {first.expected}"
        )
        cells["cause"] = first.cause
    return cells
