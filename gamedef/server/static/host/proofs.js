// The designer's page: every card, drawn again at each save, with its mistakes beside it.

import { attempt, drawDiagnostic, drawRefusal, openDialog, showNotice } from "../dialogs.js";
import { button, fill, groupBy, h } from "../dom.js";
import { describeKind, drawEnlarged, drawFace } from "../faces.js";
import { recall, remember } from "../storage.js";
import { capital, counted } from "../words.js";
import { showGuestNotice } from "./home.js";

/** The card that is open in a dialog, and the `body` of that. */
let enlarged = null;
/** Asks for a table at which a card, by its path, can be played. */
let askToTry = null;

export function showProofs(root, connection) {
  const refuse = (refusal) => showNotice(root, "The cards can’t be shown", drawRefusal(refusal));
  connection.on({
    unwelcome: refuse,
    cards: (proofs) => drawProofs(root, proofs),
    async welcome({ is_host }) {
      if (!is_host) return showGuestNotice(root);
      try {
        const setup = setupInAddress() ?? (await connection.ask("games")).default;
        askToTry = (card) => connection.ask("try", { setup, card, name: recall("name") || "Designer" });
        if (setup) await connection.ask("watch_cards", { setup });
        else location.replace("/");
      } catch (refusal) {
        refuse(refusal);
      }
    },
  });
}

function setupInAddress() {
  const query = new URLSearchParams(location.search);
  try {
    return query.get("table") ?? JSON.parse(query.get("setup"));
  } catch {
    return null;
  }
}

function drawProofs(root, { title, cards, diagnostics, is_stale, left_out }) {
  document.title = `${title}: the cards`;
  const total = cards.reduce((sum, card) => sum + card.copies, 0);
  const [errors, warnings] = [true, false].map((wanted) =>
    diagnostics.filter((d) => (d.severity === "error") === wanted),
  );
  const stale = cards.length
    ? "These are the last cards that could be read."
    : "No card can be read until it is mended.";
  const status = [
    `${counted(total, "card")}, ${counted(errors.length, "mistake")}, ${counted(warnings.length, "warning")}.`,
    left_out > 0 && `${counted(left_out, "more card")} of the pool can’t be drawn here.`,
    is_stale ? stale : "Save a file, and this page follows.",
  ];
  fill(
    root,
    h(
      "main.sheet",
      h(
        "header",
        h("a", { href: "/" }, "← All tables"),
        h("h1", title),
        h("p", { role: "status" }, status.filter(Boolean).join(" ")),
      ),
      // They stay in sight however far the page is scrolled, or a save would seem to have done nothing.
      errors.length > 0 && h(".stack.mistakes", { tabindex: 0 }, errors.map(drawDiagnostic)),
      warnings.map(drawDiagnostic),
      h(is_stale ? ".stack.stale" : ".stack", drawGroups(cards, diagnostics)),
    ),
  );
  if (enlarged?.body.isConnected) {
    const card = cards.find(({ name, group }) => name === enlarged.name && group === enlarged.group);
    fill(enlarged.body, card ? drawCloseUp(card, diagnostics) : h("p", "This card is no longer in the files."));
  }
}

/** Groups of one card lie side by side with the loose cards, each named under its card. */
function drawGroups(cards, diagnostics) {
  const groups = groupBy(cards, (card) => card.group);
  const sections = groupBy(cards, ({ group }) => (groups.get(group).length > 1 ? group : null));
  return [...sections].map(([heading, members]) => {
    const proofs = members.map((card) => drawProof(card, diagnostics, !heading && card.group !== card.name));
    return h("section", heading && h("h2", heading), h(".proofs", proofs));
  });
}

const drawOwn = (card, diagnostics) => card.diagnostics.map((at) => drawDiagnostic(diagnostics[at]));

const drawCloseUp = (card, diagnostics) => [drawEnlarged(card), drawOwn(card, diagnostics), drawTry(card)];

function drawTry({ name, path }) {
  const tryIt = async ({ target }) => {
    Object.assign(target, { disabled: true, textContent: "Dealing…" });
    const answer = await attempt(askToTry(path));
    Object.assign(target, { disabled: false, textContent: "Try it" });
    if (!answer) return;
    remember(`table ${answer.table}`, answer.token);
    location.assign(`/t/${answer.table}`);
  };
  return button("Try it", tryIt, ".try", { "aria-label": `Try it: ${name}`, "data-key": `try ${path}` });
}

function drawProof(card, diagnostics, namesGroup) {
  const onclick = () => {
    enlarged = { ...card, body: openDialog(capital(card.name), drawCloseUp(card, diagnostics)) };
  };
  const attributes = { type: "button", "aria-label": describeKind(card), onclick };
  return h(
    card.diagnostics.length ? "figure.proof.faulty" : "figure.proof",
    h("button.card", attributes, drawFace(card, { loading: "lazy" })),
    h(
      "figcaption",
      h("span", card.name, card.copies > 1 && ` ×${card.copies}`, namesGroup && card.group && h("small", card.group)),
      drawOwn(card, diagnostics),
      drawTry(card),
    ),
  );
}
