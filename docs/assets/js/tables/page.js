// <crit-tables>: the user's own tables, each with a roller, and the editor that adds them.

import { engine } from "../engine.js";
import { openDialog } from "../ui/dialog.js";
import { button, Complaint, fill, fold, h, heading, reason, Widget } from "../ui/dom.js";
import { saveFile } from "../ui/files.js";
import { Loader } from "../ui/loader.js";
import { RowSearch } from "../ui/search.js";
import { Editor } from "./editor.js";
import { library } from "./library.js";
import { sheetView } from "./sheet.js";

/**
 * One of this package's custom elements.
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function widget(tag, attributes) {
  return h(/** @type {"div"} */ (tag), attributes);
}

export class TablesPage extends Widget {
  #loader = new Loader();
  #complaint = new Complaint();
  #warning = h("div", { role: "alert" });
  #sets = h("div");
  #shelf = h("div", { hidden: true });
  /** @type {Editor | undefined} */
  #editor;
  /** @type {Map<TableSet, {element: HTMLDetailsElement, installed?: InstalledSet, open: (anchor?: string) => void}>} */
  #drawn = new Map();
  /** @type {Promise<unknown>} */
  #drawing = Promise.resolve();

  build() {
    const editor = (this.#editor = new Editor((id) => this.#draw().then(() => this.#reveal(id))));
    const search = new RowSearch();
    search.setAttribute("label", "Search my tables");
    search.entries = () => this.#entries();
    const backUp = button("Back up to a file", () => this.#complaint.attempt(() => this.#backUp()));
    fill(
      this.#shelf,
      heading(this, 0, "Saved in this browser"),
      search,
      this.#sets,
      h("div", { class: "crit-bar" }, backUp),
    );
    this.append(
      this.#loader.element,
      this.#warning,
      this.#shelf,
      this.#complaint.element,
      heading(this, 0, "Add or edit"),
      editor.element,
    );
    this.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
    this.addEventListener("drop", (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      editor.take([...event.dataTransfer.files]);
    });
  }

  /** @param {AbortSignal} signal */
  watch(signal) {
    this.#loader.watch(this, signal);
    library.addEventListener("change", () => this.#draw(), { signal });
    this.#draw();
  }

  async #backUp() {
    const text = await engine.call({ op: "tables.backup", sets: await library.list() });
    saveFile(`my-tables-${new Date().toISOString().slice(0, 10)}.json`, "application/json", text);
  }

  #draw() {
    const draw = async () => {
      const before = this.#drawn;
      const views = (await library.list()).map(
        async (set) => /** @type {const} */ ([set, before.get(set) ?? (await this.#setView(set))]),
      );
      this.#drawn = new Map(await Promise.all(views));
      this.#shelf.hidden = !this.#drawn.size;
      fill(
        this.#sets,
        [...this.#drawn.values()].map(({ element }) => element),
      );
      const rescue = button("Download a backup", () => this.#backUp());
      fill(this.#warning, library.trouble && h("p", { class: "crit-error" }, library.trouble, " ", rescue));
    };
    return (this.#drawing = this.#drawing.then(draw));
  }

  /** @param {string} id */
  #reveal(id) {
    for (const [set, { element, open }] of this.#drawn) {
      if (set.id !== id) continue;
      open();
      element.querySelector("summary")?.focus({ preventScroll: true });
      element.scrollIntoView({ block: "start" });
    }
  }

  /** @returns {import("../ui/search.js").Entry[]} */
  #entries() {
    return [...this.#drawn].flatMap(([set, { installed, open }]) =>
      (installed?.tables ?? []).flatMap((sheet) =>
        sheet.rows.map(({ title, colour, rules, range, anchor }) => ({
          title,
          source: `${[...new Set([set.name, sheet.title])].join(", ")}, ${range}`,
          text: [title, colour, ...rules].join(" "),
          go: () => open(anchor),
        })),
      ),
    );
  }

  /**
   * A set, folded. Its roller and rows are drawn when it is first opened.
   * @param {TableSet} set
   */
  async #setView(set) {
    const remove = () => {
      const choices = [{ label: "Delete", run: () => library.delete(set.id) }];
      openDialog(this, "Delete these tables for good?", [h("p", {}, String(set.name))], choices);
    };
    const edit = button("Edit", () => this.#complaint.attempt(() => this.#editor?.edit(set)));
    const top = h("div");
    const sheets = h("div");
    const element = fold(
      String(set.name),
      top,
      sheets,
      h("div", { class: "crit-bar" }, edit, button("Delete", remove)),
    );
    element.classList.add("crit-set");
    const installed = await library
      .install(set)
      .catch((error) => void fill(top, h("p", { class: "crit-error" }, reason(error))));
    /** @param {string} [anchor] a row to show */
    const open = (anchor) => {
      element.open = true;
      if (!installed) return;
      const { key: system, form, tables } = installed;
      if (!top.firstChild) fill(top, widget("crit-roller", { system, "data-form": JSON.stringify(form) }));
      if (!sheets.firstChild || anchor) {
        const views = tables.flatMap((sheet) => [
          tables.length > 1 && heading(this, 1, sheet.title),
          sheetView(sheet, { anchors: true, upTo: anchor }),
          widget("crit-download", { system, table: sheet.id }),
        ]);
        fill(sheets, views, tables.length > 1 && widget("crit-download", { system }));
      }
      const row = anchor && sheets.querySelector(`[id="${CSS.escape(anchor)}"]`);
      if (!(row instanceof HTMLElement)) return;
      row.setAttribute("aria-current", "true");
      row.tabIndex = -1;
      row.focus();
    };
    element.addEventListener("toggle", () => element.open && open());
    return { element, installed, open };
  }
}
