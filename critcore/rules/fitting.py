"""Stored house rules on today's system: as much of them as still fits, and taking some of them back."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from critcore.errors import CritError
from critcore.rules.extending import Ends, merged, rows_of
from critcore.rules.load import from_data
from critcore.rules.system import System
from critcore.values import Json

_TRIES = 40  # Each one checks the whole system. Past that many, what has not been tried is left over.
_NAMING = ("format", "id", "name", "extends")


class Misfit(NamedTuple):
    patch: Json
    reason: str


class Fit(NamedTuple):
    """The `system` keeps its base's id and name, and is the base itself if the `patch` that applies is empty."""

    system: System
    patch: Json
    misfits: list[Misfit]


def applied(base: System, patch: Json) -> Fit:
    """A built-in system with all of a patch on it, and what of that patch makes a difference."""
    system = from_data(patch | {"extends": base.id, "id": base.id, "name": base.name}, "House rules")
    least = _unnamed(system.patch or {})
    return Fit(system if least else base, least, [])


def _unnamed(patch: Json) -> Json:
    return {key: value for key, value in patch.items() if key not in _NAMING}


def fit(base: System, patches: Iterable[Json]) -> Fit:
    """Never refuses: a part that our corrections have left without a place costs only itself."""
    found, misfits, tries = Fit(base, {}, []), list[Misfit](), 0
    for patch in patches:
        waiting = [_unnamed(patch)]
        while waiting:
            part, tries = waiting.pop(0), tries + 1
            try:
                if tries > _TRIES:
                    raise CritError("Too many of these house rules no longer fit for the rest to be tried.")
                found = applied(base, merged(found.patch, part))
            except CritError as error:
                smaller = _parts(base, part) if tries <= _TRIES else []
                waiting[:0] = smaller if len(smaller) > 1 else []
                misfits += [] if len(smaller) > 1 else [Misfit(part, error.on_page.removeprefix("House rules, "))]
    return found._replace(misfits=misfits)


def whole(base: System, fitted: Fit) -> Json:
    """One patch of what applies and of what does not, but for any misfit whose place a later rule has taken."""
    kept: Json = {}
    for misfit in fitted.misfits[:_TRIES]:
        with suppress(CritError):
            more = merged(kept, misfit.patch)
            kept = more if fit(base, [merged(more, fitted.patch)]).patch == fitted.patch else kept
    return merged(kept, fitted.patch)


def without(patch: Json, table: str, low: int | None = None) -> Json:
    """A patch that leaves a table, or a row and those that moved with it, as the base has it."""
    tables = dict(patch.get("tables", {}))
    change = tables.pop(table, {})
    if low is not None:
        runs = [run for run in _runs(change) if not any(ends[0] <= low <= ends[1] for ends, _ in run)]
        rest = {key: value for key, value in change.items() if key != "rows"}
        rest |= {"rows": [row for run in runs for _, row in run]} if runs else {}
        tables |= {table: rest} if rest else {}
    return {key: value for key, value in (patch | {"tables": tables}).items() if value != {}}


def beside(patch: Json, other: Json) -> tuple[Json, list[str]]:
    """The part of an `other` patch that leaves a patch's rules alone, and the names of what the two both change.

    Those are tables, and what else they declare. What both have alike is left out, and is no clash.
    """
    rest, clashes = _unnamed(other), []
    for section in (one for one in list(rest) if one in patch and one != "tables"):
        own, theirs = patch[section], rest.pop(section)
        if isinstance(own, dict) and isinstance(theirs, dict):
            rest[section] = {name: one for name, one in theirs.items() if name not in own}
            clashes += [name for name, one in theirs.items() if own.get(name, one) != one]
        elif own != theirs:
            clashes.append(section)
    tables = {}
    for name, change in rest.get("tables", {}).items():
        own = patch.get("tables", {}).get(name, {})
        if not own:
            tables[name] = change
        elif own != change and not own.keys() == change.keys() == {"rows"}:
            clashes.append(name)
        elif own != change:
            taken, free = list(rows_of(own)), list[Json]()
            for run in _runs(change):
                if not any(ends[0] <= high and low <= ends[1] for ends, _ in run for (low, high), _ in taken):
                    free += [row for _, row in run]
                elif any(row not in taken for row in run):
                    clashes.append(name)
            tables[name] = {"rows": free}
    return rest | {"tables": tables}, list(dict.fromkeys(clashes))


def _runs(change: Json) -> Iterator[list[tuple[Ends, Json]]]:
    """The rows of a change in sets that stand or fall together, because their ranges meet."""
    run: list[tuple[Ends, Json]] = []
    reach = 0
    for ends, row in sorted(rows_of(change), key=lambda one: one[0]):
        if run and ends[0] > reach:
            yield run
            run = []
        reach = max(reach, ends[1]) if run else ends[1]
        run.append((ends, row))
    yield from [run] if run else []


def _parts(base: System, patch: Json) -> list[Json]:
    """A patch in smaller ones, those first that the others may need."""
    try:
        merged({}, patch)
        tables = sorted(patch.get("tables", {}).items(), key=lambda one: one[0] in base.all_tables)
        rest = {key: value for key, value in patch.items() if key != "tables"}
        if rest or len(tables) != 1:
            return [*([rest] if rest else []), *({"tables": {name: change}} for name, change in tables)]
        [(name, change)] = tables
        if name not in base.all_tables or change.keys() != {"rows"}:
            return []
        return [{"tables": {name: {"rows": [row for _, row in run]}}} for run in _runs(change)]
    except CritError:
        return []
