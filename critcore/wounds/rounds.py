"""The passing of time: the end of a round, and longer skips."""

from collections.abc import Mapping

from critcore.dice.formula import Formula
from critcore.engine.effects import Effect, Words
from critcore.engine.interpreter import start
from critcore.engine.resolution import Resolution
from critcore.engine.state import Context, Die
from critcore.engine.supply import Lacking
from critcore.errors import CritError, listed
from critcore.rules.declarations import Traits
from critcore.rules.resources import ending, standard_effects
from critcore.rules.steps import Block, Step, Stop, TakeTest, Timed, Trigger
from critcore.values import Frozen
from critcore.wounds.applying import add_effect, drop_questions, end_effect, end_effects, lose, run_trigger
from critcore.wounds.draft import Action, Draft, for_all
from critcore.wounds.events import Bled, Changed, Interrupted, TimedOut, Untested
from critcore.wounds.pool import give_back
from critcore.wounds.repeated_questions import fold_repeats
from critcore.wounds.stats import affects_rolls, victim_inputs
from critcore.wounds.treatment import recover_if_mended
from critcore.wounds.victim import Now, Victim

_TESTED_ROUNDS = 20  # Of one skip.
_PAUSE = 600  # Seconds, from which on a skip is a rest: the fight is over, and rounds count from 1 again.
_LAST_SECOND = 10**14  # JavaScript, which stores fights, rounds whole numbers not far above this.
_DEATH = Effect("death", Traits(fate="dead"), Words(standard_effects()["effects"]["death"]["says"]))


def _end_round(action: Action) -> None:
    """Repeated tests, then timers and countdowns, and blood loss last."""
    now = action.now = action.now._replace(clock=action.now.clock + action.now.round_length)
    restless = [who for who in action.living() if who.victim.running]
    for who in restless:
        for effect in who.victim.running:
            is_due = repeats(now, who.victim, effect) and effect.timer and effect.timer.tick <= now.round
            if is_due and who.present(effect) and not who.victim.deaths:
                run_trigger(who, effect, "each-round")
                fold_repeats(who, effect)
        expire(who, now.round)
    for who in restless:
        if bleeding_due(now, who.victim) and not who.victim.deaths:
            lose(who, bleed(who), overflows=True)
    action.now = action.now._replace(round=now.round + 1)


end_round = for_all(_end_round)


def _lays_low(effect: Effect) -> bool:
    return effect.traits.senseless or effect.traits.grounded


def repeats(now: Now, victim: Victim, effect: Effect) -> bool:
    """Whether an effect has steps for each round that the victim is in a state to take."""
    if "each-round" not in effect.later:
        return False
    others = (
        [other.traits for other in victim.in_force(now, _lays_low)]
        if effect.traits.awake or effect.traits.upright
        else []
    )
    if effect.traits.awake and any(other.senseless for other in others):
        return False
    # Two wounds that each call for a test to rise must not wait for each other.
    rising = effect.traits.grounded
    return not (effect.traits.upright and any(other.grounded and not (rising and other.upright) for other in others))


def expire(who: Draft, round_over: int, newer: int = 0, *, may_kill: bool = True) -> None:
    """End the effects whose time is up, of those with an id above `newer`."""
    clock = who.now.clock
    over = [
        effect
        for effect in who.victim.running
        if effect.id > newer
        and (may_kill or not effect.traits.fatal)
        and (timer := effect.timer)
        and ((timer.last is not None and timer.last <= round_over) or (timer.ends is not None and timer.ends <= clock))
    ]
    if not over or who.victim.deaths:
        return
    if fatal := [effect for effect in over if effect.traits.fatal]:
        who.tell(TimedOut(who.victim.injury_of(fatal[0])))
        for effect in fatal:
            who.drop(effect.id)
            # What the row does to a survivor waits with the death, in case that is cancelled.
            later = Frozen[Trigger, Block]({when: block for when, block in effect.later.items() if when == "on-end"})
            if later or effect is fatal[0]:
                death = _DEATH._replace(wound=effect.wound, later=later, scope=effect.scope)
                add_effect(who, death, who.origin(effect))
        return
    who.tell(Changed("ended", tuple(over)))
    for effect in over:
        if who.present(effect):
            run_trigger(who, effect, "time-up")
        end_effect(who, effect)
        recover_if_mended(who, effect.wound)


def bleeding_due(now: Now, victim: Victim) -> list[Effect]:
    """The sources of this round's blood loss, unless a hit has already been combined with it."""
    running = () if victim.profile.bled == now.round else victim.running
    return [one for one in running if one.traits.bleeds and one.timer and one.timer.tick <= now.round]


def bleed(who: Draft) -> int:
    """Roll and add up this round's blood loss."""
    total, dice, sources = 0, list[Die](), bleeding_due(who.now, who.victim)
    for effect in sources:
        amount = effect.amount
        if isinstance(amount, Formula) and (resolution := _roll_rate(who, effect, amount)):
            amount = resolution.values["bleeding"]
            dice += resolution.dice
        if isinstance(amount, int):
            total += max(amount, 0)
        else:
            who.tell(Changed("unknown", (effect,)))
    if total:
        who.tell(Bled(total, tuple(sources), tuple(dice)))
    who.put(who.profile._replace(bled=who.now.round))
    return total


def _roll_rate(who: Draft, effect: Effect, rate: Formula) -> Resolution | None:
    """None if the rate needs a number that is not known."""
    now = who.now
    system = now.rules(effect.rules) if rate.names else now.system
    known = victim_inputs(now, who.victim, system, who.victim.in_force(now, affects_rolls)) if rate.names else {}
    if any(name not in known for name in rate.names):
        return None
    try:
        block = Block([{"let": "bleeding", "value": rate.text}], f"bleeding-{effect.id}")
        return who.play(Context(system, Frozen(known)), start(block))
    except Lacking as lacking:
        injury = who.victim.injury_of(effect)
        lacking.bleeding, lacking.wound = effect, injury.title if injury else ""
        raise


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
    """Who has repeated tests to take or blood to lose, and whether a question of such a test is open."""
    names, waiting = [], False
    for who in action.living():
        if carriers := {one.id for one in _begun(who) if one.traits.bleeds or repeats(action.now, who.victim, one)}:
            names.append(who.profile.name)
            waiting = waiting or any(asked.origin.carrier in carriers for asked in who.victim.asked)
    return names, waiting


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
    begin, length = action.now, action.now.round_length
    target, tested = begin.clock + seconds, 0
    untested: dict[str, None] = {}
    if target > _LAST_SECOND:
        raise CritError("That is more time than a fight can count. Skip less.")
    while action.now.clock < target:
        names, waiting = _testing(action)
        whole_round = action.now.clock + length <= target
        if names and whole_round and not waiting and tested < _TESTED_ROUNDS:
            _end_round(action)
            tested += 1
        else:
            untested |= dict.fromkeys(names if whole_round else ())
            timers = [effect.timer for who in action.living() for effect in who.victim.running if effect.timer]
            rounds = [timer.last + 1 for timer in timers if timer.last is not None]
            rounds += [timer.first for timer in timers if timer.first > action.now.round]
            moments = [begin.clock + (number - begin.round) * length for number in rounds]
            moments += [timer.ends for timer in timers if timer.ends is not None]
            clock = max(min([target, *moments]), action.now.clock + 1)
            action.now = action.now._replace(clock=clock, round=begin.round + (clock - begin.clock) // length)
            for who in action.living():
                expire(who, action.now.round - 1)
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
        if effect.until == "passed" and repeats(who.now, who.victim, effect):
            return all(map(_is_free_to_retry, effect.later["each-round"].steps))
        return effect.unknown and effect.unit in {"seconds", "segments", "rounds"}

    over = [effect for effect in who.victim.in_force(who.now) if passes_soon(effect) and not _is_urgent(effect)]
    for effect in over:
        drop_questions(who, effect)
    end_effects(who, over)


def end_with_fight(who: Draft, newer: int = 0) -> None:
    """End what lasts only for the fight, of the effects with an id above `newer`."""
    over = [one for one in who.victim.effects if one.id > newer and "combat" in ending(one.until).on]
    if not who.victim.deaths:
        end_effects(who, over)
    for effect in over:  # The dead too, or a cancelled death would bring these back.
        who.drop(effect.id)


def stop_fighting(action: Action) -> None:
    for who in action.drafts:
        end_with_fight(who)


end_combat = for_all(stop_fighting)
