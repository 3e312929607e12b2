// Physical dice: asking for each one as critcore comes to it.

import { recall, remember } from "../storage/prefs.js";
import { Dialog } from "./dialog.js";
import { switchField, textField } from "./fields.js";
import { capitalised } from "./parts.js";
import { html } from "./view.js";

/** @typedef {(request: {dice: DiceGiven, seed: number, manual: boolean}) => Promise<any>} Send */

/** More options than this, such as the points of the compass, are given by their number. */
const MOST_WORDS = 3;

/** The "Use my dice" switch. */
export class DiceSwitch {
  isOn = recall("own-dice", false);

  view() {
    const change = (/** @type {boolean} */ isOn) => remember("own-dice", (this.isOn = isOn));
    return switchField("Use my dice", "own-dice", { checked: this.isOn, change });
  }
}

/**
 * The field for a die, with the signs that a phone's keypad lacks.
 * @param {Element} dialog
 * @param {Throw} thrown
 * @param {string} value
 */
function dieView(dialog, { dice, accepted, signs }, value) {
  const keys = [...signs].map((sign) => {
    const type = () => {
      const input = /** @type {HTMLInputElement} */ (dialog.querySelector("input"));
      const negated = /^[-−]/.test(input.value) ? input.value.slice(1) : sign + input.value;
      input.value = sign === "+" ? input.value + sign : negated;
      input.focus();
    };
    const keepKeypad = (/** @type {Event} */ event) => event.preventDefault();
    return html`<button type="button" data-repeats aria-label=${sign === "+" ? "Next face" : "Minus"}
      @click=${type} @mousedown=${keepKeypad}>${sign}</button>`;
  });
  const options = { value, placeholder: accepted, numeric: true, go: true, autofocus: true };
  return html`<div class="crit-keyed">${textField(`Your ${dice.toUpperCase()}`, "die", options)}${keys}</div>
    ${signs && html`<p class="crit-faint">Type the total, or each face with + between.</p>`}`;
}

/**
 * Sends a request until it has all its dice.
 * @param {Element} host
 * @param {Send} send
 * @param {{manual: boolean, dice?: DiceGiven, asking?: string}} options `asking` is the key of a die to correct first
 * @returns {Promise<any>} the answer, or undefined if the game master gave up
 */
export async function withDice(host, send, { manual, dice = {}, asking }) {
  // With one seed for all the tries, whatever critcore rolls itself comes up the same in each.
  const first = { dice, manual, seed: crypto.getRandomValues(new Uint32Array(1))[0] };
  /** @type {{want: WantedDie, dice: DiceGiven, value: string}[]} */
  const earlier = [];
  let reply = await send({ ...first, ...(asking && { asking }) });
  let typed = "";
  while (reply.want) {
    /** @type {WantedDie} */
    const want = reply.want;
    const thrown = want.sum ?? want;
    /** @type {(value: string, entries: Entries) => Promise<void>} */
    const give = async (value, { die }) => {
      if (!value) throw new Error(`Type what the ${thrown.dice.toUpperCase()} shows.`);
      reply = await send({ ...first, dice: { ...dice, [thrown.key]: value } });
      earlier.push({ want, dice, value: die });
      [dice, typed] = [{ ...dice, [thrown.key]: value }, ""];
    };
    /** @param {(typeof earlier)[number]} last */
    const goBack = (last) => {
      [reply, dice, typed] = [{ want: last.want }, last.dice, last.value];
      earlier.pop();
    };
    const words = want.words.length > MOST_WORDS ? [] : want.words;
    /** @type {(label: string, value?: string) => import("./dialog.js").Choice} */
    const giving = (label, value) => ({ label, run: (entries) => give(value ?? entries.die.trim(), entries) });
    const choices = [
      giving("Use this die"),
      ...words.map((word) => giving(capitalised(word), word)),
      want.key === asking
        ? giving("Reroll it", "roll")
        : { label: "Roll the rest", run: async () => void (reply = await send({ ...first, dice, manual: false })) },
      ...earlier.slice(-1).map((last) => ({ label: "Back", run: () => goBack(last) })),
    ];
    const title = [want.who, want.row, want.label].filter(Boolean).join(" · ");
    const dialog = new Dialog(
      title,
      ({ element }) => html`<p>${want.about}</p>${dieView(element, thrown, typed)}`,
      choices,
    );
    const closing = dialog.open(host);
    dialog.element.querySelector("input")?.select();
    if (!(await closing)) return undefined;
  }
  return reply;
}
