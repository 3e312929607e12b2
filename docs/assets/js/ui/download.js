// <crit-download system="ID" table="ID">: a table or a system for another tool.

import { engine } from "../engine.js";
import { saveFile } from "./files.js";
import { button, fold } from "./parts.js";
import { html } from "./view.js";
import { Widget } from "./widget.js";

const FORMATS = { foundry: "Foundry VTT", roll20: "Roll20", markdown: "Markdown", csv: "CSV", toml: "TOML" };

export class DownloadMenu extends Widget {
  view() {
    const buttons = Object.entries(FORMATS).map(([format, label]) =>
      button(label, () => this.error.attempt(() => this.#download(format))),
    );
    const title = this.hasAttribute("table") ? "Download this table" : "Download these tables";
    return fold(title, html`<div class="crit-bar">${buttons}</div>${this.error.view()}`);
  }

  /** @param {string} format */
  async #download(format) {
    const [system, table] = [this.getAttribute("system") ?? "", this.getAttribute("table")];
    const { name, type, content } = await engine.call({ op: "tables.download", system, table, format });
    const bytes = Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0));
    await saveFile(name, type, bytes);
  }
}
