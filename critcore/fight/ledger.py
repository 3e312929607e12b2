"""A fight's events, each holding the changes that it made, and the state that they add up to."""

from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import TypeVar

from critcore.engine.effects import Effect
from critcore.errors import CritError
from critcore.stored.saved_fight import Change, Event, Kept
from critcore.wounds.victim import Injury, Profile, Question, Victim

T = TypeVar("T")
_ID = attrgetter("id")


class Ledger:
    """The events up to `head` are in force; those after it were undone and can be redone."""

    def __init__(self, events: Iterable[Event] = (), head: int = 0) -> None:
        self.events = list(events)
        self._state: dict[tuple[int, str], dict[str, Kept]] = {}
        self._inverses: list[list[Change]] = []
        self._roster: dict[int, Victim | None] = {}  # None until it is next needed.
        for _ in range(head):
            self.redo()

    @property
    def head(self) -> int:
        return len(self._inverses)

    def section(self, name: str, owner: int = 0) -> Mapping[str, Kept]:
        return self._state.get((owner, name), {})

    def _entries(self, owner: int, name: str, kind: type[T]) -> tuple[T, ...]:
        return tuple(sorted([one for one in self.section(name, owner).values() if isinstance(one, kind)], key=_ID))

    def victims(self) -> list[Victim]:
        """Everyone in the fight, in the order in which they joined."""
        for owner in [owner for owner, victim in self._roster.items() if victim is None]:
            if profiles := self._entries(owner, "combatants", Profile):
                injuries, effects = self._entries(owner, "wounds", Injury), self._entries(owner, "effects", Effect)
                self._roster[owner] = Victim(
                    profiles[0], injuries, effects, self._entries(owner, "questions", Question)
                )
            else:
                del self._roster[owner]
        return [victim for _, victim in sorted(self._roster.items()) if victim]

    def record(self, event: Event) -> None:
        self.events[self.head :] = [event]
        self.redo()

    def amend(self, change: Change) -> None:
        """Make one more change part of the event that has just been recorded."""
        self.events[-1] = self.events[-1]._replace(changes=(*self.events[-1].changes, change))
        self._inverses[-1].append(self._apply(change))

    def undo(self) -> Event:
        for change in reversed(self._inverses.pop()):
            self._apply(change)
        return self.events[self.head]

    def redo(self) -> Event:
        if self.head == len(self.events):
            raise CritError("There is nothing to redo.")
        event = self.events[self.head]
        self._inverses.append([self._apply(change) for change in event.changes])
        return event

    def _apply(self, change: Change) -> Change:
        owner, name, key, value = change
        section = self._state.setdefault((owner, name), {})
        before = section.pop(key, None)
        if value is not None:
            section[key] = value
        if victim := self._roster.get(owner):
            entry = value if isinstance(value, Profile | Injury | Effect | Question) else None
            is_simple = entry or name in {"effects", "questions"}
            self._roster[owner] = victim.changed(int(key), entry) if is_simple else None
        elif owner:
            self._roster[owner] = None
        return Change(owner, name, key, before)
