// What the table waits for people to settle: a vote on an undo, a seat that is left, and one that a bot stands in.

import { asking } from "../dialogs.js";
import { button, h } from "../dom.js";
import { counted, listed } from "../words.js";

export function drawNotices(table, connection) {
  const ask = (type, fields) => asking(connection, type, fields);
  const { undo, lent, is_host, phase } = table.seating;
  return [
    undo && drawVote(table, ask),
    lent && drawLent(table, ask),
    is_host && drawClaims(table, ask),
    phase === "playing" && drawAbsences(table, ask),
  ];
}

function drawVote(table, ask) {
  const { undo, you } = table.seating;
  const waiting = listed(undo.waiting.map((seat) => table.nameOf(seat)));
  // From my own log, since a count of all the moves would tell of the secret ones.
  const moves = table.events.filter((event) => event.kind === "move");
  const at = moves.findLastIndex((move) => move.seat === undo.seat && !move.by);
  const move = at < 0 ? "a move" : `“${table.named(moves[at].text)}”`;
  const since = at < 0 ? 0 : moves.length - at - 1;
  const wish = `${undo.seat === you ? "You asked" : `${table.nameOf(undo.seat)} asks`} to take back ${move}`;
  const isAsked = undo.waiting.includes(you);
  return h(
    ".banner",
    { role: "alert" },
    h("p", wish, since > 0 && `, and the ${counted(since, "move")} since`, ".", !isAsked && ` Waiting for ${waiting}.`),
    isAsked && [
      button("Allow", ask("vote", { agree: true }), ".main"),
      button("Refuse", ask("vote", { agree: false })),
    ],
    undo.seat === you && button("Never mind", ask("vote", { agree: false })),
  );
}

function drawLent({ seating: { lent: seat, seats, is_host, has_host } }, ask) {
  const asked = has_host ? " You have asked the host for it." : " The host, who can give it back, is away.";
  const { wants_back } = seats[seat - 1];
  return h(
    ".banner",
    { role: "alert" },
    h("p", "A bot is playing your seat.", wants_back && asked),
    is_host
      ? button("Take it back", ask("seat", { seat, player: "human" }), ".main")
      : !wants_back && button("Ask for it back", ask("reclaim"), ".main"),
  );
}

function drawClaims({ seating }, ask) {
  return seating.seats
    .filter((each) => each.wants_back)
    .map(({ seat, name, player }) =>
      h(
        ".banner",
        { role: "alert" },
        h("p", `${name} asks to play again, in place of the bot.`),
        button("Give the seat back", ask("seat", { seat, player: "human" }), ".main", { "data-key": `back ${seat}` }),
        button("Not now", ask("seat", { seat, player }), "", { "data-key": `not now ${seat}` }),
      ),
    );
}

function drawAbsences({ seating: { seats, bots, is_host, has_host } }, ask) {
  const player = bots.includes("smart") ? "smart" : bots[0];
  return seats
    .filter((each) => each.player === "human" && !each.connected && (each.name || is_host))
    .map(({ seat, name }) =>
      h(
        ".banner",
        h("p", name ? `${name} is away.` : `Seat ${seat} is free.`, !has_host && " Only the host can seat a bot."),
        is_host && button("Let a bot play", ask("seat", { seat, player }), "", { "data-key": `stand in ${seat}` }),
      ),
    );
}
