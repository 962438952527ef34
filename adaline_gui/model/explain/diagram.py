"""What a drawing of the network shows."""

from typing import NamedTuple

from adaline_gui.model.numbers import signed, with_minus
from adaline_gui.model.table.formulas import Formulas
from adaline_gui.model.table.quantities import Cell, Column

MOST_INPUTS, MOST_UNITS = 9, 8
MOST_LABELS = 8  # with more weights than this, only one unit's are labelled


class Diagram(NamedTuple):
    inputs: list[str]
    weights: list[list[str]]  # [unit][input]; "" where there is no room for it
    nets: list[str]
    answers: list[str]  # of the units
    gate: tuple[str, str, str, str] | None  # its weight on each z, its bias, its net, its answer


def diagram_of(formulas: Formulas, row: int | None, unit: int = 0) -> Diagram | None:
    """With the numbers that a row works from, or only names. None if it is too large to draw."""
    problem, layout = formulas.problem, formulas.layout
    if problem.width > MOST_INPUTS or problem.units > MOST_UNITS:
        return None

    def label(column: Column, cell: Cell | None = None) -> str:
        if row is None:
            return column.name
        decimals = 0 if column in layout.whole else problem.settings.decimals
        text = formulas.text(cell or Cell(row, column), decimals)
        return f"{column.name} = {with_minus(text)}"

    labelled = range(problem.units) if problem.start.floats.size <= MOST_LABELS else [unit]
    weights = [
        [label(w, formulas.weight(row or 0, *w.at)) if j in labelled else "" for w in columns]
        for j, columns in enumerate(layout.w)
    ]
    gate = None
    if problem.network.gate:
        bias, weight = map(signed, problem.network.gate.weights(problem.units, problem.needed))
        gate = weight, bias, label(layout.yin[0]), label(layout.y[0])
    answers = [""] * problem.units if problem.targets.fit else list(map(label, layout.z))
    return Diagram(list(map(label, layout.x)), weights, list(map(label, layout.net)), answers, gate)
