// A set of house rules on My tables: what it changes, and the way to its system, where they are played and edited.

import { engine } from "../engine.js";
import { button, fold, h, list, reason } from "../ui/dom.js";
import { tablesAddress } from "../ui/place.js";
import { baseOf } from "./library.js";

export class HouseView {
  /** @type {import("../ui/matching.js").Entry[]} Their rows are found with their system's. */
  entries = [];
  #set;
  #shelf;

  /**
   * @param {TableSet} set
   * @param {import("./set.js").Shelf} shelf
   */
  constructor(set, shelf) {
    this.#set = set;
    this.#shelf = shelf;
    this.element = fold(String(set.name));
    this.element.classList.add("crit-set");
  }

  async load() {
    const system = baseOf(this.#set);
    const { changes, troubles } = await engine
      .call({ op: "house.summary", system, record: this.#set })
      .catch((error) => ({ changes: [], troubles: [reason(error)] }));
    const link = h("a", { href: tablesAddress(system) }, "its own pages");
    this.element.append(
      h("p", {}, "These house rules apply wherever their system is used. Change or restore a row on ", link, "."),
      h("p", { class: "crit-error" }, troubles.join(" ")),
      list(changes) ?? "",
      h(
        "div",
        { class: "crit-bar" },
        button("Edit the text", () => this.#shelf.editText(true)),
        button("Delete", this.#shelf.remove),
      ),
    );
    return this;
  }

  open() {
    this.element.open = true;
  }

  show() {
    this.open();
    this.element.scrollIntoView({ block: "start" });
  }
}
