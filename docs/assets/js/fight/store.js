// Fights in IndexedDB: a record for each, and its events one by one, so that saving an action only appends.

import { answer, putRevision, transact } from "../ui/database.js";

const STORES = ["fights", "events"];

/**
 * @param {string} id
 * @param {number} [from]
 */
function eventsOf(id, from = 0) {
  return IDBKeyRange.bound([id, from], [id, Infinity]);
}

/** @returns {Promise<FightRecord[]>} the most recently used first */
export async function listFights() {
  const records = await transact(["fights"], "readonly", (fights) => answer(fights.getAll()));
  return records.sort((one, other) => other.updated - one.updated);
}

/**
 * @param {string} id
 * @returns {Promise<{record: FightRecord, text: string}>} with the text that critcore opens
 */
export function readFight(id) {
  return transact(STORES, "readonly", async (fights, events) => {
    const [record, all] = await Promise.all([answer(fights.get(id)), answer(events.getAll(eventsOf(id)))]);
    if (!record) throw new Error("That fight was deleted in another tab.");
    return { record, text: JSON.stringify({ ...record.header, events: all }) };
  });
}

/**
 * Replaces a fight's events from a number on. Throws a Conflict if another tab has saved it since `record.revision`.
 * @param {FightRecord} record
 * @param {number} from
 * @param {object[]} added
 */
export function writeFight(record, from, added) {
  return transact(STORES, "readwrite", async (fights, events) => {
    await putRevision(fights, record);
    events.delete(eventsOf(record.id, from));
    added.forEach((event, index) => events.put(event, [record.id, from + index]));
  });
}

/**
 * Makes a fight the one that opens next time.
 * @param {string} id
 */
export function touchFight(id) {
  return transact(["fights"], "readwrite", async (fights) => {
    const record = await answer(fights.get(id));
    if (record) fights.put({ ...record, updated: Date.now() });
  });
}

/** @param {string} id */
export function deleteFight(id) {
  return transact(STORES, "readwrite", async (fights, events) => {
    fights.delete(id);
    events.delete(eventsOf(id));
  });
}
