"""When two victims have the same prospects. Words, ids, tallies and dates that decide nothing are left out."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Hashable

from critcore.chances.rounds.bearing import Bearing, is_plain, posture
from critcore.engine.effects import Effect, Timer, Words
from critcore.engine.resolution import Resolution
from critcore.wounds.victim import Now, Question, Victim, Wording, find

Place = Callable[[int | None], int]

_NO_WORDS = Words("")
_NO_WORDING = Wording("", "", "", ())


class Likeness:
    """Keys for what may become of one victim. They compare at the same point of any two rounds.

    Times count from now, and all that end after the last round are alike. So a state may stand for a later one with
    its key, but not for an earlier one.
    """

    def __init__(self, bearing: Bearing, now: Now, victim: Victim) -> None:
        self._bearing, self._last_id, self._injuries = bearing, now.last_id, victim.injuries
        self._first = {effect.id: effect for effect in victim.effects}
        self._postures = {effect.id for effect in victim.effects if self._is_posture(effect)}
        self._unseen = {one for one in self._postures if not any(posture(self._first[one].traits))}
        self._timeless = {one.id for one in victim.effects if not one.timer or self._is_steady(now, one)}

    def __call__(self, now: Now, victim: Victim) -> Hashable:
        landmarks = sorted({number for asked in victim.questions for number in _ids(asked) if number > self._last_id})

        def place(number: int | None) -> int:
            """A new id matters only by how it stands to those that the open questions refer to."""
            if not number or number <= self._last_id:
                return number or 0
            return -bisect_left(landmarks, number) - bisect_right(landmarks, number)

        ordered: list[Hashable] = []
        loose: list[Hashable] = []
        postures: dict[tuple[int, int], int] = {}
        for effect in victim.effects:
            is_first = self._first.get(effect.id) is effect
            if is_first and effect.id in self._unseen:
                continue
            if effect.id in self._postures if is_first else self._is_posture(effect):
                self._add_posture(postures, now, effect, place(effect.id) if victim.questions else 0)
            elif is_first:
                ordered.append(effect.id if effect.id in self._timeless else (effect.id, self._timer(now, effect)))
            elif not _is_record(effect):
                timer, lasts = self._timer(now, effect), None if effect.timer else effect.lasts
                bare = effect._replace(
                    words=_NO_WORDS, id=place(effect.id), run=place(effect.run), lasts=lasts, timer=timer
                )
                (ordered if effect.later or effect.stats or effect.sets else loose).append(bare)
        return (
            victim.profile._replace(lost=0, over=0, bled=victim.profile.bled == now.round),
            tuple(ordered),
            frozenset(Counter(loose).items()) if loose else None,
            frozenset(postures.items()),
            tuple([_question(now, asked, place) for asked in victim.questions]),
            () if victim.injuries is self._injuries else self._recovered(victim),
        )

    def _is_steady(self, now: Now, effect: Effect) -> bool:
        return bool(effect.timer and max(effect.timer[:2]) <= now.round and self._bearing.outlasts(effect))

    def _timer(self, now: Now, effect: Effect) -> Timer | None:
        if not effect.timer:
            return None
        first, tick, last, ends = effect.timer
        if last is not None:
            last = -1 if last >= self._bearing.last_round else max(last - now.round, 0)
        if ends is not None:
            ends = -1 if ends > self._bearing.last_second else max(ends - now.clock, 0)
        return Timer(max(first - now.round, 0), max(tick - now.round, 0), last, ends)

    def _is_posture(self, effect: Effect) -> bool:
        """Whether all that matters of an effect is in which rounds it keeps the victim still, down or senseless."""
        if self._bearing.is_delicate or effect.open or effect.price or not is_plain(effect.traits, effect):
            return False
        ends = effect.timer.ends if effect.timer else None
        is_by_rounds = not effect.part and (ends is None or ends > self._bearing.last_second)
        return is_by_rounds or not any(posture(effect.traits))

    def _add_posture(self, postures: dict[tuple[int, int], int], now: Now, effect: Effect, place: int) -> None:
        """Each posture has two bits for each round to come, since an effect's time is up before blood is lost."""
        timer = self._timer(now, effect)
        if not timer or now.round + timer.first > self._bearing.last_round:
            return
        rounds = -1 << 2 * timer.first
        if timer.last is not None and timer.last >= 0:
            rounds &= (2 << 2 * timer.last) - 1
        still, *others = posture(effect.traits)
        for kind, holds in enumerate((still, still and timer.last is None, *others)):
            if holds:
                postures[place, kind] = postures.get((place, kind), 0) | rounds

    def _recovered(self, victim: Victim) -> tuple[int, ...]:
        """Nobody treats, so recovering is all that can happen to an injury."""
        return tuple([one.id for one in victim.injuries if one.recovered and find(self._injuries, one.id) is not one])


def _ids(asked: Question) -> list[int]:
    assumed = (one.id for resume in asked.resumes for one in resume.assumed)
    return [asked.run, asked.origin.since or 0, asked.origin.carrier or 0, *assumed]


def _question(now: Now, asked: Question, place: Place) -> Hashable:
    origin = asked.origin
    origin = origin._replace(round=origin.round - now.round, clock=origin.clock - now.clock, since=None, carrier=None)
    resumes = [one._replace(assumed=tuple([it._replace(id=0) for it in one.assumed])) for one in asked.resumes]
    bare = asked._replace(id=0, key="", run=0, origin=origin, resumes=tuple(resumes), words=_NO_WORDING)
    return bare, *map(place, _ids(asked))


def _is_record(effect: Effect) -> bool:
    """Whether an effect is only kept for the aftermath, and no later step can meet it."""
    return effect.traits.instant and not (effect.traits.permanent or effect.mark or effect.once or effect.starts)


def consequence(resolution: Resolution) -> Hashable:
    """All that a victim keeps of a resolution without open questions."""
    effects = [
        effect._replace(words=_NO_WORDS)
        for effect in resolution.effects
        if not _is_record(effect) or effect.traits.hurts or effect.traits.adds_damage
    ]
    wounding = [landed.row for landed in resolution.rows if not landed.row.table.lookup]
    return tuple(effects), tuple(wounding), bool(resolution.rows), resolution.stopped
