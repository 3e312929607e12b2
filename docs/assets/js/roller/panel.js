// A roller's result: its questions and dice, which can be changed, and what can be done with it.

import { session } from "../fight/session.js";
import { button, fill, h } from "../ui/dom.js";
import { copyButton } from "../ui/files.js";
import { fightAddress, sharedAddress } from "../ui/place.js";
import { holdStill } from "../ui/taps.js";
import { applyToFight } from "./apply.js";
import { fetchOdds } from "./odds.js";
import { headlineView, questionView, sectionsView, traceView } from "./result.js";
import { Sharing } from "./sharing.js";

/**
 * What a result needs of its roller.
 * @typedef {object} Owner
 * @property {Element} host
 * @property {string} system
 * @property {(task: () => unknown) => unknown} attempt
 * @property {(result: Result) => string} idOf
 * @property {(roll: Roll, change: Change) => unknown} revise
 */

/** @typedef {{dice?: DiceGiven, asking?: string, question?: string}} Change `question` is the key of one just answered */

export class ResultPanel {
  status = h("div", { class: "crit-result", role: "status", tabindex: -1 });
  tools = h("div", { class: "crit-bar crit-tools" });
  /** What the result was rolled with, for when the form says something else. */
  given = h("p", { class: "crit-faint crit-given" });
  #owner;
  #sharing = new Sharing();

  /** @param {Owner} owner */
  constructor(owner) {
    this.#owner = owner;
  }

  /**
   * @param {Displayed} result
   * @param {Change} [change] what made it from the result on show
   */
  show(result, change) {
    const { outcome } = result;
    const live = result.fixed ? undefined : result;
    const [roll, answered] = [live?.roll, live?.answered ?? []];
    const questions = /** @type {Question[]} */ ([...answered, ...outcome.pending]);
    const order = change
      ? [...this.status.querySelectorAll("[data-key]")].map((one) => one.getAttribute("data-key"))
      : [];
    /** @param {Question} question */
    const rank = ({ key }) => (order.includes(key) ? order.indexOf(key) : order.length);
    const trace = traceView(outcome, roll && (({ key }) => this.#owner.revise(roll, { asking: key })), answered);
    if (trace) trace.open = true;
    this.given.textContent = `The result below was rolled with ${result.given || "nothing set"}.`;
    this.status.setAttribute("data-fate", outcome.fate);
    this.status.toggleAttribute("data-revised", !!change);
    holdStill(
      () => (change?.question ? this.status.querySelector(`[data-key="${CSS.escape(change.question)}"]`) : null),
      () =>
        fill(
          this.status,
          result.fixed && this.#fixedNote(result),
          headlineView(outcome.glance),
          sectionsView(result),
          questions
            .sort((one, other) => rank(one) - rank(other))
            .map((question) => questionView(question, roll && ((value) => this.#answer(roll, question, value)))),
          trace,
        ),
    );
    /** @type {HTMLElement | undefined} */
    const applying = live && button("Apply to a fight", () => this.#owner.attempt(() => this.#apply(live, applying)));
    fill(
      this.tools,
      this.#sharing.controls(this.#owner.host, result),
      result.link && copyButton("Copy link", () => sharedAddress(result)),
      applying,
    );
  }

  /**
   * Adds the chance of the result's first row.
   * @param {Result} result
   * @param {Values} inputs
   */
  async showChance(result, inputs) {
    const place = this.status.querySelector("[data-chance]");
    const row = result.outcome.rows[Number(place?.getAttribute("data-chance"))];
    if (!place) return;
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))); // The result is painted first.
    const odds = await fetchOdds(this.#owner.system, inputs, () => place.isConnected).catch(() => null);
    const chance = odds?.rows.find(({ table, low }) => table === row.table && low === row.low);
    if (chance) place.textContent = ` · ${chance.text} chance`;
  }

  /** @param {FixedResult} result */
  #fixedNote({ roll }) {
    const again = roll && button("Use today’s tables", () => this.#owner.revise(roll, {}), { class: "crit-plain" });
    const why = roll ? "The tables have changed since. " : "The form above is for a new roll.";
    return h("p", { class: "crit-faint" }, "A saved result, as it was rolled. ", why, again);
  }

  /**
   * @param {Roll} roll
   * @param {Question} question
   * @param {string} value
   */
  #answer(roll, { kind, key }, value) {
    return kind === "input"
      ? this.#owner.revise({ ...roll, answers: { ...roll.answers, [key]: value } }, { question: key })
      : this.#owner.revise(roll, { dice: { [key]: value }, question: key });
  }

  /**
   * @param {Result} result
   * @param {Element} [control]
   */
  async #apply(result, control) {
    const name = await applyToFight(this.#owner.host, this.#owner.system, result.outcome, this.#owner.idOf(result));
    if (!name) return;
    this.#sharing.name(name);
    const done = h("a", { href: fightAddress }, `Applied to ${name}. Open the fight`);
    control?.after(done);
    done.focus();
    if (session.trouble) throw new Error(`${session.trouble} Open the fight to download it.`);
  }
}
