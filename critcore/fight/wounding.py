"""Run steps on a combatant, and keep what comes of them: wounds, effects with their timers, and open questions."""

from typing import NamedTuple

from critcore.engine.interpreter import start
from critcore.engine.play import play
from critcore.engine.supply import Supply
from critcore.errors import CritError
from critcore.fight.numbers import context_for
from critcore.fight.scene import Combatant
from critcore.prose.plain import story
from critcore.record import Json
from critcore.rules.resources import standard_effects
from critcore.rules.steps import UNIT_SECONDS, Block

DEATH: Json = {"kind": "death", "text": "Dies.", "wording": "dies", "fate": "dead"}


class Origin(NamedTuple):
    """Where some steps come from, and when their time starts to count."""

    rules: str
    round: int
    clock: int
    wound: int | None = None
    carrier: int | None = None  # The effect that a `stop` among the steps ends.
    price: bool = False  # The steps are what a failed treatment costs.

    @classmethod
    def now(cls, who: Combatant, effect: Json | None = None) -> "Origin":
        scene, source = who.scene, effect or {}
        return cls(
            source.get("rules", scene.setup["system"]), scene.round, scene.clock, source.get("wound"), source.get("id")
        )


def ends_on(effect: Json, event: str) -> bool:
    """Whether "treated", "healed" or "combat" is an end of this effect."""
    return event in standard_effects()["endings"].get(effect.get("until"), {}).get("on", ())


def resolve_steps(who: Combatant, steps: list[Json], scope: Json, origin: Origin, supply: Supply, inputs: Json) -> Json:
    """The outcome of steps that travelled with an effect or a question. Nothing is kept yet."""
    system = who.scene.rules(origin.rules)
    context = context_for(who, system, inputs | {"wound": str(origin.wound)})
    try:
        return play(context, start(Block(steps, "later"), scope=scope), supply, f"{who.id}/{len(supply.used)}/")
    except KeyError as error:
        raise CritError(
            f"This wound's steps use {error}, which {system.name} no longer has. Remove the effect."
        ) from None


def run(who: Combatant, steps: list[Json], scope: Json, origin: Origin, supply: Supply) -> Json:
    """Resolve steps and keep their outcome."""
    outcome = resolve_steps(who, steps, scope, origin, supply, {})
    absorb(who, outcome, origin, {}, supply)
    return outcome


def run_trigger(who: Combatant, effect: Json, trigger: str, supply: Supply) -> None:
    if steps := effect.get("later", {}).get(trigger):
        run(who, steps, effect["scope"], Origin.now(who, effect)._replace(price=trigger.startswith("fail")), supply)


def absorb(who: Combatant, outcome: Json, origin: Origin, inputs: Json, supply: Supply) -> None:
    """Keep an outcome. Each row that is not a mere look-up is a wound of its own, treated on its own."""
    who.tell(*story(outcome))
    scene, run_id = who.scene, who.scene.new_id()
    wounds: dict[int | None, int] = {}
    for section in (section for section in outcome["sections"] if section["row"] is not None):
        number = section["row"]
        row = outcome["rows"][number]
        notes = [one["text"] for one in outcome["effects"] if one["kind"] == "note" and one.get("row") == number]
        wounds[number] = scene.new_id()
        wound = {"id": wounds[number], "round": origin.round, "rules": origin.rules, "notes": notes}
        who.put("wounds", wound | {key: row[key] for key in ("title", "source", "range", "anchor")})
    fallback = origin.wound or next(iter(wounds.values()), None)
    earlier = who.all("effects")
    for effect in outcome["effects"]:
        placed = effect | {"wound": wounds.get(effect.get("row"), fallback), "run": run_id}
        if (not effect.get("instant") or effect.get("aftermath")) and not _is_redundant(who, placed, origin, earlier):
            add_effect(who, placed | ({"price": True} if origin.price else {}), origin)
    for asked in outcome["pending"]:
        resumes = [resume | {"wound": wounds.get(resume["row"], fallback)} for resume in asked["resume"]]
        kept = {"id": scene.new_id(), "run": run_id, "resume": resumes, "inputs": inputs, "origin": origin._asdict()}
        who.put("questions", asked | kept)
    if outcome.get("stopped") and (carrier := who.get("effects", origin.carrier)):
        for asked in who.all("questions"):
            if asked["origin"]["carrier"] == origin.carrier and asked["run"] != run_id:
                who.drop("questions", asked)
        end_effect(who, carrier, supply)
    hurts = [effect.get("amount") for effect in outcome["effects"] if effect.get("hurts")]
    lose(who, sum(amount for amount in hurts if isinstance(amount, int)), supply)


def _is_redundant(who: Combatant, effect: Json, origin: Origin, earlier: list[Json]) -> bool:
    wound = who.get("wounds", effect["wound"]) or {}
    if wound.get("treated") and ends_on(effect, "treated"):
        return True
    alike = [other for other in earlier if other["kind"] == effect["kind"]]
    if "once" in effect and any(other.get("once") == effect["once"] for other in alike):
        return True
    same = ("wound", "part", "stats")
    return origin.price and any(
        other.get("price") and all(other.get(key) == effect.get(key) for key in same) for other in alike
    )


def add_effect(who: Combatant, effect: Json, origin: Origin) -> None:
    wound = who.get("wounds", effect.get("wound")) or {}
    kept = {key: value for key, value in effect.items() if key != "row"} | {
        "id": who.scene.new_id(),
        "rules": origin.rules,
    }
    dormant = effect.get("instant") or ("starts" in effect and not wound.get(effect["starts"]))
    who.put("effects", kept if dormant else started(who, kept, origin))


def started(who: Combatant, effect: Json, origin: Origin) -> Json:
    """The effect with its timers: its `first` and `last` rounds or the clock time it `ends`, and its first `tick`."""
    after = effect.get("after", 0)
    first = origin.round + after + 1 if after or effect.get("waits") else origin.round
    delay = who.scene.system.fight.get("bleeds-after", 0) if effect.get("bleeds") else 1
    timers = {"first": first, "tick": max(first, origin.round + delay)}
    if lasts := effect.get("lasts"):
        if lasts["unit"] == "rounds":
            timers["last"] = origin.round + after + lasts["amount"]
        else:
            seconds = lasts["amount"] * UNIT_SECONDS[lasts["unit"]]
            timers["ends"] = origin.clock + after * who.scene.round_length + seconds
    return {key: value for key, value in effect.items() if key not in {"starts", "last", "ends"}} | timers


def end_effect(who: Combatant, effect: Json, supply: Supply) -> None:
    """End an effect by the rules, with whatever follows from its ending."""
    who.drop("effects", effect)
    run_trigger(who, effect, "on-end", supply)
    if not (who.get("wounds", effect.get("wound")) or {}).get("treated"):
        run_trigger(who, effect, "if-untreated", supply)


def lose(who: Combatant, amount: int, supply: Supply | None) -> None:
    """Take a loss from the pool, which stops at 0. With a supply, the system's overflow steps get the rest."""
    if amount <= 0:
        return
    left, overflow = who.profile["left"], who.scene.system.fight.get("overflow")
    who.update(lost=who.profile["lost"] + amount, left=None if left is None else max(left - amount, 0))
    if supply and overflow and left is not None and amount > left and not who.is_dead:
        run(who, overflow, {"excess": amount - left}, Origin.now(who), supply)
