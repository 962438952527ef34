"""A report's blocks in plain HTML, which both a browser and Qt can show."""

import base64
from collections.abc import Sequence
from html import escape

from adaline_gui.report.blocks import Block, Figures, Grid, Heading, Matrix, Paragraph

STYLE = """
body { font: 10pt sans-serif; max-width: 1010px; margin: auto; padding: 1em }
table.grid { border-collapse: collapse; margin: 6px 0 }
table.grid th, table.grid td { border: 1px solid #999; padding: 3px 5px; text-align: right }
table.grid th { background: #e8e8e8 }
table.grid td[colspan] { background: #f4f4f4; font-style: italic }
table.to-write-in td { padding: 9px 5px }
div.figures { display: flex; gap: 16px; align-items: flex-start; margin: 8px 0 }
"""


def web_page(title: str, blocks: Sequence[Block], drawn: Sequence[bytes]) -> str:
    """`drawn` has the pictures, as SVG."""
    head = f'<meta charset="utf-8"><title>{escape(title)}</title><style>{STYLE}</style>'
    body = f"<h2>{escape(title)}</h2>\n{html_of(blocks, drawn)}"
    return f"<!DOCTYPE html>\n<html><head>{head}</head><body>\n{body}\n</body></html>\n"


def html_of(blocks: Sequence[Block], drawn: Sequence[bytes] = ()) -> str:
    return "\n".join(_block(block, drawn) for block in blocks)


def _block(block: Block, drawn: Sequence[bytes]) -> str:
    match block:
        case Heading():
            return f"<h3>{escape(block.text)}</h3>"
        case Paragraph():
            lead = f"<b>{escape(block.lead)}.</b> " if block.lead else ""
            return f'<p style="margin:3px 0">{lead}{escape(block.text)}</p>'
        case Matrix():
            rows = "".join(_row(row, 'td align="right"') for row in block.rows)
            return f'<table cellspacing="0" cellpadding="3" style="margin-left:24px">{rows}</table>'
        case Grid():
            return _grid(block)
        case Figures():
            return _figures(block, drawn)


def _row(cells: Sequence[str], tag: str) -> str:
    name = tag.split()[0]
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{name}>" for cell in cells) + "</tr>\n"


def _grid(grid: Grid) -> str:
    lines = [f"<thead>{_row(grid.headings, 'th')}</thead>"]
    for row, remark in zip(grid.rows, grid.remarks, strict=True):
        lines.append(_row(row, "td"))
        if remark:
            lines.append(_row([remark], f'td colspan="{len(grid.headings)}"'))
    kind = "grid to-write-in" if grid.is_to_write_in else "grid"
    width = ' width="100%"' if grid.fills_the_width else ""
    return f'<table class="{kind}"{width}>{"".join(lines)}</table>'


def _figures(figures: Figures, drawn: Sequence[bytes]) -> str:
    parts = [_grid(grid) for grid in figures.beside]
    for number, width in zip(figures.numbers, figures.widths, strict=True):
        data = base64.b64encode(drawn[number]).decode()
        source = f"data:image/svg+xml;base64,{data}"
        parts.append(f'<img src="{source}" style="width:{width:.0f}pt" alt="Figure {number + 1}">')
    return f'<div class="figures">{"".join(parts)}</div>'
