"""One combatant at a glance, and the aftermath of the whole fight."""

from critcore.engine.effects import fate_of
from critcore.fight.care import prospect
from critcore.fight.numbers import current_stats
from critcore.fight.rounds import bleeding_due
from critcore.fight.rulings import locked_by, pool_of, victim_fields
from critcore.fight.scene import Combatant, Scene
from critcore.prose.glance import glance
from critcore.prose.rules import Describer
from critcore.prose.timers import death_text, gist, round_text, when_text
from critcore.prose.words import clause, sentence
from critcore.record import Json
from critcore.rules.steps import Block
from critcore.template import fill

_INTERNAL = {"later", "scope", "wording", "run", "rules", "open", "tick", "price", "own", "resume", "origin", "inputs"}


def _public(entry: Json) -> Json:
    return {key: value for key, value in entry.items() if key not in _INTERNAL}


def _shown(who: Combatant, effect: Json) -> Json:
    now, clock = who.scene.round, who.scene.clock
    counting = effect.get("fatal") and "first" in effect
    phrase = death_text(effect, now, clock) if counting else gist(effect)
    when = "" if counting else when_text(effect, now, clock)
    if lock := locked_by(who, effect):
        when = f"stays until {lock}"
    line = sentence(phrase).removesuffix(".")
    return _public(effect) | {"text": f"{line} ({when})." if when else f"{line}.", "line": line, "when": when}


def _coming(who: Combatant, effects: list[Json]) -> list[str]:
    """What is about to happen, the gravest first."""
    now, clock = who.scene.round, who.scene.clock
    phrases = [death_text(effect, now, clock) for effect in effects if effect.get("fatal") and "first" in effect]
    if ticks := [effect["tick"] for effect in effects if effect.get("bleeds") and "tick" in effect]:
        first = max(min(ticks), now + (who.profile.get("bled") == now))
        phrases.append(f"blood loss at the end of {round_text(first, now)}")
    asleep = any(effect.get("senseless") for effect in who.in_force())
    for effect in effects:
        steps = effect.get("later", {}).get("each-round")
        if steps and "tick" in effect and not (asleep and effect.get("awake")):
            describer = Describer(who.scene.rules(effect["rules"]), effect["scope"].get)
            phrases.append(
                f"at the end of {round_text(effect['tick'], now)}, {clause(describer.block(Block(steps, '')))}"
            )
    return [sentence(phrase) for phrase in dict.fromkeys(phrases)]


def _injuries(who: Combatant, effects: list[Json], questions: list[Json], *, dead: bool) -> list[Json]:
    by_wound: dict[int | None, list[Json]] = {}
    for effect in effects:
        by_wound.setdefault(effect["wound"], []).append(effect)
    asked = {resume["wound"] for question in questions for resume in question["resume"]}
    injuries = []
    for wound in who.all("wounds"):
        own = by_wound.get(wound["id"], [])
        if own or wound["id"] in asked or (wound["notes"] and not wound.get("recovered")):
            injuries.append(_public(wound) | {"treatment": None if dead else prospect(who, wound, own)})
    return injuries


def status(who: Combatant) -> Json:
    scene, profile = who.scene, who.profile
    effects, now, questions = who.all("effects"), who.in_force(), who.all("questions")
    # An effect that waits only for the next round to begin is listed with those in force.
    holding = [one for one in effects if one.get("first", scene.round + 2) <= scene.round + (not one.get("after"))]
    held = {effect["id"] for effect in holding}
    fate, stats, pool = fate_of(now), current_stats(who, now), pool_of(scene.system)
    conditions: dict[str, int] = {}
    for effect in now:
        if effect["kind"] == "condition" and isinstance(effect["amount"], int):
            conditions[effect["name"]] = conditions.get(effect["name"], 0) + effect["amount"]
    dead = fate == "dead"
    return {
        "name": profile["name"],
        "fate": fate,
        "wounds": profile["left"],
        "lost": profile["lost"],
        "glance": glance(fate, now, who.in_force(scene.round + 1)),
        "next": [] if dead else _coming(who, effects),
        "characteristics": {
            name: stats[name] for name in victim_fields(scene.system) if name in stats and name != pool
        },
        "base": profile["stats"],
        "conditions": conditions,
        "effects": [_shown(who, effect) for effect in holding],
        "later": [_shown(who, effect) for effect in effects if effect["id"] not in held],
        "injuries": _injuries(who, effects, questions, dead=dead),
        "pending": [_public(asked) | {"round": asked["origin"]["round"]} for asked in questions],
        "sets": {name: value for effect in now for name, value in effect.get("sets", {}).items()},
        "can_combine": "combine" in scene.system.fight and bool(bleeding_due(who)),
    }


def aftermath(scene: Scene) -> str:
    """For each combatant: death, permanent losses, recovery times and whatever else outlasts the fight."""
    blocks = []
    for who in scene.combatants():
        lines = ["Dead."] if who.is_dead else _outlasting(who)
        blocks.append("\n".join([who.name, *(f"- {line}" for line in lines or ["Nothing lasting."])]))
    return "\n\n".join(blocks)


def _outlasting(who: Combatant) -> list[str]:
    lines = []
    for effect in who.all("effects"):
        long = effect.get("lasts", {}).get("unit") in {"hours", "days", "weeks"}
        if (
            long
            or effect.get("permanent")
            or effect.get("aftermath")
            or effect.get("until") in {"treated", "removed", "healed"}
        ):
            wound = who.get("wounds", effect["wound"])
            lines.append((f"{wound['title']}: " if wound else "") + _shown(who, effect)["text"])
    lines += [f"Still open: {asked['text']}" for asked in who.all("questions")]
    reminder, criticals = who.scene.system.fight.get("reminder"), who.profile["criticals"]
    return lines + ([sentence(fill(reminder, {"amount": criticals}.get))] if reminder and criticals else [])
