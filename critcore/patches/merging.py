"""Carry edits over to a new base: a changed text, a new reading of it, or a new release of a built-in system.

Three versions of the data meet: the base as it `was`, `mine` with the edits, and `theirs`, which is the new base. What
only one side changed stays. Where both changed the same thing the new base wins, and a warning says so.
"""

from bisect import bisect_right
from collections.abc import Hashable, Sequence
from itertools import chain, pairwise
from typing import Any, NamedTuple

from critcore.errors import CritError, quoted
from critcore.patches.table_names import with_table_names
from critcore.patches.tracked_phrases import (
    DECLARATIONS,
    by_phrase,
    carried,
    copied,
    declaring,
    means_in,
    notes_in,
    readings,
    with_means,
    words_of,
)
from critcore.rules.extending import Patch, difference, entries, extended
from critcore.rules.load import from_data
from critcore.rules.steps import unmarked
from critcore.rules.system import System
from critcore.stored.sets import Edits
from critcore.tables.matching import Sought, Tables, find_again
from critcore.values import Json
from critcore.views import Caution


def merged(edits: Edits, theirs: System, *, reads: bool) -> tuple[System, list[Caution]]:
    """A new reading with the edits, and what could not be kept. Unless it `reads`, no note means anything."""
    mine, merge = extended(edits["base"], edits["patch"]), _Merge(whole_rows=False)
    data = merge.system(edits["base"], mine, theirs.data)
    data = data if reads == edits.get("reads", False) else _reread(copied(data), theirs, reads=reads)
    # An edited row may still need a test or a kind that the text has stopped bringing.
    needed = {key: mine[key] | data.get(key, {}) for key in DECLARATIONS if key in mine}
    for attempt in (data, data | needed):
        try:
            return from_data(attempt, theirs.name), merge.warnings
        except CritError as error:
            reason = error.on_page.removeprefix(theirs.name).lstrip(",: ")
    return theirs, [{"text": f"Your edits do not fit this text and are left out ({reason}).", "table": "", "low": None}]


def rebased(patch: Patch, outlines: dict[str, Json], theirs: System) -> Patch:
    """House rules for a new release, given the `outlines` of the tables that they were made on. Rows stay whole.

    If that would lose any rule, the patch stays as it is, and what does not fit is kept aside when it is applied.
    """
    changes = dict(entries(patch, "tables"))
    was, merge = theirs.data | {"tables": theirs.data["tables"] | outlines}, _Merge(whole_rows=True)
    mine = extended(was, {"tables": {name: changes.pop(name, {}) for name in outlines}})
    moved = difference(theirs.data, merge.system(was, mine, theirs.data))
    return patch if merge.warnings else patch | {"tables": changes | moved.get("tables", {})}


class _Placed(NamedTuple):
    """A row, and the name of its table."""

    table: str
    row: Json

    @property
    def clues(self) -> dict[Hashable, float]:
        """A row is known by its words, then its title, and then its range. A split may move it to another table."""
        title = self.row["title"]
        return {words_of(self.row): 8, title: 2, (self.table, title): 2, (self.table, *self.row["range"]): 1}


def _rows(tables: dict[str, Json]) -> list[_Placed]:
    return [_Placed(name, row) for name, table in tables.items() for row in table["rows"]]


def _counterparts(before: Sequence[_Placed], after: Sequence[_Placed]) -> list[int | None]:
    return find_again([Sought(one.clues, place) for place, one in enumerate(before)], (one.clues for one in after))


def _new_names(was: dict[str, Json], theirs: dict[str, Json]) -> dict[str, str]:
    """The new name of each table whose heading has changed."""
    gone, new = [name for name in was if name not in theirs], [name for name in theirs if name not in was]
    before = Tables((name, (row["title"] for row in was[name]["rows"])) for name in gone)
    after = Tables((name, (row["title"] for row in theirs[name]["rows"])) for name in new)
    old_names = {after.find(before.mark(place)): name for place, name in enumerate(gone)}
    return {name: new[place] for place, name in old_names.items() if place is not None}


class _Merge:
    """With `whole_rows`, an edited row takes nothing from the new base but its range."""

    def __init__(self, *, whole_rows: bool) -> None:
        self.whole_rows, self.warnings = whole_rows, list[Caution]()
        self.clashed, self.title = False, ""  # Both are about the row that is being merged.

    def warn(self, text: str, table: str = "", low: int | None = None) -> None:
        self.warnings.append({"text": text, "table": table, "low": low})

    def system(self, was: Json, mine: Json, theirs: Json) -> Json:
        if names := _new_names(was["tables"], theirs["tables"]):
            was, mine = with_table_names(was, names), with_table_names(mine, names)
        tables = self.tables(was["tables"], mine["tables"], theirs["tables"])
        return self.keys(*(one | {"tables": None} for one in (was, mine, theirs))) | {"tables": tables}

    def tables(self, was: dict[str, Json], mine: dict[str, Json], theirs: dict[str, Json]) -> dict[str, Json]:
        # `edited` has what stands in place of each of the `fresh` rows, and None for one that is removed.
        fresh, edited, added = _rows(theirs), dict[int, Json | None](), list[_Placed]()
        places = iter(_counterparts(_rows(was), fresh))
        for name, table in was.items():
            found, own = [next(places) for _ in table["rows"]], mine.get(name, table)
            if own == table:
                continue
            if name in theirs or any(place is not None for place in found):
                added += self.rows(_rows({name: table}), _rows({name: own}), found, fresh, edited)
            else:
                self.warn(f"{quoted(own.get('title', name))} is not among the tables now, so your edits to it go too.")
        rows = {name: list[Json]() for name in theirs}  # With the edits, and with all of them but those to ranges.
        as_numbered = {name: list[Json]() for name in theirs}
        for place, (name, row) in enumerate(fresh):
            rows[name] += filter(None, [edited.get(place, row)])
            as_numbered[name].append((edited.get(place) or row) | {"range": row["range"]})
        for name, row in added:  # One that the text has gained too takes the place of the text's.
            key = words_of(row), row["range"]
            rows[name] = [*(one for one in rows[name] if (words_of(one), one["range"]) != key), row]
        tables = dict[str, Json]()
        for name, table in (theirs | mine).items():
            if name not in theirs:
                tables |= {} if name in was else {name: table}
            elif name in was and name in mine:
                heading = self.keys(*(one[name] | {"rows": None} for one in (was, mine, theirs)))
                tables[name] = self.table(name, heading, rows[name], theirs[name] | {"rows": as_numbered[name]})
            elif name not in was and table == theirs[name]:
                tables[name] = self.table(name, table, rows[name], table | {"rows": as_numbered[name]})
            elif name in mine or [*map(words_of, table["rows"])] != [*map(words_of, was[name]["rows"])]:
                done = "made" if name in mine else "removed"
                self.warn(f"You {done} this table by hand, but the text has changed. The text’s version is used.", name)
                tables[name] = theirs[name]
        return tables

    def table(self, name: str, heading: Json, rows: list[Json], as_numbered: Json) -> Json:
        rows = sorted(rows, key=lambda row: row["range"][0])
        if _is_whole(rows, as_numbered | {"gaps": heading.get("gaps")}):
            return heading | {"rows": rows}
        self.warn("The rows that you added, removed or renumbered do not fit this text, so its own are used.", name)
        return as_numbered | {"title": heading.get("title", name)}

    def rows(
        self,
        was: list[_Placed],
        mine: list[_Placed],
        found: list[int | None],
        fresh: list[_Placed],
        edited: dict[int, Json | None],
    ) -> list[_Placed]:
        """Note one table's edits in `edited`. Gives its added rows, each in the table of the row that it follows."""
        own_places = _counterparts(was, mine)
        for (name, before), own_place, place in zip(was, own_places, found, strict=True):
            own = None if own_place is None else mine[own_place].row
            if own == before:
                continue
            if place is not None:
                edited[place] = self.row(before, own, fresh[place])
            elif own and (self.whole_rows or own | {"range": None} != before | {"range": None}):
                self.warn(f"{quoted(own['title'])} is not in the text now, so your edits to it go too.", name)
        homes = [(one.row["range"][0], fresh[at].table) for one, at in zip(was, found, strict=True) if at is not None]
        lows, kept = [low for low, _ in homes], set(own_places)
        return [
            _Placed(homes[max(bisect_right(lows, row["range"][0]) - 1, 0)][1] if homes else name, row)
            for place, (name, row) in enumerate(mine)
            if place not in kept
        ]

    def row(self, was: Json, mine: Json | None, placed: _Placed) -> Json | None:
        """None stands for a row that is removed."""
        name, theirs = placed
        self.clashed, self.title, low = False, theirs["title"], theirs["range"][0]
        if self.whole_rows:
            row = mine and mine | {"range": self.value(was["range"], mine["range"], theirs["range"])}
        elif not mine:
            self.clashed = words_of(theirs) != words_of(was)
            row = theirs if self.clashed else None
        else:
            row = self.contents(was, mine, theirs)
            for phrase in () if self.clashed else _lost_phrases(was, mine, row):
                gone = f"{quoted(phrase)} is no longer in {quoted(row['title'])}"
                self.warn(f"{gone}, so your change to how it is tracked goes too.", name, row["range"][0])
        if self.clashed:
            both = f"You edited {quoted((mine or was)['title'])}, and have changed its text too."
            self.warn(f"{both} Where they differ, the text is used.", name, low)
        return row

    def contents(self, was: Json, mine: Json, theirs: Json) -> Json:
        """Where the columns are read anew, each phrase that was switched or corrected is found in its new note."""
        if len(notes_in(was)) == len(notes_in(theirs)) or _unread_steps(mine) != _unread_steps(was):
            return self.keys(was, mine, theirs)
        row = self.keys(*(one | {"steps": None} for one in (was, mine, theirs)))
        row["steps"] = copied(theirs).get("steps", [])
        for note in notes_in(row):
            if means := carried(means_in(was), means_in(mine), note.pop("means", []), note["note"]):
                note["means"] = means
        return row

    def keys(self, was: Json, mine: Json, theirs: Json) -> Json:
        values = {key: self.value(was.get(key), mine.get(key), theirs.get(key)) for key in theirs | mine}
        return {key: value for key, value in values.items() if value is not None}

    def value(self, was: Any, mine: Any, theirs: Any) -> Any:
        """None stands for what is absent."""
        if mine in (was, theirs):
            return theirs
        if theirs == was:
            return mine
        if isinstance(mine, dict) and isinstance(theirs, dict):
            return self.note(was, mine, theirs) if "note" in (was or {}) else self.keys(was or {}, mine, theirs)
        if all(isinstance(one, list) and all(isinstance(step, dict) for step in one) for one in (was, mine, theirs)):
            shared = len(was)
            if shared <= min(len(mine), len(theirs)):
                return [*map(self.value, was, mine, theirs), *theirs[shared:], *mine[shared:]]
        self.clashed = True
        return theirs

    def note(self, was: Json, mine: Json, theirs: Json) -> Json:
        if mine.get("note") == was["note"] and "note" in theirs:
            before, own, fresh = (one.get("means", []) for one in (was, mine, theirs))
            return with_means(theirs, carried(before, own, fresh, f"{self.title} {theirs['note']}"))
        if theirs.get("note") == was["note"]:
            return mine
        self.clashed |= mine.get("note") != theirs.get("note")
        return theirs


def _is_whole(rows: list[Json], like: Json) -> bool:
    """Whether rows keep clear of each other, and cover what those of a table do, as far as that must."""

    def covered(some: list[Json]) -> tuple[int, ...]:
        return some[0]["range"][0], some[-1]["range"][1], sum(row["range"][1] - row["range"][0] + 1 for row in some)

    if not rows or like.get("overlaps"):
        return bool(rows)
    is_clear = all(one["range"][1] < other["range"][0] for one, other in pairwise(rows))
    (low, high, count), (first, last, needed) = covered(rows), covered(like["rows"])
    has_gap = (high - low + 1 - count) > (last - first + 1 - needed) or low > first or high < last
    return is_clear and (like.get("gaps", False) or not has_gap)


def _unread_steps(row: Json) -> list[Json]:
    """A row's steps without what its notes mean."""
    row = {"steps": []} | copied(row)
    for note in notes_in(row):
        note.pop("means", None)
    return list(row["steps"])


def _lost_phrases(was: Json, mine: Json, row: Json) -> list[str]:
    """The phrases that were unticked or corrected, and that the merged `row` no longer has."""
    before, own = by_phrase(means_in(was)), by_phrase(means_in(mine))
    had, has = (unmarked(" ".join(words_of(one))) for one in (mine, row))
    return [
        phrase for phrase, steps in before.items() if own.get(phrase) != steps and phrase in had and phrase not in has
    ]


def _reread(data: Json, theirs: System, *, reads: bool) -> Json:
    """Read the words that came from the row editor, or unread them, once a set's rules are switched on or off."""
    written = {words_of(row.data) for row in theirs.rows()}
    for table in data["tables"].values():
        rows = [row for row in table["rows"] if not reads or words_of(row) not in written]
        means, declared = readings(theirs, rows, table["rows"]) if reads and rows else ([], {})
        found = chain.from_iterable(means)
        for note in [note for row in rows for note in notes_in(row)]:
            note.pop("means", None)
            note.update({"means": steps} if (steps := next(found, [])) else {})
        data = declaring(data, declared)
    return data
