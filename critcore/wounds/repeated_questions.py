"""A question that comes again each round is kept once, with the number of times that it is due."""

from critcore.engine.effects import Effect
from critcore.wounds.draft import Draft
from critcore.wounds.victim import Question


def _is_alike(one: Question, other: Question) -> bool:
    """Whether one answer would do the same to either. One with dice or assumed effects of its own is never so."""

    def steps(asked: Question) -> list[object]:
        return [(resume.waiting.block.data, resume.waiting.scope.values) for resume in asked.resumes]

    is_plain = not any(resume.assumed or resume.waiting.dice for resume in (*one.resumes, *other.resumes))
    return is_plain and (one.name, one.origin.price, steps(one)) == (other.name, other.origin.price, steps(other))


def fold_repeats(who: Draft, carrier: Effect) -> None:
    """Count the like questions of an effect's steps under the oldest of them."""
    if "each-round" not in carrier.later:
        return
    kept: list[Question] = []
    for asked in [one for one in who.victim.questions if one.origin.carrier == carrier.id]:
        at = next((at for at, first in enumerate(kept) if _is_alike(first, asked)), None)
        if at is None:
            kept.append(asked)
        else:
            kept[at] = kept[at]._replace(due=kept[at].due + asked.due)
            who.put(kept[at])
            who.drop(asked.id)


def keep_rest(who: Draft, asked: Question) -> None:
    """Before a question is answered, set aside the times that it is still due, and whatever shares its steps."""
    kin = [one for one in who.victim.questions if one.run == asked.run and one.due > 1]
    run = who.action.new_id() if kin else 0
    for one in kin:
        origin = one.origin._replace(
            round=one.origin.round + 1, clock=one.origin.clock + who.now.round_length, since=run
        )
        who.put(one._replace(id=who.action.new_id(), run=run, origin=origin, due=one.due - 1))
        who.put(one._replace(due=1))
