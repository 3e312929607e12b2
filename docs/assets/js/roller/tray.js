// Lifts a roller over the foot of the page, where the thumb is, and puts it back. The reader's place stays as it was.

import { button } from "../ui/parts.js";
import { holdStill, isOnScreen } from "../ui/scrolling.js";
import { html } from "../ui/view.js";

export class Tray {
  #roller;
  #whileLifted = new AbortController();

  /** @param {HTMLElement} roller */
  constructor(roller) {
    this.#roller = roller;
  }

  get isLifted() {
    return this.#roller.hasAttribute("data-lifted");
  }

  /**
   * The tray's top edge, which shows only while the roller is lifted.
   * @param {string} title
   */
  view(title) {
    const close = button("Close", () => this.lower(), { kind: "crit-close" });
    return html`<div class="crit-handle"><b>${title}</b>${close}</div>`;
  }

  lift() {
    if (this.isLifted) return;
    this.#move(true);
    const { signal } = (this.#whileLifted = new AbortController());
    addEventListener("click", (event) => this.#isAway(event.target) && this.lower(), { signal, capture: true });
    const isEscape = (/** @type {string} */ key) => key === "Escape" && !document.querySelector("dialog[open]");
    addEventListener("keydown", ({ key }) => isEscape(key) && this.lower(), { signal });
    addEventListener("popstate", () => this.lower(), { signal });
  }

  lower() {
    if (!this.isLifted) return;
    const tab = this.#roller.contains(document.activeElement) && document.querySelector("[data-tab=roll]");
    if (tab instanceof HTMLElement) tab.focus({ preventScroll: true });
    this.#whileLifted.abort();
    this.#move(false);
  }

  /**
   * Whether a tap leaves the roller: one on the page behind, or on a link, such as a result's to its row.
   * @param {EventTarget | null} target
   */
  #isAway(target) {
    if (!(target instanceof Element) || target.closest("[data-tab=roll], dialog, .crit-shield")) return false;
    return !this.#roller.contains(target) || !!target.closest("a:not([download])");
  }

  /** @param {boolean} lifted */
  #move(lifted) {
    const parts = [...document.querySelectorAll("main :is([data-row], h1, h2, h3, p, li)")];
    const place = parts.find((part) => !this.#roller.contains(part) && isOnScreen(part));
    holdStill(
      () => place,
      () => this.#roller.toggleAttribute("data-lifted", lifted),
    );
  }
}
