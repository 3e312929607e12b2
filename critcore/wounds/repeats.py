"""Steps that an effect repeats each round. A question that they ask again is kept once, and counted."""

from critcore.engine.effects import Effect
from critcore.wounds.draft import Draft
from critcore.wounds.phase_reads import Reads
from critcore.wounds.state_endings import is_grounded
from critcore.wounds.stats import is_senseless
from critcore.wounds.victim import Now, Question, Victim, has_repeats


def _is_held_down(effect: Effect) -> bool:
    """Whether it keeps the victim on the ground, and is no attempt to rise."""
    return effect.traits.grounded and not effect.traits.upright


READS = Reads(whole=(has_repeats,), states=(is_senseless, is_grounded, _is_held_down))


def can_repeat(now: Now, victim: Victim, effect: Effect) -> bool:
    """Whether an effect has steps for each round that the victim is in a state to take."""
    if not has_repeats(effect) or (effect.traits.awake and victim.in_force(now, is_senseless)):
        return False
    grounded = victim.in_force(now, is_grounded) if effect.traits.upright else []
    # Two wounds that each call for a test to rise must not wait for each other.
    return not any(map(_is_held_down, grounded) if effect.traits.grounded else grounded)


def _is_alike(one: Question, other: Question) -> bool:
    """Whether one answer would do the same to either. One with dice or assumed effects of its own is never so."""

    def steps(asked: Question) -> list[object]:
        return [(resume.waiting.block.data, resume.waiting.scope.values) for resume in asked.resumes]

    is_plain = not any(resume.assumed or resume.waiting.dice for resume in (*one.resumes, *other.resumes))
    return is_plain and (one.name, one.origin.price, steps(one)) == (other.name, other.origin.price, steps(other))


def fold_questions(who: Draft) -> None:
    """Count the like questions of each repeating effect under the oldest of them."""
    for carrier in filter(has_repeats, who.victim.running) if who.victim.questions else ():
        kept: list[Question] = []
        for asked in [one for one in who.victim.questions if one.origin.carrier == carrier.id]:
            at = next((at for at, first in enumerate(kept) if _is_alike(first, asked)), None)
            if at is None:
                kept.append(asked)
            else:
                kept[at] = kept[at]._replace(due=kept[at].due + asked.due)
                who.put(kept[at])
                who.drop(asked.id)


def unfold_question(who: Draft, asked: Question) -> None:
    """Before a question is answered, set aside the other times that it is due, and whatever shares its steps."""
    kin = [one for one in who.victim.questions if one.run == asked.run and one.due > 1]
    run = who.action.new_id() if kin else 0
    for one in kin:
        origin = one.origin._replace(
            round=one.origin.round + 1, clock=one.origin.clock + who.now.round_length, since=run
        )
        who.put(one._replace(id=who.action.new_id(), run=run, origin=origin, due=one.due - 1))
        who.put(one._replace(due=1))
