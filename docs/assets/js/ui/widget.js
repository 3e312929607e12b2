// The base of the custom elements.

import { shieldTap } from "./double-tap.js";
import { ErrorLine } from "./errors.js";
import { draw } from "./view.js";

/** An element that draws its `view`, and whose listeners last only while it is on the page. */
export class Widget extends HTMLElement {
  error = new ErrorLine(() => this.draw());
  #isSetUp = false;
  #presence = new AbortController();

  connectedCallback() {
    this.#presence = new AbortController();
    if (!this.#isSetUp) this.setUp();
    this.#isSetUp = true;
    this.addEventListener("click", shieldTap, { capture: true });
    this.draw();
    this.watch(this.#presence.signal);
  }

  disconnectedCallback() {
    this.#presence.abort();
  }

  /** Runs once, before the first drawing. The element's attributes can be read by then. */
  setUp() {}

  /** @param {AbortSignal} _signal for listeners on anything outside the element */
  watch(_signal) {}

  /**
   * If the widget opens dialogs, this must always be the same template: a change of template would remove them.
   * @returns {View}
   */
  view() {
    return null;
  }

  /** Call after every change of state. */
  draw() {
    draw(this.view(), this);
  }
}
