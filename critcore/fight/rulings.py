"""What the game master may simply decree: who is in the fight, their numbers, and their effects."""

from collections.abc import Mapping
from typing import Any

from critcore.engine.supply import Supply
from critcore.errors import CritError, listed, quoted
from critcore.fight.scene import Combatant, Scene
from critcore.fight.wounding import Origin, add_effect, run, started
from critcore.formula import parse
from critcore.prose.timers import gist
from critcore.prose.words import sentence
from critcore.record import Json
from critcore.rules.inputs import canonical, read_value
from critcore.rules.model import System
from critcore.rules.steps import UNITS

_LONGEST_NAME = 80


def whole(name: str, value: Any, lowest: int) -> int:
    return int(read_value(name, {"type": "number", "min": lowest}, value))


def unit_of(unit: Any) -> str:
    plural = canonical(unit).removesuffix("s") + "s"
    if plural not in UNITS:
        raise CritError(f"The unit cannot be {quoted(unit)}. Choose {listed(UNITS)}.")
    return plural


def victim_fields(system: System) -> dict[str, Json]:
    """The inputs that a fight keeps for each combatant. A system without a pool gets plain Wounds."""
    fields = {name: declared for name, declared in system.inputs.items() if declared.get("victim")}
    pool = pool_of(system)
    return {pool: system.inputs.get(pool, {"title": "Wounds", "type": "number", "min": 0})} | fields


def pool_of(system: System) -> str:
    return str(system.fight.get("pool", "wounds"))


def _checked_name(scene: Scene, name: Any, who: Combatant | None) -> str:
    text = " ".join(name.split()) if isinstance(name, str) else ""
    if not 0 < len(text) <= _LONGEST_NAME:
        raise CritError(f"A combatant needs a name of 1 to {_LONGEST_NAME} characters.")
    other = scene.find(text)
    if other and (who is None or other.id != who.id):
        raise CritError(f"{other.name} is in the fight already. Choose another name, such as “{text} 2”.")
    return text


def add(scene: Scene, name: Any, stats: Mapping[str, Any] | None) -> None:
    number = scene.new_id()
    profile = {
        "id": number,
        "name": _checked_name(scene, name, None),
        "stats": {},
        "left": None,
        "lost": 0,
        "criticals": 0,
    }
    scene.ledger.put("combatants", str(number), profile)
    edit(Combatant(scene, number), stats, None)


def edit(who: Combatant, given: Mapping[str, Any] | None, name: Any) -> None:
    """Set numbers; a blank one becomes unknown. The pool's number is what is left of it."""
    if not isinstance(given, Mapping | None):
        raise CritError(f"A combatant's numbers must be names with values, not {quoted(given)}.")
    system = who.scene.system
    fields, pool = victim_fields(system), pool_of(system)
    changes: Json = {"stats": dict(who.profile["stats"])}
    for key, value in (given or {}).items():
        field = pool if canonical(key) == "wounds" else canonical(key)
        if field not in fields:
            raise CritError(
                f"A combatant in {system.name} has no {quoted(key)}. They may have {listed(fields, 'and')}."
            )
        changes["stats"].pop(field, None)
        if value not in (None, ""):
            changes["stats"][field] = read_value(field, fields[field], value)
        if field == pool:
            changes["left"] = changes["stats"].get(pool)
    if name is not None:
        changes["name"] = _checked_name(who.scene, name, who)
    who.update(**changes)


def add_note(who: Combatant, text: Any, time: Any, unit: Any) -> None:
    """An effect in the game master's own words, for a time or until removed."""
    if not isinstance(text, str) or not text.strip():
        raise CritError("The effect needs some words.")
    lasts = {} if time in (None, "") else {"lasts": {"amount": whole("time", time, 0), "unit": unit_of(unit)}}
    add_effect(who, {"kind": "note", "text": text.strip(), "own": text.strip(), "wound": None} | lasts, Origin.now(who))


def change(who: Combatant, effect: Json, amount: Any, time: Any, unit: Any, text: Any) -> None:
    """Change an effect's amount, the time it has left, or its words."""
    changed = dict(effect)
    if amount not in (None, ""):
        formula = parse(str(amount)) if effect.get("bleeds") and effect["kind"] != "condition" else None
        rolls = formula is not None and bool(formula.dice) and not formula.names
        changed["amount"] = str(amount).strip().lower() if rolls else whole("amount", amount, 0)
    if time not in (None, ""):
        changed["lasts"] = {"amount": whole("time", time, 0), "unit": unit_of(unit)}
        changed.pop("permanent", None)
        if "first" in effect:
            now = Origin.now(who)
            timers = started(who, changed | {"after": max(effect["first"] - now.round - 1, 0)}, now)
            changed = timers | {key: effect[key] for key in ("first", "tick")}
    if isinstance(text, str) and text.strip():
        changed["own"] = text.strip()
    who.put("effects", changed | {"text": sentence(gist(changed))})


def locked_by(who: Combatant, effect: Json) -> str:
    """Why a condition cannot be removed yet; empty if it can."""
    lock = effect.get("locked")
    if lock == "treated":
        return "" if (who.get("wounds", effect["wound"]) or {}).get("treated") else "its wound is treated"
    present = any(other["kind"] == "condition" and other["name"] == lock for other in who.in_force()) if lock else False
    return f"all {str(lock).title()} is gone" if present else ""


def add_condition(who: Combatant, name: Any, count: Any, supply: Supply) -> None:
    if not canonical(name):
        raise CritError("The condition needs a name.")
    step = {"effect": "condition", "name": " ".join(str(name).split()), "amount": whole("count", count, 1)}
    run(who, [step], {}, Origin.now(who), supply)


def remove_condition(who: Combatant, name: Any, count: Any) -> None:
    """Remove stacks of a condition, oldest first, passing over locked ones."""
    wanted = whole("count", count, 1)
    stacks = [one for one in who.in_force() if one["kind"] == "condition" and canonical(one["name"]) == canonical(name)]
    free = [one for one in stacks if not locked_by(who, one) and isinstance(one["amount"], int)]
    if (have := sum(one["amount"] for one in free)) < wanted:
        locks = [lock for one in stacks if (lock := locked_by(who, one))]
        rest = f" The rest stays until {locks[0]}." if locks else ""
        raise CritError(f"{who.name} has {have} {str(name).title()} that can be removed.{rest}")
    for effect in free:
        taken = min(effect["amount"], wanted)
        wanted -= taken
        if taken == effect["amount"]:
            who.drop("effects", effect)
        elif taken:
            change(who, effect, effect["amount"] - taken, None, None, None)


def cancel_death(who: Combatant) -> None:
    deaths = [effect for effect in who.all("effects") if effect.get("fate") == "dead"]
    if not deaths:
        raise CritError(f"{who.name} is not dead.")
    for effect in deaths:
        who.drop("effects", effect)
