// The dialogs about a whole fight: time, the aftermath, and starting, opening and deleting fights.

import { engine } from "../engine.js";
import { library } from "../tables/library.js";
import { openDialog } from "../ui/dialog.js";
import { button, Complaint, fill, h } from "../ui/dom.js";
import { checkSize, copyButton, fileButton, saveFile } from "../ui/files.js";
import { labelled, numberInput, select } from "../ui/form.js";
import { timeFields } from "./dialogs.js";
import { session } from "./session.js";
import { listFights, readFight } from "./store.js";

/** @typedef {import("./card.js").Table} Table */

/** @param {string} text */
function saveFight(text) {
  saveFile(`fight-${new Date().toISOString().slice(0, 10)}.json`, "application/json", text);
}

export async function downloadFight() {
  saveFight(await session.ask({ op: "fights.file" }));
}

/** @param {Table} table */
export function passTime(table) {
  const time = timeFields("Time to skip", "minutes");
  const hint = h("p", { class: "crit-faint" }, "Time cannot be skipped while anyone is bleeding or dying.");
  openDialog(
    table.host,
    "Let time pass",
    [time.element, hint],
    [
      { label: "Skip", run: () => table.act("skip", time.values()) },
      { label: "Stop the fighting", run: () => table.act("end_combat") },
    ],
  );
}

/** @param {Table} table */
export function setRoundLength(table) {
  const length = numberInput({ value: session.view?.round_length });
  const save = () => table.act("set_round_length", { length: length.value });
  openDialog(
    table.host,
    "Length of a round",
    [labelled(`In ${table.rules.unit}`, length)],
    [{ label: "Save", run: save }],
  );
}

/** @param {Element} host */
export async function showAftermath(host) {
  const text = (await session.ask({ op: "fights.aftermath" })) || "No one is in the fight.";
  openDialog(host, "Aftermath", [
    h("p", { class: "crit-aftermath", tabindex: 0 }, text),
    h(
      "div",
      {},
      copyButton("Copy as text", () => text),
    ),
  ]);
}

/**
 * Starting a fight, opening a file, and the fights kept in this browser.
 * @param {Element} host
 * @param {() => unknown} [done] called once another fight is open
 */
export async function fightsView(host, done = () => {}) {
  const complaint = new Complaint();
  /** @param {() => Promise<unknown>} task */
  const leaveFor = (task) =>
    complaint.attempt(async () => {
      const warning = h("p", {}, "The open fight could not be saved, and would be lost.");
      const choices = [
        { label: "Download it first", run: downloadFight },
        { label: "Leave it", run: () => {} },
      ];
      if (session.trouble && !(await openDialog(host, "Leave this fight?", [warning], choices))) return;
      await task();
      done();
    });
  const [published, own] = await Promise.all([engine.call({ op: "fights.choices" }), library.installed()]);
  const system = select([...published, ...own.map(({ key, form }) => [key, form.name])], "system");
  const start = button("Start a new fight", () => leaveFor(() => session.start(system.value)), { class: "crit-main" });
  const open = fileButton("Open a fight file", ([file]) =>
    leaveFor(async () => {
      checkSize(file);
      await session.import(await file.text());
    }),
  );
  const saved = h("ul", { class: "crit-saved" });
  const drawSaved = async () => {
    const records = await listFights().catch(() => []);
    fill(
      saved,
      records.map(({ id, title, updated }) => {
        const remove = async () => {
          const choices = [{ label: "Delete", run: () => session.delete(id) }];
          if (await openDialog(host, "Delete this fight for good?", [h("p", {}, title)], choices)) await drawSaved();
        };
        const date = h(
          "span",
          { class: "crit-faint" },
          new Date(updated).toLocaleDateString() + (id === session.id ? ", open now" : ""),
        );
        const actions = [
          id !== session.id && button("Open", () => leaveFor(() => session.open(id))),
          button("Download", () => complaint.attempt(async () => saveFight((await readFight(id)).text))),
          button("Delete", remove),
        ];
        return h("li", {}, h("p", {}, title, " ", date), h("div", { class: "crit-bar" }, actions));
      }),
    );
  };
  await drawSaved();
  return h(
    "div",
    { class: "crit-panel" },
    labelled("System", system),
    h("div", { class: "crit-bar" }, start, open),
    complaint.element,
    saved,
  );
}

/** @param {Element} host */
export async function manageFights(host) {
  /** @type {HTMLElement} */
  const view = await fightsView(host, () => view.closest("dialog")?.close());
  openDialog(host, "Fights", [view]);
}
