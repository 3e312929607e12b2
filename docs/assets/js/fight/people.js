// The dialogs that add and edit combatants.

import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { InputForm, labelled, numberInput, select } from "../ui/form.js";

/** @typedef {import("./card.js").Table} Table */

/**
 * @param {Table} table
 * @param {boolean} checked
 */
function suddenDeath({ rules }, checked) {
  const box = h("input", { type: "checkbox", checked: rules.sudden_death && checked });
  return { box, element: rules.sudden_death && h("label", { class: "crit-switch" }, box, "Takes sudden death") };
}

/**
 * @param {Table} table
 * @param {Card["side"]} side
 */
export function addCombatants(table, side) {
  const { rules } = table;
  const isFoe = side === "foes";
  const name = h("input", { name: "name", autocomplete: "off", autofocus: true });
  const count = numberInput({ name: "count", placeholder: "1" });
  const profile = h("input", { name: "profile", autocomplete: "off", placeholder: rules.printed.join(" ") });
  const numbers = new InputForm(
    rules.fields.map((one) => (one.name === rules.pool ? { ...one, title: rules.points } : one)),
  );
  const sudden = suddenDeath(table, false);
  const add = () => {
    const crowd = { count: count.value.trim() || 1, profile: profile.value, sudden_death: sudden.box.checked };
    return table.act("add", { name: name.value, stats: numbers.values(), side, ...crowd });
  };
  const addAnother = async () => {
    if (!(await add())) return false;
    name.value = count.value = profile.value = "";
    sudden.box.checked = false;
    numbers.load({});
    name.focus();
    return false;
  };
  const body = [
    h(
      "div",
      { class: "crit-fields" },
      labelled("Name", name, isFoe ? "crit-wide" : "crit-full"),
      isFoe && labelled("How many", count),
    ),
    labelled("Paste a profile", profile),
    numbers.element,
    isFoe && sudden.element,
    h("p", { class: "crit-faint" }, "Only the name is needed. Tests are rolled for the numbers you give."),
  ];
  openDialog(table.host, isFoe ? "Add foes" : "Add to the party", body, [
    { label: "Add", run: add },
    { label: "Add another", run: addAnother },
  ]);
}

/**
 * @param {Table} table
 * @param {Card} card
 */
export function editCombatant(table, card) {
  const { fields, pool, points } = table.rules;
  const name = h("input", { name: "name", value: card.name, autocomplete: "off" });
  const side = select(Object.entries({ party: "Party", foes: "Foes" }), "side");
  side.value = card.side;
  const numbers = new InputForm([
    { name: "wounds", title: `${points} left`, type: "number", min: 0, options: [] },
    { name: "maximum", title: "Maximum", type: "number", min: 0, options: [] },
    ...fields.filter((field) => field.name !== pool),
  ]);
  numbers.set({ ...card.base, wounds: card.wounds, maximum: card.full });
  const before = numbers.values(true);
  const sudden = suddenDeath(table, card.sudden_death);
  const save = () => {
    const stats = Object.entries(numbers.values(true)).filter(([key, value]) => value !== before[key]);
    const place = { rename: name.value, side: side.value, sudden_death: sudden.box.checked };
    return table.act("edit", { name: card.name, stats: Object.fromEntries(stats), ...place });
  };
  const body = [
    h("div", { class: "crit-fields" }, labelled("Name", name, "crit-wide"), labelled("Side", side)),
    numbers.element,
    sudden.element,
    h(
      "p",
      { class: "crit-faint" },
      "Give characteristics as they were before any wound. Damage counts against a new Maximum.",
    ),
  ];
  openDialog(table.host, `Edit ${card.name}`, body, [
    { label: "Save", run: save },
    { label: "Take out of the fight", run: () => table.act("remove", { name: card.name }) },
  ]);
}
