// Sets a report. Its content arrives as JSON (see blocks.py), so no text in it is ever markup.
#let report = json(bytes(sys.inputs.report))

#set document(title: report.title)
#set page(
  paper: "a4",
  flipped: report.is_sideways,
  margin: 15mm,
  footer: context align(right, text(8pt, counter(page).display("1 of 1", both: true))),
)
#set text(font: "Libertinus Serif", size: 10.5pt, ligatures: false, overhang: false)
#set par(spacing: 0.9em)
#show heading: set text(12pt)
#show heading: set block(above: 1.4em, below: 0.8em)

#let show-grid(block) = {
  let count = block.headings.len()
  let cells = ()
  for (row, remark) in block.rows.zip(block.remarks) {
    cells += row
    if remark != "" {
      cells.push(table.cell(colspan: count, fill: luma(244), emph(remark)))
    }
  }
  set text(block.points * 1pt)
  let spread = if block.fills_the_width { block.shares.map(share => share * 1fr) } else { count }
  table(
    columns: spread,
    align: right + horizon,
    inset: (x: 3pt, y: if block.is_to_write_in { 8pt } else { 3.5pt }),
    stroke: 0.4pt + luma(150),
    table.header(..block.headings.map(name => table.cell(fill: luma(232), strong(name)))),
    ..cells,
  )
}

#let show-figures(block) = {
  let pictures = block.numbers.zip(block.widths).map(((number, width)) => {
    image("figure-" + str(number) + ".pdf", width: width * 1pt)
  })
  let parts = block.beside.map(show-grid) + pictures
  grid(columns: parts.len(), column-gutter: if block.beside == () { 6pt } else { 20pt }, ..parts)
}

#let show-paragraph(block) = par({
  if block.lead != "" { strong(block.lead + ". ") }
  block.text
})

#let show-matrix(block) = pad(left: 2em, $mat(align: #right, delim: "[", column-gap: #1em, ..#block.rows)$)

#let shows = (
  heading: block => heading(block.text),
  paragraph: show-paragraph,
  matrix: show-matrix,
  grid: show-grid,
  figures: show-figures,
)

#block(below: 1em, text(16pt, strong(report.title)))
#for block in report.blocks {
  shows.at(block.kind)(block)
}
