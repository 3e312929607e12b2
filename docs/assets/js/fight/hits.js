// The dialogs for an ordinary hit and for a critical.

import { recall, remember } from "../storage/prefs.js";
import { Dialog } from "../ui/dialog.js";
import { selectField, switchField, textField } from "../ui/fields.js";
import { InputForm } from "../ui/input-form.js";
import { systemOptions, userSystems } from "../ui/user-systems.js";
import { html } from "../ui/view.js";
import { session } from "./session.js";

/** @typedef {import("./fight-page.js").Tracker} Tracker */

const PAD = Array.from({ length: 12 }, (_, at) => String(at + 1));

/**
 * A pad of numbers, each of which is the whole action.
 * @param {Tracker} tracker
 * @param {Card} card
 */
export async function ordinaryHit(tracker, card) {
  const { name } = card;
  /** @type {Values | null} */
  let critical = null;
  /** @param {string} amount */
  const take = async (amount) => {
    critical = await session.ask({ op: "fights.critical", name, amount });
    return critical || tracker.act("damage", { name, amount });
  };
  // On a touch screen the focus would raise a keyboard over the pad.
  const autofocus = !matchMedia("(pointer: coarse)").matches;
  /** @param {Dialog} dialog */
  const body = (dialog) => html`<p>${card.blow}</p>
    <div class="crit-pad">${PAD.map((label) => dialog.button({ label, run: () => take(label) }))}</div>
    ${textField("Or any number", "amount", { numeric: true, go: true, autofocus })}`;
  const dialog = new Dialog(`Hit ${name}`, body, [
    { label: "Take it", run: ({ amount }) => take(amount) },
    { label: "Give it back", run: ({ amount }) => tracker.act("restore", { name, amount }) },
  ]);
  if ((await dialog.open(tracker.host)) && critical) await criticalHit(tracker, card, critical);
}

/**
 * A hit on a severity grid needs a column, since no cell's rules apply to all of them.
 * @param {Field} field
 * @returns {Field}
 */
function withOneColumn(field) {
  const first = field.columns?.[0]?.[0];
  return first ? { ...field, options: field.columns ?? [], default: first, start: first } : field;
}

/**
 * The fields of a blow: without what is known of the victim.
 * @param {FightRules} rules
 * @param {Card} card
 * @param {SystemForm} form
 * @param {boolean} isUsers whether the tables are the user's. Among several of those, nothing else says which is rolled
 */
function blowFields(rules, card, form, isUsers) {
  const needed = form.needs.flat();
  /** @param {Field} field */
  const isKnown = ({ name }) => name in card.base || (name === rules.pool && card.wounds !== null);
  const isChosen = isUsers && form.tables.length > 1;
  return form.inputs
    .filter((field) => !(field.victim && (field["fight-only"] || isKnown(field) || !needed.includes(field.name))))
    .map(withOneColumn)
    .map((field) => (isChosen && field.name === "table" ? { ...field, more: false, start: "" } : field));
}

/**
 * The tables and the weapon are remembered for each side, since each is hit by the other's.
 * @param {Tracker} tracker
 * @param {Card} card
 * @param {Values} [blow] what is known from the ordinary hit that led here
 */
export async function criticalHit({ host, fight: { rules }, act }, card, blow) {
  const { systems, unread } = await userSystems();
  const others = blow ? [] : systems.filter(({ key }) => key !== rules.source);
  const tablesKey = `tables:${rules.form.id}:${card.side}`;

  /** @param {string} key that of one of the user's systems, or else the fight's own tables are meant */
  const formFor = (key) => {
    const { key: system = "", form = rules.form } = others.find((one) => one.key === key) ?? {};
    const fields = blowFields(rules, card, form, !!system || rules.own);
    const inputs = new InputForm(fields, () => dialog.element.open && dialog.draw(), system || rules.source);
    const rollersKey = `inputs:${system || rules.form.id}`;
    const sidesKey = `${rollersKey}:${card.side}`;
    const lasting = fields.filter(({ start }) => start !== undefined).map(({ name }) => name);
    /** @param {Values} values of which some carry over from hit to hit */
    const carried = (values) => Object.fromEntries(Object.entries(values).filter(([name]) => lasting.includes(name)));
    inputs.set({ ...carried({ ...recall(rollersKey, {}), ...recall(sidesKey, {}) }), ...card.sets });
    for (const [name, value] of Object.entries(blow ?? {})) inputs.enter(name, value);
    const keep = () => remember(sidesKey, { ...recall(sidesKey, {}), ...carried({ table: "", ...inputs.values() }) });
    return { system, inputs, keep };
  };
  /** @param {string} key */
  const change = (key) => {
    chosen = formFor(key);
    dialog.draw();
  };
  /** @param {Entries} entries */
  const roll = async ({ combine }) => {
    const { system, inputs, keep } = chosen;
    await inputs.settled;
    if (others.length) remember(tablesKey, system);
    keep();
    return act("hit", { name: card.name, inputs: inputs.values(), combine: !!combine, system: system || null });
  };
  const options = systemOptions([["", rules.form.name]], others);
  const notes = [
    !rules.source && html`<p class="crit-faint">This fight rolls on its own copy of “${rules.form.name}”.</p>`,
    !blow && card.caution && html`<p class="crit-editing">${card.caution}</p>`,
  ];
  const body = () => [
    others.length > 0 && selectField("Tables", "tables", options, { value: chosen.system, change }),
    unread && html`<p class="crit-faint">${unread}</p>`,
    !chosen.system && notes,
    chosen.inputs.view(),
    card.can_combine && switchField("Add this round’s bleeding, for one roll", "combine"),
  ];
  /** @type {Dialog} */
  const dialog = new Dialog(`Critical on ${card.name}`, body, [{ label: "Roll", run: roll }]);
  let chosen = formFor(recall(tablesKey, ""));
  dialog.open(host);
}
