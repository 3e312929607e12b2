// A roller's controls for handing a result to the players, with the victim's name if one is typed.

import { engine } from "../engine.js";
import { h } from "../ui/dom.js";
import { copyButton } from "../ui/files.js";
import { resultFace, showButton } from "./showing.js";

export class Sharing {
  #name = h("input", {
    class: "crit-victim",
    "aria-label": "Victim’s name",
    placeholder: "Victim’s name",
    autocomplete: "off",
    maxlength: 80,
  });

  /**
   * @param {Element} host
   * @param {Displayed} result
   */
  controls(host, result) {
    return [
      this.#name,
      showButton(host, () => resultFace(result, this.#name.value.trim())),
      copyButton("Copy", () => this.#text(result)),
    ];
  }

  /** @param {string} name */
  name(name) {
    this.#name.value = name;
  }

  /** @param {Displayed} result */
  #text({ outcome, text }) {
    const name = this.#name.value.trim();
    return name ? engine.call({ op: "rolls.chat", outcome, name }).catch(() => text) : text;
  }
}
