// Applies a roller's result to a combatant, after showing what their own state changes about it.

import { session } from "../fight/session.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h, list, reason } from "../ui/dom.js";
import { labelled, select } from "../ui/form.js";
import { fightAddress } from "../ui/place.js";

/**
 * @param {Element} host
 * @param {string} system
 * @param {Outcome} outcome
 * @returns {Promise<string | undefined>} who took the hit
 */
export async function applyToFight(host, system, outcome) {
  await session.refresh();
  const names = session.view?.names ?? [];
  if (!names.length) {
    const link = h("a", { href: fightAddress }, "Start a fight and add them");
    link.addEventListener("click", () => link.closest("dialog")?.close());
    openDialog(host, "Apply to a fight", [
      h("p", {}, "No one is in a fight yet. ", link, "; this result stays in the history."),
    ]);
    return undefined;
  }
  const victim = select(names.map((name) => [name, name]));
  const changes = h("div", { "aria-live": "polite" });
  /** @type {Promise<{inputs: Values, dice: Die[], differences: {gone: string[], new: string[]}}>} */
  let plan;
  const preview = async () => {
    const name = victim.value;
    plan = session.ask({ op: "fights.preview", name, system, outcome });
    try {
      const { gone, new: added } = (await plan).differences;
      if (name !== victim.value) return;
      /** @type {(title: string, lines: string[]) => import("../ui/dom.js").Child[]} */
      const part = (title, lines) => (lines.length ? [h("p", {}, h("b", {}, title)), list(lines)] : []);
      const same =
        !gone.length && !added.length && h("p", {}, `With the same dice, the result is the same for ${name}.`);
      fill(changes, same, part(`For ${name}, the same dice give`, added), part("In place of", gone));
    } catch (error) {
      fill(changes, h("p", { class: "crit-error" }, reason(error)));
    }
  };
  victim.addEventListener("change", preview);
  await preview();
  const apply = async () => {
    const { inputs, dice } = await plan;
    await session.act("hit", { name: victim.value, inputs, system }, dice);
  };
  const applied = await openDialog(
    host,
    "Apply to a fight",
    [labelled("Victim", victim), changes],
    [{ label: "Apply", run: apply }],
  );
  return applied ? victim.value : undefined;
}
