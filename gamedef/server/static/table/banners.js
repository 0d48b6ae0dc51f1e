// What interrupts play: a vote on an undo, a seat that is waited for in vain, a broken game, and the result.

import { asking, withCode } from "../dialogs.js";
import { button, h } from "../dom.js";
import { drawNotices } from "../people/notices.js";
import { drawRematch } from "../people/rematch.js";
import { listed, sentence, spaced } from "../words.js";
import { drawAvatar } from "./seats.js";

export function drawBanners(table, connection) {
  const { problem, is_host } = table.seating;
  const [fault, ...excerpt] = problem?.split("\n") ?? [];
  return [
    drawNotices(table, connection),
    drawTryout(table.seating, connection),
    problem &&
      h(
        ".banner.trouble",
        { role: "alert" },
        h("p", h("b", "The game can’t go on. "), fault),
        excerpt.length > 0 && h("pre", excerpt.join("\n")),
        is_host && button("Start again", asking(connection, "start")),
      ),
  ];
}

function drawTryout({ id, tryout }, connection) {
  if (!tryout?.note && !tryout?.may_try_again) return null;
  const again = async (event) => {
    event.target.disabled = true;
    await asking(connection, "start")(event);
    event.target.disabled = false;
  };
  return h(
    ".banner.tryout",
    h("p", { role: "status" }, tryout.note ? withCode(tryout.note) : "You are trying a card."),
    tryout.may_try_again && [
      button("Try again", again, ".quiet", { title: "Look for a position afresh, with the files as they are now" }),
      h("a.button.quiet", { href: `/cards?table=${id}` }, "Cards"),
    ],
  );
}

export function drawResult(table, connection) {
  const { verdict, peeked, seats } = table.state.result;
  const { save } = table.seating;
  const rows = seats.map(({ seat, score, won, side, reasons }) => {
    const about = [won && "★ wins", ...table.state.seats[seat - 1].groups, side && spaced(side)].filter(Boolean);
    return h(
      won ? "li.won" : "li",
      drawAvatar(table, seat),
      h(
        ".grows",
        h("b", table.nameOf(seat)),
        ` ${about.join(" · ")}`,
        h("small", reasons.map((reason) => sentence(table.named(reason))).join(" ")),
      ),
      score !== null && h("b.score", score),
    );
  });
  return h(
    "section.paper.result",
    { "aria-label": "The result" },
    h("h2", { role: "alert" }, withWinners(table, verdict)),
    h("ol.rows", rows),
    peeked && h("p.aside", "A move was taken back after hidden cards were seen."),
    drawRematch(table, connection),
    save && h("details.aside", h("summary", "The game is saved"), h("code", `gamedef replay ${save}`)),
  );
}

/** The verdict lists several seats as "Seats 1 and 3". */
function withWinners(table, verdict) {
  const names = (_, numbers) => listed(numbers.match(/\d+/g).map((seat) => table.nameOf(Number(seat))));
  return table.named(verdict.replace(/seats (\d+(?:(?:, | and )\d+)+)/gi, names));
}
