// The dialog in which a table from the book fills one of a system's empty places.

import { engine } from "../engine.js";
import { editRow } from "../rows/editor.js";
import { forget, recall, recallAll, remember } from "../storage/prefs.js";
import { library } from "../tables/library.js";
import { CellPaste } from "../tables/clipboard.js";
import { keptOf } from "../tables/draft.js";
import { PASTED, previewSummary, previewView, redraw } from "../tables/preview.js";
import { openDialog } from "../ui/dialog.js";
import { button, fill, h, reason } from "../ui/dom.js";
import { labelled } from "../ui/form.js";
import { house } from "./rules.js";

/** @typedef {{file: SourceFile, edits?: HandEdits}} Paste `edits` are those made in its preview */
/** @typedef {{undo: import("./rules.js").Undo, losses: string[]}} Saved `losses` say which edits could not be kept */

const TYPING_PAUSE_MS = 300;
const EXAMPLE = "Roll | Description | Wounds | Additional Effects\n01–10 | Bruise | 1 | Gain 1 Stunned Condition.\n…";

/**
 * The texts that a system's places were last filled from. Earlier releases kept them among the preferences.
 * @param {string} system
 */
function savedPastes(system) {
  const earlier = Object.keys(recallAll()).flatMap((key) => {
    const [kind, of, table] = key.split(":");
    if (kind !== "pasted" || of !== system || !recall(key, "")) return [];
    const { choices } = recall(`chosen:${system}:${table}`, { choices: [] });
    return [[table, { name: PASTED, text: recall(key, ""), choices }]];
  });
  return /** @type {Record<string, SourceFile>} */ ({ ...Object.fromEntries(earlier), ...house.pastes(system) });
}

/**
 * Buttons that take the text of a set under My tables, if it has a table named for the place.
 * @param {string} place
 * @param {(text: string, choices: TableChoice[]) => void} use
 */
async function savedTexts(place, use) {
  const isNamed = (/** @type {string} */ id) => id.split("-").some((word) => word === place || word === `${place}s`);
  const sets = (await library.list()).present.filter(
    ({ data }) => !data?.extends && Object.keys(data?.tables ?? {}).some(isNamed),
  );
  return sets.map(({ name, files }) =>
    button(`Use “${name}” from My tables`, () =>
      use(
        files.map(({ text }) => text).join("\n\n"),
        files.flatMap(({ choices = [] }) => choices),
      ),
    ),
  );
}

/**
 * @param {Element} host
 * @param {{system: string, table: string}} place
 * @param {string} title
 * @param {boolean} isFilled whether it starts with the text that was last saved there
 * @returns {Promise<Saved | undefined>} nothing if it was cancelled
 */
export async function pasteTable(host, place, title, isFilled) {
  const draftName = `paste-draft:${place.system}:${place.table}`;
  const saved = savedPastes(place.system);
  /** @type {Paste} */
  const start = { file: (isFilled && saved[place.table]) || { name: PASTED, text: "" } };
  /** @type {Paste} */
  let paste = { ...start, ...recall(draftName, {}) };
  const area = h("textarea", { rows: 6, spellcheck: "false", placeholder: EXAMPLE }, paste.file.text);
  const cells = new CellPaste(area);
  const [told, shown] = [h("p", { role: "status" }), h("div", { class: "crit-preview" })];
  const unkept = h(
    "p",
    { class: "crit-error", hidden: true },
    "This browser cannot keep the draft. Save it before you go.",
  );
  const startAgain = () => {
    area.value = start.file.text;
    resumed.hidden = true;
    change({ edits: undefined, ...start }, 0);
  };
  const resumed = h(
    "p",
    { class: "crit-editing", hidden: JSON.stringify(paste) === JSON.stringify(start) },
    "Your unsaved changes are back. ",
    button("Start again", startAgain, { class: "crit-plain" }),
  );
  /** @type {number | undefined} */
  let timer;
  /** @type {Promise<unknown>} Edits take turns, since each builds on the one before. */
  let editing = Promise.resolve();

  const read = async () => {
    if (!paste.file.text.trim()) throw new Error("Paste the table first.");
    return engine.call({ op: "house.paste", ...place, ...paste, saved });
  };

  /** @param {Pasted} pasted */
  const handsOf = ({ key: system, off }) => {
    /** @param {() => Promise<Pasted["patch"] | null | undefined>} patching */
    const amend = (patching) => {
      const amendNow = async () => {
        const { record } = await read();
        const patch = await patching();
        if (patch) keep({ edits: keptOf(await engine.call({ op: "editing.amend", record, patch })).edits });
        await show();
      };
      return (editing = editing.then(() => amendNow().catch((error) => (told.textContent = reason(error)))));
    };
    /** @type {import("../tables/preview.js").SheetHands["of"]} */
    const of = (sheet) => ({
      off: off[sheet.id],
      edit: (opener, spot) => amend(async () => (await editRow(opener, { system, ...spot }))?.patch),
      track: (spot, phrase, on) =>
        amend(() => engine.call({ op: "editing.switch", place: { system, ...spot }, phrase, on })),
    });
    return { of };
  };

  /** @type {import("../tables/choices.js").Chooser["choose"]} */
  const choose = async (_file, choosing, control) => {
    const choices = await choosing().catch((error) => void (told.textContent = reason(error)));
    return choices && change({ file: { ...paste.file, choices } }, 0, control);
  };

  const wait = () => {
    told.className = "";
    told.textContent = paste.file.text.trim() && "Reading…";
  };

  /** @param {string} [control] that with which a choice was just made */
  const show = async (control) => {
    const asked = paste;
    const chooser = { name: "", files: [paste.file], choose };
    const pasted = paste.file.text.trim() ? await read().catch(reason) : "";
    const isRead = typeof pasted !== "string";
    const asking = !isRead && pasted && engine.call({ op: "tables.layouts", name: "", files: chooser.files });
    const layouts = asking ? await asking.catch(() => []) : [];
    if (asked !== paste) return;
    told.className = isRead || !pasted ? "" : "crit-error";
    told.textContent = isRead ? previewSummary(pasted) : pasted;
    const view = isRead ? previewView(pasted, chooser, handsOf(pasted)) : previewView({ layouts }, chooser);
    shown.inert = false;
    redraw(shown, view, control ?? "", !!control);
  };

  /**
   * However the dialog is left, what was typed and changed is there the next time.
   * @param {Partial<Paste>} changed
   */
  const keep = (changed) => {
    paste = { ...paste, ...changed };
    if (paste.edits || paste.file !== start.file) unkept.hidden = remember(draftName, paste);
    else forget(draftName);
  };

  /**
   * @param {Partial<Paste>} changed
   * @param {number} delay
   * @param {string} [control]
   */
  const change = (changed, delay, control) => {
    keep(changed);
    shown.inert = true;
    wait();
    clearTimeout(timer);
    timer = setTimeout(() => show(control), delay);
  };
  /** @type {(text: string, choices?: TableChoice[], delay?: number) => void} */
  const write = (text, choices, delay = 0) => change({ file: { name: PASTED, text, choices } }, delay);
  area.addEventListener("input", () => write(area.value, area.value.trim() ? paste.file.choices : [], TYPING_PAUSE_MS));

  /** @type {Saved | undefined} */
  let done;
  const save = async () => {
    await Promise.all([cells.done, editing]);
    const { file } = paste;
    const { patch, places, losses } = await read().finally(() => fill(told));
    clearTimeout(timer);
    const pastes = Object.fromEntries(places.map((table) => [table, file]));
    done = { undo: await house.change(place.system, patch, pastes), losses };
    if (!library.trouble) forget(draftName);
  };
  wait();
  show();
  const offers = await savedTexts(place.table, (text, choices) => write((area.value = text), choices));
  const field = labelled("Paste the table from your book", area);
  const body = [resumed, field, cells.element, unkept, h("div", { class: "crit-bar" }, offers), told, shown];
  await openDialog(host, title, body, [{ label: "Save", run: save }]);
  return done;
}
