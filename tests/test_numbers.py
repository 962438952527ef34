from decimal import Decimal
from fractions import Fraction

import pytest
import reference
from hypothesis import given
from hypothesis import strategies as st
from problems import AND, draft_of

from adaline_gui.model.arithmetic import DOUBLE
from adaline_gui.model.errors import InputError
from adaline_gui.model.form.cells import Cells
from adaline_gui.model.form.resolve import resolve
from adaline_gui.model.numbers import System, fixed, parse_number


@pytest.mark.parametrize(
    ("text", "value"),
    [("0.1", "0.1"), (".1", "0.1"), ("0,1", "0.1"), ("+1", 1), ("1e-3", "0.001"), ("1/3", "1/3"),
     ("−2", -2), (" 4 ", 4), ("0,125", "0.125"), ("1.250", "1.25"), ("-1 / 8", "-1/8"),
     ("1e15", 10**15), ("1,2500", "1.25")],
)  # fmt: skip
def test_numbers_as_people_type_them(text, value):
    assert abs(Fraction(parse_number(text)) - Fraction(value)) < Fraction(1, 10**350)
    assert Cells([text]).floats()[0] == float(Fraction(value))


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "missing"), (" ", "missing"), ("abc", "not a number"), ("1.2.3", "not a number"),
     ("nan", "not a number"), ("inf", "not a number"), ("1_0", "not a number"), ("1/0", "zero"),
     ("0/0", "zero"), ("1e16", "limit"), ("1e999999999999999999999", "limit"),
     ("1,250", "1.25 or 1250")],
)  # fmt: skip
def test_bad_numbers_are_never_zero(text, cause):
    with pytest.raises(InputError, match=cause) as caught:
        Cells(["1", text]).floats()
    assert caught.value.row == 1


def test_the_table_or_the_system_settles_a_comma():
    assert resolve(draft_of([[1, "1,250", 1], [1, "0,5", -1]])).x[0, 1] == 1.25
    System.comma = True
    assert resolve(draft_of(AND, eta="1,250")).settings.eta == Decimal("1.25")


@given(st.integers(-(10**8), 10**8), st.integers(0, 9), st.integers(0, 10))
def test_formatters_round_half_away_from_zero(digits, places, decimals):
    value = Decimal(digits * 5).scaleb(-places - 5)
    assert fixed(value, decimals) == reference.shown(value, decimals)
    assert DOUBLE.text(float(value), decimals) == reference.shown(value, decimals)


@pytest.mark.parametrize(
    ("draft", "message", "place"),
    [
        (draft_of([[1, 1, 1], [1, "l", -1]]), "Pattern 2, x1: 'l' is not a", ("patterns", 1, 1)),
        (draft_of([[1, 1, 1], [1, 2, "l"]]), "Pattern 2, d: 'l' is not a", ("patterns", 1, 2)),
        (draft_of([[1, 1, "a"], [1, 2, " "]]), "Pattern 2, d: a target is", ("patterns", 1, 2)),
        (draft_of(AND, "0 0 x"), "Start weights, w2", ("weights", 0, 2)),
        (draft_of(AND, "0 0"), "there are 2, but the inputs need 3", ("weights", 0, 1)),
        (draft_of(AND, "0 0 0; 0 0 0"), "2 units, but network = adaline", ("weights", 0, 0)),
        (draft_of(AND, "0 0 0", network="madaline", units=3), "units = 3, but", ("units", 0, 0)),
        (draft_of(AND, network="madaline", rule="batch"), "rule = batch.*madaline", ("rule", 0, 0)),
        (
            draft_of(AND, network="madaline", arithmetic="original"),
            "madaline",
            ("arithmetic", 0, 0),
        ),
        (draft_of(AND, eta=0), "eta: '0' must be above 0", ("eta", 0, 0)),
        (draft_of(AND, passes=1.5), "whole number", ("passes", 0, 0)),
        (draft_of(AND, passes=1_000_001), "limit of 1,000,000", ("passes", 0, 0)),
        (draft_of(AND * 13, passes=10**6), "limit of 50,000,000 rows", ("passes", 0, 0)),
        (draft_of(AND, network="madaline", units=65), "limit of 64", ("units", 0, 0)),
        (draft_of(AND, positive="2"), "no target is '2'", ("positive", 0, 0)),
        (
            draft_of([[1, 1, c] for c in "abc"], network="madaline"),
            "Set positive",
            ("positive", 0, 0),
        ),
        (draft_of([[1, 1, d] for d in (1, 2, 3)], stop="correct"), "needs classes", ("stop", 0, 0)),
    ],
)
def test_errors_name_the_field_and_the_cause(draft, message, place):
    with pytest.raises(InputError, match=message) as caught:
        resolve(draft)
    assert (caught.value.field, caught.value.row, caught.value.column) == place
