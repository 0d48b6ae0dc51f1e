// One decision, narrowed pick by pick until a single move is left.

import { groupBy } from "../dom.js";
import { seatKey } from "./table.js";
import { isAnswer, isNamedCard, keysWhere, withParts } from "./targets.js";

/**
 * A pick is one of:
 *   { action }           a sort of move
 *   { key }              a thing on the table
 *   { name, value }      an argument's value, as `valueKey` gives it
 *   { name, set }        the group of the card that an argument names
 */
export class Choice {
  picks = [];

  constructor(moves, table) {
    this.table = table;
    this.moves = withParts(withoutTwins(moves, table), table);
  }

  /** The moves that fit the picks, each with the parts that are still `open`. */
  left(picks = this.picks, moves = this.moves) {
    return moves.map((move) => ({ ...move, open: openParts(move, picks) })).filter((move) => move.open);
  }

  /** For each thing that can be tapped next, the pick that it makes. */
  lit(picks = this.picks) {
    const lit = new Map();
    const moves = this.left(picks);
    // With a card lifted, a lone lit target would seem to be its only use.
    const hasTarget = (move) => move.open.some((part) => part.keys.length);
    const isPartial = picks.some((pick) => pick.key) && !moves.every(hasTarget);
    for (const move of moves) {
      if (isPartial && move.open.every((part) => !part.term)) continue;
      const [first] = move.open;
      const set = first && this.setOf(first);
      if (set && !picks.some((pick) => pick.set)) {
        const held = keysWhere(this.table.hand, (card) => card.seen && card.group === set);
        for (const key of held) lit.set(key, { name: first.term.name, set });
        if (held.length) continue;
      }
      for (const key of move.open.find((part) => part.keys.length)?.keys ?? []) lit.set(key, { key });
    }
    // Until the sort of move is plain, a tap on a player is a look at them.
    const isOpen = !picks.length && !moves.some(isAnswer) && moves.some(({ action }) => action !== moves[0].action);
    for (const { seat } of isOpen ? this.table.state.seats : []) lit.delete(seatKey(seat));
    for (const pick of picks) lit.delete(pick.key);
    return lit;
  }

  /** The group by which a card that is out of sight is best found. */
  setOf({ term, keys }) {
    const group = term && isNamedCard(term) && !keys.length && term.value.group;
    return this.table.state.sets.includes(group) ? group : null;
  }

  /** Refusals as moves with parts, each with its `why`. */
  refused(refusals) {
    const moves = refusals.map(({ move, why }) => ({ ...move, why }));
    return withParts(moves, this.table);
  }

  /** Why the refused moves that these picks lead to are refused, the commonest reason first. */
  reasons(refused, picks) {
    const byReason = [...groupBy(this.left(picks, refused), (move) => move.why)];
    return byReason.sort(([, one], [, other]) => other.length - one.length).map(([why]) => why);
  }
}

export const valueKey = (term) => JSON.stringify([term.value, term.zone, term.depth]);

function openParts(move, picks) {
  const open = [...move.parts];
  for (const pick of picks) {
    if (pick.action) {
      if (pick.action !== move.action) return null;
      continue;
    }
    const at = open.findIndex((part) => fits(part, pick));
    if (at < 0) return null;
    if (!pick.set) open.splice(at, 1);
  }
  return open;
}

function fits({ term, keys }, pick) {
  if (pick.key) return keys.includes(pick.key);
  return term?.name === pick.name && (pick.set ? term.value?.group === pick.set : valueKey(term) === pick.value);
}

/** Of two moves that differ in nothing that the player can see, one will do. */
function withoutTwins(moves, table) {
  const hasPlace = (term) => term.zone && table.zone(term.zone)?.ordered;
  const sameness = (move) =>
    move.args.some(hasPlace) ? move.label : JSON.stringify([move.label.replace(/ #\d+$/, ""), move.action, move.args]);
  return [...groupBy(moves, sameness).values()].map(([move, twin]) =>
    twin ? { ...move, caption: move.caption.replace(/ #\d+(?= \(|$)/, "") } : move,
  );
}
