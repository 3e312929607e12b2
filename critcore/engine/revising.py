"""A roll that can be answered and corrected afterwards. No die that it has shown is ever rolled again unasked."""

from collections.abc import Iterable, Sequence, Set
from typing import NamedTuple

from critcore.engine.play import resolve
from critcore.engine.resolution import Pending, Resolution, Thrown
from critcore.engine.state import Context, Die, Request, State
from critcore.engine.supply import Lacking, Supply
from critcore.rules.steps import option_text
from critcore.rules.system import System
from critcore.values import Given, Value

Answered = tuple[Context, Pending, str]
"""A question as it stood, and the option or the number that it was given."""


class Roll(NamedTuple):
    """All that decides a result: the `inputs` it began with, those given as `answers` since, and its dice.

    Answers and dice that no longer apply are kept, in case they apply again. Such dice come last.
    """

    inputs: dict[str, Value]
    answers: dict[str, Value]
    dice: tuple[Die, ...]


class Revision(Supply):
    """Each earlier die in the place where it stood; then another supply. The die with the key `asking` is wanted again.

    A new place takes a like die from the `spare` ones, and an answer moves only with the step that asked for it.
    """

    def __init__(self, earlier: Sequence[Die], rest: Supply, spare: Set[str] = frozenset(), asking: str = "") -> None:
        super().__init__()
        self._earlier, self._rest, self._spare, self._asking = earlier, rest, set(spare), asking
        self._placed = {(die.key, die.dice): die for die in earlier}
        self.stayed: dict[str, str] = {}  # For the identity of each die that was used, its key in this roll.
        self.moved: dict[str, str] = {}

    def take(self, request: Request, key: str, at: tuple[Context, State]) -> Die | None:
        if key == self._asking:
            raise Lacking(request, key, at)
        dice = str(request.dice) if request.dice else None
        earlier = self._placed.get((key, dice))
        if earlier:
            self.stayed.setdefault(earlier.identity, key)
        if self._rest.holds(key):
            return self._rest.take(request, key, at)
        if not earlier and (earlier := self._spare_die(request, dice)):
            self.moved[earlier.identity] = key
        if not earlier:
            return self._rest.take(request, key, at)
        self._spare.discard(earlier.identity)
        return self._rest.accept(request, key, earlier.value)

    def _spare_die(self, request: Request, dice: str | None) -> Die | None:
        alike = (die for die in self._earlier if (die.name, die.dice) == (request.name, dice))
        places = {request.step.where} if request.question else {request.step.where, ""}  # A link keeps no places.
        movable = (die for die in alike if not request.words or die.place in places)
        return next((die for die in movable if die.identity in self._spare), None)

    def unused_dice(self, shown: Sequence[Die]) -> Iterable[Die]:
        """The earlier dice whose places are gone. One that stands elsewhere now has the value that it has there."""
        keys, values = self.moved | self.stayed, {die.key: die.value for die in shown}
        places = {(die.key, die.dice) for die in shown}
        for die in (die for die in self._earlier if (die.key, die.dice) not in places):
            key = keys.get(die.identity, "")
            if key not in values:
                yield die
            elif die.place:
                yield die._replace(twin=key, value=values[key])


def revise(
    system: System, roll: Roll, changes: Given, seed: int | None, *, manual: bool, asking: str = ""
) -> tuple[Roll, Resolution, dict[str, Value], list[Answered]]:
    """The roll with some dice changed, what comes of it, the inputs that counted, and its answered questions."""
    values = roll.inputs | roll.answers
    spare = _spare(system, values, roll.dice, changes, seed)
    supply = Revision(roll.dice, Supply(changes, seed, manual=manual), spare, asking)
    resolution = resolve(system, values, supply)
    dice = resolution.dice
    answered: list[Answered] = []
    for name, value in roll.answers.items():
        without = {other: one for other, one in values.items() if other != name}
        again = _again(system, without, dice)
        answered += [(again.context, asked, option_text(value)) for asked in again.pending if asked.key == name]
        if _dice_and_questions(again) == _dice_and_questions(resolution):
            # An answer to what is no longer asked must not pass for something known about the victim.
            values, resolution = without, again
    for die, request in (one for one in resolution.story if isinstance(one, Thrown) and one.request.question):
        again = _again(system, values, [other for other in dice if other.key != die.key])
        answer = die.value if isinstance(die.value, str) else request.words[die.value - 1]
        answered += [(again.context, asked, answer) for asked in again.pending if asked.key == die.key]
    return roll._replace(dice=(*dice, *supply.unused_dice(dice))), resolution, values, answered


def _spare(system: System, values: dict[str, Value], dice: Sequence[Die], changes: Given, seed: int | None) -> set[str]:
    """The dice that have lost their place, found by trial runs in which they may move."""
    spare = {die.identity for die in dice}
    while spare:
        trial = Revision(dice, Supply(changes, seed), spare)
        resolve(system, values, trial)
        needed = spare & trial.stayed.keys()
        spare -= needed
        if needed.isdisjoint(trial.moved):
            break
    return spare


def _again(system: System, values: dict[str, Value], dice: Sequence[Die]) -> Resolution:
    return resolve(system, values, Revision(dice, Supply(seed=0)))


def _dice_and_questions(resolution: Resolution) -> tuple[object, ...]:
    return resolution.dice, [asked.key for asked in resolution.pending]
