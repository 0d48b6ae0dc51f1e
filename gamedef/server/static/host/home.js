// The host's first page: the games, the form for a table, and the tables that are open.

import { attempt, confirmed, showNotice } from "../dialogs.js";
import { button, fill, h } from "../dom.js";
import { counted, listed } from "../words.js";
import { SetupForm, titled } from "./setup.js";

const PHASES = { lobby: "waiting to start", playing: "being played", over: "finished", broken: "stopped" };

export function showHome(root, connection) {
  const tables = h("section.paper", { hidden: true });
  connection.on({
    unwelcome: (refusal) => showNotice(root, refusal.message),
    async welcome({ is_host }) {
      if (!is_host) return showGuestNotice(root);
      const offer = await listTables(tables, connection);
      if (offer && !tables.isConnected) drawHome(root, connection, offer, tables);
    },
  });
}

export function showGuestNotice(root) {
  showNotice(
    root,
    "Ask the host for a link",
    h("p", "Each table has its own link, and a QR code to scan."),
    h("p", "If you are the host, open the link that ", h("code", "gamedef serve"), " printed."),
  );
}

function drawHome(root, connection, offer, tables) {
  const form = new SetupForm(connection);
  const choose = (game) => {
    form.show(game, offer.default?.game === game.name ? offer.default : {});
    for (const [index, tile] of tiles.entries()) tile.setAttribute("aria-pressed", offer.games[index] === game);
  };
  const tiles = offer.games.map((game) =>
    drawTile(game, () => {
      choose(game);
      form.element.focus();
    }),
  );
  const filter = ({ target }) => {
    for (const tile of tiles) tile.hidden = !tile.textContent.toLowerCase().includes(target.value.toLowerCase());
  };
  const search = h("input", {
    type: "search",
    placeholder: "Find a game",
    "aria-label": "Find a game",
    oninput: filter,
  });
  fill(
    root,
    h(
      "main.sheet",
      h("header", h("h1", "Start a table"), h("p", "Pick a game and send your friends the link. Bots take the rest.")),
      h(".columns", h(".stack", search, h(".games", tiles)), h(".stack.beside", form.element, tables)),
    ),
  );
  choose(offer.games.find((game) => game.name === offer.default?.game) ?? offer.games[0]);
}

function drawTile(game, onclick) {
  const { min, max } = game.players;
  const players = max === 1 ? "1 player" : `${min === max ? min : `${min} to ${max}`} players`;
  return h(
    "button.game",
    { type: "button", value: game.name, onclick },
    h("b", game.title),
    h("small", players, game.is_own && " · your file"),
    h("span", game.description),
  );
}

function describeTable({ phase, names, opened, seats, extras }) {
  const when = new Date(1000 * opened).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });
  const people = names.length ? `: ${listed(names)}` : "";
  return [when, counted(seats, "seat"), ...extras.map(titled), PHASES[phase] + people].join(" · ");
}

async function listTables(element, connection) {
  const offer = await attempt(connection.ask("games"));
  const close = async (table) => {
    const text = `${describeTable(table)}. Its link will stop working; its saved games stay.`;
    if (!(await confirmed(`Close ${table.title}?`, text, "Close the table"))) return;
    await attempt(connection.ask("close", { table: table.id }));
    listTables(element, connection);
  };
  const rows = offer?.tables
    .toSorted((one, other) => other.opened - one.opened)
    .map((table) =>
      h(
        "li",
        h(".grows", h("a", { href: `/t/${table.id}` }, table.title), h("small", describeTable(table))),
        button("Close", () => close(table), "", { "aria-label": `Close ${table.title}` }),
      ),
    );
  element.hidden = !rows?.length;
  fill(element, h("h2", "Open tables"), h("ul.rows", rows));
  return offer;
}
