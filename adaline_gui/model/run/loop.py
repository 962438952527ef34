"""The one loop that takes any network through its rows: as plain Python, or compiled by numba."""

import sys
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from typing import NamedTuple

import numpy as np

from adaline_gui.model.networks import symbols
from adaline_gui.model.networks.network import Levels, Network, Number

FAST_HINT = "Long runs are many times quicker " + (
    "in a Python install with the fast extra."
    if hasattr(sys, "frozen")
    else f'with numba: "{sys.executable.replace("pythonw", "python")}" -m pip install numba'
)
Loop = Callable[..., int]


class Given(NamedTuple):
    x: Number  # x[p][i] is input i of pattern p
    d: Number  # d[p][k] is its target k
    eta: Number  # eta[p] is its learning rate
    order: Number  # order[row] is the pattern that a row presents
    stops: Number  # the rows before which the weights are noted
    commits: Number  # for each stop, whether it ends a pass of the batch rule
    levels: Number  # of each unit
    limit: Number  # a net beyond this ends the run, before anything can overflow
    tie: Number
    needed: int  # how many hidden units must fire for a gate to


def on_paper(net: Number, threshold: Number, tie: Number) -> Number:
    """A net that only the noise in its last digits keeps off ±threshold is put on it."""
    if tie >= abs(net - threshold):
        return threshold
    return -threshold if tie >= abs(net + threshold) else net


def kept(value: Number, rounded: Number) -> Number:
    return value if rounded is None else rounded(value)


def _net_of_arrays(x: Number, w: Number) -> Number:
    """Σ x·w from left to right, as every network sums it, in one call."""
    return np.add.accumulate(x * w)[-1]


@cache
def loop_for(network: Network, on_arrays: bool = False) -> Loop:
    """With `on_arrays`, a unit's weights are one array, and `inputs` is one slice of them all."""
    net, y, signal, dw = network.equations
    net = _net_of_arrays if on_arrays else net
    needs_y, has_gate = network.learns_from_y, network.gate is not None
    rests = network.leaves_units_alone
    choose = network.gate.choose if network.gate else None

    def loop(
        given: Given, inputs: Number, weights: Number, updated: Number, out: Number, rounded: Number
    ) -> int:
        """Present the rows, and return the first that was not done.

        Nets come from `weights`, and changes go to `updated`. These are one and the same,
        except under the batch rule.
        """
        xs, ds, etas, order, stops, commits, levels, limit, tie, needed = given
        nets, signals, marks = out
        units = range(len(weights))
        zin, z, chosen = [tie for _ in units], [tie for _ in units], [False for _ in units]
        first = 0
        for k, stop in enumerate(stops):
            for row in range(first, stop):
                p = order[row]
                x, d, eta = xs[p], ds[p], etas[p]

                if has_gate:  # it must see every unit's answer, to choose the ones that learn
                    for j in units:
                        zin[j] = kept(net(x, weights[j]), rounded)
                        z[j] = y(on_paper(zin[j], levels[j].threshold, tie), levels[j])
                    choose(zin, z, d[0], needed, tie, chosen)  # type: ignore[misc]

                for j in units:
                    total = zin[j] if has_gate else kept(net(x, weights[j]), rounded)
                    if not abs(total) <= limit:
                        return row
                    level = levels[j]
                    answer = y(on_paper(total, level.threshold, tie), level) if needs_y else total
                    push = signal(d[0 if has_gate else j], total, answer, level)
                    if has_gate and not chosen[j]:
                        push = tie * 0
                    nets[row * len(weights) + j], signals[row * len(weights) + j] = total, push
                    w = updated[j]
                    if not rests or push != 0:
                        for i in inputs:
                            change = dw(eta, x[i], push)
                            w[i] += change if rounded is None else rounded(change)

            first = stop
            for j in units:
                for i in inputs:
                    marks[k, j, i] = updated[j][i]
                    if commits[k]:
                        weights[j][i] = updated[j][i]
        return first

    return loop


class Kind(NamedTuple):
    """What one compiled loop serves."""

    network: Network
    shape: tuple[int, int]  # of the weights
    batch: bool


compiled: dict[Kind, Loop] = {}


def compile_for(kind: Kind) -> str:
    """Compile the very same functions, or say why not. It takes a second or two."""
    if find_spec("numba") is None:
        return FAST_HINT
    try:
        compiled[kind] = compiled.get(kind) or _compile(kind)
    except Exception as error:  # a broken install fails in many ways
        return f"numba does not work here ({type(error).__name__}), so the run goes on without it."
    return ""


@cache
def _make_compilable(function: Callable[..., Number]) -> None:
    from numba.extending import register_jitable

    register_jitable(forceinline=True, error_model="numpy")(function)


def _compile(kind: Kind) -> Loop:
    from numba import njit

    network, shape, batch = kind
    for function in (*network.equations, on_paper, kept, symbols.exp):
        _make_compilable(function)
    if network.gate:
        _make_compilable(network.gate.choose)
    loop = njit(loop_for(network), inline="always")

    def on_a_copy(
        given: Given, _inputs: None, weights: Number, updated: Number, out: Number, rounded: None
    ) -> int:
        # Weights of a fixed size, which nothing else can touch, stay in the processor's registers.
        own = np.empty(shape)
        for j in range(shape[0]):
            for i in range(shape[1]):
                own[j, i] = updated[j, i]
        done: int = loop(given, range(shape[1]), weights if batch else own, own, out, rounded)
        return done

    fast: Loop = njit(on_a_copy, error_model="numpy", nogil=True)
    rows, vector, matrix = np.zeros(0, np.intp), np.zeros(0), np.zeros(shape)
    levels = (Levels(0.0, 0.0, 0.0),) * shape[0]
    given = Given(matrix, matrix, vector, rows, rows, rows > 0, levels, 0.0, 0.0, 0)
    fast(given, None, matrix, matrix, (vector, vector, matrix[None]), None)
    return fast
