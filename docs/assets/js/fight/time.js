// The dialogs about a fight's time: resting, going on to the next fight, and its name and rounds.

import { openDialog } from "../ui/dialog.js";
import { h, list } from "../ui/dom.js";
import { labelled, numberInput } from "../ui/form.js";
import { isHurt, poolText } from "./card.js";
import { timeFields } from "./effects.js";
import { mayLeave } from "./manage.js";
import { session } from "./session.js";

/** @typedef {import("./card.js").Table} Table */

function party() {
  return [...session.cards.values()].filter(({ side }) => side === "party");
}

/** @param {Table} table */
export function rest(table) {
  const time = timeFields("Time to skip", "days");
  const hurt = party().filter((card) => card.fate !== "dead" && isHurt(card));
  const gains = hurt.map((card) => ({ card, input: numberInput({ placeholder: "0" }) }));
  const fields = gains.map(({ card, input }) => labelled(`${card.name} ${poolText(card)}`, input, "crit-half"));
  const pass = () => {
    const restore = Object.fromEntries(gains.map(({ card, input }) => [card.name, input.value.trim()]));
    return table.act("skip", { ...time.values(), restore });
  };
  const body = [
    time.element,
    h("p", { class: "crit-faint" }, "Ten minutes or more also end what lasts for the rest of the fight."),
    hurt.length > 0 && h("p", {}, h("b", {}, `${table.rules.points}: how many come back?`)),
    h("div", { class: "crit-fields" }, fields),
  ];
  openDialog(table.host, "Rest", body, [
    { label: "Let it pass", run: pass },
    { label: "Just stop the fighting", run: () => table.act("end_combat") },
  ]);
}

/** @param {Table} table */
export function nextFight(table) {
  const name = h("input", { name: "name", autocomplete: "off" });
  /** @type {(label: string, belongs: (card: Card) => boolean) => string[]} */
  const some = (label, belongs) => {
    const names = party().flatMap((card) => (belongs(card) ? [card.name] : []));
    return names.length ? [`${label}: ${names.join(", ")}.`] : [];
  };
  const [going = "No one of the party is left to go on."] = some(
    "Going on, wounds and all",
    (one) => one.fate !== "dead",
  );
  const warnings = [
    ...some("Dead, and left behind", ({ fate }) => fate === "dead"),
    ...some("Still bleeding or dying, which stops any rest", ({ at_risk }) => at_risk),
    ...(session.notice ? [session.notice] : []),
  ];
  const body = [
    h("p", {}, going),
    list(warnings, "crit-warnings"),
    h("p", { class: "crit-faint" }, "This fight is kept under Other fights. Rest then lets the days between pass."),
    labelled("Name of the next fight, if you like", name),
  ];
  const begin = async () => (await mayLeave(table.host)) && table.next(name.value);
  // The button has the focus, so that no keyboard rises over it.
  openDialog(table.host, "Next fight", body, [{ label: "Begin it", run: begin, autofocus: true }]);
}

/**
 * @param {Table} table
 * @param {FightView} view
 */
export function setUpFight(table, view) {
  const name = h("input", { name: "name", value: view.name, autocomplete: "off" });
  const length = numberInput({ name: "length", value: view.round_length });
  const save = async () => {
    if (length.value !== String(session.view?.round_length))
      await table.act("set_round_length", { length: length.value });
    if (name.value !== view.name) await table.act("rename", { name: name.value });
  };
  const body = [labelled("Name", name), labelled(`Length of a round, in ${table.rules.unit}`, length)];
  openDialog(table.host, table.rules.form.name, body, [{ label: "Save", run: save }]);
}
