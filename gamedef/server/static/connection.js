// The socket: requests with their answers, pushes, and coming back after a break.

import { recall, remember } from "./storage.js";

const FIRST_WAIT = 250;
const LONGEST_WAIT = 4000;
const BETWEEN_PINGS = 4000;
const NOTICE_AFTER = 4000;
const FIRST_PATIENCE = 8000;

export class Refused extends Error {
  constructor({ code, message, hint = "", diagnostics = [] }) {
    super(message);
    Object.assign(this, { code, hint, diagnostics });
  }
}

const offline = () => new Refused({ code: "offline", message: "The connection is lost. Try again in a moment." });

function showOffline(isOffline) {
  document.getElementById("offline").hidden = !isOffline;
}

export class Connection {
  #table;
  #socket;
  #handlers = {};
  #asked = new Map();
  #count = 0;
  #wait = FIRST_WAIT;
  #patience = FIRST_PATIENCE;
  #alarms = [];

  constructor(table) {
    this.#table = table;
    this.#open();
    // When a network goes, or a device sleeps, the socket may be dead and not know it.
    setInterval(() => this.#ping(), BETWEEN_PINGS);
    addEventListener("offline", () => this.#ping());
    addEventListener("online", () => this.#reopen());
    document.addEventListener("resume", () => this.#reopen());
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && matchMedia("(pointer: coarse)").matches) this.#reopen();
      else this.#ping();
    });
  }

  /** Adds a handler for each type of push, and for `welcome` and `unwelcome`, which answer each hello. */
  on(handlers) {
    for (const [type, handler] of Object.entries(handlers)) {
      this.#handlers[type] = [...(this.#handlers[type] ?? []), handler];
    }
  }

  /** Sends a file from my seat. */
  async upload(what, name, body) {
    const headers = { "Seat-Token": recall(`table ${this.#table}`) };
    const address = `/t/${this.#table}/${what}?${new URLSearchParams({ name })}`;
    const response = await fetch(address, { method: "POST", headers, body }).catch(() => null);
    if (response?.status === 413) throw new Refused({ code: "too-large", message: "That file is too large." });
    if (!response?.ok) throw offline();
    const answer = await response.json();
    if (answer.type === "refused") throw new Refused(answer);
    return answer;
  }

  ask(type, fields = {}) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return Promise.reject(offline());
    const id = ++this.#count;
    this.#socket.send(JSON.stringify({ type, id, ...fields }));
    return new Promise((resolve, reject) => this.#asked.set(id, { resolve, reject }));
  }

  close() {
    const socket = this.#socket;
    this.#socket = null;
    socket?.close();
    this.#calm();
    for (const { reject } of this.#asked.values()) reject(offline());
    this.#asked.clear();
  }

  #ping() {
    if (!this.#socket || this.#alarms.length) return;
    const giveUp = () => {
      this.#patience *= 2; // on a slow line, the answer may only be behind a large message
      this.#reopen();
    };
    this.#alarms = [setTimeout(() => showOffline(true), NOTICE_AFTER), setTimeout(giveUp, this.#patience)];
    this.ask("ping").then(
      () => {
        this.#patience = FIRST_PATIENCE;
      },
      () => {}, // The alarms see to it.
    );
  }

  #calm() {
    for (const alarm of this.#alarms.splice(0)) clearTimeout(alarm);
  }

  #tell(type, message) {
    for (const handler of this.#handlers[type] ?? []) handler(message);
  }

  #reopen() {
    if (!this.#socket) return;
    this.close();
    this.#open();
  }

  #open() {
    const socket = new WebSocket(`${location.protocol === "https:" ? "wss" : "ws"}://${location.host}/ws`);
    const whileCurrent = (handler) => (event) => socket === this.#socket && handler(event);
    this.#socket = socket;
    socket.onopen = whileCurrent(() => this.#greet());
    socket.onmessage = whileCurrent((event) => this.#receive(JSON.parse(event.data)));
    socket.onclose = whileCurrent(() => {
      showOffline(true);
      setTimeout(
        whileCurrent(() => this.#reopen()),
        this.#wait,
      );
      this.#wait = Math.min(this.#wait * 2, LONGEST_WAIT);
    });
  }

  async #greet() {
    const [table, key] = [this.#table, `table ${this.#table}`];
    this.#calm();
    showOffline(false);
    try {
      const welcome = await this.ask("hello", { table, token: recall(key), host: recall("host") });
      if (welcome.token) remember(key, welcome.token);
      this.#wait = FIRST_WAIT;
      this.#tell("welcome", welcome);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (error.code !== "offline") this.#tell("unwelcome", error);
    }
  }

  #receive(message) {
    this.#calm();
    showOffline(false);
    if (message.type !== "ok" && message.type !== "refused") return this.#tell(message.type, message);
    // A request that could not be read has no id to answer. It is taken to be the latest.
    const id = message.id ?? this.#count;
    const request = this.#asked.get(id);
    this.#asked.delete(id);
    if (message.type === "ok") request?.resolve(message);
    else request?.reject(new Refused(message));
  }
}
