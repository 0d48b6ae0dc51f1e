// What the designs are made of. A designer's words arrive as strings, and are never evaluated.
// Typst remembers each call by its arguments, so a part that many cards share is not given the whole side.

#let ink = rgb("#1d1a17")
#let smallest = 5pt

#let at(x, y, body) = place(top + left, dx: x, dy: y, body)
#let is-pale(color) = oklab(color).components().first() > 70%
#let on(color) = if is-pale(color) { ink } else { white }
#let deep(color) = if is-pale(color) { color.darken(60%) } else { color }
#let tint(color, share) = color.mix((white, 100% / share - 1), space: rgb)

// A box that says which picture belongs here. It takes the room that the picture would.
#let placeholder(problem, name, width: auto, height: auto, ..rest) = box(width: width, height: height, layout(room => {
  let across = if width == auto and height != auto { room.height } else { room.width }
  let down = if height == auto { 0.6 * across } else { room.height }
  let size = calc.min(9pt, across / 8, down / 5)
  block(width: across, height: down, inset: size / 2, clip: true, fill: luma(235), stroke: (paint: luma(110), dash: "dashed"), {
    set text(size, font: "DejaVu Sans", fill: ink, weight: "regular", style: "normal", dir: ltr)
    align(center + horizon, [#text(weight: "bold", problem) \ #name])
  })
}))

#let picture(art, ..how) = if "placeholder" in art { placeholder(..art.placeholder, ..how) } else { image(art.file, ..how) }

#let shape(path, color, size) = image(
  bytes("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24'><path fill-rule='evenodd' fill='" + color + "' d='" + path + "'/></svg>"),
  height: size,
)

// With `color`, built-in icons take it in place of their own.
#let piece(run, color) = if "text" in run {
  let body = if run.emoji [#text(run.text)<emoji>] else { run.text }
  if run.bold { body = text(weight: "bold", body) }
  if run.italic { text(style: "italic", body) } else { body }
} else if "outline" in run {
  let (own, path) = run.outline
  box(baseline: 0.15em, height: 0.8em, align(bottom, shape(path, if color == none { own } else { color.to-hex() }, 0.95em)))
} else {
  box(baseline: 0.15em, height: 0.8em, align(bottom, picture(run.picture, height: 1em)))
}

#let words(slot, color: none) = if slot != none {
  let body = slot.runs.map(run => piece(run, color)).join()
  if slot.rtl { text(dir: rtl, body) } else { body }
}

// For gamedef to read back. It concerns the side that was last named in one.
#let note(..what) = [#metadata(what.named())<note>]

// The first so many characters of several slots.
#let shortened(slots, count) = {
  let kept = ()
  for slot in slots {
    let runs = ()
    for run in slot.runs {
      if count <= 0 { break }
      let letters = run.at("text", default: "x").clusters()
      runs.push(if letters.len() > count and "text" in run { run + (text: letters.slice(0, count).join()) } else { run })
      count -= letters.len()
      if count <= 0 { runs.push((text: "…", bold: false, italic: false, emoji: false)) }
    }
    if runs != () { kept.push(slot + (runs: runs)) }
  }
  kept
}

#let unbroken = regex("[\p{Latin}\p{Greek}\p{Cyrillic}0-9_]{4,}")

// Typst lets a word that is wider than its box spill out unseen, so it is given places to break. Needs context.
#let breakable(slot, width, size, how) = slot + (runs: slot.runs.map(run => if "text" not in run { run } else {
  run + (text: run.text.replace(unbroken, ((text: word, ..rest)) => {
    let spills = word.len() * size > width and measure(text(size, how(word))).width > width + 4pt
    if spills { word.clusters().join("\u{200b}") } else { word }
  }))
}))

// Slots as paragraphs in the largest type that fits, or else cut short. Gives them with their height. Needs context.
#let fitted(slots, width, height, size, color: none, how: body => body) = {
  let slots = slots.filter(slot => slot != none)
  if slots == () { return (body: none, height: 0pt) }
  let made(slots, size) = block(width: width, text(size, how(slots.map(slot => {
    set text(dir: if slot.rtl { rtl } else { ltr })
    block(width: 100%, spacing: 0.8em, words(slot, color: color))
  }).join())))
  let (size, height) = (calc.max(size, smallest), calc.max(height, 0pt))
  slots = slots.map(slot => breakable(slot, width, size, how))
  while true {
    let body = made(slots, size)
    let needed = measure(body).height
    if needed <= height + 0.01pt { return (body: body, height: needed) }
    if size <= smallest { break }
    size = calc.max(smallest, size * calc.clamp(calc.sqrt(height / needed), 0.7, 0.94))
  }
  // No letter is as narrow as a point.
  let (low, high) = (1, 1 + int(calc.abs(width / 1pt) * (calc.max(height, size) / size)))
  while low < high {
    let middle = calc.quo(low + high + 1, 2)
    if measure(made(shortened(slots, middle), size)).height <= height { low = middle } else { high = middle - 1 }
  }
  (body: made(shortened(slots, low), size) + place(note(cut: true)), height: height)
}

// A layout that names a thin or a black face gets just that. Needs context.
#let own-weight(usual) = if text.weight == "regular" { usual } else { text.weight }

// A heading or a number in the middle of a box. It shrinks before a word is broken. Needs context.
#let label(slot, x, y, width, height, size, fill, to: center, weight: "bold") = if slot != none {
  let weight = own-weight(weight)
  let how(body) = text(weight: weight, fill: fill, number-type: "lining", body)
  let line = text(size, how(words(slot, color: fill)))
  // Measuring is slow, and a few plain letters, none wider than it is high, need none.
  let is-few = slot.plain.len() * size <= width and size <= height and "\n" not in slot.plain and slot.runs.all(run => "text" in run)
  let natural = if is-few { (width: 0pt, height: 0pt) } else { measure(line) }
  let body = if natural.width <= width and natural.height <= height { line } else {
    let pieces = if slot.runs.len() == 1 and "text" in slot.runs.first() { slot.runs.first().text.split(regex("[\s\u{200b}\u{ad}\u{2e80}-\u{9fff}]")) } else { () }
    let widest = calc.max(1pt, ..pieces.map(word => measure(text(size, how(word))).width))
    // One line in slightly smaller type looks better than two.
    let least = if " " in slot.plain and height > 1.6 * size { 0.8 } else { 0.55 }
    let share = if natural.width * least <= width { width / natural.width } else { calc.min(0.9, width / widest) }
    fitted((slot,), width, calc.max(0.82 * height, 0.7 * smallest), size * calc.min(1, share * 0.99), color: fill, how: body => {
      set par(leading: 0.3em)
      set align(to)
      how(body)
    }).body
  }
  at(x, y, block(width: width, height: height, align(to + horizon, body)))
}

// An icon, a picture or a few letters, as large as a square allows. Needs context.
#let emblem(slot, x, y, size, fill) = if slot != none and size > 1pt {
  let run = if slot.runs.len() == 1 { slot.runs.first() } else { (:) }
  let body = if "outline" in run { shape(run.outline.last(), fill.to-hex(), size) } else if "picture" in run {
    picture(run.picture, width: size, height: size, fit: "contain")
  } else {
    let made(size) = text(size, weight: own-weight("bold"), fill: fill, top-edge: "bounds", bottom-edge: "bounds", words(slot, color: fill))
    let natural = measure(made(size))
    box(made(size * 0.92 * (size / calc.max(natural.width, natural.height, size * 0.6))))
  }
  at(x - size, y - size, block(width: 2 * size, height: 2 * size, align(center + horizon, body)))
}

#let panel(x, y, width, height, ..how) = at(x, y, rect(width: width, height: height, stroke: none, ..how))
#let disc(x, y, radius, ..how) = at(x - radius, y - radius, circle(radius: radius, stroke: none, ..how))

#let rays(x, y, reach, fill) = at(0pt, 0pt, polygon(fill: fill, ..range(16).map(ray => {
  ((x, y), ..(-5.6deg, 5.6deg).map(off => (x + reach * calc.cos(ray * 22.5deg + off), y + reach * calc.sin(ray * 22.5deg + off))))
}).join()))

// The card's art in a box. Unless the layout says, a picture is cropped only if it loses little. Needs context.
#let art(side, width, height) = if calc.min(width, height) > 1pt {
  let (fit, pixels) = (side.fit, side.art.pixels)
  if pixels != none {
    let (across, down) = (pixels.first() / width.inches(), pixels.last() / height.inches())
    let (low, high) = (calc.min(across, down), calc.max(across, down))
    if fit == "" and side.art.opaque and low / high > 0.7 { fit = "fill" }
    place(note(dpi: if fit == "fill" { low } else { high }))
  }
  at(0pt, 0pt, picture(side.art, width: width, height: height, fit: if fit == "fill" { "cover" } else { "contain" }))
}

#let burst(color, width, height) = {
  let size = calc.min(width, height)
  rays(width / 2, height / 2, width + height, tint(color, 34%))
  disc(width / 2, height / 2, size * 0.4, fill: deep(color), stroke: size * 0.025 + white)
}

// A die's faces, in the rows that make them largest. Needs context.
#let tiles(faces, color, width, height) = {
  let count = faces.len()
  let step(across) = 0.92 * calc.min(width / across, height / calc.ceil(count / across))
  let across = range(count, 0, step: -1).sorted(key: step).last()
  let (size, rows) = (step(across), faces.chunks(across))
  for (row, own) in rows.enumerate() {
    for (column, face) in own.enumerate() {
      let (x, y) = ((width + (2 * column + 1 - own.len()) * size) / 2, (height + (2 * row + 1 - rows.len()) * size) / 2)
      panel(x - 0.44 * size, y - 0.44 * size, 0.88 * size, 0.88 * size, fill: deep(color), radius: 0.15 * size)
      emblem(face, x, y, 0.62 * size, white)
    }
  }
}

// The art, or else a die's faces, or the emblem in a burst of light. Needs context.
#let window(side, x, y, width, height, radius: 0pt) = at(x, y, block(
  width: width, height: height, radius: radius, clip: true, 
  fill: if side.art != none and side.art.opaque { side.color.darken(55%) } else { tint(side.color, 22%) },
  if side.art != none { art(side, width, height) } else if side.faces != () { tiles(side.faces, side.color, width, height) } else {
    burst(side.color, width, height)
    emblem(side.emblem, width / 2, height / 2, calc.min(width, height) / 2, white)
  },
))

// All that is inked: out to the bleed, or short of the cut by the white margin.
#let ground(side, fill, body: (width, height) => none) = {
  let out = side.bleed - side.margin
  let (width, height) = (side.width + 2 * out, side.height + 2 * out)
  let body = body(width, height)
  at(-out, -out, block(width: width, height: height, fill: fill, radius: side.margin * 0.8, clip: body != none, body))
}
