// <crit-search>: a box and its hits. Whoever makes one gives it the entries to search.

import { field } from "./fields.js";
import { Query } from "./matching.js";
import { button, counted } from "./parts.js";
import { html, repeat } from "./view.js";
import { Widget } from "./widget.js";

/** @typedef {import("./matching.js").Entry} Entry */

const PAGE = 20;
const EXCERPT_WORDS = 22;

/**
 * The line that has most of the query, cut to a few words round it, with those marked.
 * @param {string} text
 * @param {Query} query
 */
function excerpt(text, query) {
  const lines = text.split("\n");
  const counts = lines.map((line) => query.count(line));
  const words = lines[counts.indexOf(Math.max(...counts))].split(" ");
  const first = words.findIndex((word) => query.count(word));
  const start = Math.max(0, Math.min(first - 6, words.length - EXCERPT_WORDS));
  const shown = words.slice(start, start + EXCERPT_WORDS);
  return [
    start > 0 && "… ",
    ...shown.flatMap((word) => [query.count(word) ? html`<mark>${word}</mark>` : word, " "]),
    start + shown.length < words.length && "…",
  ];
}

/**
 * @param {Entry} entry
 * @param {Query} query
 */
function hitView({ title, source, text, go }, query) {
  const words = html`<b>${title}</b> <span class="crit-faint">${source}</span> <span>${excerpt(text, query)}</span>`;
  return html`<li>${typeof go === "string" ? html`<a href=${go}>${words}</a>` : button(words, go)}</li>`;
}

export class RowSearch extends Widget {
  label = "";
  /** @type {() => Entry[] | Promise<Entry[]>} */
  entries = () => [];
  /** @type {(() => void) | undefined} What its Close button does, if it has one. */
  close;
  /** Said beside the count while some entries are still to come. */
  waiting = "";
  #words = "";
  /** @type {Entry[]} */
  #found = [];
  /** How many hits of each kind are on show. */
  #limits = { rows: PAGE, prose: PAGE };

  /** @param {AbortSignal} signal */
  watch(signal) {
    // On the window, because navigation.js lets no key into a dialog's own listeners.
    addEventListener("keydown", (event) => this.#step(event), { signal, capture: true });
  }

  view() {
    const submit = async (/** @type {Event} */ event) => {
      event.preventDefault();
      if (await this.find()) this.#stops[1]?.click();
    };
    /** @param {string} id */
    const input = (id) => html`<input id=${id} type="search" autocomplete="off" autocapitalize="off" enterkeyhint="go"
      placeholder="A wound, an effect, a word" @input=${() => this.find()} />`;
    const { length } = this.#found;
    const count = length ? `${counted(length, "hit")}. ${this.waiting}` : this.waiting || "Nothing found.";
    return html`<form role="search" @submit=${submit}>
        ${field(this.label, input)}${this.close && button("Close", this.close, { kind: "crit-close" })}
      </form>
      <p class="crit-faint" aria-live="polite">${this.#words.trim() && count.trim()}</p>
      ${this.error.view()}
      <div tabindex="-1">
        ${this.#hitsView("rows")}
        ${this.#found.some(({ prose }) => prose) && html`<p class="crit-title">Elsewhere</p>`}
        ${this.#hitsView("prose")}
      </div>`;
  }

  /** @param {"rows" | "prose"} kind */
  #hitsView(kind) {
    const query = new Query(this.#words);
    const found = this.#found.filter(({ prose }) => !!prose === (kind === "prose"));
    const hits = repeat(
      found.slice(0, this.#limits[kind]),
      (entry) => entry,
      (entry) => hitView(entry, query),
    );
    const showMore = () => {
      this.#limits[kind] += PAGE;
      this.draw();
    };
    return html`${found.length > 0 && html`<ul class="crit-hits">${hits}</ul>`}
      ${found.length > this.#limits[kind] && button(`Show more of the ${found.length}`, showMore)}`;
  }

  /**
   * Searches for what is in the box. Call it again when the entries have changed.
   * @returns {Promise<boolean>} whether it could search
   */
  find() {
    return this.error.attempt(async () => {
      const entries = await this.entries();
      const words = this.querySelector("input")?.value ?? "";
      const found = new Query(words).find(entries);
      // Entries that come late must not push a hit that is on show off the list.
      const added = this.#found.length && Math.max(0, found.length - this.#found.length);
      for (const kind of /** @type {const} */ (["rows", "prose"]))
        this.#limits[kind] = words === this.#words ? this.#limits[kind] + added : PAGE;
      [this.#words, this.#found] = [words, found];
      this.draw();
    });
  }

  /** The box, then each hit. */
  get #stops() {
    return [.../** @type {NodeListOf<HTMLElement>} */ (this.querySelectorAll("input, .crit-hits > li > *"))];
  }

  /** @param {KeyboardEvent} event */
  #step(event) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const place = by ? this.#stops.findIndex((stop) => stop === event.target) : -1;
    if (!by || place < 0) return;
    event.preventDefault();
    this.#stops[place + by]?.focus();
  }
}
