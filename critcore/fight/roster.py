"""Who is in a fight, with what numbers, and their plain losses and gains."""

from critcore.engine.supply import Supply
from critcore.fight import lookup
from critcore.fight.scene import Scene
from critcore.rules.fields import whole
from critcore.stored import saved_fight
from critcore.text.fight.stat_blocks import read_profile
from critcore.values import Given, Side
from critcore.wounds import pool
from critcore.wounds.draft import Done
from critcore.wounds.victim import Profile, Victim


class Roster:
    """The part of `Fight` that rolls no dice and knows no wounds."""

    scene: Scene

    def add(
        self,
        name: str,
        stats: Given = None,
        *,
        side: Side = "party",
        count: int = 1,
        profile: str = "",
        sudden_death: bool = False,
    ) -> None:
        """Add a combatant, or several alike, with whatever numbers are known. `stats` win over a printed `profile`."""
        now, names = self.scene.now, lookup.new_names(self.scene, name, count)
        model = self._edited(Victim(Profile(0, "")), stats, profile, side, sudden_death)
        added = tuple(Victim(model._replace(id=at, name=one)) for at, one in enumerate(names, now.last_id + 1))
        text = f"{names[0]} joins" if len(names) == 1 else f"{names[0]} to {names[-1].rpartition(' ')[2]} join"
        self.scene.record(text, Done(now._replace(last_id=now.last_id + len(names)), added, (), None))

    def edit(
        self,
        name: str,
        stats: Given = None,
        *,
        rename: str | None = None,
        side: Side | None = None,
        profile: str = "",
        sudden_death: bool | None = None,
    ) -> None:
        who = self.scene.victim(name)
        edited = self._edited(who, stats, profile, side, sudden_death)
        if rename is not None:
            edited = edited._replace(name=lookup.free_name(self.scene, rename, who))
        done = Done(self.scene.now, (who._replace(profile=edited),), (), None)
        self.scene.record(f"{who.profile.name} is edited", done)

    def _edited(self, who: Victim, stats: Given, profile: str, side: object, sudden_death: object) -> Profile:
        now = self.scene.now
        for given in (pool.as_full(now.system, read_profile(now.system, profile or "")), stats):
            (who,) = pool.edit(now, who, Supply(), given).victims
        return lookup.placed(now, who.profile, side, sudden_death)

    def damage(self, name: str, amount: int) -> None:
        """Take a loss that brings no critical, after Toughness and armour. The pool stops at 0."""
        who, now, amount = self.scene.victim(name), self.scene.now, whole("amount", amount, 0, label="Damage")
        self.scene.record(f"{who.profile.name} takes {amount} damage", pool.damage(now, who, Supply(), amount))

    def restore(self, name: str, amount: int) -> None:
        """Give some of the pool back, never past its maximum."""
        who, amount = self.scene.victim(name), whole("amount", amount, 0)
        self.scene.record(f"{who.profile.name} recovers", pool.restore(self.scene.now, who, Supply(), amount))

    def remove(self, name: str) -> None:
        number, name = self.scene.victim(name).profile[:2]
        leaving = saved_fight.Change(number, "combatants", str(number), None)
        self.scene.record(f"{name} leaves", Done(self.scene.now, (), (), None), [leaving])
