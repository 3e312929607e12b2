"""Carry edits over to a new base: a changed text, a new reading of it, or a new release of a built-in system.

Three versions of the data meet: the base as it `was`, `mine` with the edits, and `theirs`, which is the new base. What
only one side changed stays. Where both changed the same thing the new base wins, and a warning says so.
"""

from bisect import bisect_right
from collections.abc import Hashable, Mapping, Sequence
from itertools import accumulate, chain, pairwise
from typing import Any, NamedTuple, TypeVar, cast

from critcore.errors import CritError, quoted
from critcore.patches.row_data import (
    RowData,
    Steps,
    TableData,
    copied,
    data_of,
    declaring,
    means_in,
    notes_in,
    set_means,
    with_table_names,
    words_of,
)
from critcore.patches.tracked_phrases import DECLARATIONS, by_phrase, carried, readings
from critcore.rules.load import from_data
from critcore.rules.patch import Patch, difference, entries, extended
from critcore.rules.steps import unmarked
from critcore.rules.system import System
from critcore.shapes import fitted
from critcore.stored.sets import Edits
from critcore.tables.matching import Sought, Tables, find_again
from critcore.values import Json
from critcore.views import TableWarning

M = TypeVar("M", bound=Mapping[str, object])
TablesData = dict[str, TableData]


def merged(edits: Edits, theirs: System, *, reads: bool) -> tuple[System, list[TableWarning]]:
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


def rebased(patch: Patch, outlines: object, theirs: System) -> Patch:
    """House rules for a new release, given the `outlines` of the tables that they were made on. Rows stay whole.

    If that would lose any rule, the patch stays as it is, and what does not fit is kept aside when it is applied.
    """
    changes, tables = dict(entries(patch, "tables")), fitted(outlines, TablesData, "The base", strict=False)
    was, merge = theirs.data | {"tables": theirs.data["tables"] | tables}, _Merge(whole_rows=True)
    mine = extended(was, {"tables": {name: changes.pop(name, {}) for name in tables}})
    moved = difference(theirs.data, merge.system(was, mine, theirs.data))
    return patch if merge.warnings else patch | {"tables": changes | moved.get("tables", {})}


class _Placed(NamedTuple):
    """A row, and the name of its table."""

    table: str
    row: RowData

    @property
    def clues(self) -> dict[Hashable, float]:
        """A row is known by its words, then its title, and then its range. A split may move it to another table."""
        title = self.row["title"]
        return {words_of(self.row): 8, title: 2, (self.table, title): 2, (self.table, *self.row["range"]): 1}


def _rows(tables: TablesData) -> list[_Placed]:
    return [_Placed(name, row) for name, table in tables.items() for row in table["rows"]]


def _counterparts(before: Sequence[_Placed], after: Sequence[_Placed]) -> list[int | None]:
    return find_again([Sought(one.clues, place) for place, one in enumerate(before)], (one.clues for one in after))


def _new_names(was: TablesData, theirs: TablesData) -> dict[str, str]:
    """The new name of each table whose heading has changed."""
    gone, new = [name for name in was if name not in theirs], [name for name in theirs if name not in was]
    before = Tables((name, (row["title"] for row in was[name]["rows"])) for name in gone)
    after = Tables((name, (row["title"] for row in theirs[name]["rows"])) for name in new)
    old_names = {after.find(before.mark(place)): name for place, name in enumerate(gone)}
    return {name: new[place] for place, name in old_names.items() if place is not None}


class _Merge:
    """With `whole_rows`, an edited row takes nothing from the new base but its range."""

    def __init__(self, *, whole_rows: bool) -> None:
        self.whole_rows, self.warnings = whole_rows, list[TableWarning]()
        self.fresh = list[_Placed]()
        """The rows of the new base."""
        self.edited = dict[int, RowData | None]()
        """What stands in place of some of those. None is for one that is removed."""
        self.added = list[_Placed]()
        self.clashed, self.title = False, ""  # Both are about the row that is being merged.

    def warn(self, text: str, table: str = "", low: int | None = None) -> None:
        self.warnings.append({"text": text, "table": table, "low": low})

    def system(self, was: Json, mine: Json, theirs: Json) -> Json:
        if names := _new_names(was["tables"], theirs["tables"]):
            was, mine = with_table_names(was, names), with_table_names(mine, names)
        self.place_edits(was["tables"], mine["tables"], theirs["tables"])
        tables = self.tables(was["tables"], mine["tables"], theirs["tables"])
        return self.keys(was, mine, theirs, but="tables") | {"tables": tables}

    def place_edits(self, was: TablesData, mine: TablesData, theirs: TablesData) -> None:
        """Find each old row among the `fresh` ones, in whichever table it now is, and note what was done to it."""
        self.fresh = _rows(theirs)
        places = iter(_counterparts(_rows(was), self.fresh))
        for name, table in was.items():
            found, own = [next(places) for _ in table["rows"]], mine.get(name, table)
            if own == table:
                continue
            if name in theirs or any(place is not None for place in found):
                self.place_rows(_rows({name: table}), _rows({name: own}), found)
            else:
                self.warn(f"{quoted(own.get('title', name))} is not among the tables now, so your edits to it go too.")

    def place_rows(self, was: list[_Placed], mine: list[_Placed], found: list[int | None]) -> None:
        """The same for one table, whose old rows are `found`. An added row goes to the table of the one before it."""
        own_places = _counterparts(was, mine)
        for (name, before), own_place, place in zip(was, own_places, found, strict=True):
            own = None if own_place is None else mine[own_place].row
            if own == before:
                continue
            if place is not None:
                self.edited[place] = self.row(before, own, self.fresh[place])
            elif own and (self.whole_rows or own | {"range": before["range"]} != before):
                self.warn(f"{quoted(own['title'])} is not in the text now, so your edits to it go too.", name)
        stayed = [(one.row, self.fresh[at].table) for one, at in zip(was, found, strict=True) if at is not None]
        for place in sorted(set(range(len(mine))) - set(own_places)):
            name, row = mine[place]
            above = bisect_right(stayed, row["range"][0], key=lambda one: one[0]["range"][0])
            self.added.append(_Placed(stayed[max(above - 1, 0)][1] if stayed else name, row))

    def tables(self, was: TablesData, mine: TablesData, theirs: TablesData) -> TablesData:
        tables = TablesData()
        starts = dict(zip(theirs, accumulate((len(one["rows"]) for one in theirs.values()), initial=0), strict=False))
        for name, table in (theirs | mine).items():
            if name not in theirs:
                tables |= {} if name in was else {name: table}
            elif name in was and name in mine:
                heading = self.keys(was[name], table, theirs[name], but="rows")
                tables[name] = self.table(name, heading, theirs[name], starts[name])
            elif name not in was and table == theirs[name]:
                tables[name] = self.table(name, table, table, starts[name])
            elif name in mine or [*map(words_of, table["rows"])] != [*map(words_of, was[name]["rows"])]:
                done = "made" if name in mine else "removed"
                self.warn(f"You {done} this table by hand, but the text has changed. The text’s version is used.", name)
                tables[name] = theirs[name]
        return tables

    def table(self, name: str, heading: TableData, theirs: TableData, start: int) -> TableData:
        """A table with its edits; or, if they leave a gap or an overlap, with all of them but those to its ranges.

        Its rows `start` at that place among the fresh ones.
        """
        pairs = [(row, self.edited.get(place, row)) for place, row in enumerate(theirs["rows"], start)]
        added = [row for table, row in self.added if table == name]
        twins = {(words_of(row), *row["range"]) for row in added}  # The text may have gained the same row.
        rows = [own for _, own in pairs if own and (words_of(own), *own["range"]) not in twins]
        rows = sorted([*rows, *added], key=lambda row: row["range"][0])
        if _is_whole(rows, theirs | {"gaps": heading.get("gaps", False)}):
            return heading | {"rows": rows}
        self.warn("The rows that you added, removed or renumbered do not fit this text, so its own are used.", name)
        rows = [(own or row) | {"range": row["range"]} for row, own in pairs]
        return theirs | {"title": heading.get("title", name), "rows": rows}

    def row(self, was: RowData, mine: RowData | None, placed: _Placed) -> RowData | None:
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

    def contents(self, was: RowData, mine: RowData, theirs: RowData) -> RowData:
        """Where the columns are read anew, each phrase that was switched or corrected is found in its new note."""
        if len(notes_in(was)) == len(notes_in(theirs)) or _unread_steps(mine) != _unread_steps(was):
            return self.keys(was, mine, theirs)
        row = copied(self.keys(was, mine, theirs, but="steps"))
        for note in notes_in(row):
            set_means(note, carried(means_in(was), means_in(mine), note.get("means", []), note["note"]))
        return row

    def keys(self, was: M, mine: M, theirs: M, but: str = "") -> M:
        """Merge key by key, `but` for one that stays as the new base has it."""
        values = {
            key: theirs.get(key) if key == but else self.value(was.get(key), mine.get(key), theirs.get(key))
            for key in {**theirs, **mine}
        }
        return cast("M", {key: value for key, value in values.items() if value is not None})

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
            means = carried(before, own, fresh, f"{self.title} {theirs['note']}")
            return {key: value for key, value in (theirs | {"means": means}).items() if value != []}
        if theirs.get("note") == was["note"]:
            return mine
        self.clashed |= mine.get("note") != theirs.get("note")
        return theirs


def _is_whole(rows: list[RowData], like: TableData) -> bool:
    """Whether rows keep clear of each other, and cover what those of a table do, as far as that must."""

    def covered(some: list[RowData]) -> tuple[int, ...]:
        return some[0]["range"][0], some[-1]["range"][1], sum(row["range"][1] - row["range"][0] + 1 for row in some)

    if not rows or like.get("overlaps"):
        return bool(rows)
    is_clear = all(one["range"][1] < other["range"][0] for one, other in pairwise(rows))
    (low, high, count), (first, last, needed) = covered(rows), covered(like["rows"])
    has_gap = (high - low + 1 - count) > (last - first + 1 - needed) or low > first or high < last
    return is_clear and (like.get("gaps", False) or not has_gap)


def _unread_steps(row: RowData) -> Steps:
    """A row's steps without what its notes mean."""
    row = copied(row)
    for note in notes_in(row):
        set_means(note, [])
    return row.get("steps", [])


def _lost_phrases(was: RowData, mine: RowData, row: RowData) -> list[str]:
    """The phrases that were unticked or corrected, and that the merged `row` no longer has."""
    before, own = by_phrase(means_in(was)), by_phrase(means_in(mine))
    had, has = (unmarked(" ".join(words_of(one))) for one in (mine, row))
    return [
        phrase for phrase, steps in before.items() if own.get(phrase) != steps and phrase in had and phrase not in has
    ]


def _reread(data: Json, theirs: System, *, reads: bool) -> Json:
    """Read the words that came from the row editor, or unread them, once a set's rules are switched on or off."""
    written = {words_of(data_of(row)) for row in theirs.rows()}
    for table in data["tables"].values():
        rows = [row for row in table["rows"] if not reads or words_of(row) not in written]
        means, declared = readings(theirs, rows, table["rows"]) if reads and rows else ([], {})
        found = chain.from_iterable(means)
        for note in [note for row in rows for note in notes_in(row)]:
            set_means(note, next(found, []))
        data = declaring(data, declared)
    return data
