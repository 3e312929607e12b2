// The open fight, which is the same in every tab: critcore runs it, and this saves it after every action.

import { engine } from "../engine.js";
import { Conflict, newId, storageTrouble } from "../storage/database.js";
import { library } from "../tables/library.js";
import { ownSystems } from "../ui/own.js";
import {
  destroyFight,
  listFights,
  readBoard,
  readFight,
  removeFight,
  touchFight,
  writeBoard,
  writeFight,
} from "./store.js";

const CHANNEL = "critcore-fights";

/** @param {unknown} error */
export function unreadFights(error) {
  return `${storageTrouble(error)}, so your saved fights cannot be read.`;
}

/** Fires "change" when there is something new to draw. */
class Session extends EventTarget {
  /** @type {FightView | undefined} */
  view;
  /** @type {FightRules | undefined} */
  rules;
  /** @type {Map<string, Card>} */
  cards = new Map();
  /** @type {LogEntry[]} One for each event, undone or not. */
  #entries = [];
  /** Why the fight is not saved; empty while it is. */
  trouble = "";
  /** Why the saved fights could not be looked at; empty if they could. */
  unread = "";
  /** Something that happened to the saved fight, which the game master should know. */
  notice = "";
  id = "";
  /** Counts the fights opened, so that an action meant for one never reaches the next. */
  opened = 0;

  #revision = 0;
  /** @type {SavedFight["events"]} All of them, so that the fight outlives a failure of storage or of Python. */
  #events = [];
  /** How many of the events are safely stored. */
  #stored = 0;
  /** When a fight was last used, as far as this tab has seen. */
  #seen = 0;
  #pythonForgot = false;
  /** Whether another fight has gone on from this one. */
  #isPast = false;
  /** @type {string[]} The keys of the user's own sets, among which the fight finds its table as mended. */
  #sets = [];
  #tablesChanged = false;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #channel = new BroadcastChannel(CHANNEL);

  constructor() {
    super();
    const refresh = () => void (this.view && this.refresh().catch(() => {}));
    this.#channel.onmessage = () => this.trouble || refresh();
    library.addEventListener("change", () => {
      this.#tablesChanged = true;
      if (document.querySelector("crit-fight")) refresh();
    });
    // iOS gives no warning before it drops a page, so an unsaved fight is tried again whenever it is left.
    document.addEventListener("visibilitychange", () => this.trouble && refresh());
    engine.addEventListener("change", () => (this.#pythonForgot ||= engine.state === "failed"));
    addEventListener("beforeunload", (event) => this.trouble && event.preventDefault());
  }

  get title() {
    if (!this.view) return "none";
    const { name, time, names } = this.view;
    return `${name}. ${this.rules?.form.name}, ${time.toLowerCase()}: ${names.slice(0, 4).join(", ") || "no one yet"}`;
  }

  get log() {
    return this.#entries.slice(0, this.view?.header.head);
  }

  /** The open fight as its file holds it. */
  get saved() {
    return /** @type {SavedFight} */ ({ ...this.view?.header, events: this.#events });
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

  /** Saves the fight if that failed before, or else follows whatever other tabs have done. */
  refresh() {
    return this.#inTurn(async () => {
      this.#tablesChanged = true; // A page that was asleep has heard nothing.
      if (this.trouble) {
        await this.#save();
        this.#changed();
      }
      await this.#catchUp();
    });
  }

  /** @param {boolean} isNeeded only a fight in an own system looks among them */
  async #listSets(isNeeded) {
    this.#tablesChanged = false;
    return (this.#sets = isNeeded ? (await ownSystems()).own.map(({ key }) => key) : []);
  }

  async #catchUp() {
    if (this.#pythonForgot && this.view) await this.#load(this.saved);
    await this.#followOthers();
    if (!this.#tablesChanged || !this.view) return;
    const sets = await this.#listSets(!!this.view.header.setup.rules);
    const view = await engine.call({ op: "fights.refresh", sets });
    if (JSON.stringify(view.rules) === JSON.stringify(this.rules)) return;
    this.#take(view);
    this.#changed();
  }

  async #followOthers() {
    if (this.trouble) return;
    let records;
    try {
      records = (await listFights()).present;
      this.unread = "";
    } catch (error) {
      this.unread = unreadFights(error);
      return;
    }
    const own = records.find(({ id }) => id === this.id);
    const record = own && records[0].updated <= this.#seen ? own : records[0];
    this.#seen = records[0]?.updated ?? 0;
    if (record && !this.view) await this.#glimpse(record).catch(() => {});
    if (record && (record.id !== this.id || record.revision !== this.#revision)) await this.#read(record.id);
    // A fight that has vanished without having been deleted is stored again by the next action.
    else if (!record && this.view && (await listFights()).removed.some(({ id }) => id === this.id)) this.#close();
  }

  /**
   * Shows a fight as it was last drawn, while Python starts. Its revision stays 0, so it is read before any action.
   * @param {FightRecord} record
   */
  async #glimpse(record) {
    const view = await readBoard(record);
    if (!view) return;
    const { events } = (await readFight(record.id)).saved;
    this.#become(record.id);
    this.#take({ ...view, events });
    this.#changed();
  }

  /** @param {SavedFight} saved */
  async #load(saved) {
    const sets = await this.#listSets(!!saved.setup?.rules);
    const view = await engine.call({ op: "fights.load", text: JSON.stringify(saved), stored: true, sets });
    this.#pythonForgot = false;
    return view;
  }

  /** @param {string} id */
  async #read(id) {
    const { record, saved } = await readFight(id);
    const view = await this.#load(saved);
    if (id !== this.id) this.#become(id);
    this.#isPast = (await listFights()).present.some(({ header }) => header.setup.follows === id);
    if (this.#isPast) this.notice = `The party has gone on since, and changes here do not reach it. See Other fights.`;
    [this.#revision, this.#events, this.#stored, this.trouble] = [record.revision, saved.events, view.start, ""];
    this.#take(view);
    this.#changed();
  }

  /** @param {string} id */
  #become(id) {
    [this.id, this.#revision, this.#events, this.#stored, this.trouble, this.notice] = [id, 0, [], 0, "", ""];
    this.#isPast = false;
    this.opened++;
  }

  #close() {
    this.#become("");
    this.view = this.rules = undefined;
    this.#changed();
  }

  /**
   * Asks critcore about the fight as it now stands.
   * @template {`fights.${"preview" | "critical" | "aftermath" | "history" | "log"}`} Op
   * @param {{op: Op} & Takes<Op>} request
   */
  ask(request) {
    return this.#inTurn(async () => {
      await this.#catchUp();
      return engine.call(request);
    });
  }

  /**
   * Takes one of Fight's actions and saves it, unless critcore first wants a die.
   * @param {number} opened which fight it is meant for
   * @param {Action} action
   * @param {object} [args]
   * @param {{dice?: DiceGiven | Die[], mark?: string}} [dice]
   */
  act(opened, action, args = {}, dice = {}) {
    return this.#inFight(opened, async () => {
      const reply = await engine.call({ op: "fights.act", action, arguments: args, sets: this.#sets, ...dice });
      if ("want" in reply) return reply;
      if (!this.#isPast) this.notice = "";
      this.#take(reply);
      await this.#save();
      this.#changed();
      return reply;
    });
  }

  /**
   * Goes on to the next fight, unless critcore first wants a die.
   * @param {number} opened
   * @param {string} name
   * @param {{dice?: DiceGiven}} dice
   */
  next(opened, name, dice) {
    return this.#inFight(opened, async () => {
      const reply = await engine.call({ op: "fights.next_fight", name, follows: this.id, sets: this.#sets, ...dice });
      if (!("want" in reply)) await this.#begin(reply);
      return reply;
    });
  }

  /**
   * @template T
   * @param {number} opened
   * @param {() => Promise<T>} task
   */
  #inFight(opened, task) {
    return this.#inTurn(async () => {
      await this.#catchUp();
      if (opened !== this.opened) throw new Error("Nothing was done: another tab has opened a different fight.");
      return task();
    });
  }

  /**
   * @param {string} system
   * @param {string} name
   */
  start(system, name) {
    return this.#adopt(() => engine.call({ op: "fights.start", system, name }));
  }

  /** @param {string} text a saved fight, which is added beside the others */
  import(text) {
    return this.#adopt((sets) => engine.call({ op: "fights.load", text, stored: false, sets }));
  }

  /** @param {string} id */
  open(id) {
    return this.#inTurn(async () => {
      await this.#read(id);
      await touchFight(id).catch(() => {}); // Then it is open in this tab alone.
      this.#seen = (await listFights()).present[0]?.updated ?? 0;
      this.#channel.postMessage(id);
    });
  }

  /** @type {import("../storage/bin.js").Bin} */
  bin = {
    remove: (id) => this.#rearrange(() => removeFight(id), id),
    destroy: (id) => this.#rearrange(() => destroyFight(id), id),
    putBack: (id) => this.#rearrange(() => touchFight(id)),
  };

  /**
   * @param {() => Promise<unknown>} change
   * @param {string} [gone] the fight that it takes away
   */
  async #rearrange(change, gone) {
    await this.#inTurn(async () => {
      await change();
      if (gone === this.id) this.#close();
    });
    await this.announce();
  }

  /** Has every tab look at the saved fights again. */
  async announce() {
    this.#channel.postMessage("");
    await this.refresh().catch(() => {}); // The Fight page says why a fight does not open.
    this.#changed();
  }

  /** Every fight for a backup, with the open one as it stands here if it is not saved. */
  async everything() {
    /** @type {StoredFight[]} */
    const fights = this.trouble ? [{ id: this.id, title: this.title, updated: Date.now(), saved: this.saved }] : [];
    try {
      for (const { id, title, updated } of (await listFights()).present) {
        if (!this.trouble || id !== this.id) fights.push({ id, title, updated, saved: (await readFight(id)).saved });
      }
      return { fights, unread: "" };
    } catch (error) {
      return { fights, unread: unreadFights(error) };
    }
  }

  /** @param {(sets: string[]) => Promise<FightView>} open */
  #adopt(open) {
    return this.#inTurn(async () => this.#begin(await open(await this.#listSets(true))));
  }

  /** @param {FightView} view of a fight that is not stored yet */
  async #begin(view) {
    this.#pythonForgot = false;
    this.#become(newId());
    this.#take(view);
    await this.#save();
    this.#changed();
  }

  async #save() {
    try {
      await writeFight({ id: this.id, revision: this.#revision, title: this.title }, this.saved, this.#stored);
      [this.#revision, this.#stored, this.trouble] = [this.#revision + 1, this.#events.length, ""];
      this.#channel.postMessage(this.id);
    } catch (error) {
      if (!(error instanceof Conflict)) {
        this.trouble = `${storageTrouble(error)}, so this fight is not being saved.`;
        return;
      }
      [this.id, this.#revision, this.#stored] = [newId(), 0, 0];
      this.notice = "This fight was changed or deleted elsewhere meanwhile. Yours carries on as a separate copy.";
      await this.#save();
    }
  }

  /** @param {FightView} view */
  #take(view) {
    this.#events = [...this.#events.slice(0, view.start), ...view.events];
    this.#entries = [...this.#entries.slice(0, this.#events.length - view.log.length), ...view.log];
    this.#stored = Math.min(this.#stored, view.start);
    this.rules = view.rules ?? this.rules;
    const known = new Map([...this.cards, ...view.cards.map((card) => /** @type {const} */ ([card.name, card]))]);
    this.cards = new Map(view.names.map((name) => [name, /** @type {Card} */ (known.get(name))]));
    this.view = view;
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
    if (!this.view || !this.#revision || this.trouble) return;
    const { latest: _latest, result: _result, ...view } = this.view;
    const whole = { ...view, rules: this.rules, cards: [...this.cards.values()], start: 0, events: [], log: [] };
    writeBoard({ id: this.id, revision: this.#revision, view: whole }).catch(() => {});
  }
}

export const session = new Session();
