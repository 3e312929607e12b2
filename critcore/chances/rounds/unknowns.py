"""The answers that an open question may get, and what may hang on one whose answers cannot be listed."""

from collections.abc import Sequence

from critcore.chances.rounds.bearing import IN_TIME, reachable
from critcore.engine.effects import traits_of
from critcore.rules.declarations import Traits
from critcore.rules.steps import Stop, Timed
from critcore.values import FATES
from critcore.wounds.victim import Now, Question, Victim, Wording, find

BLEEDING, PERMANENT = "bleeding", "permanent"
FACTS = (*FATES, BLEEDING, PERMANENT)
_MOST_ANSWERS = 30


def options(now: Now, asked: Question) -> Sequence[object]:
    """There are none for a number that may be nearly anything."""
    words = asked.words
    if asked.kind != "input" and isinstance(words, tuple):
        return [option[0] for option in words.options] if isinstance(words, Wording) else words[1].asked[0][0].words
    field = now.rules(asked.origin.rules).fields.get(asked.name)
    if field and field.min is not None and field.max is not None and field.max - field.min < _MOST_ANSWERS:
        return range(field.min, field.max + 1)
    return list(field.choices) if field else ()


def in_doubt(now: Now, victim: Victim, asked: Question) -> Sequence[str]:
    """The facts that some answer might change. It errs towards naming more."""
    # What is still to run may read whatever the answer brings, so it is in doubt too.
    sources = [(asked.origin.rules, resume.waiting.block) for resume in asked.resumes]
    sources += [(one.rules, one.later[when]) for one in victim.running for when in IN_TIME if when in one.later]
    assumed = (find(victim.effects, one.id) for resume in asked.resumes for one in resume.assumed)
    brought: list[Traits] = [effect.traits for effect in assumed if effect]
    removes = False
    for key, block in sources:
        system = now.rules(key)
        for step in reachable(system, [block]):
            removes = removes or isinstance(step, Stop)
            brought += [traits_of(system, one, step) for one in step.members] if isinstance(step, Timed) else []
    severs = any(one.severs for one in brought)
    brought += [one.traits for one in victim.effects if one.traits.mobile or removes or (severs and one.part)]
    drains = [*brought, *(one.traits for one in victim.effects)] if now.system.fight.overflow.steps else []
    if any(one.fate != "alive" for one in brought) or any(one.bleeds or one.hurts or one.adds_damage for one in drains):
        return FACTS
    return [BLEEDING] * any(one.bleeds for one in brought) + [PERMANENT] * any(one.maims for one in brought)
