// <screen-sheet system="ID">: the sheet for the game master's screen, drawn again where there are house rules.
// Its name has no "crit-", since a page with such an element starts Python for everyone. The markup is screen.md.jinja's.

import { engine } from "../engine.js";
import { reason } from "../ui/errors.js";
import { html } from "../ui/view.js";
import { Widget } from "../ui/widget.js";
import { BADGE } from "./rows.js";
import { house } from "./rules.js";

/** @param {ScreenTable["rows"][number]} row */
function rowView({ range, title, rules, cells, changed }) {
  const words = html`<td colspan=${cells.length || 1}><b>${title}</b>${rules}${changed && html` ${BADGE}`}</td>`;
  const first = cells.length ? cells.map((cell) => html`<td>${cell}</td>`) : words;
  return html`<tr><th scope="row">${range}</th>${first}</tr>
    ${cells.length > 0 && (rules.trim() || changed) && html`<tr><td></td>${words}</tr>`}`;
}

/** @param {ScreenTable} table */
function tableView({ title, about, dice, columns, rows }) {
  const top = html`<h3>${title}${dice && !columns.length && html` <small>${dice}</small>`}</h3>`;
  const heads = [dice || "Row", ...columns].map((head) => html`<th scope="col">${head}</th>`);
  return html`<div class="crit-terse ${columns.length ? "crit-terse-grid" : ""}">
    <table class="crit-terse-rows" aria-label=${title}>
      <thead>
        <tr><td colspan=${(columns.length || 1) + 1}>${top}</td></tr>
        ${columns.length > 0 && html`<tr>${heads}</tr>`}
      </thead>
      <tbody>${rows.map(rowView)}</tbody>
    </table>
    ${about && html`<p>${about}</p>`}
  </div>`;
}

export class ScreenSheet extends Widget {
  /** @type {Element[] | undefined} The leaves as published. They are left alone until there are house rules. */
  #published;
  /** @type {ScreenLeaf[] | undefined} */
  #leaves;
  /** @type {{failure?: string} | undefined} The request for them, until it has succeeded. */
  #request;

  /** @param {AbortSignal} signal */
  watch(signal) {
    const system = this.getAttribute("system") ?? "";
    engine.addEventListener("change", () => this.#request && this.draw(), { signal });
    house.follow(system, signal, async (has) => {
      /** @type {{failure?: string} | undefined} */
      const request = has ? {} : undefined;
      this.#published ??= [...this.children];
      [this.#leaves, this.#request] = [undefined, request];
      this.draw();
      if (!request) return;
      const leaves = await engine
        .call({ op: "house.screen", system })
        .catch((error) => void (request.failure = reason(error)));
      if (leaves && request === this.#request) [this.#leaves, this.#request] = [leaves, undefined];
      this.draw();
    });
  }

  view() {
    const failure = this.#request?.failure ?? engine.error;
    const note = failure ? `Your house rules are not on this sheet. ${failure}` : "Applying your house rules…";
    return html`${this.#request && html`<p class="crit-lead" role="status">${note}</p>`}
      ${this.#leaves?.map((leaf, index) => this.#leafView(leaf, index)) ?? this.#published}`;
  }

  /**
   * @param {ScreenLeaf} leaf
   * @param {number} index
   */
  #leafView({ title, charts, tables, key }, index) {
    const terms = key.map(([term, meaning]) => html`<dt>${term}</dt> <dd>${meaning}.</dd> `);
    const pairs = tables.flatMap((_, at) => (at % 2 ? [] : [tables.slice(at, at + 2)]));
    const about = [...(this.#published?.[0]?.querySelectorAll(":scope > h3, :scope > p") ?? [])];
    return html`<section class="crit-leaf" id="leaf-${index + 1}">
      <h2>${this.getAttribute("data-name")}${title && `: ${title}`}</h2>
      <div class="crit-leaf-front">
        ${charts.map(tableView)}${key.length > 0 && html`<div class="crit-key"><h3>Key</h3><dl>${terms}</dl></div>`}
      </div>
      ${pairs.map((pair) => html`<div class="crit-leaf-${pair[1] ? "pair" : "single"}">${pair.map(tableView)}</div>`)}
      ${about.map((one) => one.cloneNode(true))}
    </section>`;
  }
}
