"""Both networks against the exact reference."""

import random
from fractions import Fraction
from itertools import chain

import numpy as np
import pytest
import reference
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from problems import AND, XOR, Exercise, draft_of, exercises, one_of, run_of

from adaline_gui.model.form.resolve import resolve
from adaline_gui.model.run.outcome import outcome_of
from adaline_gui.model.run.run import Run
from adaline_gui.model.table.tables import PassTable, RowTable, weights_in_full


def cells_of(table):
    return list(chain(*table.sheet(numbered=False).pages))


def assert_exact(exercise, decimals, **more):
    table = RowTable(exercise.run(decimals=decimals, **more))
    exact = exercise.exact(decimals if more.get("arithmetic") == "rounded" else None)
    assert len(table) == len(exact) or table.run.stopped == "diverged"
    assert cells_of(table) == [
        [reference.shown(row[exercise.layout][name], decimals) for name in table.headings]
        for row in exact[: len(table)]
    ]


@settings(max_examples=300)
@given(exercises(), st.integers(0, 10))
def test_every_cell_is_exact(exercise, decimals):
    assert_exact(exercise, decimals)


@given(exercises(), st.integers(1, 4))
def test_rounding_at_each_step(exercise, decimals):
    assert_exact(exercise, decimals, arithmetic="rounded")


@settings(max_examples=15)
@given(exercises(passes=st.just(100)), st.sampled_from([2, 10]))
def test_a_hundred_passes_are_exact(exercise, decimals):
    assert_exact(exercise, decimals)


@pytest.mark.parametrize(("patterns", "eta"), [(AND, "0.15"), (AND, "0.05"), (XOR, "0.1")])
def test_values_that_creep_up_on_a_tie_stay_on_their_side_of_it(patterns, eta):
    more = {"eta": eta, "passes": 100, "rule": "batch", "layout": "original"}
    assert_exact(Exercise(patterns, [["0.1", "0.2", "-0.3"]], more), 2)


@given(exercises(passes=st.integers(1, 3)))
def test_doubles_keep_ties_as_they_are_on_paper(exercise):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("adaline_gui.model.run.run.EXACT_WORK", 0)
        assert_exact(exercise, 2)


@given(exercises("adaline"), one_of("error mse-change weight-change"), one_of("0 0.01 0.25 1 2"))
def test_stop_rules(exercise, stop, tolerance):
    exact, n = exercise.exact(), len(exercise.patterns)
    patterns = reference.fractions(exercise.patterns)
    ends = reference.fractions(exercise.weights) + [row["w"][0] for row in exact[n - 1 :: n]]

    def mse(w):
        return sum((d - reference.dot(x, w)) ** 2 for *x, d in patterns) / n

    def measure(k):
        if stop == "error":
            return sum(row["textbook"]["(t-yin)^2"] for row in exact[k * n : k * n + n])
        if stop == "mse-change":
            return abs(mse(ends[k]) - mse(ends[k + 1]))
        return max(abs(a - b) for a, b in zip(ends[k], ends[k + 1], strict=True))

    met = [k + 1 for k in range(len(ends) - 1) if measure(k) <= Fraction(tolerance)]
    run = exercise.run(stop=stop, tolerance=tolerance)
    assert (run.stopped == stop) == bool(met)
    assert run.passes == (met or [len(ends) - 1])[0]
    assert run.weights[0].astype(float) == pytest.approx([float(w) for w in ends[run.passes]])


@given(exercises(passes=st.integers(2, 30)))
def test_the_settled_weights_are_right_from_the_first_row(exercise):
    run = exercise.run()
    assume(outcome_of(run).settled)
    key, target = ("madaline", "t") if exercise.layout == "madaline" else ("original", "d")
    wrong = [r for r, row in enumerate(exercise.exact()) if row[key]["y"] != row[key][target]]
    assert run.right_from_pass == max(wrong, default=-1) // run.problem.patterns + 2

    exercise.weights = weights_in_full(run, (run.right_from_pass - 1) * run.problem.patterns)
    assert exercise.run(passes=run.passes - run.right_from_pass + 1).right_from_pass == 1


@pytest.mark.parametrize("more", [{"eta": "0.9"}, {"eta": "0.01", "stop": "mse-change"}])
def test_a_run_that_ends_early_is_exact_whatever_its_cap(more):
    table = RowTable(Run(resolve(draft_of(AND, passes=10**6, decimals=10, **more))).advance())
    exact = reference.adaline(AND, [[0, 0, 0]], more["eta"], 100)[: len(table)]
    assert cells_of(table) == [
        [reference.shown(row["original"][name], 10) for name in table.headings] for row in exact
    ]


def noisy(count, inputs, seed=1):
    draw = random.Random(seed)
    rows = [[1, *(f"{draw.uniform(-1, 1):.2f}" for _ in range(inputs))] for _ in range(count)]
    return [[*x, 1 if float(x[1]) + draw.gauss(0, 0.3) > 0 else -1] for x in rows]


@pytest.mark.parametrize("rule", ["delta", "batch"])
def test_passes_longer_than_a_checkpoint(rule):
    more = {"eta": "0.002", "passes": 2, "rule": rule, "layout": "textbook"}
    exercise = Exercise(noisy(300, 1), [["0", "0.1"]], more)
    assert_exact(exercise, 6)
    exact = exercise.exact()
    for k, line in enumerate(cells_of(PassTable(exercise.run(decimals=6)))):
        rows = exact[300 * k : 300 * k + 300]
        error = sum(row["textbook"]["(t-yin)^2"] for row in rows)
        wrong = sum(row["original"]["y"] != row["original"]["d"] for row in rows)
        last = [reference.shown(rows[-1]["textbook"][name], 6) for name in ("w1", "b")]
        assert line == [reference.shown(error, 6), str(wrong), *last]


def test_shuffling_presents_every_pattern_anew_each_pass_and_repeats_with_its_seed():
    patterns = noisy(7, 2)
    table = RowTable(run_of(patterns, order="shuffled", seed=5, passes=40))
    order = table.numbering(0, 280)[1]
    passes = {tuple(order[k : k + 7]) for k in range(0, 280, 7)}
    assert len(passes) > 30
    assert {tuple(sorted(each)) for each in passes} == {tuple(range(1, 8))}
    assert table.numbering(150, 160)[1] == order[150:160]
    assert RowTable(run_of(patterns, order="shuffled", seed=6)).numbering(0, 280)[1] != order
    exact = reference.adaline([patterns[p - 1] for p in order], [[0, 0, 0]], "0.1", 1)
    assert cells_of(table) == [
        [reference.shown(row["original"][name], 2) for name in table.headings] for row in exact
    ]
    error = sum(row["textbook"]["(t-yin)^2"] for row in exact[-7:])
    assert float(table.run.errors[-1]) == pytest.approx(float(error))


def test_scaling_uses_the_population_deviation_and_leaves_constants():
    rows = [[1, x, 3, 1] for x in (2, 4, 4, 4, 5, 5, 7, 9)]  # mean 5, deviation 2
    assert resolve(draft_of(rows, scale="standard")).x[0].tolist() == [1, -1.5, 3]


@pytest.mark.parametrize("kind", ["full", "rounded", "original"])
@pytest.mark.parametrize("size", ["1e15", "1e8", "1e-100", "0"])
@pytest.mark.parametrize("rule", ["delta", "batch", "normalised"])
def test_extreme_numbers_never_overflow(kind, size, rule):
    rows = [[size, size, "1e15"], [size, f"-{size}", 1]]
    for passes in (3, 100_000):
        draft = draft_of(rows, "1e15 1", eta="1e15", rule=rule, arithmetic=kind, passes=passes)
        run = Run(resolve(draft.with_settings(layout="textbook"))).advance(rows=100)
        run.stop()
        assert not set("".join(chain(*cells_of(RowTable(run))))) - set("-.0123456789")
        assert np.isfinite([*run.errors.astype(float), *run.weights[0].astype(float)]).all()
