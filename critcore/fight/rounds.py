"""The passing of time: the end of a round, and longer skips."""

from critcore.engine.supply import Supply
from critcore.errors import CritError, listed
from critcore.fight.care import recover_if_mended
from critcore.fight.scene import Combatant, Scene
from critcore.fight.wounding import DEATH, Origin, add_effect, end_effect, ends_on, lose, resolve_steps, run_trigger
from critcore.prose.timers import gist
from critcore.record import Json


def end_round(scene: Scene, supply: Supply) -> None:
    """Repeated tests, then timers and countdowns, and blood loss last."""
    scene.ledger.put("fight", "clock", scene.clock + scene.round_length)
    living = [who for who in scene.combatants() if not who.is_dead]
    for who in living:
        _repeat(who, supply)
        _expire(who, supply, scene.round)
    for who in living:
        if bleeding_due(who) and not who.is_dead:
            lose(who, roll_bleeding(who, supply), supply)
    scene.ledger.put("fight", "round", scene.round + 1)


def _repeat(who: Combatant, supply: Supply) -> None:
    for effect in who.all("effects"):
        if "each-round" not in effect.get("later", ()) or effect.get("tick", float("inf")) > who.scene.round:
            continue
        asleep = effect.get("awake") and any(other.get("senseless") for other in who.in_force())
        if not asleep and not who.is_dead:
            run_trigger(who, effect, "each-round", supply)


def _expire(who: Combatant, supply: Supply, round_over: int) -> None:
    clock = who.scene.clock
    for effect in who.all("effects"):
        if (effect.get("last", round_over + 1) > round_over and effect.get("ends", clock + 1) > clock) or who.is_dead:
            continue
        if effect.get("fatal"):
            who.tell("Dies: the time is up.")
            who.drop("effects", effect)
            add_effect(who, DEATH | {"wound": effect["wound"]}, Origin.now(who, effect))
        else:
            who.tell(f"Over: {gist(effect)}.")
            end_effect(who, effect, supply)
            recover_if_mended(who, effect["wound"])


def bleeding_due(who: Combatant) -> list[Json]:
    """The sources of this round's blood loss, unless a hit has already been combined with it."""
    now = who.scene.round
    sources = [effect for effect in who.all("effects") if effect.get("bleeds") and effect.get("tick", now + 1) <= now]
    return [] if who.profile.get("bled") == now else sources


def roll_bleeding(who: Combatant, supply: Supply) -> int:
    """Roll and add up this round's blood loss."""
    total, rolls = 0, []
    for effect in bleeding_due(who):
        if effect.get("amount") is None:
            who.tell(f"Reminder: {gist(effect)}.")
            continue
        steps = [{"let": "bleeding", "value": effect["amount"]}]
        outcome = resolve_steps(who, steps, {}, Origin.now(who, effect), supply, {})
        total += max(outcome["values"].get("bleeding", 0), 0)
        rolls += [f"{die['dice'].upper()} {die['value']}" for die in outcome["dice"]]
    if total:
        who.tell(f"Bleeds for {total}." + (f" [{', '.join(rolls)}]" if rolls else ""))
    who.update(bled=who.scene.round)
    return total


def _in_danger(scene: Scene) -> list[str]:
    """Those whose every round counts. A countdown in hours or days is not so urgent."""
    return [
        who.name
        for who in scene.combatants()
        if not who.is_dead
        and any(one.get("bleeds") or (one.get("fate") == "dying" and "ends" not in one) for one in who.in_force())
    ]


def skip(scene: Scene, seconds: int, supply: Supply) -> None:
    """Let time pass, from one timer's end to the next, and stop early if someone comes into danger."""
    if names := _in_danger(scene):
        verb = "is" if len(names) == 1 else "are"
        raise CritError(
            f"Time cannot be skipped while {listed(names, 'and')} {verb} bleeding or dying. Treat them, or end rounds one by one."
        )
    length, start, first_round = scene.round_length, scene.clock, scene.round
    target = start + seconds
    while scene.clock < target:
        living = [who for who in scene.combatants() if not who.is_dead]
        timed = [effect for who in living for effect in who.all("effects")]
        moments = [effect["ends"] for effect in timed if "ends" in effect]
        moments += [start + (effect["last"] + 1 - first_round) * length for effect in timed if "last" in effect]
        clock = max(min([target, *moments]), scene.clock + 1)
        scene.ledger.put("fight", "clock", clock)
        scene.ledger.put("fight", "round", first_round + (clock - start) // length)
        for who in living:
            _expire(who, supply, scene.round - 1)
        if names := _in_danger(scene):
            scene.ledger.tell(f"Time stops early: {listed(names, 'and')} must be seen to.")
            return


def end_combat(scene: Scene, supply: Supply) -> None:
    """End what lasts only for the fight."""
    for who in (who for who in scene.combatants() if not who.is_dead):
        for effect in who.all("effects"):
            if ends_on(effect, "combat"):
                who.tell(f"Over: {gist(effect)}.")
                end_effect(who, effect, supply)
