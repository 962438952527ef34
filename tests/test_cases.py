"""Published and independently computed results, through the command line."""

import csv
import json
import re
from decimal import Decimal
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent / "cases"
CASES = [case for path in sorted(FOLDER.glob("*.json")) for case in json.loads(path.read_bytes())]


def as_printed(wanted):
    """A quoted number stands for anything within half of its last digit."""
    if isinstance(wanted, list):
        return [as_printed(each) for each in wanted]
    if isinstance(wanted, str) and wanted[-1].isdigit():
        return pytest.approx(
            float(wanted), abs=0.5000001 * 10 ** Decimal(wanted).as_tuple().exponent
        )
    return wanted


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(adaline, case):
    files = {f"{key}_csv": case[key] for key in ("data", "second") if key in case}
    paths = [name.replace("_", ".") for name in files]
    status, out, err = adaline([case["command"], *paths, *case["args"]], **files)

    assert status == case.get("status", 0)
    assert not re.search(r"\b(nan|inf)", out, re.IGNORECASE)
    if "stderr" in case:
        assert re.search(case["stderr"], err)
    if "output" in case:
        assert out.encode() == (FOLDER / case["output"]).read_bytes()
    rows = list(csv.DictReader(out.splitlines()))
    for name, wanted in case.get("columns", {}).items():
        assert [float(row[name]) for row in rows[: len(wanted)]] == as_printed(wanted)
    for name, wanted in case.get("exact", {}).items():
        assert [row[name] for row in rows[: len(wanted)]] == wanted
    for key, wanted in case.get("json", {}).items():
        assert json.loads(out)[key] == as_printed(wanted)
    if "first" in case:
        mistakes = json.loads(out)["mistakes"]
        assert {key: mistakes[0][key] for key in case["first"]} == case["first"]
        assert len(mistakes) == case.get("count", len(mistakes))
