"""Export or print the report of the form as it stands."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QMarginsF, QRectF, Qt
from PySide6.QtGui import QImage, QPageLayout, QPageSize, QPainter
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from adaline_gui.figures.pictures import as_bytes
from adaline_gui.model import progress
from adaline_gui.model.compare.record import Record
from adaline_gui.model.errors import InputError
from adaline_gui.report import content, typeset
from adaline_gui.report.content import Report
from adaline_gui.report.tables import Passes
from adaline_gui.ui.files.export_dialog import REPORTS
from adaline_gui.ui.files.sheet_tools import path_to_write
from adaline_gui.ui.results import Results
from adaline_gui.ui.waiting import in_the_window, wait_for
from adaline_gui.ui.widgets import decimal_mark


class Reporting:
    def __init__(self, window: QWidget, results: Results, compared: Sequence[Record]) -> None:
        self.window = window
        self.results = results
        self.compared = compared

    def export(self, suffix: str, passes: Passes) -> None:
        self._with_report(passes, partial(self._save, suffix))

    def print(self) -> None:
        self._with_report(None, self._print)

    def _with_report(self, passes: Passes, then: Callable[[Report], None]) -> None:
        results = self.results

        def write() -> None:
            wait_for(self.window, "Getting the report ready…", self._writer(passes), then)

        if results.hidden:
            results.when_current(write)
        else:
            results.when_finished(write)

    def _writer(self, passes: Passes) -> Callable[[], Report]:
        results = self.results
        document = results.document
        # An example's name is true only of the example as it stands, like its sentence.
        has_name = bool(document.origin.files or document.example_sentence)
        title = document.origin.name if has_name else ""
        options = content.Options(title, document.about, passes, decimal_mark())
        if results.hidden:
            return partial(content.exercise_sheet, results.run.problem, options)
        assert results.ending
        return partial(content.report_of, results.ending.verdict, self.compared, options)

    def _save(self, suffix: str, report: Report) -> None:
        origin = self.results.document.origin
        path = path_to_write(self.window, origin.name, REPORTS[suffix], suffix, origin.files)
        if not path:
            return

        def save() -> None:
            typeset.save(report, _drawn(report, typeset.PICTURE_KINDS[suffix]), path, suffix)

        done = f"Wrote the report to {path.name}."
        wait_for(self.window, "Writing the report…", save, lambda _: self.results.told.emit(done))

    def _print(self, report: Report) -> None:
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setDocName(report.title)
        printer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
        if report.is_sideways:
            printer.setPageOrientation(QPageLayout.Orientation.Landscape)
        printer.setFullPage(True)  # the pages have their own margins
        printer.setPageMargins(QMarginsF())
        dialog = QPrintDialog(printer, self.window)
        dialog.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
        accepted = dialog.exec()
        dialog.deleteLater()
        if not accepted:
            return

        def send() -> None:
            _send(typeset.page_images(report, _drawn(report, ".pdf")), printer)

        done = "Sent the report to the printer."
        wait_for(self.window, "Printing…", send, lambda _: self.results.told.emit(done))


def _drawn(report: Report, suffix: str) -> list[bytes]:
    """One at a time, so that the window has a turn between them."""
    return [in_the_window(partial(as_bytes, picture, suffix)) for picture in report.pictures]


def _send(pages: list[bytes], printer: QPrinter) -> None:
    """Qt lets any thread paint on a printer."""
    refusal = InputError("The printer did not take the report, so it was not printed.")
    painter = QPainter()
    if not painter.begin(printer):
        raise refusal
    try:
        for number, page in enumerate(progress.counted(pages, len(pages))):
            if number and not printer.newPage():
                raise refusal
            image = QImage.fromData(page)
            paper = QRectF(painter.viewport())
            size = image.size().toSizeF().scaled(paper.size(), Qt.AspectRatioMode.KeepAspectRatio)
            painter.drawImage(QRectF(paper.topLeft(), size), image)
    except progress.Cancelled:
        printer.abort()
        raise
    finally:
        has_ended = painter.end()
    if not has_ended or printer.printerState() == QPrinter.PrinterState.Error:
        raise refusal
