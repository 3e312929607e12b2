// The dialogs for an ordinary hit and for a critical.

import { recall, remember } from "../storage/prefs.js";
import { Dialog, openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { InputForm, labelled, numberInput, select } from "../ui/form.js";
import { ownSystems, withOwn } from "../ui/own.js";
import { session } from "./session.js";

/** @typedef {import("./card.js").Table} Table */

const KEYS = 12;

/**
 * A pad of numbers, each of which is the whole action.
 * @param {Table} table
 * @param {Card} card
 */
export async function ordinaryHit(table, card) {
  const { name } = card;
  // On a touch screen the focus would raise a keyboard over the pad.
  const typed = numberInput({
    name: "amount",
    enterkeyhint: "go",
    autofocus: !matchMedia("(pointer: coarse)").matches,
  });
  /** @type {Values | null} */
  let critical = null;
  /** @param {string} amount */
  const take = async (amount) => {
    critical = await session.ask({ op: "fights.critical", name, amount });
    return critical || table.act("damage", { name, amount });
  };
  const numbers = Array.from({ length: KEYS }, (_, at) => String(at + 1));
  const choices = [
    { label: "Take it", run: () => take(typed.value) },
    { label: "Give it back", run: () => table.act("restore", { name, amount: typed.value }) },
  ];
  /** @param {Dialog} dialog */
  const pad = (dialog) =>
    h(
      "div",
      { class: "crit-pad" },
      numbers.map((label) => dialog.button({ label, run: () => take(label) })),
    );
  const field = labelled("Or any number", typed);
  if (
    (await new Dialog(`Hit ${name}`, (dialog) => [h("p", {}, card.blow), pad(dialog), field], choices).open(
      table.host,
    )) &&
    critical
  )
    await criticalHit(table, card, critical);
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
 * @param {Table} table
 * @param {Card} card
 * @param {SystemForm} form
 * @param {boolean} isOwn among several pasted tables, nothing else says which is rolled
 */
function blowFields({ rules }, card, form, isOwn) {
  const needed = form.needs.flat();
  /** @param {Field} field */
  const isKnown = ({ name }) => name in card.base || (name === rules.pool && card.wounds !== null);
  const isChosen = isOwn && form.tables.length > 1;
  return form.inputs
    .filter((field) => !(field.victim && (field["fight-only"] || isKnown(field) || !needed.includes(field.name))))
    .map(withOneColumn)
    .map((field) => (isChosen && field.name === "table" ? { ...field, more: false, start: "" } : field));
}

/**
 * The tables and the weapon are remembered for each side, since each is hit by the other's.
 * @param {Table} table
 * @param {Card} card
 * @param {Values} [blow] what is known from the ordinary hit that led here
 */
export async function criticalHit(table, card, blow) {
  const { rules } = table;
  const { own: all, unread } = await ownSystems();
  const own = blow ? [] : all.filter(({ key }) => key !== rules.source);
  const tables = select(withOwn([["", rules.form.name]], own));
  const tablesName = `tables:${rules.form.id}:${card.side}`;
  tables.value = own.find(({ key }) => key === recall(tablesName, ""))?.key ?? "";
  const copy = h("p", { class: "crit-faint" }, `This fight rolls on its own copy of “${rules.form.name}”.`);
  const place = h("div");
  const combine = h("input", { type: "checkbox" });
  let inputs = new InputForm([]);
  /** @type {string[]} The inputs that carry over from hit to hit. */
  let habits = [];
  /** @param {Values} values */
  const habitual = (values) => Object.fromEntries(Object.entries(values).filter(([name]) => habits.includes(name)));
  const picksName = () => `inputs:${tables.value || rules.form.id}`;
  const sidesName = () => `${picksName()}:${card.side}`;
  const buildForm = () => {
    const form = own.find(({ key }) => key === tables.value)?.form ?? rules.form;
    const fields = blowFields(table, card, form, !!tables.value || rules.own);
    inputs = new InputForm(fields, tables.value || rules.source || "");
    habits = fields.filter((field) => field.start !== undefined).map(({ name }) => name);
    inputs.set({ ...habitual({ ...recall(picksName(), {}), ...recall(sidesName(), {}) }), ...card.sets });
    for (const [name, value] of Object.entries(blow ?? {})) inputs.enter(name, value);
    const caution = !tables.value && !blow && card.caution && h("p", { class: "crit-editing" }, card.caution);
    fill(place, !rules.source && !tables.value && copy, caution, inputs.element);
  };
  tables.addEventListener("change", buildForm);
  buildForm();
  const roll = async () => {
    await inputs.settled;
    if (own.length) remember(tablesName, tables.value);
    remember(sidesName(), { ...recall(sidesName(), {}), ...habitual({ table: "", ...inputs.values() }) });
    const system = tables.value || null;
    return table.act("hit", { name: card.name, inputs: inputs.values(), combine: combine.checked, system });
  };
  const body = [
    own.length > 0 && labelled("Tables", tables),
    unread && h("p", { class: "crit-faint" }, unread),
    place,
    card.can_combine && h("label", { class: "crit-switch" }, combine, "Add this round’s bleeding, for one roll"),
  ];
  openDialog(table.host, `Critical on ${card.name}`, body, [{ label: "Roll", run: roll }]);
}
