// Puts the sides in job.json on their pages. Lengths there are millimetres.
#import "designs.typ": designs
#import "parts.typ": note, picture, words

#let job = json("job.json")

// What a template is given: ready-made content, and plain values in `fields`.
#let for-template(side) = {
  let card = (width: side.width, height: side.height, bleed: side.bleed, color: side.color)
  for key in ("title", "corner", "subtitle", "text", "facts", "flavor", "footer", "emblem") {
    card.insert(key, words(side.at(key)))
  }
  card.art = if side.art != none { picture.with(side.art) }
  card + (name: side.at("name", default: ""), group: side.at("group", default: ""), fields: side.at("fields", default: (:)))
}

// Notes when any of the side's own words end up off the card. Each copy of a side finds its own corners.
#let watched(side, body) = {
  let slots = ("title", "corner", "subtitle", "text", "facts", "flavor", "footer").map(key => side.at(key))
  let own = slots.filter(slot => slot != none).map(slot => slot.runs.map(run => run.at("text", default: "")).join()).join()
  let check = context {
    let spot = here().position()
    let corners = query(selector(<corner>).before(here())).slice(-2).map(corner => corner.location().position())
    for axis in ("x", "y") {
      let (low, high) = corners.map(corner => corner.at(axis)).sorted()
      if spot.at(axis) < low or spot.at(axis) > high { note(cut: true) }
    }
  }
  show text: words => if own != none and words.text.trim() != "" and words.text in own { words + check } else { words }
  for corner in (top + left, bottom + right) { place(corner, [#metadata(none)<corner>]) }
  body
}

#let drawn(number, side, own, watch) = {
  let (width, height) = side.size.map(each => each * 1mm)
  let (bleed, margin) = (job.bleed * 1mm, job.margin * 1mm)
  let side = side + (width: width, height: height, bleed: bleed, margin: margin, color: rgb(side.color))
  for key in ("font", "title-font") { side.at(key).stretch *= 100% }
  let design = own.at(if side.design == "back" { "back" } else { "front" }, default: none)
  set text(..if design == none { side.title-font } else { side.font }, hyphenate: false, overhang: false)
  show <emoji>: set text(font: job.emoji, weight: "regular", style: "normal")
  block(width: width + 2 * bleed, height: height + 2 * bleed, inset: bleed, {
    place(note(side: number))
    block(width: width, height: height, if design == none { designs.at(side.design)(side) } else {
      let body = design(for-template(side))
      if watch { watched(side, body) } else { body }
    })
  })
}

// `own` holds what a template defines, and `before` any pages that come first.
#let run(own, watch: false, before: none) = {
  set document(title: job.title, keywords: "gamedef", date: none)
  let sides = job.sides.enumerate().map(((number, side)) => drawn(number, side, own, watch))
  before
  for sheet in job.pages {
    page(width: sheet.size.first() * 1mm, height: sheet.size.last() * 1mm, margin: 0mm, fill: white, {
      for (side, x, y, turn) in sheet.cards {
        place(dx: x * 1mm, dy: y * 1mm, if turn == 0 { sides.at(side) } else { rotate(turn * 1deg, reflow: true, sides.at(side)) })
      }
      for (x, y, across, down) in sheet.at("marks", default: ()) {
        place(dx: x * 1mm, dy: y * 1mm, line(end: (across * 1mm, down * 1mm), stroke: 0.12mm + luma(90)))
      }
    })
  }
}
