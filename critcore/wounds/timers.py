"""Start an effect's timer, and tell when its time is up."""

from critcore.engine.effects import Effect
from critcore.engine.timing import Timer
from critcore.rules.steps import UNIT_SECONDS
from critcore.wounds.victim import Now, Origin


def started(now: Now, effect: Effect, origin: Origin) -> Effect:
    """The effect with its timer running from the origin's time."""
    after, lasts = effect.timing.after or 0, effect.timing.lasts
    first = origin.round + after + 1 if after or effect.timing.waits else origin.round
    timer = Timer(first, max(first, origin.round + (now.system.fight.bleeds_after if effect.traits.bleeds else 1)))
    if lasts and lasts.unit == "rounds":
        timer = timer._replace(last=origin.round + after + lasts.amount)
    elif lasts:
        timer = timer._replace(ends=origin.clock + after * now.round_length + lasts.amount * UNIT_SECONDS[lasts.unit])
    return effect._replace(timing=effect.timing._replace(starts=None, timer=timer))


def is_time_up(effect: Effect, round_over: int, clock: int) -> bool:
    """Whether an effect has had its time once a round is over, and the clock has come so far."""
    last, ends = effect.timer[2:] if effect.timer else (None, None)
    return (last is not None and last <= round_over) or (ends is not None and ends <= clock)


def moved(effect: Effect, rounds: int, seconds: int = 0) -> Effect:
    """The effect with its timer so much later, or earlier."""
    if not effect.timer:
        return effect
    first, tick, last, ends = effect.timer
    last, ends = None if last is None else last + rounds, None if ends is None else ends + seconds
    return effect.with_timer(Timer(first + rounds, tick + rounds, last, ends))
