// Says what has just been decided about the people at a table: a vote, a seat, a new deal.

import { openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { hasAskedToPlay } from "./rematch.js";

const SHOWN_FOR = 8000;

export function announceChanges(connection) {
  const board = h(".announcements", { role: "status" });
  document.body.append(board);
  let before = null;
  connection.on({
    table(now) {
      if (before) keepResult(before, now);
      for (const text of before ? [voteOutcome(before, now), ...seatChanges(before, now)].filter(Boolean) : []) {
        const line = board.appendChild(h("p", text));
        setTimeout(() => line.remove(), SHOWN_FOR);
      }
      before = now;
    },
  });
}

function voteOutcome(before, { last_vote: vote, seats, you }) {
  if (!vote || vote.number === before.last_vote?.number) return null;
  const nameOf = (seat) => (seat === you ? "You" : (seats[seat - 1].name ?? `Seat ${seat}`));
  const whose = vote.seat === you ? "Your" : `${nameOf(vote.seat)}’s`;
  if (vote.outcome === "allowed") return `${whose} move was taken back.`;
  if (vote.outcome === "overtaken") return `The game went on, so ${vote.seat === you ? "your" : whose} move stands.`;
  return `${nameOf(vote.by)} ${vote.by === vote.seat ? "withdrew the request" : "refused"}. ${whose} move stands.`;
}

function seatChanges(before, now) {
  const owned = ({ you, lent }) => you ?? lent;
  return now.seats.map(({ seat, name, player, wants_back }) => {
    const [was, isMine] = [before.seats[seat - 1], seat === owned(before)];
    if (isMine && !owned(now)) return now.phase === "lobby" ? "You have no seat now." : "The host has freed your seat.";
    if (isMine && was.wants_back && !wants_back && player !== "human") return "The host keeps the bot for now.";
    if (now.phase === "lobby" || now.game !== before.game) return null;
    if (!was.name) return name && seat !== now.you && `${name} has taken seat ${seat}.`;
    if (!name) return `The host has freed ${was.name}’s seat.`;
    if ((was.player === "human") === (player === "human")) return null;
    if (player === "human") return isMine ? "You have your seat back." : `${name} is playing again.`;
    return !isMine && `A bot now plays for ${name}.`;
  });
}

/** For whoever was still reading it. */
function keepResult(before, now) {
  const parts = [...document.querySelectorAll(".result > :is(h2, .rows)")];
  const isReady = before.is_host || hasAskedToPlay(before.game) || before.seats[before.you - 1]?.wants_rematch;
  if (now.game === before.game || isReady || !parts.length) return;
  const copies = parts.map((part) => part.cloneNode(true));
  openDialog("A new game has begun", h("p.aside", "This is how the last one ended."), copies);
}
