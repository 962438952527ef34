"""Which runs a comparison is made of."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from adaline_gui.model import limits, progress
from adaline_gui.model.errors import InputError, listing, quote
from adaline_gui.model.explain.trials import Flags
from adaline_gui.model.numbers import split_numbers
from adaline_gui.model.problem.problem import Problem
from adaline_gui.model.problem.settings import SETTINGS, has_tolerance, whole
from adaline_gui.model.problem.setup import RANDOM, split_weights

Vary = Mapping[str, Sequence[str]]
HAVE_SPACES = ("weight-range", "positive")


class Planned(NamedTuple):
    flags: Flags  # all that it takes to make the run
    varied: Flags  # the same for each random start


def typed_values(name: str, text: str) -> list[str]:
    """`0.1 0.2`, or `0 1; -1 1`."""
    values = text.split(";") if ";" in text or name in HAVE_SPACES else split_numbers(text.strip())
    return [value.strip() for value in values if value.strip()]


def plan(
    base: Flags, vary: Vary, runs: str, problem_of: Callable[[Flags], Problem]
) -> list[Planned]:
    """Every combination, each read once now, so that nothing is refused half way through."""
    starts = _count(vary, runs)
    if starts and ("weights" in vary or split_weights(base.get("weights", "random")) != RANDOM):
        raise InputError("these start from random weights, so give no weights.", where="runs")
    planned, passes, work, cells, unused = [], 0, 0, 0, dict.fromkeys(vary, "")
    for values in product(*vary.values()):
        progress.stop_if_cancelled()
        varied = dict(zip(vary, values, strict=True))
        try:
            problem = problem_of(flags := base | varied)
        except InputError as error:
            words = listing(f"{name} = {quote(text)}" for name, text in varied.items())
            raise InputError(f"With {words}: {error}") if varied else error from None
        idle = _without_effect(problem, bool(starts))
        unused = {name: idle[name] for name in unused if name in idle}
        planned += [Planned(each, varied) for each in _starts(flags, problem, starts)]
        each, weights = starts or 1, problem.start.floats.size
        passes += each * problem.settings.passes
        work += each * problem.settings.passes * problem.patterns * weights
        cells += each * (2 * weights + len(problem.test or ()) * len(problem.targets.outputs))
        _check_size(passes, work, cells)
    for name, need in unused.items():
        raise InputError(f"Varying {name} changes nothing without {need}.")
    return planned


def _count(vary: Vary, runs: str) -> int:
    """How many random starts there are, if any."""
    for name, values in vary.items():
        if name not in SETTINGS and name != "weights":
            known = listing(["weights", *SETTINGS], 40)
            raise InputError(f"{quote(name)} cannot be varied. These can: {known}.")
        if not values:
            raise InputError(f"Give some values of {name} to try.")
    try:
        starts: int = whole(1, limits.RUNS)(runs) if runs.strip() else 0
    except InputError as error:
        raise replace(error, where="runs") from None
    if (count := math.prod(map(len, vary.values())) * (starts or 1)) > limits.RUNS:
        raise InputError(f"{count:,} runs are over a comparison's limit of {limits.RUNS:,}.")
    return starts


def _starts(flags: Flags, problem: Problem, count: int) -> list[Flags]:
    if not count:
        return [flags]
    seeds = range(problem.settings.seed, problem.settings.seed + count)
    SETTINGS["seed"].parse(str(seeds[-1]))
    units = {"units": str(problem.units)} if problem.network.gate else {}
    return [flags | units | {"weights": "random", "seed": str(seed)} for seed in seeds]


def _without_effect(problem: Problem, has_starts: bool) -> dict[str, str]:
    """Settings that this run makes no use of, and what each would need."""
    settings, weights = problem.settings, problem.setup.weights
    is_random = has_starts or weights == RANDOM or (bool(problem.network.gate) and not weights)
    needs = {
        "weight-range": "" if is_random else "random starts",
        "seed": "" if is_random or settings.order != "given" else "random starts or shuffling",
        "split-seed": "" if settings.hold_out else "hold-out",
        "tolerance": "" if has_tolerance(settings.stop) else "a stop rule that uses it",
    }
    return {name: need for name, need in needs.items() if need}


def _check_size(passes: int, work: int, cells: int) -> None:
    for size, limit, what in (
        (passes, limits.COMPARED_PASSES, "passes"),
        (work, limits.COMPARED_WORK, "rows times weights"),
        (cells, limits.CELLS, "weights and test answers"),
    ):
        if size > limit:
            raise InputError(
                f"These runs are over a comparison's limit of {limit:,} {what} in all."
            )
