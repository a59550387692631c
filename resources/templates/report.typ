// The report arrives as JSON, so that nothing in it is ever read as markup.
#let data = json(bytes(sys.inputs.data))
#let (report, palette) = (data.report, data.palette)
#let muted = rgb(palette.muted)
#let ink(tone) = rgb(palette.tones.at(tone).first())
#let tint(tone) = rgb(palette.tones.at(tone).last())
#let badge(words, colour) = if words != "" { h(0.7em); text(size: 8pt, weight: "bold", fill: colour, words) }
#let small(words) = text(size: 7.5pt, fill: muted, words)
#let rule = 0.5pt + rgb(palette.border)

#set document(title: report.title)
#set text(font: data.font, size: 9.5pt, lang: report.language, fill: rgb(palette.text))
#set par(leading: 0.72em, spacing: 0.95em)
#set page(paper: "a4", margin: (x: 19mm, y: 20mm), footer: context small[#report.title #h(1fr) #counter(page).display("1 / 1", both: true)])
#show heading.where(level: 1): set text(size: 13pt)
#show heading.where(level: 2): set text(size: 10pt)
#show heading: set block(above: 1.7em, below: 0.9em)
// Korean breaks between words, not inside them.
#show regex("\S*[가-힣]\S*"): word => if word.text.len() < 60 { box(word) } else { word }

#text(size: 18pt, weight: "bold", report.title)

#text(fill: muted, report.subtitle)

#for part in report.blocks {
  if part.kind == "heading" {
    heading(level: part.level - 1, part.text + badge(part.badge, ink(part.tone)))
  } else if part.kind == "paragraph" {
    set text(fill: muted) if part.muted
    par(if part.lead != "" { strong(part.lead) + linebreak() } + part.text)
  } else if part.kind == "items" {
    set text(size: 8pt, fill: muted) if part.muted
    list(tight: part.muted, ..part.items)
  } else if part.kind == "card" {
    let fill = if part.badge == "" { tint(part.tone) } else { rgb(palette.raised) }
    block(width: 100%, inset: 10pt, breakable: false, fill: fill, stroke: (left: 2pt + ink(part.tone)), {
      par(strong(part.title) + badge(part.badge, ink(part.tone)))
      par(part.text)
      for remark in part.remarks {
        let colour = if remark.by_model { rgb(palette.model) } else { muted }
        par(text(size: 8pt, weight: "bold", fill: colour, remark.label) + h(0.7em) + remark.text)
      }
      par(leading: 0.5em, part.footnotes.map(small).join(linebreak()))
    })
  } else if part.kind == "tiles" {
    grid(columns: (1fr,) * 3, stroke: rule, inset: 9pt, ..part.tiles.map(tile => stack(
      spacing: 7pt, small(tile.label), text(size: 12pt, weight: "bold", tile.value), small(tile.note),
    )))
  } else if part.kind == "table" {
    set text(size: 8.5pt)
    table(
      columns: part.numeric.map(numeric => if numeric { auto } else { 1fr }),
      align: part.numeric.map(numeric => if numeric { right } else { left }),
      stroke: (x: none, y: rule),
      inset: (x: 7pt, y: 5.5pt),
      fill: (_, y) => if y == 0 { rgb(palette.raised) },
      table.header(..part.header.map(name => text(weight: "bold", fill: muted, name))),
      ..part.rows.map(row => row.cells.map(cell => if row.strong { strong(cell.text) } else { cell.text })).flatten(),
    )
  }
}
