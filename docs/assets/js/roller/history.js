// A roller's last results. They are kept as links, so they read as they did then.

import { engine } from "../engine.js";
import { recall, remember } from "../storage/prefs.js";
import { button } from "../ui/parts.js";
import { html, repeat } from "../ui/view.js";

const LENGTH = 20;
/** How much of a headline an entry keeps. */
const SIGNS = 2;
/** Release 1.0 stored this for anyone who was not dying, however badly hurt. */
const SAYS_NOTHING = "Alive";

/** @typedef {{title: string, fate: string, time: number, link: string}} Entry */

export class History {
  #roller;
  /** @type {Entry[]} The latest first. */
  #entries = [];
  /** @type {Entry[]} Those that storage refused. */
  #unsaved = [];
  #isOpen = false;

  /** @param {import("./roller.js").Roller} roller */
  constructor(roller) {
    this.#roller = roller;
  }

  get #key() {
    return `history:${this.#roller.system}`;
  }

  /** Reads the entries afresh, since another tab or a restored backup may have added some. */
  load() {
    const all = [...recall(this.#key, /** @type {Entry[]} */ ([])), ...this.#unsaved];
    const entries = [...new Map(all.map((entry) => [entry.time + entry.link, entry])).values()];
    return (this.#entries = entries.sort((one, other) => other.time - one.time).slice(0, LENGTH));
  }

  /**
   * @param {Displayed} result
   * @param {Displayed} [replaced] the result that this one answers or corrects
   */
  add(result, replaced) {
    if (!result.link) return;
    const before = this.load();
    const index = replaced?.fixed ? -1 : before.findIndex(({ link }) => link === replaced?.link);
    const fate = (result.outcome.glance.headline ?? [])
      .slice(0, SIGNS)
      .map(({ text }) => text)
      .join(" · ");
    const entry = { title: result.title, fate, time: before[index]?.time ?? Date.now(), link: result.link };
    this.#entries =
      index < 0 ? [entry, ...before].slice(0, LENGTH) : before.map((old, at) => (at === index ? entry : old));
    this.#unsaved = remember(this.#key, this.#entries) ? [] : this.#entries;
  }

  /**
   * What tells a roll from another with the same dice. Answers and corrections do not change it.
   * @param {Displayed} result
   */
  idOf({ link }) {
    return String(this.load().find((entry) => entry.link === link)?.time ?? link ?? "");
  }

  view() {
    const toggled = (/** @type {{target: HTMLDetailsElement}} */ { target }) => {
      this.#isOpen = target.open;
      this.load();
      this.#roller.draw();
    };
    const entries = repeat(
      this.#isOpen ? this.#entries : [],
      ({ time }) => time,
      (entry) => this.#entryView(entry),
    );
    return html`<details class="crit-fold" ?hidden=${!this.#entries.length} @toggle=${toggled}>
      <summary>History</summary>
      <ol class="crit-history">${entries}</ol>
    </details>`;
  }

  /** @param {Entry} entry */
  #entryView({ title, fate, time, link }) {
    const roller = this.#roller;
    const show = async () => {
      if (await roller.showEarlier(engine.call({ op: "rolls.shared", link, system: roller.system })))
        roller.reveal("stage", "nearest");
    };
    const about = [![title, SAYS_NOTHING].includes(fate) && fate, new Date(time).toTimeString().slice(0, 5)];
    return html`<li>${button(title, show, { kind: "crit-plain" })}
      <span class="crit-faint">${about.filter(Boolean).join(", ")}</span></li>`;
  }
}
