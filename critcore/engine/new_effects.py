"""Make effects of what a step has done."""

from critcore.dice.arithmetic import nearest
from critcore.dice.formula import Formula
from critcore.engine.effects import Cause, Does, Effect, Numbers, Source, Text, Trigger, traits_of
from critcore.engine.state import Context, Scope
from critcore.engine.step_events import Applied, Member, Noted, Reached
from critcore.engine.timing import Duration, Timing, timing_of
from critcore.rules.declarations import Traits
from critcore.rules.template import fill
from critcore.values import Frozen

_NOTE = Does("note", Traits(instant=True, noted=True))


def effect_of(context: Context, event: Applied, member: Member, row: int | None = None) -> Effect:
    """One of the effects of a step. `row` is the number of its row in the roll."""
    step, scope, does = member.step, event.scope, _does(context, event, member)
    label, to = step.label or context.system.kind(step.effect).label, fill(step.to, context.lookup(scope))
    text = Text(Cause(context, event, member), label, to, step.is_on_victim and bool(event.step.ruling or step.ruling))
    source = Source(step.where, row, scope.share, scope.open)
    return Effect(does, _timing(context, event, member, does.traits), source, text)


def note_of(context: Context, event: Noted | Reached, row: int | None = None) -> Effect:
    """Words for the game master, as an effect that does nothing."""
    return Effect(_NOTE, Timing(), Source("", row, event.scope.share, event.scope.open), Text(Cause(context, event)))


def _does(context: Context, event: Applied, member: Member) -> Does:
    system, scope, (step, amount, _) = context.system, event.scope, member
    traits, lookup = traits_of(system, step, event.step), context.lookup(scope)
    size: int | float | Formula | None = None
    if amount and amount.number is not None:
        size = int(amount.number) if amount.number == int(amount.number) else float(amount.number)
    elif amount and system.kind(step.effect).unrolled and traits.bleeds and not traits.stacks:
        size = amount.formula
    name, stats = fill(step.name, lookup), system.group(step.stats).stats if isinstance(step.stats, str) else step.stats
    triggers = {
        moment: Trigger(steps, Scope(scope.values, scope.share), step.struck) for moment, steps in step.triggers.items()
    }
    return Does(
        step.effect,
        traits,
        size,
        unknown=bool(amount) and size is None,
        unit=step.unit,
        name=name.lower() if traits.stacks else name,
        part=fill(step.part, lookup),
        side=str(lookup("side") or "") if step.part else "",
        target=step.target,
        numbers=Numbers(stats, step.times, step.floor, step.sets),
        mark=fill(step.mark, lookup),
        once=fill(step.once, lookup),
        triggers=Frozen(triggers),
    )


def _timing(context: Context, event: Applied, member: Member, traits: Traits) -> Timing:
    timed, (step, amount, _) = event.step, member
    kind = context.system.kind(step.effect)
    length, unit = (event.length, timed.for_.unit) if timed.for_ else (amount if kind.timed else None, step.unit)
    lasts = Duration(max(nearest(length.number), 0), unit) if length and length.number is not None else None
    return timing_of(traits, timed.until if step.is_on_victim else "")._replace(
        lasts=lasts,
        locked=step.locked,
        modifier=step.modifier,
        starts=timed.starts or None if step.is_on_victim else None,
        waits=bool(lasts) and unit == "rounds" and kind.waits and not timed.now,
        after=event.scope.after,
    )
