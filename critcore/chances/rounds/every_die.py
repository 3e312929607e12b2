"""Every way that the dice can fall in one call of a function that takes a supply."""

from collections.abc import Callable, Generator, Iterable, Sequence
from math import lcm
from typing import Generic, NamedTuple, TypeVar

from critcore.dice.open_ended import OpenDice
from critcore.engine.state import Die, Request
from critcore.engine.supply import Supply

T = TypeVar("T")
Work = Generator[int, None, T]
"""A calculation that can be left after each piece. It yields what that piece cost, in hundredths of a call."""
Cases = Callable[[Request], list[tuple[int, int]]]
"""For a die, the weight and a face of each group of faces that decide alike."""

CALL = 100
_MOST_DICE = 60  # In one call. Only rolls that lead back to themselves go on for so long.


class Path(NamedTuple, Generic[T]):
    """What came of some `faces`, which have a chance of `weight` in `whole`. None where they were not followed."""

    weight: int
    whole: int
    faces: tuple[int, ...]
    result: T | None


class _Endless(Exception):  # noqa: N818 (control flow, not a failure)
    """These dice are not followed further."""


class _Script(Supply):
    """Gives some faces, and from there on the first of each die's cases. It notes the others, and answers nothing."""

    def __init__(self, cases: Cases, begun: Path[object]) -> None:
        super().__init__()
        self.weight, self.whole, self.faces, _ = begun
        self.others: list[Path[object]] = []
        self._cases, self._script = cases, iter(begun.faces)

    def take(self, request: Request, key: str) -> Die | None:
        if request.question or not request.dice:
            return None
        dice, face = request.dice, next(self._script, None)
        if face is None:
            (weight, face), *others = cases = self._cases(request)
            self.whole *= sum(ways for ways, _ in cases)
            self.others += [Path(self.weight * ways, self.whole, (*self.faces, other), None) for ways, other in others]
            self.weight, self.faces = self.weight * weight, (*self.faces, face)
        if len(self.faces) > _MOST_DICE or (isinstance(dice, OpenDice) and face in dice.cuts):
            raise _Endless
        # A total that would read as a first throw is given in ones, so that no further throw is asked for.
        is_ambiguous = isinstance(dice, OpenDice) and dice.begun(face).owed
        return self._noted(request, key, "+".join("1" * face) if is_ambiguous else face)


def paths(cases: Cases, call: Callable[[Supply], T], faces: tuple[int, ...] = ()) -> Work[list[Path[T]]]:
    """What a call gives for all dice that begin with some faces."""
    waiting: list[Path[object]] = [Path(1, 1, faces, None)]
    found: list[Path[T]] = []
    while waiting:
        script = _Script(cases, waiting.pop())
        try:
            result = call(script)
        except _Endless:
            result = None
        found.append(Path(script.weight, script.whole, script.faces, result))
        waiting += script.others
        yield CALL + len(script.others)
    return found


def weighed(shares: Sequence[tuple[int, int, T]]) -> list[tuple[int, T]]:
    """Things that each have a chance of so much in so much, with weights over one denominator."""
    common = lcm(*(whole for _, whole, _ in shares))
    return [(weight * (common // whole), thing) for weight, whole, thing in shares]


def summed(weights: Iterable[tuple[int, T]]) -> dict[T, int]:
    """The whole weight of each thing."""
    sums: dict[T, int] = {}
    for weight, thing in weights:
        sums[thing] = sums.get(thing, 0) + weight
    return sums
