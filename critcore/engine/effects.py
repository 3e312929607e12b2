"""An applied effect, complete in itself, so that a fight never looks at the table again."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from critcore.dice.arithmetic import nearest
from critcore.dice.formula import Formula
from critcore.engine.events import Applied, Member, Noted, Reached
from critcore.engine.state import Context, Scope
from critcore.rules.declarations import Traits
from critcore.rules.steps import Apply, Block, Timed, Trigger
from critcore.rules.system import System
from critcore.rules.template import fill
from critcore.values import FATES, NO_VALUES, Fate, Frozen, Values


class Cause(NamedTuple):
    """What an effect's words will be made from."""

    context: Context
    event: Applied | Noted | Reached
    member: Member | None = None


class Words(NamedTuple):
    """An effect's words once they are made. They are carried along and shown; nothing is decided by them."""

    wording: str  # With {amount} and {for} left in, since a fight keeps those up to date.
    amount: str = ""  # What stands for an amount that is not known.
    unsized: str = ""  # The wording for as long as it is not.


class Duration(NamedTuple):
    amount: int
    unit: str


class Timer(NamedTuple):
    """The round from which an effect holds, that of its first loss or test, and its end by round or by clock."""

    first: int
    tick: int
    last: int | None = None
    ends: int | None = None


class Effect(NamedTuple):
    """What it does is in `traits` and the fields below; `kind` is only its name."""

    kind: str
    traits: Traits
    words: Cause | Words
    amount: int | float | Formula | None = None  # A formula is a rate that is rolled each round.
    unknown: bool = False  # It has an amount, which lacks an input.
    unit: str = ""
    name: str = ""
    part: str = ""
    side: str = ""
    to: str = ""
    mark: str = ""
    once: str = ""
    locked: str = ""
    target: str = ""
    modifier: int | None = None
    stats: tuple[str, ...] | None = None
    times: float | None = None
    floor: int | None = None
    sets: Values = NO_VALUES
    ruling: bool = False
    label: str = ""  # What a headline calls it, with its placeholders left in.
    own: str = ""  # The game master's words, which replace its own.
    why: str = ""  # The game master's words, which follow its own.
    # When it starts and ends.
    lasts: Duration | None = None
    until: str = ""
    starts: str = ""
    waits: bool = False
    after: int | None = None
    # Its steps for later, and what they know.
    later: Frozen[Trigger, Block] = Frozen()
    struck: str = ""  # Where a later hit must land to count.
    scope: Scope = Scope()
    # Its place in a roll.
    place: str = ""  # That of its step.
    row: int | None = None
    open: str = ""
    share: float | None = None
    # Its place in a fight.
    id: int = 0
    wound: int | None = None
    run: int | None = None  # Shared with the effects and questions that came from the same steps.
    rules: str = ""
    foreign: bool = False  # Its `stats` are another system's than the fight's.
    price: int = 0  # It is what a failed treatment cost. A worse failure has a higher number.
    timer: Timer | None = None  # None while it is dormant.

    @property
    def whole(self) -> int:
        """Its amount if that is a whole number, and else 0."""
        return self.amount if isinstance(self.amount, int) else 0

    @property
    def has_amount(self) -> bool:
        return self.amount is not None or self.unknown or self.traits.bleeds

    @property
    def signature(self) -> tuple[str | float | None, ...]:
        """What one step may come to differently, when it is run again with more known."""
        amount = self.amount.text if isinstance(self.amount, Formula) else self.amount
        return self.kind, amount, self.lasts and self.lasts.amount, self.name, self.part, self.side, self.to, self.once


def traits_of(system: System, step: Apply, timing: Timed) -> Traits:
    """What an effect does, from its kind, its condition and its step. The odds need no more than this."""
    traits = system.kind(step.effect).traits
    if step.target not in {"", "victim"}:
        harm = traits.adds_damage, traits.multiplies_damage
        return Traits(
            instant=True, stacks=traits.stacks, noted=traits.noted, adds_damage=harm[0], multiplies_damage=harm[1]
        )
    condition = system.conditions.get(step.name.lower()) if traits.stacks else None
    if condition and condition.bleeds is not None:
        traits = traits._replace(bleeds=condition.bleeds)
    for source in (condition, step) if condition else (step,):
        traits = traits if source.blocks is None else traits._replace(blocks=source.blocks)
        traits = traits if source.limits is None else traits._replace(limits=source.limits)
    traits = traits._replace(upright=True) if step.upright else traits
    traits = traits._replace(helps=True) if step.helps else traits
    permanent = step.permanent if timing.permanent is None else timing.permanent
    return traits if permanent is None else traits._replace(permanent=permanent)


def effect_of(context: Context, event: Applied, member: Member, row: int | None) -> Effect:
    system, timing, scope, (step, amount, _) = context.system, event.step, event.scope, member
    kind, traits, lookup = system.kind(step.effect), traits_of(system, step, timing), context.lookup(scope)
    size: int | float | Formula | None = None
    if amount and amount.number is not None:
        size = int(amount.number) if amount.number == int(amount.number) else float(amount.number)
    elif amount and kind.unrolled and traits.bleeds and not traits.stacks:
        size = amount.formula
    timer, unit = (event.length, timing.for_.unit) if timing.for_ else (amount if kind.timed else None, step.unit)
    lasts = Duration(max(nearest(timer.number), 0), unit) if timer and timer.number is not None else None
    is_own, name = step.target in {"", "victim"}, fill(step.name, lookup)
    return Effect(
        step.effect,
        traits,
        Cause(context, event, member),
        size,
        unknown=bool(amount) and size is None,
        unit=step.unit,
        name=name.lower() if traits.stacks else name,
        part=fill(step.part, lookup),
        side=str(lookup("side") or "") if step.part else "",
        to=fill(step.to, lookup),
        mark=fill(step.mark, lookup),
        once=fill(step.once, lookup),
        locked=step.locked,
        target=step.target,
        modifier=step.modifier,
        stats=system.group(step.stats).stats if isinstance(step.stats, str) else step.stats,
        times=step.times,
        floor=step.floor,
        sets=step.sets,
        ruling=is_own and bool(timing.ruling or step.ruling),
        label=step.label or kind.label,
        lasts=lasts,
        until=timing.until if is_own else "",
        starts=timing.starts if is_own else "",
        waits=bool(lasts) and unit == "rounds" and kind.waits and not timing.now,
        after=scope.after,
        later=step.later,
        struck=step.struck,
        scope=Scope(scope.values, scope.share) if step.later else Scope(),
        place=step.where,
        row=row,
        open=scope.open,
        share=scope.share,
    )


def at_once(effects: Iterable[Effect]) -> list[Effect]:
    """The effects that wait for no earlier phase, treatment or recovery."""
    return [effect for effect in effects if not effect.after and not effect.starts]


def holds_still(effects: Iterable[Effect]) -> bool:
    """Whether any of the effects keeps the victim from moving."""
    return any("move" in effect.traits.blocks for effect in effects)


def fate_of(effects: Iterable[Effect]) -> Fate:
    """The worst fate that any of the effects brings."""
    return max([effect.traits.fate for effect in effects], key=FATES.index, default=FATES[0])


def final_damage(base: int, effects: Iterable[Effect], shares: Iterable[float] = ()) -> int:
    """The blow's damage, plus each further hit's share of it, with every change; rounded once."""
    total = base * (1 + sum(Fraction(str(share)) for share in shares))
    for effect in effects:
        if effect.traits.adds_damage and isinstance(effect.amount, int | float):
            total += Fraction(str(effect.amount))
        elif effect.traits.multiplies_damage and isinstance(effect.amount, int | float):
            total += (Fraction(str(effect.amount)) - 1) * base * Fraction(str(effect.share or 1))
    return nearest(total)
