// A paste from a web page or a spreadsheet brings its real cells, written out as text that can be edited.

import { engine } from "../engine.js";
import { button } from "../ui/parts.js";
import { html } from "../ui/view.js";

/**
 * @param {HTMLTextAreaElement} area
 * @param {string} text
 */
function write(area, text) {
  area.value = text;
  area.dispatchEvent(new Event("input"));
}

export class CellPaste {
  /** @type {Promise<unknown>} Settles once the box has its final text. */
  done = Promise.resolve();
  /** @type {{area: HTMLTextAreaElement, plain: string, withCells: string} | undefined} */
  #last;
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /** Says that it happened, and offers the plain text, until the box is typed in. */
  view() {
    const last = this.#last?.area.value === this.#last?.withCells && this.#last;
    const undo = last && button("Use the plain text", () => write(last.area, last.plain), { kind: "crit-plain" });
    return html`<p class="crit-cells" role="status">${last && html`<span>Pasted with its cells.</span>${undo}`}</p>`;
  }

  /** @param {ClipboardEvent & {target: HTMLTextAreaElement}} event */
  onPaste = ({ clipboardData, target }) => {
    const markup = clipboardData?.getData("text/html") ?? "";
    if (/<t[dr]\b/i.test(markup)) this.done = this.#takeCells(target, markup);
  };

  /**
   * The browser pastes the plain text meanwhile. That stays if there is no table, or if it is typed in.
   * @param {HTMLTextAreaElement} area
   * @param {string} markup
   */
  async #takeCells(area, markup) {
    const [before, after] = [area.value.slice(0, area.selectionStart), area.value.slice(area.selectionEnd)];
    await new Promise((resolve) => setTimeout(resolve));
    const plain = area.value;
    const cells = await engine.call({ op: "tables.cells", html: markup }).catch(() => "");
    if (!cells || area.value !== plain) return;
    const lead = [before.trimEnd(), cells.trim()].filter(Boolean).join("\n\n") + "\n";
    write(area, after.trim() ? `${lead}\n${after.trimStart()}` : lead);
    area.setSelectionRange(lead.length, lead.length);
    this.#last = { area, plain, withCells: area.value };
    this.#redraw();
  }
}
