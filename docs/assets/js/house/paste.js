// The dialog in which a table from the book fills one of a system's blanks, with the paste box of My tables.

import { forget, recall, remember } from "../storage/prefs.js";
import { DraftView, emptyDraft, filesOf } from "../tables/draft.js";
import { baseOf, library, tablesOf } from "../tables/library.js";
import { PASTED } from "../tables/preview.js";
import { openDialog } from "../ui/dialog.js";
import { button, fill, h } from "../ui/dom.js";
import { house } from "./rules.js";

/** @typedef {{file: SourceFile, edits?: import("../tables/draft.js").Draft["edits"]}} Paste with its preview's edits */
/** @typedef {{undo: import("./rules.js").Undo, losses: string[]}} Saved `losses` say which edits could not be kept */

/**
 * The sets under My tables that have a table named for a blank, each with its texts as one.
 * @param {string} blank
 */
async function savedTexts(blank) {
  const isNamed = (/** @type {string} */ id) => id.split("-").some((word) => word === blank || word === `${blank}s`);
  const { present } = await library.list();
  const sets = present.filter((set) => !baseOf(set) && tablesOf(set).some(({ table }) => isNamed(table)));
  return sets.map(({ name, files }) => {
    const [text, choices] = [files.map(({ text }) => text).join("\n\n"), files.flatMap(({ choices = [] }) => choices)];
    return { name, file: { name: PASTED, text, choices } };
  });
}

/**
 * @param {Element} host
 * @param {Blank} blank
 * @param {string} title
 * @param {boolean} isFilled whether it starts with the text that was last saved there
 * @returns {Promise<Saved | undefined>} nothing if it was cancelled
 */
export async function pasteTable(host, blank, title, isFilled) {
  const draftName = `paste-draft:${blank.system}:${blank.table}`;
  const last = house.setsOf(blank.system).findLast(({ pastes }) => pastes?.[blank.table])?.pastes?.[blank.table];
  /** @type {Paste} */
  const start = { file: (isFilled && last) || { name: PASTED, text: "" } };
  const isStart = (/** @type {Paste} */ paste) => JSON.stringify(paste) === JSON.stringify(start);
  const [box, preview, told] = [h("div"), h("div"), h("div", { class: "crit-bar", role: "status" })];
  const unkept = h("p", { class: "crit-error" });
  /** @type {DraftView} */
  let view;

  /** However the dialog is left, what was typed and changed is there the next time. */
  const changed = () => {
    const paste = { file: view.draft.files[0], edits: view.draft.edits };
    if (isStart(paste)) forget(draftName);
    const isKept = isStart(paste) || remember(draftName, paste);
    fill(unkept, !isKept && "This browser cannot keep the draft. Save it before you go.");
    fill(told);
  };
  /** @type {import("../tables/draft.js").Tell} */
  const tell = (text, undo) => void fill(told, h("p", {}, text), undo && button("Undo", undo));
  /** @param {Paste} paste */
  const open = ({ file, edits }) => {
    view?.stop();
    view = new DraftView({ ...emptyDraft(), files: [{ ...file }], edits, blank }, 0, { changed, tell });
    fill(box, view.element);
    fill(preview, view.preview);
    changed();
  };

  const kept = { ...start, ...recall(draftName, {}) };
  const startAgain = button("Start again", () => ((resumed.hidden = true), open(start)), { class: "crit-plain" });
  /** @type {HTMLElement} */
  const resumed = h(
    "p",
    { class: "crit-editing", hidden: isStart(kept) },
    "Your unsaved changes are back. ",
    startAgain,
  );
  const offers = (await savedTexts(blank.table)).map(({ name, file }) =>
    button(`Use “${name}” from My tables`, () => open({ file, edits: view.draft.edits })),
  );

  /** @type {Saved | undefined} */
  let done;
  const save = async () => {
    if (!filesOf(view.draft).length) throw new Error("Paste the table first.");
    const reading = await view.finish("");
    if (!reading) return false;
    done = { undo: await house.store(blank.system, reading.record), losses: reading.losses };
    if (!library.trouble) forget(draftName);
    return true;
  };
  open(kept);
  const body = [resumed, box, unkept, h("div", { class: "crit-bar" }, offers), told, preview];
  await openDialog(host, title, body, [{ label: "Save", run: save }]).finally(() => view.stop());
  return done;
}
