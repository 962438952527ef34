"""What there is to say about a network. The rest of the program reads only this record."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum
from functools import cached_property, partial
from typing import Any, NamedTuple

from adaline_gui.model.networks.symbols import Formula, leaves, symbols_in, traced

# A decimal, a float, an array of either, or a symbol. A network's equations run on all of them.
Number = Any


class Levels(NamedTuple):
    """A unit's two target values, and the net at which its answer changes."""

    low: Number
    high: Number
    threshold: Number


class Equations(NamedTuple):
    net: Callable[[Number, Number], Number]
    y: Callable[[Number, Levels], Number]
    signal: Callable[..., Number]  # of d, net, y and levels
    dw: Callable[[Number, Number, Number], Number]


class Takes(Enum):
    """The targets that a network can train on."""

    ANY_NUMBERS = "classes as they are numbered, or numbers to fit"
    TWO_VALUES = "classes as they are numbered"
    BIPOLAR = "classes, as −1 and +1"


class Error(Enum):
    """What the error of a pass adds up."""

    NET = "(d − net)²"
    Y = "(d − y)²"
    WRONG = "wrong answers"


class Theory(Enum):
    """What is proved about where training leads."""

    LEAST_SQUARES = "the weights near the least-squares ones while eta is small"
    SEPARATES = "training ends with every answer right, if a line separates the classes"
    BOUNDED = "the weights stay bounded below a safe eta, but may never get every answer right"
    NONE = "nothing says that training will get every answer right"


class Gate(NamedTuple):
    """A fixed output unit. The units that learn are then hidden ones."""

    needed: Callable[[str, int], int]
    weights: Callable[[int, int], tuple[Decimal, Decimal]]
    choose: Callable[..., None]


@dataclass(frozen=True, eq=False)
class Network:
    """No field has a default, so a new network cannot leave one out."""

    name: str  # as a setting
    title: str  # in a sentence
    rule: str  # likewise, what it learns by
    equations: Equations
    threshold: Callable[[Decimal, Decimal, Decimal], Decimal]  # from low, high and theta
    gate: Gate | None
    takes: Takes
    error: Error
    theory: Theory
    usual_eta: Callable[[float], float]  # for a data file, from 2 / max Σx²
    settings: tuple[str, ...]  # those of its own, which some networks lack

    @cached_property
    def y_formula(self) -> Formula:
        """y over the names of its arguments."""
        y = self.equations.y
        return traced(lambda net, *levels: y(net, Levels(*levels)), "net", *Levels._fields)

    @cached_property
    def signal_formula(self) -> Formula:
        levels = Levels(Decimal(-1), Decimal(1), Decimal(0))
        return traced(partial(self.equations.signal, levels=levels), "d", "net", "y")

    @cached_property
    def learns_from_y(self) -> bool:
        """If it does not, the rule is linear in the weights."""
        return self.gate is not None or "y" in leaves(self.signal_formula)

    @property
    def learns_from_miss(self) -> bool:
        """Whether the signal has d − net or d − y in it."""
        return "−" in symbols_in(self.signal_formula)

    @cached_property
    def is_smooth(self) -> bool:
        """Whether y moves smoothly with the net, and not in steps."""
        return "if" not in symbols_in(self.y_formula)

    @property
    def leaves_units_alone(self) -> bool:
        """Whether a row often changes nothing, so that it is worth showing which do."""
        return self.learns_from_y and not self.is_smooth

    @property
    def can_diverge(self) -> bool:
        return self.theory in (Theory.LEAST_SQUARES, Theory.BOUNDED)
