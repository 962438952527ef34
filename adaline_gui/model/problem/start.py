"""Random start weights, and start weights as one line of text."""

import math
import random
from collections.abc import Iterable
from decimal import Decimal

from adaline_gui.model.numbers import split_numbers

TextRows = tuple[tuple[str, ...], ...]  # a row of weights for each unit


def random_weights(seed: int, ends: tuple[Decimal, Decimal], units: int, width: int) -> TextRows:
    """Never 0, and with two decimals unless the range is too narrow for that."""
    low, high = ends
    step = Decimal(1).scaleb(min(0, (high - low).adjusted()) - 2)
    first = math.ceil(low / step)
    last = math.floor(high / step)
    has_zero = first <= 0 <= last
    choices = last - first if has_zero else last - first + 1
    # random() is the one method whose sequence Python promises never to change.
    draw = random.Random(seed).random

    def weight() -> str:
        steps = first + int(draw() * choices)
        if has_zero and steps >= 0:
            steps += 1
        return f"{steps * step:f}"

    return tuple(tuple(weight() for _ in range(width)) for _ in range(units))


def asks_for_random(text: str) -> bool:
    return text.strip().lower() == "random"


def split_weights(text: str) -> TextRows:
    """`"0.3 0.05 0.2; 0.15 0.1 0.2"` as a row for each unit."""
    units = [unit.strip() for unit in text.split(";")]
    return tuple(tuple(split_numbers(unit)) for unit in units if unit)


def join_weights(weights: Iterable[Iterable[str]]) -> str:
    return "; ".join(" ".join(unit) for unit in weights)
