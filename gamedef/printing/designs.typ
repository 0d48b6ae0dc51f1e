// The built-in designs. Each is drawn for a poker card in units `u` of a millimetre, and scales with the card.
#import "parts.typ": *

#let paper = rgb("#fffdf7")

// The unit, and the edge and size of the part that is safe from the knife.
#let measures(side) = {
  let u = calc.min(side.width, side.height) / 63.5
  let edge = calc.max(3mm + 1.3 * u, 4.3 * u)
  (u, edge, side.width - 2 * edge, side.height - 2 * edge)
}

#let length(side) = (side.text, side.facts, side.flavor).map(slot => if slot == none { 0 } else { slot.plain.len() }).sum()

#let prose(side, width, height, size) = {
  let (font, is-short) = (side.font, length(side) < 110)
  fitted((side.text, side.facts, side.flavor), width, height, size, how: body => {
    set par(leading: 0.45em)
    set align(if is-short { center } else { start })
    text(..font, fill: ink, body)
  })
}

#let coin(slot, color, x, y, u) = if slot != none {
  disc(x, y, 4.7 * u, fill: paper, stroke: 0.6 * u + color.darken(35%))
  label(slot, x - 3.7 * u, y - 3.3 * u, 7.4 * u, 6.6 * u, 6.6 * u, deep(color))
}

// The name on a bar, with the corner's value before it and the suit after.
#let heading(side, title, x, y, width, u, fill) = {
  let before = if side.corner == none { 1.5 * u } else { 10.8 * u }
  let after = if side.suit == none { 1.5 * u } else { 7 * u }
  label(title, x + before, y + 0.5 * u, width - before - after, 8.6 * u, 4.7 * u, fill)
  coin(side.corner, side.color, x + 4.9 * u, y + 4.8 * u, u)
  emblem(side.suit, x + width - 3.5 * u, y + 4.8 * u, 4.5 * u, fill)
}

// A row of badges, 8 units high.
#let badges(side, x, y, width, u) = {
  let each = calc.min(17 * u, width / calc.max(1, side.stats.len()))
  for (place, (icon, value, caption)) in side.stats.enumerate() {
    let x = x + (width - each * side.stats.len()) / 2 + place * each
    let shift = if icon == none { 0 * u } else { 4 * u }
    panel(x + 0.6 * u, y, each - 1.2 * u, 8 * u, fill: deep(side.color), radius: 1.6 * u)
    emblem(icon, x + each / 2 - 2.6 * u, y + 2.9 * u, 3.6 * u, white)
    let room = if icon == none { each - 2.4 * u } else { calc.min(each / 2 - 0.6 * u, 5.5 * u) }
    label(value, if icon == none { x + 1.2 * u } else { x + each / 2 - 0.4 * u }, y + 0.5 * u, room, 4.8 * u, 4.8 * u, white)
    label(caption, x + u, y + 5 * u, each - 2 * u, 2.9 * u, 2.2 * u, white, weight: "regular")
  }
}

#let foot(side, x, y, width, u, fill) = label(side.footer, x, y, width, 3.6 * u, 2.5 * u, fill, weight: "regular")

#let rules(side) = context {
  let (u, edge, width, height) = measures(side)
  ground(side, side.color)
  heading(side, side.title, edge, edge - 0.6 * u, width, u, on(side.color))
  let (x, top, bottom) = (edge, edge + 10 * u, edge + height - 3.4 * u)
  panel(x, top, width, bottom - top, fill: paper, radius: 1.8 * u)
  foot(side, edge, bottom + 0.3 * u, width, u, on(side.color))
  // A wide card has its picture beside the words, and a tall one above them.
  let is-wide = side.width > 1.15 * side.height and length(side) > 0 and (side.art != none or length(side) < 300)
  if is-wide {
    window(side, x, top, 0.4 * width, bottom - top, radius: (left: 1.8 * u))
    (x, width) = (x + 0.4 * width, 0.6 * width)
  }
  let band = if side.subtitle == none { 0 * u } else { 5.4 * u }
  if side.stats != () {
    bottom -= 9 * u
    badges(side, x + u, bottom, width - 2 * u, u)
  }
  let room = bottom - top - band - 5 * u
  let least = if is-wide or side.art == none { 0 * u } else { 0.3 * room }
  // The type shrinks a little before the picture does, and the picture goes before the type gets small.
  let size = calc.clamp(4.05 - length(side) / 300, 3.1, 3.7) * u
  let text = prose(side, width - 5 * u, room - least, size)
  let shown = if text.body == none { room + if side.stats == () { 5 * u } else { 3.8 * u } } else { calc.min(room - text.height, 0.7 * room) }
  if not is-wide and (side.art != none or shown > 11 * u) {
    window(side, x, top, width, shown, radius: if top + shown >= bottom - 0.1 * u { 1.8 * u } else { (top: 1.8 * u) })
    top += shown
  }
  if side.subtitle != none {
    let corners = (top: if top == edge + 10 * u { 1.8 * u } else { 0pt }, bottom: if top + band >= bottom - 0.1 * u { 1.8 * u } else { 0pt })
    panel(x, top, width, band, fill: side.color.darken(35%), radius: if is-wide { (top-right: 1.8 * u) } else { corners })
    label(side.subtitle, x + u, top, width - 2 * u, band, 3.2 * u, on(side.color.darken(35%)))
  }
  at(x + 2.5 * u, top + band + (bottom - top - band - text.height) / 2, text.body)
}

// Where the pips of an ordinary pack lie, across and down from -1 to 1.
#let pips(count) = {
  let pairs(..rows) = rows.pos().map(y => ((-1, y), (1, y))).join()
  let middle(..rows) = rows.pos().map(y => (0, y))
  let eight = pairs(-1, -1 / 3, 1 / 3, 1)
  (
    "2": middle(-1, 1), "3": middle(-1, 0, 1), "4": pairs(-1, 1), "5": pairs(-1, 1) + middle(0), "6": pairs(-1, 0, 1),
    "7": pairs(-1, 0, 1) + middle(-0.5), "8": pairs(-1, 0, 1) + middle(-0.5, 0.5),
    "9": eight + middle(0), "10": eight + middle(-2 / 3, 2 / 3),
  ).at(count, default: none)
}

#let number(side) = context {
  let (u, edge, width, height) = measures(side)
  let (x, y) = (side.width / 2, side.height / 2)
  let is-plain = side.suit != none and side.emblem == none
  let fill = if is-plain { deep(side.color) } else { on(side.color) }
  let upside-down(body) = at(0pt, 0pt, rotate(180deg, block(width: side.width, height: side.height, body)))
  if is-plain {
    panel(edge - u, edge - u, width + 2 * u, height + 2 * u, stroke: 0.25 * u + tint(side.color, 45%), radius: 2.5 * u)
  } else {
    ground(side, side.color, body: (width, height) => rays(width / 2, height / 2, width + height, tint(side.color, 88%)))
    panel(edge, edge, width, height, stroke: 0.4 * u + fill, radius: 2 * u)
  }
  let index = {
    label(side.corner, edge + 0.5 * u, edge + 1.2 * u, 9 * u, 8 * u, 9 * u, fill)
    let mark = if side.suit == none { side.emblem } else { side.suit }
    emblem(mark, edge + 5 * u, edge + if side.corner == none { 5 * u } else { 13 * u }, 5.5 * u, fill)
  }
  index
  upside-down(index)
  let (inner, tall) = (width - 21 * u, height - 20 * u)
  let text = prose(side, inner - 2 * u, 0.5 * tall, 3.2 * u)
  let below = if text.body == none { 0pt } else { text.height + 4 * u }
  if side.stats != () { below += 9 * u }
  let places = if is-plain and side.corner != none and below == 0pt { pips(side.corner.plain) }
  let middle = y - below / 2
  if side.art != none {
    window(side, x - inner / 2, y - tall / 2, inner, tall - below, radius: 2 * u)
  } else if places != none {
    for (across, down) in places {
      let pip = emblem(side.suit, x + across * inner * 0.32, y - calc.abs(down) * tall * 0.42, calc.min(11.5 * u, tall / 5), fill)
      if down > 0 { upside-down(pip) } else { pip }
    }
  } else if is-plain {
    let is-court = side.corner != none and side.corner.plain not in ("A", "1")
    let size = calc.min(inner * 0.7, (tall - below) * 0.4)
    if is-court {
      panel(x - inner / 2, y - tall / 2, inner, tall - below, fill: tint(side.color, 10%), stroke: 0.4 * u + fill, radius: 2 * u)
      emblem(side.corner, x, middle - size * 0.5, size * 0.9, fill)
    }
    emblem(side.suit, x, middle + if is-court { size * 0.65 } else { 0pt }, if is-court { size * 0.65 } else { size * 1.2 }, fill)
  } else {
    let radius = calc.min(20 * u, (tall - below) * 0.46)
    disc(x, middle, radius, fill: paper, stroke: 1.2 * u + side.color.darken(35%))
    emblem(if side.corner == none { side.suit } else { side.corner }, x, middle, radius * 1.2, deep(side.color))
  }
  if text.body != none {
    panel(x - inner / 2, y + tall / 2 - text.height - 3 * u, inner, text.height + 3 * u, fill: paper, radius: 1.5 * u)
    at(x - inner / 2 + u, y + tall / 2 - text.height - 1.5 * u, text.body)
  }
  badges(side, x - inner / 2, y + tall / 2 - below + u, inner, u)
  label(side.title, x - inner / 2, edge + u, inner, if is-plain { 4.5 * u } else { 8 * u }, if is-plain { 2.6 * u } else { 4.2 * u }, fill)
  label(side.subtitle, x - inner / 2, edge + height - 9.5 * u, inner, 4 * u, 3 * u, fill)
  label(side.footer, x - inner / 2, edge + height - 5.8 * u, inner, 4.6 * u, if is-plain { 2.4 * u } else { 3.3 * u }, fill, weight: "regular")
}

#let full-art(side) = context {
  let (u, edge, width, height) = measures(side)
  let name = if side.subtitle == none { 11 * u } else { 15 * u }
  let plate = name + 4 * u + if side.stats == () { 0pt } else { 9 * u }
  let text = prose(side, width - 5 * u, calc.min(0.42 * height, height - plate - 14 * u), 3.5 * u)
  if text.body != none { plate += text.height + 3.5 * u }
  let top = edge + height - plate
  let middle = (top + edge) / 2 + u
  // A picture with clear parts, or a drawing of another shape than the card's, is a figure and not a scene.
  let fills = side.art != none and side.fit != "whole" and (side.fit == "fill" or side.art.opaque or side.art.pixels == none and {
    let natural = measure(picture(side.art, width: side.width))
    calc.abs(natural.height / side.height - 1) < 0.15
  })
  ground(side, side.color, body: (width, height) => if fills {
    art(side + (fit: "fill"), width, height)
  } else {
    rays(width / 2, middle + side.bleed - side.margin, width + height, tint(side.color, 86%))
  })
  if side.art != none and not fills {
    at(edge, edge, block(width: width, height: top - edge - u, art(side + (fit: "whole"), width, top - edge - u)))
  } else if side.art == none {
    let radius = calc.min(19 * u, (top - edge) * 0.42)
    disc(side.width / 2, middle, radius, fill: paper, stroke: 1.2 * u + side.color.darken(35%))
    emblem(side.emblem, side.width / 2, middle, radius * 1.25, deep(side.color))
  }
  panel(edge, top, width, plate, fill: paper.transparentize(if fills { 6% } else { 0% }), radius: 2 * u)
  label(side.title, edge + 2 * u, top + u, width - 4 * u, 10 * u, 6.2 * u, deep(side.color))
  label(side.subtitle, edge + 2 * u, top + 10.3 * u, width - 4 * u, 4.4 * u, 3.6 * u, ink)
  at(edge + 2.5 * u, top + name + 1.2 * u, text.body)
  badges(side, edge + u, edge + height - 12.5 * u, width - 2 * u, u)
  foot(side, edge + u, edge + height - 4.2 * u, width - 2 * u, u, deep(side.color))
  coin(side.corner, side.color, edge + 4.9 * u, edge + 4.9 * u, u)
  coin(side.suit, side.color, edge + width - 4.9 * u, edge + 4.9 * u, u)
}

#let family(side) = context {
  let (u, edge, width, height) = measures(side)
  ground(side, side.color)
  heading(side, side.footer, edge, edge - 0.6 * u, width, u, on(side.color))
  let (top, bottom) = (edge + 10 * u, edge + height)
  panel(edge, top, width, bottom - top, fill: paper, radius: 1.8 * u)
  let is-wide = side.width > 1.15 * side.height
  let (x, listed) = if is-wide { (edge + width / 2, width / 2) } else { (edge, width) }
  if is-wide { width = width / 2 }
  let count = calc.max(1, side.members.len())
  let row = if is-wide { calc.min(6 * u, (bottom - top - 3 * u) / count) } else { calc.min(4.1 * u, 0.42 * (bottom - top) / count) }
  let list = if is-wide { (top + bottom - row * count) / 2 } else { bottom - row * side.members.len() - 1.5 * u }
  let end = if is-wide { bottom } else { list }
  if side.stats != () {
    end -= 9 * u
    badges(side, edge + u, end, width - 2 * u, u)
  }
  let band = if side.subtitle == none { 7.5 * u } else { 11 * u }
  let text = prose(side, width - 4 * u, end - top - band - if side.art == none { 3.6 * u } else { 15 * u }, 2.9 * u)
  let name = end - band - if text.body == none { 1.5 * u } else { text.height + 3.6 * u }
  let (dark, corners) = (side.color.darken(35%), (top-left: 1.8 * u, top-right: if is-wide { 0pt } else { 1.8 * u }))
  if name - top < 8 * u { name = top } else { window(side, edge, top, width, name - top, radius: corners) }
  panel(edge, name, width, band, fill: dark, radius: if name == top { corners } else { 0pt })
  label(side.title, edge + u, name, width - 2 * u, 7.5 * u, 4.8 * u, on(dark))
  label(side.subtitle, edge + u, name + 6.6 * u, width - 2 * u, 4 * u, 2.8 * u, on(dark), weight: "regular")
  at(edge + 2 * u, name + band + 1.7 * u, text.body)
  for (place, (corner, title, is-own)) in side.members.enumerate() {
    let (y, size) = (list + place * row, calc.min(3.1 * u, 0.8 * row))
    let fill = if is-own { white } else { ink }
    panel(x + 1.5 * u, y + 0.15 * u, listed - 3 * u, row - 0.3 * u, fill: if is-own { deep(side.color) } else { tint(side.color, 10%) }, radius: u)
    label(corner, x + 2 * u, y, 5 * u, row, size, if is-own { white } else { deep(side.color) })
    label(title, x + 7.5 * u, y, listed - 10 * u, row, size, fill, to: left, weight: if is-own { "bold" } else { "regular" })
  }
}

#let back(side) = context {
  let (u, edge, width, height) = measures(side)
  if side.art != none { return ground(side, white, body: (width, height) => art(side, width, height)) }
  let (x, y, line) = (side.width / 2, side.height / 2, tint(side.color, 45%))
  ground(side, side.color)
  at(edge + u, edge + u, block(width: width - 2 * u, height: height - 2 * u, radius: 2 * u, clip: true, stroke: 0.5 * u + line, {
    let reach = calc.ceil((width + height) / (10 * u))
    at(0pt, 0pt, curve(stroke: 0.3 * u + tint(side.color, 78%), ..range(-reach, reach + 1).map(step => (-1, 1).map(way => {
      let start = width / 2 - u + step * 5 * u
      (curve.move((start - way * (height / 2 - u), 0pt)), curve.line((start + way * (height / 2 - u), height - 2 * u)))
    })).flatten()))
  }))
  disc(x, y, 22 * u, fill: side.color, stroke: 0.5 * u + line)
  disc(x, y, 20 * u, fill: paper)
  if side.emblem == none {
    label(side.title, x - 16 * u, y - 11 * u, 32 * u, 22 * u, 7.5 * u, deep(side.color))
  } else {
    emblem(side.emblem, x, y - 8.5 * u, 13 * u, deep(side.color))
    label(side.title, x - 15 * u, y - 0.5 * u, 30 * u, 12.5 * u, 6.2 * u, deep(side.color))
  }
}

// A player's reminder of the rules. Each of its entries is a paragraph.
#let reference(side) = context {
  let (u, edge, width, height) = measures(side)
  ground(side, side.color)
  label(side.title, edge, edge - 0.6 * u, width, 7 * u, 4.4 * u, on(side.color))
  let (top, bottom) = (edge + 7 * u, edge + height - 3.4 * u)
  panel(edge, top, width, bottom - top, fill: paper, radius: 1.8 * u)
  foot(side, edge, bottom + 0.3 * u, width, u, on(side.color))
  let entries = side.text.runs.split((text: "\n", bold: false, italic: false, emoji: false))
  at(edge + 2 * u, top + 2.4 * u, fitted(entries.map(runs => side.text + (runs: runs)), width - 4 * u, bottom - top - 4.8 * u, 3.4 * u, how: body => {
    set par(leading: 0.42em)
    text(..side.font, fill: ink, body)
  }).body)
}

// The head of a rulebook, with room for a fan of cards.
#let banner(side) = context {
  let (width, height, fill) = (side.width, side.height, on(side.color))
  let room = if side.has-fan { width - 100mm } else { width - 12mm }
  block(width: width, height: height, fill: side.color, radius: 3mm, clip: true, {
    rays(if side.has-fan { width - 48mm } else { width / 2 }, height / 2, width, tint(side.color, 88%))
  })
  let shift = if side.emblem == none { 0mm } else { 6mm }
  emblem(side.emblem, 6mm + room / 2, 14mm, 13mm, fill)
  label(side.title, 6mm, 14mm + shift, room, 28mm, 13mm, fill)
  label(side.subtitle, 6mm, 42mm + shift, room, 7mm, 4.6mm, fill, weight: "regular")
}

#let designs = (number: number, rules: rules, art: full-art, family: family, back: back, reference: reference, banner: banner)
