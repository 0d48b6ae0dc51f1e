// What is on the table only in passing, as a trick, a showdown or a reveal is, and stays in view to be read.

import { kindKey, zoneKey } from "./table.js";

/** In milliseconds. */
const GLANCE = 1500;
const PER_CARD = 100;
const PER_LETTER = 45;
const LONGEST = 12000;

const isMove = (event) => event.type === "move";

/**
 * The moments among these events. Each has the events that lead `up` to it, its `cards`, the game's `words` for it,
 * and the `time` that it takes to read. `rest` are the events after the last.
 */
export function momentsIn(events, me) {
  const moments = [];
  let start = 0;
  for (const [at, event] of events.entries()) {
    if (event.type !== "moment" && event.type !== "shown") continue;
    const [from, to] = [events.slice(0, at).findLastIndex(isMove), events.findIndex((e, n) => n > at && isMove(e))];
    const [before, after] = [events.slice(Math.max(start, from), at), events.slice(at + 1, to < 0 ? undefined : to)];
    // Several reveals are one moment, and a sweep has them all.
    if (event.type === "shown" && after.some(({ type }) => type === "moment" || type === "shown")) continue;
    const reveals = [...before, event].filter((each) => isReveal(each, events[from], me));
    const cards = event.type === "moment" ? event.cards : reveals.map((each) => each.cards);
    if (!cards.length) continue;
    const next = after.findIndex(({ type }) => ["shuffled", "turn", "moment"].includes(type));
    const said = [...before, ...after.slice(0, next < 0 ? undefined : next)].filter(({ type }) => type === "say");
    const words = (said.length || event.type === "moment" ? said : reveals).map(({ text }) => text);
    const count = cards.reduce((sum, each) => sum + each.count, 0);
    const time = Math.min(GLANCE + PER_CARD * count + PER_LETTER * words.join("").length, LONGEST);
    moments.push({ up: events.slice(start, at), cards, words, time });
    start = at + 1;
  }
  return { moments, rest: events.slice(start) };
}

/** Nothing is revealed to me by my own cards, or by those that the move has named. */
function isReveal({ type, cards }, move, me) {
  if (type !== "shown" || !cards.zone || (me && cards.zone.seat === me)) return false;
  return cards.known.some((card) => !move?.phrase?.some((part) => part.value?.name === card.name));
}

/** The last state that was drawn, as it stood at the moment: its cards have left where they were. */
export function stateAt(state, moment) {
  const zones = new Map(state.zones.map((zone) => [zoneKey(zone), { ...zone, cards: [...zone.cards] }]));
  for (const { cards, to } of moment.up.filter(({ type }) => type === "moved")) {
    const [source, target] = [cards.zone && zones.get(zoneKey(cards.zone)), zones.get(zoneKey(to))];
    for (const card of faces(cards)) {
      const at = source?.cards.findLastIndex((each) => kindKey(each) === kindKey(card));
      source?.cards.splice(at < 0 ? source.cards.findLastIndex((each) => !each.name) : at, 1);
      target?.cards.push(target.seen ? card : {});
    }
  }
  for (const cards of moment.cards) {
    const zone = zones.get(zoneKey(cards.zone));
    if (zone) Object.assign(zone, { cards: faces(cards), ...HELD, place: zone.seat ? "middle" : zone.place });
  }
  return { ...state, zones: [...zones.values()], moves: [], submitted: [], moment };
}

const HELD = { layout: "spread", seen: true, ordered: true, clue: "", under: null, beside: null };

function faces({ known, count }) {
  return Array.from({ length: count }, (_, at) => (known[at] ? { ...known[at], seen: true } : {}));
}
