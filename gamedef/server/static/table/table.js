// All that this browser has been told about one table, and what follows from it.

import { spaced } from "../words.js";

export const seatKey = (seat) => `seat ${seat}`;
export const zoneKey = (zone) => `zone ${zone.seat ?? 0} ${zone.name}`;
export const cardKey = (zone, index) => `card ${index} ${zoneKey(zone)}`;
export const kindKey = (card) => JSON.stringify([card.group ?? null, card.name]);

/** Cards have no ids. Those with the same look can't be told apart. */
export const lookOf = (card) =>
  JSON.stringify([card.group, card.name, card.back, card.face_up, card.variables, card.is_copy]);

export class Table {
  /** The latest `table`, `about` and `state` messages. */
  seating = null;
  about = null;
  state = null;
  events = [];
  #kinds = new Map();

  learn(about) {
    this.about = about;
    this.#kinds = new Map(about.kinds.map((kind) => [kindKey(kind), kind]));
  }

  advance(state) {
    this.state = state;
    this.events = [...this.events.slice(0, state.events_from), ...state.events];
  }

  get me() {
    return this.state.seat;
  }

  /** The zone that I hold in my hand, if the game has one. */
  get hand() {
    return this.state.zones.find((zone) => zone.layout === "hand" && zone.seat && zone.seat === this.me);
  }

  zone(id) {
    return this.state.zones.find((zone) => zoneKey(zone) === zoneKey(id));
  }

  declared(zone) {
    return this.about.zones[zone.family] ?? {};
  }

  /** Whether it is a hand that only the others see. Moves number such cards from the top. */
  isHeldOut(zone) {
    return this.declared(zone).seen_by === "others" && zone.ordered && zone.cards.length > 1;
  }

  kind(card) {
    return this.#kinds.get(kindKey(card)) ?? { name: card.name, group: card.group, text: "", fields: {} };
  }

  /** My card, where I hold just one and only the others see it. */
  get riddle() {
    const [card, another] = this.hand?.cards ?? [];
    return !another && card?.could_be ? card : null;
  }

  /** The kinds that my own hidden card may be. */
  suspects({ could_be }) {
    // `could_be` names each as `group/card`, or by its pack.
    const isAllowed = ({ group, name }) =>
      could_be.some((full) => (group ? full === `${group}/${name}` : full.endsWith(`/${name}`)));
    return this.about.kinds.filter(isAllowed);
  }

  nameOf(seat) {
    const { name, player } = this.seating.seats[seat - 1] ?? { player: "human" };
    return player === "human" ? (name ?? `Seat ${seat}`) : `Bot ${seat}`;
  }

  titleOf(zone) {
    const owner = zone.seat === this.me ? "your" : `${this.nameOf(zone.seat)}’s`;
    return zone.seat ? `${owner} ${spaced(zone.name)}` : spaced(zone.name);
  }

  /** The rules speak of "seat 2", and people of Ann. */
  named(text) {
    return text.replace(/\bseat (\d+)('s)?/gi, (whole, digits, possessive) => {
      const seat = Number(digits);
      if (!this.seating.seats[seat - 1]) return whole;
      return possessive && seat === this.me ? "your" : this.nameOf(seat) + (possessive ? "’s" : "");
    });
  }

  /** The other way about, for what is typed. */
  numbered(text) {
    const seats = this.seating.seats.map(({ seat }) => [` ${this.nameOf(seat).toLowerCase()} `, ` seat ${seat} `]);
    return seats.reduce((said, [name, seat]) => said.replace(name, seat), ` ${text.toLowerCase()} `).trim();
  }
}
