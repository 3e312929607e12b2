// The dialogs that add and change effects.

import { openDialog } from "../ui/dialog.js";
import { selectField, textField } from "../ui/fields.js";
import { capitalised } from "../ui/parts.js";
import { html } from "../ui/view.js";

/** @typedef {import("./fight-page.js").Tracker} Tracker */

const UNITS = ["rounds", "seconds", "minutes", "hours", "days", "weeks"];

/**
 * The entries `time` and `unit`.
 * @param {string} title
 * @param {string} [unit] the one to begin with
 */
export function timeFields(title, unit = "rounds") {
  /** @type {[string, string][]} */
  const units = [...new Set([...UNITS, unit])].map((one) => [one, one]);
  return html`<div class="crit-fields">
    ${textField(title, "time", { numeric: true, kind: "crit-half" })}
    ${selectField("Unit", "unit", units, { value: unit, kind: "crit-half" })}
  </div>`;
}

/**
 * @param {Tracker} tracker
 * @param {string} name
 * @param {CardEffect} effect
 */
export function changeEffect({ host, act }, name, { id: effect, line, when, amount: before, lasts }) {
  /** @param {Entries} entries */
  const save = ({ text, amount = "", time, unit }) => {
    const changes = { text: text === line ? null : text, amount: amount === String(before ?? "") ? null : amount };
    return act("change_effect", { name, effect, ...changes, time: time.trim(), unit });
  };
  const body = [
    when && html`<p class="crit-faint">Now: ${when}.</p>`,
    textField("Words", "text", { value: line }),
    before !== undefined && textField("Amount", "amount", { value: before ?? "" }),
    timeFields("Time left", lasts?.unit),
  ];
  openDialog(host, `Change an effect on ${name}`, body, [
    { label: "Save", run: save },
    { label: "End it now", run: () => act("end_effect", { name, effect }) },
    { label: "Strike it out", run: () => act("remove_effect", { name, effect }) },
  ]);
}

/**
 * @param {Tracker} tracker
 * @param {string} name
 */
export function addEffect({ host, fight, act }, name) {
  /** @type {[string, string][]} */
  const conditions = fight.rules.conditions.map((one) => [one, capitalised(one)]);
  /** @param {Entries} entries */
  const add = ({ condition, text, time, unit }) => {
    const effect = { name, text, time: time.trim(), unit };
    return condition ? act("add_condition", { ...effect, condition }) : act("add_effect", effect);
  };
  const body = [
    conditions.length > 0 && selectField("A condition", "condition", [["", "None"], ...conditions]),
    textField("In your own words", "text", { autofocus: !conditions.length }),
    timeFields("Lasts (optional)"),
  ];
  openDialog(host, `Add an effect to ${name}`, body, [{ label: "Add", run: add }]);
}
