// A form made from a system's inputs. It checks nothing: critcore says what it accepts.

import { button, fold, h, uniqueId } from "./dom.js";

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

/** @param {Values[string] | null | undefined} value */
function textOf(value) {
  return typeof value === "boolean" ? (value ? "yes" : "no") : String(value ?? "");
}

export class InputForm {
  /** @type {Field[]} */
  #fields;
  /** @type {string[][]} */
  #needs;
  #summary = h("span");

  /** Called after each edit. */
  onEdit = () => {};

  /**
   * @param {Field[]} fields
   * @param {string[][]} [needs] alternatives, of which the one being typed in clears the others
   */
  constructor(fields, needs = []) {
    this.#fields = fields;
    this.#needs = needs;
    /** @param {boolean} more */
    const grid = (more) =>
      h(
        "div",
        { class: "crit-fields" },
        fields.filter((field) => !!field.more === more).map((field) => this.#field(field)),
      );
    const folded = fields.some((field) => field.more) && fold(["More", this.#summary], grid(true));
    this.element = h("div", {}, grid(false), folded);
    this.element.addEventListener("input", ({ target }) => this.#edited(/** @type {HTMLInputElement} */ (target).name));
    this.reset();
  }

  /** @param {Field} field */
  #field(field) {
    const { name, title } = field;
    const optional = !field.required && field.default === undefined;
    /** @type {Field["options"]} */
    const options = optional ? [["", field.blank ?? "Not known"], ...field.options] : field.options;
    if (field.buttons) {
      const chips = options.map(([value, label]) => h("label", {}, h("input", { type: "radio", name, value }), label));
      return h(
        "fieldset",
        { class: "crit-field crit-full" },
        h("legend", {}, title),
        h("div", { class: "crit-chips" }, chips),
      );
    }
    const isNumber = field.type === "number";
    const control = isNumber
      ? numberInput({ name, inputmode: field.min === undefined ? "text" : "numeric" })
      : select(options, name);
    const longest = Math.max(title.length, ...(isNumber ? [] : options.map(([, label]) => label.length + 2)));
    const element = labelled(
      title,
      control,
      field.quick || longest > 18 ? "crit-full" : longest > 11 || !isNumber ? "crit-half" : "",
    );
    if (field.help) control.title = field.help;
    if (field.quick) {
      /** @param {number} value */
      const chip = (value) => {
        const choose = () => {
          this.set({ [name]: value });
          this.#edited(name);
        };
        return button(String(value), choose, { "data-quick": name, value });
      };
      element.append(h("div", { class: "crit-quick" }, control, field.quick.map(chip)));
    }
    return element;
  }

  /** @param {string} name */
  #controls(name) {
    return /** @type {HTMLInputElement[]} */ ([...this.element.querySelectorAll(`[name="${CSS.escape(name)}"]`)]);
  }

  /** @param {string} name */
  #edited(name) {
    const values = this.values();
    const own = this.#needs.find((names) => names.includes(name));
    if (own && name in values) {
      const rivals = this.#fields.filter((field) => !field.victim && !own.includes(field.name));
      const needed = this.#needs.flat();
      const isVictim = this.#fields.some((field) => field.name === name && field.victim);
      if (!isVictim || own.every((other) => other in values)) {
        for (const rival of rivals) if (needed.includes(rival.name)) this.set({ [rival.name]: "" });
      }
    }
    this.#reflect();
    this.onEdit();
  }

  /** Shows which quick button is in force, and what is set inside the fold. */
  #reflect() {
    const values = this.values();
    for (const chip of this.element.querySelectorAll("[data-quick]")) {
      chip.setAttribute(
        "aria-pressed",
        String(values[chip.getAttribute("data-quick") ?? ""] === chip.getAttribute("value")),
      );
    }
    const set = this.#fields.filter(
      ({ name, more, default: usual }) => more && name in values && values[name] !== textOf(usual),
    );
    const words = set.map(
      ({ name, title, options }) => `${title} ${new Map(options).get(values[name]) ?? values[name]}`,
    );
    this.#summary.textContent = words.length ? `: ${words.join(", ")}` : "";
  }

  /** What is filled in. With `blanks`, the empty fields too. */
  values(blanks = false) {
    /** @type {Record<string, string>} */
    const values = {};
    for (const { name } of this.#fields) {
      const value =
        this.#controls(name)
          .find((control) => control.type !== "radio" || control.checked)
          ?.value.trim() ?? "";
      if (value || blanks) values[name] = value;
    }
    return values;
  }

  /** The values that pick the table, and are worth keeping for next time. */
  picks() {
    const values = this.values(true);
    const kept = this.#fields.filter((field) => field.remember && (values[field.name] || field.type !== "number"));
    return Object.fromEntries(kept.map(({ name }) => [name, values[name]]));
  }

  /** @param {Record<string, Values[string] | null | undefined>} values those that a field does not offer are passed over */
  set(values) {
    for (const [name, value] of Object.entries(values)) {
      const text = textOf(value);
      for (const control of this.#controls(name)) {
        if (control.type === "radio") control.checked ||= control.value === text;
        else if (!(control instanceof HTMLSelectElement) || [...control.options].some((one) => one.value === text))
          control.value = text;
      }
    }
    this.#reflect();
  }

  reset() {
    this.set(Object.fromEntries(this.#fields.map((field) => [field.name, field.start ?? field.default])));
  }
}
