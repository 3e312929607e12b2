// The dialog that treats a wound.

import { recall, remember } from "../storage/prefs.js";
import { Dialog } from "../ui/dialog.js";
import { fill, h, list } from "../ui/dom.js";
import { labelled, numberInput, select } from "../ui/form.js";
import { session } from "./session.js";

/** @type {Record<string, string>} */
const RESULTS = { pass: "Succeeded", fail: "Failed", "fail-badly": "Failed badly" };

/**
 * Shows the modifier and the price of failure before anything is rolled. A healer whose score is known is a button
 * that rolls; any other is picked from a list.
 * @param {import("./card.js").Table} table
 * @param {Card} card
 * @param {Injury} injury
 */
export function treatWound(table, { name, side }, { id: wound, title, treatment }) {
  if (!treatment) return;
  const present = [...session.cards.values()].filter((one) => one.can_treat && one.side === side);
  const skilled = present.filter((one) => treatment.skill && one.skill !== null);
  const others = present.filter((one) => !skilled.includes(one)).map((one) => one.name);
  const healer = select([["", "Someone else"], ...others.map((one) => /** @type {[string, string]} */ ([one, one]))]);
  healer.value = others.find((one) => one === recall("healer-name", "")) ?? "";
  const skill = numberInput({ name: "skill", value: recall("healer", "") });
  /** @param {object} how */
  const attempt = (how) => {
    remember("healer", skill.value);
    remember("healer-name", healer.value);
    return table.act("treat", { name, wound, healer: healer.value, ...how });
  };
  const healers = h("div", { class: "crit-bar", role: "group", "aria-label": "Who rolls?" });
  const choices = [
    ...(treatment.skill ? [{ label: "Roll", run: () => attempt({ skill: skill.value }) }] : []),
    ...treatment.results.map((result) => ({ label: RESULTS[result], run: () => attempt({ result }) })),
  ];
  const body = [
    h("p", {}, treatment.text),
    list(treatment.prices) ?? h("p", {}, "A failure costs nothing but time."),
    skilled.length > 0 && h("div", { class: "crit-field" }, h("label", {}, "Tap who rolls"), healers),
    h(
      "div",
      { class: "crit-fields" },
      others.length > 0 && labelled(skilled.length ? "Or another healer" : "Healer", healer, "crit-half"),
      treatment.skill && labelled(treatment.skill[0].toUpperCase() + treatment.skill.slice(1), skill, "crit-half"),
    ),
  ];
  const dialog = new Dialog(
    `${treatment.sets_bone ? `Set ${name}’s bone` : `Treat ${name}`}: ${title}`,
    () => body,
    choices,
  );
  skilled.sort((one, other) => Number(other.skill) - Number(one.skill));
  fill(
    healers,
    skilled.map((one) =>
      dialog.button({ label: `${one.name} ${one.skill}`, run: () => attempt({ healer: one.name }) }),
    ),
  );
  dialog.open(table.host);
}
