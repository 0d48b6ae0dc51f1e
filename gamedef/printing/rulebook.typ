// Sets the blocks of a rulebook in two columns, under a banner and a fan of the game's cards.
#import "designs.typ": paper
#import "pages.typ": drawn, job, run
#import "parts.typ": at, breakable, deep, emblem, ink, on, own-weight, words

#let book = job.book
#let cover = job.sides.at(book.cover)
#let font(key) = cover.at(key) + (stretch: cover.at(key).stretch * 100%)
#let (size, gutter, grey) = (10.5pt, 8mm, luma(85))
#let column = (cover.size.first() * 1mm - gutter) / 2

// Words that stay inside the column, however long. Needs context.
#let said(slot, width: column - 42mm) = if slot != none { words(breakable(slot, width, text.size, strong)) }

// A paragraph that runs the way that its words do.
#let passage(slot, ..how) = if slot != none {
  set text(dir: if slot.rtl { rtl } else { ltr })
  block(width: 100%, ..how, context said(slot))
}

#let titled(slot, size, fill) = context text(..font("title-font"), size: size, fill: fill, context text(weight: own-weight("bold"), said(slot)))
#let remark(slot, fill: grey) = text(9pt, fill: fill, context said(slot))
#let small-card(number, height) = {
  let (side, share) = (job.sides.at(number), height / (calc.max(..job.sides.at(number).size) * 1mm))
  scale(share * 100%, reflow: true, block(fill: white, radius: 3.5mm, stroke: 0.3mm + luma(120), drawn(number, side, (:), false)))
}

#let chip(mark, color) = box(width: 4mm, height: 4mm, radius: 0.8mm, fill: color, context emblem(mark, 2mm, 2mm, 3mm, on(color)))
#let counted(mark, name, count) = grid(
  columns: (if mark == none { 0pt } else { 6mm }, 1fr, auto), column-gutter: (0pt, 2mm), align: start + horizon, mark, name, count,
)
#let listed(marker, slot, color, indent) = {
  set text(dir: if slot != none and slot.rtl { rtl } else { ltr })
  block(spacing: 0.75em, grid(columns: (indent, auto, 1fr), column-gutter: (0pt, 0.5em), none, text(fill: deep(color), weight: "bold", words(marker)), passage(slot)))
}

// Each is given its block, and then the block's words.
#let kinds = (
  lead: (it, slot) => text(12.5pt, fill: deep(it.color), passage(slot)),
  chapter: (it, slot) => block(above: 1.7em, below: 0.9em, sticky: true, width: 100%, inset: (bottom: 1.6mm), stroke: (bottom: 0.8pt + deep(it.color)), {
    set text(dir: if slot != none and slot.rtl { rtl } else { ltr })
    show heading: _ => block(width: 100%, titled(slot, 15pt, deep(it.color)))
    if slot != none { heading(slot.plain) }
  }),
  section: (it, slot, ..more) => block(above: 1.1em, below: 0.65em, sticky: true, {
    text(style: "italic", fill: deep(it.color), context said(slot))
    for each in more.pos().filter(each => each != none) { h(0.6em) + remark(each) }
  }),
  pack: (it, name, count) => block(above: 1.2em, below: 0.65em, sticky: true, counted(none, titled(name, 12pt, deep(it.color)), remark(count))),
  paragraph: (it, slot) => passage(slot),
  aside: (it, slot) => text(9.5pt, style: "italic", fill: grey, passage(slot, spacing: 0.8em)),
  item: (it, marker, slot) => listed(marker, slot, it.color, 0.3em),
  subitem: (it, marker, slot) => listed(marker, slot, it.color, 1.5em),
  row: (it, ..cells) => block(spacing: 0.5em, inset: (bottom: 0.5em), stroke: (bottom: 0.4pt + luma(170)), {
    let (cells, gap) = (cells.pos(), 2mm)
    grid(columns: (1fr,) * cells.len(), column-gutter: gap, ..cells.map(cell => context said(cell, width: column / cells.len() - 2 * gap)))
  }),
  entry: (it, slot) => passage(slot, spacing: 0.75em),
  names: (it, slot) => text(9.5pt, passage(slot, spacing: 0.8em)),
  count: (it, mark, name, count) => block(spacing: 1mm, counted(chip(mark, it.color), context said(name), remark(count, fill: ink))),
  total: (it, name, count) => block(above: 1.6mm, inset: (top: 1.6mm), stroke: (top: 0.4pt + grey), strong(counted(h(4mm), words(name), remark(count, fill: ink)))),
  band: (it, mark, name, count) => block(above: 1.2em, below: 0.7em, sticky: true, fill: it.color, radius: 1.2mm, inset: (x: 2mm, y: if mark == none { 1.8mm } else { 1.2mm }), {
    counted(if mark != none { chip(mark, it.color) }, titled(name, 11.5pt, on(it.color)), remark(count, fill: on(it.color)))
  }),
  card: (it, corner, name, about, rules) => block(spacing: 0.8em, breakable: rules != none and rules.plain.len() > 600, {
    let is-short = corner != none and corner.plain.len() <= 2
    let coin = if not is-short { box(inset: 1mm, circle(radius: 1.2mm, fill: it.color)) } else {
      box(width: 4.4mm, height: 4.4mm, radius: 50%, fill: paper, stroke: 0.45mm + it.color, {
        align(center + horizon, text(8.5pt, weight: "bold", fill: deep(it.color), words(corner)))
      })
    }
    set text(9.5pt)
    grid(columns: (6.2mm, 1fr), block(height: 2.6mm, place(dy: -1.1mm, box(height: 4.4mm, coin))), {
      context said(name)
      if corner != none and not is-short [ (#context said(corner))]
      if about != none { h(0.6em, weak: true) + text(8.5pt, fill: grey, context said(about)) }
      passage(rules, above: 0.5em)
    })
  }),
  figure: (it, ..lines) => block(breakable: lines.pos().map(line => line.plain.len()).sum() > 900, grid(columns: (auto, 1fr), column-gutter: 4mm, {
    let (width, height) = job.sides.at(it.card).size
    small-card(it.card, 36mm * calc.max(1, height / width))
  }, text(9.5pt, lines.pos().map(line => passage(line, spacing: 0.8em)).join()))),
)

#let banner = block(width: 100%, height: cover.size.last() * 1mm, {
  let (width, height) = cover.size.map(each => each * 1mm)
  at(0pt, 0pt, drawn(book.cover, cover + (has-fan: book.fan != ()), (:), false))
  for (place, number) in book.fan.enumerate() {
    let step = place - (book.fan.len() - 1) / 2
    let card = block(width: 60mm, height: 60mm, align(center + horizon, small-card(number, 44mm)))
    at(width - 78mm + step * 16mm, height / 2 - 31mm + step * step * 1.2mm, rotate(step * 8deg, card))
  }
})

#let chapters = {
  set text(..font("font"), size: size, fill: ink, hyphenate: false, number-type: "lining")
  set par(leading: 0.55em, spacing: 1em)
  set columns(gutter: gutter)
  show <emoji>: set text(font: job.emoji, weight: "regular", style: "normal")
  let (width, height) = book.paper.map(each => each * 1mm)
  let footer = context text(8.5pt, fill: grey, grid(columns: (1fr, auto), said(cover.title), counter(page).display()))
  page(width: width, height: height, margin: (bottom: 20mm, rest: book.margin * 1mm), columns: 2, footer: footer, {
    place(top, scope: "parent", float: true, clearance: 8mm, banner)
    let order = (none, ..book.blocks.map(it => it.kind), none, none)
    for (place, it) in book.blocks.enumerate() {
      // Neither the first nor the last of a list is left by itself in a column.
      let (before, _, next, after) = order.slice(place, count: 4).map(kind => kind == it.kind)
      set block(sticky: true) if it.kind in ("entry", "item", "row", "count") and next and not (before and after)
      kinds.at(it.kind)(it + (color: rgb(it.color)), ..it.words)
    }
  })
}

#run((:), before: chapters)
