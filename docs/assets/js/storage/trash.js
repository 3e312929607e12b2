// What was deleted or replaced stays in its store, marked as `removed`, and can be put back.

import { openDialog } from "../ui/dialog.js";
import { button, fold } from "../ui/parts.js";
import { html, repeat } from "../ui/view.js";
import { answer, isFull, storageTrouble } from "./database.js";

const LENGTH = 20;

/**
 * @template {Kept} T
 * @param {T[]} records
 * @returns {{present: T[], removed: T[]}} with the latest removed first
 */
export function sortOut(records) {
  return {
    present: records.filter(({ removed }) => !removed),
    removed: records.filter(({ removed }) => removed).sort((one, other) => Number(other.removed) - Number(one.removed)),
  };
}

/**
 * Stores a record as removed.
 * @param {IDBObjectStore} store
 * @param {Kept} record
 * @returns {Promise<string[]>} the ids of the old ones that were deleted to make room
 */
export async function putAway(store, record) {
  const oldest = sortOut(await answer(store.getAll())).removed.slice(LENGTH - 1);
  for (const { id } of oldest) store.delete(id);
  store.put({ ...record, revision: record.revision + 1, removed: Date.now() });
  return oldest.map(({ id }) => id);
}

/**
 * @typedef {object} Trash
 * @property {(id: string) => Promise<unknown>} remove
 * @property {(id: string) => Promise<unknown>} putBack
 * @property {(id: string) => Promise<unknown>} destroy
 */

/**
 * @param {Element} host
 * @param {Trash} trash
 * @param {string} id
 * @param {string} warning
 */
function confirmLoss(host, trash, id, warning) {
  const choices = [{ label: "Delete for good", run: () => trash.destroy(id) }];
  return openDialog(host, "Delete for good?", html`<p>${warning}</p>`, choices);
}

/**
 * Deletes something so that it can be put back; or, if there is no room even for that, asks first.
 * @param {Element} host
 * @param {Trash} trash
 * @param {string} id
 * @param {string} title
 * @returns {Promise<boolean>} whether it is in the trash
 */
export async function discard(host, trash, id, title) {
  try {
    await trash.remove(id);
    return true;
  } catch (error) {
    if (!isFull(error)) throw new Error(`${storageTrouble(error)}, so “${title}” was not deleted.`, { cause: error });
    await confirmLoss(host, trash, id, `${storageTrouble(error)}, so deleting “${title}” cannot be undone.`);
    return false;
  }
}

/**
 * @param {Element} host
 * @param {Trash} trash
 * @param {(Kept & {title: string})[]} records
 * @param {(task: () => Promise<unknown>) => unknown} attempt
 */
export function trashView(host, trash, records, attempt, open = false) {
  /** @param {Kept & {title: string}} record */
  const entryView = ({ id, title, removed = 0, replaced }) => {
    const when = new Date(removed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const putBack = () =>
      trash
        .putBack(id)
        .catch((error) => Promise.reject(new Error(`${storageTrouble(error)}, so it was not put back.`)));
    return html`<li>
      <p>${title} <span class="crit-faint">${replaced ? "replaced" : "deleted"} ${when}</span></p>
      <div class="crit-bar">
        ${button("Put back", () => attempt(putBack))}
        ${button("Delete for good", () => attempt(() => confirmLoss(host, trash, id, title)))}
      </div>
    </li>`;
  };
  const entries = repeat(records, ({ id }) => id, entryView);
  return records.length > 0 && fold("Recently deleted", html`<ul class="crit-saved">${entries}</ul>`, open);
}
