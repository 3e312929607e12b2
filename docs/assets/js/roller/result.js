// Draws a result: what matters first, then the effects, the open questions, and each die and step.

import { button, fold, h, list } from "../ui/dom.js";
import { labelled, numberInput } from "../ui/form.js";
import { rowAddress } from "../ui/place.js";

/** @typedef {(value: string) => unknown} Answer */

/**
 * What is wrong, gravest first. The words say it all; the colours only repeat them.
 * @param {{headline?: Sign[]}} glance
 */
export function headlineView({ headline = [] }) {
  const signs = headline.map(({ text, tone }) => h("li", { "data-tone": tone }, text, " "));
  return signs.length > 0 && h("ul", { class: "crit-glance" }, signs);
}

/**
 * A question with what each answer brings, and the one that it has had. Without `answer` it is only shown.
 * @param {Question} question
 * @param {Answer} [answer]
 * @param {...import("../ui/dom.js").Child} extras
 */
export function questionView(question, answer, ...extras) {
  const { prompt, about, options } = question;
  const ways = options.map(({ value, label, text, outline }) => {
    const pressed = { "aria-pressed": question.answer !== undefined && String(question.answer === value) };
    const choose = answer ? button(label, () => answer(value), pressed) : h("b", {}, label);
    return h("li", {}, choose, " ", list(outline ?? []) ?? h("span", {}, text));
  });
  if (answer && question.kind === "choice")
    ways.push(
      h(
        "li",
        {},
        button("Let the dice pick", () => answer("roll")),
      ),
    );
  const explained = options.some((option) => option.text);
  const element = h(
    "div",
    {
      class: "crit-question",
      role: "group",
      "aria-label": prompt,
      "data-key": question.key,
      "data-answer": question.answer,
    },
    h("p", {}, h("b", {}, prompt), " ", ...extras),
  );
  if (!explained) element.append(list(question.outline ?? []) ?? h("p", {}, about));
  if (ways.length) element.append(h("ul", { class: explained ? "crit-ways" : "crit-bar" }, ways));
  else if (answer) element.append(numberQuestion(question, answer));
  return element;
}

/**
 * @param {Question} question
 * @param {Answer} answer
 */
function numberQuestion({ prompt, signed, answer: value }, answer) {
  const input = numberInput({ enterkeyhint: "go", value, inputmode: signed ? "text" : "numeric" });
  const form = h("form", { class: "crit-bar" }, labelled(prompt, input, "crit-unlabelled"), h("button", {}, "Answer"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (input.value.trim()) answer(input.value);
    else input.focus();
  });
  return form;
}

/**
 * The rows and their effects.
 * @param {Displayed | Hit} result
 * @param {{bare?: boolean}} [options] `bare` leaves out where each row is from
 */
export function sectionsView(result, { bare = false } = {}) {
  const { facts, sections, rows } = result.outcome;
  const views = sections.map(({ row: number, lines, outline }) => {
    const row = number === null ? undefined : rows[number];
    if (!row) return h("div", { class: "crit-section" }, list(outline ?? lines));
    const href = !bare && rowAddress(result, row);
    return h(
      "div",
      { class: "crit-section" },
      h("p", { class: "crit-title" }, href ? h("a", { href }, row.title) : row.title),
      !bare &&
        h(
          "p",
          { class: "crit-faint" },
          `${row.source}, ${row.range}`,
          h("span", { "data-chance": number ?? "", "aria-live": "off" }),
        ),
      row.colour && h("p", { class: "crit-colour" }, row.colour),
      list(outline ?? lines),
    );
  });
  return [facts.length > 0 && h("p", { class: "crit-facts" }, facts.join(" · ")), ...views];
}

/**
 * @param {Outcome | Shown} outcome
 * @param {(die: Die) => unknown} [change]
 * @param {Question[]} [answered] their answers are changed where they were given
 */
export function traceView({ trace, dice }, change, answered = []) {
  const lines = trace.map(({ text, die: number, dice: sum, total }) => {
    const die = /** @type {Die | undefined} */ (dice[number ?? -1]); // Only a result that can be changed has keys.
    if (!die) return h("li", {}, text);
    const [value, thrown] = [String(total ?? die.value), sum ?? die.dice];
    if (answered.some(({ key }) => key === die.key)) return null;
    const face =
      change && die.dice
        ? button(value, () => change(die), { class: "crit-die", "aria-label": `${value}: change the die for ${text}` })
        : h("b", { class: "crit-die" }, value);
    return h(
      "li",
      { class: "crit-thrown" },
      face,
      " ",
      h("span", {}, thrown ? `${text} (${thrown.toUpperCase()})` : text),
    );
  });
  return lines.some(Boolean) && fold("Dice and steps", h("ol", { class: "crit-trace", "aria-live": "off" }, lines));
}
