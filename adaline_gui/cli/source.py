"""From SOURCE and the flags to a problem."""

import locale
import sys
from argparse import Namespace
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from adaline_gui.files import disk, problem_file
from adaline_gui.files.data_table import find_table
from adaline_gui.files.examples import EXAMPLES, load_example, names_an_example
from adaline_gui.files.lines import read_lines
from adaline_gui.files.new_patterns import TrainingFile
from adaline_gui.files.roles import Choices, describe, guess_roles, make_draft
from adaline_gui.model import analysis, edits
from adaline_gui.model.defaults import with_good_eta
from adaline_gui.model.draft import Draft, split_weights
from adaline_gui.model.errors import InputError, quote
from adaline_gui.model.problem import Problem
from adaline_gui.model.settings import SETTINGS, STOPS_WITH_TOLERANCE
from adaline_gui.model.training import plan


def note(text: str) -> None:
    print(text, file=sys.stderr)


@cache
def system_comma() -> bool:
    with suppress(locale.Error):
        locale.setlocale(locale.LC_NUMERIC, "")
    return locale.localeconv()["decimal_point"] == ","


def load_problem(arguments: Namespace) -> tuple[Problem, TrainingFile | None, list[str]]:
    """The problem, the data file that it came from, and notes to print if all goes well."""
    path, comma = Path(arguments.source), system_comma()
    choices = Choices(arguments.target, arguments.ignore, arguments.bias, arguments.sheet)
    is_example = names_an_example(arguments.source)
    if not is_example and not path.exists():
        raise InputError(f"{quote(str(path))} is not a file, or an example: {', '.join(EXAMPLES)}.")
    data_file = None
    notes = []
    if is_example or path.suffix.lower() == problem_file.SUFFIX:
        if choices.target or choices.ignore or choices.sheet:
            raise InputError("--target, --ignore and --sheet are for data files only.")
        draft = load_example(arguments.source.lower()) if is_example else problem_file.load(path)
        draft = edits.set_bias(draft, choices.bias) if choices.bias else draft
    else:
        with disk.about(path):
            table = find_table(read_lines(path, choices.sheet), comma)
            roles = guess_roles(table, choices)
            draft = make_draft(table, roles, choices.bias)
        data_file = TrainingFile(table, roles)
        notes.append(describe(table, roles, draft))

    draft = _with_flags(draft, arguments)
    if data_file and arguments.eta is None:
        may_reseed = arguments.seed is arguments.weights is None
        draft = with_good_eta(draft, comma, may_reseed)
        seed = f" and seed = {draft['seed']}" * (may_reseed and "seed" in draft.settings)
        notes.append(f"eta = {draft['eta']}{seed}, chosen for this data.")
    problem = plan(draft, comma)
    if labels := problem.targets.labels:
        notes.append(f"{quote(labels[0])} trains as -1 and {quote(labels[1])} as +1.")
    if data_file and analysis.needs_scaling(problem):
        notes.append("These inputs would learn faster with --scale standard.")
    if data_file and analysis.needs_shuffling(problem):
        notes.append("The patterns come class by class; --order shuffled would mix them.")
    if arguments.tolerance and problem.settings.stop not in STOPS_WITH_TOLERANCE:
        notes.append(f"--tolerance has no effect with stop = {problem.settings.stop}.")
    return problem, data_file, notes


def _with_flags(draft: Draft, arguments: Namespace) -> Draft:
    flags = {name: text for name in SETTINGS if (text := getattr(arguments, name)) is not None}
    # Seed and network go first, because the others depend on them.
    for name in sorted(flags, key=lambda name: (name != "seed", name != "network")):
        draft = edits.change_setting(draft, name, flags[name])
    if arguments.weights is not None:
        if not (weights := split_weights(arguments.weights)):
            raise InputError("weights: give a number for each input, or random.")
        units = flags.get("units", draft["units"] if weights[0] == ("random",) else "")
        draft = replace(draft, weights=weights).with_settings(units=units)
    if getattr(arguments, "format", None) == "original":
        if (
            draft.madaline
            or flags.get("layout", "original") != "original"
            or getattr(arguments, "per_pass", False)
        ):
            raise InputError("format = original needs network = adaline and layout = original.")
        draft = draft.with_settings(layout="original")
    return draft
