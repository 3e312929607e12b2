"""The end of a round, as one list of phases. A fight drives it with dice, and `chances.rounds` with every die."""

from collections.abc import Callable
from typing import NamedTuple

from critcore.engine.effects import Effect
from critcore.wounds import applying, blood_loss, expiry, repeats, state_endings
from critcore.wounds.at_moment import reach
from critcore.wounds.draft import Action, Draft, for_all
from critcore.wounds.phase_reads import Reads, together
from critcore.wounds.timers import is_time_up
from critcore.wounds.victim import Now, Victim, ends_with_a_round, has_repeats


class Phase(NamedTuple):
    """One part of a round. Every living victim for whom it `is_due` goes through it before the next one begins."""

    time: Callable[[Now], Now]  # How time has moved on when it begins.
    is_due: Callable[[Now, Victim], object]
    run: Callable[[Draft], None]
    reads: Reads


def _has_test_or_timer_due(now: Now, victim: Victim) -> bool:
    return any(
        has_repeats(effect) or ends_with_a_round(effect) or is_time_up(effect, now.round, now.clock)
        for effect in victim.running
    )


def _take_tests_and_end_timers(who: Draft) -> None:
    now = who.now

    def is_tested(effect: Effect) -> bool:
        is_due = effect.timer is not None and effect.timer.tick <= now.round
        return is_due and not who.victim.deaths and repeats.can_repeat(now, who.victim, effect)

    begun = [effect for effect in who.victim.running if effect.timer and effect.timer.first <= now.round]
    reach(who, "round-end", begun, is_tested)
    repeats.fold_questions(who)
    expiry.expire(who, now.round)


TESTS_AND_TIMERS = Phase(
    time=lambda now: now._replace(clock=now.clock + now.round_length),
    is_due=_has_test_or_timer_due,
    run=_take_tests_and_end_timers,
    reads=together(Reads(whole=(ends_with_a_round,)), repeats.READS, expiry.READS, applying.READS),
)
BLOOD_LOSS = Phase(
    time=lambda now: now,
    is_due=blood_loss.bleeding_due,
    run=blood_loss.lose_blood,
    reads=together(blood_loss.READS, applying.READS),
)
NEW_ROUND = Phase(
    time=lambda now: now._replace(round=now.round + 1),
    is_due=state_endings.ended_by_state,  # An effect that starts this round may immobilise the victim, ending a flight.
    run=applying.end_by_state,
    reads=applying.READS,
)
ROUND = (TESTS_AND_TIMERS, BLOOD_LOSS, NEW_ROUND)


def play_round(action: Action) -> None:
    living = action.living()
    for phase in ROUND:
        action.now = phase.time(action.now)
        for who in living:
            if phase.is_due(action.now, who.victim) and not who.victim.deaths:
                phase.run(who)


end_round = for_all(play_round)
