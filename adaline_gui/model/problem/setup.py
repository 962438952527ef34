"""How to train, as typed: the settings and the start weights."""

import math
import random
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any, Self

from adaline_gui.model.errors import InputError
from adaline_gui.model.names import Names
from adaline_gui.model.networks import NETWORKS
from adaline_gui.model.networks.network import Error, Network
from adaline_gui.model.numbers import split_numbers
from adaline_gui.model.problem.settings import SETTINGS

TextRows = tuple[tuple[str, ...], ...]
RANDOM: TextRows = (("random",),)
HIDDEN_UNITS = 2  # unless the settings or the weights say otherwise


@dataclass(frozen=True, kw_only=True)
class Setup:
    weights: TextRows = ()  # a row for each unit; or RANDOM; or () for the network's default
    settings: Mapping[str, str] = field(default_factory=dict)  # those that are not the default

    def __getitem__(self, name: str) -> str:
        return self.settings.get(name, SETTINGS[name].default)

    def with_settings(self, **changes: str) -> Self:
        merged = {**self.settings, **changes}
        kept = {name: text for name, text in merged.items() if text != SETTINGS[name].default}
        return replace(self, settings=kept)

    def value(self, name: str) -> Any:
        """A setting, or its default while it is unreadable. Go reports that."""
        try:
            return SETTINGS[name].parse(self[name])
        except InputError:
            return SETTINGS[name].parse(SETTINGS[name].default)

    @property
    def network(self) -> Network:
        network: Network = NETWORKS[self.value("network")]
        return network

    @property
    def as_in_books(self) -> bool:
        """Whether its table calls the target t and the bias b."""
        return bool(self.network.gate) or self.value("layout") == "textbook"

    def names_for(self, bias: bool, width: int, outputs: int) -> Names:
        """What things are called in the table of a problem of this shape."""
        units = len(self.weights_for(outputs, width))
        return Names(
            bias,
            inputs=width - 1 if bias else width,
            outputs=outputs,
            hidden_units=units if self.network.gate else 0,
            as_in_books=self.as_in_books,
            misses_by_net=self.network.error is Error.NET,
        )

    def weights_for(self, outputs: int, width: int) -> TextRows:
        """The weights as numbers, where they are left to the default or to chance."""
        if self.weights not in ((), RANDOM):
            return self.weights
        if self.network.gate:  # hidden units that start alike would stay alike
            return self.random_weights(self.value("units") or HIDDEN_UNITS, width)
        return self.random_weights(outputs, width) if self.weights else (("0",) * width,) * outputs

    def random_weights(self, units: int, width: int) -> TextRows:
        """Never 0, and with two decimals unless the range is too narrow for that."""
        low, high = self.value("weight-range")
        step = Decimal(1).scaleb(min(0, (high - low).adjusted()) - 2)
        first, last = math.ceil(low / step), math.floor(high / step)
        has_zero = first <= 0 <= last
        # random() is the one method whose sequence Python promises never to change.
        draw = random.Random(self.value("seed")).random

        def weight() -> str:
            steps = first + int(draw() * (last - first + (0 if has_zero else 1)))
            return f"{(steps + 1 if has_zero and steps >= 0 else steps) * step:f}"

        return tuple(tuple(weight() for _ in range(width)) for _ in range(units))


def split_weights(text: str) -> TextRows:
    """`"0.3 0.05 0.2; 0.15 0.1 0.2"` as a row for each unit."""
    if text.strip().lower() == "random":
        return RANDOM
    return tuple(tuple(split_numbers(unit.strip())) for unit in text.split(";") if unit.strip())


def join_weights(weights: TextRows) -> str:
    return "; ".join(" ".join(cell.strip() for cell in unit) for unit in weights)
