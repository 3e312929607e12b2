// Showing why something failed.

import { button } from "./parts.js";
import { html, uniqueId } from "./view.js";

/** @param {unknown} error */
export function reason(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Why something could not be read, with a way to try again.
 * @param {string} failure
 * @param {() => unknown} retry
 */
export function failureView(failure, retry) {
  return html`<p class="crit-error" role="alert">${failure} ${button("Try again", retry)}</p>`;
}

/** The error of the last task that was attempted. Screen readers announce it. */
export class ErrorLine {
  message = "";
  #id = uniqueId();
  #redraw;

  /** @param {() => void} redraw draws the view that this line is part of */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  view() {
    return html`<p class="crit-error" role="alert" id=${this.#id}>${this.message}</p>`;
  }

  /** @param {string} message "" for none */
  show(message) {
    if (message === this.message) return;
    this.message = message;
    this.#redraw();
  }

  scrollIntoView() {
    document.getElementById(this.#id)?.scrollIntoView({ block: "nearest" });
  }

  /**
   * Runs a task, and shows why if it fails.
   * @param {() => unknown} task
   * @returns {Promise<boolean>} whether it succeeded
   */
  async attempt(task) {
    this.show("");
    try {
      await task();
      return true;
    } catch (error) {
      this.show(reason(error));
      this.scrollIntoView();
      return false;
    }
  }
}
