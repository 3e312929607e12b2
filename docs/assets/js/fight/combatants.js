// The dialogs that add and edit combatants.

import { Dialog } from "../ui/dialog.js";
import { selectField, switchField, textField } from "../ui/fields.js";
import { InputForm } from "../ui/input-form.js";
import { html } from "../ui/view.js";

/** @typedef {import("./fight-page.js").Tracker} Tracker */

/**
 * @param {Tracker} tracker
 * @param {Card["side"]} side
 */
export function addCombatants({ host, fight: { rules }, act }, side) {
  const isFoe = side === "foes";
  const fields = rules.fields.map((one) => (one.name === rules.pool ? { ...one, title: rules.points } : one));
  const numbers = new InputForm(fields, () => dialog.draw());
  /** @param {Entries} entries */
  const add = ({ name, count, profile, sudden }) =>
    act("add", { name, stats: numbers.values(), side, count: count?.trim() || 1, profile, sudden_death: !!sudden });
  /** @param {Entries} entries */
  const addAnother = async (entries) => {
    if (!(await add(entries))) return false;
    dialog.element.querySelector("form")?.reset();
    numbers.load({});
    dialog.draw();
    dialog.element.querySelector("input")?.focus();
    return false;
  };
  const body = () => html`<div class="crit-fields">
      ${textField("Name", "name", { autofocus: true, kind: isFoe ? "crit-wide" : "crit-full" })}
      ${isFoe && textField("How many", "count", { numeric: true, placeholder: "1" })}
    </div>
    ${textField("Paste a profile", "profile", { placeholder: rules.printed.join(" ") })}${numbers.view()}
    ${isFoe && rules.sudden_death && switchField("Takes sudden death", "sudden")}
    <p class="crit-faint">Only the name is needed. Tests are rolled for the numbers you give.</p>`;
  /** @type {Dialog} */
  const dialog = new Dialog(isFoe ? "Add foes" : "Add to the party", body, [
    { label: "Add", run: add },
    { label: "Add another", run: addAnother },
  ]);
  dialog.open(host);
}

/**
 * @param {Tracker} tracker
 * @param {Card} card
 */
export function editCombatant({ host, fight: { rules }, act }, card) {
  /** @type {Field[]} */
  const fields = [
    { name: "wounds", title: `${rules.points} left`, type: "number", min: 0, options: [] },
    { name: "maximum", title: "Maximum", type: "number", min: 0, options: [] },
    ...rules.fields.filter(({ name }) => name !== rules.pool),
  ];
  const numbers = new InputForm(fields, () => dialog.draw());
  numbers.set({ ...card.base, wounds: card.wounds, maximum: card.full });
  const before = numbers.values(true);
  /** @param {Entries} entries */
  const save = ({ name: rename, side, sudden }) => {
    const stats = Object.entries(numbers.values(true)).filter(([key, value]) => value !== before[key]);
    return act("edit", { name: card.name, stats: Object.fromEntries(stats), rename, side, sudden_death: !!sudden });
  };
  const body = () => html`<div class="crit-fields">
      ${textField("Name", "name", { value: card.name, kind: "crit-wide" })}
      ${selectField("Side", "side", Object.entries({ party: "Party", foes: "Foes" }), { value: card.side })}
    </div>
    ${numbers.view()}
    ${rules.sudden_death && switchField("Takes sudden death", "sudden", { checked: card.sudden_death })}
    <p class="crit-faint">Give characteristics as they were before any wound. Damage counts against a new Maximum.</p>`;
  /** @type {Dialog} */
  const dialog = new Dialog(`Edit ${card.name}`, body, [
    { label: "Save", run: save },
    { label: "Take out of the fight", run: () => act("remove", { name: card.name }) },
  ]);
  dialog.open(host);
}
