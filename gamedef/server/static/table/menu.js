// What to ask next, and the buttons that answer it.

import { groupBy } from "../dom.js";
import { capital, spaced, wordsOf } from "../words.js";
import { valueKey } from "./choice.js";
import { isAnswer, isNamedCard } from "./targets.js";

const FEW = 4;
const MOST_LISTED = 6;
const MOST_PICTURES = 12;

/**
 * Gives the `question` that asks for the next argument, a word on `which` to pick, its `values`, and further `buttons`.
 * Each of those has a `text`, and either the `move` that it makes or the `pick` that narrows the choice.
 */
export function menuOf(choice) {
  const moves = choice.left();
  const actions = [...groupBy(moves, (move) => move.action).values()];
  const [long, ...otherLong] = actions.filter((part) => part.length > 1 || isAnswer(part[0]));
  const hasThing = choice.picks.some((pick) => pick.key);
  if (hasThing && moves.length <= MOST_LISTED && !(long && nextOf(long)?.term.kind === "number")) {
    return { question: "", values: [], buttons: moves.map(whole) };
  }
  if (long && !otherLong.length && (actions.length === 1 || isAnswer(long[0]) || !isTapped(long))) {
    const { groups = [], ...menu } = askFor(long, choice);
    return { ...menu, buttons: [...groups, ...moves.filter((move) => !long.includes(move)).map(whole)] };
  }
  const buttons = actions.flatMap((part) =>
    part.length <= (isTapped(part) ? 1 : FEW)
      ? part.map(whole)
      : { text: stemOf(part), pick: { action: part[0].action } },
  );
  return { question: "", values: [], buttons };
}

const whole = (move) => ({ text: move.caption, move });

const isTapped = (moves) => moves.every(({ open: [part] }) => part?.term?.kind === "card" && part.keys.length);

/** The bracket that closes its label. */
const priceOf = (move) => move.label.match(/ \([^()]*\)$/)?.[0] ?? "";

const partOf = (move, name) => move.open.find((part) => part.term?.name === name);

/** The first argument in which the moves differ. */
function nextOf(moves) {
  const valueIn = (move, name) => valueKey(partOf(move, name)?.term ?? {});
  const varies = ({ term }) => term && moves.some((move) => valueIn(move, term.name) !== valueKey(term));
  return moves[0].open.find(varies);
}

/** Words for what is still to be picked, unless the label has just named it, as "is my number …" does. */
function blank(term, before) {
  const { kind, name = "" } = term;
  const noun = { seat: "player", card: "card", zone: "pile" }[kind] ?? spaced(name);
  const isNamed = typeof before === "string" && ["a", "an", "the", noun].includes(wordsOf(before).at(-1));
  return kind === "number" || isNamedCard(term) || noun.length < 2 || isNamed
    ? "…"
    : `${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun}`;
}

/** What the labels share, as in "ask a player for Hexabella". */
function stemOf(moves) {
  const textOf = (part) => part?.text ?? part;
  const [first] = moves;
  const said = first.phrase.map((part, at) =>
    moves.every((move) => textOf(move.phrase[at]) === textOf(part)) ? textOf(part) : blank(part, first.phrase[at - 1]),
  );
  const stem = said.join("").replace(/\s*\([^()]*…[^()]*\)/g, "");
  return /\p{L}/u.test(stem) ? stem.replace(/…( ?…)+/g, "…") : `${spaced(first.action)} …`;
}

function askFor(moves, choice) {
  const { state } = choice.table;
  const next = nextOf(moves);
  const name = next?.term.name;
  const isWhole = isAnswer(moves[0]) || (!choice.picks.length && moves.length < choice.moves.length);
  const question = isWhole ? "" : (state.questions[moves[0].action]?.[name] ?? "");
  const doing = isAnswer(moves[0]) ? "" : `${capital(stemOf(moves))}${isWhole ? ":" : ""}`;
  if (!next || !moves.every((move) => partOf(move, name))) return { question, values: moves.map(whole) };

  const parts = moves.map((move) => partOf(move, name));
  if (parts.every(({ term, keys }) => term.kind === "card" && keys.length)) return { question, values: [] };
  const hasPrices = moves.some((move) => priceOf(move) !== priceOf(moves[0]));
  const values = [...groupBy(moves, (move) => valueKey(partOf(move, name).term))].map(([value, [move, another]]) => {
    const { term } = partOf(move, name);
    const text = term.note ? `${term.text} (${term.note})` : spaced(term.text);
    // A picture is small and easily mistaken, so it is confirmed.
    if (another || isNamedCard(term)) return { text, term, pick: { name, value } };
    return { text: hasPrices ? text + priceOf(move) : text, term, move };
  });
  const sets = [...new Set(parts.map((part) => choice.setOf(part)))];
  if (values.length > MOST_PICTURES && sets.length > 1 && !sets.includes(null)) {
    return { question, ...askForSet(choice.table, name, sets, values) };
  }
  return { question, which: doing, values };
}

/** Many cards are found by their group. Those that my own hidden card could still be are offered at once. */
function askForSet(table, name, sets, values) {
  const kinds = table.riddle ? table.suspects(table.riddle) : [];
  const suspects = values.filter(({ term }) => kinds.includes(table.kind(term.value)));
  const { family } = table.about.groups.find((group) => group.name === sets[0]);
  const groups = sets.map((set) => ({ text: set, pick: { name, set } }));
  if (suspects.length && suspects.length <= MOST_PICTURES)
    return { which: "Your card is one of these.", values: suspects, groups };
  return { which: `First pick one of the ${spaced(family)}.`, values: groups };
}
