// A form made from a system's inputs. It checks nothing: critcore says what it accepts.

import { engine } from "../engine.js";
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
  #summary = h("span");
  #tableFollowsRow = false;
  #system;
  /** @type {Set<string>} The inputs that were edited since a table or a row was picked. */
  #later = new Set();

  /** @type {Promise<unknown>} Resolves once the inputs agree with a picked table and row. */
  settled = Promise.resolve();
  /** @type {(names: string[]) => void} Called after each edit, with the inputs that it changed. */
  onEdit = () => {};
  /** The table that a row is picked from, until the form names another. */
  table = "";

  /**
   * @param {Field[]} fields
   * @param {string} [system] whose inputs they are, if a table or a row can be picked
   */
  constructor(fields, system = "") {
    this.#system = system;
    this.#fields = fields;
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
    const options = optional
      ? [["", field.blank ?? "Not known"], ...field.options.filter(([, label]) => label !== field.blank)]
      : field.options;
    const source = !!field.rivals?.length && h("span", { class: "crit-source", "data-for": name });
    if (field.buttons) {
      const chips = options.map(([value, label]) => h("label", {}, h("input", { type: "radio", name, value }), label));
      return h(
        "fieldset",
        { class: "crit-field crit-full" },
        h("legend", {}, title, source),
        h("div", { class: "crit-chips" }, chips),
      );
    }
    const isNumber = field.type === "number";
    const control = isNumber
      ? numberInput({ name, inputmode: (field.min ?? -1) < 0 ? "text" : "numeric" })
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
      const chip = (value) =>
        button(String(value), () => this.enter(name, value), { "data-quick": name, "data-repeats": true, value });
      if (source) element.append(source);
      control.setAttribute("placeholder", " ");
      control.addEventListener("focus", () => control instanceof HTMLInputElement && control.select());
      element.append(h("div", { class: "crit-quick" }, field.quick.map(chip), h("span", {}, control)));
    }
    return element;
  }

  /**
   * Sets a value as if it had been typed.
   * @param {string} name
   * @param {Values[string]} value
   */
  enter(name, value) {
    this.set({ [name]: value });
    this.#edited(name);
  }

  /** @param {string} name */
  #controls(name) {
    return /** @type {HTMLInputElement[]} */ ([...this.element.querySelectorAll(`[name="${CSS.escape(name)}"]`)]);
  }

  /**
   * The latest of two rival inputs empties the other. So does a tap on the button for "none".
   * @param {string} name
   */
  #edited(name) {
    const values = this.values();
    const field = this.#fields.find((one) => one.name === name);
    const rivals = name in values || field?.buttons ? (field?.rivals ?? []) : [];
    this.set(Object.fromEntries(rivals.map((rival) => [rival, ""])));
    if (name === "row" && this.table && values.row && !values.table) {
      this.set({ table: this.table });
      this.#tableFollowsRow = true;
    } else if (name === "table" || (name === "row" && !values.row)) {
      if (name === "row" && this.#tableFollowsRow) this.set({ table: "" });
      this.#tableFollowsRow = false;
    }
    if (name === "table" || name === "row") this.#later.clear();
    else for (const edited of [name, ...rivals]) this.#later.add(edited);
    this.onEdit([name, ...rivals]);
    if (this.#system && this.values().table) this.settled = this.#settle();
  }

  /** Of a picked row and a weapon or location that it is not for, the one that was set last counts. */
  async #settle() {
    const [system, inputs, later] = [this.#system, this.values(), [...this.#later]];
    const changes = await engine.call({ op: "rolls.settle", system, inputs, later }).catch(() => ({}));
    const names = Object.keys(changes);
    if (!names.length || JSON.stringify(inputs) !== JSON.stringify(this.values())) return; // A later edit has its own turn.
    this.set(changes);
    this.onEdit(names);
  }

  /** Shows which quick button is in force, which input stands in for another, and what is set inside the fold. */
  #reflect() {
    const values = this.values();
    for (const source of this.element.querySelectorAll("[data-for]")) {
      const name = source.getAttribute("data-for") ?? "";
      const rival = this.#fields.find((field) => field.name in values && field.rivals?.includes(name));
      source.textContent = rival && !values[name] ? `from ${rival.title}` : "";
      const none = this.#controls(name).find((control) => control.type === "radio" && !control.value);
      if (none && !values[name]) none.checked = !rival;
    }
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

  /**
   * The values that pick the table, and are worth keeping for next time.
   * @param {string[]} [names] only these
   */
  picks(names) {
    const values = this.values(true);
    const kept = this.#fields.filter(
      ({ name, remember, type }) => remember && (values[name] || type !== "number") && (!names || names.includes(name)),
    );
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

  /**
   * Shows just these values, as when they were rolled with.
   * @param {Values} values
   */
  load(values) {
    for (const [name, value] of Object.entries(values)) {
      const [control] = this.#controls(name);
      if (control instanceof HTMLSelectElement && ![...control.options].some((one) => one.value === textOf(value)))
        control.append(new Option(textOf(value)));
    }
    this.set({ ...Object.fromEntries(this.#fields.map((field) => [field.name, field.default])), ...values });
    this.#later.clear();
    this.#tableFollowsRow = "row" in values && values.table === this.table;
  }

  reset() {
    this.set(Object.fromEntries(this.#fields.map((field) => [field.name, field.start ?? field.default])));
  }
}
