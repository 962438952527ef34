"""A cell's formula with its numbers filled in, to enough digits that the line is true."""

from collections.abc import Callable, Iterator
from decimal import Decimal, localcontext

from adaline_gui.model.errors import plural
from adaline_gui.model.names import printed
from adaline_gui.model.networks.symbols import OPERATORS, Formula, Operation, evaluate, leaves
from adaline_gui.model.numbers import WIDE, round_half_away, signed
from adaline_gui.model.run.passes import counts_wrong_answers
from adaline_gui.model.table.formulas import Formulas
from adaline_gui.model.table.quantities import CHANGE, NET, Cell, Constant, Role
from adaline_gui.model.table.tables import error_texts

Leaf = Cell | Constant | Decimal
Reason = tuple[Operation, bool]  # a comparison, and whether it holds
_OPPOSITES = {"≥": "<", ">": "≤", "<": "≥", "≠": "="}
_MOST_TERMS = 12  # a longer batch sum is given as its total
_MOST_PLACES = 24


def explain(formulas: Formulas, cell: Cell) -> str:
    """One line, such as `dw1 = eta × x1 × (d − net) = 0.1 × (−1) × (1 − 0.087) = −0.0913`."""
    value, name = formulas.value(cell), _name(cell, cell)
    formula, reasons = _taken(formulas, cell)
    if formula is None:
        shown = round_half_away(value, 12)
        return f"{name} {'=' if shown == value else '≈'} {signed(shown)}, {_origin(formulas, cell)}"
    because = " and ".join(_comparison(formulas, cell, *reason) for reason in reasons)
    if isinstance(formula, Decimal):
        idle = "this unit is not updated" if formulas.network.gate else "every input is 0"
        return f"{name} = {signed(_shortened(value, 12))}, because {because or idle}"

    values = {leaf: formulas.value(leaf) for leaf in leaves(formula)}
    settings = formulas.problem.settings
    rounds = settings.arithmetic == "rounded" and cell.column.quantity in (NET, CHANGE)
    shown_values, result, exact = _enough_digits(formula, values, value, settings.decimals, rounds)
    symbols = _written(formula, lambda leaf: _name(leaf, cell))
    parts = [name] if symbols == name else [name, "=", symbols]
    parts += ["=" if shown_values == values else "≈"]
    if isinstance(formula, Operation):
        parts += [_written(formula, lambda leaf: signed(shown_values[leaf])), "=" if exact else "≈"]
    line = " ".join([*parts, signed(result)])
    if rounds and result != value:
        line += f", rounded to {signed(value)}"
    if cell.column.role is Role.WEIGHT and isinstance(formula, Cell):
        line += ", held until the pass ends"
    return f"{line}, because {because}" if because else line


def sources(formulas: Formulas, cell: Cell) -> set[Cell]:
    """The cells that `cell` came from."""
    formula, reasons = _taken(formulas, cell)
    if formula == 0 and not reasons and formulas.network.gate:
        return {Cell(cell.row, column) for column in (*formulas.layout.y, *formulas.layout.d)}
    parts = [formula, *(comparison for comparison, _ in reasons)]
    return {leaf for part in parts for leaf in leaves(part) if isinstance(leaf, Cell)}


def row_heading(formulas: Formulas, row: int) -> str:
    (number,), (pattern,) = formulas.table.numbering(row, row + 1)
    return f"Pass {number:,}, pattern {pattern:,}"


def row_working(formulas: Formulas, row: int) -> str:
    """Every computed cell of a row, a line each."""
    lines = [row_heading(formulas, row)]
    for column in formulas.layout.columns:
        if not column.is_given:
            lines.append(explain(formulas, Cell(row, column)))
        if column == formulas.layout.y[-1] and (remark := row_remark(formulas, row)):
            lines.append(remark)
    return "\n".join(lines)


def pass_summary(formulas: Formulas, index: int) -> str:
    """What the error of a pass, counted from 0, is."""
    problem, error = formulas.problem, error_texts(formulas.run, index, index + 1)[0]
    what = "its number of wrong answers"
    if not counts_wrong_answers(problem):
        squares = [printed(column.name) for column in formulas.layout.square]
        terms = " + ".join(squares if len(squares) <= 3 else [squares[0], "…", squares[-1]])
        what = f"the {problem.settings.error} of {terms} over its rows"
    return f"The error of pass {index + 1:,} is {what}: {error}."


def row_remark(formulas: Formulas, row: int) -> str:
    """What the columns do not show: which class wins, or which hidden units learn and why."""
    rows, classes = formulas.run.block(row), formulas.problem.targets.classes
    k = row - rows.first
    if classes:
        unit = int(rows.answers.winners(rows.net[k]))
        return (
            f"The answer is {classes[unit]}: {formulas.layout.net[unit].name} is the largest net."
        )
    if not formulas.network.gate:
        return ""
    chosen = [str(j + 1) for j, each in enumerate(formulas.updates(row)) if each]
    if not chosen:
        return "y equals t, so no unit is updated."
    t, one = signed(formulas.value(Cell(row, formulas.layout.d[0]))), len(chosen) == 1
    who = f"Unit {chosen[0]} is" if one else f"Units {', '.join(chosen[:-1])} and {chosen[-1]} are"
    units = plural(len(chosen), "unit")
    turn = f"y is wrong, and {units} must turn to {t} to correct it."
    if (rows.unit_answers[k] != rows.d[k, 0]).sum() == len(chosen):
        return f"{turn} {who} updated: no other has z ≠ t."
    whose = "its" if one else "their"
    return f"{turn} {who} updated: of those with z ≠ t, {whose} zin is nearest 0."


def _branches(formula: Formula) -> Iterator[tuple[Formula, list[Reason]]]:
    if not (isinstance(formula, Operation) and formula.symbol == "if"):
        yield formula, []
        return
    comparison, *results = formula.terms
    for holds, result in zip((True, False), results, strict=True):
        for end, reasons in _branches(result):
            yield end, [(comparison, holds), *reasons]


def _taken(formulas: Formulas, cell: Cell) -> tuple[Formula | None, list[Reason]]:
    """The branch of its formula that a cell came by, with a long batch sum cut to its total."""
    formula, value = formulas.of(cell), formulas.value(cell)
    if cell.column.role is Role.WEIGHT and len(getattr(formula, "terms", ())) > _MOST_TERMS:
        old = next(leaves(formula))
        total = Constant(f"Σd{cell.column.name}", WIDE.subtract(value, formulas.value(old)))
        return Operation("+", (old, total)), []
    branches = list(_branches(formula))
    if len(branches) > 1 and cell.column.role is Role.ANSWER:
        return min(branches, key=lambda branch: abs(branch[0] - value))
    return next(
        (end, reasons)
        for end, reasons in branches
        if all(evaluate(comparison, formulas.value) == holds for comparison, holds in reasons)
    )


def _comparison(formulas: Formulas, cell: Cell, comparison: Operation, holds: bool) -> str:
    left, right = comparison.terms
    symbol = comparison.symbol if holds else _OPPOSITES[comparison.symbol]
    if isinstance(right, Cell):
        return f"{_name(left, cell)} {symbol} {_name(right, cell)}"
    value, edge = formulas.value(left), _shortened(right, 12)
    for places in range(4, WIDE.prec - 50):
        shown = _shortened(value, places)
        if OPERATORS[comparison.symbol](shown, edge) == holds:
            equals = "=" if shown == value else "≈"
            return f"{_name(left, cell)} {equals} {signed(shown)} {symbol} {signed(edge)}"
    return f"{_name(left, cell)} is {symbol} the threshold, to within its last digits"


def _evaluate(formula: Formula, values: dict[Leaf, Decimal]) -> Decimal:
    with localcontext(WIDE):
        result = evaluate(formula, values.__getitem__)
    return round_half_away(result, WIDE.prec - 80)  # so that 1/3 × 3 is 1


def _enough_digits(
    formula: Formula, values: dict[Leaf, Decimal], true: Decimal, decimals: int, rounds: bool
) -> tuple[dict[Leaf, Decimal], Decimal, bool]:
    """The numbers to show, the result to show, and whether that is their exact result."""
    if all(round_half_away(value, 10) == value for value in values.values()):
        exact = _evaluate(formula, values)
        if round_half_away(exact, 12) == exact:
            return values, exact, True
    if rounds:
        true = _evaluate(formula, values)
    kept = min(12, max(4, decimals + 2, 2 - true.adjusted()))
    # A result of 0.125 beside a cell that reads 0.12 would look like a slip.
    in_table = round_half_away(true, decimals)
    while kept < 12 and round_half_away(round_half_away(true, kept), decimals) != in_table:
        kept += 1
    for places in range(kept, _MOST_PLACES):
        shown = {leaf: _shortened(value, places) for leaf, value in values.items()}
        exact = _evaluate(formula, shown)
        if round_half_away(exact, kept) == round_half_away(true, kept):
            break
    result = round_half_away(exact, kept)
    return shown, result, result == exact


def _shortened(value: Decimal, places: int) -> Decimal:
    """`value` to `places` decimals; but a small one keeps a few digits, and is never shown as 0."""
    return round_half_away(value, max(places, 2 - value.adjusted()))


def _origin(formulas: Formulas, cell: Cell) -> str:
    problem = formulas.problem
    if cell.column.role is Role.WEIGHT:
        return "a start weight"
    (_,), (pattern,) = formulas.table.numbering(cell.row, cell.row + 1)
    if cell.column.role is Role.INPUT:
        return f"from pattern {pattern:,}{'' if problem.settings.scale == 'none' else ', scaled'}"
    output = problem.targets.outputs[cell.column.at[0]]
    if not output.labels:
        return f"the target of pattern {pattern:,}"
    label = problem.given.targets[output.column].text(pattern - 1)
    return f"the target of pattern {pattern:,} ({label})"


def _name(leaf: Leaf, cell: Cell) -> str:
    if not isinstance(leaf, Cell):
        return leaf.name if isinstance(leaf, Constant) else signed(_shortened(leaf, 12))
    if leaf.column.role in (Role.MISS, Role.SQUARE):
        name = printed(leaf.column.name)
        return f"({name})" if cell.column.role is Role.CHANGE else name
    is_old = leaf.column.role is cell.column.role is Role.WEIGHT and leaf != cell
    return f"{leaf.column.name.partition('(')[0]}(old)" if is_old else leaf.column.name


def _written(formula: Formula, write: Callable[[Leaf], str], inside: str = "") -> str:
    """`inside` is the operation that this is a term of, or "" where brackets are never needed."""
    if not isinstance(formula, Operation):
        text = write(formula)
        bracket = text.startswith("−") or (inside == "²" and not text.replace(".", "").isalnum())
        return f"({text})" if inside and bracket else text
    symbol, terms = formula
    if symbol in ("²", "minus", "exp"):
        term = _written(terms[0], write, "" if symbol == "exp" else symbol)
        return {"²": "{}²", "minus": "−{}", "exp": "e^({})"}[symbol].format(term)
    leads = symbol in "+−" or (symbol == "/" and getattr(terms[0], "symbol", "") == "×")
    text = f" {symbol} ".join(
        _written(term, write, "" if k == 0 and leads else symbol) for k, term in enumerate(terms)
    )
    return f"({text})" if inside in ("×", "/") or (inside == "−" and symbol in "+−") else text
