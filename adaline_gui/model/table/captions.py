"""A problem's settings in words."""

import numpy as np

from adaline_gui.model.errors import capitalised, listing
from adaline_gui.model.networks.network import Gate
from adaline_gui.model.numbers import plain
from adaline_gui.model.problem.problem import Problem
from adaline_gui.model.problem.settings import has_tolerance
from adaline_gui.model.problem.setup import join_weights

MOST_TITLES = 12
_RULES = {"delta": "", "batch": "batch rule", "normalised": "normalised rule"}
_SCALES = {
    "none": "",
    "standard": "inputs standardised",
    "range": "inputs scaled to between 0 and 1",
}


def output_formula(gate: Gate, kind: str, units: int) -> str:
    """The fixed output unit."""
    bias, weight = gate.weights(units, gate.needed(kind, units))
    terms = [f"{weight}·z{j + 1}" for j in range(units)]
    shown = terms if units <= 3 else [terms[0], "…", terms[-1]]
    return " + ".join([f"yin = {plain(bias)}", *shown])


def summary(problem: Problem) -> str:
    """The rule and the settings that shape the table."""
    return f"{', '.join(settings_in_words(problem))}. {legend(problem)}".strip()


def caption(problem: Problem) -> str:
    """What a reader needs, beside the patterns, to reproduce the table."""
    parts = settings_in_words(problem)
    first = "bias first" if problem.bias else "no bias"
    parts.append(f"start weights ({first}) {join_weights(problem.start_texts)}")
    if problem.bias and (problem.x[:, 0] != 1).any():
        parts.append(f"x0 = {listing(map(plain, np.unique(problem.x[:, 0]).tolist()))}")
    return ", ".join(parts) + "."


def legend(problem: Problem, with_titles: bool = False) -> str:
    """What the table's numbers and columns stand for, in the user's own words."""
    targets, given, parts = problem.targets, problem.given, []
    if with_titles:
        own = zip(problem.column_names, problem.titles, strict=True)
        meanings = [f"{name} is {title}" for name, title in own if name != title]
        if meanings:
            parts.append(listing(meanings, MOST_TITLES))
    if targets.classes and len(given.targets) == 1:
        parts.append(f"the units stand for {listing(targets.classes, MOST_TITLES)}")
    else:
        pairs = dict.fromkeys(output.labels for output in targets.outputs if output.labels)
        parts += [f"−1 is {low} and +1 is {high}" for low, high in pairs]
    return f"Here {', '.join(parts)}." if parts else ""


def settings_in_words(problem: Problem) -> list[str]:
    settings, network, typed = problem.settings, problem.network, problem.setup
    parts = [capitalised(network.title), _RULES[settings.rule] or network.rule]
    if network.gate:
        output = output_formula(network.gate, settings.gate, problem.units)
        parts.append(f"{settings.gate} gate ({output})")
    parts.append(f"eta = {typed['eta'].strip()}")
    if "theta" in network.settings:
        parts.append(f"theta = {typed['theta'].strip()}")
    if settings.order != "given":
        parts.append(f"shuffled each pass with seed {settings.seed}")
    if settings.hold_out:
        parts.append(f"{settings.hold_out}% held out with split-seed {settings.split_seed}")
    parts.append(_SCALES[settings.scale])
    if settings.arithmetic != "full":
        parts.append(f"{settings.arithmetic} arithmetic")
    if settings.error == "mean":
        parts.append("mean squared error")
    if settings.stop != "none":
        limit = f" at {plain(settings.tolerance, 17)}" if has_tolerance(settings.stop) else ""
        parts.append(f"stop on {settings.stop}{limit}")
    return [part for part in parts if part]
