// The form for one table: packs, a deck, options and seats.

import { drawRefusal } from "../dialogs.js";
import { button, fill, h, select } from "../dom.js";
import { drawRules } from "../rules.js";
import { capital, listed, spaced } from "../words.js";

export const playerChoices = (bots, human) => [["human", human], ...bots.map((bot) => [bot, `${capital(bot)} bot`])];

/** For a pack or a deck that has only the name of its file. */
export const titled = (name) => capital(spaced(name).replaceAll("-", " "));

const titleOf = ({ name, title }) => (title === name ? titled(name) : title);

const field = (name, control, help) => h("label.field", h("span", name, help && h("small", help)), control);

export class SetupForm {
  #connection;
  #game;
  #setup;
  #seats = [];
  #described;
  #isAsking = false;
  #isLaidOut = false;
  #title = h("h2");
  #rules = h("details");
  #fields = h(".stack");
  #verdict = h(".stack.verdict");
  // These are never drawn again, since a button that is replaced between press and release gets no click.
  #open = button("Open the table", () => this.#create(), ".main");
  #proofs = h("a.button", "See the cards");

  constructor(connection) {
    this.#connection = connection;
    const foot = h("footer", this.#verdict, h(".buttons", this.#open, this.#proofs));
    const attributes = { tabindex: -1, "aria-label": "The table" };
    this.element = h("section.paper.setup", attributes, this.#title, this.#rules, this.#fields, foot);
  }

  show(game, given) {
    this.#game = game;
    this.#described = null;
    this.#setup = { game: game.name, packs: [], deck: null, players: null, options: {}, ...given };
    this.#rules.hidden = true;
    fill(this.#title, game.title);
    fill(this.#fields, h("p", "Reading the rules…"));
    fill(this.#verdict);
    this.#change({});
  }

  /** A new value for an option leaves the fields as they are, with whatever is being typed or pressed there. */
  async #change(changes, keepsFields = false) {
    this.#setup = { ...this.#setup, ...changes };
    this.#isLaidOut &&= keepsFields;
    this.#proofs.href = `/cards?${new URLSearchParams({ setup: JSON.stringify(this.#setup) })}`;
    if (this.#isAsking) return;
    this.#isAsking = true;
    let [setup, answer] = [null, null];
    while (setup !== this.#setup) {
      setup = this.#setup;
      answer = await this.#connection.ask("describe", { setup }).catch((refusal) => refusal);
    }
    this.#isAsking = false;
    if (!(answer instanceof Error)) this.#described = answer;
    this.#draw(answer instanceof Error ? answer : null);
  }

  #draw(refusal) {
    const { rules, options = [] } = this.#described ?? {};
    this.#rules.hidden = !rules;
    fill(this.#rules, h("summary", "Rules"), rules && drawRules(rules));
    this.#drawVerdict(refusal);
    if (this.#isLaidOut) return;
    this.#isLaidOut = true;
    const controls = options.map((option) => this.#drawOption(option));
    fill(
      this.#fields,
      this.#described && this.#drawSeats(),
      this.#drawContent(),
      options.length > 0 && h("fieldset", h("legend", "Options"), controls),
    );
  }

  async #drawVerdict(refusal) {
    const [setup, { packs, decks }, buttons] = [this.#setup, this.#game, h(".buttons")];
    fill(this.#verdict, refusal && drawRefusal(refusal));
    if (refusal?.code !== "misfit") return;
    this.#verdict.append(buttons);
    fill(buttons, h("small", "Looking for packs and decks that fit…"));
    const { remedies } = await this.#connection.ask("remedies", { setup }).catch(() => ({ remedies: [] }));
    const offers = remedies.map((remedy) => {
      const added = packs.filter(({ name }) => remedy.packs.includes(name) && !setup.packs.includes(name));
      const deck = decks.find(({ name }) => name === remedy.deck);
      const text = added.length ? `Add ${listed(added.map(titleOf))}` : `Use the ${titleOf(deck)} deck`;
      return button(text, () => this.#change(remedy));
    });
    fill(buttons, offers);
  }

  #players() {
    const count = this.#setup.players ?? this.#described.players.default;
    const isOffered = (player) => this.#described.bots.includes(player);
    return Array.from({ length: count }, (_, at) => (isOffered(this.#seats[at]) ? this.#seats[at] : "human"));
  }

  #drawSeats() {
    const { min, max } = this.#described.players;
    const counts = Array.from({ length: max - min + 1 }, (_, at) => [min + at, String(min + at)]);
    const choices = playerChoices(this.#described.bots, "A person");
    const players = this.#players();
    const resize = (count) => this.#change({ players: count });
    return h(
      "fieldset",
      h("legend", "Seats"),
      max > min && field("Players", select(counts, players.length, resize, { "data-key": "players" })),
      players.map((player, at) =>
        field(
          `Seat ${at + 1}`,
          select(choices, player, (chosen) => {
            this.#seats[at] = chosen;
          }),
        ),
      ),
    );
  }

  #drawContent() {
    const { packs, decks } = this.#game;
    const boxes = packs.map((extra) => {
      const { name } = extra;
      const others = () => this.#setup.packs.filter((pack) => pack !== name);
      // A pack may bring options, which go with it.
      const onchange = ({ target }) =>
        this.#change(target.checked ? { packs: [...others(), name] } : { packs: others(), options: {} });
      const checked = this.#setup.packs.includes(name);
      return field(titleOf(extra), h("input", { type: "checkbox", checked, onchange, "data-key": `pack ${name}` }));
    });
    const choices = [[null, "The game’s own"], ...decks.map((each) => [each.name, titleOf(each)])];
    const deck = select(choices, this.#setup.deck, (name) => this.#change({ deck: name }), { "data-key": "deck" });
    return [
      packs.length > 0 && h("fieldset", h("legend", "Packs"), boxes),
      decks.length > 0 && h("fieldset", h("legend", "Cards"), field("Deck", deck)),
    ];
  }

  #drawOption(option) {
    const value = this.#setup.options[option.name] ?? option.value;
    const set = (chosen) => this.#change({ options: { ...this.#setup.options, [option.name]: chosen } }, true);
    const key = { "data-key": `option ${option.name}` };
    const input = (attributes, read) =>
      h("input", { ...attributes, ...key, oninput: ({ target }) => set(read(target)) });
    const controls = {
      truth: () => input({ type: "checkbox", checked: value }, (box) => box.checked),
      // As it is typed, so that the server can say what is wrong with it.
      number: () => input({ type: "number", value, min: option.min, max: option.max }, (box) => box.value),
      text: () => input({ value, maxlength: 200 }, (box) => box.value),
      enum: () =>
        select(
          option.values.map((each) => [each, spaced(each)]),
          value,
          set,
          key,
        ),
    };
    return field(capital(spaced(option.name)), controls[option.type](), option.help);
  }

  async #create() {
    this.#open.disabled = true;
    const request = { setup: this.#setup, seats: this.#described ? this.#players() : [] };
    const made = await this.#connection.ask("create", request).catch((refusal) => refusal);
    if (made instanceof Error) {
      this.#open.disabled = false;
      this.#drawVerdict(made);
      return;
    }
    addEventListener("pageshow", () => Object.assign(this.#open, { disabled: false }), { once: true });
    location.assign(`/t/${made.table}`);
  }
}
