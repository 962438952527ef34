"""What the heading of a hand-worked column can mean."""

import re
from collections import defaultdict
from collections.abc import Iterable
from enum import Enum
from itertools import chain
from unicodedata import normalize

from adaline_gui.model.problem.problem import Problem
from adaline_gui.model.table.columns import Layout
from adaline_gui.model.table.quantities import AFTER, BEFORE, Column, Role


class Key(Enum):
    """The columns that say which row of the run a line is, each with its usual headings."""

    PASS = "pass epoch epochs época epoca epoche époque cycle"
    PATTERN = "pattern sample example patrón patron padrão amostra muster p"
    COUNT = "iteration iter iteración iteração step row no sno nr # k n i"


Meaning = Column | Key

_TARGET = (
    "d t target targets targetoutput desired desiredoutput expected yd deseada deseado "
    "salidadeseada saídadesejada desejado"
)
_NET = "net yin y-in netinput netin sum weightedsum σ σxw σwx u v s"
_ANSWER = (
    "y output out yout o a ŷ yhat ycal actual actualoutput predicted prediction activation "
    "f(net) f(yin) sign(net) sgn(net) salida saída"
)
_ERROR = "e err error erro fehler erreur"
_SQUARE = "se squarederror squareerror errorsquared errorsquare sqerror mse lms"
_BIAS_WEIGHT = "w0 b bias wb wbias bi θ theta umbral sesgo limiar"
_VECTORS = {
    Role.INPUT: "x i p input inputs",
    Role.WEIGHT: "w weight weights pesos",
    Role.CHANGE: "dw dweights weightchanges",
}
# Marks on a weight's name, and the side of the update that each stands for, if either.
_SIDES = (
    (r"\(?(?:old|before|previous|prev|initial|current|anterior|alt)\)?|\(o\)", BEFORE),
    (r"\(?(?:new|after|next|updated|final|nuevo|novo|neu)\)?|\([ktn]\+1\)|['’′]$", AFTER),
    (r"\([ktni]\)", None),
)


def _plain(heading: str) -> str:
    """`Δ w₁` is dw1, and `$(t − y_{in})^2$` is (t-yin)2."""
    if heading.strip(" $\\").lower() in ("δ", "delta", "∆"):
        return "δ"
    text = normalize("NFKC", heading).lower().translate(str.maketrans("−–δ∆", "--dd"))
    text = re.sub(r"delta|change (?:in|of|to) ", "d", text)
    return re.sub(r"\\(?:text|mathrm|mathbf)|[\s$\\{}^*.:·]|(?<!\d)_|_(?!\d)", "", text)


class Headings:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.names = problem.names
        self.layout = Layout(problem)
        self._weights = [
            *chain(*self.layout.w),
            *self.layout.other_weights,
            *chain(*self.layout.dw),
        ]
        self._meanings: defaultdict[str, list[Meaning]] = defaultdict(list)
        # A heading's meanings are likeliest in the order in which they are added.
        self._add_inputs()
        self._add_weights()
        self._add_rarer_inputs()
        if problem.units == 1:
            self._add_parts_of_vectors()
        self._add_steps()
        self._add_errors()
        for key in Key:
            self._add(key.value.split(), key)

    def meanings(self, heading: str) -> list[Meaning]:
        """Likeliest first. `Error (t − yin)²` and `e = t − y` are read by their clearest part."""
        whole = _plain(heading)
        if self._of(whole):
            return self._of(whole)
        parts = [whole, *map(_plain, re.split(r"=|(?=\()|,", heading, maxsplit=1))]
        parts += [part[1:-1] for part in parts if part.startswith("(") and part.endswith(")")]
        return min(filter(None, map(self._of, parts)), key=len, default=[])

    def is_vector(self, heading: str) -> bool:
        """Whether its cells could each hold all the inputs, weights or changes: `w(k)`."""
        return bool(self._of(_plain(f"{heading}[1]")))

    def _of(self, text: str) -> list[Meaning]:
        if text in self._meanings:
            return self._meanings[text]
        for mark, side in _SIDES:
            bare = re.sub(mark, "", text)
            if bare != text:
                columns = [
                    each for each in self._meanings.get(bare, ()) if isinstance(each, Column)
                ]
                on_that_side = [column for column in columns if column.quantity is side]
                return [*(on_that_side or columns)]
        return []

    def _add(self, headings: Iterable[str], meaning: Meaning) -> None:
        for heading in headings:
            if heading and meaning not in self._meanings[heading]:
                self._meanings[heading].append(meaning)

    def _add_numbered(self, columns: list[Column], words: str) -> None:
        """For the columns of outputs, which have numbers if there are several."""
        for k, column in enumerate(columns):
            self._add((word + self.names.output_mark(k) for word in words.split()), column)

    def _add_inputs(self) -> None:
        for place, x in enumerate(self.layout.x):
            number = self.names.number(place)
            self._add((f"{stem}{number}" for stem in ("x", "i", "in", "input", "p")), x)
            self._add([_plain(self.problem.given.titles[place])], x)
        if self.names.inputs == 1:
            self._add(["x"], self.layout.x[-1])

    def _add_rarer_inputs(self) -> None:
        if self.names.bias:
            after_the_last = f"x{self.names.inputs + 1}"
            self._add(
                ["1", "+1", "-1", "b", "bias", "biasinput", "xb", after_the_last], self.layout.x[0]
            )
        for letter, place in zip("abc", self.problem.inputs, strict=False):
            self._add([letter], self.layout.x[place])

    def _add_weights(self) -> None:
        for column in self._weights:
            self._add((_prefix(column) + name for name in self._weight_names(*column.at)), column)
        if self.names.units > 1:  # some books put the unit first
            for column in self._weights:
                unit, place = column.at
                self._add([f"{_prefix(column)}w{unit + 1}{self.names.number(place)}"], column)

    def _weight_names(self, unit: int, place: int) -> list[str]:
        mark = self.names.unit_mark(unit)
        number = self.names.number(place)
        if number == 0:
            stems = [*_BIAS_WEIGHT.split(), f"w{self.names.inputs + 1}"]
            return [
                *(stem + mark for stem in stems),
                self.names.with_bias_as_w0.weight(unit, place),
            ]
        names = [
            f"w{number}{mark}",
            f"w{number}_{mark}",
            f"w{number},{mark}",
            f"weight{number}{mark}",
        ]
        if not mark and number <= 3:
            names.append(f"w{'abc'[number - 1]}")
        if not mark and self.names.inputs == 1:
            names.append("w")
        return names

    def _add_parts_of_vectors(self) -> None:
        """Such as w[2], for a vector that has been spread over columns: bias first, or last."""
        columns = [*self.layout.x, *self._weights]
        for column in columns:
            self._add_part(column, column.at[-1] + 1)
        if self.names.bias:
            for column in columns:
                self._add_part(column, column.at[-1] or self.names.width)

    def _add_part(self, column: Column, number: int) -> None:
        self._add((f"{stem}[{number}]" for stem in _VECTORS[column.role].split()), column)

    def _add_steps(self) -> None:
        layout = self.layout
        for unit in range(self.names.hidden_units):
            self._add([self.names.net(unit), f"net{unit + 1}"], layout.net[unit])
            self._add([self.names.answer(unit)], layout.unit_y[unit])
        self._add_numbered(layout.y, _ANSWER)
        self._add_numbered(layout.d, _TARGET)
        self._add_numbered(layout.output_net, _NET)
        if not self.names.hidden_units:  # in some books, a lone unit's output is its net
            self._add_numbered(layout.output_net, f"{_ANSWER} z")
        self._add_numbered(layout.d, "y")
        for title, d in zip(self.problem.given.titles[self.names.width :], layout.d, strict=False):
            self._add([_plain(title)], d)

    def _add_errors(self) -> None:
        layout = self.layout
        self._add_numbered(layout.miss, _ERROR)
        if not self.problem.network.is_smooth:  # a sigmoid's δ has its slope in it
            self._add_numbered(layout.miss, "δ")
        self._add_numbered(layout.square, f"{_SQUARE} {_ERROR}")
        for k in range(self.names.outputs):
            mark = self.names.output_mark(k)
            targets = ("d", "t", "target", "y")
            answers = ("net", "yin", "y", "o", "u", "output", "ŷ")
            gaps = [f"{target}{mark}-{answer}{mark}" for target in targets for answer in answers]
            self._add(gaps, layout.miss[k])
            self._add((f"({gap})" for gap in gaps), layout.miss[k])
            self._add((f"({gap})2" for gap in gaps), layout.square[k])
        if self.names.outputs == 1:
            for word in _ERROR.split():
                self._add([f"{word}2", f"({word})2"], layout.square[0])


def _prefix(column: Column) -> str:
    return "d" if column.role is Role.CHANGE else ""
