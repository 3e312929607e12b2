// Says how the start of Python is going, and offers another try if it fails.

import { engine } from "../engine.js";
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
