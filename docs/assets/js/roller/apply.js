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
 * @param {string} [roll] tells this roll from all others, so that it is not applied twice unawares
 * @returns {Promise<string | undefined>} who took the hit
 */
export async function applyToFight(host, system, outcome, roll = "") {
  await session.refresh();
  if (session.unread && !session.view) throw new Error(session.unread);
  if (!session.view?.names.length) {
    const link = h("a", { href: fightAddress }, "Start a fight and add them");
    link.addEventListener("click", () => link.closest("dialog")?.close());
    openDialog(host, "Apply to a fight", [
      h("p", {}, "No one is in a fight yet. ", link, "; this result stays in the history."),
    ]);
    return undefined;
  }
  const fight = h("p");
  const victim = select([]);
  const changes = h("div", { "aria-live": "polite" });
  let opened = session.opened;
  /** @type {Promise<Plan>} */
  let plan;
  const preview = async () => {
    const name = victim.value;
    plan = session.ask({ op: "fights.preview", name, system, outcome, roll });
    try {
      const { differences, warnings } = await plan;
      const { gone, new: added } = differences;
      if (name !== victim.value) return;
      /** @type {(title: string, lines: string[]) => import("../ui/dom.js").Child[]} */
      const part = (title, lines) => (lines.length ? [h("p", {}, h("b", {}, title)), list(lines)] : []);
      const same =
        !gone.length && !added.length && h("p", {}, `With the same dice, the result is the same for ${name}.`);
      fill(
        changes,
        list(warnings, "crit-warnings"),
        same,
        part(`For ${name}, the same dice give`, added),
        part("In place of", gone),
      );
    } catch (error) {
      fill(changes, h("p", { class: "crit-error" }, reason(error)));
    }
  };
  /** Another tab may change the fight, or open another, while the dialog stands. */
  const follow = () => {
    const [chosen, names] = [victim.value, session.view?.names ?? []];
    opened = session.opened;
    fill(fight, "To the open fight: ", h("b", {}, session.title));
    fill(
      victim,
      names.map((name) => new Option(name, name, false, name === chosen)),
    );
    return preview();
  };
  victim.addEventListener("change", preview);
  await follow();
  let name = "";
  const apply = async () => {
    const [shown, planned] = [opened, plan];
    name = victim.value;
    const { inputs, dice, mark } = await planned;
    await session.act(shown, "hit", { name, inputs, system }, { dice, mark });
  };
  session.addEventListener("change", follow);
  const body = [fight, labelled("Victim", victim), changes];
  const applied = await openDialog(host, "Apply to a fight", body, [{ label: "Apply", run: apply }]);
  session.removeEventListener("change", follow);
  return applied ? name : undefined;
}
