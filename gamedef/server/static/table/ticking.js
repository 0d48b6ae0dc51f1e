// A choice of several items, such as a meld: they are ticked and unticked at will, and then sent together.

import { Choice, valueKey } from "./choice.js";
import { Turn } from "./turn.js";

const isItem = (move) => move.args.length > 0;
const itemWith = (moves, value) => moves.find((move) => isItem(move) && valueKey(move.args[0]) === value);

export class Ticking extends Turn {
  /** Each has the item's `value`, its `label` after those before it, and the `key` that was tapped, if one was. */
  #ticks = [];
  #items = this.choice.moves.filter(isItem);
  #previews = new Map();
  #settled = Promise.resolve();

  get lit() {
    const items = this.choice.moves.filter(isItem);
    const pairs = items.flatMap(({ parts: [{ term, keys }] }) => keys.map((key) => [key, valueKey(term)]));
    return new Map(pairs.filter(([key]) => !this.picked.includes(key)));
  }

  get picked() {
    return this.#ticks.map((tick) => tick.key).filter(Boolean);
  }

  get canGoBack() {
    return this.#ticks.length > 0;
  }

  get menu() {
    const { question, chosen } = this.table.state;
    const before = chosen.length ? `So far: ${chosen.map((term) => term.text).join(", ")}. ` : "";
    const listed = this.#items.filter(({ parts: [{ term, keys }] }) => term.kind !== "card" || !keys.length);
    return {
      question,
      which: `${before}Tap to pick, then confirm.`,
      values: listed.map((move) => this.#box(move)),
      buttons: [this.#confirmation()],
    };
  }

  back() {
    this.#change((ticks) => ticks.slice(0, -1));
  }

  press({ labels, value }) {
    if (labels) this.play(labels);
    else this.#toggle({ value });
  }

  async tap(keys, isName) {
    await this.#settled;
    const key = keys.slice(0, isName ? 1 : undefined).find((each) => this.lit.has(each) || this.picked.includes(each));
    if (key) await this.#toggle({ key, value: this.lit.get(key) });
    return Boolean(key);
  }

  async whyNot(keys, isName) {
    if (!this.offered.has(keys[0])) return super.whyNot(keys, isName);
    const isFull = !this.choice.moves.some(isItem);
    return [isFull ? "You can pick no more. Tap one to put it back." : "That doesn’t go with what you have picked."];
  }

  #box({ args: [term], caption }) {
    const value = valueKey(term);
    const isOn = this.#ticks.some((tick) => tick.value === value);
    return { text: caption, term, value, isOn, isOff: !isOn && !itemWith(this.choice.moves, value) };
  }

  #confirmation() {
    const ending = this.choice.moves.filter((move) => !isItem(move));
    const count = this.#ticks.length;
    return {
      text: count ? `Confirm ${count}` : ending.length ? "None" : "Confirm",
      labels: [...this.#ticks, ...ending.slice(0, 1)].map((each) => each.label),
      isMain: true,
      isOff: !ending.length && this.choice.moves.length > 0,
    };
  }

  #toggle(tick) {
    const isSame = (other) => (tick.key && other.key ? other.key === tick.key : other.value === tick.value);
    return this.#change((ticks) => (ticks.some(isSame) ? ticks.filter((each) => !isSame(each)) : [...ticks, tick]));
  }

  /** What is on offer depends on what is ticked, so the server is asked at each step. Quick taps wait their turn. */
  #change(edit) {
    const work = this.#settled.then(async () => {
      const ticks = [];
      let { moves } = this.table.state;
      for (const tick of edit(this.#ticks)) {
        const move = itemWith(moves, tick.value);
        if (!move) continue;
        ticks.push({ ...tick, label: move.label });
        moves = await this.#preview(ticks.map((each) => each.label));
      }
      this.#ticks = ticks;
      this.choice = new Choice(moves, this.table);
      this.changed();
    });
    // The page already says that the connection is lost, and the tap can be made again.
    this.#settled = work.catch(() => {});
    return this.#settled;
  }

  async #preview(labels) {
    const key = JSON.stringify(labels);
    if (!this.#previews.has(key)) this.#previews.set(key, (await this.connection.ask("preview", { labels })).moves);
    return this.#previews.get(key);
  }
}
