"""Keep some of the patterns back as a test set."""

import random
from functools import lru_cache

import numpy as np

from adaline_gui.model import limits
from adaline_gui.model.errors import plural, refusal
from adaline_gui.model.numbers import Array
from adaline_gui.model.problem.training_set import TrainingSet


@lru_cache(maxsize=1)
def split(patterns: TrainingSet, percentage: int, seed: int) -> tuple[TrainingSet, TrainingSet]:
    """The training set and the test set, each in the order given."""
    held = held_rows(patterns, percentage, seed)
    others = np.delete(np.arange(len(patterns)), held)
    return patterns.taken(others), patterns.taken(held)


def held_rows(patterns: TrainingSet, percentage: int, seed: int) -> Array:
    """Each pattern draws a number in turn, and the lowest of each class are held out."""
    size = len(patterns)
    count = (size * percentage + 50) // 100
    share = f"{percentage}% of {plural(size, 'pattern')}"
    if count == 0:
        raise refusal("hold-out", f"{share} leaves none to test on.")
    if count == size:
        raise refusal("hold-out", f"{share} leaves none to train on.")

    draw = random.Random(seed).random
    draws = np.array([draw() for _ in range(size)])
    classes = _classes(patterns)
    places = np.empty(size)  # how far along its own class each pattern comes, from 0 to 1
    for each in range(classes.max() + 1):
        members = np.flatnonzero(classes == each)
        by_draw = members[np.argsort(draws[members])]
        places[by_draw] = (np.arange(len(members)) + 0.5) / len(members)
    by_place_and_then_draw = np.lexsort((draws, places))
    return np.sort(by_place_and_then_draw[:count])


def _classes(patterns: TrainingSet) -> Array:
    """A number for each pattern's class. Targets that seldom repeat are all one class here."""
    classes = np.zeros(len(patterns), int)
    for target in patterns.targets:
        _, own = np.unique(target.values, return_inverse=True)
        _, classes = np.unique(classes * len(patterns) + own, return_inverse=True)
    if classes.max() >= min(limits.UNITS, len(patterns) // 2):
        return np.zeros(len(patterns), int)
    return classes
