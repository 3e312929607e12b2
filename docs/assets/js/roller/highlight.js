// Marks the rolled rows in the tables on the page.

/**
 * @param {string[]} anchors
 * @param {Values} [inputs] which say the cell, in a grid
 */
export function highlightRows(anchors, inputs = {}) {
  for (const part of document.querySelectorAll(":is([data-row], [data-option])[aria-current]"))
    part.removeAttribute("aria-current");
  for (const anchor of anchors) {
    const row = document.getElementById(anchor)?.closest("[data-row]");
    row?.setAttribute("aria-current", "true");
    if (row) highlightCell(row, inputs);
  }
}

/**
 * Marks a row's cell for the column that was rolled, and brings that column into its frame.
 * @param {Element} row
 * @param {Values} inputs
 */
function highlightCell(row, inputs) {
  const frame = row.closest(".crit-columns");
  const option = String(inputs[frame?.getAttribute("data-input") ?? ""]);
  const cell = row.querySelector(`[data-option="${CSS.escape(option)}"]`);
  if (!frame || !cell) return;
  cell.setAttribute("aria-current", "true");
  const [box, start] = [cell.getBoundingClientRect(), row.children[0].getBoundingClientRect().right];
  if (box.left < start || box.right > frame.getBoundingClientRect().right) frame.scrollLeft += box.left - start;
}
