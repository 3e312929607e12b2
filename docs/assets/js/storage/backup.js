// <crit-backup>: one file for everything that this browser keeps, and the way back from it.

import { engine } from "../engine.js";
import { session } from "../fight/session.js";
import { library } from "../tables/library.js";
import { button, Complaint, fill, h, Widget } from "../ui/dom.js";
import { base64Of, fileButton, saveDated } from "../ui/files.js";
import { ASKS_THE_USER } from "./database.js";
import { recall, recallAll, remember } from "./prefs.js";
import { contents, restore } from "./restore.js";

const LAST = "last-backup";
const DAY_MS = 86_400_000;

/** Fires "change" after a backup, and once the browser has agreed to keep its storage. */
const backups = new EventTarget();

/**
 * Downloads the backup. What storage refused to keep is in it too.
 * @returns {Promise<string>} what it holds
 */
export async function backUp() {
  const [tables, { fights, unread }] = await Promise.all([library.list(), session.everything()]);
  const { [LAST]: _last, ...preferences } = recallAll();
  const held = { sets: tables.present, fights, preferences };
  const failure = tables.unread || unread;
  if (failure && !held.sets.length && !fights.length) throw new Error(`${failure} No backup was made.`);
  if (!(await saveDated("critcore-backup", await engine.call({ op: "tables.backup", ...held }))))
    throw new Error("No backup was made: the file was not saved.");
  const holds = contents({ sets: held.sets.length, fights: fights.length });
  if (failure) throw new Error(`${failure} The backup holds only what is open on this page: ${holds}.`);
  remember(LAST, Date.now());
  backups.dispatchEvent(new Event("change"));
  return `Backed up ${holds}.`;
}

function lastBackup() {
  const time = recall(LAST, 0);
  if (!time) return "never";
  const days = Math.round((new Date().setHours(0, 0, 0, 0) - new Date(time).setHours(0, 0, 0, 0)) / DAY_MS);
  const ago = new Intl.RelativeTimeFormat("en", { numeric: "auto" }).format(-days, "day");
  return `${ago}, ${new Date(time).toLocaleDateString([], { dateStyle: "medium" })}`;
}

export class BackupPanel extends Widget {
  #last = h("b");
  #promise = h("span");
  #ask = button("Ask it to keep them", async () => {
    const agrees = await navigator.storage.persist().catch(() => false);
    if (agrees) backups.dispatchEvent(new Event("change"));
    else this.#promise.textContent = "This browser has not agreed to keep them when it runs short of space.";
  });

  build() {
    const complaint = new Complaint();
    const told = h("p", { "aria-live": "polite" });
    /** @param {() => Promise<string | void>} task */
    const report = (task) =>
      complaint.attempt(async () => {
        told.textContent = "Working…";
        fill(told, (await task().finally(() => fill(told))) || "");
      });
    /** @param {File} file */
    const read = async (file) => {
      const backup = await engine.call({ op: "tables.open_backup", name: file.name, content: await base64Of(file) });
      fill(told);
      await restore(this, backup, file.name);
    };
    const limit =
      "Your fights, tables and roll history are kept only in this browser. Safari deletes them after seven days of " +
      "use without a visit, unless the site is on your Home Screen. ";
    this.#ask.hidden = true;
    this.append(
      h("p", {}, "Last backup: ", this.#last),
      h(
        "div",
        { class: "crit-bar" },
        button("Back up everything", () => report(backUp)),
        fileButton("Restore a backup", ([file]) => report(() => read(file))),
      ),
      complaint.element,
      told,
      h("p", { class: "crit-faint" }, limit, this.#promise),
      h("div", { class: "crit-bar" }, this.#ask),
    );
  }

  /** @param {AbortSignal} signal */
  watch(signal) {
    const draw = async () => {
      this.#last.textContent = lastBackup();
      const isKept = await navigator.storage?.persisted?.().catch(() => false);
      this.#ask.hidden = isKept !== false || !ASKS_THE_USER;
      this.#promise.textContent = isKept
        ? "This browser has agreed not to clear them when it runs short of space."
        : "This browser may also clear them when it runs short of space.";
    };
    for (const source of [backups, session, library]) source.addEventListener("change", draw, { signal });
    addEventListener("storage", draw, { signal });
    draw();
  }
}
