// <crit-roller system="ID">: the form, the Roll button and the result.
// `data-form` saves asking critcore for the inputs, and `data-presets` sets the roller to one table.

import { engine, Refusal } from "../engine.js";
import { session } from "../fight/session.js";
import { diceSwitch, withDice } from "../ui/dice.js";
import { button, Complaint, fill, h, uniqueId, Widget } from "../ui/dom.js";
import { copyButton } from "../ui/files.js";
import { InputForm } from "../ui/form.js";
import { Loader } from "../ui/loader.js";
import { fightAddress, isSinglePage, sharedAddress, sharedLink } from "../ui/place.js";
import { recall, remember } from "../ui/prefs.js";
import { applyToFight } from "./apply.js";
import { History } from "./history.js";
import { drawOdds, fetchOdds } from "./odds.js";
import { glanceView, questionView, sectionsView, traceView } from "./result.js";

/** How long the inputs must rest before their odds are worked out. */
const ODDS_DELAY_MS = 120;

/** @type {Map<string, Result>} Each roller's last result, for when the game master comes back to its page. */
const leftOnPage = new Map();

export class Roller extends Widget {
  #system = "";
  #inputs = new InputForm([]);
  #place = "";
  #isPlain = false;
  #form = h("form", { id: uniqueId(), novalidate: true });
  #ownDice = diceSwitch();
  #loader = new Loader();
  #complaint = new Complaint();
  #odds = h("p", { class: "crit-odds" });
  #status = h("div", { class: "crit-result", role: "status", tabindex: -1 });
  #tools = h("div", { class: "crit-bar crit-tools" });
  #stage = h("div", { class: "crit-stage" });
  /** @type {History | undefined} */
  #history;
  /** @type {Result | undefined} */
  #result;
  /** @type {number | undefined} */
  #oddsTimer;
  /** @type {Promise<unknown>} */
  #ready = Promise.resolve();
  #waiting = false;

  build() {
    this.#system = this.getAttribute("system") ?? "";
    this.#place = `${location.pathname} ${this.#system}`;
    this.#history = new History(this.#system, (result) =>
      this.#complaint.attempt(async () => this.#show(await result)),
    );
    const roll = h("button", { class: "crit-main crit-roll", form: this.#form.id }, "Roll");
    const bar = h("div", { class: "crit-bar" }, roll, this.#ownDice.element);
    fill(this.#stage, bar, this.#loader.element, this.#odds, this.#complaint.element, this.#status);
    this.append(this.#form, this.#stage, this.#tools, this.#history.element);
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#tap();
    });
    const given = this.getAttribute("data-form");
    if (given) this.#buildForm(JSON.parse(given));
    else
      this.#ready = this.#complaint.attempt(async () =>
        this.#buildForm(await engine.call({ op: "rolls.form", system: this.#system })),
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
      this.#ready.then(() => this.#updateOdds());
    });
    observer.observe(this);
    signal.addEventListener("abort", () => observer.disconnect());
    addEventListener("hashchange", () => this.#showShared(), { signal });
    document.addEventListener("click", ({ target }) => this.#takePresets(target), { signal });
    this.#showShared();
    requestAnimationFrame(() => this.#pickUp());
  }

  get #isFirst() {
    return document.querySelector("crit-roller") === this;
  }

  /** After an instant page change: shows the result that was left on this page, or marks the row in the address. */
  #pickUp() {
    const left = leftOnPage.get(this.#place);
    if (this.#result || sharedLink()) return;
    if (left) this.#show(left, false);
    if (!isSinglePage && location.hash) this.#highlight([location.hash.slice(1)]);
  }

  /** @param {SystemForm} form */
  #buildForm(form) {
    this.#inputs = new InputForm(
      form.inputs.filter((field) => !field["fight-only"]),
      form.needs,
    );
    this.#isPlain = form.plain;
    const presets = this.getAttribute("data-presets");
    const picks = recall(`inputs:${this.#system}`, /** @type {Values} */ ({}));
    // On a table's page, only what cannot lead to another table is carried over.
    for (const field of form.inputs)
      if (!field.remember || (presets && field.type !== "number")) delete picks[field.name];
    this.#inputs.set({ ...picks, ...JSON.parse(presets ?? "{}") });
    this.#inputs.onEdit = () => {
      remember(`inputs:${this.#system}`, this.#inputs.picks());
      this.#updateOdds();
    };
    fill(this.#form, this.#inputs.element);
  }

  /**
   * Follows a "Set the roller to this table" link in the same section.
   * @param {EventTarget | null} target
   */
  #takePresets(target) {
    const link = target instanceof Element ? target.closest("[data-set-roller]") : null;
    if (!link || link.closest(".crit-system") !== this.closest(".crit-system")) return;
    this.#inputs.reset();
    this.#inputs.set(JSON.parse(link.getAttribute("data-set-roller") ?? "{}"));
    this.#updateOdds();
  }

  #updateOdds() {
    clearTimeout(this.#oddsTimer);
    if (this.#isPlain) return;
    this.#odds.setAttribute("aria-busy", "true");
    const timer = setTimeout(async () => {
      const wanted = () => this.#oddsTimer === timer && this.isConnected;
      try {
        const odds = await fetchOdds(this.#system, this.#inputs.values(), wanted);
        if (odds) drawOdds(this.#odds, odds);
      } catch (error) {
        if (wanted()) fill(this.#odds, error instanceof Refusal ? `No odds: ${error.message}` : "");
      }
      if (wanted()) this.#odds.removeAttribute("aria-busy");
    }, ODDS_DELAY_MS);
    this.#oddsTimer = timer;
  }

  /** Several taps while Python loads are one roll, with the inputs as they stand when it is ready. */
  async #tap() {
    if (this.#waiting) return;
    if (engine.state !== "ready") {
      this.#waiting = true;
      this.#stage.setAttribute("data-waiting", "");
      await engine.call({ op: "rolls.form", system: this.#system }).catch(() => {});
      this.#stage.removeAttribute("data-waiting");
      this.#waiting = false;
    }
    await this.#ready;
    await this.#resolve(this.#inputs.values());
  }

  /**
   * @param {Values} inputs
   * @param {{dice?: DiceGiven, change?: WantedDie}} [again] what is kept of the result on show
   */
  #resolve(inputs, again) {
    const replaced = again && this.#result;
    /** @type {import("../ui/dice.js").Send} */
    const send = (dice, manual) => engine.call({ op: "rolls.roll", system: this.#system, inputs, dice, manual });
    return this.#complaint.attempt(async () => {
      const result = await withDice(this, send, { manual: this.#ownDice.box.checked, ...again });
      if (!result) return;
      this.#show(result, !again);
      this.#history?.add(result, replaced);
      if (again) this.#status.focus({ preventScroll: true });
    });
  }

  /** @param {Result} result */
  #show(result, scroll = true) {
    const { outcome } = result;
    const { inputs } = outcome;
    const kept = Object.fromEntries(outcome.dice.map((die) => [die.key, die.value]));
    /** @type {(question: Question) => import("./result.js").Answer | undefined} */
    const answerer = (question) =>
      inputs &&
      ((value) =>
        question.kind === "input"
          ? this.#resolve({ ...inputs, [question.name]: value }, { dice: kept })
          : this.#resolve(inputs, { dice: { ...kept, [question.key]: value } }));
    const trace = traceView(
      outcome,
      inputs && ((die) => this.#resolve(inputs, { dice: kept, change: { ...die, dice: die.dice ?? "" } })),
    );
    if (trace) trace.open = true;
    this.#result = result;
    leftOnPage.set(this.#place, result);
    this.#status.setAttribute("data-fate", outcome.fate);
    fill(
      this.#status,
      !inputs && h("p", { class: "crit-faint" }, "A saved result, as it was rolled."),
      glanceView(outcome.fate, outcome.glance),
      sectionsView(result),
      outcome.pending.map((question) => questionView(question, answerer(question))),
      trace,
    );
    this.#drawTools(result);
    this.#highlight(outcome.rows.map((row) => row.anchor));
    if (scroll) requestAnimationFrame(() => this.#stage.scrollIntoView({ block: "nearest" }));
    if (inputs) this.#showChance(result, inputs);
  }

  /** @param {Result} result */
  #drawTools(result) {
    const apply = async () => {
      const name = await applyToFight(this, this.#system, result.outcome);
      if (!name) return;
      const done = h("a", { href: fightAddress }, `Applied to ${name}. Open the fight`);
      applying.after(done);
      done.focus();
      if (session.trouble) throw new Error(`${session.trouble} Open the fight to download it.`);
    };
    const applying = button("Apply to a fight", () => this.#complaint.attempt(apply));
    const link = result.link && copyButton("Copy link", () => sharedAddress(result));
    fill(
      this.#tools,
      copyButton("Copy as text", () => result.text),
      link,
      result.outcome.inputs && applying,
    );
  }

  /** @param {string[]} anchors */
  #highlight(anchors) {
    for (const row of document.querySelectorAll("[data-row][aria-current]")) row.removeAttribute("aria-current");
    for (const anchor of anchors)
      document.getElementById(anchor)?.closest("[data-row]")?.setAttribute("aria-current", "true");
  }

  /**
   * @param {Result} result
   * @param {Values} inputs
   */
  async #showChance(result, inputs) {
    const place = this.#status.querySelector("[data-chance]");
    const row = result.outcome.rows[Number(place?.getAttribute("data-chance"))];
    if (!place) return;
    const odds = await fetchOdds(this.#system, inputs, () => place.isConnected).catch(() => null);
    const chance = odds?.rows.find(({ table, low }) => table === row.table && low === row.low);
    if (chance) place.textContent = ` · ${chance.text} chance`;
  }

  /** The page's roller for a link's system shows it; failing that, the first roller does. */
  async #showShared() {
    const link = sharedLink();
    if (!link) return;
    const asking = engine.call({ op: "rolls.shared", link });
    const system = await asking.then(
      ({ outcome }) => outcome.system,
      () => "",
    );
    const hasOwn = document.querySelector(`crit-roller[system="${CSS.escape(system)}"]`);
    if (hasOwn ? hasOwn === this : this.#isFirst) this.#complaint.attempt(async () => this.#show(await asking));
  }
}
