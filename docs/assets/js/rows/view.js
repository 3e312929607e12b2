// Draws the row editor's form as critcore describes it. Each control says what it does in `data-do` and `data-path`.

import { h, list } from "../ui/dom.js";

/** @typedef {RowChange["path"]} Path */
/** @typedef {import("../ui/dom.js").Child} Child */

const LETTERS_A_LINE = 34;

/**
 * @param {string} action
 * @param {Path} path
 */
function acting(action, path) {
  return { "data-do": action, "data-path": JSON.stringify(path) };
}

/**
 * @param {[string, string][]} options
 * @param {unknown} [chosen]
 */
function optionViews(options, chosen) {
  return options.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
}

export class RowView {
  /** @type {Map<string, boolean>} The folds that have been opened or closed by hand, by path. */
  folds = new Map();
  /** @type {Set<string>} Fields that have been typed in. An empty one is not scolded before that, or a save. */
  touched = new Set();
  hasTried = false;
  /** @type {RowForm["menus"]} */
  #menus = {};

  /**
   * @param {RowForm} form
   * @returns {Node[]}
   */
  draw({ heading, controls, steps, menus, rules, odds, notices, removal }) {
    this.#menus = menus;
    const notes = [odds, ...notices].filter(Boolean).join(" ");
    const told = h("p", { class: "crit-faint crit-full", "data-key": "odds", role: "status" }, notes);
    const fields = this.#fields(controls.filter(({ more }) => !more));
    fields.querySelector(`[data-key="ends.high"]`)?.after(told);
    const remove =
      removal &&
      h(
        "div",
        { class: "crit-bar", "data-key": "removal" },
        h("button", { type: "button", "aria-describedby": "crit-removal", ...acting("delete", []) }, "Remove this row"),
        h("p", { class: "crit-faint", id: "crit-removal" }, `Then ${removal}`),
      );
    const parts = [
      h("p", { class: "crit-faint" }, heading),
      fields,
      this.#list(steps, steps.cards.length < 3),
      rules.length > 0 && h("div", { class: "crit-reads", "data-key": "reads" }, h("b", {}, "It reads"), list(rules)),
      this.#more([], controls, []),
      remove,
    ];
    return parts.filter((part) => part instanceof Node);
  }

  /**
   * What is in a fold is drawn only while it is open. One with a fault in it stays so.
   * @param {string} key
   * @param {Child | Child[]} summary
   * @param {() => Child[]} content
   * @param {{open?: boolean, faulty?: boolean}} state
   */
  #fold(key, summary, content, { open = false, faulty = false }) {
    if (faulty) this.folds.set(key, true);
    if (!this.folds.has(key)) this.folds.set(key, open);
    const isOpen = this.folds.get(key);
    const head = h("summary", { "data-do": "fold", "data-path": JSON.stringify([key]) }, summary);
    return h("details", { class: "crit-fold", "data-key": key, open: isOpen }, head, isOpen ? content() : []);
  }

  /**
   * @param {Path} path
   * @param {RowControl[]} controls
   * @param {StepList[]} lists
   */
  #more(path, controls, lists) {
    const [fields, branches] = [controls.filter(({ more }) => more), lists.filter(({ more }) => more)];
    const content = () => [this.#fields(fields), ...branches.map((one) => this.#list(one))];
    const faulty = fields.some(({ error }) => error);
    return fields.length + branches.length > 0 && this.#fold([...path, "more"].join("."), "More", content, { faulty });
  }

  /** @param {RowControl[]} controls */
  #fields(controls) {
    return h(
      "div",
      { class: "crit-fields", "data-key": "fields" },
      controls.map((control) => this.#field(control)),
    );
  }

  /** @param {RowControl} control */
  #field(control) {
    const { path, type, label, value, options, half } = control;
    const key = path.join(".");
    const id = `crit-${key}`;
    const error = (value.length > 0 || this.hasTried || this.touched.has(key)) && control.error;
    const own = {
      ...acting("set", path),
      "aria-invalid": !!error && "true",
      "aria-describedby": !!error && `${id}-error`,
    };
    const frame = { class: `crit-field ${half ? "crit-half" : "crit-full"}`, "data-key": key };
    const fault = error && h("p", { class: "crit-error", id: `${id}-error` }, error);
    /** @type {(option: string, text: string) => Element} */
    const box = (option, text) =>
      h(
        "label",
        { class: type === "switch" && "crit-switch" },
        h("input", { type: "checkbox", value: option, checked: [value].flat().includes(option), ...own }),
        text,
      );
    if (type === "switch") return h("div", frame, box("yes", label));
    if (type === "many") {
      const chips = options.map((option) => box(...option));
      return h("fieldset", frame, h("legend", {}, label), h("div", { class: "crit-chips" }, chips), fault);
    }
    return h("div", frame, h("label", { for: id }, label), this.#input(control, { id, ...own }), fault);
  }

  /**
   * @param {RowControl} control
   * @param {{id: string}} own
   * @returns {Child[]}
   */
  #input({ type, value, options }, own) {
    const text = String(value);
    if (type === "choice") return [h("select", own, optionViews(options, value))];
    if (type === "effect") return [h("select", own, this.#menu("effects", value))];
    if (type === "words")
      return [h("textarea", { rows: Math.min(2 + Math.floor(text.length / LETTERS_A_LINE), 8), ...own }, text)];
    const hints = options.length > 0 && `${own.id}-hints`;
    const inputmode = type === "number" && "numeric";
    return [
      h("input", { value: text, autocomplete: "off", inputmode, list: hints, ...own }),
      hints && h("datalist", { id: hints }, optionViews(options)),
    ];
  }

  /**
   * @param {string} name
   * @param {unknown} [chosen]
   */
  #menu(name, chosen) {
    return this.#menus[name].map(([label, options]) => h("optgroup", { label }, optionViews(options, chosen)));
  }

  /**
   * @param {StepList} steps
   * @param {boolean} [open] whether its cards start open
   * @returns {Child}
   */
  #list({ path, label, menu, cards, untracked }, open = false) {
    const offers = untracked.map((value) =>
      h(
        "div",
        { class: "crit-bar", "data-key": value },
        h("p", { class: "crit-faint" }, `Not tracked: “${value}”`),
        h("button", { type: "button", value, "aria-label": `Track “${value}”`, ...acting("track", path) }, "Track"),
      ),
    );
    const choices = menu ? [h("option", { value: "" }, "Add…"), ...this.#menu(menu)] : [];
    const add = menu && h("select", { "aria-label": `Add to “${label}”`, ...acting("add", path) }, choices);
    if (!add && !cards.length && !offers.length) return null;
    return h(
      "div",
      { class: "crit-steps", role: "group", "aria-label": label, "data-key": path.join(".") },
      h("b", {}, label),
      cards.map((card) => this.#card(card, open)),
      offers,
      add,
    );
  }

  /**
   * @param {StepCard} card
   * @param {boolean} open
   */
  #card({ path, title, phrase, is_words: isWords, controls, lists, removal, error, sound }, open) {
    const content = () => [
      error && h("p", { class: "crit-error", tabindex: -1, "aria-invalid": "true" }, error),
      this.#fields(controls.filter(({ more }) => !more)),
      ...lists.filter(({ more }) => !more).map((one) => this.#list(one)),
      this.#more(path, controls, lists),
      h("button", { type: "button", ...acting("remove", path) }, removal),
    ];
    const summary = [h("span", {}, title), phrase && h("small", {}, `“${phrase}”`)];
    return this.#fold(path.join("."), summary, content, { open: open || isWords, faulty: !sound });
  }
}
