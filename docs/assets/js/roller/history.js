// A roller's last results. They are kept as links, so they read as they did then.

import { recall, remember } from "../storage/prefs.js";
import { button, fill, fold, h } from "../ui/dom.js";

const LENGTH = 20;
/** How much of a headline an entry keeps. */
const SIGNS = 2;
/** Release 1.0 stored this for anyone who was not dying, however badly hurt. */
const SAYS_NOTHING = "Alive";

/** @typedef {{title: string, fate: string, time: number, link: string}} Entry */

export class History {
  #list = h("ol", { class: "crit-history" });
  element = fold("History", this.#list);
  /** @type {Entry[]} Those that storage refused. */
  #unsaved = [];

  /**
   * @param {string} system
   * @param {(link: string) => unknown} show
   */
  constructor(system, show) {
    this.name = `history:${system}`;
    this.show = show;
    this.element.addEventListener("toggle", () => this.#draw());
    this.#draw();
  }

  /** Read afresh each time, since another tab or a restored backup may have added some. */
  get #entries() {
    const all = [...recall(this.name, /** @type {Entry[]} */ ([])), ...this.#unsaved];
    return [...new Map(all.map((entry) => [entry.time + entry.link, entry])).values()]
      .sort((one, other) => other.time - one.time)
      .slice(0, LENGTH);
  }

  /**
   * @param {Displayed} result
   * @param {Displayed} [replaced] the result that this one answers or corrects
   */
  add(result, replaced) {
    if (!result.link) return;
    const before = this.#entries;
    const index = replaced?.fixed ? -1 : before.findIndex(({ link }) => link === replaced?.link);
    const fate = (result.outcome.glance.headline ?? [])
      .slice(0, SIGNS)
      .map(({ text }) => text)
      .join(" · ");
    const entry = { title: result.title, fate, time: before[index]?.time ?? Date.now(), link: result.link };
    const entries =
      index < 0 ? [entry, ...before].slice(0, LENGTH) : before.map((old, at) => (at === index ? entry : old));
    this.#unsaved = remember(this.name, entries) ? [] : entries;
    this.#draw(entries);
  }

  /**
   * What tells a roll from another with the same dice. Answers and corrections do not change it.
   * @param {Displayed} result
   */
  idOf({ link }) {
    return String(this.#entries.find((entry) => entry.link === link)?.time ?? link ?? "");
  }

  #draw(entries = this.#entries) {
    this.element.hidden = !entries.length;
    if (!this.element.open) return;
    fill(
      this.#list,
      entries.map(({ title, fate, time, link }) => {
        const clock = new Date(time).toTimeString().slice(0, 5);
        return h(
          "li",
          {},
          button(title, () => this.show(link), { class: "crit-plain" }),
          " ",
          h(
            "span",
            { class: "crit-faint" },
            [![title, SAYS_NOTHING].includes(fate) && fate, clock].filter(Boolean).join(", "),
          ),
        );
      }),
    );
  }
}
