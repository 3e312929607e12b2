// <crit-download system="ID" table="ID">: a table or a system for another tool.

import { engine } from "../engine.js";
import { button, Complaint, fold, h, Widget } from "./dom.js";
import { saveFile } from "./files.js";

const FORMATS = { foundry: "Foundry VTT", roll20: "Roll20", markdown: "Markdown", csv: "CSV", toml: "TOML" };

export class DownloadMenu extends Widget {
  build() {
    const [system, table] = [this.getAttribute("system") ?? "", this.getAttribute("table")];
    const complaint = new Complaint();
    /** @param {string} format */
    const download = async (format) => {
      const file = await engine.call({ op: "tables.download", system, table, format });
      await saveFile(
        file.name,
        file.type,
        Uint8Array.from(atob(file.content), (byte) => byte.charCodeAt(0)),
      );
    };
    const buttons = Object.entries(FORMATS).map(([format, label]) =>
      button(label, () => complaint.attempt(() => download(format))),
    );
    this.append(
      fold(
        table ? "Download this table" : "Download these tables",
        h("div", { class: "crit-bar" }, buttons),
        complaint.element,
      ),
    );
  }
}
