"""The problem that a data table gives, under the choices made in its preview."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from adaline_gui.files.read.data_table import DataTable
from adaline_gui.files.read.importing import import_table
from adaline_gui.model import limits
from adaline_gui.model.errors import Hint
from adaline_gui.model.explain.defaults import with_good_eta
from adaline_gui.model.problem import edits
from adaline_gui.model.problem.draft import Draft
from adaline_gui.model.problem.problem import build, most_passes
from adaline_gui.model.problem.settings import SETTINGS
from adaline_gui.model.problem.training_set import TargetColumn, name_of

MOST_CLASSES = 100  # to choose from


class Options(NamedTuple):
    roles: Sequence[str]
    bias: str
    meaning: int | None  # which of the preview's `meanings`; None for the usual one
    scale: bool
    shuffle: bool
    skip_incomplete: bool


class Preview(NamedTuple):
    draft: Draft
    note: str
    hints: list[Hint]
    meanings: list[str]  # what the targets can be taken for
    meaning: int
    needs_scaling: bool
    needs_mixing: bool


def preview(table: DataTable, options: Options, base: Draft) -> Preview:
    """`base` lends its settings, and its start weights if they fit."""
    data, note, hints = import_table(table, options.roles, options.bias, options.skip_incomplete)
    patterns = data.training_set()
    meanings, usual = _meanings(patterns.targets, data["task"] == "classes")
    meaning = usual if options.meaning is None else options.meaning
    task, positive = list(meanings.values())[meaning]
    draft = replace(data, settings=base.settings, about=base.about, practice=base.practice)
    draft = draft.with_settings(task=task, positive=positive, scale="none", order="given")
    outputs = len(draft.unit_names)
    if outputs > 1 and draft.network.gate:
        draft = edits.change_setting(draft, "network", SETTINGS["network"].default)
    if (base.width, base.bias, len(base.unit_names)) == (draft.width, draft.bias, outputs):
        draft = replace(draft, weights=base.weights, tries=base.tries, work=base.work)
    weights = len(draft.start_weights()) * draft.width
    most = most_passes(data.patterns, weights, draft.value("arithmetic"))
    draft = draft.with_settings(passes=str(max(1, min(base.value("passes"), most))))

    as_is = build(patterns, draft).analysis
    scale = base["scale"] if base["scale"] != "none" else "standard"
    draft = draft.with_settings(
        scale=scale if options.scale else "none", order="shuffled" if options.shuffle else "given"
    )
    if "eta" not in base.settings or not build(patterns, draft).analysis.is_safe:
        draft = with_good_eta(patterns, draft)
    hints = [hint for hint in hints if meaning == usual or "--task" not in hint.flag]
    if len(patterns.targets[0].labels) > MOST_CLASSES:
        hints.append(Hint(f"Only the first {MOST_CLASSES} classes are offered under Targets."))
    advice = as_is.needs_scaling, as_is.needs_shuffling
    return Preview(draft, f"{note} eta = {draft['eta']}.", hints, list(meanings), meaning, *advice)


def _meanings(
    targets: Sequence[TargetColumn], are_classes: bool
) -> tuple[dict[str, tuple[str, str]], int]:
    """Each in words, with its `task` and `positive`; and which is the usual one."""
    classes, labelled = targets[0].classes, bool(targets[0].labels)
    meanings = {} if labelled and len(targets) == 1 else {"as they are": ("auto", "")}
    if len(targets) > 1 or (len(classes) > MOST_CLASSES and not labelled):
        return meanings, 0
    if 2 < len(classes) <= limits.UNITS:
        meanings["a unit for each class"] = ("auto" if labelled else "classes", "")
    meanings |= {f"{name} is +1": ("auto", name) for name in map(name_of, classes[:MOST_CLASSES])}
    return meanings, 1 if are_classes or (labelled and len(classes) == 2) else 0
