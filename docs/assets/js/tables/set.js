// One saved set on My tables: folded, with its roller and rows drawn when it is first opened.

import { engine } from "../engine.js";
import { editRow } from "../rows/editor.js";
import { button, fill, fold, h, heading, reason } from "../ui/dom.js";
import { library } from "./library.js";
import { sheetView } from "./sheet.js";

/** @typedef {import("../rows/editor.js").Patch} Patch */

/**
 * @typedef {object} Shelf what a set asks of the page
 * @property {Element} host
 * @property {(task: () => unknown) => Promise<unknown>} attempt
 * @property {(patch: Patch, done: string) => Promise<unknown>} amend
 * @property {(reads?: boolean) => void} editText
 * @property {() => unknown} remove
 */

/**
 * @param {Line[]} lines
 * @returns {string[]}
 */
function texts(lines) {
  return lines.flatMap(({ text, label, under = [] }) => [...(label ? [] : [text]), ...texts(under)]);
}

/**
 * One of this package's custom elements.
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function widget(tag, attributes) {
  return h(/** @type {"div"} */ (tag), attributes);
}

export class SetView {
  #sheets = h("div");
  #both = h("div", { class: "crit-beside" }, this.#sheets);
  #set;
  #shelf;
  /** @type {InstalledSet | undefined} */
  #installed;

  /**
   * @param {TableSet} set
   * @param {Shelf} shelf
   */
  constructor(set, shelf) {
    this.#set = set;
    this.#shelf = shelf;
    this.element = fold(String(set.name), this.#both);
    this.element.classList.add("crit-set");
    this.element.addEventListener("toggle", () => this.element.open && this.open());
  }

  async load() {
    const shelf = this.#shelf;
    const installed = (this.#installed = await library
      .install(this.#set)
      .catch((error) => void fill(this.#sheets, h("p", { class: "crit-error" }, reason(error)))));
    const add = installed && button("Add a table", () => this.#edit(this.element, { table: "" }));
    const edit = button("Edit the text", () => shelf.editText());
    this.element.append(h("div", { class: "crit-bar" }, edit, add, button("Delete", shelf.remove)));
    if (installed?.form.plain && this.#set.reads === undefined) {
      const offer = h("p", {}, "These rows are only words, so a fight counts nothing down.");
      const read = button("Read their rules", () => shelf.editText(true));
      this.#both.before(h("div", { class: "crit-bar crit-editing crit-screen" }, offer, read));
    }
    return this;
  }

  /** @returns {import("../ui/matching.js").Entry[]} */
  get entries() {
    return (this.#installed?.tables ?? []).flatMap((sheet) =>
      sheet.rows.map(({ title, colour, rules, range, anchor }) => ({
        title,
        source: `${[...new Set([this.#set.name, sheet.title])].join(" · ")}, ${range}`,
        text: [colour, ...texts(rules)].filter(Boolean).join("\n"),
        go: () => this.show({ anchor }),
      })),
    );
  }

  /** @param {{upTo?: string, whole?: boolean}} [rows] those that must be drawn */
  open(rows) {
    this.element.open = true;
    if (!this.#installed) return;
    const { key: system, form, tables } = this.#installed;
    if (this.#both.firstChild === this.#sheets)
      this.#both.prepend(widget("crit-roller", { system, "data-form": JSON.stringify(form) }));
    if (this.#sheets.firstChild && !rows) return;
    const isSeveral = tables.length > 1;
    const views = tables.map((sheet) => {
      const add = button("Add a row", () => this.#edit(add, { table: sheet.id }));
      const remove = isSeveral && button("Remove this table", () => this.#removeTable(sheet));
      return h(
        "section",
        isSeveral ? { "data-table": sheet.id, "data-presets": JSON.stringify(sheet.presets) } : {},
        isSeveral && heading(this.#shelf.host, 1, sheet.title),
        sheetView(sheet, { anchors: true, ...rows, edit: (opener, spot) => this.#edit(opener, spot) }),
        h("div", { class: "crit-bar crit-screen" }, add, remove),
        widget("crit-download", { system, table: sheet.id }),
      );
    });
    fill(this.#sheets, views, isSeveral && widget("crit-download", { system }));
  }

  /**
   * Opens it, and brings a row, a table or its top on screen.
   * @param {{anchor?: string, table?: string}} what
   */
  show({ anchor, table }, block = /** @type {ScrollLogicalPosition} */ ("start")) {
    this.open(anchor ? { upTo: anchor } : undefined);
    const row = anchor && this.#sheets.querySelector(`[id="${CSS.escape(anchor)}"]`);
    const section = table && this.#sheets.querySelector(`section[data-table="${CSS.escape(table)}"]`);
    const target = /** @type {HTMLElement} */ (row || section || this.element.firstElementChild);
    if (row) row.setAttribute("aria-current", "true");
    if (row || section) target.tabIndex = -1;
    target.focus({ preventScroll: true });
    (row || section || this.element).scrollIntoView({ block });
  }

  /**
   * Shows the rows that a patch has changed.
   * @param {Patch} patch
   */
  showChange({ tables }) {
    const sheet = this.#installed?.tables.find(({ id }) => id in tables);
    const rows = /** @type {{range: number[], remove?: boolean}[]} */ ((sheet && tables[sheet.id].rows) ?? []);
    const lows = rows.filter(({ remove }) => !remove).map(({ range }) => range[0]);
    const anchors = sheet?.rows.filter(({ low }) => lows.includes(low)).map(({ anchor }) => anchor) ?? [];
    if (anchors.length) this.show({ anchor: anchors[0] }, "nearest");
    for (const anchor of anchors) document.getElementById(anchor)?.setAttribute("aria-current", "true");
  }

  /**
   * @param {Element} opener
   * @param {RowSpot} spot
   */
  #edit(opener, spot) {
    return this.#shelf.attempt(async () => {
      const system = this.#installed?.key ?? "";
      const edit = await editRow(opener, { system, reads: this.#set.reads ?? false, ...spot });
      const done = spot.low !== undefined ? "Changed a row." : spot.table ? "Added a row." : "Added a table.";
      if (edit) await this.#shelf.amend(edit.patch, edit.removal || done);
    });
  }

  /** @param {Sheet} sheet */
  #removeTable({ id: table, title }) {
    return this.#shelf.attempt(async () => {
      const patch = await engine.call({ op: "editing.remove", place: { system: this.#installed?.key ?? "", table } });
      if (patch) await this.#shelf.amend(patch, `Removed “${title}”.`);
    });
  }
}
