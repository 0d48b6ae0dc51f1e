// Before the deal: friends give their names and sit down.

import { attempt } from "../dialogs.js";
import { button, fill, h } from "../dom.js";
import { drawNotices } from "../people/notices.js";
import { drawPicker } from "../people/picker.js";
import { drawRules } from "../rules.js";
import { counted } from "../words.js";
import { drawHostLinks, drawInvitation, drawSeats, isFree, makeNameForm } from "./seats.js";

export class Lobby {
  #heading = h("header");
  #seats = h(".stack");
  #rules = h("section.paper");

  constructor(table, connection) {
    Object.assign(this, { table, connection });
    this.form = makeNameForm(connection);
    this.element = h(
      "main.sheet.lobby",
      this.#heading,
      h(
        ".columns",
        h("section.paper", h("h2", "Seats"), this.form, this.#seats),
        h("section.paper", h("h2", "Invite friends"), drawInvitation(table.seating)),
      ),
      this.#rules,
    );
  }

  draw() {
    const { seating, about } = this.table;
    const free = seating.seats.filter(isFree).length;
    const waiting = seating.has_host ? "The host will start the game." : "The host is away, and only they can start.";
    this.form.hidden = Boolean(seating.you) || !free;
    fill(
      this.#heading,
      seating.is_host && drawHostLinks(seating),
      h("h1", seating.title),
      drawNotices(this.table, this.connection),
    );
    fill(
      this.#seats,
      !seating.you && !free && h("p", "Every seat is taken, but you can watch."),
      drawSeats(this.table, this.connection),
      seating.you && drawPicker(this.table, this.connection),
      seating.problem && h("p.refusal", { role: "alert" }, seating.problem),
      seating.is_host ? this.#drawStart(free) : h("p.aside", { role: "status" }, waiting),
    );
    fill(this.#rules, h("h2", "How to play"), about ? drawRules(about.rules) : h("p", "Reading the rules…"));
  }

  #drawStart(free) {
    const start = async ({ target }) => {
      target.disabled = true;
      await attempt(this.connection.ask("start"));
      target.disabled = false;
    };
    const { you } = this.table.seating;
    return h(
      ".buttons",
      button("Start the game", start, you || !free ? ".main" : ""),
      free > 0 && h("small", `Bots will take ${counted(free, "free seat")}.`, !you && " You will watch."),
    );
  }
}
