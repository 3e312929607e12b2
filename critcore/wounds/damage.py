"""What a hit costs the pool, and asking for it where a row has changed a damage that is not known."""

from collections.abc import Mapping
from fractions import Fraction

from critcore.dice.arithmetic import nearest, number_of
from critcore.engine.effects import Effect, final_damage
from critcore.engine.resolution import Resolution
from critcore.rules.system import System
from critcore.values import Frozen, Value
from critcore.wounds.applying import hurts
from critcore.wounds.draft import Draft
from critcore.wounds.victim import Bill, Origin, Question, find

_PARTS = 10**6  # A damage so large that rounding its total loses nothing of a share.


def cost(system: System, inputs: Mapping[str, Value], resolution: Resolution | None = None) -> int:
    """What a hit takes from the pool, apart from its rows' own losses and whatever hangs on an open question."""
    total = base = inputs.get(system.damage.input) if system.damage else None
    if resolution and resolution.damage is not None and isinstance(base, int):
        total = resolution.damage - final_damage(base, [one for one in resolution.effects if one.open]) + base
    return _loss(system, inputs, total)


def _loss(system: System, inputs: Mapping[str, Value], total: Value | None) -> int:
    return nearest(number_of(system.fight.loses, {**inputs, "total": total}.get) or 0)


def billed(system: System, inputs: Mapping[str, Value], bill: Bill | None) -> int:
    """What a hit costs once its damage is known."""
    base = inputs.get(system.damage.input) if system.damage else None
    if not bill or not isinstance(base, int):
        return cost(system, inputs)
    return _loss(system, inputs, nearest(base * (1 + Fraction(str(bill.more))) + bill.plus))


def _changes(system: System, effect: Effect, inputs: Mapping[str, Value]) -> bool:
    """Whether an effect leaves the game master to say what the blow came to."""
    if effect.open or effect.target not in {"", "victim"}:
        return False
    is_unknown = system.damage is not None and system.damage.input not in inputs
    is_change = effect.traits.multiplies_damage or effect.traits.adds_damage
    return (is_unknown and is_change) or (effect.kind in system.kinds and system.kinds[effect.kind].recounts)


def ask_cost(who: Draft, resolution: Resolution, origin: Origin, inputs: Mapping[str, Value]) -> None:
    """Leave a question for the blow's damage. If the hit has asked for that already, its answer pays this too."""
    system, injury = resolution.context.system, find(who.victim.injuries, origin.wound)
    name = system.damage.input if system.damage else next(iter(system.fight.loses.names), "")
    changes = [one for one in resolution.effects if _changes(system, one, inputs)]
    unpaid = [one for one in changes if not hurts(one, resolution, injury)]
    if name not in system.fields or not (unpaid or (system.damage and name not in inputs and resolution.shares)):
        return
    plus = final_damage(0, unpaid)
    more = (final_damage(_PARTS, unpaid, resolution.shares) - plus) / _PARTS - 1
    family = (one for one in who.victim.questions if one.origin.since == origin.since and one.name == name)
    asked = next(family, None)
    if not asked:
        number = who.action.new_id()
        asked = Question(number, f"cost@{number}", name, "input", origin.since or 0, Frozen(inputs), origin, (), system)
    before = asked.bill or Bill()
    who.put(asked._replace(bill=Bill(round(before.more + more, 6), before.plus + plus)))
