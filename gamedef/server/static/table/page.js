// One table's page: follows the server's messages, and sends my moves.

import { attempt, closeDialogs, showNotice } from "../dialogs.js";
import { fill, h } from "../dom.js";
import { Lobby } from "./lobby.js";
import { momentsIn, stateAt } from "./moments.js";
import { animate, pause } from "./motion.js";
import { Screen } from "./screen.js";
import { Table } from "./table.js";
import { Ticking } from "./ticking.js";
import { Turn } from "./turn.js";

const LONGEST_FRAME = 100;
/** A page that is so many states behind the game stops for nothing. */
const MOST_BEHIND = 40;

export class TablePage {
  table = new Table();
  #lobby;
  #screen;
  /** States that wait for a frame, or for a moment to be read. */
  #states = [];
  /** The position that I have answered, and the items of the same choice that are still to be sent. */
  #answered = null;
  #unsent = [];

  constructor(root, connection) {
    Object.assign(this, { root, connection });
    const leave = (title, text) => {
      connection.close();
      closeDialogs();
      showNotice(root, title, h("p", text), h("a", { href: "/" }, "To the first page"));
    };
    connection.on({
      about: (about) => this.#update(() => this.table.learn(about)),
      table: (seating) => this.#update(() => Object.assign(this.table, { seating })),
      state: (state) => this.#receive(state),
      closed: () => leave("This table is closed", "The host has closed it."),
      unwelcome: (refusal) => leave("You can’t join this table", refusal.message),
    });
  }

  #update(change) {
    change();
    const { seating, about, state } = this.table;
    if (!seating) return;
    if (state && about) {
      this.#drawScreen();
      this.#screen.tell([]);
      return;
    }
    document.title = seating.title;
    this.#lobby ??= new Lobby(this.table, this.connection);
    if (!this.#lobby.element.isConnected) fill(this.root, this.#lobby.element);
    this.#lobby.draw();
  }

  #drawScreen() {
    this.#screen ??= new Screen(this.table, this.connection);
    if (!this.#screen.element.isConnected) fill(this.root, this.#screen.element);
    if (this.table.seating.phase === "broken") this.#screen.turn = null;
    this.#screen.draw();
  }

  async #receive(state) {
    if (this.#states.push(state) > 1) return;
    while (this.#states.length) {
      // States that come in a burst are drawn once. A hidden page gets no frames, and must still show its title.
      if (!document.hidden) await Promise.race([new Promise(requestAnimationFrame), pause(LONGEST_FRAME)]);
      const first = this.#states.findIndex(({ events }) =>
        events.some(({ type }) => type === "moment" || type === "shown"),
      );
      // A moment is drawn from the state just before its own.
      const burst = this.#states.slice(0, first < 0 ? undefined : Math.max(first, 1));
      // Nothing flies when the whole story is told anew.
      const isRetold = !this.table.state || burst.some((each) => each.events_from === 0 && this.table.events.length);
      const news = isRetold ? [] : burst.flatMap((each) => each.events);
      await this.#tell(burst, news).catch(reportError);
      this.#states.splice(0, burst.length);
    }
  }

  async #tell(states, news) {
    const { moments, rest } = momentsIn(news, this.table.state?.seat);
    const [before, { turn } = {}] = [this.table.state, this.#screen];
    for (const moment of moments) {
      if (!document.hidden && this.#states.length <= MOST_BEHIND) await this.#hold(moment);
    }
    // What was half chosen may outlast the moment.
    if (moments.length) [this.table.state, this.#screen.turn] = [before, turn];
    animate(this.table, rest, () => this.#show(states, news));
  }

  async #hold(moment) {
    [this.table.state, this.#screen.turn] = [stateAt(this.table.state, moment), null];
    animate(this.table, moment.up, () => this.#drawScreen());
    await new Promise((done) => {
      this.#screen.goOn = done;
      setTimeout(done, moment.time);
    });
    // Nothing is swept from under someone who has stopped to look at it.
    const dialog = document.querySelector("dialog");
    if (dialog) await new Promise((done) => dialog.addEventListener("close", done));
  }

  #show(states, news) {
    this.#screen ??= new Screen(this.table, this.connection);
    for (const state of states) this.#advance(state);
    this.#drawScreen();
    this.#screen.tell(news);
  }

  #advance(state) {
    const before = this.table.state;
    this.table.advance(state);
    const isSame = before && ["game", "seat", "position"].every((key) => before[key] === state[key]);
    if (!isSame) this.#answered = null;
    if (!state.moves.length || state.position === this.#answered) this.#screen.turn = null;
    else if (!isSame && state.chosen.length && state.moves.some((move) => move.label === this.#unsent[0])) {
      this.#play(this.#unsent);
    } else {
      // What is half chosen outlasts the moves of others, unless they have shifted the cards that it points at.
      const turn = this.#newTurn();
      if (!isSame || turn.layout !== this.#screen.turn?.layout) [this.#unsent, this.#screen.turn] = [[], turn];
    }
  }

  #newTurn() {
    const Sort = this.table.state.left_to_choose ? Ticking : Turn;
    const play = (labels) => this.#screen.turn === turn && this.#play(labels);
    const turn = new Sort(this.table, this.connection, { play, changed: () => this.#screen.update() });
    return turn;
  }

  async #play([label, ...rest]) {
    const { position } = this.table.state;
    [this.#answered, this.#unsent, this.#screen.turn] = [position, rest, null];
    this.#screen.update();
    const answer = await attempt(this.connection.ask("move", { label, position }));
    if (answer || this.#answered !== position) return;
    // Whether or not it arrived, it is safe to make again: a move names the position that it answers.
    [this.#answered, this.#unsent, this.#screen.turn] = [null, [], this.#newTurn()];
    this.#screen.draw();
  }
}
