"""Check that a network's record is true, so that a mistake in it fails at once, with a message.

Its equations will be run on decimals, on doubles and on symbols, and the rest of the program will
believe what it declares. So all of that is tried here, on a few nets about the threshold.
"""

from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from adaline_gui.model.networks.network import (
    OWN_SETTINGS,
    Boundary,
    Error,
    Levels,
    Linear,
    Network,
    Takes,
    Theory,
)
from adaline_gui.model.networks.symbols import evaluate

THETA = Decimal("0.25")
DISTANCES = [Decimal(text) for text in ("-40", "-0.7", "-0.3", "0", "0.01", "0.7", "40")]
WHAT_MAY_BE_WRITTEN = (
    "Equations may use + - * /, whole numbers, whole powers, abs, comparisons with if, and "
    "symbols.exp. Write 0.5 * a as a / 2."
)


class NetworkError(Exception):
    """A network's file has a mistake."""


class Trial(NamedTuple):
    """The equations' results for one net and one target."""

    levels: Levels
    d: Decimal
    net: Decimal
    y: Decimal
    signal: Decimal


def registered(*networks: Network) -> dict[str, Network]:
    by_name = {network.name: network for network in networks}
    if len(by_name) < len(networks):
        raise NetworkError("Two networks have the same name.")
    for network in networks:
        fault = next(_faults(network), None)
        if fault:
            raise NetworkError(f"The network {network.name!r} cannot be registered. {fault}")
    return by_name


def _faults(network: Network) -> Iterator[str]:
    yield from _contradictions(network)
    try:
        trials = list(_trials(network))
        is_the_same_in_all = all(_agrees(network, trial) for trial in trials)
    except (TypeError, AttributeError, ArithmeticError, RecursionError) as error:
        yield f"Its equations failed: {error}. {WHAT_MAY_BE_WRITTEN}"
        return
    if not is_the_same_in_all:
        yield f"Its equations give other results on doubles or symbols. {WHAT_MAY_BE_WRITTEN}"
    if not _has_its_boundary(network, trials):
        yield f"Its boundary says that {network.boundary.value}, but its y is not so."
    if not all(_is_as_linear_as_it_says(network, trial) for trial in trials):
        yield f"It says that {network.linear.value}, but its signal is not that."
    if not all(_bears_out_its_theory(network, trial) for trial in trials):
        yield f"Its theory, {network.theory.name}, is not proved for its signal."


def _contradictions(network: Network) -> Iterator[str]:
    if network.name != network.name.lower() or len(network.name.split()) != 1:
        yield "Its name must be one word, in small letters."
    if not set(network.settings) <= set(OWN_SETTINGS):
        yield f"Its settings can only be some of {', '.join(OWN_SETTINGS)}."
    if network.has_band and network.takes is not Takes.BIPOLAR:
        yield "A y of 0 is between the classes only if it takes BIPOLAR targets."
    if network.takes is Takes.ANY_NUMBERS and network.error is not Error.NET:
        yield "To fit ANY_NUMBERS, its error must be NET."
    if network.theory is Theory.LEAST_SQUARES and network.error is not Error.NET:
        yield "For the theory of LEAST_SQUARES, its error must be NET."
    if network.is_linear and network.layers.choose:
        yield "It cannot be linear, since only some of its units learn."
    if network.layers.choose and network.takes is not Takes.BIPOLAR:
        yield "Its layers need BIPOLAR targets."
    if network.has_old_arithmetic and network.boundary is not Boundary.HIGH_ON_IT:
        yield "The old program's y is HIGH_ON_IT."
    if not network.usual_eta(1.0) > 0:
        yield "Its usual eta must be above 0."


def _trials(network: Network) -> Iterator[Trial]:
    lows = [-1] if network.takes is Takes.BIPOLAR else [-1, 0]
    theta = THETA if "theta" in network.settings else Decimal(0)
    high = Decimal(1)
    for low in map(Decimal, lows):
        levels = Levels(low, high, Decimal(network.threshold(low, high, theta)))
        for net in (levels.threshold + distance for distance in DISTANCES):
            y = network.y(net, levels)
            for d in (low, high):
                yield Trial(levels, d, net, y, network.signal(d, net, y, levels))


def _agrees(network: Network, trial: Trial) -> bool:
    """Whether doubles, and the formulas from symbols, give what decimals gave."""
    levels = Levels(*map(float, trial.levels))
    d = float(trial.d)
    net = float(trial.net)
    y = float(trial.y)
    named = {"d": d, "net": net, "y": y, **levels._asdict()}

    def value_of(leaf: str | Decimal) -> float:
        return named[leaf] if isinstance(leaf, str) else float(leaf)

    results = [
        (trial.y, network.y(net, levels)),
        (trial.y, evaluate(network.y_formula, value_of)),
        (trial.signal, network.signal(d, net, y, levels)),
        (trial.signal, evaluate(network.signal_formula, value_of)),
    ]
    return all(abs(float(exact) - other) <= 1e-9 * max(1, abs(other)) for exact, other in results)


def _has_its_boundary(network: Network, trials: list[Trial]) -> bool:
    if network.boundary is Boundary.SMOOTH:
        rises = all(a.y < b.y for a, b in pairwise(trials) if a.net < b.net)
        return rises and all(map(_is_on_a_smooth_curve, trials))
    return all(trial.y == _step_at(network.boundary, trial.net, trial.levels) for trial in trials)


def _is_on_a_smooth_curve(trial: Trial) -> bool:
    low, high, threshold = trial.levels
    is_midway = 2 * trial.y == low + high
    return bool(low <= trial.y <= high and is_midway == (trial.net == threshold))


def _step_at(boundary: Boundary, net: Decimal, levels: Levels) -> Decimal:
    low, high, threshold = map(Decimal, levels)
    if boundary is Boundary.BAND and abs(net) <= threshold:
        return Decimal(0)
    if boundary is Boundary.HIGH_ON_IT and net == threshold:
        return high
    return high if net > threshold else low


def _is_as_linear_as_it_says(network: Network, trial: Trial) -> bool:
    if network.linear is Linear.D_MINUS_NET:
        return trial.signal == trial.d - trial.net
    if network.linear is Linear.D:
        return trial.signal == trial.d
    return True


def _bears_out_its_theory(network: Network, trial: Trial) -> bool:
    if network.can_diverge:
        return trial.signal == trial.d - trial.net
    if network.theory is not Theory.SEPARATES:
        return True
    if trial.y == trial.d:
        return trial.signal == 0
    return trial.signal * (trial.d - trial.y) > 0  # each wrong answer moves the net the right way
