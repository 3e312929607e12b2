"""The states that a victim can reach, laid out round by round. Each is moved on from once, however often it recurs.

Their chances are worked out from the last round back: dice average them, and what is unknown takes the least and the
most.
"""

from collections.abc import Hashable, Sequence
from functools import partial

from critcore.chances.counts import CUT, Chances, certain, either, mixed
from critcore.chances.rounds.bearing import Bearing
from critcore.chances.rounds.blood import BloodLoss
from critcore.chances.rounds.every_die import CALL, Work
from critcore.chances.rounds.moves import Mix, Move, Plight, answered, before_blood
from critcore.chances.rounds.state_key import Likeness
from critcore.chances.rounds.unknowns import BLEEDING, PERMANENT, in_doubt, options
from critcore.engine.effects import fate_of
from critcore.engine.supply import Supply
from critcore.wounds.answers import dismiss

_UNEXPLORED = certain([CUT])
_EDGE = CALL // 25  # The work of weighing one way from one state to the next.


class _State:
    """It has `facts` if the victim is dead, or is between two rounds with every question answered."""

    __slots__ = ("doubts", "facts", "plight", "ways")

    def __init__(self, plight: Plight, facts: tuple[str, ...]) -> None:
        self.plight, self.facts = plight, facts
        self.doubts: Sequence[str] = ()
        self.ways: list[list[tuple[int, _State | None]]] = []


Layer = dict[_State, None]


class Futures:
    def __init__(self, first: Plight, rounds: int) -> None:
        self._bearing, self._rounds = Bearing(*first, rounds), rounds
        self.blood = BloodLoss(self._bearing, first.now)
        self._key = Likeness(self._bearing, *first)
        self._states: dict[tuple[bool, Hashable], _State] = {}
        self._dead: dict[tuple[str, ...], _State] = {}
        self._first = self._state(first, midway=False)
        self._visits: list[list[_State]] = []  # For each round; a state comes before all that it leads to.

    def grow(self) -> Work[None]:
        """Whatever it has not reached when it is left counts as unexplored."""
        layer: Layer = {} if self._dead else {self._first: None}
        self._visits.append([])
        for _ in range(self._rounds):
            settled = yield from self._answer(layer)
            self._visits.append([])
            layer = yield from self._move_on(settled, partial(before_blood, self._bearing), midway=True)
            layer = yield from self._move_on(layer, self.blood, midway=False)
        yield from self._answer(layer)

    def _answer(self, layer: Layer) -> Work[Layer]:
        """The states once every question has been answered, oldest first."""
        settled: Layer = {}
        while layer:
            settled |= {state: None for state in layer if state.facts}
            layer = yield from self._move_on({state: None for state in layer if not state.facts}, None, midway=False)
        return settled

    def _move_on(self, layer: Layer, move: Move | None, *, midway: bool) -> Work[Layer]:
        """The living states that a move leads to, or without one an answer."""
        following: Layer = {}
        for state in layer:
            if not state.ways:
                mixes = yield from self._tried(state.plight, move) if move else self._answers(state)
                ends: dict[int, _State] = {}
                for end in (end for mix in mixes for _, end in mix if end and id(end) not in ends):
                    ends[id(end)] = self._state(end, midway=midway)
                    yield CALL // 5
                state.ways = [[(weight, ends[id(end)] if end else None) for weight, end in mix] for mix in mixes]
            self._visits[-1].append(state)
            following |= {end: None for way in state.ways for _, end in way if end and "dead" not in end.facts}
            yield _EDGE * sum(map(len, state.ways))
        return following

    def _answers(self, state: _State) -> Work[list[Mix]]:
        now, victim = state.plight
        asked, mixes = victim.asked[0], list[Mix]()
        values = options(now, asked)
        if not values:
            state.doubts = in_doubt(now, victim, asked)
            return [[(1, Plight(now, dismiss(now, victim, Supply(), asked).victims[0]))]]
        for value in values[:1] if self._bearing.is_moot(asked) else values:
            mixes += yield from self._tried(state.plight, partial(answered, self._bearing, asked, value))
        return mixes

    def _tried(self, plight: Plight, move: Move) -> Work[list[Mix]]:
        """An unknown pool is either enough for a move's loss, and still unknown afterwards, or any smaller number."""
        mixes, (now, victim) = (yield from move(plight)), plight
        if victim.profile.left is None and now.system.fight.overflow.steps:
            lost = max((end.victim.profile.lost for mix in mixes for _, end in mix if end), default=0)
            for left in range(lost - victim.profile.lost):
                mixes += yield from move(Plight(now, victim._replace(profile=victim.profile._replace(left=left))))
        return mixes

    def _state(self, plight: Plight, *, midway: bool) -> _State:
        is_asked = bool(plight.victim.questions and plight.victim.asked)
        if plight.victim.deaths and not is_asked:
            facts = _facts(plight)
            return self._dead.setdefault(facts, _State(plight, facts))
        key = midway, self._key(*plight)
        return self._states.get(key) or self._states.setdefault(
            key, _State(plight, () if midway or is_asked else _facts(plight))
        )

    def chances(self, rounds: int) -> Work[Chances]:
        """Of the facts after some of the rounds."""
        dead: dict[_State | None, Chances] = {state: certain(state.facts) for state in self._dead.values()}
        known = dict(dead)
        if rounds < len(self._visits):
            known |= {state: certain(state.facts) for state in self._states.values() if state.facts}
        for visits in reversed(self._visits[: rounds + 1]):
            earlier = dict(dead)  # The states that this round began in, which may also be those that it ends in.
            for state in reversed(visits):
                parts = [[(weight, known.get(end, _UNEXPLORED)) for weight, end in way] for way in state.ways]
                ways = [part[0][1] if len(part) == 1 else mixed(part) for part in parts]
                chances = _doubted(ways[0] if len(ways) == 1 else either(ways), state.doubts)
                (earlier if state.facts else known)[state] = chances
                yield _EDGE * sum(map(len, parts))
            known = known if visits is self._visits[0] else earlier
        return known.get(self._first, _UNEXPLORED)


def _facts(plight: Plight) -> tuple[str, ...]:
    now, victim = plight
    fate = fate_of([*victim.in_force(now), *victim.deaths])
    bleeds = fate != "dead" and any(effect.traits.bleeds for effect in victim.running)
    return (fate, *[BLEEDING] * bleeds, *[PERMANENT] * any(effect.traits.maims for effect in victim.effects))


def _doubted(chances: Chances, facts: Sequence[str]) -> Chances:
    if not facts:
        return chances
    low = {fact: count for fact, count in chances.low.items() if fact not in facts}
    return Chances(chances.whole, low, chances.high | dict.fromkeys(facts, chances.whole))
