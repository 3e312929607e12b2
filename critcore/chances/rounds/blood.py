"""All that can come of the blood loss that ends a round."""

from collections.abc import Hashable
from functools import partial

from critcore.chances.rounds.bearing import Bearing, reachable
from critcore.chances.rounds.every_die import CALL, Path, Work, paths, summed, weighed
from critcore.chances.rounds.moves import Mix, Plight
from critcore.chances.rounds.state_key import consequence
from critcore.dice.formula import Formula
from critcore.engine.effects import Effect
from critcore.engine.play import play
from critcore.engine.resolution import Resolution
from critcore.engine.state import Context, State
from critcore.engine.supply import Supply
from critcore.rules.steps import TakeTest, TakeTests
from critcore.wounds.applying import lose
from critcore.wounds.draft import Action, Draft, for_one
from critcore.wounds.events import Changed
from critcore.wounds.rounds import bleed, bleeding_due
from critcore.wounds.victim import Now

UNKNOWN_RATE = 20
"""Bleeding of an unknown rate is tried up to this much more than the victim has left."""

Totals = dict[int | None, int]
Sample = tuple[State, tuple[int, ...]]
"""Some steps, and the faces rolled for them."""

_bleed = for_one(bleed)


class _Overflow(Exception):  # noqa: N818 (control flow, not a failure)
    def __init__(self, context: Context, state: State) -> None:
        self.context, self.state = context, state


class _Halting(Draft):
    """Stops at the first steps that are to be run."""

    def play(self, context: Context, state: State, *_: object, **__: object) -> Resolution:
        raise _Overflow(context, state)


class _Rehearsed(Draft):
    """Takes what came of the first steps as it is `known`, and plays only those that follow."""

    known: Resolution | None = None

    def play(self, context: Context, state: State, supply: Supply | None = None, prefix: str = "") -> Resolution:
        known, self.known = self.known, None
        return known or super().play(context, state, supply, prefix)


def _overflow(plight: Plight, loss: int) -> tuple[Context, State] | None:
    """The steps that a loss brings, if any."""
    try:
        lose(_Halting(Action(plight.now, (), Supply()), plight.victim), loss, overflows=True)
    except _Overflow as overflow:
        return overflow.context, overflow.state
    return None


class _Loss:
    """One loss, with what came of its steps, which stands for all that have the same consequence."""

    def __init__(self, amount: int, resolution: Resolution | None = None) -> None:
        self.amount, self.resolution = amount, resolution

    def taken(self, plight: Plight, supply: Supply) -> Plight:
        who = _Rehearsed(Action(plight.now, (), supply), plight.victim)
        who.known = self.resolution
        lose(who, self.amount, overflows=True)
        return Plight(who.now._replace(round=who.now.round + 1), who.victim)


class BloodLoss:
    """The last part of a round. The rolls that a loss brings are played once, and not again for every state."""

    def __init__(self, bearing: Bearing, now: Now) -> None:
        self.guessed = False
        """Whether an unknown rate has mattered."""
        steps = list(reachable(now.system, [now.system.fight.overflow]))
        self._bearing, self._overflows = bearing, bool(steps)
        self._tests = any(isinstance(step, TakeTest | TakeTests) for step in steps)
        self._rates: dict[Hashable, tuple[Totals, bool]] = {}
        self._rolls: dict[tuple[Context, State], list[tuple[int, Sample | None]]] = {}
        self._samples: dict[Hashable, Sample] = {}
        self._losses: dict[Hashable, list[tuple[int, int, _Loss | None]]] = {}
        self._played: dict[Hashable, _Loss] = {}
        self._alike: dict[Hashable, _Loss] = {}

    def __call__(self, plight: Plight) -> Work[list[Mix]]:
        totals, is_unknown = yield from self._totals(plight)
        is_unknown = is_unknown and self._overflows
        self.guessed = self.guessed or is_unknown
        most = (plight.victim.profile.left or 0) + UNKNOWN_RATE if is_unknown else 0
        overflow = _overflow(plight, max(total or 0 for total in totals) + most) if self._overflows else None
        context = overflow[0] if overflow else None
        mixes, ends = [], dict[_Loss | None, list[Path[Plight]]]({None: [Path(1, 1, (), None)]})
        for more in range(most + 1):
            shares: list[tuple[int, int, _Loss | None]] = []
            for total, ways in totals.items():
                losses = [(1, 1, None)] if total is None else (yield from self._loss(plight, context, total + more))
                shares += [(ways * weight, whole, loss) for weight, whole, loss in losses]
            weights = summed(weighed(shares))
            for loss in (loss for loss in weights if loss and loss not in ends):
                ends[loss] = yield from paths(self._bearing.cases, partial(loss.taken, plight))
            found = [(ways * end.weight, end.whole, end.result) for one, ways in weights.items() for end in ends[one]]
            mixes.append(weighed(found))
            yield len(shares)
        return mixes

    def _loss(self, plight: Plight, context: Context | None, amount: int) -> Work[list[tuple[int, int, _Loss | None]]]:
        """What may come of one amount, each with its chance of so much in so much."""
        setting = context, plight.victim.profile.left
        key = setting, amount
        if key not in self._losses:
            overflow = context and _overflow(plight, amount)
            if not overflow:
                return self._losses.setdefault(key, [(1, 1, _Loss(amount))])
            losses = []
            for weight, sample in (yield from self._distinct(*overflow)):
                if sample and (setting, sample) not in self._played:
                    (path,) = yield from paths(self._bearing.cases, partial(play, overflow[0], sample[0]), sample[1])
                    loss = _Loss(amount, path.result)
                    if path.result and not path.result.pending:
                        loss = self._alike.setdefault((setting, consequence(path.result)), loss)
                    self._played[setting, sample] = loss
                losses.append((weight, self._played[setting, sample] if sample else None))
            whole = sum(weight for weight, _ in losses)
            self._losses[key] = [(weight, whole, loss) for loss, weight in summed(losses).items()]
        return self._losses[key]

    def _distinct(self, context: Context, state: State) -> Work[list[tuple[int, Sample | None]]]:
        """A sample of each consequence of some steps. A context that more states share tells as much apart."""
        loose = context._replace(immobile=False)
        loose = loose if self._tests else loose._replace(hindrance=0, senseless=False)
        if (loose, state) not in self._rolls:
            found = yield from paths(self._bearing.cases, partial(play, loose, state))
            samples = []
            for weight, path in weighed([(path.weight, path.whole, path) for path in found]):
                sample = state, path.faces
                if path.result and not path.result.pending:
                    sample = self._samples.setdefault((loose, consequence(path.result)), sample)
                samples.append((weight, sample if path.result else None))
            self._rolls[loose, state] = [(weight, sample) for sample, weight in summed(samples).items()]
        return self._rolls[loose, state]

    def _totals(self, plight: Plight) -> Work[tuple[Totals, bool]]:
        """The weight of each total of this round's loss, and whether some more is lost at an unknown rate."""
        totals, is_unknown = dict[int | None, int]({0: 1}), False
        for source in () if plight.victim.deaths else bleeding_due(*plight):
            is_fixed = not (isinstance(source.amount, Formula) and source.amount.names)
            if not is_fixed or source.amount not in self._rates:
                self._rates[source.amount] = yield from _rate(self._bearing, plight, source)
            rate, is_open = self._rates[source.amount]
            sums: Totals = {}
            for total, ways in totals.items():
                for loss, weight in rate.items():
                    both = None if total is None or loss is None else total + loss
                    sums[both] = sums.get(both, 0) + ways * weight
                yield 1 + len(rate) * CALL // 1000
            totals, is_unknown = sums, is_unknown or is_open
        return totals, is_unknown


def _rate(bearing: Bearing, plight: Plight, source: Effect) -> Work[tuple[Totals, bool]]:
    """What one source costs, as if no other were due yet."""
    now, victim = plight
    effects = [
        one._replace(timer=one.timer._replace(tick=now.round + 1))
        if one.traits.bleeds and one.timer and one is not source
        else one
        for one in victim.effects
    ]
    found = yield from paths(bearing.cases, partial(_bleed, now, victim._replace(effects=tuple(effects))))
    rate = summed(weighed([(one.weight, one.whole, one.result.result if one.result else None) for one in found]))
    events = [event for path in found if path.result for _, event in path.result.events]
    return rate, any(isinstance(event, Changed) and event.how == "unknown" for event in events)
