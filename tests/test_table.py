"""The table, its verdict, and getting it out of the window."""

import csv
from xml.etree import ElementTree

import reference
from problems import AND
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QProgressDialog

from adaline_gui.ui.dialogs import Button

CTRL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier


def test_a_selection_copies_as_text_and_as_a_table(user):
    user.click_cell(user.window.table, 2, 7)
    user.click_cell(user.window.table, 1, 6, SHIFT)
    user.press("Ctrl+C")
    assert user.clipboard == "-1.00\t-0.10\n-1.00\t-0.01\n"
    page = ElementTree.fromstring(QApplication.clipboard().mimeData().html().replace('8">', '8"/>'))
    assert [cell.text for cell in page.iter("td")] == ["-1.00", "-0.10", "-1.00", "-0.01"]


def test_scattered_cells_copy_in_order_with_the_chosen_decimal_mark(user):
    user.menu("Comma: 0,125")
    user.click_cell(user.window.table, 3, 7)
    user.click_cell(user.window.table, 1, 7, CTRL)
    user.press("Ctrl+C")
    assert user.clipboard == "-0,10\n-0,09\n"


def test_wrong_rows_are_marked_by_more_than_colour_and_errors_are_in_view(user):
    model = user.window.table.model()
    labels = [model.headerData(row, Qt.Orientation.Vertical) for row in range(5)]
    assert labels == ["1.1 ✗", "1.2", "1.3", "1.4 ✗", "2.1"]
    user.menu("OR, as a textbook table")
    assert [model.line(row).pass_error for row in (2, 3, 7)] == ["", "3.0211", "1.9384"]
    user.press("Ctrl+R")
    assert user.row(0) == ["3.0211", "1", "0.2621", "0.2787", "0.2439"]


def test_show_and_use_these_weights(user):
    user.click("Show")
    assert user.window.table.rowAt(0) == 4
    user.click("Use these weights")
    exact = reference.adaline(AND, [[0, 0, 0]], "0.1", 100)[-1]["w"][0]
    assert list(map(float, user.draft.weights[0])) == list(map(float, exact))
    user.go()
    assert "y matches d from pass 1 on." in user.verdict
    user.menu("AND")
    user.click_cell(user.window.table, 1, 0)
    user.menu("Use this row's weights")
    assert user.draft.weights == (("-0.1", "0.1", "0.1"),)


def test_remedies_take_one_click(user):
    user.set("eta", "0.7")
    user.go()
    assert "diverged" in user.verdict
    user.click("Use eta = 0.1")
    assert "y matches d" in user.verdict
    user.menu("XOR fails on ADALINE")
    user.wait()
    user.click("Try MADALINE")
    user.wait()
    assert "y matches t" in user.verdict


def test_go_becomes_stop_and_stopping_keeps_the_rows(user, qtbot):
    user.set("passes", "1000000")
    user.set("arithmetic", "rounded")  # never compiled, so it is long on any machine
    user.press("Ctrl+Return")
    qtbot.waitUntil(lambda: user.window.form.go.text() == "Stop")
    user.click("Stop")
    rows = user.window.table.model().rowCount()
    assert 0 < rows < 4_000_000
    assert f"stopped the run after {rows:,} rows" in user.verdict
    assert len(user.row(rows - 1)) == 12


def test_export_a_range_of_passes_and_copy_as_markdown(user, tmp_path):
    def choose(kind):
        def act(dialog):
            dialog.format.setCurrentIndex(dialog.format.findData(kind))
            dialog.first.setValue(2)
            dialog.last.setValue(3)
            dialog.accept()

        return act

    user.path = tmp_path / "t.csv"
    user.in_dialog(lambda: user.press("Ctrl+E"), choose("csv"))
    assert [row["pass"] for row in csv.DictReader(user.path.read_text().splitlines())] == [
        *"22223333"
    ]
    user.in_dialog(lambda: user.menu("Copy as…"), choose("markdown"))
    assert user.clipboard.startswith("ADALINE, delta rule, eta = 0.1, start weights")
    assert user.clipboard.count("\n|") == 10


def test_too_large_a_copy_offers_a_file_and_cancelling_it_changes_nothing(user, tmp_path):
    user.set("passes", "200000")
    user.go()
    user.path, user.answer = tmp_path / "t.csv", Button.Yes
    user.path.write_text("mine")
    timer = QTimer(interval=10)
    timer.timeout.connect(
        lambda: [each.reject() for each in user.window.findChildren(QProgressDialog)]
    )
    timer.start()
    user.press("Ctrl+Shift+C")
    timer.stop()
    assert "2,000,000 cells" in user.messages[0]
    assert "cancelled" in user.status
    assert user.path.read_text() == "mine"


def test_every_cell_is_painted_with_its_own_number(user):
    user.type("0.21\t-0.33\t0.57")
    user.go()
    names = ["x0", "x1", "x2", "w0", "w1", "w2", "d", "net", "y", "dw0", "dw1", "dw2"]
    exact = reference.adaline(AND, [["0.21", "-0.33", "0.57"]], "0.1", 2)
    painted = user.painted()
    for r, row in enumerate(exact):
        assert [float(painted[r, c]) for c in range(12)] == [
            float(reference.shown(row["original"][name], 2)) for name in names
        ]
