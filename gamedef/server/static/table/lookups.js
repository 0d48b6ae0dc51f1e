// What a player can ask to see: a card, a zone, a seat, the rules and the log.

import { openDialog } from "../dialogs.js";
import { groupBy, h } from "../dom.js";
import { drawEnlarged } from "../faces.js";
import { drawRules } from "../rules.js";
import { capital, counted, isSet, spaced, valueText } from "../words.js";
import { drawCard } from "./cards.js";
import { listedOf } from "./figures.js";
import { drawLog } from "./news.js";
import { cardKey, lookOf, seatKey, zoneKey } from "./table.js";

/** The card, zone or seat that a key stands for. */
export function thingAt(table, key) {
  for (const zone of table.state.zones) {
    if (zoneKey(zone) === key) return { zone };
    const card = zone.cards.find((_, index) => cardKey(zone, index) === key);
    if (card) return { zone, card };
  }
  return { seat: table.state.seats.find(({ seat }) => seatKey(seat) === key) };
}

export function showThing(table, key) {
  const { zone, card, seat } = thingAt(table, key);
  if (card?.name || card?.could_be) showCard(table, card, zone);
  else if (zone) showZone(table, zone);
  else if (seat) showSeat(table, seat);
}

export function drawCloseUp(table, card) {
  const variables = Object.entries(listedOf(card)).filter(([, value]) => isSet(value));
  const told = variables.map(([name, value]) => [name, table.named(valueText(value))]);
  const kind = table.kind(card);
  const now = (card.changed ?? []).map((name) => [
    name,
    `${valueText(card.shown[name])} (printed: ${valueText(kind.fields[name])})`,
  ]);
  const more = [
    card.is_copy && ["is", "a copy"],

    card.face_up === false && ["lies", "face down"],
  ];
  const fields = { ...kind.fields, ...card.shown, ...Object.fromEntries(now) };
  return drawEnlarged({ ...kind, fields }, [...told, ...more.filter(Boolean)]);
}

export function showCard(table, card, zone) {
  if (!card.name) {
    const suspects = table.suspects(card).map(({ name, group }) => ({ name, group }));
    const told = `You can’t see it. ${card.clue ? `You know: ${card.clue}. ` : ""}It is one of these ${suspects.length}.`;
    return openDialog("Your hidden card", h("p", told), drawShelf(table, suspects));
  }
  const hasMore = zone && zone !== table.hand && zone.cards.length > 1;
  const more = hasMore && h("details", h("summary", `All of ${table.titleOf(zone)}`), drawContents(table, zone));
  openDialog(capital(card.name), drawCloseUp(table, card), more);
}

function drawShelf(table, cards) {
  const drawn = cards.map((card) =>
    h(
      "button.picture",
      { type: "button", disabled: !card.name, onclick: () => showCard(table, card) },
      drawCard(table, card, { count: card.copies }),
    ),
  );
  return h(".gallery", drawn);
}

function drawContents(table, zone) {
  const known = zone.cards.filter((card) => card.name || card.back);
  const stacks = [...groupBy(known, lookOf).values()].map((same) => ({ ...same[0], copies: same.length }));
  const hidden = zone.cards.length - known.length;
  const told = [
    `${counted(zone.cards.length, "card")}${hidden ? `, ${known.length ? hidden : "all"} hidden from you` : ""}.`,
    zone.clue && `You have learned: ${zone.clue}.`,
    known.some((card) => card.name && !card.seen) && "Faded cards are out of sight, but you know where they are.",
    zone.ordered && known.length > 1 && "The top card is first.",
  ];
  return [h("p", told.filter(Boolean).join(" ")), drawShelf(table, zone.ordered ? known.toReversed() : stacks)];
}

function showZone(table, zone) {
  const { help } = table.declared(zone);
  openDialog(capital(table.titleOf(zone)), help && h("p", help), drawContents(table, zone));
}

function drawGroups(table, names) {
  const groups = table.about.groups.filter(({ name, text }) => text && names.includes(name));
  return groups.map(({ name, text }) => h("p", h("b", `${name}: `), text));
}

function drawFacts(table, variables) {
  const rows = Object.entries(variables).map(([name, value]) => [
    h("dt", capital(spaced(name))),
    h("dd", table.named(valueText(value)) || "none", h("small", table.about.variables[name])),
  ]);
  return h("dl", rows);
}

function showSeat(table, { seat, groups, variables }) {
  const zones = table.state.zones.filter((zone) => zone.seat === seat && zone.cards.length);
  openDialog(
    [table.nameOf(seat), ...groups].join(" · "),
    drawGroups(table, groups),
    drawFacts(table, { ...table.state.shown.seats[seat], ...variables }),
    zones.map((zone) => [h("h3", capital(spaced(zone.name))), drawContents(table, zone)]),
  );
}

export function showRules(table) {
  const { about, state } = table;
  const actions = about.actions.filter((action) => action.help);
  const groups = state
    ? drawGroups(
        table,
        [state.shared, ...state.seats].flatMap((each) => each.groups),
      )
    : [];
  const shared = { ...state?.shown.table, ...state?.shared.variables };
  openDialog(
    `The rules of ${about.title}`,
    drawRules(about.rules),
    actions.length > 0 && [
      h("h3", "The moves"),
      actions.map(({ name, help }) => h("p", h("b", `${capital(spaced(name))}: `), help)),
    ],
    groups.length > 0 && [h("h3", "In this game"), groups],
    Object.keys(shared).length > 0 && [h("h3", "Just now"), drawFacts(table, shared)],
    h("h3", "Using this table"),
    h(
      "p",
      "Tap a lit card, and then a lit target or a button. Tap it again to put it back. An unlit card tells you why not.",
    ),
    h(
      "p",
      "To enlarge a card, hold it or right-click it. Tap a player or the name of a pile to see all that is known.",
    ),
    h("p", "By keyboard: Tab and the arrows move, Enter picks, Escape goes back, Z enlarges, and / types a move."),
  );
}

export function showLog(table) {
  const entries = drawLog(table);
  const body = openDialog(
    "The game so far",
    entries.length ? h("ol.log", entries) : h("p", "Nothing has happened yet."),
  );
  body.scrollTop = body.scrollHeight;
}
