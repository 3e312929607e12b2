// A form made from a system's inputs. It checks nothing: critcore says what it accepts.

import { h, uniqueId } from "./dom.js";

/**
 * @param {string} title
 * @param {HTMLElement} control
 * @param {string} [kind] a further class
 */
export function labelled(title, control, kind = "") {
  control.id = uniqueId();
  return h("div", { class: `crit-field ${kind}` }, h("label", { for: control.id }, title), control);
}

/**
 * @param {[value: string, label: string][]} options
 * @param {string} [name]
 */
export function select(options, name) {
  return h(
    "select",
    { name },
    options.map(([value, label]) => h("option", { value }, label)),
  );
}

/** @param {Parameters<typeof h>[1]} [attributes] */
export function numberInput(attributes) {
  return h("input", { type: "text", inputmode: "numeric", autocomplete: "off", ...attributes });
}
