// The host's last move as a scenario test, to copy or download.

import { Refused } from "../connection.js";
import { drawRefusal, openDialog } from "../dialogs.js";
import { copyButton, fill, h } from "../dom.js";

export function keepTest(connection) {
  const name = h("input.grows", {
    "aria-label": "The test’s name",
    placeholder: "What it shows",
    required: true,
    maxlength: 200,
  });
  const write = h("button.button.main", "Write it");
  const result = h(".stack", { "aria-live": "polite" });
  const onsubmit = async (event) => {
    event.preventDefault();
    write.disabled = true;
    fill(result, h("p.aside", "Writing the test, and running it…"));
    try {
      fill(result, drawTest(await connection.ask("keep", { name: name.value })));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      fill(result, drawRefusal(error));
    } finally {
      write.disabled = false;
    }
  };
  openDialog(
    "Keep as a test",
    h("p", "It holds the position, your last move and what followed, so it shows hidden cards."),
    h("form.buttons", { onsubmit }, name, write),
    result,
  );
  name.focus();
}

function drawTest({ text, about, where, file }) {
  const box = h("textarea.code", { readonly: true, wrap: "off", "aria-label": "The test" }, text);
  const href = `data:application/yaml;charset=utf-8,${encodeURIComponent(text)}`;
  const words = `${about} The test passes. ${where}`.split("`").map((part, at) => (at % 2 ? h("code", part) : part));
  return [
    h("p", words),
    box,
    h(".buttons", copyButton(box, ".main"), h("a.button", { href, download: file }, "Download")),
  ];
}
