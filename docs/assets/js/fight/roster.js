// Everyone in the fight, a line each. A line opens on a tap.

import { recall, remember } from "../storage/prefs.js";
import { button, fold, heading, levelOf, oneAtATime } from "../ui/parts.js";
import { holdStill } from "../ui/scrolling.js";
import { guard, html, repeat } from "../ui/view.js";
import { cardView, isHurt, poolText } from "./card.js";
import { addCombatants } from "./combatants.js";
import { ordinaryHit } from "./hits.js";

/**
 * The line that is open. Nothing in it slides from under the finger for as long as it is.
 * @typedef {object} OpenLine
 * @property {number} id
 * @property {Set<string>} counters every condition that it has had, since a counter that has run down stays
 * @property {boolean} isAmongDead false for someone who has only died since it was opened
 * @property {Hit} [result] the hit that has just landed
 */

/** @type {Record<Card["side"], string>} */
const ADDS = { party: "Add to the party", foes: "Add foes" };

export class Roster {
  #byInitiative = recall("by-initiative", false);
  /** @type {OpenLine | undefined} */
  #open;
  /** @type {Element | null} The counter's button that was the last thing tapped. */
  #tapped = null;

  /** @param {import("./fight-page.js").Tracker} tracker */
  constructor(tracker) {
    this.tracker = tracker;
  }

  get openCard() {
    return this.#open && this.#cardElement(this.#open.id);
  }

  /** What should stay where it is on the screen when the fight changes. */
  get anchor() {
    return this.openCard?.contains(this.#tapped) ? this.#tapped : this.openCard;
  }

  /** @param {number} id */
  #cardElement(id) {
    return this.tracker.host.querySelector(`.crit-card[data-id="${id}"]`);
  }

  /**
   * Call when the fight has changed.
   * @param {Hit} [result] the hit that has just landed, which opens its victim's line
   */
  follow(result) {
    const { cards } = this.tracker.fight;
    const victim = cards.find(({ name }) => name === result?.name);
    if (victim) this.#open = { id: victim.id, counters: new Set(), isAmongDead: false };
    const card = cards.find(({ id }) => id === this.#open?.id);
    if (!this.#open) return;
    this.#open.result = result;
    this.#open.isAmongDead &&= card?.fate === "dead";
    for (const { name } of card?.counters ?? []) this.#open.counters.add(name);
  }

  /** @param {Card} card */
  #toggle({ id, fate, counters }) {
    const line = { id, counters: new Set(counters.map(({ name }) => name)), isAmongDead: fate === "dead" };
    this.#open = this.#open?.id === id ? undefined : line;
    holdStill(
      () => this.#cardElement(id),
      () => this.tracker.host.draw(),
    );
    this.openCard?.scrollIntoView({ block: "nearest" });
  }

  sortButton() {
    const sort = () => {
      remember("by-initiative", (this.#byInitiative = !this.#byInitiative));
      this.tracker.host.draw();
    };
    return button("Initiative", sort, { title: "Sort by Initiative", pressed: this.#byInitiative });
  }

  view() {
    const { cards } = this.tracker.fight;
    const dead = cards.filter(({ id, fate }) => (id === this.#open?.id ? this.#open.isAmongDead : fate === "dead"));
    const living = cards.filter((card) => !dead.includes(card));
    /** @type {(title: string, side: Card["side"]) => View} */
    const sideView = (title, side) =>
      this.#groupView(
        title,
        [side],
        living.filter((card) => card.side === side),
      );
    const order = living.toSorted((one, other) => (other.initiative ?? -1e9) - (one.initiative ?? -1e9));
    const groups = this.#byInitiative
      ? this.#groupView("By Initiative", ["party", "foes"], order)
      : [sideView("Party", "party"), sideView("Foes", "foes")];
    const tapped = (/** @type {{target: Element}} */ { target }) => (this.#tapped = target.closest("[data-repeats]"));
    return html`<div class="crit-roster" tabindex="-1" ?data-ordered=${this.#byInitiative} @click=${tapped}>
      ${groups}${dead.length > 0 && fold(`Dead: ${dead.length}`, this.#linesView(dead))}
    </div>`;
  }

  /**
   * @param {string} title
   * @param {Card["side"][]} sides those that can be added to
   * @param {Card[]} cards
   */
  #groupView(title, sides, cards) {
    const adds = sides.map((side) =>
      button(ADDS[side], () => addCombatants(this.tracker, side), { kind: "crit-plain" }),
    );
    return html`<div role="group" aria-label=${title}>
      <div class="crit-side">${heading(levelOf(this.tracker.host), title)}${adds}</div>
      ${this.#linesView(cards)}
    </div>`;
  }

  /** @param {Card[]} cards */
  #linesView(cards) {
    const { rules, view } = this.tracker.fight;
    return repeat(
      cards,
      ({ id }) => id,
      (card) => {
        const open = card.id === this.#open?.id ? this.#open : undefined;
        return guard([card, rules, open, open && view, open?.result], () => this.#lineView(card, open));
      },
    );
  }

  /**
   * @param {Card} card
   * @param {OpenLine} [open]
   */
  #lineView(card, open) {
    const { tracker } = this;
    const { id, name, fate, side } = card;
    const signs = card.line.map(({ text, tone }) => html`<span data-tone=${tone}> · ${text}</span>`);
    const pool = poolText(card) || "Hit";
    const hit = html`<button type="button" class="crit-pool" ?data-hurt=${isHurt(card)}
      aria-label="${pool}: ${tracker.fight.rules.points} of ${name}"
      @click=${oneAtATime(() => tracker.host.error.attempt(() => ordinaryHit(tracker, card)))}>${pool}</button>`;
    return html`<article class="crit-card" aria-label=${name} tabindex="-1" data-id=${id} data-name=${name}
      data-fate=${fate} data-side=${side} ?data-open=${!!open}>
      <div class="crit-line">
        <button type="button" aria-expanded=${String(!!open)} @click=${() => this.#toggle(card)}>
          <span class="crit-turn">${card.initiative ?? "–"}</span
          ><span><b ?data-told=${signs.length > 0}>${name}</b>${signs}</span>
        </button>
        ${fate !== "dead" && hit}
      </div>
      ${open && cardView(tracker, card, [...open.counters], open.result)}
    </article>`;
  }
}
