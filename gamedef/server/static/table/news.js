// What has happened, as entries of a move and what came of it.

import { h } from "../dom.js";
import { sentence } from "../words.js";

const TOLD = ["say", "cards", "change"];

/** Each has the `seat` that moved and its `move`, if any did, and the `events` that followed. */
function entriesOf(events) {
  const entries = [{ events: [] }];
  for (const event of events) {
    const last = entries.at(-1);
    const isSameSecret = event.phrase === null && last.seat === event.seat && last.move?.text === event.text;
    if (event.kind === "move" && !isSameSecret) entries.push({ seat: event.seat, move: event, events: [] });
    else if (event.kind === "turn") entries.push({ events: [] });
    else if (TOLD.includes(event.kind)) last.events.push(event);
  }
  return entries.filter((entry) => entry.move || entry.events.length);
}

/** Where the game tells the outcome in its own words, ours add only what is drawn, shown or changed. So too of the deal. */
function briefly(entries) {
  const first = entries.findIndex((entry) => entry.move);
  const brief = entries.map((entry, at) => {
    const isDeal = first < 0 || at < first;
    const hasWords = isDeal || entry.events.some((event) => event.kind === "say");
    const isNews = (event) => event.kind !== "cards" || event.type === "shown" || (event.is_draw && !isDeal);
    return hasWords ? { ...entry, events: entry.events.filter(isNews) } : entry;
  });
  return brief.filter((entry) => entry.move || entry.events.length);
}

/** Whether another's move names me, or touches what is mine. */
function concerns(me, { seat, move, events }) {
  const seatsIn = (event) => [
    event.type === "changed" && event.seat,
    event.to?.seat,
    event.cards?.zone?.seat,
    ...(event.phrase ?? []).map((part) => part.kind === "seat" && part.value),
  ];
  return Boolean(me && move) && seat !== me && [move, ...events].flatMap(seatsIn).includes(me);
}

function drawEntry(table, entry) {
  const { seat, move, events } = entry;
  return h(
    concerns(table.me, entry) ? "li.mine" : "li",
    move && [
      h("b.name", { "--seat": seat }, move.by ?? (seat === table.me ? "You" : table.nameOf(seat)), ": "),
      table.named(move.text),
      events.length > 0 && " — ",
    ],
    events.map((event) => h(event.kind === "say" ? "span" : "span.detail", sentence(table.named(event.text)), " ")),
  );
}

export function drawLog(table, events = table.events) {
  return entriesOf(events).map((entry) => drawEntry(table, entry));
}

/** The last `count` moves, and all that has happened since the first of them. */
export function drawLatest(table, count) {
  const entries = briefly(entriesOf(table.events));
  const first = entries.filter((entry) => entry.move).at(-count);
  return entries.slice(first ? entries.indexOf(first) : 0).map((entry) => drawEntry(table, entry));
}

/** My last move, and all that has happened since. A spectator is told of the last round. */
export function drawSinceMyMove(table) {
  if (!table.me) return drawLatest(table, table.state.seats.length);
  const entries = briefly(entriesOf(table.events));
  const mine = entries.findLastIndex((entry) => entry.seat === table.me);
  return entries.slice(Math.max(mine, 0)).map((entry) => drawEntry(table, entry));
}

/** The game's words for the moment that is being held. */
export function drawMoment(table) {
  const said = table.state.moment.words.map((words) => h("p", sentence(table.named(words))));
  return said.length > 0 && h("li.moment", { role: "status" }, said);
}

/** Where a list has no room for it all, the oldest news gives way, and that which concerns me last. */
export function fitNews(list) {
  const entries = [...list.children].slice(0, -1);
  const spare = [
    ...entries.filter((each) => !each.matches(".mine")),
    ...entries.filter((each) => each.matches(".mine")),
  ];
  const more = h("button", { type: "button" });
  for (const [at, entry] of spare.entries()) {
    if (list.scrollHeight <= list.clientHeight) break;
    if (!at) list.prepend(h("li.more", more));
    entry.remove();
    more.textContent = `Read all that happened (${at + 1} more)`;
  }
}

/** By seat, since the table was last swept or the cards were shuffled. */
export function lastMoves(table) {
  const isFreshStart = ({ type, zone }) => type === "moment" || (type === "shuffled" && !zone.seat);
  const moves = table.events.slice(table.events.findLastIndex(isFreshStart) + 1).filter(({ kind }) => kind === "move");
  return new Map(moves.map((event) => [event.seat, table.named(event.text)]));
}
