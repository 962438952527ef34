"""How to train, as typed: the settings and the start weights."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from adaline_gui.model.errors import InputError
from adaline_gui.model.names import Names
from adaline_gui.model.networks import NETWORKS
from adaline_gui.model.networks.layers import Layers
from adaline_gui.model.networks.network import Network
from adaline_gui.model.problem import start
from adaline_gui.model.problem.problem import names_for
from adaline_gui.model.problem.settings import SETTINGS
from adaline_gui.model.problem.start import TextRows


@dataclass(frozen=True, kw_only=True)
class Setup:
    weights: TextRows = ()  # a row for each unit; with none, the network's usual start
    wants_random: bool = False  # whether, with no weights typed, random ones were asked for
    settings: Mapping[str, str] = field(default_factory=dict)  # those that are not the default

    def __getitem__(self, name: str) -> str:
        return self.settings.get(name, SETTINGS[name].default)

    def with_settings(self, **changes: str) -> Self:
        merged = {**self.settings, **changes}
        kept = {name: text for name, text in merged.items() if text != SETTINGS[name].default}
        return replace(self, settings=kept)

    def with_weights(self, weights: TextRows) -> Self:
        return replace(self, weights=weights, wants_random=False)

    def with_weights_text(self, text: str) -> Self:
        """As a flag or a file gives them: `0.1 0.2; 0.3 0.4`, or `random`."""
        if start.asks_for_random(text):
            return replace(self, weights=(), wants_random=True)
        return self.with_weights(start.split_weights(text))

    def value(self, name: str) -> Any:
        """A setting, or its default while it is unreadable. Go reports that."""
        setting = SETTINGS[name]
        try:
            return setting.parse(self[name])
        except InputError:
            return setting.parse(setting.default)

    @property
    def network(self) -> Network:
        return NETWORKS[self.value("network")]

    @property
    def starts_at_random(self) -> bool:
        if self.weights:
            return False
        return self.wants_random or self.network.layers.starts_at_random

    def units_for(self, outputs: int) -> int:
        return len(self.weights) or self.network.layers.units_for(outputs, self.value("units"))

    def layers_for(self, outputs: int) -> Layers:
        return self.network.layers(self.units_for(outputs), self.value("gate"))

    def names_for(self, bias: bool, width: int, outputs: int) -> Names:
        """What things are called in the table of a problem of this shape."""
        layers = self.layers_for(outputs)
        return names_for(self.network, layers, self.value("layout"), bias, width, outputs)

    def weights_for(self, outputs: int, width: int) -> TextRows:
        """The weights written out, even where they are left to the default or to chance."""
        if self.weights:
            return self.weights
        if self.starts_at_random:
            return self.random_weights(self.units_for(outputs), width)
        return (("0",) * width,) * self.units_for(outputs)

    def random_weights(self, units: int, width: int) -> TextRows:
        return start.random_weights(self.value("seed"), self.value("weight-range"), units, width)
