// Draws one position with the page's own modules, and lists what is wrong with it. It runs in the page.

import { momentsIn, stateAt } from "/static/table/moments.js";
import { Screen } from "/static/table/screen.js";
import { Table } from "/static/table/table.js";
import { Ticking } from "/static/table/ticking.js";
import { Turn } from "/static/table/turn.js";
import { capital } from "/static/words.js";

const PIECES = ".card, .slot, .seat, .title, .who, .variables li, .known, .said, .latest, .result";
const LABELS = ".title, .who, .variables li, .known, .said, .family > small, .caption, .index, .badge, .tag, .count";
const CONTROLS = `.card.lit, .zone.lit > .cards, .seat.lit > button,
  .choices :is(.button, .picture):enabled:not(.back), .choices input`;
/** In pixels: edges and shadows may touch. */
const SLACK = 2.5;

const all = (selector) => [...document.querySelectorAll(selector)];
const nameOf = (element) => `${element.className} "${(element.ariaLabel ?? element.textContent).slice(0, 40)}"`;
const untwinned = (label) => label.replace(/ #\d+$/, "");

/** A tap is dealt with in a few promises, none of which waits for anything here. */
async function settled() {
  for (let turns = 0; turns < 20; turns++) await null;
}

const table = new Table();
const screen = new Screen(table, { ask: async () => ({ refusals: [] }) });
let sent = [];

export function show(messages, isHeld) {
  table.learn(messages.about);
  table.seating = messages.table;
  table.advance(messages.state);
  const moment = isHeld && momentsIn(table.events, table.me).moments.at(-1);
  if (isHeld && !moment) return false;
  if (moment) table.state = stateAt(table.state, { ...moment, up: [] });
  const Sort = table.state.left_to_choose ? Ticking : Turn;
  const hooks = { play: (labels) => sent.push(...labels), changed: () => screen.update() };
  screen.turn = table.state.moves.length ? new Sort(table, screen.connection, hooks) : null;
  if (!screen.element.isConnected) document.body.replaceChildren(screen.element);
  screen.draw();
  screen.tell([]);
  return true;
}

/** A card with no words over it is known by its printed corner. */
function labels() {
  const written = all(`.table :is(${LABELS})`).map((label) => [label, label.getBoundingClientRect()]);
  const corners = all(".table .card[data-kind]:not(:has(.index, .caption, .back))").map((card) => {
    const { x, y, width } = card.getBoundingClientRect();
    return [card, new DOMRect(x, y, width * 0.3, width * 0.3)];
  });
  // The cards of a heap lie on one another on purpose.
  const isMeant = (label) => label.closest(".heap .cards") && !label.matches(".count");
  return [...written, ...corners].filter(([label, box]) => box.width && !isMeant(label));
}

export function covered() {
  const pieces = all(`.table :is(${PIECES})`).map((piece) => [piece, piece.getBoundingClientRect()]);
  const paneOf = (element) => element.closest(".felt, .hand, .ask");
  const meet = (one, other) =>
    Math.min(one.right, other.right) - Math.max(one.left, other.left) > SLACK &&
    Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > SLACK;
  // In one zone, a card is over those before it. Pieces of different zones must not meet at all.
  const isUnder = (piece, label) =>
    piece.closest(".cards") &&
    piece.closest(".zone") === label.closest(".cards")?.closest(".zone") &&
    piece.compareDocumentPosition(label) & Node.DOCUMENT_POSITION_FOLLOWING;
  const faults = labels().flatMap(([label, box]) =>
    pieces
      .filter(([piece, other]) => meet(box, other) && !piece.contains(label) && !label.contains(piece))
      .filter(([piece]) => paneOf(piece) === paneOf(label) && !isUnder(piece, label))
      .map(([piece]) => `${nameOf(piece)} covers ${nameOf(label)}`),
  );
  const spilling = all("html, .felt, .dock, .answers").filter((pane) => pane.scrollWidth > pane.clientWidth);
  return [...faults, ...spilling.map((pane) => `${pane.className || "the page"} scrolls sideways`)];
}

/** A long list of answers may be scrolled, since it shows that there is more. The felt may not. */
function canBeTapped(control) {
  if (control.closest(".answers")) control.scrollIntoView({ block: "nearest" });
  const { left, top, width, height } = control.getBoundingClientRect();
  const points = [
    [width / 2, height / 2],
    [9, height / 2],
    [9, 9],
  ];
  return points.some(([x, y]) => control.contains(document.elementFromPoint(left + x, top + y)));
}

function promptFaults() {
  const names = table.state.moves.flatMap((move) => move.args.map(({ name }) => name.replaceAll("_", " ")));
  const prompt = document.querySelector(".status b").textContent;
  const bare = prompt.toLowerCase().replace(/^choose\b( up to)?( \d+( to \d+)?)?|[.?:…]/g, "");
  const isBare = !bare.trim() || names.includes(bare.trim()) || /_|^which .$/.test(bare);
  return isBare ? [`the prompt is "${prompt}"`] : [];
}

/** Taps its way to every move, as far as what is in reach leads. */
async function explore(missing, faults) {
  const { turn } = screen;
  const { picks } = turn.choice;
  const leadsOn = () => turn.choice.left().some((move) => missing.has(untwinned(move.label)));
  for (const fault of promptFaults()) faults.add(fault);
  for (let at = 0; at < all(CONTROLS).length && leadsOn(); at++) {
    const control = all(CONTROLS)[at];
    if (!canBeTapped(control)) continue;
    sent = [];
    if (control.matches("input")) {
      for (let value = 0; value <= control.max; value++) {
        control.value = value;
        document.querySelector(".dial .main").click();
      }
    } else control.click();
    await settled();
    for (const dialog of all("dialog")) dialog.remove();
    for (const label of sent) missing.delete(untwinned(label));
    if (turn.choice.picks.length <= picks.length) continue;
    await explore(missing, faults);
    document.querySelector(".choices .back").click();
  }
}

/** Items that are ticked are sent together, so it is enough that each can be ticked. */
function tickable() {
  const { choice } = screen.turn;
  const keys = new Set(all(CONTROLS).flatMap((control) => (canBeTapped(control) ? control.dataset.key : [])));
  const hasBox = (move) => keys.has(capital(table.named(move.caption)));
  const isIn = (move) => !move.args.length || move.parts[0].keys.some((key) => keys.has(key)) || hasBox(move);
  return choice.moves.filter(isIn).map((move) => move.label);
}

export async function faultsOfTurn() {
  if (!screen.turn) return [];
  const [missing, faults] = [new Set(table.state.moves.map(({ label }) => untwinned(label))), new Set(promptFaults())];
  if (screen.turn instanceof Ticking) for (const label of tickable()) missing.delete(untwinned(label));
  else await explore(missing, faults);
  return [...faults, ...[...missing].map((label) => `"${label}" is out of reach`)];
}
