// <crit-fight>: the open fight's roster, with the round's controls docked below it.

import { library } from "../tables/library.js";
import { DiceSwitch, withDice } from "../ui/dice.js";
import { loaderView, watchEngine } from "../ui/loader.js";
import { button, list } from "../ui/parts.js";
import { drawLate, holdStill, isOnScreen } from "../ui/scrolling.js";
import { html, keyed } from "../ui/view.js";
import { Widget } from "../ui/widget.js";
import { downloadFight, FightList, showOtherFights } from "./fight-list.js";
import { logView, showReport } from "./reports.js";
import { Roster } from "./roster.js";
import { session } from "./session.js";
import { nextFight, rest, setUpFight } from "./time-dialogs.js";

/**
 * What the roster and the dialogs use to play one fight.
 * @typedef {object} Tracker
 * @property {Widget} host
 * @property {import("./open-fight.js").OpenFight} fight
 * @property {(action: Action, args?: object) => Promise<boolean>} act false if no dice were given; throws a refusal
 * @property {(name: string) => Promise<boolean>} next goes on to the next fight, likewise
 */

/** What these bring may concern anyone, so it is told above the roster. */
const FOR_ALL = ["end_round", "skip", "end_combat"];

/** @param {Latest} latest */
function isToldAbove({ action }) {
  return FOR_ALL.includes(action) || action === "redo";
}

/**
 * What has just happened, for the dock.
 * @param {FightView} view
 */
function latestView({ latest, result, time }) {
  if (!latest) return null;
  const { text, lines, action } = latest;
  if (result) return html`<p class="crit-unseen">${text}: ${result.title}. ${lines.join(" ")}</p>`;
  if (isToldAbove(latest)) return html`<p>${text}.${FOR_ALL.includes(action) && ` Now ${time.toLowerCase()}.`}</p>`;
  const told = lines.length ? lines : [`${action === "undo" ? "Undone: " : ""}${text}.`];
  return told.map((line) => html`<p>${line}</p>`);
}

export class FightPage extends Widget {
  #ownDice = new DiceSwitch();
  /** @type {Roster | undefined} That of the open fight. */
  #roster;
  /** @type {FightList | undefined} What stands in its place while no fight is open. */
  #fights;
  /** @type {FightView | undefined} The last that was drawn. */
  #drawn;
  /** @type {FightView | undefined} The view whose latest action the dock tells. */
  #told;
  /** @type {Latest | undefined} What is told above the roster. */
  #news;

  /** @param {AbortSignal} signal */
  watch(signal) {
    watchEngine(this, signal);
    session.addEventListener("change", () => this.#follow(), { signal });
    library.addEventListener("change", () => this.#fights?.load(), { signal });
    const refresh = () => this.error.attempt(() => session.refresh());
    document.addEventListener("visibilitychange", () => document.hidden || refresh(), { signal });
    refresh().then(() => this.#follow());
  }

  /** Draws the session's fight, and scrolls to what is new in it. */
  #follow() {
    const fight = session.opened;
    if (!fight) {
      this.#roster = undefined;
      this.#fights ??= new FightList(this, () => drawLate(this, () => this.draw()));
      this.draw();
      return void this.#fights.load();
    }
    if (fight.view === this.#drawn) return this.draw();
    const { view } = fight;
    const isStarting = !!this.#fights?.view() && isOnScreen(this);
    const isOther = fight !== this.#roster?.tracker.fight;
    // A page that is come back to does not tell the last round's news again.
    const latest = this.#drawn || view.result ? view.latest : undefined;
    const hasNews = !!latest && isToldAbove(latest) && !view.result;
    if (hasNews) this.#news = latest.lines.length ? latest : undefined;
    else if (isOther || !latest || latest.action === "undo" || isToldAbove(latest)) this.#news = undefined;
    [this.#drawn, this.#told, this.#fights] = [view, latest && view, undefined];
    const roster = (this.#roster = (!isOther && this.#roster) || new Roster(this.#trackerFor(fight)));
    holdStill(
      () => roster.anchor,
      () => {
        roster.follow(view.result);
        this.draw();
      },
    );
    if (view.result) roster.openCard?.scrollIntoView({ block: "start" });
    if (isStarting || (hasNews && (this.#news || isOther)))
      this.querySelector(".crit-board")?.scrollIntoView({ block: "start" });
  }

  /**
   * @param {Tracker["fight"]} fight
   * @returns {Tracker}
   */
  #trackerFor(fight) {
    /** @param {import("../ui/dice.js").Send} send */
    const play = async (send) => {
      const reply = await withDice(this, send, { manual: this.#ownDice.isOn });
      if (reply) this.error.show("");
      return !!reply;
    };
    return {
      host: this,
      fight,
      act: (action, args) => play((dice) => session.act(fight, action, args, dice)),
      next: (name) => play((dice) => session.next(fight, name, dice)),
    };
  }

  view() {
    const status = html`${loaderView()}${this.error.view()}`;
    return html`${this.#roster ? this.#boardView(this.#roster, status) : [status, this.#fights?.view()]}`;
  }

  /**
   * @param {Roster} roster
   * @param {View} status
   */
  #boardView(roster, status) {
    const { tracker } = roster;
    const { view, rules, log, trouble, notice } = tracker.fight;
    /** @type {(label: View, task: (tracker: Tracker) => unknown, options?: Parameters<typeof button>[2]) => View} */
    const tool = (label, task, options) => button(label, () => this.error.attempt(() => task(tracker)), options);
    const title = html`<span>${view.name} · ${rules.form.name}</span> <span>${view.time}</span>`;
    const aftermath = async () => showReport(this, "Aftermath", await session.ask({ op: "fights.aftermath" }));
    const download = () => downloadFight();
    const rescue = trouble && button("Download the fight", download);
    return html`<div class="crit-board">
      <div class="crit-head">
        ${tool(title, setUpFight, { kind: "crit-title", title: "Rename the fight, or set the length of a round" })}
        ${roster.sortButton()}
      </div>
      <div class="crit-news" aria-live="polite" tabindex="-1">${this.#news && this.#newsView(this.#news)}</div>
      ${keyed(roster, roster.view())}
      <div class="crit-bar">
        ${tool("Next fight", nextFight)}${tool("Rest", rest)}${tool("Aftermath", aftermath)}
        ${tool("Other fights", () => showOtherFights(this))}${button("Download", download)}${this.#ownDice.view()}
      </div>
      ${logView(log)}
      <div class="crit-dock" tabindex="-1">
        ${status}${(trouble || notice) && html`<p class="crit-error" role="alert">${trouble || notice} ${rescue}</p>`}
        <div class="crit-told" role="status" aria-label="What just happened"
          >${this.#told && keyed(this.#told, latestView(this.#told))}</div>
        <div class="crit-bar">
          ${tool("End round", () => tracker.act("end_round"), { kind: "crit-main" })}
          ${tool("Undo", () => tracker.act("undo"), { disabled: !view.can_undo })}
          ${tool("Redo", () => tracker.act("redo"), { disabled: view.header.head === view.header.length })}
        </div>
      </div>
    </div>`;
  }

  /** @param {Latest} news */
  #newsView(news) {
    const close = () => {
      this.#news = undefined;
      this.draw();
    };
    const { text, lines, deaths } = news;
    const view = html`<div class="crit-side"><b>${text}</b>${button("Close", close, { kind: "crit-plain" })}</div>
      ${deaths.length > 0 && html`<p class="crit-deaths">Dead: ${deaths.join(", ")}</p>`}${list(lines)}`;
    return keyed(news, view); // So that a screen reader says all of it, even if the last round's was the same.
  }
}
