"""The plainest types, which every layer shares."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NoReturn, TypeVar

Json = dict[str, Any]
"""Only at the edges: files, saved data and the bridge."""
Value = int | str | bool
"""What an input, or a name in a formula, may stand for."""
Inputs = Mapping[str, Value]
Lookup = Callable[[str], Value | None]
Given = Mapping[str, object] | None
"""Names with values as a user gave them, not yet checked."""
Fate = Literal["alive", "fleeing", "dying", "dead"]
FATES: tuple[Fate, ...] = ("alive", "fleeing", "dying", "dead")
Side = Literal["party", "foes"]
SIDES: tuple[Side, ...] = ("party", "foes")

K = TypeVar("K")
V = TypeVar("V")


def unchangeable(self: object, *_arguments: object, **_options: object) -> NoReturn:
    raise AttributeError(f"{type(self).__name__} cannot be changed")


class Frozen(dict[K, V]):
    """A dict that cannot be changed, and so can be hashed."""

    __slots__ = ("_hash",)
    _hash: int
    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = unchangeable

    def __hash__(self) -> int:  # type: ignore[override]
        if not hasattr(self, "_hash"):
            self._hash = hash(frozenset(self.items()))
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        return Frozen, (dict(self),)


Values = Frozen[str, Value]
NO_VALUES: Values = Frozen()
