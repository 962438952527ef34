"""Settings to start from, for a training set that came with none."""

from dataclasses import replace
from typing import TypeVar

from adaline_gui.model.explain.trials import Flags, Trials
from adaline_gui.model.problem.problem import build
from adaline_gui.model.problem.setup import RANDOM, Setup
from adaline_gui.model.problem.training_set import TrainingSet
from adaline_gui.model.run.outcome import Outcome

AnySetup = TypeVar("AnySetup", bound=Setup)
STARTS = 12


def with_good_eta(patterns: TrainingSet, setup: AnySetup, may_reseed: bool = False) -> AnySetup:
    """The setup with the eta that theory suggests, unless another does better in a trial.

    No formula says which random start hidden units will finish from. If `may_reseed`, other seeds
    are tried too, and one is kept if it gets every pattern right.
    """
    trials = Trials(problem := build(patterns, setup))
    chosen, best = _best_eta(trials, {})
    if may_reseed and problem.network.gate and best and not best.is_perfect:
        for seed in range(problem.settings.seed + 1, problem.settings.seed + STARTS):
            start = {"seed": str(seed), "weights": "random", "units": str(problem.units)}
            eta, outcome = _best_eta(trials, start)
            if outcome and outcome.is_perfect:
                setup = replace(setup, weights=RANDOM).with_settings(seed=str(seed), eta=eta)
                return replace(setup, weights=setup.random_weights(problem.units, problem.width))
    return setup.with_settings(eta=chosen)


def _best_eta(trials: Trials, flags: Flags) -> tuple[str, Outcome | None]:
    chosen, *others = trials.other_etas()
    usual = best = trials.outcome(flags | {"eta": chosen})
    for eta in others:
        if not (usual and best) or best.is_perfect:
            break
        outcome = trials.outcome(flags | {"eta": eta})
        if outcome and outcome.beats(usual) and outcome.rank > best.rank:
            chosen, best = eta, outcome
    return chosen, best
