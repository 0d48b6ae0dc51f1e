// After a game: everyone says when they are ready for the next, and may pick afresh.

import { asking, attempt, confirmed } from "../dialogs.js";
import { button, h } from "../dom.js";
import { listed } from "../words.js";
import { drawPicker } from "./picker.js";

let askedAfter = null;

/** The table never says so of the last to ask, since it deals at once. */
export const hasAskedToPlay = (game) => askedAfter === game;

export function drawRematch(table, connection) {
  const { seats, you, is_host, has_host } = table.seating;
  const awaited = seats.filter((each) => each.player === "human" && each.name && !each.wants_rematch);
  const others = awaited.filter(({ seat }) => seat !== you);
  const isReady = Boolean(you) && seats[you - 1].wants_rematch;
  const names = listed(others.map(({ name, connected }) => (connected ? name : `${name} (away)`)));
  const keen = seats.filter((each) => each.wants_rematch).map(({ name }) => name);
  const dealNow = async () => {
    if (await confirmed("Deal now?", `Not ready yet: ${names}.`, "Deal now")) attempt(connection.ask("start"));
  };
  const again = (event) => {
    askedAfter = table.seating.game;
    asking(connection, "rematch")(event);
  };
  const status = [
    isReady ? others.length > 0 && `Waiting for ${names}.` : keen.length > 0 && `Ready to play again: ${listed(keen)}.`,
    !has_host && "The host has left.",
  ].filter(Boolean);
  return [
    you && drawPicker(table, connection),
    h(
      ".buttons",
      you && button("Play again", again, ".main", { disabled: isReady }),
      is_host && !you && !others.length && button("Play again", asking(connection, "start"), ".main"),
      is_host && you && isReady && !others.length && button("Deal", asking(connection, "start")),
      is_host && others.length > 0 && (isReady || !you) && button("Deal without waiting", dealNow),
      is_host && h("a.button", { href: "/" }, "Another game"),
      status.length > 0 && h("small", { role: "status" }, status.join(" ")),
    ),
  ];
}
