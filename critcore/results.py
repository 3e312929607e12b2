"""The results that programs get: immutable, hashable, and convertible to plain JSON."""

import json
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from critcore import views
from critcore.values import Fate, Side, Value, unchangeable

View = TypeVar("View", bound=Mapping[str, object])


def _frozen(value: object) -> object:
    if isinstance(value, dict):
        return MappingProxyType({key: _frozen(item) for key, item in value.items()})
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else value


class Record(Generic[View]):
    """A result whose keys also read as attributes. Nothing it hands out can change it."""

    __slots__ = ("_data",)
    _data: View
    __setattr__ = __delattr__ = unchangeable

    def __init__(self, data: View) -> None:
        object.__setattr__(self, "_data", data)

    def to_dict(self) -> View:
        """A fresh copy, of JSON's types only."""
        copy: View = json.loads(json.dumps(self._data))
        return copy

    def __getitem__(self, key: str) -> Any:
        return _frozen(self._data[key])

    if not TYPE_CHECKING:  # So that a type checker knows only the declared fields.

        def __getattr__(self, name: str) -> object:
            if name.startswith("_") or name not in self._data:
                raise AttributeError(f"{type(self).__name__} has no {name!r}")
            return self[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._data]

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self._data,)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and isinstance(other, Record) and self._data == other._data

    def __hash__(self) -> int:
        return _hashed(self._data)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._data!r})"


def _hashed(value: object) -> int:
    if isinstance(value, dict):
        return hash(frozenset((key, _hashed(item)) for key, item in value.items()))
    return hash(tuple(map(_hashed, value)) if isinstance(value, list) else value)


class Outcome(Record[views.Outcome]):
    """One resolved critical."""

    __slots__ = ()
    format: int
    system: str
    fate: Fate
    damage: int | None
    rows: Sequence[views.OutcomeRow]
    effects: Sequence[views.Effect]
    pending: Sequence[views.Question]
    dice: Sequence[views.Die]
    trace: Sequence[views.TraceLine]
    values: Mapping[str, int]
    facts: Sequence[str]
    sections: Sequence[views.Section]
    glance: views.Glance
    inputs: Mapping[str, Value]
    unused: Sequence[views.Unused]


class Odds(Record[views.Odds]):
    """Exact chances."""

    __slots__ = ()
    system: str
    inputs: Mapping[str, Value]
    rows: Sequence[views.RowOdds]
    fate: Mapping[Fate, views.Span]
    bleeding: views.Span
    permanent: views.Span
    remainder: str
    about: str
    figures: Sequence[views.Figure]


class Status(Record[views.Status]):
    """One combatant now."""

    __slots__ = ()
    name: str
    side: Side
    sudden_death: bool
    fate: Fate
    wounds: int | None
    maximum: int | None
    lost: int
    glance: views.Glance
    line: Sequence[views.Sign]
    next: Sequence[str]
    characteristics: Mapping[str, Value]
    base: Mapping[str, Value]
    conditions: Mapping[str, int]
    effects: Sequence[views.CardEffect]
    later: Sequence[views.CardEffect]
    injuries: Sequence[views.Injury]
    pending: Sequence[views.OpenQuestion]
    sets: Mapping[str, Value]
    can_combine: bool


class DieWanted(Exception):  # noqa: N818 (control flow, not a failure)
    """A supply that may not roll has no value for a die. `die` describes it, for the person who will roll it."""

    def __init__(self, die: views.WantedDie) -> None:
        self.die = die
