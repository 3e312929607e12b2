// A roller's last results. Those from earlier visits are kept as links, so they read as they did then.

import { engine } from "../engine.js";
import { button, fill, fold, h } from "../ui/dom.js";
import { recall, remember } from "../ui/prefs.js";

const LENGTH = 20;

/** @typedef {{title: string, fate: string, time: number, link: string}} Entry */

/** @type {Map<string, Result>} This visit's results by link, which can still be answered and changed. */
const live = new Map();

export class History {
  #list = h("ol", { class: "crit-history" });
  element = fold("History", this.#list);

  /**
   * @param {string} system
   * @param {(result: Promise<Result>) => unknown} show
   */
  constructor(system, show) {
    this.name = `history:${system}`;
    this.show = show;
    /** @type {Entry[]} */
    this.entries = recall(this.name, []);
    this.element.addEventListener("toggle", () => this.#draw());
    this.#draw();
  }

  /**
   * @param {Result} result
   * @param {Result} [replaced] the result that this one answers or corrects
   */
  add(result, replaced) {
    if (!result.link) return;
    const entry = { title: result.title, fate: result.outcome.glance.fate, time: Date.now(), link: result.link };
    const index = this.entries.findIndex(({ link }) => link === replaced?.link);
    this.entries = [entry, ...this.entries.filter((_, other) => other !== index)].slice(0, LENGTH);
    live.set(result.link, result);
    if (live.size > 5 * LENGTH) live.delete(live.keys().next().value ?? "");
    remember(this.name, this.entries);
    this.#draw();
  }

  #draw() {
    this.element.hidden = !this.entries.length;
    if (!this.element.open) return;
    fill(
      this.#list,
      this.entries.map(({ title, fate, time, link }) => {
        const open = () => this.show(Promise.resolve(live.get(link) ?? engine.call({ op: "rolls.shared", link })));
        const clock = new Date(time).toTimeString().slice(0, 5);
        return h(
          "li",
          {},
          button(title, open, { class: "crit-plain" }),
          " ",
          h("span", { class: "crit-faint" }, [fate !== title && fate, clock].filter(Boolean).join(", ")),
        );
      }),
    );
  }
}
