// The odds of a roller's inputs, fetched a slice at a time so that a roll never waits behind them.

import { engine, Refusal } from "../engine.js";
import { fill, h } from "../ui/dom.js";
import { drawLate } from "../ui/taps.js";

/** How long the inputs must rest before their odds are worked out. */
const DELAY_MS = 120;

/** @type {Promise<unknown>} Queries take turns, since critcore keeps the half-done work of only the last two. */
let queue = Promise.resolve();

/**
 * @param {string} system
 * @param {Values} inputs
 * @param {() => boolean} wanted
 * @returns {Promise<Odds | null>} null once they are no longer wanted
 */
export function fetchOdds(system, inputs, wanted) {
  const turn = queue.then(async () => {
    while (wanted()) {
      const odds = await engine.call({ op: "rolls.odds", system, inputs });
      if (odds) return wanted() ? odds : null;
    }
    return null;
  });
  queue = turn.catch(() => {});
  return turn;
}

/**
 * @param {Element} element
 * @param {Odds} odds
 */
function drawOdds(element, { figures = [], about }) {
  fill(
    element,
    figures.map(({ title, text }) => h("span", {}, h("b", {}, text), " ", title, " ")),
    h("small", {}, about),
  );
}

/** The line under the Roll button. It keeps its height while it waits, so that the result below stays still. */
export class OddsLine {
  element = h("p", { class: "crit-odds" });
  /** What the line is about, or will be. */
  #about = "";

  /**
   * @param {string} system
   * @param {Values | undefined} inputs none if there are no odds to give
   */
  update(system, inputs) {
    const about = JSON.stringify(inputs ?? null);
    if (about === this.#about) return;
    this.#about = about;
    this.element.setAttribute("aria-busy", "true");
    this.element.removeAttribute("data-refused");
    if (!inputs) return fill(this.element);
    const wanted = () => this.#about === about && this.element.isConnected;
    void this.#draw(system, inputs, wanted);
  }

  /**
   * @param {string} system
   * @param {Values} inputs
   * @param {() => boolean} wanted
   */
  async #draw(system, inputs, wanted) {
    await engine.settled(); // Asked for any sooner, they would stand before the first roll.
    await new Promise((resolve) => setTimeout(resolve, DELAY_MS));
    try {
      const odds = await fetchOdds(system, inputs, wanted);
      if (odds) drawLate(this.element.closest("crit-roller"), () => drawOdds(this.element, odds));
    } catch (error) {
      if (!wanted()) return;
      fill(this.element, error instanceof Refusal ? `No odds: ${error.message}` : "");
      this.element.toggleAttribute("data-refused", true);
    }
    if (wanted()) this.element.removeAttribute("aria-busy");
  }
}
