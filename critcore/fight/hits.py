"""A hit on a combatant, and the later answers to its open questions."""

from collections.abc import Mapping
from typing import Any

from critcore.arithmetic import nearest, number_of
from critcore.engine.interpreter import opening, start
from critcore.engine.play import play
from critcore.engine.state import State
from critcore.engine.supply import Supply
from critcore.errors import CritError, listed, quoted
from critcore.fight.numbers import context_for, victim_inputs
from critcore.fight.rounds import bleeding_due, roll_bleeding
from critcore.fight.scene import Combatant
from critcore.fight.wounding import Origin, absorb, lose, resolve_steps, run_trigger
from critcore.formula import parse
from critcore.record import Json
from critcore.rules.inputs import canonical, check_complete, read_inputs
from critcore.rules.model import System
from critcore.rules.steps import Block


def hit(who: Combatant, system: System, given: Mapping[str, Any] | None, supply: Supply, *, combine: bool) -> Json:
    """Resolve a critical with the victim's numbers and past, and keep it."""
    scene = who.scene
    inputs = read_inputs(system, given, complete=False)
    _remember(who, inputs)
    if combine:
        inputs = _with_bleeding(who, system, inputs, supply)
    values = victim_inputs(who, system) | inputs
    check_complete(system, values)
    origin = Origin(scene.keep_rules(system), scene.round, scene.clock)
    context = context_for(who, system, values | {"wound": f"hit-{scene.ledger.head}"})
    stack = start(opening(context)).stack
    waiting = [effect for effect in who.in_force() if "on-hit" in effect.get("later", ())]
    for effect in (effect for effect in waiting if effect["rules"] == origin.rules):
        stack = start(Block(effect["later"]["on-hit"], f"on-hit-{effect['id']}"), scope=effect["scope"]).stack + stack
    outcome = play(context, State(stack), supply) | {"inputs": values}
    lose(who, _cost(system, values, outcome["damage"]), None)
    if outcome["rows"]:
        who.update(criticals=who.profile["criticals"] + 1, **({"left": 0} if system.fight.get("empties") else {}))
    absorb(who, outcome, origin, values, supply)
    for effect in (effect for effect in waiting if effect["rules"] != origin.rules):
        run_trigger(who, effect, "on-hit", supply)  # Another system's steps cannot join this outcome.
    return outcome


def _remember(who: Combatant, inputs: Json) -> None:
    """Keep numbers about the victim that the fight did not know yet."""
    system, stats = who.scene.system, who.profile["stats"]
    new = {
        name: value for name, value in inputs.items() if system.inputs.get(name, {}).get("victim") and name not in stats
    }
    if new:
        who.update(stats=stats | read_inputs(system, new, complete=False))
    pool = system.fight.get("pool")
    if pool in inputs and system.fight.get("empties"):
        who.update(left=inputs[pool])
    elif pool in new:
        who.update(left=max(new[pool] - who.profile["lost"], 0))


def _with_bleeding(who: Combatant, system: System, inputs: Json, supply: Supply) -> Json:
    rule = system.fight.get("combine")
    if not rule:
        raise CritError(f"{system.name} has no rule for combining a hit with bleeding.")
    name = next((name for name in rule["adds-to"] if name in inputs), None)
    if name is None:
        raise CritError(f"To combine a hit with bleeding, give {listed(rule['adds-to'])}.")
    if not bleeding_due(who):
        raise CritError(f"{who.name} loses no blood this round, so there is nothing to combine.")
    return (
        inputs
        | {name: inputs[name] + roll_bleeding(who, supply)}
        | read_inputs(system, rule.get("inputs"), complete=False)
    )


def _cost(system: System, inputs: Json, total: int | None) -> int:
    """What a hit takes from the pool, apart from its rows' own losses."""
    return nearest(number_of(parse(system.fight.get("loses", 0)), (inputs | {"total": total}).get) or 0)


def answer(who: Combatant, question: str | int, value: Any, supply: Supply) -> Json:
    """Answer the oldest question of a name, or the one with an id, by running the steps that waited for it."""
    questions = who.all("questions")
    asked = next((one for one in questions if canonical(question) in {one["name"], str(one["id"])}), None)
    if not asked:
        names = listed(dict.fromkeys(one["name"] for one in questions))
        raise CritError(f"{who.name} has no open question {quoted(question)}." + (f" Choose {names}." if names else ""))
    origin, name = Origin(**asked["origin"]), asked["name"]
    system, before = who.scene.rules(origin.rules), asked["inputs"]
    inputs = before
    if asked["kind"] == "input":
        inputs = before | read_inputs(system, {name: value}, complete=False)
        _remember(who, {name: inputs[name]} if name in inputs else {})
    base = system.data.get("damage", {}).get("input")
    outcome: Json = {}
    for resume in asked["resume"]:
        _withdraw(who, asked["run"], resume, inputs)
        for die in reversed([*resume["dice"], *([{"name": name, "value": value}] if asked["kind"] != "input" else [])]):
            supply.add(die["name"], [die["value"]])
        place = origin._replace(wound=resume["wound"])
        outcome = resolve_steps(who, [resume["step"]], resume["scope"], place, supply, inputs)
        if asked["kind"] != "input" and not any(die["name"] == name for die in outcome["dice"]):
            raise CritError(f"{name} cannot be {quoted(value)} while its target is unknown. Give pass or fail.")
        if asked["kind"] == "input" and name not in inputs:
            raise CritError(f"{name} needs a value.")
        lose(who, _cost(system, inputs, outcome["damage"]) - _cost(system, before, before.get(base)), None)
        before = inputs
        absorb(who, outcome, place, inputs, supply)
    return outcome | {"inputs": inputs}


def _withdraw(who: Combatant, run: int, resume: Json, inputs: Json) -> None:
    """Remove a waiting step from every question that shares it, with whatever was shown in the meantime."""
    for effect in who.all("effects"):
        if effect.get("run") == run and effect.get("open") in resume["opens"]:
            who.drop("effects", effect)
    for asked in who.all("questions"):
        if asked["run"] == run:
            rest = [
                one for one in asked["resume"] if one["id"] != resume["id"] and one["within"] not in resume["opens"]
            ]
            who.put("questions", asked | {"resume": rest, "inputs": inputs}) if rest else who.drop("questions", asked)
