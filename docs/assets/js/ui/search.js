// <crit-search>: finds rows, where the theme's search does not reach.

import { button, fill, h, Widget } from "./dom.js";
import { labelled } from "./form.js";

/** @typedef {{title: string, source: string, text: string, go: string | (() => unknown)}} Entry */

const MOST_HITS = 30;

/** @param {string} text */
function folded(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/** @returns {Entry[]} the rows that are written into the page */
function pageRows() {
  return [...document.querySelectorAll("[data-source] [data-row] [id]")].map((title) => ({
    title: title.textContent ?? "",
    source: `${title.closest("[data-source]")?.getAttribute("data-source")}, ${title.closest("tr")?.firstElementChild?.firstChild?.textContent}`,
    text: title.parentElement?.textContent ?? "",
    go: `#${title.id}`,
  }));
}

export class RowSearch extends Widget {
  /** What to search. */
  entries = pageRows;

  build() {
    const input = h("input", { type: "search", autocomplete: "off", placeholder: "A wound, an effect, a word" });
    const count = h("p", { class: "crit-faint", "aria-live": "polite" });
    const hits = h("ul", { class: "crit-hits" });
    input.addEventListener("input", () => {
      const found = this.#find(input.value);
      const more = found.length > MOST_HITS ? `; the first ${MOST_HITS} are shown` : "";
      count.textContent = input.value.trim() && `${found.length} ${found.length === 1 ? "row" : "rows"} found${more}.`;
      fill(
        hits,
        found.slice(0, MOST_HITS).map(({ title, source, go }) => {
          const link =
            typeof go === "string" ? h("a", { href: go }, title) : button(title, go, { class: "crit-plain" });
          return h("li", {}, link, " ", h("span", { class: "crit-faint" }, source));
        }),
      );
    });
    this.append(labelled(this.getAttribute("label") ?? "Search the rows", input), count, hits);
  }

  /**
   * Rows with every word, those with the words in their title first.
   * @param {string} query
   */
  #find(query) {
    const words = folded(query).split(/\s+/).filter(Boolean);
    /** @param {string} text */
    const holds = (text) => {
      const plain = folded(text);
      return words.every((word) => plain.includes(word));
    };
    const found = words.length ? this.entries().filter((entry) => holds(`${entry.source} ${entry.text}`)) : [];
    return [...found.filter((entry) => holds(entry.title)), ...found.filter((entry) => !holds(entry.title))];
  }
}
