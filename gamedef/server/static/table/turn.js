// What taps mean while it is my move.

import { Choice } from "./choice.js";
import { menuOf } from "./menu.js";
import { zoneKey } from "./table.js";
import { isAnswer } from "./targets.js";

/**
 * One move, found pick by pick. `play` takes the labels to send, and `changed` is called after anything else.
 * A tap that could be a look never makes a move: it only picks, and a button confirms.
 * A tap comes as `keys`: those of what was tapped and of all that it lies in, such as a card, its zone and its seat.
 */
export class Turn {
  #refusals;

  constructor(table, connection, { play, changed }) {
    Object.assign(this, { table, connection, play, changed });
    this.choice = new Choice(table.state.moves, table);
    /** Equal for two turns with the same moves, and the same things to tap for them. */
    this.layout = JSON.stringify(this.choice.moves.map((move) => [move.label, move.parts.map((part) => part.keys)]));
    /** The keys of all that any move could use. */
    this.offered = new Set(this.choice.moves.flatMap((move) => move.parts.flatMap((part) => part.keys)));
  }

  get lit() {
    return this.choice.lit();
  }

  get picked() {
    return this.choice.picks.map((pick) => pick.key).filter(Boolean);
  }

  get canGoBack() {
    return this.choice.picks.length > 0;
  }

  /** Whether I am asked to go on with a move that has at most laid its card down, so that going back means undoing it. */
  get canWithdraw() {
    const { state, events, me, seating } = this.table;
    const last = events.findLast((event) => !event.is_routine || event.is_draw);
    const isAsked = state.moves.some(isAnswer) && !state.together && !state.chosen.length;
    return isAsked && state.can_undo && !seating.undo && last?.type === "move" && last.seat === me;
  }

  get menu() {
    const [only, other] = this.choice.left();
    if (other || !this.canGoBack) return menuOf(this.choice);
    const pictured = only.parts.find((part) => part.term?.kind === "card" && !part.keys.length);
    return {
      question: "",
      values: [],
      buttons: [{ text: only.caption, move: only, isMain: true }],
      card: pictured?.term.value,
    };
  }

  /** Whether each move that this thing leads to has a button of its own. */
  hasButtonsFor(key) {
    const { values, buttons } = this.menu;
    const labels = [...values, ...buttons].map(({ move }) => move?.label);
    const moves = this.choice.left([...this.choice.picks, { key }]);
    return moves.length > 0 && moves.every(({ label }) => labels.includes(label));
  }

  back() {
    this.#narrow(this.choice.picks.slice(0, -1));
  }

  press({ move, pick }) {
    if (move) this.play([move.label]);
    else this.#narrow([...this.choice.picks, pick]);
  }

  /** Gives whether the tap did anything. One on the name of a seat or a zone is a look, unless a move waits for it. */
  async tap(keys, isName) {
    const { picks } = this.choice;
    const among = (lit) => lit.get(keys.find((key) => lit.has(key)));
    const isAwaited = picks.length || keys[0].startsWith("seat") || this.choice.moves.some(isAnswer);
    const again = picks.findIndex((pick) => pick.key === keys[0]);
    if (again >= 0) this.#narrow(picks.slice(0, again));
    else if (isName && !(this.lit.has(keys[0]) && isAwaited)) return false;
    else if (among(this.lit)) this.#add(among(this.lit), isName);
    else {
      const fresh = among(this.choice.lit([]));
      const isBeside = !this.picked.length || this.picked.some((key) => keys[1] && key.endsWith(keys[1]));
      // Another card of the same zone is a change of mind. One elsewhere may have been meant as a target.
      if (!fresh || (!isBeside && (await this.#reasons(keys, picks)).length)) return false;
      this.#narrow([fresh]);
    }
    return true;
  }

  /** The rules' reasons why a tap did nothing. */
  async whyNot(keys, isName) {
    // A question has one sort of answer, so a tap on a seat's card may have been meant for the seat.
    if (this.table.state.moves.some(isAnswer)) return this.#reasons(keys, []);
    if (isName && !this.canGoBack) return [];
    const asTarget = this.canGoBack ? await this.#reasons(keys, this.choice.picks) : [];
    return asTarget.length || this.offered.has(keys[0]) ? asTarget : this.#reasons(keys.slice(0, 1), []);
  }

  async refusals() {
    this.#refusals ??= (await this.connection.ask("why")).refusals;
    return this.#refusals;
  }

  async #reasons(keys, picks) {
    const refused = this.choice.refused(await this.refusals());
    const found = keys.map((key) => this.choice.reasons(refused, [...picks, { key }]));
    return found.find((reasons) => reasons.length) ?? [];
  }

  /** Two taps are plainly moves: on the place where a lifted card is to go, and on the back of a pile to draw from. */
  #add(pick, isName) {
    const { picks } = this.choice;
    const [move, other] = this.choice.left([...picks, pick]);
    const isCard = (key) => key?.startsWith("card");
    const isPlaced = !isCard(pick.key) && pick.key && picks.some((each) => isCard(each.key));
    const isClosed = (zone) => zoneKey(zone) === pick.key && !zone.seen && !zone.seat;
    if (!other && (isPlaced || (!isName && this.table.state.zones.some(isClosed)))) this.play([move.label]);
    else this.#narrow([...picks, pick]);
  }

  #narrow(picks) {
    this.choice.picks = picks;
    this.changed();
  }
}
