"""The Python interface."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import reference
from problems import AND

import adaline_gui
from adaline_gui import InputError

X, D = [row[1:3] for row in AND], [row[3] for row in AND]


def test_arrays_an_example_and_a_file_give_the_references_weights(tmp_path):
    (path := tmp_path / "d.csv").write_text("\n".join(",".join(map(str, row)) for row in AND))
    exact = reference.adaline(AND, [["0.2", "0", "-0.1"]], "0.05", 7)
    for source in ((np.array(X), D), ("and",), (path,)):
        run = adaline_gui.train(*source, eta=0.05, passes=7, weights=[0.2, 0, -0.1])
        assert (run.weights.dtype, run.errors.dtype, run.errors.shape) == (float, float, (7,))
        assert np.allclose(run.weights, np.array(exact[-1]["w"], float), rtol=1e-13)
        assert run.table()["net"].tolist() == [float(row["original"]["net"]) for row in exact]


def test_no_role_is_guessed_and_the_bias_can_be_chosen():
    with_ones = [row[:3] for row in AND]
    shapes = [adaline_gui.train(with_ones, D, bias=bias).weights.shape for bias in (1, -1, None)]
    assert shapes == [(1, 4), (1, 4), (1, 3)]
    assert adaline_gui.train(X, D, bias=-1).table()["x0"][0] == -1


def test_a_run_does_not_follow_later_changes_to_the_arrays():
    x = np.array(X, float)
    run = adaline_gui.train(x, D, bias=None)
    x[:] = 9
    assert run.table()["x1"][0] == -1


def test_predictions_come_back_as_the_targets_were_given():
    new = [[1, 1], [-1, 1]]
    assert adaline_gui.train(X, ["no", "no", "no", "yes"]).predict(new).tolist() == ["yes", "no"]
    assert adaline_gui.train(X, [0, 0, 0, 1]).predict([1, 1]).tolist() == [1]
    assert adaline_gui.train("three-classes").predict([[0, 3]]).tolist() == ["north"]
    assert adaline_gui.train(X, np.c_[D, [-1, 1, 1, 1]]).predict(new).tolist() == [[1, 1], [-1, 1]]
    line = adaline_gui.train([0, 1, 2], [1, 3, 5], passes=2000)
    assert line.predict([3, 4]) == pytest.approx([7, 9])


def test_a_table_shows_its_digits_and_keeps_text_as_text():
    table = adaline_gui.train(X, ["<a>", "<a>", "<a>", "b"], eta=0.1).table(passes=(1, 20))
    assert repr(table).splitlines()[2].split()[-5:] == ["-0.10", "-1.00", "-0.09", "0.09", "-0.09"]
    assert (table._repr_html_().count("<tr>"), "<a>" in table._repr_html_()) == (31, False)
    assert {len(column) for column in table.values()} == {80}


@pytest.mark.parametrize(
    ("arguments", "settings", "message"),
    [
        ((X,), {}, "targets too"),
        ((X, D[:3]), {}, "4 patterns, but d has 3"),
        (([[1, np.nan]], [1]), {}, "row 0, column 1"),
        (([[1, 2], [3]], [1, 1]), {}, "not a table"),
        ((X, [1, 1, 1, None]), {}, "Pattern 4"),
        ((X, D), {"etta": 1}, "'etta' is not a setting"),
        ((X, D), {"eta": -1}, "eta: '-1' must be above 0"),
    ],
)
def test_bad_input_names_its_cause(arguments, settings, message):
    with pytest.raises(InputError, match=message):
        adaline_gui.train(*arguments, **settings)


def test_it_loads_no_qt():
    code = (
        "import sys, adaline_gui; adaline_gui.train('xor').verdict; print('PySide6' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"False"


FRAME = pd.DataFrame({"size": [1.0, 2, 3, 4], "mass": [3.0, 1, 4, 1], "price": [5.0, 0, 5, -2]})


def test_a_data_frames_columns_are_matched_by_name(tmp_path):
    FRAME.to_csv(tmp_path / "d.csv", index=False)
    more = {"eta": 0.02, "passes": 3, "test": FRAME[["price", "mass", "size"]]}
    patterns = [[1, *map(int, row)] for row in FRAME.to_numpy()]
    (w,) = reference.adaline(patterns, [[0, 0, 0]], "0.02", 3)[-1]["w"]
    nets = [float(reference.dot(row[:3], w)) for row in patterns]
    for source in ((FRAME[["size", "mass"]], FRAME["price"]), (tmp_path / "d.csv",)):
        run = adaline_gui.train(*source, **more)
        assert run.predict(FRAME[["mass", "size"]]) == pytest.approx(nets)
        assert run.predict(FRAME.iloc[1][::-1]) == pytest.approx(nets[1:2])
        assert run.test["errors"][-1] == pytest.approx(reference.mean_squared_error(patterns, w))
        with pytest.raises(InputError, match=r"'weight'.* has 'size', 'mass'"):
            run.predict(FRAME.rename(columns={"mass": "weight"}))


@pytest.mark.parametrize(
    ("x", "d", "message"),
    [
        (X, ["a", "b", "a", np.nan], "Pattern 4, d: 'nan' is a missing value"),
        (X, ["a", "?", "a", "b"], "Pattern 2, d: '\\?' is a missing"),
        (X, pd.Series(["a", "b", None, "a"], dtype="string"), "Pattern 3"),
        (X, pd.Series([1, pd.NA, 0, 1], dtype="Int64"), "(Pattern 2|row 1)"),
        (X, np.ma.array(D, mask=[0, 0, 1, 0]), "d, row 2, column 0: this value is masked"),
        (np.ma.masked_equal(X, 1), D, "X, row 1, column 1: this value is masked"),
        (list(np.ma.masked_equal(X, 1)), D, "X, row 1, column 1: this value is masked"),
        ([[1, pd.NA], [2, 3]], [1, 0], "row 0, column 1"),
        (np.array(X) * 1j, D, "complex"),
        (pd.DataFrame({"day": pd.date_range("2020", periods=4)}), D, "datetime"),
        ({"a": [1, 2]}, [1, 0], "a row for each pattern"),
        (iter(X), D, "a row for each pattern"),
    ],
)
def test_missing_and_odd_values_are_refused(x, d, message):
    with pytest.raises(InputError, match=message):
        adaline_gui.train(x, d)


def test_columns_that_are_labelled_with_numbers_are_matched_too():
    spectra = FRAME.set_axis([400, 700, "price"], axis=1)
    patterns = [[1, *map(int, row)] for row in FRAME.to_numpy()]
    (w,) = reference.adaline(patterns, [[0, 0, 0]], "0.02", 3)[-1]["w"]
    nets = [float(reference.dot(row[:3], w)) for row in patterns]
    run = adaline_gui.train(spectra[[400, 700]], spectra["price"], eta=0.02, passes=3)
    assert run.predict(spectra[[700, 400]]) == pytest.approx(nets)

    unnamed = pd.DataFrame(FRAME.to_numpy())
    run = adaline_gui.train(unnamed[[0, 1]], unnamed[2], eta=0.02, passes=3)
    assert run.predict(unnamed[[0, 1]]) == pytest.approx(nets)
    with pytest.raises(InputError, match="has the columns '1', '0'"):
        run.predict(unnamed[[1, 0]])
    run = adaline_gui.train(unnamed[[1, 0]], unnamed[2], eta=0.02, passes=3)
    assert run.predict(unnamed[[0, 1]]) == pytest.approx(nets)


def test_labelled_weights_go_by_their_labels():
    weights = pd.Series({"w1": 0.1, "w2": 0.2, "b": 0.5})
    assert adaline_gui.train(X, D, weights=weights).summary()["start"] == [[0.5, 0.1, 0.2]]


def test_odd_arguments_get_the_right_result():
    run = adaline_gui.train(np.ma.array(X), pd.Series(D) > 0, weights=pd.Series([0.5, 0, 0.25]))
    assert run.summary()["start"] == [[0.5, 0, 0.25]]
    for passes in (2, np.int64(2), (2, 2), range(2, 3)):
        assert run.table(passes=passes)["pass"].tolist() == [2] * 4


@pytest.mark.parametrize(
    "call",
    [
        lambda: adaline_gui.train("and", eta=pd.NA),
        lambda: adaline_gui.train("and", weights=[0, pd.NA, 0]),
        lambda: adaline_gui.train("and", weights=[0, None, 0, 0]),
        lambda: adaline_gui.train("and", weights=pd.Series({"a": 1, "c": 2, "e": 3})),
        lambda: adaline_gui.train("and", weights=pd.Series({"w0": 1, "w1": 2, "w3": 3})),
        lambda: adaline_gui.train("and").table(per_pass=pd.NA),
        lambda: adaline_gui.compare("and", runs=2).table(means=pd.NA),
        lambda: adaline_gui.train("and", skip_incomplete=pd.NA),
        lambda: adaline_gui.train("and").table(passes=(3, 1)),
        lambda: adaline_gui.train("and").table(passes=0.5),
        lambda: adaline_gui.train("and").predict(None),
        lambda: adaline_gui.train("and", test=(X, np.c_[D, D])),
        lambda: adaline_gui.check("and", [[1, 2]]),
        lambda: adaline_gui.check("and"),
        lambda: adaline_gui.compare("and", vary=["eta"]),
        lambda: adaline_gui.compare("and", runs=2).result(2),
    ],
)
def test_other_odd_arguments_get_an_input_error(call):
    with pytest.raises(InputError):
        call()
