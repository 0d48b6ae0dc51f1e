// A game's rules, which come as lines of plain text.

import { h } from "./dom.js";

function drawRow(line, at) {
  const cells = line.split("|").slice(1, -1);
  return h("tr", ...cells.map((cell) => h(at ? "td" : "th", cell.trim())));
}

/** A short line that is no sentence is the heading of a longer one, or a list, right below it. */
export function drawRules(lines) {
  const isItem = (line = "") => /^(\s+|[-*] |\d+[.)] )/.test(line);
  const isRow = (line = "") => /^\| .* \| .* \|$/.test(line);
  const isBrief = (line = "") => !isItem(line) && !isRow(line) && /^[^.:!?。]{0,30}$/.test(line);
  const drawn = lines.map((line, at) => {
    if (isRow(line)) {
      const rows = [];
      while (!isRow(lines[at - 1]) && isRow(lines[at + rows.length])) rows.push(lines[at + rows.length]);
      return rows.length > 0 && h(".rows", h("table", rows.map(drawRow)));
    }
    if (isItem(line)) return h("p.item", line.trim().replace(/^[-*] /, "• "));
    return line && h(isBrief(line) && !isBrief(lines[at + 1]) ? "h3" : "p", line);
  });
  return h(".rules", drawn);
}
