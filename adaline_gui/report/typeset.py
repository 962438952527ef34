"""A report as a file, or as pages for a printer."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import typst

from adaline_gui.files import disk
from adaline_gui.report.content import Report
from adaline_gui.report.web_page import web_page

# For each kind of report, the kind of file that its pictures must be drawn as.
PICTURE_KINDS = {".pdf": ".pdf", ".html": ".svg"}
PRINTED_PPI = 250


def save(report: Report, drawn: Sequence[bytes], path: Path, suffix: str) -> None:
    """`drawn` has the report's pictures, which only the window's own thread can draw."""
    with disk.replacing(path) as file:
        if suffix == ".pdf":
            file.write(_typeset(report, drawn, "pdf"))
        else:
            page = web_page(report.title, report.blocks, drawn)
            file.write(page.encode(errors="replace"))


def page_images(report: Report, drawn: Sequence[bytes]) -> list[bytes]:
    """Each page as a PNG file."""
    pages = _typeset(report, drawn, "png")
    return pages if isinstance(pages, list) else [pages]


def _typeset(report: Report, drawn: Sequence[bytes], kind: Literal["pdf", "png"]) -> Any:
    content = {
        "title": report.title,
        "is_sideways": report.is_sideways,
        "blocks": [asdict(block) for block in report.blocks],
    }
    text = json.dumps(content, ensure_ascii=False).encode(errors="replace").decode()
    with TemporaryDirectory() as folder:
        template = Path(folder, "report.typ")
        template.write_bytes((files("adaline_gui.report") / "template.typ").read_bytes())
        for number, data in enumerate(drawn):
            Path(folder, f"figure-{number}.pdf").write_bytes(data)
        compiler = typst.Compiler(template, sys_inputs={"report": text})
        return compiler.compile(format=kind, ppi=PRINTED_PPI, pdf_tags=False)
