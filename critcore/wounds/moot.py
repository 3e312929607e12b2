"""Effects that hang on being up or down, and go without a sequel once other effects have made them pointless."""

from critcore.engine.effects import Effect, holds_still
from critcore.rules.resources import ending
from critcore.wounds.draft import Draft
from critcore.wounds.events import Changed
from critcore.wounds.stats import affects_rolls


def _hangs_on_others(effect: Effect) -> bool:
    return effect.traits.mobile or "risen" in ending(effect.until).on


def settle(who: Draft) -> None:
    """End what lasts until a wound lets the victim rise, and the flight of one held fast for more than some rounds."""
    over = [
        one
        for one in who.victim.where(_hangs_on_others)
        if (one.traits.mobile and _is_stranded(who))
        or (
            "risen" in ending(one.until).on
            and not any(other.traits.grounded and other.timer for other in who.victim.effects_of(one.wound))
        )
    ]
    if over:
        who.tell(Changed("ended", tuple(over)))
    for effect in over:
        who.drop(effect.id)


def _is_stranded(who: Draft) -> bool:
    return holds_still(
        one for one in who.victim.in_force(who.now, affects_rolls) if one.timer and one.timer.last is None
    )
