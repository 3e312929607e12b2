// This browser's house rules: the sets in the library that extend a system. critcore has them before any other call.

import { engine } from "../engine.js";
import { baseOf, library } from "../tables/library.js";

/** @typedef {() => Promise<void>} Undo */

/** @param {SetContent[]} sets */
function pastesOf(sets) {
  return Object.fromEntries(sets.flatMap(({ pastes = {} }) => Object.entries(pastes)));
}

/** @param {SetContent[]} sets */
function patchesOf(sets) {
  return sets.map(({ data }) => data);
}

/**
 * Whether one set in place of another loses a whole table or someone's own file, and not merely a row's last change.
 * @param {SetContent} old
 * @param {SetContent} next
 */
function isLoss(old, next) {
  const rowsOf = (/** @type {SetContent} */ set, /** @type {string} */ id) => set.data.tables?.[id]?.rows ?? [];
  const lost = Object.keys(old.data.tables ?? {}).flatMap((id) => {
    const kept = new Set(Object.values(rowsOf(next, id)).map((row) => JSON.stringify(row)));
    return Object.values(rowsOf(old, id)).filter((row) => !kept.has(JSON.stringify(row)));
  });
  return lost.length > 1 || old.files[0]?.name !== next.files[0]?.name;
}

/** Fires "change" once critcore has been sent house rules that differ from the last. */
class House extends EventTarget {
  /** @type {TableSet[]} Oldest first, which is the order in which they apply. */
  #sets = [];
  /** @type {Map<string, Promise<HouseRules>>} */
  #views = new Map();
  /** @type {Promise<void>} */
  #reading = Promise.resolve();

  constructor() {
    super();
    library.addEventListener("change", () => this.#look());
    addEventListener("pageshow", ({ persisted }) => persisted && this.#look());
    this.#look();
  }

  #look() {
    this.#reading = this.#reading.then(async () => {
      const sets = (await library.list()).present.filter(baseOf).sort((one, other) => (one.id < other.id ? -1 : 1));
      const isSame = JSON.stringify(patchesOf(sets)) === JSON.stringify(patchesOf(this.#sets));
      this.#sets = sets;
      if (isSame) return;
      this.#views.clear();
      engine.prepare({ op: "house.install", patches: patchesOf(sets) });
      this.dispatchEvent(new Event("change"));
    });
    engine.hold(this.#reading);
  }

  /** Settles once the sets are those in storage. */
  get read() {
    return this.#reading;
  }

  /** @param {string} system */
  setsOf(system) {
    return this.#sets.filter((set) => baseOf(set) === system);
  }

  /**
   * Calls back whenever a system's house rules change, and at once if it has any. Without any, nothing is asked.
   * @param {string} system
   * @param {AbortSignal} signal
   * @param {(has: boolean) => unknown} changed
   */
  follow(system, signal, changed) {
    let seen = "[]";
    const look = () => {
      const now = JSON.stringify(patchesOf(this.setsOf(system)));
      if (now !== seen) changed((seen = now) !== "[]");
    };
    this.addEventListener("change", look, { signal });
    look();
  }

  /**
   * How a system differs from its pages.
   * @param {string} system
   */
  view(system) {
    const view = this.#views.get(system) ?? engine.call({ op: "house.rules", system });
    this.#views.set(system, view);
    return view;
  }

  /**
   * @param {string} system
   * @param {Takes<"house.change">["patch"]} patch
   * @param {SetContent["pastes"]} [pastes] the texts that its tables were read from
   */
  async change(system, patch, pastes) {
    return this.#store(system, await engine.call({ op: "house.change", system, patch }), pastes);
  }

  /**
   * The texts that a system's empty places were last filled from.
   * @param {string} system
   */
  pastes(system) {
    return pastesOf(this.setsOf(system));
  }

  /**
   * Puts a backup's house rules in place of a system's, which go to the bin. It throws if storage refuses.
   * @param {string} system
   * @param {StoredSet[]} sets
   */
  async adopt(system, sets) {
    const present = this.setsOf(system);
    for (const { id } of present.slice(1)) await library.bin.remove(id);
    // Sets apply in the order of their ids.
    const first = present[0]?.id ?? sets[0].id;
    for (const [index, set] of sets.entries()) await library.restore({ pastes: {}, ...set }, first + "+".repeat(index));
    await this.#reading;
  }

  /**
   * Adds those of a backup's house rules that leave a system's own alone.
   * @param {string} system
   * @param {StoredSet[]} sets
   * @param {boolean} [overrule] whether the backup's also replace those that they differ from
   */
  async join(system, sets, overrule = false) {
    const { record, clashes } = await engine.call({ op: "house.join", system, patches: patchesOf(sets), overrule });
    const [{ id, name }] = this.setsOf(system);
    const pastes = { ...pastesOf(sets), ...this.pastes(system), ...(overrule && pastesOf(sets)) };
    if (record) await this.adopt(system, [{ ...record, id, name, pastes }]);
    return { isAdded: !!record, clashes };
  }

  /**
   * @param {Takes<"house.restore">} place
   */
  async restore(place) {
    return this.#store(place.system, await engine.call({ op: "house.restore", ...place }));
  }

  /** @param {string} system */
  restoreAll(system) {
    return this.#store(system, null);
  }

  /**
   * All of a system's house rules as one file.
   * @param {string} system
   */
  async file(system) {
    return (await engine.call({ op: "house.change", system, patch: {} }))?.files[0];
  }

  /**
   * Keeps one set, or none, in place of all that a system has.
   * @param {string} system
   * @param {SetContent | null} content
   * @param {SetContent["pastes"]} [pasted]
   * @returns {Promise<Undo>}
   */
  async #store(system, content, pasted) {
    await this.#reading;
    const before = this.setsOf(system);
    const pastes = { ...pastesOf(before), ...pasted };
    await this.#replace(system, content ? [{ ...content, pastes, name: before[0]?.name ?? content.name }] : []);
    return () => this.#replace(system, before);
  }

  /**
   * @param {string} system
   * @param {SetContent[]} contents
   */
  async #replace(system, contents) {
    const present = this.setsOf(system);
    for (const [index, content] of contents.entries())
      await library.save(
        { pastes: {}, ...content },
        present[index],
        !!present[index] && isLoss(present[index], content),
      );
    for (const { id } of present.slice(contents.length)) await library.bin.remove(id);
    await this.#reading;
  }
}

export const house = new House();
