// Below the table: what is asked of me, the buttons that answer, and my hand.

import { button, fill, groupBy, h } from "../dom.js";
import { unsaidFields } from "../faces.js";
import { capital, fact, listed } from "../words.js";
import { drawCard, isPlain } from "./cards.js";
import { showCard, thingAt } from "./lookups.js";
import { drawAvatar } from "./seats.js";
import { lookOf, zoneKey } from "./table.js";
import { isNamedCard } from "./targets.js";
import { drawHand } from "./zones.js";

const MOST_NUMBERS = 30;
const MOST_BEFORE_BACK = 8;
const HAND_MARGIN = 8;

export class Dock {
  status = h("p.status", { role: "status" });
  note = h(".note", { role: "status" });
  /** The lit cards again, while the felt has no room to show them all. */
  reach = h(".reach.gallery", { role: "group", "aria-label": "The lit cards" });
  choices = h(".choices");
  hand = h(".hand");
  /** The one that is drawn. */
  turn = null;

  constructor(table, tools, back) {
    Object.assign(this, { table, back });
    this.element = h(
      "section.dock",
      { "aria-label": "Your move" },
      h(".ask", h(".line", this.status, tools), this.note, h(".answers", this.reach, this.choices)),
      this.hand,
    );
  }

  drawHand() {
    const { hand } = this.table;
    this.hand.hidden = !hand?.cards.length;
    fill(this.hand, !this.hand.hidden && drawHand(this.table, hand, this.hand.clientWidth - 2 * HAND_MARGIN));
  }

  /** `turn` is null unless it is my move. */
  drawTurn(turn) {
    this.turn = turn;
    this.element.classList.toggle("active", Boolean(turn));
    fill(this.note);
    fill(this.reach);
    if (!turn) {
      fill(this.status, this.#waiting());
      return fill(this.choices, this.table.state.moment && button("Go on", this.back));
    }
    const { question, which, values, buttons, card } = turn.menu;
    const lifted = card ?? thingAt(this.table, turn.picked.at(-1)).card;
    const help = which || (turn.lit.size > 0 && tapHint([...turn.lit.keys()], turn.picked.length > 0));
    const back = (turn.canGoBack || turn.canWithdraw) && button("← Back", this.back, ".back");
    // The end of a long list may be scrolled out of sight.
    const isLong = values.length > MOST_BEFORE_BACK;
    const isBare = !values.length && !buttons.length;
    fill(
      this.status,
      h("b", this.table.named(question || this.table.state.question)),
      help && !isBare && h("span", this.table.named(help)),
      this.table.state.together && h("span", "Others choose too."),
    );
    fill(
      this.choices,
      lifted?.name && !this.table.state.left_to_choose && this.#drawLifted(lifted),
      isBare && h("p.prompt", help),
      isLong && back,
      values.length > 0 && this.#drawValues(values, turn),
      buttons.map((option) => this.#drawButton(option, turn)),
      !isLong && back,
    );
  }

  /** Cards that look alike and lie together are as good as each other. */
  drawReach(keys) {
    const things = keys.map((key) => ({ key, ...thingAt(this.table, key) }));
    const alike = groupBy(things, ({ key, zone, card }) => (zone.ordered ? key : zoneKey(zone) + lookOf(card)));
    const cards = [...alike.values()].map(([{ key, zone, card }]) => {
      const element = drawCard(this.table, card, { key });
      element.classList.add("lit");
      return h("figure", element, h("figcaption", this.table.titleOf(zone)));
    });
    fill(this.reach, cards);
  }

  say(...contents) {
    fill(this.note, contents);
  }

  #waiting() {
    const { state, seating } = this.table;
    if (state.moment) return "";
    if (state.result) return "The game is over.";
    if (seating.phase === "broken") return "The game has stopped.";
    const watching = state.seat ? "" : "You are watching. ";
    if (state.submitted.length)
      return `You chose ${this.table.named(listed(state.submitted))}. Waiting for the others…`;
    if (state.together) return `${watching}Several players are choosing at once…`;
    const seat = state.waiting_for ?? state.turn;
    return `${watching}${seat && seat !== state.seat ? `Waiting for ${this.table.nameOf(seat)}…` : "Waiting…"}`;
  }

  #drawLifted(card) {
    const kind = this.table.kind(card);
    if (!kind.text && (kind.is_die || isPlain(this.table, kind))) return null;
    const facts = unsaidFields({ ...kind, fields: { ...kind.fields, ...card.shown } }).map((field) => fact(...field));
    return h(
      "button.lifted",
      { type: "button", "data-key": "lifted", onclick: () => showCard(this.table, card), title: "Enlarge" },
      drawCard(this.table, card),
      h("span", h("b", capital(kind.name)), facts.length > 0 && h("small", facts.join(" · ")), kind.text),
    );
  }

  #drawValues(values, turn) {
    const areNumbers = values.every(({ term }) => term?.kind === "number");
    if (areNumbers && values.length > MOST_NUMBERS && !this.table.state.left_to_choose) return drawDial(values, turn);
    if (values.every(({ term }) => term && isNamedCard(term))) return this.#drawGallery(values, turn);
    return values.map((option) => this.#drawButton(option, turn));
  }

  /** Where I hold one card that only the others see, those that it can't be are faded. */
  #drawGallery(values, turn) {
    const suspects = this.table.riddle && this.table.suspects(this.table.riddle);
    const pictures = values.map((option) => {
      const isOut = suspects && !suspects.includes(this.table.kind(option.term.value));
      return h(
        isOut ? "button.picture.ruled-out" : "button.picture",
        { ...attributesOf(option), type: "button", "data-key": option.text, onclick: () => turn.press(option) },
        drawCard(this.table, option.term.value, { said: isOut && "ruled out" }),
      );
    });
    return h(".gallery", pictures);
  }

  #drawButton(option, turn) {
    const text = capital(this.table.named(option.text));
    const help = this.table.about.actions.find(({ name }) => name === (option.move ?? option.pick)?.action)?.help;
    const classes = option.isMain ? ".main" : "";
    const element = button(text, () => turn.press(option), classes, { ...attributesOf(option), title: help || null });
    const colour = this.table.about.display.colors[option.term?.value];
    const symbol = this.table.about.display.symbols[option.term?.value];
    if (option.term?.kind === "seat" && option.term.value) element.prepend(drawAvatar(this.table, option.term.value));
    else if (symbol || colour)
      element.prepend(h("span.swatch", { "--tint": colour, "aria-hidden": "true" }, symbol ?? "●"));
    return element;
  }
}

const attributesOf = ({ isOn, isOff }) => ({ disabled: isOff, "aria-pressed": isOn?.toString() });

function tapHint(keys, isTarget) {
  const sorts = new Set(keys.map((key) => ({ card: "card", zone: "pile", seat: "player" })[key.split(" ")[0]]));
  return `${isTarget ? "Now tap" : "Tap"} a lit ${[...sorts].join(" or ")}.`;
}

/** For more numbers than would fit as buttons. It offers only those that are allowed. */
function drawDial(values, turn) {
  const sorted = values.toSorted((one, other) => one.term.value - other.term.value);
  const slider = h("input", { type: "range", min: 0, max: sorted.length - 1, value: 0, "aria-label": "Amount" });
  const chosen = () => sorted[slider.valueAsNumber];
  const confirm = button("", () => turn.press(chosen()), ".main");
  const update = (by = 0) => {
    slider.value = slider.valueAsNumber + by;
    slider.setAttribute("aria-valuetext", chosen().text);
    confirm.textContent = capital(turn.table.named(chosen().move?.caption ?? chosen().text));
  };
  slider.addEventListener("input", () => update());
  update();
  const step = (text, by, label) => button(text, () => update(by), "", { "aria-label": label });
  return h(".buttons.dial", step("−", -1, "Less"), slider, step("+", 1, "More"), confirm);
}
