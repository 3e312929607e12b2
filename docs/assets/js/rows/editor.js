// The dialog that edits one row. It holds only the changes made so far; critcore says what they come to.

import { engine } from "../engine.js";
import { recall, remember } from "../storage/prefs.js";
import { openDialog } from "../ui/dialog.js";
import { button, Complaint, h, Widget } from "../ui/dom.js";
import { Loader } from "../ui/loader.js";
import { redraw } from "./redraw.js";
import { RowView } from "./view.js";

/** @typedef {NonNullable<Gives<"editing.patch">>} Patch */
/** @typedef {{patch: Patch, removal: string}} Edit `removal` is what to say if the row was removed, or "" */
/** @typedef {Record<string, {mark: number, changes: RowChange[]}>} Unsaved */

const UNSAVED = "row-drafts";
const MOST_UNSAVED = 20;
const TYPING_PAUSE_MS = 150;

class RowEditor extends Widget {
  /** @type {RowPlace} */
  place = { system: "", table: "" };
  /** @type {RowChange[]} */
  #changes = [];
  /** @type {RowForm | undefined} */
  #form;
  /** @type {Patch | undefined} */
  #patch;
  #removal = "";
  #view = new RowView();
  #loader = new Loader();
  #complaint = new Complaint();
  #body = h("div", { class: "crit-editor" });
  #resumed = h(
    "p",
    { class: "crit-editing", hidden: true },
    "Your unsaved changes are back. ",
    button("Start again", () => this.#takeBack(0), { class: "crit-plain" }),
  );
  /** Counts the changes, so that an answer to any but the last is passed over. */
  #turn = 0;
  /** Whether steps have come or gone since they were drawn, so that the paths on screen are stale. */
  #isStale = false;

  /** @param {AbortSignal} signal */
  watch(signal) {
    this.#loader.watch(this, signal);
    // The dialog has no close event when the page is changed under it.
    signal.addEventListener("abort", () => this.querySelector("dialog")?.dispatchEvent(new Event("close")));
  }

  async open() {
    this.#body.addEventListener("input", (event) => this.#typed(event));
    this.#body.addEventListener("click", (event) => this.#tapped(event));
    const title = this.place.low !== undefined ? "Edit the row" : this.place.table ? "Add a row" : "Add a table";
    const closing = openDialog(
      this,
      title,
      [this.#loader.element, this.#resumed, this.#complaint.element, this.#body],
      [
        { label: "Save", run: () => this.#save() },
        { label: "Undo", run: () => this.#takeBack(-1).then(() => false) },
      ],
    );
    this.#begin();
    await closing;
    this.remove();
    return this.#patch && { patch: this.#patch, removal: this.#removal };
  }

  async #begin() {
    await this.#refresh();
    const kept = recall(UNSAVED, /** @type {Unsaved} */ ({}))[this.#key];
    if (!kept || kept.mark !== this.#form?.mark || !Array.isArray(kept.changes)) return;
    [this.#changes, this.#resumed.hidden] = [kept.changes, false];
    for (const { path } of this.#changes) this.#unfold(path);
    await this.#refresh(0, null);
  }

  get #key() {
    const { system, table, low, nth = 0 } = this.place;
    return JSON.stringify([system, table, low, nth]);
  }

  /** However the dialog is left, its changes are there the next time that this row is opened. */
  #keep(changes = this.#changes) {
    const { [this.#key]: _own, ...others } = recall(UNSAVED, /** @type {Unsaved} */ ({}));
    const own = changes.length ? [[this.#key, { mark: this.#form?.mark, changes }]] : [];
    remember(UNSAVED, Object.fromEntries([...Object.entries(others), ...own].slice(-MOST_UNSAVED)));
  }

  /** @param {RowChange["path"]} path */
  #unfold(path) {
    for (let length = 1; length <= path.length; length++) this.#view.folds.set(path.slice(0, length).join("."), true);
  }

  /** @param {Event} event */
  #typed({ target }) {
    const field = /** @type {HTMLInputElement} */ (target);
    const path = JSON.parse(field.dataset.path ?? "[]");
    if (field.dataset.do === "add") return field.value && this.#add(field, path);
    const ticked = field.type === "checkbox" && field.closest(".crit-field")?.querySelectorAll("input:checked");
    const value = ticked ? [...ticked].map((box) => box.getAttribute("value") ?? "") : field.value;
    const last = this.#changes.at(-1);
    const isTyping = field.matches("textarea, input:not([type])");
    if (isTyping && last?.do === "set" && JSON.stringify(last.path) === field.dataset.path) this.#changes.pop();
    this.#view.touched.add(path.join("."));
    return this.#change({ do: "set", path, value }, isTyping ? TYPING_PAUSE_MS : 0);
  }

  /**
   * @param {HTMLInputElement} menu
   * @param {RowChange["path"]} path
   */
  async #add(menu, path) {
    const cards = () => [...(menu.parentElement?.querySelectorAll(":scope > details") ?? [])];
    this.#unfold([...path, cards().length]);
    await this.#change({ do: "add", path, value: menu.value });
    cards().at(-1)?.querySelector("summary")?.focus();
    cards().at(-1)?.scrollIntoView({ block: "nearest" });
  }

  /** @param {MouseEvent} event */
  #tapped(event) {
    const control = event.target instanceof Element && event.target.closest("button, summary");
    if (!(control instanceof HTMLElement)) return;
    event.preventDefault();
    const [action, path] = [control.dataset.do, JSON.parse(control.dataset.path ?? "[]")];
    if (action === "fold") {
      this.#view.folds.set(path[0], !this.#view.folds.get(path[0]));
      this.#draw();
    } else if (action === "delete") this.#remove();
    else if ((action === "remove" || action === "track") && !this.#isStale) {
      const list = `${path.slice(0, action === "remove" ? -1 : undefined).join(".")}.`;
      for (const key of this.#view.folds.keys()) if (key.startsWith(list)) this.#view.folds.delete(key);
      this.#isStale = true;
      this.#change({ do: action, path, value: control.getAttribute("value") ?? "" });
    }
  }

  /** @param {RowChange} change */
  #change(change, delay = 0) {
    this.#changes.push(change);
    this.#keep();
    return this.#refresh(delay);
  }

  /** @param {number} end how many changes stay; -1 for all but the last */
  async #takeBack(end) {
    this.#changes = this.#changes.slice(0, end);
    this.#resumed.hidden = true;
    if (this.#form) this.#keep();
    await this.#refresh(0, null);
  }

  /**
   * @param {number} delay
   * @param {null} [typing] null to redraw even the field that has the focus
   */
  async #refresh(delay = 0, typing = undefined) {
    const turn = ++this.#turn;
    if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
    if (turn !== this.#turn) return;
    await this.#complaint.attempt(async () => {
      const form = await engine.call({ op: "editing.form", place: this.place, changes: this.#changes });
      if (turn !== this.#turn) return;
      [this.#form, this.#isStale] = [form, false];
      this.#draw(typing);
    });
    const undo = this.querySelector("form > .crit-bar > .crit-main + button");
    undo?.toggleAttribute("disabled", !this.#changes.length);
  }

  #draw(typing = document.activeElement) {
    if (this.#form) redraw(this.#body, this.#view.draw(this.#form), typing);
  }

  async #save() {
    this.#view.hasTried = true;
    await this.#refresh();
    if (!this.#form?.sound) {
      const fault = this.#body.querySelector("[aria-invalid]");
      if (fault instanceof HTMLElement) fault.focus({ preventScroll: true });
      fault?.scrollIntoView({ block: "center" });
      return false;
    }
    this.#patch = (await engine.call({ op: "editing.patch", place: this.place, changes: this.#changes })) ?? undefined;
    this.#keep([]);
    return true;
  }

  #remove() {
    return this.#complaint.attempt(async () => {
      this.#patch = (await engine.call({ op: "editing.remove", place: this.place })) ?? undefined;
      this.#removal = `Removed a row. ${this.#form?.removal}`;
      this.querySelector("dialog")?.close();
    });
  }
}

/**
 * Opens a row of any system in the editor. Without `low` it is a new row, and with the table "" in a new table.
 * @param {Element} opener
 * @param {RowPlace} place
 * @returns {Promise<Edit | undefined>} nothing if nothing was changed. Nothing is stored
 */
export async function editRow(opener, place) {
  if (!customElements.get("crit-row")) customElements.define("crit-row", RowEditor);
  if (document.querySelector("crit-row")) return undefined;
  const editor = new RowEditor();
  editor.place = place;
  (opener.closest(".md-typeset, main") ?? document.body).append(editor);
  engine.start();
  return editor.open();
}
