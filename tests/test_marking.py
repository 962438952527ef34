"""The checker is fair both ways, on tables as people lay them out; and the mark sheet."""

import csv
import json
import os
import sys

import pytest
import reference
import students
from hypothesis import settings
from problems import AND
from PySide6.QtWidgets import QComboBox
from test_files_in_the_window import pick

from adaline_gui.ui import dialogs

SEEDS = range(settings().max_examples // 12)


@pytest.mark.parametrize("style", students.STYLES)
@pytest.mark.parametrize("kind", ["complete", "sparse"])
def test_no_honest_table_is_accused(style, kind):
    assert [
        seed for seed in SEEDS if students.is_accused(seed + 100 * len(style), style, kind)
    ] == []


@pytest.mark.parametrize("style", students.STYLES)
def test_no_slip_of_five_last_digits_in_a_complete_table_is_missed(style):
    verdicts = [students.is_missed(seed + 100 * len(style), style, "complete") for seed in SEEDS]
    assert (True in verdicts, False in verdicts) == (False, True)


# The `or` example's first pass, as Sivanandam and Deepa print it. W stands for row 4's w1, 0.2621.
LAYOUTS = {
    "two heading lines": "Inputs,,Target,Net input,Weights,,\nx1,x2,t,yin,w1,w2,b\n"
    "1,1,1,0.3,0.17,0.17,0.17\n1,-1,1,0.17,0.253,0.087,0.253\n"
    "-1,1,1,0.087,0.1617,0.1783,0.3443\n-1,-1,-1,0.0043,W,0.2787,0.2439",
    "vectors": "Input (x1 x2 1)\tTarget (t)\tWeights (w1 w2 b)\n\t\t(0.1 0.1 0.1)\n"
    "(1 1 1)\t1\t(0.17 0.17 0.17)\n(1 -1 1)\t1\t(0.253 0.087 0.253)\n"
    "(-1 1 1)\t1\t(0.1617 0.1783 0.3443)\n(-1 -1 1)\t-1\t(W 0.2787 0.2439)",
    "latex": "\\begin{tabular}{cc}\n$y_{in}$ & $\\Delta w_1$ & $w_1^{new}$ \\\\ \\hline\n"
    "0.3 & 0.07 & 0.17 \\\\\n0.17 & 0.083 & 0.253 \\\\\n0.087 & $-0.0913$ & 0.1617 \\\\\n"
    "0.0043 & 0.1004 & W \\\\\n\\end{tabular}",
    "epoch titles": "EPOCH 1\nnet;e;w1(k);w1(k+1)\n0,3;0,7;0,1;0,17\n0,17;0,83;0,17;0,253\n"
    "0,087;0,913;0,253;0,1617\n0,0043;-1,0043;0,1617;W\nSum;;;",
    "the same heading twice": "Step,w1,output,w1\n1,0.1,0.3,0.17\n2,0.17,0.17,0.253\n"
    "3,0.253,0.087,0.1617\n4,0.1617,0.0043,W",
    "a start row numbered 0": "Iteration,w1,w2,bias\n0,0.1,0.1,0.1\n1,0.17,0.17,0.17\n"
    "2,0.253,0.087,0.253\n3,0.1617,0.1783,0.3443\n4,W,0.2787,0.2439",
    "a line an epoch": "epoch,w1,w2,b,MSE\n1,W,0.2787,0.2439,0.76\n2,0.3631,0.388,0.3362,",
    "borders": "+---+----+\n| Epoch | y-in | w1 |\n+---+----+\n| 1 | 0.3 | 0.17 |\n+---+----+\n"
    "| 1 | 0.17 | 0.253 |\n| 1 | 0.087 | 0.1617 |\n| 1 | 0.0043 | W |\n+---+----+",
    "unnamed vectors": "k\tx(k)\tw(k+1)\n1\t[1, 1, 1]\t[0.17, 0.17, 0.17]\n"
    "2\t[1, -1, 1]\t[0.253, 0.087, 0.253]\n3\t[-1, 1, 1]\t[0.1617, 0.1783, 0.3443]\n"
    "4\t[-1, -1, 1]\t[W, 0.2787, 0.2439]",
    "aligned, with blanks": "net input   dw1     w1 new\n0.3                 0.17\n"
    "0.17        0.083   0.253\n                    0.1617\n0.0043      0.1004  W ",
    "letters, half squares": "A,B,w1(n),E\n1,1,0.17,0.245\n1,-1,0.253,0.3445\n"
    "-1,1,0.1617,0.4168\n-1,-1,W,0.5043",
    "words in a row": "x1,net,dw1,db,w2,w1\n1,0.3,more,same,same,0.17\n1,0.17,,,,0.253\n"
    "-1,0.087,,,,0.1617\n-1,0.0043,more,less,more,W",
    "a gap": "x1,x2,yin,w1\n1,1,0.3,0.17\n...,...,...,...\n-1,-1,0.0043,W",
}


@pytest.mark.parametrize("layout", ["original", "textbook"])
@pytest.mark.parametrize("name", LAYOUTS)
def test_a_layout_passes_when_right_and_fails_when_wrong(adaline, name, layout):
    def mistakes(w1):
        text = LAYOUTS[name].replace("W,", w1 + ",").replace("W ", w1 + " ").replace(",W", "," + w1)
        text = text.replace(";W", ";" + w1.replace(".", ",")).replace(
            "," + w1 + "eights", ",Weights"
        )
        _, out, err = adaline(f"check or w.txt --json --layout {layout}", w_txt=text)
        assert out, err
        return [(each["found"], each["expected"]) for each in json.loads(out)["mistakes"]]

    assert mistakes("0.2621") == []
    assert mistakes("0.6221")[0] == (0.6221, 0.2621)


def test_what_is_skipped_is_listed_and_cut_off_digits_get_a_note(adaline):
    text = "By Kim\nnet,dw1,mood\n0,0.1,fine\n-0.1,0.09,\n-0.01,-0.09,\n-0.08,0.1,\nTotal,0.2,"
    result = json.loads(adaline("check and w.csv --json", w_csv=text)[1])
    assert (result["mistakes"], result["worked"], result["rows"]) == ([], 8, 4)
    assert [each.split(",")[0] for each in result["skipped"]] == [
        "column 'mood'",
        "line 1",
        "line 7",
    ]
    assert "cut off" in result["notes"][-1]


@pytest.mark.parametrize(("dw1", "cause"), [("0.09", "dropped-minus"), ("-0.09", "sign")])
def test_a_dropped_minus_must_be_dropped_throughout_the_row(adaline, dw1, cause):
    # With x1 as +1, the net is 0.1 + 0.3 - 0.5 = -0.1, and dw1 is 0.1 × (−0.9).
    text = f"net,dw1\n-0.1,{-float(dw1)}"
    out = adaline("check and w.csv --json --weights '0.1 0.3 0.5'", w_csv=text)[1]
    assert json.loads(out)["mistakes"][0]["cause"] == cause


def test_cells_that_spaces_cannot_place_are_refused(adaline):
    status, _, err = adaline("check or w.txt", w_txt="x1 y in w1 new\n1 0.3 0.17\n1 0.17 0.253")
    assert (status, "Separate the cells" in err) == (2, True)


def a_class(adaline, folder):
    """Forty hand-ins: every fifth has a slip, and every tenth from 3 cannot be read."""
    folder.mkdir()
    table = adaline("trace or --format csv")[1]
    for k in range(1, 41):
        text = table.replace("0.0870", "0.8700", 1) if k % 5 == 0 else table
        (folder / f"student {k}.csv").write_bytes(b"\x89PNG\0" if k % 10 == 3 else text.encode())
    (folder / "=cmd.toml").write_text('format = 1\npatterns = ["1 1 1"]\n[work]\nnet = "0.3 0.17"')


@pytest.mark.parametrize("name", ["marks.csv", "marks.xlsx", "marks.tex", "marks.html"])
def test_a_mark_sheet_of_a_folder(adaline, tmp_path, name):
    a_class(adaline, tmp_path / "class")
    assert adaline(f"check or class --output {name}")[0] == 1
    assert (tmp_path / name).stat().st_size > 1000
    rows = list(csv.DictReader(adaline("check or class --format csv")[1].splitlines()))
    assert [row["mistakes"] for row in rows] == ["0"] + [
        "" if k % 10 == 3 else str(int(k % 5 == 0)) for k in range(1, 41)
    ]
    assert rows[5]["first mistake"] == "row 2, w2: 0.8700 for 0.0870"
    assert "kind of file" in rows[3]["remark"]


def test_each_file_is_marked_with_the_seed_in_its_name(adaline):
    for seed in (20, 23):
        adaline(
            f"trace or --weights random --seed {seed} --stop none --passes 2 --output {seed}.csv"
        )
    assert adaline("check or 20.csv 23.csv --weights random --seeds-from-names")[0] == 0
    assert adaline("check or 20.csv 23.csv --weights random --seed 20")[0] == 1


def test_the_window_marks_a_folder(adaline, user, tmp_path, monkeypatch):
    a_class(adaline, tmp_path / "class")
    monkeypatch.setattr(dialogs, "folder_to_open", lambda _: tmp_path / "class")
    user.menu("OR, as a textbook table")

    def look(dialog):
        assert dialog.total.text() == "41 files: 29 with no mistakes, 4 unread."
        dialog.grid.go_to(5, 0)
        assert "you have 0.8700" in dialog.text.toPlainText()

    user.in_dialog(lambda: user.menu("Mark a folder…"), look)


def test_the_window_shows_the_matching_and_lets_it_be_changed(user):
    panel = user.panel("Check my work")
    user.paste("Target\tmy sum\tw1\n-1\t0\t0.1\n-1\t0.5\t0.19\n")
    assert panel.grid.headings == ["Target\nd", "my sum\nleft out", "w1\nw1 after"]
    user.click("Check")
    assert "No mistakes in 2" in panel.text.toPlainText()

    def match(dialog):
        pick(dialog.findChildren(QComboBox)[1], "net: the net")
        dialog.accept()

    user.in_dialog(lambda: user.click("Columns"), match)
    user.click("Check")
    assert [place for place, mark in panel.grid.marks.items() if mark[0] == "✗"] == [(1, 1)]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
@pytest.mark.parametrize("kind", ["csv", "xlsx", "html"])
def test_a_name_that_is_not_utf_8_is_marked_like_any_other(adaline, tmp_path, kind):
    (tmp_path / "class").mkdir()
    for name in (b"class/Jos\xe9.csv", b"class/Ann.csv"):
        (tmp_path / os.fsdecode(name)).write_text("net\n0\n-0.1\n")
    assert adaline(f"check and class --output marks.{kind}")[0] == 0
    assert "Jos\ufffd.csv,2,2,0" in adaline("check and class --format csv")[1]


def test_an_iteration_column_may_repeat_the_epoch_titles(adaline):
    lines = ["Iteration,x1,x2,d,net"]
    for k, row in enumerate(reference.adaline(AND, [[0, 0, 0]], "0.1", 2)):
        if k % 4 == 0:
            lines.append(f"Epoch {k // 4 + 1}")
        cells = [reference.shown(row["original"][name], 4) for name in ("x1", "x2", "d", "net")]
        lines.append(",".join([str(k // 4 + 1), *cells]))
    out = adaline("check and w.csv", w_csv="\n".join(lines))[1]
    assert "No mistakes in 8 worked cells, up to pass 2, pattern 4." in out
