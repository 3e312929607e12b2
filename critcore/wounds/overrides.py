"""The game master's own changes to a victim: add, change or end an effect, and cancel a death."""

from contextlib import suppress

from critcore.dice.formula import Formula, parse
from critcore.engine.effects import Does, Effect, Source, Text, Words
from critcore.engine.state import Scope
from critcore.engine.timing import Duration, timing_of
from critcore.errors import CritError, listed, quoted, unfit
from critcore.rules.declarations import Traits
from critcore.rules.fields import canonical, whole
from critcore.rules.resources import ending
from critcore.rules.steps import UNITS, Block, plural_unit
from critcore.wounds.applying import add_effect, drop_questions, end_by_state, end_effect, run_steps, run_trigger
from critcore.wounds.draft import Draft, for_one
from critcore.wounds.expiry import expire, recover_if_mended
from critcore.wounds.timers import moved, started
from critcore.wounds.victim import Now, Victim


def duration(time: object, unit: object, label: str, least: int = 0) -> Duration:
    amount, plural = whole("time", time, least, label=label), plural_unit(canonical(unit))
    if plural not in UNITS:
        raise CritError(f"The unit cannot be {quoted(unit)}. Choose {listed(UNITS)}.")
    return Duration(amount, plural)


def lasting(time: object, unit: object, least: int = 0) -> Duration | None:
    return None if time in (None, "") else duration(time, unit, "Lasts", least)


@for_one
def add_note(who: Draft, text: object, time: object, unit: object) -> None:
    """An effect in the game master's own words, for a time or until removed."""
    if not isinstance(text, str) or not text.strip():
        raise CritError("The effect needs some words.")
    timing = timing_of(Traits())._replace(lasts=lasting(time, unit))
    add_effect(who, Effect(Does("note", Traits()), timing, Source(), Text(Words(""), own=text.strip())), who.origin())


@for_one
def change(who: Draft, effect: Effect, amount: object, time: object, unit: object, text: object) -> None:
    """Change an effect's amount, the time it has left, or its words."""
    changed, does = effect, effect.does
    is_its_time = does.unit in UNITS and (does.unknown or effect.timing.lasts == (does.amount, does.unit))  # A stun's.
    if amount not in (None, ""):
        changed = changed.with_amount(_read_amount(effect, amount))
        if is_its_time and time in (None, ""):
            time, unit = changed.does.amount, does.unit
    if time not in (None, ""):
        lasts = duration(time, unit, "Time left")
        changed = _retimed(who, changed, lasts)
        if is_its_time:
            changed = changed._replace(does=changed.does._replace(amount=lasts.amount, unit=lasts.unit, unknown=False))
    if isinstance(text, str) and text.strip():
        changed = changed._replace(text=changed.text._replace(own=text.strip()))
    if effect.traits.stacks and changed.does.amount == 0:
        who.drop(effect.id)
    else:
        who.put(changed)


def _read_amount(effect: Effect, amount: object) -> int | Formula:
    """A whole number; for bleeding, dice too."""
    if effect.traits.bleeds and not effect.traits.stacks and isinstance(amount, str):
        with suppress(CritError):
            formula = parse(amount.strip().lower())
            return formula if formula.dice and not formula.names else whole("amount", amount, 0)
        takes = "a whole number of 0 or more, or dice such as D4"
        raise unfit("amount", "Amount", amount, f"Give {takes}", takes)
    return whole("amount", amount, 0)


def _retimed(who: Draft, effect: Effect, lasts: Duration) -> Effect:
    """The effect with so much time left, and so no longer permanent."""
    traits = effect.traits._replace(permanent=False)
    timing = effect.timing._replace(lasts=lasts, ends_at=timing_of(traits, effect.timing.until).ends_at)
    effect = effect._replace(does=effect.does._replace(traits=traits), timing=timing)
    if not effect.timer:
        return effect
    after = max(effect.timer.first - who.now.round - 1, 0)
    timer = started(who.now, effect._replace(timing=timing._replace(after=after)), who.origin()).timer or effect.timer
    if timer.last is not None:
        _move_phases(who, effect, timer.last)
    return effect.with_timer(effect.timer._replace(last=timer.last, ends=timer.ends))


def _move_phases(who: Draft, effect: Effect, last: int) -> None:
    """Let the phases after an effect follow its new last round, unless another effect still fills the time."""
    if not effect.timer or (was := effect.timer.last) is None or not effect.source.run:
        return
    kin = [
        (one, one.timer)
        for one in who.victim.effects_of(effect.wound)
        if one.source.run == effect.source.run and one.timer
    ]
    phases = [(one, timer) for one, timer in kin if one.timing.after and timer.first > was]
    filled = last < was and any(one.id != effect.id and timer.last == was for one, timer in kin)
    if filled or not any(timer.first == was + 1 for _, timer in phases):
        return
    for phase, _ in phases:
        who.put(moved(phase, last - was, (last - was) * who.now.round_length))


@for_one
def cut_short(who: Draft, effect: Effect, *, struck_out: bool) -> None:
    """End an effect now. If it is `struck_out`, it runs no steps, and its questions go too."""
    _move_phases(who, effect, max(who.now.round, effect.timer.first if effect.timer else 0) - 1)
    if struck_out:
        who.drop(effect.id)
        drop_questions(who, effect)
        end_by_state(who)
        return
    end_effect(who, effect)
    for other in who.victim.effects_of(effect.wound) if ending(effect.timing.until).shared else ():
        if other.timing.until == effect.timing.until:
            end_effect(who, other)
    if effect.timing.lasts:
        recover_if_mended(who, effect)


def lock_on(now: Now, victim: Victim, effect: Effect) -> str:
    """What a condition still waits for before it can be removed: "treated", another condition's name, or nothing."""
    if effect.timing.locked == "treated":
        return "" if victim.is_treated(effect) else effect.timing.locked
    return (
        effect.timing.locked
        if effect.timing.locked and any(one.does.name == effect.timing.locked for one in victim.stacks_of(now))
        else ""
    )


def lock_text(lock: str) -> str:
    return "its wound is treated" if lock == "treated" else f"all {lock.title()} is gone"


@for_one
def add_condition(who: Draft, name: str, count: int, why: str = "", lasts: Duration | None = None) -> None:
    """Add stacks of a condition. One that the fight's system lacks works as in the pasted row that brought it."""
    origin = who.origin()
    if name.lower() not in who.now.system.conditions:
        alike = (who.victim.injury_of(one) for one in who.victim.stacks_of(who.now) if one.does.name == name.lower())
        origin = origin._replace(
            rules=next((one.rules for one in alike if one and one.unread is not None), origin.rules)
        )
    step = {"effect": "condition", "name": name, "amount": count} | (
        {"for": f"{lasts.amount} {lasts.unit}"} if lasts else {}
    )
    newest = who.now.last_id
    run_steps(who, Block([step]), Scope(), origin)
    for effect in (one for one in who.victim.effects if why and one.id > newest and one.traits.stacks):
        who.put(effect._replace(text=effect.text._replace(why=why)))


@for_one
def remove_condition(who: Draft, name: str, wanted: int) -> None:
    """Remove stacks of a condition, oldest first, passing over locked ones."""
    stacks = [one for one in who.victim.stacks_of(who.now) if canonical(one.does.name) == canonical(name)]
    locks = [lock_on(who.now, who.victim, one) for one in stacks]
    free = [one for one, lock in zip(stacks, locks, strict=True) if not lock and isinstance(one.does.amount, int)]
    if (have := sum(one.whole for one in free)) < wanted:
        rest = f" The rest stays until {lock_text(next(filter(None, locks)))}." if any(locks) else ""
        raise CritError(f"{who.profile.name} has {have or 'no'} {name} that can be removed.{rest}")
    for effect in free:
        taken = min(effect.whole, wanted)
        wanted -= taken
        if taken == effect.whole:
            who.drop(effect.id)
        elif taken:
            who.put(effect.with_amount(effect.whole - taken))


@for_one
def cancel_death(who: Draft) -> None:
    """Take back the death alone. What its row does to a survivor follows."""
    if not who.victim.deaths:
        raise CritError(f"{who.profile.name} is not dead.")
    deaths = who.victim.deaths
    who.put(who.profile._replace(reprieves=who.profile.reprieves + 1))
    for effect in deaths:
        who.drop(effect.id)
    for effect in deaths:
        run_trigger(who, effect, "ended")
    expire(who, who.now.round - 1, may_kill=False)
