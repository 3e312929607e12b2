"""Mutable copies of victims, used while one action is worked out. `for_one` and `for_all` hide them from callers."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Concatenate, Generic, NamedTuple, ParamSpec, TypeVar

from critcore.engine.effects import Effect
from critcore.engine.supply import Lacking, Result_co, Roll, Supply
from critcore.errors import CritError
from critcore.rules.system import UndeclaredError
from critcore.wounds.events import Event
from critcore.wounds.victim import Injury, Now, Origin, Profile, Question, Victim, find

P = ParamSpec("P")
R = TypeVar("R")


class Done(NamedTuple, Generic[R]):
    """The time and the victims after an action, and its events, each with the name of whom it befell."""

    now: Now
    victims: tuple[Victim, ...]
    events: tuple[tuple[str, Event], ...]
    result: R


class Action:
    """An action under way: its time, its victims, its dice, and what has happened so far."""

    def __init__(self, now: Now, victims: Iterable[Victim], supply: Supply) -> None:
        self.now, self.supply = now, supply
        self.drafts = [Draft(self, victim) for victim in victims]
        self.events: list[tuple[str, Event]] = []

    def new_id(self) -> int:
        self.now = self.now._replace(last_id=self.now.last_id + 1)
        return self.now.last_id

    def living(self) -> list["Draft"]:
        return [who for who in self.drafts if not who.victim.deaths]


class Draft:
    """One victim, as an action has changed them so far."""

    def __init__(self, action: Action, victim: Victim) -> None:
        self.action, self.victim = action, victim

    @property
    def now(self) -> Now:
        return self.action.now

    @property
    def profile(self) -> Profile:
        return self.victim.profile

    def origin(self, effect: Effect | None = None) -> Origin:
        """For steps that run now: an effect's own, or else the fight's."""
        now = self.now
        if effect is None:
            return Origin(now.key, now.round, now.clock)
        return Origin(effect.source.rules, now.round, now.clock, effect.wound, effect.id)

    def tell(self, event: Event) -> None:
        self.action.events.append((self.profile.name, event))

    def present(self, effect: Effect) -> Effect | None:
        """An effect as it is now, unless it has gone."""
        return find(self.victim.effects, effect.id)

    def put(self, entry: Profile | Injury | Effect | Question) -> None:
        self.victim = self.victim.changed(entry.id, entry)

    def drop(self, number: int) -> None:
        """Take away the effect or the question with an id."""
        self.victim = self.victim.changed(number, None)

    def roll(self, roll: Roll[Result_co], supply: Supply | None = None) -> Result_co:
        """Make a roll for this victim. Every die of an action is thrown through here."""
        try:
            return (supply or self.action.supply).roll(roll)
        except Lacking as lacking:
            lacking.who = self.profile.name
            raise
        except UndeclaredError as error:
            raise CritError(f"A wound's steps cannot go on ({error}). Remove the effect.") from None


def for_all(
    work: Callable[Concatenate[Action, P], R],
) -> Callable[Concatenate[Now, Iterable[Victim], Supply, P], Done[R]]:
    """Make a pure function of the time, some victims and the dice."""

    @wraps(work)
    def pure(now: Now, victims: Iterable[Victim], supply: Supply, /, *more: P.args, **named: P.kwargs) -> Done[R]:
        action = Action(now, victims, supply)
        result = work(action, *more, **named)
        return Done(action.now, tuple([who.victim for who in action.drafts]), tuple(action.events), result)

    return pure


def for_one(work: Callable[Concatenate[Draft, P], R]) -> Callable[Concatenate[Now, Victim, Supply, P], Done[R]]:
    """The same for a single victim."""

    @wraps(work)
    def pure(now: Now, victim: Victim, supply: Supply, /, *more: P.args, **named: P.kwargs) -> Done[R]:
        action = Action(now, [victim], supply)
        result = work(action.drafts[0], *more, **named)
        return Done(action.now, (action.drafts[0].victim,), tuple(action.events), result)

    return pure
