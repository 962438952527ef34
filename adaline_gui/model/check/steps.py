"""The steps of a hand-worked table: every cell that a student works, whether written or not."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from adaline_gui.model import progress
from adaline_gui.model.check.written import Work
from adaline_gui.model.networks.symbols import Formula, leaves
from adaline_gui.model.table import quantities
from adaline_gui.model.table.formulas import Formulas
from adaline_gui.model.table.quantities import Cell, Role


class Steps:
    def __init__(self, formulas: Formulas, work: Work) -> None:
        self.formulas, self.work, self.written = formulas, work, work.cells
        self.layout = layout = formulas.layout
        self.problem, self.gate = formulas.problem, formulas.network.gate
        self.weights = [*chain(*layout.w)]
        self.formula = lru_cache(maxsize=50_000)(self._formula)
        # Beside the weights after each update, a table may repeat them before the next.
        used = {cell.column for cell in work.cells}
        copies = [column for column in layout.other_weights if column in used]
        squares = [column for column in layout.square if column in used]
        outputs = [*layout.z, *layout.yin, *layout.y] if self.gate else layout.y
        steps = [*layout.x, *layout.d, *layout.net, *outputs, *layout.miss, *squares]
        steps += chain(*layout.dw)
        self.order = [*copies, *steps, *self.weights] if layout.after else [*self.weights, *steps]

    def __iter__(self) -> Iterator[Cell]:
        """In the order in which they are worked, from the start weights on."""
        yield from (Cell(-1, column) for column in self.weights)
        for row in range(self.work.rows):
            progress.stop_if_cancelled()
            yield from (Cell(row, column) for column in self.order)

    def _formula(self, cell: Cell) -> Formula | None:
        """None for what is given. A dw's is as if a gate had chosen its unit."""
        if cell.row < 0:
            return None
        if original := self.copied(cell):
            return original if cell.row else None
        if cell.column.role is Role.CHANGE:
            return quantities.change(self.formulas, cell.row, *cell.column.at)
        return self.formulas.of(cell)

    def copied(self, cell: Cell) -> Cell | None:
        if self.layout.after and cell.column.quantity is quantities.BEFORE:
            return self.formulas.weight(cell.row, *cell.column.at)
        return None

    def sources(self, cell: Cell) -> list[Cell]:
        cells = [leaf for leaf in leaves(self.formula(cell)) if isinstance(leaf, Cell)]
        if self.is_gated(cell):
            cells += [Cell(cell.row, c) for c in (*self.layout.net, *self.layout.z, *self.layout.y)]
        return cells

    def is_gated(self, cell: Cell) -> bool:
        return self.gate is not None and cell.column.role is Role.CHANGE

    def is_exact(self, cell: Cell) -> bool:
        """Whether it is one answer or another, with nothing between to round to."""
        return cell.column.role is Role.ANSWER and not self.formulas.network.is_smooth

    def is_in_plain_sight(self, cell: Cell) -> bool:
        """Whether every number that it is worked from is written down or given."""

        def is_seen(source: Cell) -> bool:
            if source in self.written or self.formula(source) is None:
                return True
            is_slight = source.column.role is Role.MISS or self.is_exact(source)
            return is_slight and self.is_in_plain_sight(source)

        return all(map(is_seen, self.sources(cell)))
