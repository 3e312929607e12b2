"""A fight's events as a log: whole, for one side, and as text."""

from collections.abc import Iterable
from itertools import groupby

from critcore.fight.ledger import Ledger
from critcore.stored.saved_fight import Event
from critcore.text.grammar.words import capitalised
from critcore.values import Side
from critcore.views import LogEntry
from critcore.wounds.victim import Profile


def passes_time(event: Event) -> bool:
    return any(change.section == "fight" and change.key == "clock" for change in event.changes)


def entry(event: Event) -> LogEntry:
    when = event.when or f"round {event.round}"
    return {"round": event.round, "when": when, "text": event.text, "lines": list(event.lines)}


def of_side(ledger: Ledger, side: Side) -> list[Event]:
    """The events in force without what befell the other side. Each combatant counts where they were last."""
    events = ledger.events[: ledger.head]
    profiles = (change.value for event in events for change in event.changes)
    sides = {profile.id: profile.side for profile in profiles if isinstance(profile, Profile)}
    kept = []
    for event in events:
        owners = {sides[owner] for owner in (*event.about, *(change.owner for change in event.changes)) if owner}
        if passes_time(event) or side in owners or not owners:
            about = event.about or [0] * len(event.lines)
            lines = [line for owner, line in zip(about, event.lines, strict=True) if sides.get(owner, side) == side]
            kept.append(event._replace(lines=tuple(lines)))
    return kept


def log_text(entries: Iterable[LogEntry]) -> str:
    """A block for each round, with a line for each action."""

    def line(one: LogEntry) -> str:
        return (
            " ".join(["-", *one["text"].split()]) + "." + "".join(f" {' '.join(text.split())}" for text in one["lines"])
        )

    rounds = groupby(entries, key=lambda one: one["when"])
    return "\n\n".join("\n".join([capitalised(when), *map(line, some)]) for when, some in rounds)
