// What is laid over a page, or takes its place: dialogs, refusals and mistakes in files.

import { Refused } from "./connection.js";
import { button, fill, h } from "./dom.js";

/** Gives the element that holds the contents. */
export function openDialog(title, ...contents) {
  const body = h(".body", { tabindex: 0 }, contents);
  const close = button("✕", () => dialog.close(), ".close", { "aria-label": "Close" });
  const dialog = h("dialog.paper", { "aria-label": title }, h("header", h("h2", title), close), body);
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return body;
}

/** Whether the person goes through with it. The focus starts on the way out, so no stray key does. */
export function confirmed(title, text, verb) {
  return new Promise((resolve) => {
    const answer = (value) => () => dialog.close(value);
    const buttons = h(".buttons", button(verb, answer("yes"), ".main"), button("Cancel", answer("no")));
    const dialog = openDialog(title, h("p", text), buttons).closest("dialog");
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** Messages put the words of a file between backticks. */
export const withCode = (text) => text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? h("code", part) : part));

export function drawDiagnostic({ severity, message, hint, file, line, excerpt }, isOpen) {
  const place = h("summary", file ? `${file}${line ? `, line ${line}` : ""}` : "More");
  return h(
    `.diagnostic.${severity}`,
    h("p", h("b", severity === "error" ? "Mistake: " : "Warning: "), withCode(message)),
    hint && h("p", withCode(hint)),
    excerpt && h("details", { open: isOpen === true }, place, h("pre", excerpt)),
  );
}

export function drawRefusal({ message, hint, diagnostics }) {
  return h(
    ".refusal",
    { role: "alert" },
    h("p", withCode(message)),
    hint && h("p", withCode(hint)),
    diagnostics.map(drawDiagnostic),
  );
}

/** Gives the answer to a request, or says why there is none. */
export async function attempt(request) {
  try {
    return await request;
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    openDialog("That didn’t work", drawRefusal(error));
    return null;
  }
}

/** For a button. The second click of a double click is not another request, even of a button drawn since. */
export const asking = (connection, type, fields) => (event) =>
  event.detail < 2 && attempt(connection.ask(type, fields));

export function showNotice(root, title, ...contents) {
  fill(root, h("main.sheet.narrow", h("section.paper", h("h1", title), contents)));
}
