// One card on the table.

import { h } from "../dom.js";
import { describeKind, drawFace, drawPicture } from "../faces.js";
import { fact, isSet, valueText, wordsOf } from "../words.js";
import { effectsIn, listedOf, withoutEffects } from "./figures.js";
import { kindKey } from "./table.js";

const MOST_STATS = 3;

/** With a `key` it can be tapped. `said` is added for screen readers, and `tag` for everyone. A `caption` replaces its name. */
export function drawCard(table, card, { key, count = 1, said, tag, caption } = {}) {
  const kind = card.name ? table.kind(card) : null;
  const badges = badgesOf(card, kind);
  const face = kind?.is_die && `shows ${valueText(card.variables?.face)}`;
  const facts = [...stateOf(card), face, ...badges.map(([, text]) => text)];
  const label = [kind ? describeKind(kind) : "hidden card", ...facts, tag, said];
  const element = h(
    key ? "button.card" : "span.card",
    {
      "aria-label": table.named(label.filter(Boolean).join(", ")),
      "data-kind": kind && kindKey(card),
      ...(key ? { type: "button", "data-key": key, "data-thing": key } : { role: "img" }),
    },
    drawSide(table, card, kind),
    h(
      "span.over",
      badges.map(([sort, text]) => h(`span.badge${sort}`, table.named(text).replace(/ (\d+)$/, "\u00a0$1"))),
      caption ? drawName(caption) : drawCaption(table, card, kind),
    ),
    count > 1 && h("span.count", count),
    tag && h("span.tag", tag),
  );
  element.classList.toggle("die", Boolean(kind?.is_die));
  element.classList.toggle("remembered", Boolean(kind && key && !card.seen && card.face_up !== false));
  return element;
}

function stateOf(card) {
  return [card.face_up === false && "face down", card.back && `its back shows ${card.back}`, card.clue];
}

/** What is true of it now and isn't printed on it, as pairs of a class and a text. */
function badgesOf(card, kind) {
  const isTold = ([name, value]) => isSet(value) && value !== 0 && !(kind?.is_die && name === "face");
  const figures = Object.entries(card.shown ?? {}).filter(([, value]) => isSet(value));
  const badges = (sort, pairs) =>
    pairs.map(([name, value]) => [/ /.test(value) ? `${sort}.long` : sort, fact(name, value)]);
  return [
    ...badges(
      ".changed",
      figures.filter(([name]) => card.changed?.includes(name)),
    ),
    ...badges(
      "",
      figures.filter(([name]) => !card.changed?.includes(name) && !(name in (kind?.fields ?? {}))),
    ),
    ...badges("", withoutEffects(listedOf(card)).filter(isTold)),
    ...effectsIn(card.variables).map((effect) => [".effect", effect]),
    ...(card.is_copy ? [[".effect", "copy"]] : []),
  ];
}

function drawSide(table, card, kind) {
  if (kind?.is_die) return h("span.face", valueText(card.variables?.face ?? "?"));
  if (kind && card.face_up !== false) return [drawFace(kind), drawIndex(table, kind)];
  return [
    h("span.face.back", card.back && drawPicture(table.about.backs[card.back]), card.could_be && "?"),
    kind && h("span.peek", drawFace(kind)),
  ];
}

/** What stands beside the symbol on a card of a suit, such as "Q". */
function rankOf(table, kind) {
  const { sort, symbols } = table.about.display;
  const ranks = sort.map((name) => kind.fields[name]).filter((value) => value !== undefined && !(value in symbols));
  if (!kind.symbol || kind.text || ranks.length !== 1 || !kind.name.includes(ranks[0])) return null;
  return /^\d+$/.test(ranks[0]) ? `${ranks[0]}` : [...ranks[0]][0].toUpperCase();
}

/** Whether its picture says all that there is to say, as that of "red 5" does. */
export function isPlain(table, kind) {
  const isInName = (value) => /^\d+$/.test(value) && wordsOf(kind.name).includes(`${value}`);
  return !kind.text && (Boolean(rankOf(table, kind)) || Object.values(kind.fields).some(isInName));
}

/** A printed corner is too small to read on a screen, so it is written larger. */
function drawIndex(table, kind) {
  const rank = rankOf(table, kind);
  // A symbol may be a word, of which the corner has room for the start.
  const symbol = /^\p{L}{3}/u.test(kind.symbol) ? h("span.word", kind.symbol.slice(0, 2)) : h("span", kind.symbol);
  return rank && h("span.index", { "--tint": kind.color || null }, h("span", rank), symbol);
}

/** So is its name, or what its back says. */
function drawCaption(table, card, kind) {
  if (card.clue && !kind && card !== table.riddle) return h("span.caption.clue", card.clue);
  const isUp = kind && card.face_up !== false;
  const text = isUp ? !kind.is_die && !isPlain(table, kind) && kind.name : card.back;
  return text && drawName(text, isUp && h("span.stats", statsOf(table, kind.fields, card.shown)));
}

function drawName(text, more) {
  const longest = Math.max(...text.split(/[\s-]/).map((word) => word.length));
  return h("span.caption", { "--letters": longest }, text, more);
}

/** As in "P4 H5", as they stand now. What the cards are sorted by is printed in the corner. */
function statsOf(table, printed, shown = {}) {
  const stats = Object.keys(printed)
    .map((name) => [name, shown[name] ?? printed[name]])
    .filter(([name, value]) => Number.isInteger(value) && value && !table.about.display.sort.includes(name));
  return stats.length > MOST_STATS ? "" : stats.map(([name, value]) => name[0].toUpperCase() + value).join(" ");
}
