"""Parts of the body that are lost: a later hit cannot harm them, and a lost limb takes its wounds with it."""

from collections.abc import Sequence

from critcore.engine.effects import Effect, at_once
from critcore.engine.new_effects import note_of
from critcore.engine.resolution import Resolution, Thrown
from critcore.engine.state import Die, Scope
from critcore.engine.step_events import Landed, Noted
from critcore.rules.resources import goes_with, standard_effects
from critcore.rules.steps import Apply, Choose, Note
from critcore.wounds.draft import Draft
from critcore.wounds.phase_reads import Reads
from critcore.wounds.victim import Victim

_TITLE = "Old wound struck"
_USELESS = 1  # The `price` of a plain failure in treatment, which ruins a limb but leaves it on.

READS = Reads(whole=(lambda effect: effect.traits.severs,), removes=(lambda effect: effect.does.part,))


def _is_loss(effect: Effect) -> object:
    return effect.traits.severs and effect.timer and not effect.source.open


def losses_of(victim: Victim) -> tuple[Effect, ...]:
    return victim.where(_is_loss)


def _takes(loss: Effect, effect: Effect) -> bool:
    """Whether a loss takes an effect's part. With no side known, that is sure only within one wound."""
    same_limb = loss.does.side == effect.does.side and (bool(loss.does.side) or loss.wound == effect.wound)
    return same_limb and goes_with(effect.does.part, loss.does.part)


def _new_losses(effects: Sequence[Effect]) -> list[Effect]:
    return [one for one in at_once(effects) if one.traits.severs and not one.source.open]


def sever(who: Draft, new: Sequence[Effect]) -> None:
    """Remove the effects on the parts that some new effects sever.

    So no limb is paid for twice, and no lost bone sets badly.
    """
    for loss in _new_losses(new):
        for effect in who.victim.effects:
            if _takes(loss, effect):
                who.drop(effect.id)


def _remaining(losses: Sequence[Effect], effect: Effect) -> int | None:
    """How many are left of what an effect takes, such as the fingers of a hand. None if those are not counted."""
    total: int | None = standard_effects()["counts"].get(effect.does.part)
    if not total or not effect.traits.severs:
        return None
    lost = sum(
        one.whole or 1
        for one in losses
        if one.does.part == effect.does.part and effect.does.side in {"", one.does.side}
    )
    return max(((total + 1) // 2 if effect.does.side else total) - lost, 0)


def to_the_other_side(resolution: Resolution, losses: Sequence[Effect]) -> tuple[Die, ...]:
    """The dice, where one that picks between two eyes picks the one that is left."""
    turned: dict[str, int | str] = {}
    for thrown in (event for event in resolution.story if isinstance(event, Thrown)):
        step = thrown.request.step
        if isinstance(step, Choose) and step.choose == "side" and not step.ask:
            for effect in resolution.effects:
                if effect.source.place.startswith(step.where) and _remaining(losses, effect) == 0:
                    sides = (
                        side
                        for side in step.from_
                        if _remaining(losses, effect._replace(does=effect.does._replace(side=side)))
                    )
                    turned[thrown.die.key] = next(sides, thrown.die.value)
    return tuple(die._replace(value=turned.get(die.key, die.value)) for die in resolution.dice)


def without_lost_parts(resolution: Resolution, losses: Sequence[Effect], wound: int | None, price: int) -> Resolution:
    """A resolution in which nothing is said or kept of a part that is gone. `wound` and `price` are its origin's."""

    def placed(effect: Effect) -> Effect:
        return effect._replace(
            source=effect.source._replace(wound=wound if effect.source.row is None else None, price=price)
        )

    new = [one for one in _new_losses([*map(placed, resolution.effects)]) if _takes_more(one, losses)]
    standing = [old for old in losses if not any(_takes(one, old) for one in new)]

    def why_not(effect: Effect) -> str:
        """Why an effect cannot happen, if it cannot. Nothing is in a lost hand, even as the arm is lost too."""
        for loss in losses if effect.traits.instant else standing:
            if _takes(loss, placed(effect)):
                return f"An earlier wound has cost the {loss.does.side or 'wounded'} {loss.does.part} already."
        return (
            f"Earlier wounds have left no {effect.does.part} to lose there." if _remaining(losses, effect) == 0 else ""
        )

    def rows_without(some: Sequence[Effect]) -> set[int | None]:
        return {one.source.row for one in some} - {one.source.row for one in some if not why_not(one)}

    harms = [one for one in resolution.effects if one.does.part and not one.traits.instant]
    missed = rows_without(resolution.effects) | rows_without(harms) | rows_without(_new_losses(harms))
    authors = {one.source.row for one in resolution.effects if one.is_in_authors_words}

    def kept(effects: Sequence[Effect]) -> list[Effect]:
        """The effects that can still happen. A row that finds nothing to take hurts, but leaves nothing lasting."""
        return [
            _counted(one, resolution.effects, losses)
            for one in effects
            if not why_not(one) and not (one.source.row in missed - authors and _follows_from_part(one))
        ]

    titled = [resolution.rows[row] for row in missed - authors if row is not None]
    reasons = dict.fromkeys(filter(None, map(why_not, resolution.effects)))
    notes = [note_of(resolution.context, Noted(Note({"note": reason}), Scope())) for reason in reasons]

    def renamed(landed: Landed) -> Landed:
        return landed._replace(named=_TITLE) if landed in titled else landed

    story = [
        kept(event) if isinstance(event, list) else renamed(event) if isinstance(event, Landed) else event
        for event in resolution.story
    ]
    return resolution._replace(
        story=tuple(event for event in (*story, *([note] for note in notes)) if event != []),
        rows=tuple(map(renamed, resolution.rows)),
        effects=(*kept(resolution.effects), *notes),
    )


def _takes_more(new: Effect, losses: Sequence[Effect]) -> bool:
    """Whether a loss takes anything that is still there, as it does where a useless hand is cut off."""
    return all(
        old.does.part == new.does.part and old.source.price == _USELESS != new.source.price
        for old in losses
        if _takes(old, new)
    )


def _follows_from_part(effect: Effect) -> bool:
    return effect.traits.permanent or effect.traits.noted or effect.traits.wants_treatment


def _step_of(effect: Effect) -> Apply | None:
    return effect.cause.member.step if effect.cause and effect.cause.member else None


def _counted(effect: Effect, effects: Sequence[Effect], losses: Sequence[Effect]) -> Effect:
    """A loss of no more fingers than are left, and a cost `per` finger for just those."""
    cause, step = effect.cause, _step_of(effect)
    if not cause or not step or not cause.member or not cause.member.amount:
        return effect
    sources = (
        one for one in effects if one.source.row == effect.source.row and (its := _step_of(one)) and its.as_ == step.per
    )
    source = next(sources, effect) if step.per else effect
    left = _remaining(losses, source)
    # Where a body has but one of the part, the amount is of something else, such as teeth.
    is_single = standard_effects()["counts"].get(source.does.part) == 1
    if left is None or source.whole <= left or is_single:
        return effect
    amount = effect.whole * left // source.whole
    member = cause.member._replace(amount=cause.member.amount._replace(number=amount))
    return effect.with_amount(amount)._replace(text=effect.text._replace(words=cause._replace(member=member)))
