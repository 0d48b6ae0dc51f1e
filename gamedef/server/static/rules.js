// A game's rules, which come as lines of plain text.

import { h } from "./dom.js";

/** A short line that is no sentence is the heading of a longer one, or a list, right below it. */
export function drawRules(lines) {
  const isItem = (line = "") => /^(\s+|[-*] |\d+[.)] )/.test(line);
  const isBrief = (line = "") => !isItem(line) && /^[^.:!?。]{0,30}$/.test(line);
  const drawn = lines.map((line, at) => {
    if (isItem(line)) return h("p.item", line.trim().replace(/^[-*] /, "• "));
    return line && h(isBrief(line) && !isBrief(lines[at + 1]) ? "h3" : "p", line);
  });
  return h(".rules", drawn);
}
