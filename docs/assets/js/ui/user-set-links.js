// <crit-own as="VIEW">: links to the user's sets among the systems, on the home page and the Tables list.
// With `one` there is room for only one link. It asks nothing of Python, which the first roll needs.

import { baseOf, library, tablesOf } from "../tables/library.js";
import { isSinglePage, myTablesAddress, pageAddress, setAddress } from "./addresses.js";
import { counted, heading, levelOf } from "./parts.js";
import { isSystem } from "./user-systems.js";
import { html, repeat, toElement } from "./view.js";
import { Widget } from "./widget.js";

/** A set with more tables than this is listed without the rest. */
const MOST_TABLES = 24;

/** @type {Record<string, (set: TableSet, host: Element) => View>} A set, as each kind of list shows it. */
const VIEWS = {
  links: (set) => html`<a href=${setAddress(set.id)}>${set.name}</a>`,
  tiles: (set) => {
    const tables = tablesOf(set);
    const size = tables.length === 1 ? counted(tables[0].rows, "row") : counted(tables.length, "table");
    return html`<a href=${setAddress(set.id)}><b>${set.name}</b> <span>Your own, with ${size}.</span></a>`;
  },
  shelves: (set, host) => {
    const tables = tablesOf(set);
    const links = tables
      .slice(0, MOST_TABLES)
      .map(({ table, title }) => html`<a href=${setAddress(set.id, "table", table)}>${title}</a>`);
    const left = tables.length - links.length;
    const rest = left > 0 && html`<a href=${setAddress(set.id)}>${left} more</a>`;
    return html`${heading(levelOf(host), VIEWS.links(set, host), "crit-shelf")}
      <div class="crit-contents"><p>${links}${rest}</p></div>`;
  },
};

/**
 * Adds the tables that house rules bring to their system's published list.
 * @param {TableSet[]} sets
 */
function listHouseTables(sets) {
  for (const old of document.querySelectorAll(".crit-contents > [data-house]")) old.remove();
  for (const set of sets.filter(baseOf)) {
    const system = baseOf(set);
    const contents = document.getElementById(`tables:${system}`)?.nextElementSibling;
    const listed = [...(contents?.querySelectorAll("a") ?? [])].map(({ href }) => href);
    const links = tablesOf(set).flatMap(({ table, title }) => {
      const place = `#table:${system}:${table}`;
      if (listed.some((href) => href.endsWith(place) || href.endsWith(`/${system}/${table}/`))) return [];
      return html`<a href=${pageAddress(isSinglePage ? place : `systems/${system}/${place}`)}>${title}</a>`;
    });
    if (links.length) contents?.append(toElement(html`<p data-house><b>Yours</b>${links}</p>`));
  }
}

export class UserSetLinks extends Widget {
  /** @type {TableSet[]} */
  #sets = [];

  /** @param {AbortSignal} signal */
  watch(signal) {
    library.addEventListener("change", () => this.#load(), { signal });
    addEventListener("pageshow", ({ persisted }) => persisted && this.#load(), { signal });
    this.#load();
  }

  async #load() {
    const { present } = await library.list();
    if (this.getAttribute("as") === "shelves") listHouseTables(present);
    this.#sets = present.filter(isSystem);
    this.draw();
  }

  view() {
    if (this.hasAttribute("one") && this.#sets.length > 1) return html`<a href=${myTablesAddress}>My tables</a>`;
    return repeat(
      this.#sets,
      ({ id }) => id,
      (set) => VIEWS[this.getAttribute("as") ?? "links"](set, this),
    );
  }
}
