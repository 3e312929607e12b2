// Makes a double tap one action, whatever has slid under the finger meanwhile.

import { html, toElement } from "./view.js";

/** Taps this close together are one gesture. */
const DOUBLE_TAP_MS = 500;
const FINGER_PX = 24;

/** Lies over a control that has just been tapped, and takes the second tap. */
const shield = toElement(html`<div class="crit-shield" hidden></div>`);
shield.addEventListener("mousedown", (event) => event.preventDefault()); // The focus stays where it is.

/** @type {number | undefined} */
let timer;

/** Call whenever a dialog opens or closes: only the topmost one can be tapped. */
export function raiseShield() {
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(shield);
}

/**
 * A listener for clicks on a widget. A button with `data-repeats` is meant to be tapped again and again.
 * @param {MouseEvent} event
 */
export function shieldTap({ target, detail, clientX, clientY }) {
  const control = target instanceof Element && target.closest("button:not([data-repeats])");
  if (!control || !detail) return;
  const box = control.getBoundingClientRect();
  const [left, top] = [Math.min(box.left, clientX - FINGER_PX), Math.min(box.top, clientY - FINGER_PX)];
  const [right, bottom] = [Math.max(box.right, clientX + FINGER_PX), Math.max(box.bottom, clientY + FINGER_PX)];
  shield.style.cssText = `left: ${left}px; top: ${top}px; width: ${right - left}px; height: ${bottom - top}px`;
  shield.hidden = false;
  raiseShield();
  clearTimeout(timer);
  timer = setTimeout(() => (shield.hidden = true), DOUBLE_TAP_MS);
}
