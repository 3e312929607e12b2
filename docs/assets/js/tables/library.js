// The user's own tables: stored in IndexedDB, and handed to critcore when they are needed.

import { engine } from "../engine.js";
import { answer, Conflict, newId, putRevision, storageTrouble, transact } from "../ui/database.js";
import { reason } from "../ui/dom.js";

/** Fires "change" when the sets change, here or in another tab. */
class Library extends EventTarget {
  /** Why some sets are not saved; empty while all are. */
  trouble = "";

  /** @type {Map<string, TableSet>} Sets that storage refused. They work until the page is closed. */
  #unsaved = new Map();
  /** @type {WeakMap<TableSet, Promise<InstalledSet>>} */
  #installs = new WeakMap();
  /** @type {Map<string, TableSet>} */
  #known = new Map();
  #channel = new BroadcastChannel("critcore-tables");

  constructor() {
    super();
    this.#channel.onmessage = () => this.dispatchEvent(new Event("change"));
    engine.addEventListener("change", () => engine.state === "failed" && (this.#installs = new WeakMap()));
    addEventListener("beforeunload", (event) => this.trouble && event.preventDefault());
  }

  /** All sets by name. One that has not changed is the same object as last time. */
  async list() {
    /** @type {TableSet[]} */
    const stored = await transact(["tables"], "readonly", (tables) => answer(tables.getAll())).catch(() => []);
    const current = stored.map(
      (set) => (this.#known.get(set.id)?.revision === set.revision && this.#known.get(set.id)) || set,
    );
    this.#known = new Map(current.map((set) => [set.id, set]));
    return [...new Map([...this.#known, ...this.#unsaved]).values()].sort((one, other) =>
      String(one.name).localeCompare(other.name),
    );
  }

  /**
   * Makes a set rollable.
   * @param {TableSet} record
   * @returns {Promise<InstalledSet>}
   */
  install(record) {
    const install = this.#installs.get(record) ?? engine.call({ op: "tables.install", record });
    this.#installs.set(record, install);
    return install;
  }

  /** @returns {Promise<InstalledSet[]>} every set that critcore can read */
  async installed() {
    const installs = await Promise.allSettled((await this.list()).map((record) => this.install(record)));
    return installs.flatMap((install) => (install.status === "fulfilled" ? [install.value] : []));
  }

  /**
   * Saves a new set, or the next revision of one. If another tab changed it meanwhile, both versions are kept.
   * @param {Omit<TableSet, "id" | "revision">} content
   * @param {{id: string, revision: number}} [of]
   * @returns {Promise<string>} the id it was saved under
   */
  async save(content, { id, revision } = { id: newId(), revision: 0 }) {
    const record = { ...content, id, revision };
    try {
      await transact(["tables"], "readwrite", (tables) => putRevision(tables, record));
      this.#unsaved.delete(id);
    } catch (error) {
      if (error instanceof Conflict) {
        this.#unsaved.delete(id);
        return this.save({ ...content, name: `${content.name} (copy)` });
      }
      this.#unsaved.set(id, record);
      this.trouble = `${storageTrouble(error)}, so your latest tables are not saved.`;
    }
    this.#changed();
    return id;
  }

  /**
   * Adds a backup's sets, except those that are here already.
   * @param {TableSet[]} sets
   */
  async restore(sets) {
    /** @param {TableSet} set */
    const content = ({ name, files, dice }) => JSON.stringify([name, files, dice]);
    const present = new Set((await this.list()).map(content));
    const missing = sets.filter((set) => !present.has(content(set)));
    for (const set of missing) await this.save(set);
    return missing.length;
  }

  /** @param {string} id */
  async delete(id) {
    const wasUnsaved = this.#unsaved.delete(id);
    await transact(["tables"], "readwrite", async (tables) => void tables.delete(id)).catch((error) => {
      if (!wasUnsaved) throw new Error(`It could not be deleted: ${reason(error)}`);
    });
    this.#changed();
  }

  #changed() {
    if (!this.#unsaved.size) this.trouble = "";
    this.#channel.postMessage("change");
    this.dispatchEvent(new Event("change"));
  }
}

export const library = new Library();
