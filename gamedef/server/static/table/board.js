// The felt: the seats around it, and what is shared in the middle.

import { fill, groupBy, h } from "../dom.js";
import { spaced } from "../words.js";
import { drawFigures } from "./figures.js";
import { lastMoves } from "./news.js";
import { drawAvatar } from "./seats.js";
import { cardKey, seatKey, zoneKey } from "./table.js";
import { drawStacked, drawZone, isNumbered } from "./zones.js";

/** From the roomiest table to the tightest: a card's width in pixels, and the lines kept for news. */
const SIZES = [
  [112, 12],
  [100, 12],
  [90, 10],
  [80, 8],
  [72, 7],
  [64, 6],
  [58, 5],
  [52, 4],
  [46, 3],
];
const MOST_LINES = 24;
const MOST_SIDE_BY_SIDE = 4;
const MOST_IN_ROW = 10;

/** `middle` is more to put there. In a `ring` the seats are at the sides too, and otherwise all across the top. */
export function drawBoard(felt, table, offered, { middle, ring }) {
  const { state } = table;
  const said = state.moment || state.result ? new Map() : lastMoves(table);
  const panels = fromMyLeft(table).map((seat) => drawSeat(table, seat, offered, said.get(seat.seat)));
  const { left, far, right, near } = around(panels, ring && !isCrowded(table));
  const shared = state.zones.filter((zone) => !zone.seat);
  const isInStrips = state.seats.length > 2 && openZones(table) > MOST_SIDE_BY_SIDE;
  fill(
    felt,
    h(
      isCrowded(table) ? `.board.crowded${isInStrips ? ".strips" : ""}` : ".board",
      left.length > 0 && h(".side", left),
      h(
        ".across",
        h(".far", { "--seats": far.length === 4 ? 2 : Math.min(far.length, 3) }, far),
        h(
          "section.middle",
          { "aria-label": "The middle of the table" },
          drawFigures(table, state.shown.table, state.shared.variables),
          drawZones(table, shared, offered),
          drawPlayed(table, offered, ring),
          middle,
        ),
        h(".near", near),
      ),
      right.length > 0 && h(".side", right),
    ),
  );
}

/** Makes the cards as large as they can be without scrolling. They are slow to grow, so that the table stays calm. */
export function fitBoard(felt, mayGrow) {
  const { scrollTop } = felt;
  const fits = (at, lines = SIZES[at][1]) => {
    felt.dataset.size = at;
    felt.style.setProperty("--card", `${SIZES[at][0]}px`);
    felt.parentElement.style.setProperty("--lines", lines);
    return felt.scrollHeight <= felt.clientHeight && felt.scrollWidth <= felt.clientWidth;
  };
  let at = Number(felt.dataset.size ?? 0);
  while (mayGrow && at >= 2 && fits(at - 2)) at -= 2;
  while (!fits(at) && at < SIZES.length - 1) at += 1;
  // What room is left goes to the news.
  let lines = SIZES[at][1];
  while (lines < MOST_LINES && fits(at, lines + 1)) lines += 1;
  fits(at, lines);
  felt.scrollTop = scrollTop;
}

function fromMyLeft({ state: { seats }, me }) {
  return seats.map((_, at) => seats[(at + (me ?? 1)) % seats.length]);
}

/** Shares out one thing for each seat, of which mine is the last, among the sides of the table. */
function around(things, hasSides) {
  const far = things.slice(0, -1);
  const aside = hasSides && far.length > 1 ? Math.max(1, Math.floor(far.length / 3)) : 0;
  return { left: far.splice(0, aside).reverse(), right: far.splice(far.length - aside), far, near: things.at(-1) };
}

/** Whether each seat lays out so much that it needs a phone's whole width, and can't sit at the side. */
const isCrowded = (table) => openZones(table) > 2;

function openZones(table) {
  const own = table.state.zones.filter((zone) => zone.seat === 1 && zone.place === "seat");
  const open = own.filter((zone) => table.declared(zone).seen_by === "everyone");
  return new Set(open.map((zone) => (isNumbered(zone) ? zone.family : zone.name))).size;
}

function drawSeat(table, { seat, groups, variables, side }, offered, said) {
  const { state } = table;
  const { player, name, connected } = table.seating.seats[seat - 1];
  const isMoving = !state.result && !state.moment && !state.together && seat === (state.waiting_for ?? state.turn);
  const about = [
    seat === table.me && "you",
    ...groups,
    side && spaced(side),
    player === "human" && !connected && (name ? "away" : "free seat"),
  ].filter(Boolean);
  const label = [table.nameOf(seat), ...about, isMoving && "to move"].filter(Boolean).join(", ");
  const zones = state.zones.filter((zone) => zone.seat === seat && zone.place === "seat" && zone !== table.hand);
  const panel = h(
    "section.seat",
    { "data-thing": seatKey(seat), "aria-label": table.nameOf(seat) },
    h(
      "button.who",
      { type: "button", "data-key": seatKey(seat), "aria-label": label },
      drawAvatar(table, seat),
      h("span", h("b", table.nameOf(seat)), h("small", about.join(" · "))),
    ),
    drawFigures(table, state.shown.seats[seat], variables),
    drawZones(table, zones, offered),
    said && h("p.said", { title: said }, said),
  );
  panel.classList.toggle("moving", isMoving);
  panel.classList.toggle("out", variables.eliminated === true);
  return panel;
}

const isDrawn = (zone, offered) =>
  zone.cards.length || zone.stays || offered.has(zoneKey(zone)) || offered.has(cardKey(zone, 0));

/** The seats' zones that lie in the middle, as the cards of a trick do, each towards its seat. */
function drawPlayed(table, offered, ring) {
  const played = table.state.zones.filter((zone) => zone.seat && zone.place === "middle" && isDrawn(zone, offered));
  if (!played.length) return null;
  const isOneSort = played.every(({ name }) => name === played[0].name);
  const titleOf = (zone) =>
    !isOneSort ? table.titleOf(zone) : zone.seat === table.me ? "You" : table.nameOf(zone.seat);
  const drawn = fromMyLeft(table).map(({ seat }) =>
    played.filter((zone) => zone.seat === seat).map((zone) => drawZone(table, zone, offered, titleOf(zone))),
  );
  const isRing =
    ring && isOneSort && drawn.length <= MOST_SIDE_BY_SIDE && played.every(({ cards }) => cards.length <= 1);
  if (!isRing) return h(".zones.played", drawn);
  const { left, far, right, near } = around(drawn, true);
  return h(".played.ring", h("div", left), h("div", far, near), h("div", right));
}

function drawZones(table, zones, offered) {
  const shown = zones.filter((zone) => isDrawn(zone, offered));
  const find = (id) => id && shown.find((zone) => zoneKey(zone) === zoneKey(id));
  // A zone is drawn with the one that it is declared to lie by, unless that lies by another in its turn.
  const hostOf = (zone) => [find(zone.under ?? zone.beside)].find((host) => host && !find(host.under ?? host.beside));
  const drawWithGuests = (zone) => {
    const guests = shown.filter((each) => hostOf(each) === zone);
    const lower = guests.find((each) => each.under);
    const own = lower ? drawStacked(table, zone, lower, offered) : drawZone(table, zone, offered);
    const beside = guests.filter((each) => each !== lower).map((each) => drawZone(table, each, offered));
    return beside.length ? h(".zones", own, beside) : own;
  };
  const hosts = shown.filter((zone) => !hostOf(zone));
  const drawn = [...groupBy(hosts, (zone) => zone.family).values()].flatMap((family) => {
    const members = family.map(drawWithGuests);
    if (!family[0].member) return members;
    const isRow = members.every((member) => member.matches(".column, .pile")) && members.length <= MOST_IN_ROW;
    return h(
      isRow ? ".family.row" : ".family",
      (family[0].layout !== "spread" || !isNumbered(family[0])) && h("small", spaced(family[0].family)),
      h(".members", members),
    );
  });
  const isMinor = (element) => Boolean(zones[0].seat) && element.matches(".minor");
  const [minor, major] = [drawn.filter(isMinor), drawn.filter((element) => !isMinor(element))];
  return [minor, major].map((row) => row.length > 0 && h(".zones", row));
}
