// What is written beside the table or a seat: the game's figures, its open variables, and the effects that last.

import { h } from "../dom.js";
import { isSet, spaced, valueText } from "../words.js";

/** The names under which lasting effects are listed among the variables. */
const EFFECTS = ["in effect", "affected by"];

export const effectsIn = (variables = {}) => EFFECTS.flatMap((name) => variables[name] ?? []);

export const withoutEffects = (variables = {}) => Object.entries(variables).filter(([name]) => !EFFECTS.includes(name));

/** A card's variables, less those that the game keeps off the table. */
export const listedOf = ({ variables = {}, unlisted = [] }) =>
  Object.fromEntries(Object.entries(variables).filter(([name]) => !unlisted.includes(name)));

/** Once the game is over, its variables have no more to say. */
export function drawFigures(table, figures, variables) {
  const isOver = Boolean(table.state.result);
  const chips = [
    ...Object.entries(figures).map(([name, value]) => h("li.figure", name, " ", drawValue(table, value))),
    ...withoutEffects(isOver ? {} : variables).map((variable) => drawVariable(table, ...variable)),
    ...effectsIn(isOver ? {} : variables).map((effect) => h("li.effect", { title: "In effect" }, table.named(effect))),
  ];
  return chips.some(Boolean) && h("ul.variables", chips);
}

function drawValue(table, value) {
  const symbol = table.about.display.symbols[value];
  return h("b", table.named(valueText(value)) || "none", symbol && ` ${symbol}`);
}

function drawVariable(table, name, value) {
  if (name === "clockwise" && value === false) return h("li", "counter-clockwise");
  // The members of a family, whose names have a space, may be many.
  if (!isSet(value) || (value === 0 && name.includes(" "))) return null;
  const help = table.about.variables[name] ?? table.about.variables[name.split(" ").at(-1)];
  return h("li", { title: help }, spaced(name), " ", value !== true && drawValue(table, value));
}
