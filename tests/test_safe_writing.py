"""No command loses a file, and whatever goes wrong is one line."""

import errno
import os
import subprocess
import sys
import zipfile

import pytest
from python_calamine import CalamineWorkbook

from adaline_gui.model.run.quick import loop
from adaline_gui.model.run.run import Run

GATE = "1,1,1\n1,-1,-1\n-1,1,-1\n"
posix_only = pytest.mark.skipif(os.name != "posix", reason="this needs links or a POSIX shell")


@posix_only
@pytest.mark.parametrize("output", ["a.csv", "./n.csv", "t.csv", "soft.csv", "hard.csv"])
def test_an_input_is_never_written_over(adaline, tmp_path, output):
    files = {"a.csv": "1,2\n3,4\n", "n.csv": "5,6\n", "t.csv": "1\n0\n"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "soft.csv").symlink_to("a.csv")
    (tmp_path / "hard.csv").hardlink_to(tmp_path / "n.csv")
    status, _, err = adaline(f"predict a.csv n.csv --targets t.csv --output {output}")
    assert (status, "not written over" in err) == (2, True)
    assert {name: (tmp_path / name).read_text() for name in files} == files
    assert adaline("predict a.csv n.csv --targets t.csv --output new.csv")[0] == 0


def test_a_read_only_file_is_not_replaced(adaline, tmp_path):
    (path := tmp_path / "key.csv").write_text("mine")
    path.chmod(0o444)
    status, _, err = adaline("trace and --output key.csv")
    assert (status, "read-only" in err, path.read_text()) == (2, True, "mine")


def test_an_unknown_extension_needs_a_format(adaline, tmp_path):
    assert adaline("trace and --output key.docx")[0] == 2
    assert list(tmp_path.iterdir()) == []
    assert adaline("trace and --output key.dat --format tsv")[0] == 0


@pytest.mark.parametrize(("label", "marked"), [("süß", True), ("sweet", False)])
def test_a_csv_has_a_byte_order_mark_only_if_it_needs_one(adaline, tmp_path, label, marked):
    adaline("predict t.csv n.csv --output o.csv", t_csv=f"1,{label}\n-1,a", n_csv="1\n")
    text = (tmp_path / "o.csv").read_text(encoding="utf-8")
    assert (text.startswith("\ufeff"), text.endswith(f"{label}\n")) == (marked, True)


def test_answers_of_a_third_go_into_a_workbook(adaline, tmp_path):
    files = {"t_csv": "1,2/3\n-1,1/3", "n_csv": "1\n"}
    assert adaline("predict t.csv n.csv --positive 2/3 --output o.xlsx", **files)[0] == 0
    rows = CalamineWorkbook.from_path(tmp_path / "o.xlsx").get_sheet_by_index(0).to_python()
    assert rows[1][-1] == pytest.approx(2 / 3)


def test_a_disk_that_fills_as_a_workbook_closes(adaline, monkeypatch, tmp_path):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(zipfile.ZipFile, "__init__", full)
    monkeypatch.setattr(zipfile.ZipFile, "__del__", lambda _: None)
    status, _, err = adaline("trace and --output o.xlsx")
    assert (status, err.splitlines()[-1]) == (2, "adaline: o.xlsx: No space left on device.")
    assert list(tmp_path.iterdir()) == []


@posix_only
def test_a_loop_of_links_as_the_output(adaline, tmp_path):
    (tmp_path / "o.csv").symlink_to("o.csv")
    status, _, err = adaline("trace and --output o.csv")
    assert (status, err.count("\n"), "symbolic links" in err) == (2, 1, True)


@pytest.mark.parametrize("number", ["9" * 5000, "0x" + "f" * 5000], ids=["decimal", "hex"])
def test_an_endless_integer_in_a_problem_file(adaline, number):
    status, _, err = adaline("train p.toml", p_toml=f'format=1\neta={number}\npatterns=["1 1 1"]')
    assert (status, err.count("\n"), "not a problem file" in err) == (2, 1, True)


def test_inputs_too_small_for_a_double_are_refused(adaline):
    status, out, err = adaline("predict t.csv n.csv", t_csv=GATE, n_csv="1e-400,1\n")
    assert (status, out, "'1e-400' is under the limit" in err) == (2, "", True)
    assert adaline("predict t.csv n.csv", n_csv="0e-400,1e-99\n")[0] == 0


@posix_only
@pytest.mark.parametrize(
    ("words", "status", "lines"),
    [("trace and >&-", 2, 0), ("trace and --output o.csv >&-", 0, 0), ("trace and 2>&-", 0, 401)],
)
def test_closed_standard_streams(tmp_path, words, status, lines):
    code = "import sys; from adaline_gui.cli import main; sys.exit(main())"
    command = f"'{sys.executable}' -c '{code}' {words}"
    done = subprocess.run(command, shell=True, capture_output=True, text=True, cwd=tmp_path)
    assert (done.returncode, done.stdout.count("\n")) == (status, lines)
    assert "Traceback" not in done.stderr


def test_a_numba_that_cannot_be_imported(adaline, monkeypatch):
    advance = Run.advance
    monkeypatch.setattr(Run, "advance", lambda run, *_: advance(run, rows=run.rows + 1))
    monkeypatch.setattr(Run, "is_long", True)
    monkeypatch.setattr(loop, "find_spec", lambda _: True)
    monkeypatch.setitem(sys.modules, "numba", None)
    status, out, err = adaline("train and --passes 20000")
    assert (status, err.count("numba could not"), "4 of 4" in out) == (0, 1, True)


def test_a_fault_of_our_own_is_one_line_and_status_3(adaline, monkeypatch):
    monkeypatch.setattr(Run, "advance", lambda *_: 1 / 0)
    status, _, err = adaline("train and")
    assert (status, err.count("\n"), "ZeroDivisionError" in err) == (3, 1, True)
