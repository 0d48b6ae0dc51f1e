// Who sits where, and how friends are asked to join.

import { asking, attempt, confirmed } from "../dialogs.js";
import { button, copyButton, h, select } from "../dom.js";
import { playerChoices } from "../host/setup.js";
import { recall, remember } from "../storage.js";

export const isFree = ({ player, name }) => player === "human" && !name;

export function drawAvatar(table, seat) {
  const { player, name } = table.seating.seats[seat - 1];
  const initial = player === "human" && name ? [...name][0].toUpperCase() : seat;
  return h("span.avatar", { "--seat": seat, "aria-hidden": "true" }, initial);
}

/** It is made once and kept, so that news from the table doesn't disturb typing. */
export function makeNameForm(connection) {
  const attributes = {
    required: true,
    maxlength: 24,
    autocomplete: "nickname",
    "data-key": "name",
    value: recall("name"),
  };
  const input = h("input", attributes);
  const onsubmit = async (event) => {
    event.preventDefault();
    const name = input.value.trim();
    if (await attempt(connection.ask("sit", { seat: null, name }))) remember("name", name);
  };
  return h("form.join", { onsubmit }, h("label", "Your name", input), h("button.button.main", "Sit down"));
}

export function drawSeats(table, connection) {
  const { seats, spectators, is_host, phase } = table.seating;
  const rows = seats.map((each) => drawSeat(table, connection, each));
  return [
    h("ul.rows.seating", rows),
    spectators > 0 && h("small", `${spectators} watching`),
    is_host && phase !== "lobby" && drawHostLinks(table.seating),
  ];
}

export const drawHostLinks = ({ id }) =>
  h("nav.links", h("a", { href: "/" }, "← All tables"), h("a", { href: `/cards?table=${id}` }, "See the cards"));

function drawSeat(table, connection, each) {
  const { seats, you, is_host, phase } = table.seating;
  const { seat, player, name, connected, planned, decklist } = each;
  const about = [
    seat === you && "you",
    player !== "human" && (name ? `${player}, for ${name}` : player),
    name && !connected && "away",
    planned,
    phase !== "playing" && decklist?.plays && decklist.name !== planned && decklist.name,
  ];
  const take = asking(connection, "sit", { seat, name: seats[you - 1]?.name });
  const names = { "data-key": `take ${seat}`, "aria-label": `Move to seat ${seat}` };
  return h(
    "li",
    drawAvatar(table, seat),
    h(".grows", h("b", isFree(each) ? "Free seat" : table.nameOf(seat)), h("small", about.filter(Boolean).join(" · "))),
    phase === "lobby" && you && isFree(each) && button("Move here", take, ".small", names),
    phase === "lobby" && seat === you && button("Stand up", asking(connection, "stand")),
    is_host && seat !== you && drawHostsControls(table.seating, connection, each),
  );
}

/** Whatever takes a seat from a person, or opens a hand to anyone, is asked about first. */
function drawHostsControls({ bots, phase, is_laid_open }, connection, { seat, player, name }) {
  const mayBeTaken = phase === "playing" && !is_laid_open;
  const open = mayBeTaken ? "Anyone with the link can then take the seat, and see its cards." : "";
  const remove = async () => {
    const text = open || `${name} can still watch, or sit down again.`;
    if (await confirmed(`Remove ${name} from seat ${seat}?`, text, "Remove"))
      attempt(connection.ask("vacate", { seat }));
  };
  const isMeant = (chosen) => {
    if (name && player === "human") {
      return confirmed(
        `Let a bot play for ${name}?`,
        `The seat stays ${name}’s, and you can give it back.`,
        "Seat the bot",
      );
    }
    return name || chosen !== "human" || !open || confirmed(`Open seat ${seat}?`, open, "Open the seat");
  };
  const change = async (chosen) => {
    const index = choices.findIndex(([value]) => value === player);
    if (!((await isMeant(chosen)) && (await attempt(connection.ask("seat", { seat, player: chosen }))))) {
      menu.selectedIndex = index;
    }
  };
  const choices = playerChoices(bots, name ?? "A person");
  const menu = select(choices, player, change, {
    "aria-label": `Who plays seat ${seat}`,
    "data-key": `player ${seat}`,
  });
  return [
    name && button("Remove", remove, ".small", { "data-key": `free ${seat}`, "aria-label": `Remove ${name}` }),
    menu,
  ];
}

export function drawInvitation({ id, link, is_local, is_host }) {
  const box = h("input", { readonly: true, value: link, "aria-label": "The link", onfocus: () => box.select() });
  return h(
    ".invitation",
    h("img", { src: `/t/${id}/qr.svg`, alt: "The link as a QR code", width: 180, height: 180 }),
    h(".buttons", box, copyButton(box)),
    is_local &&
      is_host &&
      h(
        "p.aside",
        "This link works only on this computer. For friends on your network, start with ",
        h("code", "gamedef serve --host 0.0.0.0"),
      ),
  );
}
