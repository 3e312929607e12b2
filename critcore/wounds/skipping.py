"""Let more time pass than a round, and end what lasts only for the fight."""

from collections.abc import Mapping

from critcore.engine.effects import Effect
from critcore.errors import CritError, listed
from critcore.rules.steps import Step, Stop, TakeTest, Timed
from critcore.wounds.applying import drop_questions, end_by_state, end_effects
from critcore.wounds.at_moment import reach
from critcore.wounds.draft import Action, Draft, for_all
from critcore.wounds.events import Interrupted, Untested
from critcore.wounds.expiry import expire
from critcore.wounds.pool import give_back
from critcore.wounds.repeats import can_repeat
from critcore.wounds.rounds import play_round
from critcore.wounds.victim import Now, ends_with_a_round

_TESTED_ROUNDS = 20  # Of one skip.
_PAUSE = 600  # Seconds, from which on a skip is a rest: the fight is over, and rounds count from 1 again.
_LAST_SECOND = 10**14  # JavaScript, which stores fights, rounds whole numbers not far above this.


@for_all
def skip(action: Action, seconds: int, gains: Mapping[int, int]) -> None:
    """Let time pass, from one timer to the next, and stop early if someone comes into danger.

    Repeated tests are taken round by round for a while, but not once one of them is an open question.
    Those who live through all of the time then get their `gains` back, which go by id.
    """
    if seconds >= _PAUSE:
        stop_fighting(action)
    if danger := _in_danger(action):
        raise CritError(
            f"Time cannot be skipped while {listed(danger, 'and')} {'is' if len(danger) == 1 else 'are'} bleeding "
            "or dying. Treat them, or end rounds one by one."
        )
    begin = action.now
    target, tested = begin.clock + seconds, 0
    untested: dict[str, None] = {}
    if target > _LAST_SECOND:
        raise CritError("That is more time than a fight can count. Skip less.")
    while action.now.clock < target:
        names, waiting = _testing(action)
        whole_round = action.now.clock + begin.round_length <= target
        if names and whole_round and not waiting and tested < _TESTED_ROUNDS:
            play_round(action)
            tested += 1
        else:
            untested |= dict.fromkeys(names if whole_round else ())
            _jump_to_next_timer(action, begin, target)
        if action.now.clock < target and (danger := _in_danger(action)):
            action.events.append(("", Interrupted(action.now.clock - begin.clock, danger)))
            break
    for who in action.living() if action.now.clock >= target else ():
        if who.profile.id in gains:
            give_back(who, gains[who.profile.id])
    if untested:
        action.events.append(("", Untested(tuple(untested))))
    if action.now.clock - begin.clock >= _PAUSE:
        action.now = action.now._replace(begun=action.now.round)
        stop_fighting(action)
        for who in action.living():
            _end_passing_states(who)


def _jump_to_next_timer(action: Action, begin: Now, target: int) -> None:
    """Go on to the next second at which an effect starts or ends, or else to the `target`."""
    timers = [effect.timer for who in action.living() for effect in who.victim.running if effect.timer]
    rounds = [timer.last + 1 for timer in timers if timer.last is not None]
    rounds += [timer.first for timer in timers if timer.first > action.now.round]
    stops = [begin.clock + (number - begin.round) * begin.round_length for number in rounds]
    stops += [timer.ends for timer in timers if timer.ends is not None]
    clock = max(min([target, *stops]), action.now.clock + 1)
    action.now = action.now._replace(clock=clock, round=begin.round + (clock - begin.clock) // begin.round_length)
    for who in action.living():
        expire(who, action.now.round - 1)
        end_by_state(who)


def _begun(who: Draft) -> list[Effect]:
    return [effect for effect in who.victim.running if effect.timer and effect.timer.first <= who.now.round]


def _is_urgent(effect: Effect) -> bool:
    """Whether every round counts. A countdown by the clock, such as one of days, is not so urgent."""
    return effect.traits.bleeds or (effect.traits.fate == "dying" and (effect.timer and effect.timer.ends) is None)


def _in_danger(action: Action) -> tuple[str, ...]:
    """Those of the party for whom time must not be skipped. Nobody waits for a foe."""
    party = (who for who in action.living() if who.profile.side == "party")
    return tuple(who.profile.name for who in party if any(map(_is_urgent, _begun(who))))


def _testing(action: Action) -> tuple[list[str], bool]:
    """Who needs rounds played, for tests, blood loss or an ending, and whether a question of such a test is open."""

    def needs_rounds(who: Draft, effect: Effect) -> bool:
        return effect.traits.bleeds or ends_with_a_round(effect) or can_repeat(who.now, who.victim, effect)

    names, waiting = [], False
    for who in action.living():
        if carriers := {effect.id for effect in _begun(who) if needs_rounds(who, effect)}:
            names.append(who.profile.name)
            waiting = waiting or any(asked.origin.carrier in carriers for asked in who.victim.asked)
    return names, waiting


def _is_free_to_retry(step: Step) -> bool:
    """Whether it is a test that costs nothing to fail, and brings no more than some rounds if it is passed."""
    return (
        isinstance(step, TakeTest)
        and not (step.fail.steps or step.fail_badly.steps)
        and all(
            isinstance(one, Stop) or (isinstance(one, Timed) and one.for_ and one.for_.unit == "rounds")
            for one in step.pass_.steps
        )
    )


def _end_passing_states(who: Draft) -> None:
    """End what surely passes in a rest, though a number is lacking to say just when."""

    def passes_soon(effect: Effect) -> bool:
        if effect.timing.until == "passed" and can_repeat(who.now, who.victim, effect):
            return all(map(_is_free_to_retry, effect.does.triggers["round-end"].steps.steps))
        return effect.does.unknown and effect.does.unit in {"seconds", "segments", "rounds"}

    over = [effect for effect in who.victim.in_force(who.now) if passes_soon(effect) and not _is_urgent(effect)]
    for effect in over:
        drop_questions(who, effect)
    end_effects(who, over)


def end_fight_for(who: Draft, newer: int = 0) -> None:
    """The fight ends for the effects with an id above `newer`."""
    effects = [effect for effect in who.victim.effects if effect.id > newer]
    if not who.victim.deaths:
        reach(who, "fight-end", effects)
    for effect in effects:  # Of the dead too, or a cancelled death would bring these back.
        if "fight-end" in effect.timing.ends_at:
            who.drop(effect.id)


def stop_fighting(action: Action) -> None:
    for who in action.drafts:
        end_fight_for(who)


end_combat = for_all(stop_fighting)
