// Which things on the table stand for the parts of a move.

import { cardKey, kindKey, lookOf, seatKey, zoneKey } from "./table.js";

/**
 * Gives each move its `parts`, in the order in which they are best picked. A part has the `keys` of the things
 * that can be tapped for it, and the `term` of its argument. Without a term, it is only where the move happens.
 */
export function withParts(moves, table) {
  const inSight = placesByKind(table);
  // Cards asked for by name are tapped only if all can be. Otherwise they are picked from a gallery.
  const isOutOfSight = (term) => isNamedCard(term) && !inSight.has(kindKey(term.value));
  const fromGallery = new Set(moves.filter((move) => move.args.some(isOutOfSight)).map((move) => move.action));
  return moves.map((move) => {
    const parts = move.args.map((term) => {
      if (!isNamedCard(term)) return { term, keys: keysOf(term, move, table) };
      return { term, keys: fromGallery.has(move.action) ? [] : inSight.get(kindKey(term.value)) };
    });
    parts.sort((one, other) => (other.term.kind === "card") - (one.term.kind === "card"));
    const mentioned = isAnswer(move) ? [] : mentions(move, table, inSight);
    return { ...move, parts: mentioned.length ? [...parts, { keys: mentioned }] : parts };
  });
}

/** Whether it answers a `choose`, whose one argument has the choice's name. */
export const isAnswer = (move) => move.args.length === 1 && move.args[0].name === move.action;

export const isNamedCard = (term) => term.kind === "card" && !term.zone && Boolean(term.value?.name);

export function keysWhere(zone, test) {
  return (zone?.cards ?? []).flatMap((card, index) => (test(card, index) ? [cardKey(zone, index)] : []));
}

function placesByKind(table) {
  const places = new Map();
  for (const zone of table.state.zones) {
    for (const [index, card] of zone.cards.entries()) {
      if (card.seen) places.set(kindKey(card), [...(places.get(kindKey(card)) ?? []), cardKey(zone, index)]);
    }
  }
  return places;
}

function keysOf(term, move, table) {
  if (term.value === null) return [];
  if (term.kind === "seat") return [seatKey(term.value)];
  if (term.kind === "zone") return table.zone(term.value) ? [zoneKey(term.value)] : [];
  if (term.kind === "card") {
    const zone = term.zone && table.zone(term.zone);
    if (term.depth) return keysWhere(zone, (_, index) => index === zone.cards.length - term.depth);
    return keysWhere(zone, (card) => (term.value.seen ? card.seen && lookOf(card) === lookOf(term.value) : !card.seen));
  }
  const rows = term.kind === "number" && tappedFor(move, table).find((zone) => zone.layout === "rows");
  if (rows) return keysWhere(rows, (_, index) => index + 1 === term.value);
  // To ask for a rank, tap a card of that rank.
  const hasValue = (card) => card.seen && table.kind(card).fields[term.name] === term.value;
  return isAnswer(move) ? [] : keysWhere(table.hand, hasValue);
}

/** The zones, shared or mine, that the game says are tapped for this sort of move. */
function tappedFor(move, table) {
  const { tap } = table.about.actions.find(({ name }) => name === move.action) ?? {};
  return table.state.zones.filter((zone) => zone.family === tap && (!zone.seat || zone.seat === table.me));
}

/** The card of "take 2 of diamonds", or the zone that is tapped for it: of a family, the one for its card. */
function mentions(move, table, inSight) {
  const named = move.phrase.find((part) => part.kind === "card" && part.value?.name);
  if (named && !move.args.length) {
    const places = inSight.get(kindKey(named.value)) ?? [];
    return places.length === 1 ? places : [];
  }
  if (move.args.some((term) => term.kind !== "card")) return [];
  const found = tappedFor(move, table);
  const values = move.args.flatMap((term) => (term.value?.name ? Object.values(table.kind(term.value).fields) : []));
  const fitting = found.length > 1 ? found.filter((zone) => values.map(String).includes(zone.member)) : found;
  return fitting.length === 1 ? [zoneKey(fitting[0])] : [];
}
