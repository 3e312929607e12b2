"""A fight's present state, read from and written to its ledger: the clock, the rules and the combatants."""

from typing import Any

from critcore.errors import CritError, listed, quoted
from critcore.fight.ledger import Ledger
from critcore.record import Json
from critcore.rules.catalog import is_built_in, load_system
from critcore.rules.model import System


def _in_order(section: Any) -> list[Json]:
    return sorted(section.values(), key=lambda entry: entry["id"])


class Scene:
    """Everyone and everything in a fight. `setup` holds what never changes: its system and first round length."""

    def __init__(self, ledger: Ledger, setup: Json) -> None:
        self.ledger = ledger
        self.setup = setup
        self._own: dict[int, tuple[Json, System]] = {}

    @property
    def system(self) -> System:
        return self.rules(self.setup["system"])

    @property
    def round(self) -> int:
        return int(self.ledger.section("fight").get("round", 1))

    @property
    def clock(self) -> int:
        """Seconds from the start of the fight to the start of this round."""
        return int(self.ledger.section("fight").get("clock", 0))

    @property
    def round_length(self) -> int:
        return int(self.ledger.section("fight").get("round_length", self.setup["round_length"]))

    def new_id(self) -> int:
        number: int = self.ledger.section("fight").get("ids", 0) + 1
        self.ledger.put("fight", "ids", number)
        return number

    def rules(self, key: str) -> System:
        """A system by the key that `keep_rules` gave it."""
        data = self.ledger.section("rules").get(key) or (
            self.setup.get("rules") if key == self.setup["system"] else None
        )
        if not data:
            return load_system(key)
        if id(data) not in self._own:
            from critcore.rules.load import from_data

            self._own[id(data)] = (data, from_data(data, "the fight's own tables"))
        return self._own[id(data)][1]

    def keep_rules(self, system: System) -> str:
        """A key for a system. Users' own tables are copied into the fight, so that it opens without them."""
        if is_built_in(system):
            return system.id
        key = f"own:{system.id}"
        kept = self.ledger.section("rules").get(key) or (
            self.setup.get("rules") if key == self.setup["system"] else None
        )
        if kept is not system.data and kept != system.data:
            kept = system.data
            self.ledger.put("rules", key, kept)
        self._own[id(kept)] = (kept, system)
        return key

    def combatants(self) -> list["Combatant"]:
        return [Combatant(self, profile["id"]) for profile in _in_order(self.ledger.section("combatants"))]

    def find(self, name: str) -> "Combatant | None":
        wanted = " ".join(str(name).split()).casefold()
        profiles = self.ledger.section("combatants").values()
        return next((Combatant(self, one["id"]) for one in profiles if one["name"].casefold() == wanted), None)

    def combatant(self, name: str) -> "Combatant":
        found = self.find(name)
        if not found:
            names = listed(one.name for one in self.combatants())
            raise CritError(
                f"No one in the fight is called {quoted(name)}. " + (f"Choose {names}." if names else "Add them first.")
            )
        return found


class Combatant:
    """One combatant's profile, and their wounds, effects and questions, each with an `id`."""

    def __init__(self, scene: Scene, number: int) -> None:
        self.scene = scene
        self.id = number

    @property
    def profile(self) -> Json:
        """`name`, `stats` as entered, the pool `left` (None if unknown), all that was `lost`, and `criticals` taken."""
        profile: Json = self.scene.ledger.section("combatants")[str(self.id)]
        return profile

    @property
    def name(self) -> str:
        return str(self.profile["name"])

    def update(self, **changes: Any) -> None:
        self.scene.ledger.put("combatants", str(self.id), self.profile | changes)

    def tell(self, *lines: str) -> None:
        self.scene.ledger.tell(*(f"{self.name}: {line}" for line in lines))

    def all(self, what: str) -> list[Json]:
        """The "wounds", "effects" or "questions", oldest first."""
        return _in_order(self.scene.ledger.section(f"{self.id}/{what}"))

    def get(self, what: str, number: Any) -> Json | None:
        return self.scene.ledger.section(f"{self.id}/{what}").get(str(number))

    def need(self, what: str, number: Any) -> Json:
        found = self.get(what, number)
        if not found:
            ids = listed(entry["id"] for entry in self.all(what))
            raise CritError(f"{self.name} has no {what[:-1]} {quoted(number)}." + (f" Choose {ids}." if ids else ""))
        return found

    def put(self, what: str, entry: Json) -> None:
        self.scene.ledger.put(f"{self.id}/{what}", str(entry["id"]), entry)

    def drop(self, what: str, entry: Json) -> None:
        self.scene.ledger.put(f"{self.id}/{what}", str(entry["id"]), None)

    def in_force(self, round_number: int | None = None) -> list[Json]:
        """The effects that hold now, or in a later round if nothing else happens."""
        scene = self.scene
        when = scene.round if round_number is None else round_number
        clock = scene.clock + (when - scene.round) * scene.round_length
        return [
            effect
            for effect in self.all("effects")
            if effect.get("first", when + 1) <= when
            and (round_number is None or (effect.get("last", when) >= when and effect.get("ends", clock + 1) > clock))
        ]

    @property
    def is_dead(self) -> bool:
        return any(effect.get("fate") == "dead" and "first" in effect for effect in self.all("effects"))
