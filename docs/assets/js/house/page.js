// <crit-house system="ID">: a system's empty places, the tables that fill them, and its house rules as a whole.
// With `table`, it stands after that table's rows, lets each be changed, and shows those that have been.

import { editRow } from "../rows/editor.js";
import { library } from "../tables/library.js";
import { button, Complaint, counted, fill, fold, h, list, reason, Widget } from "../ui/dom.js";
import { saveFile } from "../ui/files.js";
import { pageAddress } from "../ui/place.js";
import { pasteTable } from "./paste.js";
import { addPencils, badge, houseSheet, lowOf } from "./rows.js";
import { house } from "./rules.js";

/** @typedef {import("./rules.js").Undo} Undo */

export class HousePanel extends Widget {
  #system = "";
  #table = "";
  /** @type {[id: string, title: string][]} */
  #blanks = [];
  /** @type {HTMLTableSectionElement | null | undefined} The rows as they were published. */
  #published;
  /** @type {HTMLTableSectionElement | null | undefined} The rows on show. */
  #body;
  #waiting = h("p", { class: "crit-editing", role: "status" }, "Applying your house rules…");
  #content = h("div");
  #complaint = new Complaint();
  #notice = h("div", { class: "crit-toast crit-screen", role: "status" });
  /** @type {Promise<unknown>} */
  #drawing = Promise.resolve();
  #turn = 0;

  build() {
    [this.#system, this.#table] = [this.getAttribute("system") ?? "", this.getAttribute("table") ?? ""];
    this.#blanks = JSON.parse(this.getAttribute("data-blanks") ?? "[]");
    this.append(this.#content, this.#complaint.element, this.#notice);
    if (!this.#table) return this.#drawSystem();
    this.#body = this.#published = this.parentElement?.querySelector("table.crit-table")?.querySelector("tbody");
    if (this.#body) addPencils(this.#body, this.#prefix(this.#table), this.#actions(this.#table));
  }

  /** @param {AbortSignal} signal */
  watch(signal) {
    house.follow(this.#system, signal, (has) => (this.#drawing = this.#draw(has)));
    // An Undo would take back whatever has been done since, here or in another tab.
    house.addEventListener("change", () => fill(this.#notice), { signal });
    const moveOn = (/** @type {Event} */ event) => event.composedPath().includes(this.#notice) || fill(this.#notice);
    addEventListener("click", moveOn, { signal, capture: true });
    addEventListener("hashchange", () => this.#land(), { signal });
    house.read.then(() => this.#drawing).then(() => this.#land());
  }

  /** Goes to the row or the table in the address, if it was drawn or folded here. */
  #land() {
    const target = document.getElementById(location.hash.slice(1));
    const isDrawn = this.#body !== this.#published && this.#body?.contains(target);
    const folded = target?.closest("details");
    if (!target || !(isDrawn || this.contains(target) || folded?.contains(this))) return;
    if (folded) folded.open = true;
    target.closest("[data-row]")?.setAttribute("aria-current", "true");
    requestAnimationFrame(() => target.scrollIntoView());
  }

  /** @param {string} table */
  #prefix(table) {
    return `${this.#system}-${table}-`;
  }

  /** @param {boolean} has */
  async #draw(has) {
    const turn = ++this.#turn;
    if (has && turn === 1) (this.#body?.closest("table")?.parentElement ?? this).prepend(this.#waiting);
    try {
      const rules = has ? await house.view(this.#system) : undefined;
      if (turn === this.#turn) this.#table ? this.#drawTable(rules) : this.#drawSystem(rules);
    } catch (error) {
      this.#complaint.element.textContent = `Your house rules cannot be shown. ${reason(error)}`;
    }
    if (turn === this.#turn) this.#waiting.remove();
  }

  /**
   * Does something that can be undone, and says so until the next tap elsewhere.
   * @param {() => Promise<Undo | undefined>} task
   * @param {string} done
   * @param {() => Element | null | undefined} [focus] where the game master was, once that has been drawn again
   */
  async #act(task, done, focus) {
    /** @param {...import("../ui/dom.js").Child} words */
    const tell = (...words) => {
      fill(this.#notice, h("div", { class: "crit-bar" }, ...words));
    };
    try {
      const undo = await task();
      if (!undo) return;
      await this.#drawing;
      const takeBack = () => undo().catch((error) => tell(h("p", {}, reason(error))));
      tell(h("p", {}, library.trouble || done), button("Undo", takeBack));
      const target = focus?.();
      if (target instanceof HTMLElement) target.focus({ preventScroll: true });
      (target?.closest("[data-row]") ?? target)?.scrollIntoView({ block: "center" });
    } catch (error) {
      tell(h("p", { class: "crit-error" }, reason(error)));
    }
  }

  /**
   * @param {string} table
   * @returns {import("./rows.js").RowActions}
   */
  #actions(table) {
    const system = this.#system;
    /** @param {number} low */
    const pencil = (low) => () => {
      const rows = [...((this.#body ?? this.#fold(table))?.querySelectorAll("[data-row]") ?? [])];
      return rows.findLast((row) => lowOf(row, this.#prefix(table)) <= low)?.querySelector(".crit-pencil");
    };
    return {
      change: async (opener, low) => {
        const edit = await editRow(opener, { system, table, low });
        const done = edit?.removal || "Saved in your house rules.";
        if (edit) await this.#act(() => house.change(system, edit.patch), done, pencil(low));
      },
      restore: (low) => this.#act(() => house.restore({ system, table, low }), "The row is restored.", pencil(low)),
    };
  }

  /**
   * @param {string} label
   * @param {string} table
   * @param {string} done
   */
  #restoreButton(label, table, done) {
    return button(label, () => this.#act(() => house.restore({ system: this.#system, table }), done));
  }

  /** @param {HouseRules} [rules] */
  #drawTable(rules) {
    const [id, published] = [this.#table, this.#published];
    const table = rules?.tables.find(({ sheet }) => sheet.id === id);
    const heading = published?.querySelector("h2, h3, h4")?.localName;
    const body = table ? houseSheet(table, this.#prefix(id), this.#actions(id), heading).body : published;
    const marked = this.#body?.querySelector("[aria-current]");
    if (body && body !== this.#body) this.#body?.replaceWith(body);
    this.#body = body;
    if (marked) this.#rowAt(lowOf(marked, this.#prefix(id)))?.setAttribute("aria-current", "true");
    const die = body?.parentElement?.querySelector("thead th");
    if (die instanceof HTMLElement) {
      die.dataset.published ??= die.textContent ?? "";
      die.textContent = table?.sheet.dice || die.dataset.published;
    }
    const isRemoved = rules?.removed.includes(id);
    const says = isRemoved ? "This table is not in use." : table?.own ? "This table is your own." : "";
    const restore = this.#restoreButton("Restore the whole table", id, "The table is restored.");
    restore.classList.add("crit-screen");
    fill(
      this.#content,
      (isRemoved || table?.restorable) &&
        h("div", { class: "crit-bar" }, says && h("p", {}, badge(), " ", says), restore),
      !this.closest(".crit-system, details") && this.#troubles(rules),
    );
  }

  /** @param {number} low */
  #rowAt(low) {
    return document.getElementById(this.#prefix(this.#table) + low)?.closest("[data-row]");
  }

  /** @param {HouseRules} [rules] */
  #troubles(rules) {
    if (!rules?.troubles.length) return null;
    const drop = () => this.#act(() => house.restore({ system: this.#system }), "They are removed.");
    return h(
      "div",
      { class: "crit-editing crit-screen" },
      h("p", {}, "Some of your house rules no longer fit these tables. They are kept, but not used."),
      list(rules.troubles),
      button("Remove those rules", drop),
    );
  }

  /** @param {string} table */
  #fold(table) {
    return this.querySelector(`details[data-own="${CSS.escape(table)}"]`);
  }

  /** @param {HouseRules} [rules] */
  #drawSystem(rules) {
    const added = new Map(rules?.tables.filter(({ paged }) => !paged).map((table) => [table.sheet.id, table]));
    const others = [...added.values()].filter(({ sheet }) => !this.#blanks.some(([id]) => id === sheet.id));
    const places = this.#blanks.map(([id, title]) => {
      const table = added.get(id);
      return table ? this.#added(table) : this.#blank(id, title);
    });
    fill(
      this.#content,
      places,
      others.map((table) => this.#added(table)),
      this.#troubles(rules),
      rules && this.#summary(rules),
    );
    for (const note of (this.closest(".crit-system") ?? document).querySelectorAll("[data-if-house]"))
      note.toggleAttribute("hidden", !rules);
  }

  /**
   * @param {string} label
   * @param {string} table
   * @param {string} title
   */
  #pasteButton(label, table, title) {
    const focus = () => this.#fold(table)?.querySelector("summary");
    const paste = async () => {
      const saved = await pasteTable(this, { system: this.#system, table }, title, !!this.#fold(table));
      if (saved)
        await this.#act(async () => saved.undo, [`${title}: ready to roll.`, ...saved.losses].join(" "), focus);
    };
    return button(label, paste, { "aria-label": `${label}: ${title}` });
  }

  /**
   * @param {string} id
   * @param {string} title
   */
  #blank(id, title) {
    const empty = h("span", { class: "crit-faint" }, "Empty. It is in your book.");
    return h(
      "div",
      { class: "crit-blank crit-screen" },
      h("p", {}, h("b", {}, title), " ", empty),
      this.#pasteButton("Paste", id, title),
    );
  }

  /** @param {HouseTable} table */
  #added(table) {
    const { id, title } = table.sheet;
    const view = fold(
      [title, " ", h("span", { class: "crit-faint" }, "yours")],
      houseSheet(table, this.#prefix(id), this.#actions(id)).view,
      h(
        "div",
        { class: "crit-bar" },
        this.#blanks.some(([blank]) => blank === id) && this.#pasteButton("Paste again", id, title),
        this.#restoreButton("Remove this table", id, `${title} is removed.`),
      ),
    );
    view.classList.add("crit-set");
    view.dataset.own = id;
    view.id = `table:${this.#system}:${id}`;
    view.open = !!this.#fold(id)?.hasAttribute("open");
    return view;
  }

  /** @param {HouseRules} rules */
  #summary({ tables, removed }) {
    const system = this.#system;
    const changed = tables.filter(({ paged, restorable }) => paged && restorable);
    const links = [
      ...changed.map(({ sheet, changed: { length } }) => ({
        id: sheet.id,
        words: sheet.title + (length ? ` (${counted(length, "row")})` : ""),
      })),
      ...removed.map((id) => ({ id, words: `${id} (removed)` })),
    ].map(({ id, words }) => {
      const page = ["index", "readme"].includes(id) ? `${id}_` : id;
      const here = `table:${system}:${id}`;
      return h(
        "a",
        { href: document.getElementById(here) ? `#${here}` : pageAddress(`systems/${system}/${page}/`) },
        words,
      );
    });
    const download = async () => {
      const file = await house.file(system);
      if (file) await saveFile(file.name, "application/toml", file.text);
    };
    return h(
      "div",
      { class: "crit-screen" },
      h("p", { class: "crit-title" }, "Your house rules"),
      links.length > 0 && h("div", { class: "crit-contents" }, h("p", {}, links)),
      h("p", { class: "crit-faint" }, "They are kept in this browser. Anyone can drop their file on My tables."),
      h(
        "div",
        { class: "crit-bar" },
        button("Download house rules", () => this.#complaint.attempt(download)),
        button("Restore all", () => this.#act(() => house.restoreAll(system), "Your house rules are removed.")),
      ),
    );
  }
}
