// What a combatant's line opens to.

import { questionView, sectionsView, traceView } from "../roller/result.js";
import { resultFace, showButton } from "../roller/showing.js";
import { button, h, list } from "../ui/dom.js";
import { copyButton } from "../ui/files.js";
import { addEffect, changeEffect } from "./effects.js";
import { criticalHit } from "./hits.js";
import { outlookView } from "./outlook.js";
import { editCombatant } from "./people.js";
import { showReport } from "./reports.js";
import { session } from "./session.js";
import { treatWound } from "./treating.js";

/**
 * What a card and its dialogs need of the page.
 * @typedef {object} Table
 * @property {Element} host
 * @property {FightRules} rules
 * @property {(action: Action, args?: object) => Promise<boolean>} act false if the dice were not given; throws a refusal
 * @property {(name: string) => Promise<boolean>} next goes on to the next fight, likewise
 * @property {(task: () => unknown) => unknown} attempt shows a task's refusal on the page
 */

/** @type {Record<string, string>} The endings that are up to the game master, and the button for each. */
const ENDS = { "put-out": "Put out", stood: "Stand up" };

/**
 * What is left of the maximum, or as much of that as is known.
 * @param {Card} card
 */
export function poolText({ wounds, maximum, lost }) {
  return wounds === null ? (lost ? `−${lost}` : "") : maximum === null ? String(wounds) : `${wounds}/${maximum}`;
}

/** @param {Card} card */
export function isHurt({ wounds, maximum, lost }) {
  return wounds === null ? lost > 0 : maximum === null || wounds < maximum;
}

/**
 * @param {Table} table
 * @param {Card} card
 * @param {string[]} counters the conditions to show a counter for
 * @param {Hit} [result] the hit that has just landed
 */
export function cardView(table, card, counters, result) {
  const { name, fate } = card;
  /** @type {(action: Action, args?: object) => () => unknown} */
  const doing = (action, args) => () => table.attempt(() => table.act(action, { name, ...args }));
  const dead = fate === "dead";
  const all = [...card.effects, ...card.later];
  const effects = all.filter(({ id }) => !card.counters.some((counter) => counter.effects.includes(id)));
  const shown = new Set(card.injuries.map((injury) => injury.id));
  // The words of the hit that has just landed stand above, and are not repeated under its wounds.
  const justLanded = new Set(
    result?.outcome.rows.map(({ anchor }) => card.injuries.findLast((injury) => injury.anchor === anchor)),
  );
  const trace = result && traceView(result.outcome);
  // What the hit has left open is asked with its result.
  const justAsked = new Set(result?.outcome.pending.map(({ key }) => card.pending.findLast((one) => one.key === key)));
  /** @param {Card["pending"][number]} question */
  const asking = (question) => {
    const dismiss = button(question.due > 1 ? "Dismiss all" : "Dismiss", doing("dismiss", { question: question.id }), {
      class: "crit-plain",
    });
    const when = question.when && h("span", { class: "crit-faint" }, `Open ${question.when}. `);
    return questionView(question, (value) => doing("answer", { question: question.id, value })(), when, dismiss);
  };
  /** @param {boolean} isNew */
  const questions = (isNew) => !dead && card.pending.filter((one) => justAsked.has(one) === isNew).map(asking);

  /** @param {CardEffect[]} some */
  const effectList = (some) =>
    some.length > 0 &&
    h(
      "ul",
      { class: "crit-effects" },
      some.map((effect) => {
        const words = [effect.line, effect.when && h("span", { class: "crit-faint" }, `, ${effect.when}`)];
        const end = ENDS[effect.until ?? ""];
        const change = button(words, () => changeEffect(table, name, effect), {
          class: "crit-effect",
          title: "Change or remove",
        });
        return h("li", {}, change, end && button(end, doing("end_effect", { effect: effect.id })));
      }),
    );

  /** @param {Injury} injury */
  const injuryView = (injury) => {
    const state = injury.recovered ? ", healed" : injury.treated ? ", treated" : "";
    const act = injury.treatment?.sets_bone ? "Set the bone" : "Treat";
    const treat =
      injury.treatment &&
      button(act, () => treatWound(table, card, injury), { "aria-label": `${act} ${injury.title}` });
    const heal =
      !dead &&
      !injury.recovered &&
      button("Heal", doing("heal", { wound: injury.id }), { "aria-label": `Heal ${injury.title}` });
    const title = h(
      "p",
      {},
      h("b", {}, injury.title),
      " ",
      h("span", { class: "crit-faint" }, injury.when.replace(" ", "\u00a0") + state),
    );
    const own = effects.filter((effect) => effect.wound === injury.id);
    const isTold = injury.recovered || justLanded.has(injury);
    const notes = isTold ? [] : injury.notes.filter((note) => note !== injury.title);
    return h(
      "div",
      { class: "crit-injury" },
      h("div", { class: "crit-bar" }, title, treat, heal),
      list(notes, "crit-words"),
      effectList(own),
    );
  };

  const face = () => (result ? { ...resultFace(result, name), glance: card.glance } : statusFace(card));
  const sharing = [showButton(table.host, face), copyButton("Copy", () => (result ?? card).text)];
  const history = async () => showReport(table.host, "Wounds taken", await session.ask({ op: "fights.history", name }));
  /** @param {number} id */
  const change = (id) => all.filter((effect) => effect.id === id).map((effect) => changeEffect(table, name, effect));
  const wounds = [
    card.injuries.map(injuryView),
    effectList(effects.filter((effect) => !shown.has(effect.wound ?? 0))),
  ].flat();
  const main = dead
    ? button(table.rules.reprieve, doing("cancel_death"))
    : button("Critical", () => table.attempt(() => criticalHit(table, card)), { class: "crit-main" });
  const bar = { class: "crit-bar" };
  return h(
    "div",
    { class: "crit-body" },
    result && h("div", { class: "crit-latest" }, sectionsView(result), questions(true), h("div", bar, sharing), trace),
    h(
      "div",
      bar,
      main,
      !dead && button("Add effect", () => addEffect(table, name)),
      button("Edit", () => editCombatant(table, card)),
    ),
    !dead && conditionsView(card, counters, doing, change),
    list(card.next, "crit-next"),
    card.at_risk && outlookView(name),
    questions(false),
    wounds,
    !dead && card.sudden_death && h("p", { class: "crit-faint" }, "Takes criticals as sudden death."),
    !dead && profileView(table.rules, card),
    h(
      "div",
      { class: "crit-bar crit-tools" },
      !result && sharing,
      button("History", () => table.attempt(history)),
    ),
  );
}

/**
 * A combatant as they stand, for the players to read.
 * @param {Card} card
 */
function statusFace({ name, fate, glance, next, effects, later, injuries, pending }) {
  /** @param {(wound: number | null) => boolean} belongs */
  const rules = (belongs) => [...effects, ...later].filter(({ wound }) => belongs(wound)).map(({ text }) => text);
  const sections = injuries.map(({ id, title, notes, recovered }) =>
    h(
      "div",
      { class: "crit-section" },
      h("p", { class: "crit-title" }, title),
      list([...rules((wound) => wound === id), ...notes.filter((note) => !recovered && note !== title)]),
    ),
  );
  const loose = rules((wound) => !injuries.some(({ id }) => id === wound));
  const questions = fate === "dead" ? [] : pending.map((question) => questionView(question));
  return { name, glance, body: [list([...next, ...loose]), ...sections, ...questions] };
}

/**
 * The profile as one aligned line, with what a wound has changed marked.
 * @param {FightRules} rules
 * @param {Card} card
 */
function profileView({ scores }, { characteristics, base }) {
  const known = scores.filter(([, name]) => name in characteristics);
  const stats = known.map(([title, name]) => {
    const was =
      base[name] !== characteristics[name] &&
      h("small", {}, h("span", { class: "crit-unseen" }, " was "), String(base[name]));
    return h("div", { "data-changed": !!was }, h("dt", {}, title), h("dd", {}, String(characteristics[name]), was));
  });
  return stats.length > 0 && h("dl", { class: "crit-stats" }, stats);
}

/**
 * A counter that has run down keeps its place, so that no other slides under the finger.
 * @param {Card} card
 * @param {string[]} names
 * @param {(action: Action, args?: object) => () => unknown} doing
 * @param {(effect: number) => unknown} change
 */
function conditionsView({ counters }, names, doing, change) {
  const rows = names.map((condition) => {
    const { count = 0, notes = [] } = counters.find(({ name }) => name === condition) ?? {};
    /** @type {(sign: string, action: Action, verb: string, disabled: boolean) => HTMLElement} */
    const stepper = (sign, action, verb, disabled) => {
      const label = `${verb} one ${condition}`;
      const about = { "aria-label": label, "data-key": label, "data-repeats": true, disabled };
      return button(sign, doing(action, { condition }), about);
    };
    const told = notes.map(([effect, text]) => button(text, () => change(effect), { class: "crit-effect crit-faint" }));
    return h(
      "li",
      {},
      h("div", {}, h("span", {}, `${condition} `, h("b", {}, String(count))), told),
      stepper("−", "remove_condition", "Remove", !count),
      stepper("+", "add_condition", "Add", false),
    );
  });
  return rows.length > 0 && h("ul", { class: "crit-conditions" }, rows);
}
