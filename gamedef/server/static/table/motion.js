// Cards fly from zone to zone, as the events tell.

import { h } from "../dom.js";
import { drawCard } from "./cards.js";
import { kindKey, seatKey, zoneKey } from "./table.js";

const FLIGHT = 380;
const STAGGER = 70;
const MOST_EVENTS = 8;
const MOST_CARDS = 5;

export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

const thing = (key) => document.querySelector(`[data-thing="${CSS.escape(key)}"]`);

/** A zone that is not drawn is where its seat is. */
function placeOf(zone) {
  const place = zone && thing(zoneKey(zone));
  return place ?? (zone?.seat ? thing(seatKey(zone.seat)) : document.querySelector(".middle"));
}

const cardsIn = (place) => [...place.querySelectorAll(".card, .slot")];

function find(card, place, taken) {
  const cards = cardsIn(place).filter((element) => !taken.has(element));
  const found = cards.findLast((element) => element.dataset.kind === (card.name ? kindKey(card) : undefined));
  return found && taken.add(found) && found;
}

function boxOf(place, element) {
  const exact = element ?? (place.matches(".zone") ? cardsIn(place).at(-1) : null);
  const { left, top, width, height } = (exact ?? place).getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2, width: exact ? width : 44 };
}

function flightsOf(events) {
  return events.flatMap(({ cards: { zone, known, count }, to }) =>
    Array.from({ length: Math.min(count, MOST_CARDS) }, (_, at) => ({ card: known[at] ?? {}, from: zone, to })),
  );
}

function startsOf(flights) {
  const taken = new Set();
  return flights.map(({ card, from }) => {
    const element = find(card, from || !card.name ? placeOf(from) : document.querySelector(".table"), taken);
    return boxOf(placeOf(from), element);
  });
}

function fly(table, card, start, end, delay) {
  const ghost = h(".ghost", { "aria-hidden": "true", "--card": `${end.width}px` }, drawCard(table, card));
  const at = ({ x, y, width }) => ({ transform: `translate(${x}px, ${y}px) scale(${width / end.width})` });
  document.body.append(ghost);
  const timing = { duration: FLIGHT, delay, easing: "ease-in-out", fill: "both" };
  return { ghost, landed: ghost.animate([at(start), at(end)], timing).finished };
}

/** Calls `redraw` once, with the cards of these events on their way. */
export function animate(table, events, redraw) {
  const moved = events.filter((event) => event.type === "moved").slice(0, MOST_EVENTS);
  if (!moved.length || document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches) return redraw();

  const flights = flightsOf(moved);
  const starts = startsOf(flights);
  redraw();
  const taken = new Set();
  for (const [at, { card, to }] of flights.entries()) {
    const element = card.name ? find(card, placeOf(to), taken) : null;
    const delay = Math.min(at, MOST_EVENTS) * STAGGER;
    const { ghost, landed } = fly(table, card, starts[at], boxOf(placeOf(to), element), delay);
    element?.classList.add("away");
    landed.then(() => {
      ghost.remove();
      element?.classList.remove("away");
    });
  }
}

/** Marks the cards that the last move brought to where they lie. */
export function markArrivals(table) {
  const last = table.events.findLastIndex((event) => event.type === "move");
  const moved = last < 0 ? [] : table.events.slice(last).filter((event) => event.type === "moved");
  const taken = new Set();
  for (const { cards, to } of moved.filter((event) => event.cards.count <= MOST_CARDS).slice(0, MOST_EVENTS)) {
    const place = thing(zoneKey(to));
    for (const card of place ? cards.known : []) find(card, place, taken)?.classList.add("fresh");
  }
}
