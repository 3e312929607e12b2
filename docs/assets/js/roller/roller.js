// <crit-roller system="ID">: the form, the Roll button and the result.
// `data-form` saves asking critcore for the inputs. On a table's page, `data-table` and `data-presets` set it to that.

import { engine } from "../engine.js";
import { house } from "../house/rules.js";
import { recall, remember } from "../storage/prefs.js";
import { diceSwitch, withDice } from "../ui/dice.js";
import { Complaint, fill, h, isOnScreen, uniqueId, Widget } from "../ui/dom.js";
import { InputForm } from "../ui/form.js";
import { markCell } from "../ui/grid.js";
import { Loader } from "../ui/loader.js";
import { isSinglePage, sharedLink } from "../ui/place.js";
import { ColumnButtons } from "./columns.js";
import { History } from "./history.js";
import { OddsLine } from "./odds.js";
import { ResultPanel } from "./panel.js";
import { Tray } from "./tray.js";

/** How long a finger may rest on Roll for the roll made as it came down to count. */
const PRESS_MS = 1000;

/** @type {Map<string, Displayed>} Each roller's last result, for when the game master comes back to its page. */
const leftOnPage = new Map();

/**
 * The answers that count in a result. Its roll also keeps those that are no longer asked for.
 * @param {Displayed} result
 */
function answersOf(result) {
  const answers = Object.entries(result.roll?.answers ?? {});
  return Object.fromEntries(answers.filter(([name]) => result.fixed || name in result.outcome.inputs));
}

export class Roller extends Widget {
  #system = "";
  #inputs = new InputForm([]);
  #name = "";
  /** @type {string[]} The names of the inputs that are numbers. */
  #numbers = [];
  #place = "";
  #shape = "";
  #isPlain = false;
  #form = h("form", { id: uniqueId(), novalidate: true });
  #columns = new ColumnButtons();
  #ownDice = diceSwitch();
  #loader = new Loader();
  #complaint = new Complaint();
  #odds = new OddsLine();
  #tray = new Tray(this);
  #roll = h("button", { class: "crit-main crit-roll", form: this.#form.id }, "Roll");
  #stage = h("div", { class: "crit-stage" });
  /** @type {ResultPanel | undefined} */
  #panel;
  /** @type {History | undefined} */
  #history;
  /** @type {Displayed | undefined} */
  #result;
  /** @type {Values} The form as it stood for that result. */
  #rolledWith = {};
  /** @type {Promise<unknown>} */
  #ready = Promise.resolve();
  #busy = false;
  /** @type {{roll: string, until: number, result: Promise<Result>} | undefined} */
  #pressed;

  build() {
    const system = (this.#system = this.getAttribute("system") ?? "");
    this.#place = `${location.pathname} ${system}`;
    const history = new History(system, (link) => this.#complaint.attempt(() => this.#recall(this.#open(link))));
    this.#history = history;
    const panel = (this.#panel = new ResultPanel({
      host: this,
      system,
      attempt: (task) => this.#complaint.attempt(task),
      idOf: (result) => history.idOf(result),
      revise: (roll, change) => this.#resolve(roll, change),
    }));
    panel.given.hidden = true;
    const bar = h("div", { class: "crit-bar" }, this.#roll, this.#ownDice.element);
    fill(
      this.#stage,
      this.#columns.element,
      bar,
      this.#loader.element,
      this.#odds.element,
      this.#complaint.element,
      panel.given,
      panel.status,
    );
    this.append(this.#tray.handle, this.#form, this.#stage, panel.tools, this.#history.element);
    // Enter in a field clicks it too. A browser takes some milliseconds to get from there to "submit".
    this.#roll.addEventListener("click", (event) => {
      event.preventDefault();
      this.#tap();
    });
    this.#roll.addEventListener("pointerdown", () => this.#press());
    const given = this.getAttribute("data-form");
    if (given) this.#buildForm(JSON.parse(given));
    else
      this.#ready = this.#complaint.attempt(async () =>
        this.#buildForm(await engine.call({ op: "rolls.form", system })),
      );
  }

  /** @param {AbortSignal} signal */
  watch(signal) {
    // A throwaway roll while loading makes the first real one as quick as the rest.
    const warmUp = () =>
      engine.call({ op: "rolls.roll", system: this.#system, inputs: this.#inputs.values() }).catch(() => {});
    this.#loader.watch(this, signal, engine.state !== "ready" && this.#isFirst ? warmUp() : undefined);
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      this.#ready.then(() => this.#reflect());
    });
    observer.observe(this);
    signal.addEventListener("abort", () => observer.disconnect());
    signal.addEventListener("abort", () => this.#tray.lower());
    addEventListener("hashchange", () => this.#showShared(), { signal });
    document.addEventListener("click", (event) => this.#followLink(event), { signal });
    house.follow(this.#system, signal, (has) => this.#complaint.attempt(() => this.#adopt(has)));
    this.#showShared();
    requestAnimationFrame(() => this.#pickUp());
  }

  /**
   * What the Roll tab does: brings the Roll button to hand, or puts a lifted roller back.
   * @param {Element} [table] the one being read
   */
  toggle(table) {
    if (this.#tray.isLifted) this.#tray.lower();
    else this.#bring(table);
  }

  /** Makes this the system that the tabs lead to from other pages, if it has pages of its own. */
  noteSystem() {
    if (!this.closest("crit-tables")) remember("system", this.#system);
  }

  /** @param {Element} [table] */
  #bring(table) {
    if (table && table.getAttribute("data-table") !== this.#inputs.table) this.#turnTo(table);
    if (!isOnScreen(this)) this.#tray.lift(this.#name);
    this.#roll.focus({ preventScroll: true });
    this.#stage.scrollIntoView({ block: "nearest" });
  }

  get #isFirst() {
    return document.querySelector("crit-roller") === this;
  }

  /** After an instant page change: shows the result that was left on this page, or marks the row in the address. */
  async #pickUp() {
    const left = leftOnPage.get(this.#place);
    if (this.#result || sharedLink()) return;
    if (left) await this.#recall(left, false);
    if (!isSinglePage && document.getElementById(location.hash.slice(1))?.closest("[data-row]"))
      this.#highlight([location.hash.slice(1)]);
  }

  /**
   * House rules change the odds, and may add inputs or tables.
   * @param {boolean} has whether the system has any
   */
  async #adopt(has) {
    const system = this.#system;
    const form = has ? (await house.view(system)).form : await engine.call({ op: "rolls.form", system });
    await this.#ready;
    if (this.#shapeOf(form) !== this.#shape) {
      const [values, table] = [this.#inputs.values(true), this.#inputs.table];
      this.#buildForm(form);
      this.#inputs.set(values);
      this.#inputs.table = table;
    }
    this.#odds.update(system, undefined);
    this.#reflect();
  }

  /**
   * What decides a form's controls. On a table's page it lists no other table.
   * @param {SystemForm} form
   */
  #shapeOf({ inputs }) {
    const isSet = this.hasAttribute("data-table");
    return JSON.stringify(inputs.map(({ name, options }) => [name, isSet && name === "table" ? [] : options]));
  }

  /** @param {SystemForm} form */
  #buildForm(form) {
    this.#shape = this.#shapeOf(form);
    const fields = form.inputs.filter((field) => !field["fight-only"]);
    const shown = fields.map((one) => (one.grid ? { ...one, buttons: false, more: true } : one));
    this.#inputs = new InputForm(shown, this.#system);
    this.#columns.build(form, this.#inputs, () => this.#tap());
    this.#inputs.table = this.getAttribute("data-table") ?? "";
    this.#isPlain = form.plain;
    this.#name = form.name;
    this.#numbers = form.inputs.filter(({ type }) => type === "number").map(({ name }) => name);
    const presets = this.getAttribute("data-presets");
    const name = `inputs:${this.#system}`;
    const picks = recall(name, /** @type {Values} */ ({}));
    // On a table's page, only what cannot lead to another table is carried over.
    for (const field of form.inputs)
      if (!field.remember || (presets && field.type !== "number")) delete picks[field.name];
    this.#inputs.set({ ...picks, ...JSON.parse(presets ?? "{}") });
    this.#inputs.onEdit = (names) => {
      remember(name, { ...recall(name, {}), ...this.#inputs.picks(names) });
      this.#reflect();
    };
    fill(this.#form, this.#inputs.element);
    this.#columns.reflect(this.#inputs.values());
  }

  /**
   * Follows a "Set the roller to this table" link in the same section.
   * @param {MouseEvent} event
   */
  #followLink(event) {
    const link = event.target instanceof Element ? event.target.closest("[data-set-roller]") : null;
    const table = link?.closest("section[data-presets]");
    if (!table || table.closest(".crit-system") !== this.closest(".crit-system")) return;
    event.preventDefault();
    this.#turnTo(table);
    this.#bring();
  }

  /**
   * Sets the form to a table. As on a table's page, only what cannot lead to another table is carried over.
   * @param {Element} table
   */
  #turnTo(table) {
    const numbers = this.#inputs.picks(this.#numbers);
    this.#inputs.reset();
    this.#inputs.set({ ...numbers, ...JSON.parse(table.getAttribute("data-presets") ?? "{}") });
    this.#inputs.table = table.getAttribute("data-table") ?? "";
    this.#reflect();
  }

  /** The odds are the result's while the form stands as it did for that, and the next roll's once it does not. */
  #reflect() {
    const [result, values] = [this.#result, this.#inputs.values()];
    const isCurrent = !!result && JSON.stringify(values) === JSON.stringify(this.#rolledWith);
    const inputs = isCurrent ? { ...values, ...answersOf(result) } : values;
    this.#columns.reflect(values);
    const hasOdds = !this.#isPlain && !(isCurrent && result.fixed) && !this.#columns.isUndecided(values);
    this.#odds.update(this.#system, hasOdds ? inputs : undefined);
    this.#odds.element.toggleAttribute("data-next", !!result && !isCurrent);
    if (this.#panel) this.#panel.given.hidden = isCurrent || !result?.roll;
  }

  /** @returns {Roll} */
  get #newRoll() {
    return { inputs: this.#inputs.values(), answers: {}, dice: [] };
  }

  /** Rolls as the finger comes down, so that the result is there when it lifts. If no tap follows, nobody sees it. */
  #press() {
    if (engine.state !== "ready" || this.#ownDice.box.checked) return;
    const roll = this.#newRoll;
    const result = this.#ask(roll);
    result.catch(() => {});
    this.#pressed = { roll: JSON.stringify(roll), until: performance.now() + PRESS_MS, result };
  }

  /** Several taps while Python loads are one roll, with the inputs as they stand when it is ready. */
  async #tap() {
    if (this.#stage.hasAttribute("data-waiting")) return;
    this.noteSystem();
    if (engine.state !== "ready") {
      this.#stage.setAttribute("data-waiting", "");
      await engine.call({ op: "rolls.form", system: this.#system }).catch(() => {});
      this.#stage.removeAttribute("data-waiting");
    }
    await this.#ready;
    await this.#inputs.settled;
    await this.#resolve(this.#newRoll);
  }

  /**
   * @param {Roll} roll
   * @param {import("./panel.js").Change} [change] what is to be different, if the roll is that of the result on show
   */
  #ask({ inputs, answers, dice: kept }, change) {
    /** @type {import("../ui/dice.js").Send} */
    const send = (dice) => engine.call({ op: "rolls.roll", system: this.#system, inputs, answers, kept, ...dice });
    return withDice(this, send, { manual: this.#ownDice.box.checked, ...change });
  }

  /**
   * @param {Roll} roll
   * @param {import("./panel.js").Change} [change]
   */
  async #resolve(roll, change) {
    if (this.#busy) return;
    const pressed = this.#pressed;
    [this.#busy, this.#pressed] = [true, undefined];
    const isOurs = !change && !this.#ownDice.box.checked;
    const isMade = isOurs && pressed?.roll === JSON.stringify(roll) && performance.now() < pressed.until;
    await this.#complaint.attempt(async () => {
      const result = await (isMade ? pressed.result : this.#ask(roll, change)).finally(() => (this.#busy = false));
      if (!result) return;
      this.#history?.add(result, change && this.#result);
      if (!change) this.#rolledWith = roll.inputs;
      this.#show(result, change);
      if (!change) this.#reveal();
      else if (this.#panel) {
        this.#panel.status.focus({ preventScroll: true });
        if (!change.question) this.#showFrom(this.#panel.status); // A new die may be a new wound.
      }
    });
  }

  /** @param {string} link */
  #open(link) {
    return engine.call({ op: "rolls.shared", link, system: this.#system });
  }

  /**
   * Shows an earlier result, with the inputs that it was rolled with.
   * @param {Displayed | Promise<Displayed>} earlier
   */
  async #recall(earlier, scroll = true) {
    const [result] = await Promise.all([earlier, this.#ready]);
    if (result.roll) this.#inputs.load(result.roll.inputs);
    this.#rolledWith = this.#inputs.values();
    this.#odds.update(this.#system, undefined);
    this.#show(result);
    if (scroll) this.#reveal();
  }

  /**
   * @param {Displayed} result
   * @param {import("./panel.js").Change} [change]
   */
  #show(result, change) {
    this.#result = result;
    leftOnPage.set(this.#place, result);
    this.#panel?.show(result, change);
    this.#reflect();
    const anchors = result.outcome.rows.map((row) => row.anchor);
    this.#highlight(anchors, { ...result.roll?.inputs, ...answersOf(result) });
    if (!result.fixed) this.#panel?.showChance(result, { ...this.#rolledWith, ...answersOf(result) });
  }

  #reveal() {
    requestAnimationFrame(() => this.#stage.scrollIntoView({ block: "nearest" }));
  }

  /**
   * @param {string[]} anchors
   * @param {Values} [inputs] which say the cell, in a grid
   */
  #highlight(anchors, inputs = {}) {
    for (const part of document.querySelectorAll(":is([data-row], [data-option])[aria-current]"))
      part.removeAttribute("aria-current");
    for (const anchor of anchors) {
      const row = document.getElementById(anchor)?.closest("[data-row]");
      row?.setAttribute("aria-current", "true");
      if (row) markCell(row, inputs);
    }
  }

  /** The page's roller for a link's system shows it; failing that, the first roller does. */
  async #showShared() {
    const link = sharedLink();
    if (!link) return;
    const opening = this.#open(link);
    if (this.#isFirst && !isSinglePage) this.#showFrom(this.#stage); // Python's progress is there meanwhile.
    const system = await opening.then(
      ({ outcome }) => outcome.system,
      () => "",
    );
    const hasOwn = document.querySelector(`crit-roller[system="${CSS.escape(system)}"]`);
    if (hasOwn ? hasOwn !== this : !this.#isFirst) return;
    const isShown = await this.#complaint.attempt(() => this.#recall(opening, false));
    this.#showFrom((isShown && this.#panel?.status) || this.#stage);
  }

  /** @param {Element} part to put at the top of the screen */
  #showFrom(part) {
    requestAnimationFrame(() => {
      if (this.isConnected && !this.offsetHeight) this.#tray.lift(this.#name);
      part.scrollIntoView({ block: "start" });
    });
  }
}
