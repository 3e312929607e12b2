// <crit-tables>: the user's own tables, each with a roller, and the editor that adds them.

import { engine } from "../engine.js";
import { backUp } from "../storage/backup.js";
import { binView, discard } from "../storage/bin.js";
import { versionOf } from "../storage/versions.js";
import { button, Complaint, failureView, fill, h, heading, Widget } from "../ui/dom.js";
import { Loader } from "../ui/loader.js";
import { isSinglePage } from "../ui/place.js";
import { RowSearch } from "../ui/search.js";
import { Editor } from "./editor.js";
import { baseOf, library } from "./library.js";
import { HouseView } from "./house.js";
import { SetView } from "./set.js";

export class TablesPage extends Widget {
  #loader = new Loader();
  #complaint = new Complaint();
  #warning = h("div", { role: "alert" });
  #told = h("div", { role: "status" });
  #unread = h("div");
  #sets = h("div");
  #bin = h("div");
  #shelf = h("div", { hidden: true });
  /** @type {Editor | undefined} */
  #editor;
  /** @type {Map<TableSet, SetView | HouseView>} */
  #drawn = new Map();
  /** @type {Promise<unknown>} */
  #drawing = Promise.resolve();
  /** @type {{done: string, undo: () => Promise<unknown>}[]} The edits to rows since the notice was last put away. */
  #edits = [];

  build() {
    this.#editor = new Editor(
      (saved) => this.#saved(saved),
      (text, undo) => this.#tell(text, undo),
    );
    const search = new RowSearch();
    search.label = "Search my tables";
    search.entries = () => [...this.#drawn.values()].flatMap(({ entries }) => entries);
    fill(this.#shelf, heading(this, 0, "Saved in this browser"), search, this.#sets);
    this.append(
      this.#loader.element,
      this.#unread,
      this.#shelf,
      this.#bin,
      heading(this, 0, "Add or edit"),
      this.#editor.element,
      h("div", { class: "crit-notice" }, this.#warning, this.#complaint.element, this.#told),
    );
  }

  /** @param {AbortSignal} signal */
  watch(signal) {
    this.#loader.watch(this, signal);
    library.addEventListener("change", () => this.#draw(), { signal });
    addEventListener("pagehide", () => this.#editor?.keep(), { signal });
    document.addEventListener("visibilitychange", () => (document.hidden ? this.#editor?.keep() : this.#draw()), {
      signal,
    });
    addEventListener("hashchange", () => this.#follow(), { signal });
    addEventListener("beforeprint", () => this.#print(), { signal });
    // Anywhere on the page: the browser would otherwise leave it to show the file.
    for (const type of /** @type {const} */ (["dragover", "drop"])) {
      const take = (/** @type {DragEvent} */ event) => {
        if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        if (type === "drop") this.#editor?.take([...event.dataTransfer.files]);
      };
      addEventListener(type, take, { signal });
    }
    this.#follow();
  }

  /** Shows what the address names: "#set:ID", with ":ROW" or ":table:TABLE" after it or not. */
  async #follow() {
    const [kind, id, ...rest] = location.hash.split(":");
    await this.#draw();
    if (kind !== "#set") return;
    const [anchor, table] = rest.length > 1 ? [undefined, rest[1]] : rest;
    this.#view(new URLSearchParams(`id=${id}`).get("id"))?.show({ anchor, table });
  }

  /** Paper gets every row of the open sets; or of all, if none is open or the whole of the single page is printed. */
  #print() {
    const views = [...this.#drawn.values()];
    const closed = views.filter(({ element }) => !element.open);
    const opened = isSinglePage || closed.length === views.length ? closed : [];
    for (const view of views) if (view.element.open || opened.includes(view)) view.open({ whole: true });
    addEventListener("afterprint", () => opened.forEach(({ element }) => (element.open = false)), { once: true });
  }

  /** @param {string | null} id */
  #view(id) {
    return [...this.#drawn].find(([set]) => set.id === id)?.[1];
  }

  /**
   * Says what has happened, at the foot of the screen.
   * @param {string} text
   * @param {() => unknown} [undo]
   */
  #tell(text, undo) {
    const dismiss = () => {
      this.#edits = [];
      fill(this.#told);
    };
    const takeBack = () => {
      fill(this.#told);
      return this.#complaint.attempt(() => undo?.());
    };
    fill(
      this.#told,
      h("div", { class: "crit-bar" }, h("p", {}, text), undo && button("Undo", takeBack), button("OK", dismiss)),
    );
  }

  /** @param {import("./library.js").Saved} saved */
  async #saved({ set, earlier }) {
    fill(this.#told);
    await this.#draw();
    this.#view(set.id)?.show({});
    if (!earlier) return;
    this.#tell(`Saved “${set.name}” in place of the earlier version.`, () => library.revert(set.id, earlier));
  }

  #draw() {
    const draw = async () => {
      const before = this.#drawn;
      const { present, removed, unread } = await library.list();
      const views = present.map(
        async (set) => /** @type {const} */ ([set, before.get(set) ?? (await this.#setView(set))]),
      );
      this.#drawn = new Map(await Promise.all(views));
      this.#shelf.hidden = !this.#drawn.size;
      const sets = [...this.#drawn.values()].map(({ element }) => element);
      if (sets.length !== this.#sets.children.length || sets.some((set, index) => set !== this.#sets.children[index]))
        this.#replace(before, sets);
      const deleted = removed.map((set) => ({ ...set, title: String(set.name) }));
      const bin = binView(this, library.bin, deleted, (task) => this.#complaint.attempt(task));
      if (bin) bin.open = !!this.#bin.querySelector("[open]");
      fill(this.#bin, bin);
      fill(this.#unread, unread && failureView(unread, () => this.#draw()));
      const rescue = button("Download a backup", () => this.#complaint.attempt(backUp));
      fill(this.#warning, library.trouble && h("p", { class: "crit-error" }, library.trouble, " ", rescue));
    };
    return (this.#drawing = this.#drawing.then(draw));
  }

  /**
   * A set that has changed stays open, and the page stays where it is.
   * @param {Map<TableSet, SetView | HouseView>} before
   * @param {Element[]} sets
   */
  #replace(before, sets) {
    const { scrollX, scrollY } = window;
    const changed = [...before].filter(([set, { element }]) => element.open && !this.#drawn.has(set));
    fill(this.#sets, sets);
    for (const [{ id }] of changed) this.#view(id)?.open();
    if (changed.length) scrollTo(scrollX, scrollY);
  }

  /** @param {TableSet} set */
  #setView(set) {
    /** @param {() => unknown} task */
    const attempt = (task) => this.#complaint.attempt(task);
    return new (baseOf(set) ? HouseView : SetView)(set, {
      host: this,
      attempt,
      amend: (patch, done) => this.#amend(set.id, patch, done),
      editText: (reads) => this.#editor?.edit(set, reads),
      remove: () =>
        attempt(async () => {
          if (await discard(this, library.bin, set.id, set.name))
            this.#tell(`Deleted “${set.name}”.`, () => library.bin.putBack(set.id));
        }),
    }).load();
  }

  /**
   * Saves an edit to a set's rows, on the set as it now is. Undo goes back through such edits one by one.
   * @param {string} id
   * @param {import("../rows/editor.js").Patch} patch
   * @param {string} done
   */
  async #amend(id, patch, done) {
    const before = await library.latest(id);
    const after = await this.#store(before, await engine.call({ op: "tables.amend", record: before, patch }));
    const view = this.#view(after.id);
    if (view instanceof SetView) view.showChange(patch);
    const undo = async () => {
      const now = await library.latest(after.id);
      if (versionOf(now) !== versionOf(after))
        throw new Error(`“${now.name}” has been changed since, so that cannot be undone.`);
      await this.#store(now, before);
    };
    this.#edits.push({ done, undo });
    this.#offerUndo();
  }

  #offerUndo() {
    const last = this.#edits.at(-1);
    if (last)
      this.#tell(last.done, () =>
        this.#edits
          .pop()
          ?.undo()
          .then(() => this.#offerUndo()),
      );
  }

  /**
   * @param {TableSet} before
   * @param {SetContent} content
   */
  async #store(before, content) {
    const { set } = await library.save(content, before, false);
    const after = await library.latest(set.id);
    this.#editor?.follow(before, after);
    await this.#draw();
    return after;
  }
}
