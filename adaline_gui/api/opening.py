"""From a source and settings, as Python gives them, to a run that is ready to start."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from os import PathLike, fspath
from typing import Any

import numpy as np

from adaline_gui.api import arrays
from adaline_gui.api.result import Result, new_patterns
from adaline_gui.model.errors import InputError, listing, quote
from adaline_gui.model.explain.defaults import with_good_eta
from adaline_gui.model.explain.trials import Flags
from adaline_gui.model.numbers import parse_number
from adaline_gui.model.problem import edits
from adaline_gui.model.problem.draft import Draft
from adaline_gui.model.problem.problem import Problem, build, tested_by_tries, with_test
from adaline_gui.model.problem.settings import SETTINGS, has_tolerance
from adaline_gui.model.problem.setup import Setup, split_weights
from adaline_gui.model.problem.training_set import TrainingSet


@dataclass(frozen=True)
class Source:
    """Patterns that have been read once, and can be run under any settings."""

    patterns: TrainingSet
    draft: Draft | None = None  # none, for arrays
    lacks_eta: bool = False
    test: TrainingSet | None = None
    notes: Sequence[str] = ()

    def setup(self, flags: Flags) -> Setup:
        if self.draft:
            return edits.with_flags(self.draft, flags)
        settings = {name: text for name, text in flags.items() if name != "weights"}
        return Setup(weights=split_weights(flags.get("weights", "")), settings=settings)

    def problem(self, setup: Setup) -> Problem:
        problem = build(self.patterns, setup)
        if isinstance(setup, Draft) and not self.test:
            return tested_by_tries(problem, setup)
        return with_test(problem, self.test)

    def prepare(self, flags: Flags) -> Result:
        setup, notes = self.setup(flags), [*self.notes]
        if self.lacks_eta and "eta" not in flags:
            setup = with_good_eta(self.patterns, setup, not {"seed", "weights"} & set(flags))
            seed = f" and seed = {setup['seed']}" if setup["seed"] != flags.get("seed", "0") else ""
            notes.append(f"eta = {setup['eta']}{seed}, chosen for this data.")
        problem = self.problem(setup)
        draft = setup if isinstance(setup, Draft) else None
        return Result(problem, draft, notes + _remarks(problem, flags))


def prepare(source: Any, d: Any = None, **settings: Any) -> Result:
    """As `train`, but no row has been worked yet. A setting that is None is left as it is."""
    opened, flags = open_with(source, d, settings)
    return opened.prepare(flags)


def open_with(source: Any, d: Any, keywords: dict[str, Any]) -> tuple[Source, Flags]:
    """The source, read as the keywords say; and those of them that are settings."""
    settings = dict(keywords)
    test, sheet = settings.pop("test", None), settings.pop("second_sheet", "")
    if not isinstance(source, str | PathLike):
        opened = _from_arrays(source, d, settings.pop("bias", 1))
    elif d is not None:
        raise InputError("A file or an example has its own targets, so it takes no d.")
    else:
        opened = _from_file(fspath(source), settings)
    if test is not None:
        skips = _is_on(keywords.get("skip_incomplete", False))
        patterns, how = new_patterns(
            test, opened.patterns, opened.draft, sheet, skips, with_targets=True
        )
        opened = replace(opened, test=patterns, notes=[*opened.notes, how])
    return opened, _flags(settings)


def _from_file(name: str, settings: dict[str, Any]) -> Source:
    """The keywords that say how to read it are taken out of `settings`."""
    from adaline_gui.files.source import Reading, open_source

    reading: dict[str, Any] = {"skip_incomplete": _is_on(settings.pop("skip_incomplete", False))}
    if "bias" in settings and settings["bias"] is None:
        settings["bias"] = "none"
    for key in (field.name for field in fields(Reading) if field.name in settings):
        value = settings.pop(key)
        is_list = isinstance(value, list | tuple)
        reading[key] = ",".join(map(str, value)) if is_list else as_typed(value)
    knows_targets = as_typed(settings.get("task")) in ("classes", "fit") or bool(
        as_typed(settings.get("positive"))
    )
    draft, notes, is_data = open_source(name, Reading(**reading), knows_targets)
    return Source(draft.training_set(), draft, is_data, notes=notes)


def _from_arrays(x: Any, d: Any, bias: Any) -> Source:
    if d is None:
        raise InputError("An array of inputs needs its targets too: train(X, d).")
    text = as_typed(bias).replace("True", "1")
    x0 = None if text.lower() in ("", "none", "false", "0") else parse_number(text)
    return Source(arrays.training_set(x, d, x0), lacks_eta=True)


def _flags(settings: dict[str, Any]) -> dict[str, str]:
    flags = {name.replace("_", "-"): as_typed(v) for name, v in settings.items() if v is not None}
    for name in flags:
        if name not in SETTINGS and name != "weights":
            known = listing(["weights", "bias", *(each.replace("-", "_") for each in SETTINGS)], 40)
            raise InputError(f"{quote(name)} is not a setting here. There are {known}.")
    return flags


def _is_on(value: Any) -> bool:
    text = as_typed(value)
    if text not in ("True", "1", "False", "0", ""):
        raise InputError(f"{quote(text)} is not True or False.", where="skip_incomplete")
    return text in ("True", "1")


def as_typed(value: Any) -> str:
    """A value as it would be typed: `[[1, 2], [3, 4]]` is `1 2; 3 4`."""
    if value is None:
        return ""
    if getattr(value, "ndim", 0) > 0:  # an array, or a series or a data frame of pandas
        value = list(np.asanyarray(value))
    if not isinstance(value, list | tuple):
        return str(value)
    has_rows = any(isinstance(row, list | tuple) or getattr(row, "ndim", 0) for row in value)
    return ("; " if has_rows else " ").join(map(as_typed, value))


def _remarks(problem: Problem, flags: dict[str, str]) -> list[str]:
    targets, remarks = problem.targets, []
    if targets.classes:
        remarks.append(
            f"The units stand for {listing(map(quote, targets.classes))}, in that order."
        )
    elif labels := targets.outputs[0].labels:
        remarks.append(f"{quote(labels[0])} trains as -1 and {quote(labels[1])} as +1.")
    if "tolerance" in flags and not has_tolerance(problem.settings.stop):
        remarks.append(f"--tolerance has no effect with stop = {problem.settings.stop}.")
    if problem.test_note:
        remarks.append(problem.test_note)
    return remarks
