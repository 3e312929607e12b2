// One set that is yet to be saved: its texts, its name and its preview.

import { engine } from "../engine.js";
import { editRow } from "../rows/editor.js";
import { button, Complaint, fill, h, reason } from "../ui/dom.js";
import { labelled } from "../ui/form.js";
import { CellPaste } from "./clipboard.js";
import { PASTED, previewSummary, previewView, redraw } from "./preview.js";

/** @typedef {Takes<"tables.read"> & {of?: {id: string, revision: number, name?: string}}} Draft `of` is its saved set */
/** @typedef {(text: string, undo?: () => unknown) => void} Tell */

const TYPING_PAUSE_MS = 300;
const TITLES_KEPT = 20;
const EXAMPLE = "1-3 Bruised\n4-5 Stunned for 1d4 rounds\n6 Knocked out cold";

/** @returns {Draft} */
export function emptyDraft() {
  return { name: "", files: [{ name: PASTED, text: "" }], dice: {} };
}

/** @param {Draft} draft */
export function filesOf({ files }) {
  return files.filter(({ text }) => text.trim());
}

/**
 * What a draft keeps of a reading: the dice whose tables are there, and any edits by hand.
 * @param {SetContent} record
 */
export function keptOf({ dice = {}, data, read, reads = false }) {
  /** @param {string} id */
  const titlesIn = (id) => {
    const rows = /** @type {{title: string}[]} */ ((read ?? data)?.tables?.[id]?.rows ?? []);
    return rows.slice(0, TITLES_KEPT).map(({ title }) => title);
  };
  const titles = Object.fromEntries(Object.keys(dice).map((id) => [id, titlesIn(id)]));
  return { dice: { ...dice }, titles, edits: read && { read, data, reads } };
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
  /** @type {{asked: string, answer: Promise<Preview>} | undefined} The last reading, which is not asked for twice. */
  #last;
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
   * @param {{changed: () => void, remove: (file: SourceFile) => void, tell: Tell}} owner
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
    fill(this.element, texts, labelled("Name", name), this.#complaint.element, this.#told);
    fill(this.preview, this.#settings, this.#rows);
    this.#refresh(0);
  }

  /** @param {SourceFile} file */
  #text(file) {
    const area = h("textarea", { rows: 7, spellcheck: "false", placeholder: EXAMPLE }, file.text);
    area.addEventListener("input", () => {
      file.text = area.value;
      this.#set({}, TYPING_PAUSE_MS);
    });
    const field = labelled(file.name === PASTED ? "Paste a table, or drop files here" : file.name, area);
    const remove = button("Remove", () => this.#owner.remove(file), { class: "crit-plain" });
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

  /** @returns {Promise<Preview>} */
  #read(name = this.draft.name) {
    const { dice, titles, reads, pool, edits } = this.draft;
    const request = { files: filesOf(this.draft), name, dice, titles, reads, pool, edits, slot: this.#slot };
    const asked = JSON.stringify(request);
    if (this.#last?.asked !== asked) this.#last = { asked, answer: engine.call({ op: "tables.read", ...request }) };
    return this.#last.answer;
  }

  /**
   * What to store; nothing if the texts cannot be read, which is then shown.
   * @param {string} name
   */
  async record(name) {
    await Promise.all([this.#editing, ...this.#pastes.map(({ done }) => done)]);
    try {
      return (await this.#read(name)).record;
    } catch (error) {
      this.#refuse(error);
      this.#complaint.element.scrollIntoView({ block: "nearest" });
      return undefined;
    }
  }

  /** Call before it is put away, so that no late preview takes its slot. */
  stop() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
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
        this.#read().then(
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
    const { dice, titles } = keptOf(record);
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
      beside: ({ id, dice }) => this.#dieField(id, guessed.includes(id) ? "Dice (a guess)" : "Dice", dice),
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
    const isHouse = "extends" in record.data; // Their rows are edited once they are saved.
    this.#draw(previewView(preview, this.#chooser(), isHouse ? {} : hands));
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
      const { record } = await this.#read();
      const [{ patch, removal } = {}, { edits }] = [await patching(), this.draft];
      if (!patch) return;
      this.#set({ edits: keptOf(await engine.call({ op: "editing.amend", record, patch })).edits });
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
      this.#set({
        dice,
        titles: {
          ...this.draft.titles,
          ...(this.#shown && keptOf({ ...this.#shown.record, dice: { [id]: "" } }).titles),
        },
      });
    });
    return labelled(label, input);
  }
}
