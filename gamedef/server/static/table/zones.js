// One zone, laid out as the game declares: as a pile, a heap, a spread, a column or rows.

import { groupBy, h } from "../dom.js";
import { counted, spaced } from "../words.js";
import { drawCard } from "./cards.js";
import { cardKey, kindKey, lookOf, zoneKey } from "./table.js";

const MOST_UNSTACKED = 8;
const MOST_WHOLE = 5;
const MOST_IN_HEAP = 5;
/** In pixels: how much of a held card must show for a thumb to find it, and for its name to be read. */
const THUMB = 37;
const NAME = 56;

/** Whether it is of a family that is only counted, as "column 3" is. */
export const isNumbered = (zone) => /^\d+$/.test(zone.member);

const hasWords = (card) => Boolean(card.querySelector(".caption, .badge, .tag, .count"));

/** `offered` has the keys of all that a move could use, which must not be buried. */
export function drawZone(table, zone, offered, title = nameOf(table, zone)) {
  const layout = layoutOf(zone, offered);
  const cards = LAYOUTS[layout](table, zone, offered);
  const isWanted = offered.has(zoneKey(zone)) || cards.some((card) => offered.has(card.dataset.key));
  const element = h(
    `.zone.${layout}`,
    {
      "data-thing": zoneKey(zone),
      "--cards": cards.length || 1,
      "--gaps": Math.max(cards.length - 1, 1),
      "--across": zone.row_length,
    },
    drawTitle(table, zone, title),
    h(".cards", cards.length ? cards : h("span.slot")),
    zone.layout === "hand" && zone.clue && h("small.known", zone.clue),
  );
  element.classList.toggle("minor", !isWanted && (layout === "heap" || (layout === "pile" && !zone.seen)));
  // Only cards that are known by their corners may overlap.
  const mayOverlap = cards.length > MOST_WHOLE && !isWanted && !cards.some(hasWords);
  element.classList.toggle("fanned", layout === "spread" && mayOverlap);
  return element;
}

/** A card of the `lower` zone lies under the card that one of its variables names, or else in its order. */
export function drawStacked(table, upper, lower, offered) {
  const [above, below] = [upper, lower].map((zone) => drawZone(table, zone, offered));
  const columnOf = (card) => upper.cards.findIndex(({ name }) => Object.values(card.variables ?? {}).includes(name));
  const named = lower.cards.map(columnOf);
  const columns = named.some((column) => column >= 0) ? named : [...named.keys()];
  const rows = [above, below].map((zone) => [...zone.querySelectorAll(":scope.spread .card")]);
  const areWhole = rows[0].length === upper.cards.length && rows[1].length === lower.cards.length;
  if (!areWhole || !columns.length || !upper.cards.length) return h(".stacked", above, below);
  let count = Math.max(upper.cards.length, ...columns.map((column) => column + 1));
  for (const [at, column] of columns.entries()) {
    rows[1][at].style.setProperty("--column", column < 0 ? ++count : column + 1);
    // Its place says as much.
    for (const badge of named[at] < 0 ? [] : rows[1][at].querySelectorAll(".badge")) {
      badge.hidden = badge.textContent.endsWith(upper.cards[column].name);
    }
  }
  for (const zone of [above, below]) zone.classList.remove("fanned");
  return h(".stacked.paired", { "--columns": count }, above, below);
}

/** The hand in the dock, in as many rows as it needs to fit a width in pixels. */
export function drawHand(table, zone, width) {
  const cards = inOrder(table, zone);
  const hasNames = cards.some(hasWords);
  const across = Math.max(4, Math.floor(hasNames ? width / NAME : (width - THUMB) / THUMB));
  const length = Math.ceil(cards.length / Math.ceil(cards.length / across));
  const rows = [...groupBy(cards.keys(), (at) => Math.floor(at / length)).values()];
  return h(
    ".zone.held",
    {
      "data-thing": zoneKey(zone),
      role: "group",
      "aria-label": table.titleOf(zone),
      "--widest": `${hasNames ? width / length - 4 : width}px`,
    },
    rows.map((row) =>
      h(
        ".cards",
        { "--cards": row.length, "--gaps": Math.max(row.length - 1, 1) },
        row.map((at) => cards[at]),
      ),
    ),
    table.riddle && drawKnown(table.riddle, table.state.result),
  );
}

function drawKnown({ name, clue }, isOver) {
  return isOver && name ? h("small.known", `Your card was ${name}.`) : clue && h("small.known", `You know: ${clue}`);
}

function nameOf(table, zone) {
  const name = zone.layout === "spread" && isNumbered(zone) ? zone.name : zone.member || zone.name;
  return table.about.display.symbols[zone.member] ?? spaced(name);
}

function drawTitle(table, zone, title) {
  const attributes = {
    type: "button",
    "data-key": zoneKey(zone),
    "aria-label": `${table.titleOf(zone)}, ${counted(zone.cards.length, "card")}`,
    title: table.declared(zone).help,
  };
  return h("button.title", attributes, title);
}

/** A pile or a heap is opened while a move could use a card that it would bury. */
function layoutOf({ layout, ...zone }, offered) {
  if (layout === "rows" || layout === "column") return layout;
  const buried = layout === "pile" ? zone.cards.slice(0, -1) : zone.cards;
  if (buried.some((_, index) => offered.has(cardKey(zone, index)))) return "spread";
  return layout !== "hand" ? layout : zone.seen ? "spread" : "heap";
}

function draw(table, zone, index, more = {}) {
  return drawCard(table, zone.cards[index], { key: cardKey(zone, index), ...more });
}

function inOrder(table, zone) {
  const { length } = zone.cards;
  const tagOf = (card) => card === table.riddle && !table.state.result && `1 of ${table.suspects(card).length}`;
  if (!table.isHeldOut(zone)) return zone.cards.map((card, index) => draw(table, zone, index, { tag: tagOf(card) }));
  return zone.cards.map((_, at) => draw(table, zone, length - 1 - at, { tag: `${at + 1}` }));
}

/** The groups of which every kind of card lies here, and none can be used. */
function wholeSets(table, zone, offered) {
  const idle = new Set(zone.cards.filter((_, index) => !offered.has(cardKey(zone, index))).map(kindKey));
  const isWhole = (set) => table.about.kinds.every((kind) => kind.group !== set || idle.has(kindKey(kind)));
  return table.state.sets.filter(isWhole);
}

const LAYOUTS = {
  column: inOrder,

  rows(table, zone, offered) {
    const tagOf = (index) => offered.has(cardKey(zone, index)) && `${index + 1}`;
    return zone.cards.map((_, index) => draw(table, zone, index, { tag: tagOf(index) }));
  },

  pile(table, zone) {
    const { length } = zone.cards;
    return length ? [draw(table, zone, length - 1, { count: length, said: `top of ${length}` })] : [];
  },

  /** A few cards stand for all. In another's hand, those that are remembered come first. */
  heap(table, zone) {
    const places = [...zone.cards.keys()].sort(
      (one, other) => Boolean(zone.cards[one].name) - Boolean(zone.cards[other].name),
    );
    const shown = places.slice(-MOST_IN_HEAP);
    return shown.map((index) => draw(table, zone, index, { count: index === shown.at(-1) ? places.length : 1 }));
  },

  /** A whole set is one stack, and so, among many, are cards that look alike. They aren't while several can be ticked. */
  spread(table, zone, offered) {
    const { cards } = zone;
    if (zone.ordered || (table.state.left_to_choose && cards.some((_, at) => offered.has(cardKey(zone, at))))) {
      return inOrder(table, zone);
    }
    const sets = wholeSets(table, zone, offered);
    const likeness = (index) => JSON.stringify([lookOf(cards[index]), cards[index].shown]);
    const setOf = (index) => sets.find((set) => set === cards[index].group);
    const stacks = groupBy(cards.keys(), (at) => setOf(at) ?? (cards.length > MOST_UNSTACKED ? likeness(at) : at));
    return [...stacks.values()].map(([index, ...rest]) =>
      draw(table, zone, index, {
        count: rest.length + 1,
        caption: setOf(index),
        said: rest.length > 0 && (setOf(index) ? `with all the ${setOf(index)}` : `${rest.length + 1} copies`),
      }),
    );
  },
};
