"""The cells of one sheet of an xlsx, xls or ods workbook."""

import io
import re
import zipfile
from pathlib import Path

from python_calamine import CalamineWorkbook

from adaline_gui.files import disk
from adaline_gui.files.lines import SAMPLE, looks_numeric
from adaline_gui.model import limits
from adaline_gui.model.errors import InputError, listing, quote


def read_sheet(path: Path, wanted: str) -> tuple[list[list[str]], list[str], str]:
    """The rows of the sheet `wanted`, or of the first with a table; every name; and its name."""
    data = io.BytesIO(disk.read_bytes(path))
    try:
        if zipfile.is_zipfile(data):
            _check_unpacked(zipfile.ZipFile(data))
        data.seek(0)
        book = CalamineWorkbook.from_filelike(data)
        names = book.sheet_names
        if wanted and wanted not in names:
            raise InputError(
                f"There is no sheet {quote(wanted)}, only {listing(map(quote, names))}."
            )
        for name in [wanted] if wanted else names:
            sheet = book.get_sheet_by_name(name)
            limits.check_cells(sheet.total_height * sheet.total_width)
            rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
            if wanted or sum(sum(map(looks_numeric, row)) for row in rows[:SAMPLE]) > 1:
                return rows, names, name
    except (InputError, KeyboardInterrupt):
        raise
    except BaseException as error:  # damage shows as many errors, even as a panic of the reader
        cause = " ".join(str(error).split()).rstrip(".")
        raise InputError(f"This workbook cannot be read: {cause}.") from None
    raise InputError("No sheet holds a table of numbers.")


def _check_unpacked(archive: zipfile.ZipFile) -> None:
    disk.check_bytes(sum(part.file_size for part in archive.infolist()), "Unpacked, the workbook")
    # The reader sets memory aside for the whole rectangle, so one stray cell far away can fill it.
    for name in archive.namelist():
        if name.startswith("xl/worksheets/"):
            limits.check_cells(_xlsx_area(archive.read(name)))
        elif name == "content.xml":
            limits.check_cells(max(map(_ods_area, archive.read(name).split(b"</table:table>"))))


def _xlsx_area(sheet: bytes) -> int:
    cells = re.findall(rb'<c r="([A-Z]+)(\d+)"[^>/]*>', sheet) or [(b"A", b"1")]
    letters = max({column for column, _ in cells}, key=lambda each: (len(each), each))
    width: int = sum((code - 64) * 26**k for k, code in enumerate(reversed(letters)))
    return (width - 1) * (int(cells[-1][1]) - 1)


def _ods_area(sheet: bytes) -> int:
    row = column = height = width = 0
    for kind, attributes in re.findall(rb"<table:table-(row|cell)\b([^>]*)>", sheet):
        repeated = re.search(rb'-repeated="(\d+)"', attributes)
        count = int(repeated[1]) if repeated else 1
        row, column = (row + count, 0) if kind == b"row" else (row, column + count)
        if b"value-type" in attributes:
            height, width = row, max(width, column)
    return (width - 1) * (height - 1) * bool(width)


def _text(value: object) -> str:
    # A spreadsheet shows 15 digits: its 0.1 + 0.2 is 0.3.
    return f"{value:.15g}" if isinstance(value, float) else str(value)
