"""Apply a patch to a built-in system piece by piece, so that a piece which no longer fits costs only itself."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from math import inf
from typing import NamedTuple

from critcore.errors import CritError
from critcore.rules.load import from_data
from critcore.rules.patch import Patch, combined, rows_of, unnamed
from critcore.rules.system import SECTION_NAMES, System

_TRIES = 60  # Each one checks the whole system. Past that many, what has not been tried is left out.


class Piece(NamedTuple):
    """The least part of a patch that can apply alone: a setting, a declaration, a table or a run of its rows."""

    patch: Patch
    section: str
    name: str
    low: float = -inf
    high: float = inf

    def overlaps(self, other: "Piece") -> bool:
        """Whether both change the same thing."""
        is_same = (self.section, self.name) == (other.section, other.name)
        return is_same and self.low <= other.high and other.low <= self.high


class Misfit(NamedTuple):
    piece: Piece
    reason: str


class Fit(NamedTuple):
    """The `system` keeps its base's id and name, and is the base itself if the `patch` that applies is empty."""

    system: System
    patch: Patch
    misfits: tuple[Misfit, ...] = ()

    @property
    def whole_patch(self) -> Patch:
        """The patch with its misfits, but for any whose place a later rule has taken."""
        used, kept = pieces(self.patch), Patch()
        for piece, _ in self.misfits:
            with suppress(CritError):  # It is no patch at all.
                kept = kept if any(map(piece.overlaps, used)) else combined(kept, piece.patch)
        return combined(kept, self.patch)


def applied(base: System, patch: Patch) -> Fit:
    """A built-in system with all of a patch on it, and what of that patch makes a difference."""
    system = from_data(patch | {"extends": base.id, "id": base.id, "name": base.name}, "House rules")
    least = unnamed(system.patch or {})
    return Fit(system if least else base, least)


def fit(base: System, patches: Iterable[Patch]) -> Fit:
    """A built-in system with as much of each patch as fits. What is refused is halved and tried again."""
    found, misfits, tries = Fit(base, {}), list[Misfit](), 0
    # New tables come before the changed rows that may roll on them.
    waiting = [
        sorted(pieces(unnamed(patch)), key=lambda one: one.section == "tables" and one.name in base.all_tables)
        for patch in patches
    ]
    while waiting:
        some, tries = waiting.pop(0), tries + 1
        try:
            if tries > _TRIES:
                raise CritError("Too many of these house rules no longer fit for the rest to be tried.")
            found = applied(base, combined(found.patch, joined(some)))
        except CritError as error:
            if len(some) > 1 and tries <= _TRIES:
                waiting[:0] = some[: len(some) // 2], some[len(some) // 2 :]
            else:
                misfits += [Misfit(piece, error.on_page.removeprefix("House rules, ")) for piece in some]
    return found._replace(misfits=tuple(misfits))


def pieces(patch: Patch) -> list[Piece]:
    """A patch taken apart, with its settings first and its tables last. It may be damaged in any way."""
    found = [Piece({key: value}, key, key) for key, value in patch.items() if key not in SECTION_NAMES]
    for section in (one for one in SECTION_NAMES if one in patch):
        if not isinstance(patch[section], dict):
            found.append(Piece({section: patch[section]}, section, section))
            continue
        for name, entry in patch[section].items():
            runs = []
            if section == "tables" and isinstance(entry, dict) and entry.keys() == {"rows"}:
                with suppress(CritError):
                    runs = list(row_runs(name, entry))
            found += runs or [Piece({section: {name: entry}}, section, name)]
    return found


def joined(some: Sequence[Piece]) -> Patch:
    """Some pieces as one patch. Going by halves saves reading a table's rows again for each of its runs."""
    if len(some) < 2:
        return some[0].patch if some else {}
    return combined(joined(some[: len(some) // 2]), joined(some[len(some) // 2 :]))


def row_runs(table: str, change: Patch) -> Iterator[Piece]:
    """The rows of a change to a table, in runs that stand or fall together because their ranges overlap."""
    rows = sorted(rows_of(change), key=lambda one: one[0])
    start, reach = 0, -inf
    for end, ((_, high), _) in enumerate(rows, 1):
        reach = max(reach, high)
        if end == len(rows) or rows[end][0][0] > reach:
            run = {"rows": [row for _, row in rows[start:end]]}
            yield Piece({"tables": {table: run}}, "tables", table, rows[start][0][0], reach)
            start = end
