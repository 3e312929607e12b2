// Starting, opening and deleting fights.

import { engine } from "../engine.js";
import { binView, discard } from "../storage/bin.js";
import { openDialog } from "../ui/dialog.js";
import { button, Complaint, failureView, fill, h } from "../ui/dom.js";
import { checkSize, fileButton, saveDated } from "../ui/files.js";
import { labelled, select } from "../ui/form.js";
import { ownSystems, withOwn } from "../ui/own.js";
import { session, unreadFights } from "./session.js";
import { listFights, readFight } from "./store.js";

/** For this long after a deletion, the way back from it stands open. */
const JUST_DELETED_MS = 60_000;

export function downloadFight(saved = session.saved) {
  return saveDated("fight", JSON.stringify(saved));
}

/**
 * Asks before a fight that could not be saved is left.
 * @param {Element} host
 */
export async function mayLeave(host) {
  const warning = h("p", {}, "The open fight could not be saved, and would be lost.");
  const choices = [
    { label: "Download it first", run: () => downloadFight() },
    { label: "Leave it", run: () => {} },
  ];
  return !session.trouble || openDialog(host, "Leave this fight?", [warning], choices);
}

/**
 * Starting a fight, opening a file, and the fights kept in this browser.
 * @param {Element} host
 * @param {() => unknown} [done] called once another fight is open
 * @param {Element} [earlier] the view that this one replaces, whose entries it takes over
 */
export async function fightsView(host, done = () => {}, earlier = undefined) {
  const complaint = new Complaint();
  /** @param {() => Promise<unknown>} task */
  const leaveFor = (task) =>
    complaint.attempt(async () => {
      if (!(await mayLeave(host))) return;
      await task();
      done();
    });
  const [published, { own, unread }] = await Promise.all([engine.call({ op: "fights.choices" }), ownSystems()]);
  const system = select(withOwn(published, own), "system");
  const name = h("input", { name: "fight", autocomplete: "off" });
  const start = button("Start a new fight", () => leaveFor(() => session.start(system.value, name.value)), {
    class: "crit-main",
  });
  const open = fileButton("Open a fight file", ([file]) =>
    leaveFor(async () => {
      checkSize(file);
      await session.import(await file.text());
    }),
  );
  const saved = h("div");
  /** @param {() => Promise<unknown>} task */
  const rearrange = (task) => complaint.attempt(task).then(drawSaved);
  /** @param {FightRecord} record */
  const entry = ({ id, title, updated }) => {
    const isOpen = id === session.id;
    const date = h(
      "span",
      { class: "crit-faint" },
      new Date(updated).toLocaleDateString() + (isOpen ? ", open now" : ""),
    );
    const remove = async () => {
      if (!isOpen || (await mayLeave(host))) await discard(host, session.bin, id, title);
    };
    const download = async () => downloadFight(isOpen ? session.saved : (await readFight(id)).saved);
    const actions = [
      !isOpen && button("Open", () => leaveFor(() => session.open(id))),
      button("Download", () => complaint.attempt(download)),
      button("Delete", () => rearrange(remove)),
    ];
    return h("li", {}, h("p", {}, title, " ", date), h("div", { class: "crit-bar" }, actions));
  };
  const drawSaved = async () => {
    try {
      const { present, removed } = await listFights();
      const bin = binView(host, session.bin, removed, rearrange);
      if (bin) bin.open = Date.now() - Number(removed[0].removed) < JUST_DELETED_MS;
      fill(saved, h("ul", { class: "crit-saved" }, present.map(entry)), bin);
    } catch (error) {
      fill(
        saved,
        failureView(unreadFights(error), () => rearrange(() => session.announce())),
      );
    }
  };
  await drawSaved();
  name.value = earlier?.querySelector("input")?.value ?? "";
  for (const option of system.options) option.selected ||= option.value === earlier?.querySelector("select")?.value;
  return h(
    "div",
    { class: "crit-panel" },
    h(
      "div",
      { class: "crit-fields" },
      labelled("System", system, "crit-half"),
      labelled("Name, if you like", name, "crit-half"),
    ),
    unread && h("p", { class: "crit-faint" }, unread),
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
