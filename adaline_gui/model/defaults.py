"""Settings to start from for a training set that came with none."""

from adaline_gui.model import analysis
from adaline_gui.model.draft import Draft
from adaline_gui.model.problem import resolve
from adaline_gui.model.training import Run

QUICK_PATTERNS = 32


def with_good_eta(draft: Draft, comma: bool = False) -> Draft:
    """The draft with a round eta that is safe and learns."""
    problem = resolve(draft, comma)
    eta = analysis.good_eta(problem)
    if problem.madaline and problem.patterns <= QUICK_PATTERNS:
        # No formula says which eta Rule I will finish with, but a small set is quick to try.
        for factor in (1, 0.4, 0.2, 0.1, 0.04, 2):
            trial = analysis.round_down(float(eta) * factor)
            tried = draft.with_settings(eta=trial, passes="100", stop="correct")
            if Run(resolve(tried, comma)).advance().settled:
                return draft.with_settings(eta=trial)
    return draft.with_settings(eta=eta)
