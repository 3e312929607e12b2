// Pasting, dropping and editing tables, with a preview of how they are read.

import { engine } from "../engine.js";
import { button, Complaint, fill, h, list, reason } from "../ui/dom.js";
import { base64Of, fileButton } from "../ui/files.js";
import { labelled } from "../ui/form.js";
import { recall, remember } from "../ui/prefs.js";
import { library } from "./library.js";
import { sheetView } from "./sheet.js";

/** @typedef {{name: string, files: SourceFile[], dice: Record<string, string>, of?: {id: string, revision: number}}} Draft */

const TYPING_PAUSE_MS = 300;
const EXAMPLE = "1-3 Bruised\n4-5 Stunned for 1d4 rounds\n6 Knocked out cold";

/** @returns {Draft} */
function emptyDraft() {
  return { name: "", files: [{ name: "Pasted table", text: "" }], dice: {} };
}

export class Editor {
  #draft = { ...emptyDraft(), ...recall("table-draft", {}) };
  #name = h("input", { name: "name", autocomplete: "off", placeholder: "Optional" });
  #texts = h("div");
  #complaint = new Complaint();
  #told = h("p", { role: "status" });
  #preview = h("div", { class: "crit-preview" });
  /** @type {number | undefined} */
  #timer;

  /** @param {(id: string) => unknown} saved */
  constructor(saved) {
    const save = async () => {
      clearTimeout(this.#timer);
      const { record } = await this.#read();
      const id = await library.save(record, this.#draft.of);
      this.#open(emptyDraft());
      saved(id);
    };
    const choose = fileButton("Choose files", (files) => this.take(files), true);
    const buttons = [
      button("Save", () => this.#complaint.attempt(save), { class: "crit-main" }),
      choose,
      button("Clear", () => this.#clear()),
    ];
    const bar = h("div", { class: "crit-bar" }, buttons);
    this.element = h(
      "div",
      { class: "crit-panel" },
      this.#texts,
      labelled("Name", this.#name),
      bar,
      this.#complaint.element,
      this.#told,
      this.#preview,
    );
    this.#name.addEventListener("input", () => {
      this.#draft.name = this.#name.value;
      remember("table-draft", this.#draft);
    });
    this.#open(this.#draft);
  }

  /** @param {TableSet} set */
  edit({ id, revision, name, files, dice = {} }) {
    if (this.#files().length && this.#draft.of?.id !== id)
      throw new Error("Save or clear the table that you are working on first.");
    this.#open(structuredClone({ name, files, dice, of: { id, revision } }));
    this.#texts.querySelector("textarea")?.focus();
  }

  /**
   * Adds table files to the draft, and restores any backups among them.
   * @param {File[]} files
   */
  take(files) {
    return this.#complaint.attempt(async () => {
      for (const file of files) {
        const opened = await engine.call({ op: "tables.open_file", name: file.name, content: await base64Of(file) });
        if (opened.sets) {
          const added = await library.restore(opened.sets);
          this.#told.textContent = `Restored ${added} of the ${opened.sets.length} in ${file.name}${added < opened.sets.length ? "; the rest were here already" : ""}.`;
        } else {
          this.#open({ ...this.#draft, files: [...this.#files(), opened] });
        }
      }
    });
  }

  #clear() {
    const cleared = this.#draft;
    this.#open(emptyDraft());
    fill(
      this.#told,
      "Cleared. ",
      button("Undo", () => this.#open(cleared), { class: "crit-plain" }),
    );
  }

  #files() {
    return this.#draft.files.filter(({ text }) => text.trim());
  }

  /** @param {Draft} draft */
  #open(draft) {
    this.#draft = draft;
    this.#name.value = draft.name;
    fill(
      this.#texts,
      draft.files.map((file) => {
        const area = h("textarea", { rows: 7, spellcheck: "false", placeholder: EXAMPLE }, file.text);
        area.addEventListener("input", () => {
          file.text = area.value;
          this.#edited(TYPING_PAUSE_MS);
        });
        return labelled(file.name === "Pasted table" ? "Paste a table, or drop files here" : file.name, area);
      }),
    );
    this.#edited(0);
  }

  /** @returns {Promise<Preview>} */
  #read() {
    if (!this.#files().length) throw new Error("Paste a table or choose a file first.");
    return engine.call({ op: "tables.read", files: this.#files(), name: this.#draft.name, dice: this.#draft.dice });
  }

  /** @param {number} delay */
  #edited(delay) {
    remember("table-draft", this.#draft);
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!this.#files().length) {
      for (const element of [this.#preview, this.#told, this.#complaint.element]) fill(element);
      return;
    }
    const timer = setTimeout(async () => {
      try {
        const preview = await this.#read();
        if (this.#timer === timer) this.#show(preview);
      } catch (error) {
        if (this.#timer !== timer) return;
        this.#complaint.element.textContent = reason(error);
        fill(this.#told);
        fill(
          this.#preview,
          Object.keys(this.#draft.dice).map((id) => this.#dieField(id, `Dice for ${id}`, "")),
        );
      }
    }, delay);
    this.#timer = timer;
  }

  /** @param {Preview} preview */
  #show({ tables, warnings, guessed }) {
    const rows = tables.reduce((sum, table) => sum + table.rows.length, 0);
    /** @type {(count: number, word: string) => string} */
    const counted = (count, word) => `${count} ${word}${count === 1 ? "" : "s"}`;
    this.#complaint.element.textContent = "";
    this.#told.textContent = `Read ${counted(tables.length, "table")} with ${counted(rows, "row")} and ${counted(warnings.length, "warning")}.`;
    /** @type {(some: Preview["warnings"]) => HTMLElement | null} */
    const warningList = (some) =>
      list(
        some.map(({ text }) => text),
        "crit-warnings",
      );
    const sheets = tables.flatMap((sheet) => {
      const own = warnings.filter(({ table }) => table === sheet.id);
      const die = this.#dieField(sheet.id, guessed.includes(sheet.id) ? "Dice (a guess)" : "Dice", sheet.dice);
      const above = own.filter(({ low }) => !sheet.rows.some((row) => row.low === low));
      return [
        h("div", { class: "crit-bar" }, h("p", { class: "crit-title" }, sheet.title), die),
        warningList(above),
        sheetView(sheet, { warnings: own }),
      ];
    });
    fill(this.#preview, warningList(warnings.filter(({ table }) => !tables.some(({ id }) => id === table))), sheets);
  }

  /**
   * @param {string} id
   * @param {string} label
   * @param {string} dice
   */
  #dieField(id, label, dice) {
    const input = h("input", { value: this.#draft.dice[id] ?? dice, size: 6, autocomplete: "off" });
    input.addEventListener("change", () => {
      if (input.value.trim()) this.#draft.dice[id] = input.value;
      else delete this.#draft.dice[id];
      this.#edited(0);
    });
    return labelled(label, input);
  }
}
