"""The answers for new patterns, as a table of text."""

from collections.abc import Sequence

import numpy as np

from adaline_gui.model.numbers import NUMBER
from adaline_gui.model.problem.problem import Problem
from adaline_gui.model.run.predict import Prediction
from adaline_gui.model.table import captions
from adaline_gui.model.table.sheet import Page, Sheet

PAGE = 1000


def answer_headings(problem: Problem) -> tuple[list[str], list[str]]:
    """Those of the nets, and those of the answers. A fit's answer is its net, so it has no y."""
    names = problem.names
    outputs = range(names.outputs)
    nets = [names.output_net(k) for k in outputs]
    if problem.targets.fit:
        return nets, []
    if problem.targets.classes:
        return nets, [names.of_one_unit.output(0)]
    return nets, [names.output(k) for k in outputs]


def answer_cells(prediction: Prediction, patterns: Sequence[int]) -> Page:
    """For each of `patterns`: its inputs without x0, its nets, and its answers."""
    problem, targets = prediction.problem, prediction.problem.targets
    answers, x, nets = prediction.worked(np.array(patterns))
    texts, decimals = answers.arithmetic.texts, problem.settings.decimals
    page = texts(np.hstack([x[:, problem.inputs.start :], answers.output_nets(nets)]), decimals)
    if targets.fit:
        return page
    if targets.classes:
        said = [[targets.classes[unit]] for unit in answers.winners(nets)]
    else:
        y = answers.y(nets)
        said = texts(y, decimals)
        for k, output in enumerate(targets.outputs):
            if output.labels:
                for row, value in zip(said, y[:, k], strict=True):
                    row[k] = output.labels[1 if value > 0 else 0] if value else "undecided"
    return [row + more for row, more in zip(page, said, strict=True)]


def answer_sheet(prediction: Prediction) -> Sheet:
    problem, count = prediction.problem, len(prediction)
    nets, answers = answer_headings(problem)
    headings = [*map(problem.names.input, problem.inputs), *nets, *answers]
    labels = [problem.targets.classes]
    if not problem.targets.classes:
        labels = [output.labels or () for output in problem.targets.outputs]
    # A network that can answer 0 says so in a word, even among classes that are numbers.
    text_columns = [
        c
        for c, names in enumerate(labels, len(headings) - len(answers))
        if names and (not all(map(NUMBER.fullmatch, names)) or _can_be_undecided(prediction))
    ]
    pages = (
        answer_cells(prediction, range(k, min(k + PAGE, count))) for k in range(0, count, PAGE)
    )
    caption = f"Answers after training. {captions.caption(problem)}"
    return Sheet(headings, pages, caption, text_columns, legend=captions.legend(problem, True))


def _can_be_undecided(prediction: Prediction) -> bool:
    return (
        not prediction.problem.targets.classes and not prediction.answers.y(prediction.nets).all()
    )
