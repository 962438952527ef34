"""Each network's equations, in a file of its own."""

from adaline_gui.model.networks import (
    adaline,
    hebb,
    madaline,
    perceptron,
    perceptron_theta,
    sigmoid,
)
from adaline_gui.model.networks.registration import registered

NETWORKS = registered(
    adaline.NETWORK,
    madaline.NETWORK,
    perceptron.NETWORK,
    perceptron_theta.NETWORK,
    hebb.NETWORK,
    sigmoid.NETWORK,
)
