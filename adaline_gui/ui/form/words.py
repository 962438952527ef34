"""The settings as the form words them, in the groups and the order in which it shows them."""

from adaline_gui.model.errors import capitalised
from adaline_gui.model.networks import NETWORKS

GROUPS = {
    "Network": {
        "network": "Network",
        "bias": "Bias input x0",
        "theta": "Threshold θ",
        "units": "Hidden units",
        "gate": "Output fires if",
    },
    "Table": {"layout": "Weights shown", "decimals": "Decimals", "arithmetic": "Arithmetic"},
    "Training": {
        "rule": "Update",
        "order": "Patterns",
        "error": "Error of a pass",
        "stop": "Stop when",
        "tolerance": "Small means",
    },
    "Chance": {"seed": "Seed", "weight-range": "Weight range"},
    "Data": {"scale": "Inputs", "task": "Numeric targets", "positive": "Class that is +1"},
    "Test set": {"hold-out": "Held out, %", "split-seed": "Split seed"},
}
VALUES = {
    "network": {
        name: capitalised(network.title.removeprefix("the ")) for name, network in NETWORKS.items()
    },
    "bias": {"1": "+1", "-1": "−1", "none": "no bias"},
    "gate": {"or": "any unit does (OR)", "and": "all units do (AND)", "majority": "most units do"},
    "layout": {"original": "before each update", "textbook": "after each update"},
    "arithmetic": {
        "full": "exact",
        "rounded": "rounded at each step",
        "original": "the old program's",
    },
    "rule": {
        "delta": "after each pattern",
        "batch": "after each pass (batch)",
        "normalised": "normalised by Σx²",
    },
    "order": {"given": "in the order given", "shuffled": "shuffled each pass"},
    "error": {"sum": "total", "mean": "mean squared"},
    "stop": {
        "none": "the passes run out",
        "error": "the error is small",
        "mse-change": "MSE change is small",
        "weight-change": "a pass's Δw is small",
        "largest-change": "every Δw is small",
        "correct": "every row is right",
        "test-error": "the test error rises",
    },
    "scale": {"none": "as typed", "standard": "standardised", "range": "scaled to 0–1"},
    "task": {"auto": "classes if two, else fit", "classes": "name classes", "fit": "are fitted"},
}
