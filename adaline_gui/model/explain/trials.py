"""Run a problem again with other settings, to see whether they do better.

The budget is counted in work and not in seconds, so every machine gives the same advice.
"""

from dataclasses import replace
from decimal import Decimal

from adaline_gui.model.errors import InputError
from adaline_gui.model.problem.problem import Problem, build, with_test
from adaline_gui.model.problem.setup import Setup, split_weights
from adaline_gui.model.problem.theory import round_down
from adaline_gui.model.run.engine import WIDE_UNIT
from adaline_gui.model.run.outcome import Outcome, outcome_of
from adaline_gui.model.run.run import Run
from adaline_gui.model.run.shortcut import has_shortcut

Flags = dict[str, str]  # settings by name, and `weights` and `bias`

TRIAL, BUDGET = 400_000, 2_000_000  # in updates of one weight: about 0.1 s and 0.5 s
ROW_COST = 5  # of a unit's row, apart from its weights
SHORTCUT_GAIN = 30


class Trials:
    def __init__(self, problem: Problem) -> None:
        self.problem, self.left = problem, BUDGET

    def changed(self, flags: Flags) -> Problem:
        """Each flag says outright what it sets, so nothing has to follow from it here."""
        problem, settings = self.problem, dict(flags)
        whole, setup = problem.whole, problem.setup
        needs_test = problem.settings.stop == "test-error" and not problem.settings.hold_out
        test = problem.test if needs_test else None
        if bias := settings.pop("bias", ""):
            whole, test = whole.with_bias(Decimal(bias)), test and test.with_bias(Decimal(bias))
        weights = split_weights(settings.pop("weights")) if "weights" in flags else setup.weights
        setup = Setup(weights=weights, settings=setup.settings)
        changed = build(whole, setup.with_settings(**settings))
        return with_test(changed, test) if test else changed

    def affordable_passes(self, problem: Problem) -> int:
        making, each = _costs(problem)
        return int((min(TRIAL, self.left) - making) / each)

    def outcome(self, flags: Flags) -> Outcome | None:
        """None, if the run does not end within the budget."""
        try:
            problem = self.changed(flags)
        except InputError:  # it is over a limit
            return None
        passes = self.affordable_passes(problem)
        if passes < (problem.settings.passes if problem.settings.stop == "none" else 1):
            return None
        capped = replace(problem.settings, passes=min(passes + 1, problem.settings.passes))
        run = Run(replace(problem, settings=capped)).advance()
        making, each = _costs(problem)
        self.left -= int(making + each * max(1, run.passes))
        return outcome_of(run) if run.passes <= passes else None

    def other_etas(self) -> list[str]:
        """Round, safe etas about the one that theory suggests, and that one first."""
        analysis = self.problem.analysis
        etas = [float(analysis.good_eta) * factor for factor in (1, 0.5, 0.2, 0.1, 2.5, 5)]
        limit = analysis.safe_eta if self.problem.network.can_diverge else float("inf")
        return list(dict.fromkeys(round_down(eta) for eta in etas if eta < limit * 0.9))


def _costs(problem: Problem) -> tuple[float, float]:
    """Of getting ready to run, and of each pass."""
    rows = problem.patterns * problem.units
    if has_shortcut(problem) and problem.settings.arithmetic == "full" and problem.analysis.is_safe:
        return problem.x.size * problem.width / SHORTCUT_GAIN, rows / SHORTCUT_GAIN
    return problem.x.size / SHORTCUT_GAIN, rows * (min(problem.width, WIDE_UNIT) + ROW_COST)
