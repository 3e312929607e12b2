"""A combatant's characteristics now, with all wounds combined."""

from fractions import Fraction
from math import ceil

from critcore.arithmetic import nearest
from critcore.engine.state import Context
from critcore.fight.scene import Combatant
from critcore.record import Json
from critcore.rules.inputs import with_defaults
from critcore.rules.model import System


def current_stats(who: Combatant, effects: list[Json]) -> Json:
    """Permanent changes apply in the order taken, then temporary losses, then temporary halving.

    A temporary factor applies once, unless its effects name different `once` sources, such as two organs.
    """
    stats = dict(who.profile["stats"])
    rounded = ceil if who.scene.system.fight.get("rounding") == "up" else nearest
    changes = [effect for effect in effects if "stats" in effect]
    scaled = set()
    for effect in sorted(changes, key=lambda one: 0 if one.get("permanent") else 1 + ("times" in one)):
        for name in (name for name in effect["stats"] if type(stats.get(name)) is int):
            value, source = stats[name], (name, effect.get("times"), effect.get("once"))
            if "times" in effect and (effect.get("permanent") or source not in scaled):
                value = rounded(value * Fraction(str(effect["times"])))
                scaled |= set() if effect.get("permanent") else {source}
            elif "times" not in effect and isinstance(effect.get("amount"), int):
                value -= effect["amount"]
            lowest = max(effect.get("floor", 0), who.scene.system.inputs[name].get("min", 0))
            stats[name] = max(value, min(lowest, stats[name]))
    return stats


def victim_inputs(who: Combatant, system: System) -> Json:
    """The inputs that a roll on this combatant takes from them."""
    effects, rules = who.in_force(), who.scene.system.fight
    inputs = current_stats(who, effects)
    if rules.get("empties") and "pool" in rules and who.profile["left"] is not None:
        inputs[rules["pool"]] = who.profile["left"]
    for effect in effects:
        inputs |= effect.get("sets", {})
    ours = who.scene.system.inputs
    return {
        name: value
        for name, value in inputs.items()
        if name in system.inputs and (name not in ours or ours[name]["type"] == system.inputs[name]["type"])
    }


def context_for(who: Combatant, system: System, inputs: Json) -> Context:
    """The context of a roll on this combatant. `inputs` win over their own numbers."""
    marks = frozenset(effect["mark"] for effect in who.all("effects") if "mark" in effect)
    penalties = [effect.get("amount") for effect in who.in_force() if effect.get("hinders-tests")]
    hindrance = sum(amount for amount in penalties if isinstance(amount, int))
    return Context(system, with_defaults(system, victim_inputs(who, system) | inputs), marks, hindrance)
