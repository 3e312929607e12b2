"""Treating and healing one injury."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from critcore.engine.effects import Effect
from critcore.engine.events import Tested
from critcore.engine.interpreter import start
from critcore.engine.state import Context
from critcore.engine.supply import Lacking
from critcore.errors import CritError, listed
from critcore.rules.fields import whole
from critcore.rules.resources import limb, standard_effects
from critcore.rules.steps import VERDICTS, Apply, Block, Note, Step, Timed, Trigger, Verdict
from critcore.rules.system import System
from critcore.values import NO_VALUES, Frozen, Values
from critcore.wounds.applying import end_effect, end_effects, passes, run_trigger, started, yields_to_treatment
from critcore.wounds.draft import Draft, for_one
from critcore.wounds.events import Changed, Treated
from critcore.wounds.stats import hindrance, victim_inputs
from critcore.wounds.victim import Injury, Now, Victim, find


class TreatmentPlan(NamedTuple):
    """What treating an injury involves: a test of its own system, or else of the fight's."""

    system: System
    test: str
    modifier: int
    results: tuple[Verdict, ...]
    sets_bone: bool = False


def _wants_treatment(effect: Effect) -> bool:
    return "treated" in (effect.starts, effect.locked) or "if-untreated" in effect.later or yields_to_treatment(effect)


def _is_unset(effect: Effect) -> bool:
    return "if-unset" in effect.later


def treatment_plan(now: Now, injury: Injury, effects: Sequence[Effect]) -> TreatmentPlan | None:
    """None if there is nothing to treat in the injury's effects. A bone is set last, by an act of its own."""
    sets_bone = injury.treated or not any(map(_wants_treatment, effects))
    concerned = [effect for effect in effects if _is_unset(effect) == sets_bone]
    if sets_bone and not concerned:
        return None
    system = now.system
    with suppress(CritError):
        system = own if (own := now.rules(injury.rules)).fight.treatment else system
    results = VERDICTS if not sets_bone and any("fail-badly" in one.later for one in effects) else VERDICTS[:2]
    modifier = sum(one.modifier or 0 for one in concerned)
    return TreatmentPlan(system, system.fight.treatment or "treatment", modifier, results, sets_bone)


def skill_of(now: Now, healer: Victim, system: System) -> int | None:
    """What a combatant would roll against to treat a wound by a system's test, with their own wounds counted."""
    effects = healer.in_force(now)
    score = victim_inputs(now, healer, system, effects).get(system.fight.healer)
    return max(score - hindrance(effects), 0) if isinstance(score, int) else None


def _leaves_no_action(effect: Effect) -> bool:
    """Lying on the ground keeps nobody from binding a wound, unless it leaves them defenceless too."""
    traits = effect.traits
    is_stopped = "attack" in traits.blocks and ("parry" in traits.blocks or not traits.grounded)
    is_named = traits.stacks and effect.name in standard_effects()["no-action"]
    return traits.fate != "alive" or traits.senseless or is_stopped or is_named


def can_treat(now: Now, healer: Victim) -> bool:
    """Whether someone is neither dead, dying nor fleeing, can act, and has a hand to do it with."""
    effects = healer.in_force(now)
    useless = {one.side for one in effects if one.traits.disables and limb(one.part) == "hands"}
    return not (healer.deaths or any(map(_leaves_no_action, effects)) or {"left", "right"} <= useless)


@for_one
def treat(who: Draft, injury: Injury, result: object = None, skill: object = None) -> Verdict:
    """One attempt, with the `result` given or rolled against the healer's `skill`."""
    effects = who.victim.effects_of(injury.id)
    plan = treatment_plan(who.now, injury, effects)
    if not plan:
        raise CritError(f"{who.profile.name}'s wound “{injury.title}” needs no treatment.")
    try:
        verdict = _verdict(who, plan, result, skill)
    except Lacking as lacking:
        lacking.wound, lacking.treating = injury.title, True
        raise
    if verdict == "pass":
        who.put(injury._replace(treated=True))
        _start(who, injury.id, "treated")
    if plan.sets_bone:
        if verdict == "pass":
            _set_bones(who, injury)
        return verdict
    for effect in effects:
        trigger: Trigger = "fail" if verdict == "fail-badly" and verdict not in effect.later else verdict
        run_trigger(who, effect, trigger)
        if verdict != "pass" and (present := who.present(effect)):
            _strike_paid(who, present, {trigger, "fail"})
    if verdict == "pass":
        end_effects(who, filter(yields_to_treatment, effects))
    return verdict


def _set_bones(who: Draft, injury: Injury) -> None:
    for effect in filter(_is_unset, who.victim.effects_of(injury.id)):
        who.put(effect._replace(later=Frozen({when: one for when, one in effect.later.items() if when != "if-unset"})))


def _strike_paid(who: Draft, effect: Effect, triggers: set[Trigger]) -> None:
    """A price that is only lasting harm has been paid now, so the next attempt does not risk it."""

    def lasting(step: Step) -> bool:
        kind = who.now.rules(effect.rules).kinds.get(step.effect) if isinstance(step, Apply) else None
        return isinstance(step, Note) or bool(
            (isinstance(step, Timed) and step.permanent) or (kind and kind.traits.permanent)
        )

    later = {
        key: block for key, block in effect.later.items() if key not in triggers or not all(map(lasting, block.steps))
    }
    if later != effect.later:
        who.put(effect._replace(later=Frozen(later)))


def _verdict(who: Draft, plan: TreatmentPlan, result: object, skill: object) -> Verdict:
    test, given = plan.system.test(plan.test), result not in (None, "")
    if given:
        who.action.supply.add(test.die, [result])
    label = test.title[:1].upper() + test.title[1:]
    inputs: Values = NO_VALUES if skill in (None, "") else Frozen({"skill": whole("skill", skill, 0, label=label)})
    block = Block([{"test": plan.test, "modifier": plan.modifier, "fail-badly": []}], "treatment")
    resolution = who.play(Context(plan.system, inputs), start(block))
    verdicts = [event.verdict for event in resolution.story if isinstance(event, Tested)]
    if not verdicts and (test.target or given):  # In a system without a test, treatment simply works.
        either = f"{test.title} as skill, or " if test.target else ""
        raise CritError(
            f"Give {either}the result: {listed(plan.results)}.",
            on_page=f"Give {test.title}, or choose how it went." if test.target else "Choose how it went.",
        )
    verdict = next((one for one in VERDICTS if one in verdicts), VERDICTS[0])
    who.tell(Treated(verdict, resolution, plan.sets_bone))
    return verdict


def _start(who: Draft, wound: int, now: str) -> None:
    for effect in who.victim.effects_of(wound):
        if effect.starts == now:
            who.put(started(who, effect, who.origin()))
            who.tell(Changed("began", (effect,)))


@for_one
def heal(who: Draft, injury: Injury) -> None:
    """End all of an injury but what is permanent. Healing counts as treatment, so no bone sets badly."""
    who.put(injury._replace(treated=True, healed=True))
    _set_bones(who, injury)
    over = [effect for effect in who.victim.effects_of(injury.id) if passes(effect) and effect.starts != "recovered"]
    who.tell(Changed("ended", tuple(effect for effect in over if effect.timer)))
    for effect in over:
        end_effect(who, effect)
    _start(who, injury.id, "treated")
    _recover(who, injury.id)


def recover_if_mended(who: Draft, wound: int | None) -> None:
    """Start what waits for recovery, once nothing else of the injury is left to pass."""
    effects = who.victim.effects_of(wound)
    waiting = [effect for effect in effects if effect.starts == "recovered"]
    if wound and waiting and not any(passes(effect) for effect in effects if effect not in waiting):
        _recover(who, wound)


def _recover(who: Draft, wound: int) -> None:
    if injury := find(who.victim.injuries, wound):
        who.put(injury._replace(recovered=True))
    _start(who, wound, "recovered")
