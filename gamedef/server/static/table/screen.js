// A game under way: lays out the felt, the dock and the log, and joins them to my turn.

import { attempt, openDialog } from "../dialogs.js";
import { button, byKey, fill, h } from "../dom.js";
import { drawForbidden, drawHint, drawReasons, drawTyping } from "./advice.js";
import { drawBanners, drawResult } from "./banners.js";
import { drawBoard, fitBoard } from "./board.js";
import { Dock } from "./dock.js";
import { listen } from "./gestures.js";
import { keepTest } from "./keeping.js";
import { drawCloseUp, showLog, showRules, showThing, thingAt } from "./lookups.js";
import { markArrivals } from "./motion.js";
import { drawLatest, drawLog, drawMoment, drawSinceMyMove, fitNews } from "./news.js";
import { drawInvitation, drawSeats, isFree, makeNameForm } from "./seats.js";

const MOST_IN_MARGIN = 60;
const WIDE = matchMedia("(min-width: 820px)");

export class Screen {
  /** Null unless it is my move. */
  turn = null;
  /** Ends the moment that is being held. */
  goOn = null;
  #title = h("h1");
  #banners = h(".banners");
  #felt = h("main.felt");
  #ticker = h("ol.ticker", { "aria-label": "The latest moves", onclick: () => showLog(this.table) });
  #latest = h("ol.latest", { "aria-label": "The latest moves", onclick: () => showLog(this.table) });
  #log = h("ol.log", { tabindex: 0, "aria-label": "The latest moves" });
  #closeUp = h(".close-up", { "aria-hidden": "true" });
  #announcer = h("ol.unseen", { "aria-live": "polite" });
  #people = null;
  #usesKeys = false;

  constructor(table, connection) {
    Object.assign(this, { table, connection });
    this.undo = button("Undo", () => attempt(connection.ask("undo")), ".quiet");
    this.helps = [
      button("Hint", () => this.#advise(drawHint, "A bot is thinking…"), ".quiet"),
      button(
        "Why not?",
        () => this.#advise(async (turn) => void openDialog("Why not?", await drawForbidden(turn))),
        ".quiet",
      ),
      button("Type", () => this.#type(), ".quiet", { "aria-label": "Type a move" }),
    ];
    this.dock = new Dock(table, h(".tools", this.helps, this.undo), () => this.#back());
    this.join = makeNameForm(connection);
    this.keep = button("Test", () => keepTest(connection), ".quiet", { title: "Keep my last move as a test" });
    const links = [
      button("Rules", () => showRules(table), ".quiet"),
      button("Log", () => showLog(table), ".quiet"),
      button("Seats", () => this.#showPeople(), ".quiet"),
      this.keep,
    ];
    this.element = h(
      ".table",
      h("header.bar", this.#title, h("nav", links)),
      h(".notices", this.#banners, this.join),
      this.#felt,
      this.#ticker,
      this.dock.element,
      h("aside.margin", h("h2", "Latest moves"), this.#log, this.#closeUp),
      this.#announcer,
    );
    listen(this.element, {
      tap: (keys, isName) => attempt(this.#tap(keys, isName)),
      enlarge: (key) => showThing(table, key),
      hover: (key) => this.#hover(key),
      back: () => (this.dock.note.firstChild && !this.turn?.canGoBack ? this.dock.say() : this.#back()),
      type: () => this.#type(),
    });
    for (const name of ["keydown", "pointerdown"]) {
      addEventListener(name, () => {
        this.#usesKeys = name === "keydown";
      });
    }
    // A phone's keyboard changes only the height, and must not sweep away the box that it came for.
    let width = innerWidth;
    addEventListener("resize", () => {
      if (this.element.isConnected && (width !== innerWidth || WIDE.matches)) this.draw();
      width = innerWidth;
    });
  }

  draw() {
    const { table } = this;
    const { state, seating } = table;
    const middle = state.result ? drawResult(table, this.connection) : WIDE.matches && this.#latest;
    const isFirst = !this.#felt.firstChild;
    fill(this.#title, seating.title);
    fill(this.#banners, drawBanners(table, this.connection));
    this.join.hidden = Boolean(seating.you) || seating.is_laid_open || !seating.seats.some(isFree);
    this.keep.hidden = !seating.keeps_tests;
    this.#drawPeople();
    drawBoard(this.#felt, table, this.turn?.offered ?? new Set(), { middle, ring: WIDE.matches });
    this.dock.drawHand();
    markArrivals(table);
    const news = WIDE.matches ? this.#latest : this.#ticker;
    fill(news, state.moment ? drawMoment(table) : drawSinceMyMove(table));
    this.#markTurn();
    // News of other people must not wipe out a hint, or what is being typed.
    if (!this.turn || this.turn !== this.dock.turn) this.dock.drawTurn(this.turn);
    fitBoard(this.#felt, Boolean(this.turn) || !table.me);
    fitNews(news);
    if (isFirst) this.#felt.scrollTop = this.#felt.scrollHeight;
    this.#reveal();
  }

  tell(events) {
    fill(this.#log, drawLatest(this.table, MOST_IN_MARGIN));
    this.#log.scrollTop = this.#log.scrollHeight;
    fill(this.#announcer, drawLog(this.table, events));
  }

  /** After a pick, when the cards lie as they did. */
  update() {
    this.#markTurn();
    this.dock.drawTurn(this.turn);
    this.#reveal();
  }

  #markTurn() {
    const { turn, table } = this;
    const [lit, picked] = [turn?.lit ?? new Map(), turn?.picked ?? []];
    document.title = `${turn ? "● Your move · " : ""}${table.seating.title}`;
    this.element.classList.toggle("ended", Boolean(table.state.result));
    for (const thing of this.element.querySelectorAll("[data-thing]")) {
      const key = thing.dataset.thing;
      const control = thing.matches("button") ? thing : thing.querySelector(":scope > button");
      const isLive = lit.has(key) || picked.includes(key);
      thing.classList.toggle("lit", lit.has(key));
      thing.classList.toggle("picked", picked.includes(key));
      if (!control) continue;
      control.ariaPressed = isLive ? String(picked.includes(key)) : null;
      control.tabIndex = isLive || thing.matches(".seat, .held .card") ? 0 : -1;
    }
    this.dock.hand.classList.toggle("choosing", Boolean(this.dock.hand.querySelector(".lit")));
    for (const help of this.helps) help.disabled = !turn;
    this.undo.textContent = table.state.submitted.length ? "Change" : "Undo";
    this.undo.disabled = !table.state.can_undo || Boolean(table.state.moment) || Boolean(table.seating.undo);
    this.undo.parentElement.hidden = !table.me || Boolean(table.state.result);
  }

  /** Brings what is wanted next into sight, and under the keyboard if that has lost its place. */
  #reveal() {
    const all = (selector) => [...this.#felt.querySelectorAll(selector)];
    const lit = all(".lit");
    const wanted = this.dock.hand.querySelector(".lit")
      ? all(".crowded .near")
      : [lit.at(-1), lit[0] ?? all(".picked")[0]];
    for (const element of [...wanted, ...all(this.table.state.moment ? ".middle" : ".result")])
      element?.scrollIntoView({ block: "nearest" });
    const { top, bottom } = this.#felt.getBoundingClientRect();
    const isOutOfSight = (box) => box.top < top || box.bottom > bottom + 1;
    const cards = all(".card.lit").filter((card) => !this.turn.hasButtonsFor(card.dataset.key));
    const isAnyLost = cards.some((card) => isOutOfSight(card.getBoundingClientRect()));
    this.dock.drawReach(isAnyLost ? cards.map((card) => card.dataset.key) : []);
    const confirm = !this.table.state.left_to_choose && this.dock.choices.querySelector(":scope > .main");
    if (this.#usesKeys && confirm) confirm.focus();
    else if (this.#usesKeys && this.turn && document.activeElement === document.body) {
      const key = [...this.turn.lit.keys()].find((each) => byKey(each));
      (key ? byKey(key) : this.dock.choices.querySelector("button:enabled"))?.focus();
    }
  }

  #back() {
    const { turn } = this;
    if (this.table.state.moment) this.goOn?.();
    else if (turn?.canGoBack) turn.back();
    else if (turn?.canWithdraw) this.undo.click();
  }

  async #tap(keys, isName) {
    const { turn, table } = this;
    if (await turn?.tap(keys, isName)) return;
    const reasons = (await turn?.whyNot(keys, isName)) ?? [];
    if (!reasons.length) return showThing(table, keys[0]);
    const look = button("Look at it", () => showThing(table, keys[0]), ".quiet");
    if (turn === this.turn) this.dock.say(h(".why", h(".grows", drawReasons(table, reasons)), look));
  }

  #hover(key) {
    const { card } = key ? thingAt(this.table, key) : {};
    fill(this.#closeUp, card?.name && drawCloseUp(this.table, card));
  }

  async #advise(draw, meanwhile) {
    const { turn } = this;
    this.dock.say(meanwhile);
    const advice = await draw(turn);
    if (turn === this.turn) this.dock.say(advice);
  }

  #type() {
    if (!this.turn) return;
    this.dock.say(drawTyping(this.turn));
    this.dock.note.querySelector("input").focus();
  }

  #showPeople() {
    this.#people = h(".stack");
    openDialog("Seats", this.#people, h("h3", "Invite friends"), drawInvitation(this.table.seating));
    this.#drawPeople();
  }

  #drawPeople() {
    if (this.#people?.isConnected) fill(this.#people, drawSeats(this.table, this.connection));
  }
}
