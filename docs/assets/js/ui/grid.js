// A table whose columns are alternatives, such as severities, in the same markup as grid.jinja.

import { h, list } from "./dom.js";

/**
 * A row's cells.
 * @param {Grid} grid
 * @param {number} index the row's place in its table
 */
export function gridCells({ columns, rows }, index) {
  return columns.map(([option, label], column) =>
    h("td", { "data-option": option, "data-label": label }, list(rows[index].cells[column])),
  );
}

/**
 * What stands under a row's range: its title, if it has one of its own.
 * @param {Grid} grid
 * @param {number} index
 */
export function gridTitle({ rows }, index) {
  return rows[index].title && h("span", { class: "crit-named" }, rows[index].title);
}

/**
 * The frame within which a grid scrolls sideways, where it must.
 * @param {Grid} grid
 * @param {HTMLTableElement} table
 */
export function gridFrame({ input, wordy }, table) {
  const label = `${table.getAttribute("aria-label")}, by column`;
  const kind = { "data-input": input, "data-wordy": wordy };
  return h("div", { class: "crit-columns", role: "group", "aria-label": label, tabindex: 0, ...kind }, table);
}
