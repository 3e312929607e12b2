"""Set a combatant's numbers, and take from or add to their pool of Wounds or hit points."""

from collections.abc import Mapping

from critcore.errors import CritError, listed, quoted
from critcore.rules.fields import canonical, whole
from critcore.rules.system import System
from critcore.values import Frozen, Given, Value
from critcore.wounds.applying import lose
from critcore.wounds.draft import Draft, for_one
from critcore.wounds.events import Restored
from critcore.wounds.stats import current_stats, pool_of, victim_fields
from critcore.wounds.victim import Now, Profile, Victim

MAXIMUM = "maximum"


def full_score(system: System, profile: Profile) -> int | None:
    """The pool before any wound."""
    entered = profile.stats.get(pool_of(system))
    return None if entered is None else max(profile.maximum or 0, int(entered))


def maximum_of(now: Now, victim: Victim) -> int | None:
    """The most that the pool can hold now, which a wound may have lowered."""
    pool, full = pool_of(now.system), full_score(now.system, victim.profile)
    if full is None:
        return None
    whole_pool = Victim(victim.profile._replace(stats=Frozen({pool: full})))
    return int(current_stats(now.system, whole_pool, victim.in_force(now))[pool])


def _damage(system: System, profile: Profile) -> int | None:
    """The damage that accounts for what is left. None if that was typed in, or a critical took it all."""
    full, left = full_score(system, profile), profile.left
    if left is None:
        return profile.lost
    if full is None:
        return None
    is_emptied = not left and system.fight.empties and profile.criticals
    return profile.lost if left == max(full - profile.lost, 0) and not is_emptied else 0 if left >= full else None


def with_maximum(system: System, profile: Profile, value: object) -> Profile:
    """With another full score. Damage counts against it, whichever of the two was given first."""
    pool, damage = pool_of(system), _damage(system, profile)
    field = victim_fields(system)[pool]
    full = whole(MAXIMUM, value, field.min or 0, field.max, "Maximum")
    profile = profile._replace(stats=Frozen(profile.stats | {pool: full}), maximum=None)
    if damage is None:
        return profile._replace(left=min(profile.left or 0, full))
    return profile._replace(left=max(full - damage, 0), lost=damage, over=max(damage - full, 0))


def with_left(system: System, profile: Profile, key: str, value: object) -> Profile:
    """With what is left of the pool, given under its name `key`. The full score stays, or follows from the damage."""
    pool, full, stats = pool_of(system), full_score(system, profile), dict(profile.stats)
    field, is_hurt = victim_fields(system)[pool], _damage(system, profile) != 0
    left = whole(pool, value, 0, label=field.title) if is_hurt or full is not None else int(field.read(pool, value))
    profile = profile._replace(over=0 if left else profile.over)
    if full is None and profile.left is not None:
        return profile._replace(left=left)
    # Under a name of its own, such as Body, it is also the full score of someone who is not hurt.
    if full is None or (key != "wounds" and left != profile.left and (not is_hurt or left > full)):
        full = left + (profile.lost if full is None else 0)
        stats[pool] = field.read(pool, full)
    elif key == pool == "wounds" and left != profile.left:
        stats[pool] = field.read(pool, value)
    full = max(full, left)
    lost = min(profile.lost, full - left) if left else profile.lost
    return profile._replace(stats=Frozen(stats), left=left, maximum=full, lost=lost)


def _without(system: System, profile: Profile, key: str) -> Profile:
    """With the full score unknown, or what is left too. What has been lost is still counted."""
    damage, full = _damage(system, profile), full_score(system, profile)
    stats = Frozen({name: value for name, value in profile.stats.items() if name != pool_of(system)})
    cleared = profile._replace(stats=stats, maximum=None)
    if damage is None and key == MAXIMUM:
        return cleared
    lost = damage if damage is not None else profile.lost if full is None else full - (profile.left or 0)
    return cleared._replace(left=None, lost=lost, over=0)


def _with_pool(system: System, profile: Profile, key: str, value: object) -> Profile:
    if value in (None, ""):
        return _without(system, profile, key)
    return with_maximum(system, profile, value) if key == MAXIMUM else with_left(system, profile, key, value)


def as_full(system: System, scores: Mapping[str, str]) -> dict[str, str]:
    """A printed profile's scores, of which the pool is the full one."""
    return {MAXIMUM if name == pool_of(system) else name: score for name, score in scores.items()}


@for_one
def edit(who: Draft, given: Given) -> None:
    """Set numbers; a blank one becomes unknown. "wounds" stands for the pool, whatever that is called."""
    if not isinstance(given, Mapping | None):
        raise CritError(f"A combatant's numbers must be names with values, not {quoted(given)}.")
    system, profile = who.now.system, who.profile
    fields, pool = victim_fields(system), pool_of(system)
    entries = [(canonical(key), value) for key, value in (given or {}).items()]
    for name, value in sorted(entries, key=lambda entry: (entry[1] not in (None, ""), entry[0] != MAXIMUM)):
        if name in {pool, "wounds"} or (name == MAXIMUM and name not in fields):
            profile = _with_pool(system, profile, name, value)
            continue
        if name not in fields:
            raise CritError(
                f"A combatant in {system.name} has no {quoted(name)}. They may have {listed(fields, 'and')}.",
                on_page=f"{system.name} has changed since this form was made. Reload the page.",
            )
        stats: dict[str, Value] = {key: one for key, one in profile.stats.items() if key != name}
        stats |= {} if value in (None, "") else {name: fields[name].read(name, value)}
        profile = profile._replace(stats=Frozen(stats))
    who.put(profile)


@for_one
def damage(who: Draft, amount: int) -> None:
    """A loss that brings no critical."""
    lose(who, amount)


def give_back(who: Draft, amount: int) -> None:
    """Add to the pool, up to its maximum. Where that is not known, take it off what has been lost."""
    profile, most = who.profile, maximum_of(who.now, who.victim)
    room = profile.lost if profile.left is None else amount if most is None else max(most - profile.left, 0)
    gained = min(amount, room)
    left = None if profile.left is None else profile.left + gained
    lost, full = max(profile.lost - gained, 0), full_score(who.now.system, profile)
    if gained and left and full:  # Damage past the pool is not there to heal.
        lost = min(lost, max(full - left, 0))
    who.put(profile._replace(left=left, lost=lost, over=0 if gained else profile.over))
    if amount:
        who.tell(Restored(gained, left, most))


@for_one
def restore(who: Draft, amount: int) -> None:
    if who.victim.deaths:
        raise CritError(f"{who.profile.name} is dead. Cancel the death first.")
    give_back(who, amount)


def critical_of(now: Now, victim: Victim, amount: int) -> dict[str, Value] | None:
    """The inputs of the critical that an ordinary blow turns into, where a system says that it does."""
    rules, left = now.system.fight, victim.profile.left
    is_past = bool(rules.spills) and left is not None and amount > left and not victim.deaths
    return {rules.spills: amount} if is_past else None
