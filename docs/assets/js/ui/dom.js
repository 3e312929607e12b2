// Building elements. Text always goes in as text, so nothing a user wrote can become markup.

import { rulingAddress } from "./place.js";
import { shieldTap } from "./taps.js";
import { toElement } from "./view.js";

/** @typedef {View} Child */

export { uniqueId } from "./view.js";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | undefined>} [attributes] false and undefined ones are left out
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * Replaces an element's children.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat())
    if (child) element.append(child instanceof Node || typeof child === "string" ? child : toElement(child));
}

/**
 * A button that does nothing while its last action is still under way.
 * @param {Child | Child[]} label
 * @param {() => unknown} action
 * @param {Parameters<typeof h>[1]} [attributes]
 */
export function button(label, action, attributes = {}) {
  const element = h("button", { type: "button", ...attributes }, label);
  let busy = false;
  element.addEventListener("click", async () => {
    if (busy) return;
    busy = true;
    try {
      await action();
    } finally {
      busy = false;
    }
  });
  return element;
}

/**
 * Stands beside a sentence that the rule text does not have.
 * @param {Ruling} ruling
 */
function rulingMark(ruling) {
  const href = rulingAddress(ruling);
  return h(href ? "a" : "span", { class: "crit-ruling", href }, ruling.number ? `Ruling ${ruling.number}` : "Ruling");
}

/**
 * @param {(string | Line)[]} lines
 * @param {string} [kind] its class
 * @returns {HTMLElement | null}
 */
export function list(lines, kind = "crit-rules") {
  /** @param {string | Line} line */
  const item = (line) => {
    if (typeof line === "string") return h("li", {}, line);
    const under = list(line.under ?? [], kind);
    return line.label
      ? h("li", { class: "crit-phase" }, h("b", {}, line.text), " ", under)
      : h("li", {}, line.text, line.ruling ? [" ", rulingMark(line.ruling)] : [], under);
  };
  return lines.length ? h("ul", { class: kind }, lines.map(item)) : null;
}

/**
 * @param {Child | Child[]} summary
 * @param {...(Child | Child[])} children
 */
export function fold(summary, ...children) {
  return h("details", { class: "crit-fold" }, h("summary", {}, summary), ...children);
}

/**
 * A heading whose level suits where its widget stands.
 * @param {Element} host
 * @param {number} depth 0 for the widget's top level
 * @param {...Child} children
 */
export function heading(host, depth, ...children) {
  const level = Number(host.closest("[data-level]")?.getAttribute("data-level") ?? 2) + depth;
  return h(/** @type {"h2"} */ (`h${level}`), {}, ...children);
}

/**
 * @param {number} count
 * @param {string} word
 */
export function counted(count, word) {
  return `${count} ${word}${count === 1 ? "" : "s"}`;
}

/**
 * Why something could not be read, with a way to try again.
 * @param {string} failure
 * @param {() => unknown} retry
 */
export function failureView(failure, retry) {
  return h("p", { class: "crit-error", role: "alert" }, failure, " ", button("Try again", retry));
}

/** @param {unknown} error */
export function reason(error) {
  return error instanceof Error ? error.message : String(error);
}

/** A place for refusals, which screen readers announce. */
export class Complaint {
  element = h("p", { class: "crit-error", role: "alert" });

  /**
   * Runs a task, and shows why if it fails.
   * @param {() => unknown} task
   * @returns {Promise<boolean>} whether it succeeded
   */
  async attempt(task) {
    this.element.textContent = "";
    try {
      await task();
      return true;
    } catch (error) {
      this.element.textContent = reason(error);
      this.element.scrollIntoView({ block: "nearest" });
      return false;
    }
  }
}

/** A custom element that is built once, and whose listeners last only while it is on the page. */
export class Widget extends HTMLElement {
  #built = false;
  #presence = new AbortController();

  connectedCallback() {
    this.#presence = new AbortController();
    if (!this.#built) this.build();
    this.#built = true;
    this.addEventListener("click", shieldTap, { capture: true });
    this.watch(this.#presence.signal);
  }

  disconnectedCallback() {
    this.#presence.abort();
  }

  /** Makes the content. */
  build() {}

  /** @param {AbortSignal} _signal for listeners on anything outside the element */
  watch(_signal) {}
}

/** @param {Element} element */
export function isOnScreen(element) {
  const { top, bottom, height } = element.getBoundingClientRect();
  return height > 0 && bottom > 0 && top < innerHeight;
}
