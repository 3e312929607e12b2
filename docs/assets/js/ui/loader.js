// Says how the start of Python is going, and offers another try if it fails.

import { engine } from "../engine.js";
import { fill, h } from "./dom.js";
import { button } from "./parts.js";
import { drawLate } from "./scrolling.js";
import { html } from "./view.js";

/** @param {typeof engine.state} [state] */
export function loaderView(state = engine.state) {
  const failure = html`<p class="crit-error" role="alert">${engine.error}</p>
    ${button("Try again", () => engine.retry())}`;
  const progress = html`<progress max="1" aria-label="Loading the rules" value=${engine.progress}></progress>
    <span>Loading the rules…</span>`;
  return html`<div class="crit-loader" ?hidden=${state === "ready"}>${state === "failed" ? failure : progress}</div>`;
}

/**
 * Starts the engine, draws a widget again as that goes on, and keeps the widget's `state` attribute true.
 * @param {import("./widget.js").Widget} widget
 * @param {AbortSignal} signal
 * @param {() => typeof engine.state} [state] for a widget that is ready later than the engine
 * @returns {() => void} to call when that state changes
 */
export function watchEngine(widget, signal, state = () => engine.state) {
  const update = () => {
    if (widget.getAttribute("state") === state()) return widget.draw();
    widget.setAttribute("state", state());
    drawLate(widget, () => widget.draw());
  };
  engine.start();
  engine.addEventListener("change", update, { signal });
  update();
  return update;
}

export class Loader {
  element = h("div", { class: "crit-loader" });
  #bar = h("progress", { max: 1, "aria-label": "Loading the rules" });

  /**
   * Starts the engine, and keeps the host's `state` attribute true.
   * @param {Element} host
   * @param {AbortSignal} signal
   * @param {Promise<unknown>} [preparing] what else must be done before the host is ready
   */
  watch(host, signal, preparing) {
    let prepared = !preparing;
    preparing?.then(() => {
      prepared = true;
      draw();
    });
    const draw = () => {
      const state = engine.state === "ready" && !prepared ? "loading" : engine.state;
      host.setAttribute("state", state);
      if (this.element.hidden !== (state === "ready")) drawLate(host, () => this.element.toggleAttribute("hidden"));
      this.#bar.value = engine.progress;
      if (engine.state === "failed") {
        fill(
          this.element,
          h("p", { class: "crit-error", role: "alert" }, engine.error),
          button("Try again", () => engine.retry()),
        );
      } else if (!this.element.contains(this.#bar)) {
        fill(this.element, this.#bar, h("span", {}, "Loading the rules…"));
      }
    };
    engine.start();
    engine.addEventListener("change", draw, { signal });
    draw();
  }
}
