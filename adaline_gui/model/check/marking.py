"""Go through a hand-worked table: find the mistakes, and tell them from what they spoil."""

from adaline_gui.model.check.allowance import Allowance
from adaline_gui.model.check.findings import Mistake
from adaline_gui.model.check.habits import Fit
from adaline_gui.model.check.slips import Slip, slips
from adaline_gui.model.check.spans import Span, either
from adaline_gui.model.check.steps import Steps
from adaline_gui.model.table.quantities import NET, Cell, Role

MOST_CAUSES = 200  # later mistakes are marked, but their causes are not looked for
FEW_WEIGHTS = 16  # a written net tells something of each of so few
UNSEEN_ROUNDING = 0.02  # what numbers that were not written down may do to a cell


class Marking:
    def __init__(self, steps: Steps, fit: Fit) -> None:
        self.steps = steps
        self.fit = fit
        self.allowance = Allowance(steps, fit.cuts_off)
        self.mistakes: list[Mistake] = []
        self.carried: set[Cell] = set()  # those that follow rightly from a mistake
        self.cut_off: list[Cell] = []
        self._own: dict[Cell, Span] = {}  # the numbers that the student went on with
        self._corrected: dict[Cell, Span] = {}  # what each mistake should have been
        self._spoiled: set[Cell] = set()  # the mistakes, and all that follows from them
        for cell in steps:
            if cell in steps.written:
                self._mark(cell)
                self._go_on_from_a_copy(cell)
            else:
                self._fill_in(cell)

    def _inherits(self, cell: Cell) -> bool:
        """Whether it is worked from a spoiled cell."""
        return bool(self._spoiled) and not self._spoiled.isdisjoint(self.steps.sources(cell))

    def _fill_in(self, cell: Cell) -> None:
        options = self.allowance.options(cell, self._own.__getitem__)
        self._own[cell] = self.allowance.unwritten(cell, options)
        if self._inherits(cell):
            self._spoiled.add(cell)

    def _mark(self, cell: Cell) -> None:
        written = self.steps.written[cell]
        options = self.allowance.options(cell, self._own.__getitem__)
        fitting = self._fitting(cell, options)
        inherits = self._inherits(cell)
        breaks_the_habit = cell in self.fit.slips
        if breaks_the_habit and not written.could_be(Span.at(options[0].best)):
            options = [Span.at(self.fit.slips[cell])]
            fitting = []

        true = self.allowance.true(cell)
        may_be_cut_off = not (fitting or inherits or breaks_the_habit)
        if written.could_be(true, may_be_cut_off):
            fitting = [*fitting, true]
        elif inherits and fitting:
            self.carried.add(cell)
            self._spoiled.add(cell)
        elif inherits:  # the earlier slip may have been one of the pen only
            fitting = self._fitting(cell, self.allowance.reworked(cell, cell.row - 1, self._mended))

        if fitting:
            self._accept(cell, fitting, options[0])
        else:
            self._reject(cell, options, inherits)

    def _go_on_from_a_copy(self, cell: Cell) -> None:
        """Where a table repeats the weights before each row, the row is worked from the repeat."""
        original = self.steps.copied(cell)
        if not original:
            return
        self._own[original] = self._own[cell]
        if cell in self._spoiled:
            self._spoiled.add(original)
            self._corrected[original] = self._mended(cell)

    def _fitting(self, cell: Cell, options: list[Span]) -> list[Span]:
        """The options that give the written number; failing that, if digits are cut off."""
        written = self.steps.written[cell]
        rounded = [span for span in options if written.could_be(span, self.fit.cuts_off)]
        return rounded or [span for span in options if written.could_be(span, cut_off=True)]

    def _accept(self, cell: Cell, fitting: list[Span], likeliest: Span) -> None:
        """The student went on with the written number, or with more digits of it."""
        written = self.steps.written[cell]
        value = float(written.value)
        is_cut = not any(written.could_be(span) for span in fitting)
        if is_cut:
            self.cut_off.append(cell)
        low, high = written.range(is_cut or self.fit.cuts_off)
        if fitting[0] is likeliest and cell.column.quantity is NET:
            self._learn_from_net(cell, likeliest, Span.between(low, high, value))
        if self.steps.is_exact(cell):
            self._own[cell] = Span.at(value)
            return
        worked = either(fitting).maybe_rounded(written.step / 10, self.fit.cuts_off)
        low = min(value, max(low, worked.low))
        high = max(value, min(high, worked.high))
        self._own[cell] = Span.between(low, high, value)

    def _learn_from_net(self, cell: Cell, net: Span, seen: Span) -> None:
        """A written net narrows down the weights behind it that were not written."""
        weights = [each for each in self.steps.sources(cell) if each.column.role is Role.WEIGHT]
        if len(weights) > FEW_WEIGHTS:
            return
        for weight in weights:
            if weight not in self.steps.written and weight not in self._spoiled:
                self._own[weight] = self._own[weight].given(net, seen).shortened()

    def _reject(self, cell: Cell, options: list[Span], inherits: bool) -> None:
        written = self.steps.written[cell]
        expected = options[0] if inherits else self.allowance.true(cell)
        slip = self._cause(cell) if len(self.mistakes) < MOST_CAUSES else Slip("unknown")
        self.mistakes.append(
            Mistake(cell, written.value, written.like(expected.best), slip, inherits)
        )
        self._spoiled.add(cell)
        self._corrected[cell] = self.allowance.unwritten(cell, options)
        self._own[cell] = Span.at(float(written.value))
        if not (cell.column.is_given or self.steps.is_exact(cell)):
            # Nothing says what further digits lay behind a wrong number.
            self._own[cell] = self._own[cell].widened(written.step / 2)

    def _mended(self, cell: Cell) -> Span:
        return self._corrected.get(cell) or self._own[cell]

    def _cause(self, cell: Cell) -> Slip:
        if self.steps.is_given(cell) or self.steps.copied(cell):
            return Slip("miscopied")
        for since in (cell.row, cell.row - 1):
            usual = self.allowance.reworked(cell, since, self._own.__getitem__)[0]
            for slip in slips(self.steps.formulas, cell):
                if self._explains(slip, cell, since, usual) and self._shows_throughout(slip, cell):
                    return slip
        return Slip("unknown")

    def _explains(self, slip: Slip, cell: Cell, since: int, usual: Span) -> bool:
        """It must give the number itself, and not just a range that happens to hold it."""
        written = self.steps.written[cell]
        value = float(written.value)
        slack = written.step if self.steps.is_in_plain_sight(cell) else UNSEEN_ROUNDING
        for span in self.allowance.reworked(cell, since, self._own.__getitem__, slip):
            distance = abs(span.best - value)
            is_near = distance <= 0.6 * written.step + min(span.radius, slack)
            is_far_nearer = 2 * distance < abs(usual.best - value)
            if is_near and is_far_nearer and written.could_be(span, cut_off=True):
                return True
        return False

    def _shows_throughout(self, slip: Slip, mistaken: Cell) -> bool:
        """A misread input or target must show in each written cell that is worked from it."""
        if not slip.misread:
            return True
        steps = self.steps
        row = [Cell(slip.misread.row, column) for column in steps.order]
        others = [cell for cell in row if cell in steps.written and cell != mistaken]
        return all(
            self._shows(slip, cell) for cell in others if slip.misread in steps.sources(cell)
        )

    def _shows(self, slip: Slip, cell: Cell) -> bool:
        """The cell may be one that has not been reached yet."""

        def known(source: Cell) -> Span:
            written = self.steps.written.get(source)
            if written:
                return Span.at(float(written.value)).widened(written.step / 2)
            return self._own[source]

        options = self.allowance.reworked(cell, cell.row, known, slip)
        return any(self.steps.written[cell].could_be(span, cut_off=True) for span in options)
