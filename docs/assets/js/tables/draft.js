// The paste box and its preview: a set that is yet to be saved, or a text for one of a built-in system's blanks.

import { engine } from "../engine.js";
import { editRow } from "../rows/editor.js";
import { button, Complaint, fill, h, reason } from "../ui/dom.js";
import { labelled } from "../ui/form.js";
import { CellPaste } from "./clipboard.js";
import { library } from "./library.js";
import { PASTED, previewSummary, previewView, redraw } from "./preview.js";

/** @typedef {Takes<"tables.read"> & {of?: {id: string, revision: number, name?: string}}} Draft `of` is its saved set */
/** @typedef {(text: string, undo?: () => unknown) => void} Tell */

const TYPING_PAUSE_MS = 300;
const TITLES_KEPT = 20;
const EXAMPLE = "1-3 Bruised\n4-5 Stunned for 1d4 rounds\n6 Knocked out cold";
const BOOK_EXAMPLE =
  "Roll | Description | Wounds | Additional Effects\n01–10 | Bruise | 1 | Gain 1 Stunned Condition.\n…";

/** @returns {Draft} */
export function emptyDraft() {
  return { name: "", files: [{ name: PASTED, text: "" }], dice: {} };
}

/** @param {Draft} draft */
export function filesOf({ files }) {
  return files.filter(({ text }) => text.trim());
}

/**
 * Some rows' titles for each table that has dice set by hand, by which critcore finds that table again.
 * @param {SetContent} record
 * @param {string[]} ids
 */
function titlesOf({ base }, ids) {
  /** @param {string} id */
  const titlesIn = (id) => {
    const rows = /** @type {{title: string}[]} */ (base.tables?.[id]?.rows ?? []);
    return rows.slice(0, TITLES_KEPT).map(({ title }) => title);
  };
  return Object.fromEntries(ids.map((id) => [id, titlesIn(id)]));
}

export class DraftView {
  /** The texts and the name. */
  element = h("div", { class: "crit-draft" });
  preview = h("div", { class: "crit-preview" });
  #complaint = new Complaint();
  #told = h("p", { role: "status" });
  #rows = h("div");
  #pool = h("input", { autocomplete: "off", size: 8 });
  #poolField = labelled("Damage comes off", this.#pool);
  #settings = h("div", { class: "crit-bar", hidden: true });
  /** @type {Preview | undefined} The latest that could be read. */
  #shown;
  /** @type {Promise<Preview> | undefined} The reading of the draft as it is now. */
  #reading;
  /** The name of the control that was last used in the preview, which a redraw keeps where it is. */
  #used = "";
  /** Whether the next redraw shows a choice about a table. */
  #isChosen = false;
  /** @type {CellPaste[]} */
  #pastes = [];
  /** @type {number | undefined} */
  #timer;
  /** @type {Promise<unknown>} Edits take turns, since each builds on the one before. */
  #editing = Promise.resolve();
  #slot;
  #owner;

  /**
   * @param {Draft} draft
   * @param {number} slot its place among the drafts
   * @param {{changed: () => void, remove?: (file: SourceFile) => void, tell: Tell}} owner
   */
  constructor(draft, slot, owner) {
    this.draft = draft;
    this.#slot = slot;
    this.#owner = owner;
    const name = h("input", { name: "name", autocomplete: "off", placeholder: "Optional", value: draft.name });
    name.addEventListener("input", () => {
      draft.name = name.value;
      if (draft.files.some((file) => file.name === PASTED)) this.#refresh(TYPING_PAUSE_MS); // Its table may take the name.
      owner.changed();
    });
    const reads = h("input", { type: "checkbox", checked: draft.reads ?? true });
    reads.addEventListener("change", () => this.#set({ reads: reads.checked }));
    this.#pool.value = draft.pool ?? "";
    this.#pool.addEventListener("input", () => this.#set({ pool: this.#pool.value }, TYPING_PAUSE_MS));
    fill(this.#settings, h("label", { class: "crit-switch" }, reads, "Track the rules in fights"), this.#poolField);
    this.#rows.addEventListener("click", ({ target }) => {
      this.#used = (target instanceof HTMLElement && target.dataset.name) || "";
    });
    const texts = draft.files.map((file) => this.#text(file));
    fill(this.element, texts, !draft.blank && labelled("Name", name), this.#complaint.element, this.#told);
    fill(this.preview, !draft.blank && this.#settings, this.#rows);
    this.#refresh(0);
  }

  /** @param {SourceFile} file */
  #text(file) {
    const [prompt, placeholder] = this.draft.blank
      ? ["Paste the table from your book", BOOK_EXAMPLE]
      : ["Paste a table, or drop files here", EXAMPLE];
    const area = h("textarea", { rows: 7, spellcheck: "false", placeholder }, file.text);
    area.addEventListener("input", () => {
      file.text = area.value;
      this.#set({}, TYPING_PAUSE_MS);
    });
    const field = labelled(file.name === PASTED ? prompt : file.name, area);
    const remove = button("Remove", () => this.#owner.remove?.(file), { class: "crit-plain" });
    remove.setAttribute("aria-description", file.name);
    if (file.name !== PASTED) area.before(remove);
    const paste = new CellPaste(area);
    this.#pastes.push(paste);
    field.append(paste.element);
    return field;
  }

  /**
   * @param {Partial<Draft>} change
   * @param {number} [delay]
   */
  #set(change, delay = 0) {
    Object.assign(this.draft, change);
    this.#owner.changed();
    this.#refresh(delay);
  }

  /** @param {Partial<Takes<"tables.read">>} [more] */
  async #read(more) {
    const { of, name, dice, titles, reads, pool, edits, blank } = this.draft;
    const { present, removed } = of ? await library.list() : { present: [], removed: [] };
    const saved = [...present, ...removed].find(({ id }) => id === of?.id);
    const request = { files: filesOf(this.draft), name, dice, titles, reads, pool, saved, edits, blank };
    return engine.call({ op: "tables.read", ...request, slot: this.#slot, ...more });
  }

  /**
   * The reading to store; nothing if the texts cannot be read, which is then shown.
   * @param {string} name
   */
  async finish(name) {
    await Promise.all([this.#editing, ...this.#pastes.map(({ done }) => done)]);
    try {
      return await this.#read({ name });
    } catch (error) {
      this.#refuse(error);
      this.#complaint.element.scrollIntoView({ block: "nearest" });
      return undefined;
    }
  }

  /** Call before it is put away, so that no late preview takes its slot. */
  stop() {
    clearTimeout(this.#timer);
    this.#timer = this.#reading = undefined;
  }

  /** @param {number} delay */
  #refresh(delay) {
    this.stop();
    if (!filesOf(this.draft).length) {
      for (const element of [this.#rows, this.#told, this.#complaint.element]) fill(element);
      this.#settings.hidden = true;
      return;
    }
    if (!this.#rows.firstChild && !this.#complaint.element.textContent) this.#told.textContent = "Reading…";
    const timer = (this.#timer = setTimeout(
      () =>
        (this.#reading ??= this.#read()).then(
          (preview) => this.#timer === timer && this.#show(preview),
          (error) => void (this.#timer === timer && this.#refuse(error)),
        ),
      delay,
    ));
  }

  /**
   * Says why, and offers what could cure it: the dice that were set, and the tables to adjust.
   * @param {unknown} error
   */
  async #refuse(error) {
    this.#complaint.element.textContent = reason(error);
    fill(this.#told);
    const [timer, chooser] = [this.#timer, this.#chooser()];
    const { files, name } = chooser;
    const layouts = await engine.call({ op: "tables.layouts", files, name }).catch(() => []);
    if (timer !== this.#timer) return;
    /** @param {string} id */
    const title = (id) => this.#shown?.tables.find((sheet) => sheet.id === id)?.title ?? "a table";
    const fields = Object.entries(this.draft.dice).map(([id, dice]) =>
      this.#dieField(id, `Dice for ${title(id)}`, dice),
    );
    this.#settings.hidden = true;
    this.#draw([...fields, ...previewView({ layouts }, chooser)]);
  }

  /** @param {Preview} preview */
  #show(preview) {
    const { record, layouts, guessed, off } = (this.#shown = preview);
    const { dice = {} } = record;
    const titles = titlesOf(record, Object.keys(dice));
    // A table that is left out gets its dice back with it.
    const old = layouts.some(({ parts }) => parts.some(({ state }) => state === "omitted")) ? this.draft : undefined;
    Object.assign(this.draft, { dice: { ...old?.dice, ...dice }, titles: { ...old?.titles, ...titles } });
    this.#complaint.element.textContent = "";
    this.#told.textContent = previewSummary(preview);
    this.#settings.hidden = false;
    this.#poolField.hidden = !preview.pool && !this.draft.pool;
    this.#pool.placeholder = preview.pool;
    /** @param {RowSpot} spot */
    const placeOf = (spot) => ({ system: preview.key, reads: record.reads, ...spot });
    /** @type {import("./preview.js").SheetHands} */
    const hands = {
      beside: ({ id, dice }) =>
        !this.draft.blank && this.#dieField(id, guessed.includes(id) ? "Dice (a guess)" : "Dice", dice),
      of: ({ id }) => ({
        off: off[id],
        upTo: this.#used.split(" ")[0],
        edit: (opener, spot) => this.#amend(() => editRow(opener, placeOf(spot)), "Changed the preview."),
        track: (spot, phrase, on) =>
          this.#amend(async () => ({
            patch: await engine.call({ op: "editing.switch", place: placeOf(spot), phrase, on }),
          })),
      }),
    };
    const isHouseFile = record.base.extends && !this.draft.blank; // Its rows are edited once it is saved.
    this.#draw(previewView(preview, this.#chooser(), isHouseFile ? {} : hands));
  }

  /** @param {import("../ui/dom.js").Child[]} view */
  #draw(view) {
    redraw(this.#rows, view, this.#used, this.#isChosen);
    [this.#rows.inert, this.#isChosen] = [false, false];
  }

  /** @returns {import("./choices.js").Chooser} */
  #chooser() {
    /** @type {import("./choices.js").Chooser["choose"]} */
    const choose = (file, choosing, place) => {
      const keep = async () => {
        const choices = await choosing();
        if (!choices) return;
        file.choices = choices.length ? choices : undefined;
        [this.#used, this.#isChosen, this.#rows.inert] = [place, true, true]; // Its controls are of the earlier tables.
        this.#set({});
      };
      return (this.#editing = this.#editing.then(() => keep().catch((error) => this.#owner.tell(reason(error)))));
    };
    return { name: this.draft.name, files: filesOf(this.draft), choose };
  }

  /**
   * @param {() => Promise<{patch: import("../rows/editor.js").Patch | null, removal?: string} | undefined>} patching
   * @param {string} [done] what to say afterwards, with an offer to undo it
   */
  #amend(patching, done) {
    const amend = async () => {
      await (this.#reading ??= this.#read());
      const [{ patch, removal } = {}, { edits }] = [await patching(), this.draft];
      if (!patch) return;
      this.#set({ edits: (await this.#read({ change: patch })).edits });
      if (done) this.#owner.tell(removal || done, () => this.#set({ edits }));
    };
    return (this.#editing = this.#editing.then(() => this.#complaint.attempt(amend)));
  }

  /**
   * @param {string} id
   * @param {string} label
   * @param {string} dice
   */
  #dieField(id, label, dice) {
    const input = h("input", { value: dice, size: 6, autocomplete: "off", "data-name": id });
    input.addEventListener("change", () => {
      const { [id]: _old, ...others } = this.draft.dice;
      const dice = input.value.trim() ? { ...others, [id]: input.value } : others;
      this.#set({ dice, titles: { ...this.draft.titles, ...(this.#shown && titlesOf(this.#shown.record, [id])) } });
    });
    return labelled(label, input);
  }
}
