"""All that the bridge keeps between calls."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from critcore.catalog import load_system
from critcore.errors import CritError
from critcore.rules.system import System
from critcore.values import Json

if TYPE_CHECKING:
    from critcore.chances.roll.query import OddsQuery
    from critcore.chances.rounds.forecast import Outlook
    from critcore.fight.fight import Fight
    from critcore.rules.fitting import Fit

OWN = "my:"
T = TypeVar("T")


class Desk:
    def __init__(self) -> None:
        self.own: dict[str, System] = {}
        """The user's own systems that the page has handed over, by their keys."""
        self.open_fight: Fight | None = None
        self.queries: dict[tuple[System, object], OddsQuery] = {}
        """The last odds that were asked for, finished or not, oldest first."""
        self.outlooks: dict[str, tuple[object, Outlook]] = {}
        """The same for some combatants' rounds to come, each with the state that it is about."""
        self._house: dict[str, list[Json]] = {}
        self._fits: dict[str, Fit] = {}
        self._readings: dict[str, tuple[object, Any]] = {}

    def reading(self, key: str, texts: object, read: Callable[[], T]) -> T:
        """What was last read for a preview, unless its `texts` have changed."""
        if key not in self._readings or self._readings[key][0] != texts:
            self._readings[key] = texts, read()
        found: T = self._readings[key][1]
        return found

    def system(self, key: str) -> System:
        """One of the user's own systems, or a built-in one with this browser's house rules on it."""
        if not key.startswith(OWN):
            return self.fit(key).system if key in self._house else load_system(key)
        if key not in self.own:
            raise CritError("These tables are no longer in this browser. Reload the page.")
        return self.own[key]

    def set_house_rules(self, patches: list[Json]) -> None:
        """A system whose patches are as they were stays the same object."""
        house: dict[str, list[Json]] = {}
        for patch in patches:
            house.setdefault(str(patch.get("extends")).strip().lower(), []).append(patch)
        self._fits = {key: fit for key, fit in self._fits.items() if house.get(key) == self._house.get(key)}
        self._house = house

    def fit(self, key: str) -> "Fit":
        from critcore.rules.fitting import fit

        if key not in self._fits:
            self._fits[key] = fit(load_system(key), self._house.get(key, ()))
        return self._fits[key]

    @property
    def fight(self) -> "Fight":
        if not self.open_fight:
            raise CritError("No fight is open. Reload the page.")
        return self.open_fight
