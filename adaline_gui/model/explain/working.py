"""A cell's formula with its numbers filled in, to enough digits that the line is true."""

from collections.abc import Callable, Iterator
from decimal import Decimal, localcontext
from typing import NamedTuple

from adaline_gui.model.names import printed
from adaline_gui.model.networks.symbols import OPERATORS, Formula, Operation, evaluate, leaves
from adaline_gui.model.numbers import WIDE, round_half_away, signed
from adaline_gui.model.problem.problem import Problem
from adaline_gui.model.run.order import pass_and_pattern
from adaline_gui.model.table.formulas import Formulas
from adaline_gui.model.table.quantities import CHANGE, NET, Cell, Constant, Role
from adaline_gui.model.table.tables import error_texts

Leaf = Cell | Constant | Decimal
_OPPOSITES = {"≥": "<", "<": "≥", ">": "≤", "≤": ">", "=": "≠", "≠": "="}
_AROUND_ONE_TERM = {"²": "{}²", "minus": "−{}", "exp": "e^({})"}
_MOST_TERMS = 12  # a longer batch sum is given as its total
_USUAL_PLACES = 12
_MOST_PLACES = 24


class Reason(NamedTuple):
    comparison: Operation
    holds: bool


class Branch(NamedTuple):
    """One way through a formula's `if`s."""

    formula: Formula | None  # None for a cell that is given
    reasons: list[Reason]


class Shown(NamedTuple):
    """The numbers to write in a line of working."""

    values: dict[Leaf, Decimal]
    result: Decimal
    is_exact: bool  # whether that is the very result of those values


def explain(formulas: Formulas, cell: Cell) -> str:
    """One line, such as `dw1 = eta × x1 × (d − net) = 0.1 × (−1) × (1 − 0.087) = −0.0913`."""
    value = formulas.value(cell)
    name = _name(cell, cell)
    formula, reasons = _branch_taken(formulas, cell)
    if formula is None:
        shown = round_half_away(value, _USUAL_PLACES)
        return f"{name} {_equals(shown == value)} {signed(shown)}, {_origin(formulas, cell)}"
    because = " and ".join(_comparison(formulas, cell, reason) for reason in reasons)
    if isinstance(formula, Decimal):
        why = because or formulas.problem.layers.why_unchanged
        return f"{name} = {signed(_shortened(value, _USUAL_PLACES))}, because {why}"
    line = _sum_in_full(formulas, cell, formula)
    return f"{line}, because {because}" if because else line


def sources(formulas: Formulas, cell: Cell) -> set[Cell]:
    """The cells that `cell` came from."""
    layout = formulas.layout
    if cell.column.quantity is CHANGE and not formulas.learners(cell.row)[cell.column.at[0]]:
        return {Cell(cell.row, column) for column in (*layout.y, *layout.d)}
    formula, reasons = _branch_taken(formulas, cell)
    parts = [formula, *(reason.comparison for reason in reasons)]
    return {leaf for part in parts for leaf in leaves(part) if isinstance(leaf, Cell)}


def row_heading(problem: Problem, row: int) -> str:
    number, pattern = pass_and_pattern(problem, row)
    return f"Pass {number:,}, pattern {pattern:,}"


def row_working(formulas: Formulas, row: int) -> str:
    """Every computed cell of a row, a line each."""
    lines = [row_heading(formulas.problem, row)]
    for column in formulas.layout.columns:
        if not column.is_given:
            lines.append(explain(formulas, Cell(row, column)))
        if column == formulas.layout.y[-1]:
            lines.append(row_remark(formulas, row))
    return "\n".join(filter(None, lines))


def pass_summary(formulas: Formulas, index: int) -> str:
    """What the error of a pass, counted from 0, is."""
    problem = formulas.problem
    (error,) = error_texts(formulas.run, index, index + 1)
    if problem.counts_wrong_answers:
        return f"The error of pass {index + 1:,} is its number of wrong answers: {error}."
    squares = [printed(column.name) for column in formulas.layout.square]
    if len(squares) > 3:
        squares = [squares[0], "…", squares[-1]]
    total = f"the {problem.settings.error} of {' + '.join(squares)} over its rows"
    return f"The error of pass {index + 1:,} is {total}: {error}."


def row_remark(formulas: Formulas, row: int) -> str:
    """What the columns do not show: which class wins, or which units learn and why."""
    rows = formulas.run.block(row)
    k = row - rows.first
    classes = formulas.problem.targets.classes
    if classes:
        unit = int(rows.answers.winners(rows.net[k]))
        net = formulas.layout.net[unit].name
        return f"The answer is {classes[unit]}: {net} is the largest net."
    d = rows.d[k].tolist()
    ys = rows.unit_y[k].tolist()
    return formulas.problem.layers.remark(d, ys, formulas.learners(row))


def _sum_in_full(formulas: Formulas, cell: Cell, formula: Formula) -> str:
    """The name, the formula in symbols, the formula in numbers, and the result."""
    settings = formulas.problem.settings
    value = formulas.value(cell)
    values = {leaf: formulas.value(leaf) for leaf in leaves(formula)}
    is_rounded = settings.arithmetic == "rounded" and cell.column.quantity in (NET, CHANGE)
    unrounded = _evaluate(formula, values) if is_rounded else value
    shown = _enough_digits(formula, values, unrounded, settings.decimals)

    name = _name(cell, cell)
    symbols = _written(formula, lambda leaf: _name(leaf, cell))
    line = name if symbols == name else f"{name} = {symbols}"
    line += f" {_equals(shown.values == values)} "
    if isinstance(formula, Operation):
        numbers = _written(formula, lambda leaf: signed(shown.values[leaf]))
        line += f"{numbers} {_equals(shown.is_exact)} "
    line += signed(shown.result)
    if is_rounded and shown.result != value:
        line += f", rounded to {signed(value)}"
    if cell.column.role is Role.WEIGHT and isinstance(formula, Cell):
        line += ", held until the pass ends"
    return line


def _equals(is_exact: bool) -> str:
    return "=" if is_exact else "≈"


def _branches(formula: Formula) -> Iterator[Branch]:
    if not (isinstance(formula, Operation) and formula.symbol == "if"):
        yield Branch(formula, [])
        return
    comparison, if_it_holds, otherwise = formula.terms
    for holds, result in ((True, if_it_holds), (False, otherwise)):
        for end, reasons in _branches(result):
            yield Branch(end, [Reason(comparison, holds), *reasons])


def _branch_taken(formulas: Formulas, cell: Cell) -> Branch:
    """The branch of its formula that a cell came by, with a long batch sum cut to its total."""
    formula = formulas.of(cell)
    value = formulas.value(cell)
    is_a_weight = cell.column.role is Role.WEIGHT
    if is_a_weight and isinstance(formula, Operation) and len(formula.terms) > _MOST_TERMS:
        old = formula.terms[0]
        total = Constant(f"Σd{cell.column.name}", WIDE.subtract(value, formulas.value(old)))
        return Branch(Operation("+", (old, total)), [])

    branches = list(_branches(formula))
    if len(branches) == 1:
        return branches[0]

    def misfit(branch: Branch) -> tuple[Decimal, int]:
        """A y goes by its value, since a net may be on its threshold but for its last digits."""
        with localcontext(WIDE):
            distance = Decimal(0)
            if cell.column.role is Role.ANSWER and isinstance(branch.formula, Decimal):
                distance = abs(branch.formula - value)
            reasons = branch.reasons
            untrue = sum(evaluate(each, formulas.value) != holds for each, holds in reasons)
        return distance, untrue

    return min(branches, key=misfit)


def _comparison(formulas: Formulas, cell: Cell, reason: Reason) -> str:
    """Such as `net = 0.3 ≥ 0`, with as many digits as it takes to see that."""
    comparison, holds = reason
    left, right = comparison.terms
    symbol = comparison.symbol if holds else _OPPOSITES[comparison.symbol]
    name = _written(left, lambda leaf: _name(leaf, cell))
    if not isinstance(right, Decimal):
        return f"{name} {symbol} {_written(right, lambda leaf: _name(leaf, cell))}"
    with localcontext(WIDE):
        value = evaluate(left, formulas.value)
    edge = _shortened(right, _USUAL_PLACES)
    for places in range(4, WIDE.prec - 50):
        shown = _shortened(value, places)
        if OPERATORS[comparison.symbol](shown, edge) == holds:
            return f"{name} {_equals(shown == value)} {signed(shown)} {symbol} {signed(edge)}"
    return f"{name} is {symbol} the threshold, to within its last digits"


def _evaluate(formula: Formula, values: dict[Leaf, Decimal]) -> Decimal:
    with localcontext(WIDE):
        result = evaluate(formula, values.__getitem__)
    return round_half_away(result, WIDE.prec - 80)  # so that 1/3 × 3 is 1


def _enough_digits(
    formula: Formula, values: dict[Leaf, Decimal], true: Decimal, decimals: int
) -> Shown:
    """Short numbers are given in full. Others get the fewest digits that give the `true` result."""
    if all(round_half_away(value, 10) == value for value in values.values()):
        exact = _evaluate(formula, values)
        if round_half_away(exact, _USUAL_PLACES) == exact:
            return Shown(values, exact, True)

    result_places = _places_of_result(true, decimals)
    for places in range(result_places, _MOST_PLACES):
        shown = {leaf: _shortened(value, places) for leaf, value in values.items()}
        exact = _evaluate(formula, shown)
        result = round_half_away(exact, result_places)
        if result == round_half_away(true, result_places):
            break
    return Shown(shown, result, result == exact)


def _places_of_result(true: Decimal, decimals: int) -> int:
    """A few more than the table has. But 0.125 beside a cell of 0.12 would look like a slip."""
    fewest = max(4, decimals + 2, 2 - true.adjusted())
    in_table = round_half_away(true, decimals)
    for places in range(fewest, _USUAL_PLACES):
        if round_half_away(round_half_away(true, places), decimals) == in_table:
            return places
    return _USUAL_PLACES


def _shortened(value: Decimal, places: int) -> Decimal:
    """`value` to `places` decimals; but a small one keeps a few digits, and is never shown as 0."""
    return round_half_away(value, max(places, 2 - value.adjusted()))


def _origin(formulas: Formulas, cell: Cell) -> str:
    problem = formulas.problem
    if cell.column.role is Role.WEIGHT:
        return "a start weight"
    _, pattern = pass_and_pattern(problem, cell.row)
    if cell.column.role is Role.INPUT:
        scaled = "" if problem.settings.scale == "none" else ", scaled"
        return f"from pattern {pattern:,}{scaled}"
    output = problem.targets.outputs[cell.column.at[0]]
    if not output.labels:
        return f"the target of pattern {pattern:,}"
    label = problem.given.targets[output.column].text(pattern - 1)
    return f"the target of pattern {pattern:,} ({label})"


def _name(leaf: Leaf, cell: Cell) -> str:
    """What a leaf is called in the formula of `cell`."""
    if isinstance(leaf, Constant):
        return leaf.name
    if isinstance(leaf, Decimal):
        return signed(_shortened(leaf, _USUAL_PLACES))
    name = leaf.column.name
    if leaf.column.role in (Role.MISS, Role.SQUARE):
        is_a_factor = cell.column.role is Role.CHANGE
        return f"({printed(name)})" if is_a_factor else printed(name)
    is_an_earlier_weight = leaf.column.role is Role.WEIGHT and leaf != cell
    if is_an_earlier_weight and cell.column.role is not Role.NET:
        return f"{name.partition('(')[0]}(old)"
    return name


def _written(formula: Formula, write: Callable[[Leaf], str], inside: str = "") -> str:
    """`inside` is the operation that this is a term of, if it may need brackets there."""
    if not isinstance(formula, Operation):
        text = write(formula)
        is_one_word = text.replace(".", "").isalnum()
        needs_brackets = text.startswith("−") or (inside == "²" and not is_one_word)
        return f"({text})" if inside and needs_brackets else text

    symbol, (first, *others) = formula
    if symbol in _AROUND_ONE_TERM:
        term = _written(first, write, inside="" if symbol == "exp" else symbol)
        text = _AROUND_ONE_TERM[symbol].format(term)
        return f"({text})" if inside == "²" else text
    is_product_over = symbol == "/" and isinstance(first, Operation) and first.symbol == "×"
    first_stands_bare = symbol in ("+", "−") or is_product_over
    terms = [_written(first, write, "" if first_stands_bare else symbol)]
    terms += [_written(term, write, symbol) for term in others]
    text = f" {symbol} ".join(terms)
    is_a_sum = symbol in ("+", "−")
    if inside in ("×", "/", "²") or (is_a_sum and inside in ("−", "minus")):
        return f"({text})"
    return text
