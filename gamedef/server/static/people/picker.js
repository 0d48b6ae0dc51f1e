// What I will play: one of the game's groups, or a deck list of my own.

import { Refused } from "../connection.js";
import { attempt, drawDiagnostic, drawRefusal, openDialog } from "../dialogs.js";
import { button, fill, h, select } from "../dom.js";
import { spaced } from "../words.js";

/** What was last pasted, so that closing the dialog loses nothing. */
let draft = "";

export function drawPicker(table, connection) {
  const { seats, you, takes_lists } = table.seating;
  const { decklist, planned } = seats[you - 1];
  return [
    table.about?.pickable && table.seating.pickable.length > 0 && drawGroups(table, connection),
    takes_lists &&
      h(
        ".buttons",
        button(decklist ? "Bring another list" : "Bring your own list", () => showListForm(table, connection)),
        decklist?.plays && planned !== decklist.name && h("small", `You play ${decklist.name}.`),
      ),
  ];
}

function drawGroups({ about, seating: { seats, you, pickable } }, connection) {
  const { group, planned, decklist } = seats[you - 1];
  const open = pickable.filter((name) => name === group || !seats.some((seat) => seat.group === name));
  const isListInstead = decklist && (planned === decklist.name || !decklist.plays);
  const usual = group ? "No pick" : planned ? `${planned} (from the host)` : "By chance";
  const choices = [[null, isListInstead ? `${decklist.name} (your list)` : usual], ...open.map((name) => [name, name])];
  const pick = (chosen) => attempt(connection.ask("pick", { group: chosen }));
  const help = h("small.clamped", about.pickable.groups.find(({ name }) => name === group)?.text);
  return h(
    "label.field",
    h("span", `Your ${spaced(about.pickable.each)}`, help),
    select(choices, group, pick, { "data-key": "group" }),
  );
}

function showListForm(table, connection) {
  const verdict = h(".stack", { role: "status" });
  const send = async (name, contents) => {
    fill(verdict, h("p", "Checking…"));
    try {
      const { diagnostics } = await connection.upload("decklist", name, contents);
      if (!diagnostics.length) return body.closest("dialog").close();
      fill(verdict, h("p", "Your list is accepted."), diagnostics.map(drawListDiagnostic));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      const { message, hint, diagnostics } = error;
      fill(verdict, drawRefusal({ message, hint, diagnostics: [] }), diagnostics.map(drawListDiagnostic));
    }
    verdict.scrollIntoView({ block: "nearest" });
  };
  const oninput = () => {
    draft = text.value;
  };
  const text = h(
    "textarea",
    { rows: 7, spellcheck: "false", autocapitalize: "off", autocorrect: "off", oninput },
    draft,
  );
  const onchange = async () => {
    const [chosen] = file.files;
    if (chosen) await send(chosen.name, chosen);
    file.value = ""; // so that the same file can be sent again, once it is mended
  };
  const file = h("input", { type: "file", onchange });
  const { seats, you } = table.seating;
  const body = openDialog(
    "Your deck list",
    h("label.stack.tight", "Paste it: a count and a card’s name on each line", text),
    h(
      ".buttons",
      button("Use this list", () => send(`${seats[you - 1].name.replace(/[./\\]/g, " ")}’s list`, text.value), ".main"),
    ),
    h("label.stack.tight", "Or send a file", file),
    verdict,
    h("p.aside", "Only you see its mistakes. The others see its name, and its cards once the game begins."),
  );
}

const drawListDiagnostic = (found) => drawDiagnostic(found, true);
