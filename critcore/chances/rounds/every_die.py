"""Call a function once for every way that its dice can fall."""

from collections.abc import Callable, Generator, Hashable, Sequence
from math import lcm
from typing import NamedTuple, TypeVar, cast

from critcore.chances.rounds.face_groups import FaceGroups
from critcore.chances.rounds.state_key import StateKeys
from critcore.dice.open_ended import OpenDice
from critcore.engine.resolution import Resolution
from critcore.engine.state import Context, Die, Request, State
from critcore.engine.supply import Result_co, Roll, Rolled, Supply

T = TypeVar("T")
Work = Generator[int, None, T]
"""A calculation that can be left after each piece. It yields what that piece cost, in hundredths of a call."""
Ways = list[tuple[int, T | None]]
"""What may come about, each with its weight. None stands for dice that were not followed to their end."""
AnyRoll = Roll[Resolution | Rolled]

CALL = 100
_MOST_DICE = 60  # In one call. Only rolls that lead back to themselves go on for so long.


class _Path(NamedTuple):
    """The faces and the results of rolls that a call is given, which have a chance of `weight` in `whole`."""

    weight: int = 1
    whole: int = 1
    picks: tuple[object, ...] = ()


class _Stopped(Exception):  # noqa: N818 (control flow, not a failure)
    """A call cannot go on: it makes a `roll` that has not been tried yet, or else its dice do not end."""

    def __init__(self, roll: AnyRoll | None = None) -> None:
        self.roll = roll


class EveryDie:
    """Tries calls for one victim. What may come of each roll is worked out once, however many calls make it."""

    def __init__(self, keys: StateKeys) -> None:
        self._keys = keys
        self._groups: dict[Context, FaceGroups] = {}
        self.rolls: dict[AnyRoll, Ways[object]] = {}
        self.guesses = 0
        """How often a call has asked for the size of an unknown loss."""

    def groups(self, context: Context) -> FaceGroups:
        return self._groups.get(context) or self._groups.setdefault(context, FaceGroups(self._keys, context))

    def ways(self, call: Callable[[Supply], T], unknown_loss: int = 0, cost: int = CALL) -> Work[Ways[T]]:
        waiting, found = [_Path()], list[tuple[_Path, T | None]]()
        while waiting:
            supply, result = _Picks(self, waiting[-1], unknown_loss), None
            try:
                result = call(supply)
            except _Stopped as stopped:
                if stopped.roll:
                    yield from self._try(stopped.roll)
                    continue
            waiting[-1:] = supply.others
            found.append((supply.path, result))
            yield cost + supply.work
        common = lcm(*(path.whole for path, _ in found))
        return [(path.weight * (common // path.whole), result) for path, result in found]

    def _try(self, roll: AnyRoll) -> Work[None]:
        """Find what a roll may give. Results with the same key are merged: one is kept, and their weights added."""
        alike: dict[Hashable, tuple[int, object]] = {}
        for weight, result in (yield from self.ways(roll.throw, cost=CALL // 10)):
            decisive = result if result is None or isinstance(result, Resolution) else result.decisive
            key = self._keys.of_resolution(decisive) if isinstance(decisive, Resolution) else decisive
            before, first = alike.get(key, (0, result))
            alike[key] = before + weight, first
        self.rolls[roll] = list(alike.values())


class _Picks(Supply):
    """Gives a path's picks, and from there on the first that each die or roll may give. It notes the `others`."""

    def __init__(self, dice: EveryDie, begun: _Path, unknown_loss: int) -> None:
        super().__init__()
        self.path, self.others, self.work = begun, list[_Path](), 0
        self._dice, self._unknown_loss, self._picked = dice, unknown_loss, 0

    def unknown_loss(self) -> int:
        self._dice.guesses += 1
        return self._unknown_loss

    def roll(self, roll: Roll[Result_co]) -> Result_co:
        if self._picked == len(self.path.picks):
            if (ways := self._dice.rolls.get(roll)) is None:
                raise _Stopped(roll)
            self._branch(ways)
        return cast("Result_co", self._next_pick())

    def take(self, request: Request, key: str, at: tuple[Context, State]) -> Die | None:
        if request.question or not request.dice:
            return None
        if self._picked == len(self.path.picks):
            groups = self._dice.groups(at[0])
            before = groups.steps_taken
            self._branch(groups.of(request, at[1]))
            self.work += (groups.steps_taken - before) * CALL // 10
        face, self.work = cast("int", self._next_pick()), self.work + CALL // 2
        # A total that would read as a first throw is given in ones, so that no further throw is asked for.
        is_ambiguous = isinstance(request.dice, OpenDice) and request.dice.begun(face).owed
        return self._noted(request, key, "+".join("1" * face) if is_ambiguous else face)

    def _branch(self, ways: Sequence[tuple[int, object]]) -> None:
        weight, whole, picks = self.path
        whole *= sum(share for share, _ in ways)
        self.path, *others = (_Path(weight * share, whole, (*picks, pick)) for share, pick in ways)
        self.others += others

    def _next_pick(self) -> object:
        pick, self._picked = self.path.picks[self._picked], self._picked + 1
        if pick is None or len(self.used) >= _MOST_DICE:
            raise _Stopped
        return pick
