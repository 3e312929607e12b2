"""All that can come of each part of a round for one victim, from the functions that a fight calls.

A round is taken in two parts, so that the ways of its tests and of its blood loss add up and do not multiply.
"""

from collections.abc import Callable
from typing import NamedTuple

from critcore.chances.rounds.bearing import Bearing
from critcore.chances.rounds.every_die import Path, Work, paths, weighed
from critcore.engine.supply import Supply
from critcore.wounds.answers import answer
from critcore.wounds.rounds import end_round
from critcore.wounds.victim import Now, Question, Victim


class Plight(NamedTuple):
    now: Now
    victim: Victim


Mix = list[tuple[int, Plight | None]]
"""What the dice may bring, each with its weight. None stands for dice that were not followed."""
Move = Callable[[Plight], Work[list[Mix]]]
"""It gives a mix for each thing that the unknown may be."""


def _mix(found: list[Path[Plight]]) -> Mix:
    return weighed([(path.weight, path.whole, path.result) for path in found])


def answered(bearing: Bearing, asked: Question, value: object, plight: Plight) -> Work[list[Mix]]:
    def call(supply: Supply) -> Plight:
        done = answer(*plight, supply, asked, value)
        return Plight(done.now, done.victims[0])

    return [_mix((yield from paths(bearing.cases, call)))]


def before_blood(bearing: Bearing, plight: Plight) -> Work[list[Mix]]:
    """End a round as if its blood had been lost already. The round's number and that mark are then put back."""
    now, victim = plight
    spared = victim._replace(profile=victim.profile._replace(bled=now.round))

    def call(supply: Supply) -> Plight:
        done = end_round(now, [spared], supply)
        after = done.victims[0]
        after = victim if after is spared else after._replace(profile=after.profile._replace(bled=victim.profile.bled))
        return Plight(done.now._replace(round=now.round), after)

    return [_mix((yield from paths(bearing.cases, call)))]
