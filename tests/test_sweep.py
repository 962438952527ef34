"""Every network, stop rule, update rule and arithmetic, through every command."""

import csv
import json
from itertools import product

import pytest

from adaline_gui.model.networks import NETWORKS
from adaline_gui.model.problem.settings import SETTINGS

DATA = "x1,x2,d\n1,1,1\n1,-1,1\n-1,0.5,1\n-1,-1,-1\n"
RULES = SETTINGS["rule"].choices
ARITHMETICS = SETTINGS["arithmetic"].choices


def can_take(network, rule, arithmetic):
    """As the manual has it."""
    has_the_rule = network != "madaline" or rule == "delta"
    return has_the_rule and (arithmetic != "original" or network == "adaline")


@pytest.mark.parametrize("stop", SETTINGS["stop"].choices)
@pytest.mark.parametrize("network", NETWORKS)
def test_the_commands_agree_on_every_kind_of_run(adaline, qapp, network, stop):
    def table(command):
        status, out, err = adaline(f"{command} --format csv")
        assert status == 0, err
        return list(csv.DictReader(out.splitlines()))

    for number, (rule, arithmetic) in enumerate(product(RULES, ARITHMETICS)):
        flags = f"d.csv --network {network} --rule {rule} --arithmetic {arithmetic} --stop {stop}"
        flags += " --eta 0.1 --passes 6 --tolerance 0.1 --decimals 4 --weights random --hold-out 25"
        status, out, err = adaline(f"train {flags} --json", d_csv=DATA)
        if not can_take(network, rule, arithmetic):
            assert (status, "does not go with" in err) == (2, True)
            continue
        result = json.loads(out)
        passes = table(f"trace {flags} --per-pass")
        errors = [float(row["error"]) for row in passes]
        assert errors == pytest.approx(result["errors"], abs=6e-5)
        (compared,) = table(f"compare {flags} --vary order given")
        assert (compared["stopped"], int(compared["passes"])) == (result["stopped"], len(passes))
        assert len(table(f"predict d.csv {flags}")) == 4
        assert adaline(f"trace {flags} --output work.csv")[0] == 0
        assert adaline(f"check {flags.replace('d.csv', 'd.csv work.csv')}")[0] == 0
        if number == 0:  # a report takes as long as all the rest
            assert adaline(f"report {flags} --output r.html")[0] == 0
