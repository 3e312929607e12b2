// The odds of a roller's inputs, fetched a slice at a time so that a roll never waits behind them.

import { engine } from "../engine.js";
import { fill, h } from "../ui/dom.js";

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
export function drawOdds(element, { fate, bleeding, permanent }) {
  const spans = {
    Death: fate.dead,
    Dying: fate.dying,
    ...(fate.fleeing.text === "0%" ? {} : { Flight: fate.fleeing }),
    Bleeding: bleeding,
    "Permanent harm": permanent,
  };
  fill(
    element,
    Object.entries(spans).map(([title, { text }]) => h("span", {}, h("b", {}, text), " ", title, " ")),
  );
}
