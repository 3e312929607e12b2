// What a fight has written down: the log, the aftermath and a character's history.

import { openDialog } from "../ui/dialog.js";
import { copyButton } from "../ui/files.js";
import { button, fold, list } from "../ui/parts.js";
import { guard, html, repeat, toElement } from "../ui/view.js";
import { session } from "./session.js";

/**
 * @param {Element} host
 * @param {string} title
 * @param {Report} report
 */
export async function showReport(host, title, { blocks, text }) {
  const report = blocks.map(([heading, lines]) => html`<div><p><b>${heading}</b></p>${list(lines)}</div>`);
  // While this is on the page, nothing else is printed. It stays until the dialog closes, since a phone prints late.
  const sheet = toElement(html`<div class="crit-printed"><h1>${title}</h1>${report}</div>`);
  const printSheet = () => {
    document.querySelector(".crit-printed")?.remove();
    document.body.append(sheet);
    print();
  };
  const tools = html`<div class="crit-bar">${copyButton("Copy", () => text)}${button("Print", printSheet)}</div>`;
  const body = html`<div class="crit-report">${blocks.length ? report : "No one is in the fight."}</div>`;
  await openDialog(host, title, [blocks.length > 0 && tools, body]);
  sheet.remove();
}

/**
 * The whole log, newest first.
 * @param {LogEntry[]} entries
 */
export function logView(entries) {
  /** @param {number} place */
  const entryView = (place) => {
    const { text, when, lines } = entries[place];
    const time = when !== entries[place - 1]?.when && html`<span class="crit-faint">${when}</span>`;
    return html`<li><b>${text}</b> ${time}${list(lines)}</li>`;
  };
  const items = repeat(
    [...entries.keys()].reverse(),
    (place) => place,
    (place) => guard([entries[place]], () => entryView(place)),
  );
  const copying = [
    copyButton("Copy all", async () => (await session.ask({ op: "fights.log" })).text),
    copyButton("Copy the party’s", async () => (await session.ask({ op: "fights.log", side: "party" })).text),
  ];
  return fold("Log", html`<div class="crit-bar">${copying}</div><ol class="crit-log">${items}</ol>`);
}
