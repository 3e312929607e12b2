"""Words for an effect in a fight: what it is, and when it starts or ends."""

from critcore.prose.words import Verbatim, amount_values, counted, number_text
from critcore.record import Json
from critcore.rules.resources import standard_effects
from critcore.rules.steps import UNIT_SECONDS
from critcore.template import fill


def gist(effect: Json) -> str:
    """An effect as a phrase, with its present amount and without its timing."""
    if "own" in effect:
        return Verbatim(effect["own"])
    amount = effect.get("amount")
    if isinstance(amount, str):
        amount = amount.upper() if effect.get("bleeds") else amount
    values = (
        {}
        if amount is None
        else amount_values(amount if isinstance(amount, str) else number_text(amount), effect.get("unit"))
    )
    return fill(effect["wording"], values.get)


def span_text(seconds: int, smallest: str = "seconds") -> str:
    """A time in its largest unit, with the next one if that leaves something over: "3 weeks 2 days"."""
    parts = []
    for unit in ("weeks", "days", "hours", "minutes", smallest):
        count, seconds = divmod(seconds, UNIT_SECONDS[unit])
        if count or parts:
            parts.append(counted(count, unit) if count else "")
    return " ".join(filter(None, parts[:2])) or counted(0, smallest)


def round_text(number: int, now: int) -> str:
    return "this round" if number <= now else "next round" if number == now + 1 else f"round {number}"


def when_text(effect: Json, now: int, clock: int) -> str:
    """When an effect starts and ends, seen from a round and a time."""
    parts, ends = [], []
    if "starts" in effect:
        parts.append("once treated" if effect["starts"] == "treated" else "on recovery")
        if "lasts" in effect:
            ends.append(f"for {counted(effect['lasts']['amount'], effect['lasts']['unit'])}")
    elif effect.get("first", now) > now and effect.get("last") == effect["first"]:
        return round_text(effect["first"], now) + " only"
    elif effect.get("first", now) > now:
        parts.append(f"from {round_text(effect['first'], now)}")
    if "last" in effect:
        ends.append(f"to the end of {round_text(effect['last'], now)}")
    if "ends" in effect:
        smallest = "segments" if effect["lasts"]["unit"] == "segments" else "seconds"
        ends.append(f"{span_text(max(effect['ends'] - clock, 0), smallest)} left")
    if "until" in effect:
        ends.append(standard_effects()["endings"].get(effect["until"], {}).get("says", "until a test is passed"))
    return ", ".join(filter(None, [*parts, " or ".join(ends), "permanent" * bool(effect.get("permanent"))]))


def death_text(effect: Json, now: int, clock: int) -> str:
    """When a countdown kills."""
    when = (
        f"in {span_text(max(effect['ends'] - clock, 0))}"
        if "ends" in effect
        else f"at the end of {round_text(effect.get('last', now), now)}"
    )
    return f"dies {when}" + (" unless treated" if effect.get("until") == "treated" else "")
