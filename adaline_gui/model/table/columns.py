"""The columns of each layout. The table, the exports, the working and the checker use these."""

from collections.abc import Callable
from functools import cached_property
from itertools import chain

from adaline_gui.model.networks.network import Error
from adaline_gui.model.problem.problem import Problem
from adaline_gui.model.table import quantities
from adaline_gui.model.table.quantities import Column, Quantity, Role


class Layout:
    """Every column that a problem has, under the name that its layout gives it."""

    def __init__(self, problem: Problem, after: bool | None = None) -> None:
        """`after` overrides whether the weights are those after each row's update."""
        self._problem = problem
        self.names = names = problem.names
        self.as_in_books = names.as_in_books
        self.after = self.as_in_books if after is None else after
        units = range(names.units)
        outputs = range(names.outputs)
        places = range(names.width)

        def each(indices: range, quantity: Quantity, name: Callable[[int], str]) -> list[Column]:
            return [Column(name(k), quantity, (k,)) for k in indices]

        self.x = each(places, quantities.INPUT, names.input)
        self.dw = [
            [Column(names.change(j, i), quantities.CHANGE, (j, i)) for i in places] for j in units
        ]
        self.w = [[self._weight(dw, self.after) for dw in unit] for unit in self.dw]
        self.d = each(outputs, quantities.TARGET, names.target)
        self.net = self.yin = each(units, quantities.NET, names.net)
        self.z = self.y = each(units, quantities.UNIT_ANSWER, names.answer)
        if problem.network.gate:
            self.yin = each(outputs, quantities.GATE_NET, names.output_net)
            self.y = each(outputs, quantities.GATE_ANSWER, names.output)
        self.miss = each(outputs, quantities.MISS, names.miss)
        self.square = each(outputs, quantities.SQUARE, names.square)

        self.columns = (
            self._as_books_do(problem) if self.as_in_books else self._as_the_old_program()
        )
        self.weights = [column for column in self.columns if column.role is Role.WEIGHT]
        self.places = {column.name: c for c, column in enumerate(self.columns)}

    @cached_property
    def whole(self) -> set[Column]:
        """The columns that books write without decimals, since they never have any."""
        problem = self._problem
        if not self.as_in_books:
            return set()
        if problem.has_whole_weights:
            return {
                each
                for each in (*self.x, *self.columns)
                if each.quantity is not quantities.GATE_NET
            }
        whole = {
            x
            for x, is_whole in zip(self.x, (problem.x % 1 == 0).all(axis=0), strict=True)
            if is_whole
        }
        if not (problem.d.floats % 1).any():
            whole |= {*self.d, *([] if problem.network.is_smooth else [*self.z, *self.y])}
            whole |= {*self.miss} if problem.network.error is Error.WRONG else set()
        return whole

    @property
    def unshown(self) -> list[Column]:
        """On screen and in a report, a fit has no y. The old program's table always had one."""
        problem = self._problem
        return self.y if problem.targets.fit and problem.settings.arithmetic != "original" else []

    @cached_property
    def other_weights(self) -> list[Column]:
        """Those from the other side of the update, which a hand-worked table may have too."""
        return [self._weight(dw, not self.after) for dw in chain(*self.dw)]

    @cached_property
    def named(self) -> dict[str, Column]:
        """Every column there is, shown or not."""
        steps = (self.x, self.d, self.net, self.z, self.yin, self.y, self.miss, self.square)
        return {each.name: each for each in chain(self.columns, *steps, self.other_weights)}

    def _weight(self, dw: Column, after: bool) -> Column:
        unit, place = dw.at
        quantity = quantities.AFTER if after else quantities.BEFORE
        return Column(self.names.weight_at(unit, place, after), quantity, dw.at)

    def _as_the_old_program(self) -> list[Column]:
        return [*self.x, *chain(*self.w), *self.d, *self.net, *self.y, *chain(*self.dw)]

    def _as_books_do(self, problem: Problem) -> list[Column]:
        """With no x0, the bias last, and only the steps that the network's rule goes through."""
        network, first = problem.network, problem.inputs.start
        steps = [*self.net]
        if network.gate:
            steps += [*self.z, *self.yin, *self.y]
        else:
            steps += [] if network.error is Error.NET else self.y
            steps += self.miss if network.learns_from_miss else []
        changes = [column for unit in self.dw + self.w for column in unit[first:] + unit[:first]]
        squares = [] if network.error is Error.WRONG else self.square
        return [*self.x[first:], *self.d, *steps, *changes, *squares]
