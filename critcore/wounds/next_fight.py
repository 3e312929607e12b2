"""Carrying victims from one fight into the next."""

from critcore.engine.effects import Effect
from critcore.wounds.draft import Action, for_all
from critcore.wounds.repeated_questions import fold_repeats
from critcore.wounds.rounds import stop_fighting
from critcore.wounds.victim import Question


@for_all
def carry_on(action: Action, fight: str) -> None:
    """End what lasts for the fight with a name, and count rounds from 1 again. The clock runs on.

    What was gained once in that fight, such as points for the character sheet, stays in its aftermath.
    """
    stop_fighting(action)
    now = action.now
    by = now.round - 1
    action.now = now._replace(round=1, begun=1)
    for who in action.drafts:
        for effect in who.victim.effects:
            fold_repeats(who, effect)
        profile, injuries, effects, questions = who.victim
        who.victim = who.victim._replace(
            profile=profile._replace(criticals=0, reprieves=0, bled=None),
            injuries=tuple(one._replace(fight=one.fight or fight) for one in injuries),
            effects=tuple(_earlier(one, by) for one in effects if not one.traits.instant),
            questions=tuple(_asked_earlier(one, by) for one in questions),
        )


def _earlier(effect: Effect, by: int) -> Effect:
    if not (timer := effect.timer):
        return effect
    last = None if timer.last is None else timer.last - by
    return effect._replace(timer=timer._replace(first=timer.first - by, tick=timer.tick - by, last=last))


def _asked_earlier(asked: Question, by: int) -> Question:
    return asked._replace(origin=asked.origin._replace(round=asked.origin.round - by))
