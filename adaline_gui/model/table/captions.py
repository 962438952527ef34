"""A problem's settings in words."""

import numpy as np

from adaline_gui.model.errors import capitalised, listing
from adaline_gui.model.numbers import as_typed, plain
from adaline_gui.model.problem.problem import Problem
from adaline_gui.model.problem.settings import has_tolerance
from adaline_gui.model.problem.start import join_weights

MOST_TITLES = 12
_RULES = {"batch": "batch rule", "normalised": "normalised rule"}
_SCALES = {"standard": "inputs standardised", "range": "inputs scaled to between 0 and 1"}


def summary(problem: Problem) -> str:
    """The rule and the settings that shape the table."""
    return f"{', '.join(settings_in_words(problem))}. {legend(problem)}".strip()


def caption(problem: Problem) -> str:
    """What a reader needs, beside the patterns, to reproduce the table."""
    parts = settings_in_words(problem)
    bias = "bias first" if problem.bias else "no bias"
    parts.append(f"start weights ({bias}) {join_weights(problem.start_texts)}")
    if problem.bias and (problem.x[:, 0] != 1).any():
        values = np.unique(problem.x[:, 0]).tolist()
        parts.append(f"x0 = {listing(map(plain, values))}")
    return ", ".join(parts) + "."


def legend(problem: Problem, with_titles: bool = False) -> str:
    """What the table's numbers and columns stand for, in the user's own words."""
    targets = problem.targets
    parts = []
    if with_titles:
        columns = zip(problem.column_names, problem.titles, strict=True)
        meanings = [f"{name} is {title}" for name, title in columns if name != title]
        if meanings:
            parts.append(listing(meanings, MOST_TITLES))
    if targets.classes and len(problem.given.targets) == 1:
        parts.append(f"the units stand for {listing(targets.classes, MOST_TITLES)}")
    else:
        pairs = dict.fromkeys(output.labels for output in targets.outputs if output.labels)
        parts += [f"−1 is {low} and +1 is {high}" for low, high in pairs]
    return f"Here {', '.join(parts)}." if parts else ""


def settings_in_words(problem: Problem) -> list[str]:
    settings = problem.settings
    network = problem.network
    parts = [capitalised(network.title), _RULES.get(settings.rule, network.rule_name)]
    if problem.layers.in_words():
        parts.append(problem.layers.in_words())
    parts.append(f"eta = {as_typed(settings.eta)}")
    if "theta" in network.settings:
        parts.append(f"theta = {as_typed(settings.theta)}")
    if settings.order != "given":
        parts += ["shuffled each pass", f"seed = {settings.seed}"]
    if settings.hold_out:
        parts.append(f"{settings.hold_out}% held out with split-seed {settings.split_seed}")
    if settings.scale != "none":
        parts.append(_SCALES[settings.scale])
    if settings.arithmetic != "full":
        parts.append(f"{settings.arithmetic} arithmetic")
    if settings.error == "mean":
        parts.append("mean squared error")
    if has_tolerance(settings.stop):
        parts.append(f"stop on {settings.stop} at {plain(settings.tolerance, 17)}")
    elif settings.stop != "none":
        parts.append(f"stop on {settings.stop}")
    return parts
