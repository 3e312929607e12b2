// The open fight: critcore holds it, and this saves it after every action and keeps it in step with other tabs.

import { engine } from "../engine.js";
import { Conflict, newId, storageTrouble } from "../ui/database.js";
import { deleteFight, listFights, readFight, touchFight, writeFight } from "./store.js";

const CHANNEL = "critcore-fights";

/** Fires "change" when there is something new to draw. */
class Session extends EventTarget {
  /** @type {FightView | undefined} */
  view;
  /** @type {FightRules | undefined} */
  rules;
  /** @type {Map<string, Card>} */
  cards = new Map();
  /** Why the fight is not saved; empty while it is. */
  trouble = "";
  /** Something that happened to the saved fight, which the game master should know. */
  notice = "";
  id = "";

  #revision = 0;
  /** How many of the fight's events are safely stored. */
  #stored = 0;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #channel = new BroadcastChannel(CHANNEL);

  constructor() {
    super();
    this.#channel.onmessage = () => this.view && this.refresh().catch(() => {});
    engine.addEventListener("change", () => {
      // A restarted Python has forgotten the fight, so it must be read again.
      if (engine.state === "failed") [this.#revision, this.trouble] = [-1, ""];
    });
    addEventListener("beforeunload", (event) => this.trouble && event.preventDefault());
  }

  /**
   * Runs tasks one after another, across tabs too where the browser has locks.
   * @template T
   * @param {() => Promise<T>} task
   * @returns {Promise<T>}
   */
  #inTurn(task) {
    const locked = async () => {
      let started = false;
      const run = () => ((started = true), task());
      // Python may still be loading, and other tabs should not wait for that.
      const usable = navigator.locks && engine.state === "ready";
      return usable
        ? navigator.locks.request(CHANNEL, run).catch((error) => (started ? Promise.reject(error) : run()))
        : run();
    };
    const turn = this.#queue.then(locked);
    this.#queue = turn.catch(() => {});
    return turn;
  }

  /** Opens the most recent fight, or reads the open one again if another tab has changed it. */
  refresh() {
    return this.#inTurn(() => this.#catchUp());
  }

  async #catchUp() {
    if (this.trouble) return;
    const records = await listFights().catch(() => []);
    const record = this.id ? records.find(({ id }) => id === this.id) : records[0];
    if (record && (record.id !== this.id || record.revision !== this.#revision)) await this.#read(record.id);
  }

  /** @param {string} id */
  async #read(id) {
    const { record, text } = await readFight(id);
    const view = await engine.call({ op: "fights.load", text, stored: true });
    [this.id, this.#revision, this.#stored, this.trouble] = [id, record.revision, view.from, ""];
    this.#show(view);
  }

  /**
   * Asks critcore about the fight as it now stands.
   * @param {object} request
   */
  ask(request) {
    return this.#inTurn(async () => {
      await this.#catchUp();
      return engine.call(request);
    });
  }

  /**
   * Takes one of Fight's actions and saves it, unless critcore first wants a die.
   * @param {string} action
   * @param {object} [args]
   * @param {DiceGiven | Die[]} [dice]
   */
  act(action, args = {}, dice = {}, manual = false) {
    return this.#inTurn(async () => {
      await this.#catchUp();
      const reply = await engine.call({
        op: "fights.act",
        action,
        arguments: args,
        stored: this.#stored,
        dice,
        manual,
      });
      if (reply.want) return reply;
      this.notice = "";
      await this.#save(reply);
      this.#show(reply);
      return reply;
    });
  }

  /** @param {string} system */
  start(system) {
    return this.#inTurn(() => this.#adopt({ op: "fights.start", system }));
  }

  /** @param {string} text a saved fight, which is added beside the others */
  import(text) {
    return this.#inTurn(() => this.#adopt({ op: "fights.load", text, stored: false }));
  }

  /** @param {string} id */
  open(id) {
    return this.#inTurn(async () => {
      await this.#read(id);
      await touchFight(id).catch(() => {});
    });
  }

  /** @param {string} id */
  delete(id) {
    return this.#inTurn(async () => {
      await deleteFight(id);
      if (id !== this.id) return;
      [this.id, this.view, this.rules, this.trouble] = ["", undefined, undefined, ""];
      this.dispatchEvent(new Event("change"));
      await this.#catchUp();
    });
  }

  /** @param {object} request */
  async #adopt(request) {
    const view = await engine.call(request);
    [this.id, this.#revision, this.#stored, this.rules] = [newId(), 0, 0, view.rules];
    await this.#save(view);
    this.#show(view);
  }

  /** @param {FightView} view */
  async #save({ header, from, events, names, round }) {
    const title = `${this.rules?.form.name}, round ${round}: ${names.slice(0, 4).join(", ") || "no one yet"}`;
    this.#stored = from;
    try {
      await writeFight({ id: this.id, revision: this.#revision, title, updated: Date.now(), header }, from, events);
      [this.#revision, this.#stored, this.trouble] = [this.#revision + 1, header.length, ""];
      this.#channel.postMessage(this.id);
    } catch (error) {
      if (!(error instanceof Conflict)) {
        this.trouble = `${storageTrouble(error)}, so this fight is not being saved.`;
        return;
      }
      await this.#adopt({ op: "fights.load", text: await engine.call({ op: "fights.file" }), stored: false });
      this.notice = "Another tab changed or deleted this fight meanwhile. Yours carries on here as a separate copy.";
    }
  }

  /** @param {FightView} view */
  #show(view) {
    this.rules = view.rules ?? this.rules;
    const known = new Map([...this.cards, ...view.cards.map((card) => /** @type {const} */ ([card.name, card]))]);
    this.cards = new Map(view.names.map((name) => [name, /** @type {Card} */ (known.get(name))]));
    this.view = view;
    this.dispatchEvent(new Event("change"));
  }
}

export const session = new Session();
