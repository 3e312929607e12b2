// Physical dice: asking for each one as critcore comes to it.

import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { labelled, numberInput } from "./form.js";
import { recall, remember } from "./prefs.js";

/** @typedef {(dice: DiceGiven, manual: boolean) => Promise<any>} Send */

/** The "Use my dice" switch. */
export function diceSwitch() {
  const box = h("input", { type: "checkbox", checked: recall("own-dice", false) });
  box.addEventListener("change", () => remember("own-dice", box.checked));
  return { box, element: h("label", { class: "crit-switch" }, box, "Use my dice") };
}

/**
 * Sends a request until it has all its dice.
 * @param {Element} host
 * @param {Send} send
 * @param {{manual: boolean, dice?: DiceGiven, change?: WantedDie}} options `change` is a die to ask for first
 * @returns {Promise<any>} the answer, or undefined if the game master gave up
 */
export async function withDice(host, send, { manual, dice = {}, change }) {
  let reply = change ? { want: change } : await send(dice, manual);
  while (reply.want) {
    /** @type {WantedDie} */
    const die = reply.want;
    /** @param {string} value */
    const give = async (value) => {
      if (!value) throw new Error(`Type what the ${die.dice.toUpperCase()} shows.`);
      reply = await send({ ...dice, [die.key]: value }, manual);
      dice = { ...dice, [die.key]: value };
    };
    const input = numberInput({ autofocus: true, placeholder: die.accepted, enterkeyhint: "go" });
    const choices = [
      { label: "Use this die", run: () => give(input.value.trim()) },
      ...(die.words ?? [])
        .slice(0, 3)
        .map((word) => ({ label: word[0].toUpperCase() + word.slice(1), run: () => give(word) })),
      change?.key === die.key
        ? { label: "Reroll it", run: () => give("roll") }
        : { label: "Roll the rest", run: async () => void (reply = await send(dice, false)) },
    ];
    if (!(await openDialog(host, die.label, [labelled(`Your ${die.dice.toUpperCase()}`, input)], choices)))
      return undefined;
  }
  return reply;
}
