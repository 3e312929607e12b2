"""Carry a set's edits over to a new reading of its text.

Three versions of the data meet: as the text `was` read, `mine` with the edits, and `theirs`, as it is read now. What
only one side changed stays. Where both changed the same thing the text wins, and a warning says so.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Hashable
from itertools import accumulate, chain, pairwise
from typing import Any

from critcore.editor.edited_row import declaring
from critcore.editor.tracked_phrases import (
    DECLARATIONS,
    by_phrase,
    carried,
    copied,
    notes_in,
    readings,
    steps_in,
    with_means,
    words_of,
)
from critcore.errors import CritError, quoted
from critcore.rules.load import from_data
from critcore.rules.steps import unmarked
from critcore.rules.system import System
from critcore.stored.backups import HandEdits
from critcore.values import Json
from critcore.views import Caution

_LIKENESS: tuple[Callable[[Json], Hashable], ...] = (
    lambda row: (words_of(row), *row["range"]),
    words_of,
    lambda row: (row["title"], *row["range"]),
    lambda row: row["title"],
    lambda row: tuple(row["range"]),
)


def _paired(before: list[Json], after: list[Json]) -> tuple[list[Json | None], list[Json]]:
    """What each row has become, by the closest likeness that is left; and the rows that are new."""
    found: list[Json | None] = [None] * len(before)
    left = dict(enumerate(after))
    for likeness in _LIKENESS:
        waiting: dict[Hashable, list[int]] = {}
        for place in reversed(left):
            waiting.setdefault(likeness(left[place]), []).append(place)
        for place, row in enumerate(before):
            if found[place] is None and (alike := waiting.get(likeness(row))):
                found[place] = left.pop(alike.pop())
    return found, list(left.values())


def _renamed(data: Json, names: dict[str, str]) -> Json:
    data = copied(data)
    data["tables"] = {names.get(name, name): table for name, table in data["tables"].items()}
    rows = (row for table in data["tables"].values() for row in table["rows"])
    for step in steps_in([*data.get("procedure", []), *(step for row in rows for step in row.get("steps", []))]):
        step |= {key: names[step[key]] for key in ("roll", "read", "table") if step.get(key) in names}
    return data


def _reread(data: Json, theirs: System, *, reads: bool) -> Json:
    """Words from the row editor, once the set's rules are switched on or off."""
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


def _new_names(was: Json, theirs: Json) -> dict[str, str]:
    """The tables whose heading has changed in the text, known again by a row."""
    new = {words_of(row): name for name, table in theirs.items() if name not in was for row in table["rows"]}
    names = {
        next((new[words] for words in map(words_of, table["rows"]) if words in new), ""): name
        for name, table in was.items()
        if name not in theirs
    }
    return {old: name for name, old in names.items() if name}


def _regroup(was: Json, mine: Json, theirs: Json) -> None:
    """Move rows, as they were read and as they were edited, to the tables that a split or a join has put them in."""
    before, now = (Counter((words_of(row), name) for name in one for row in one[name]["rows"]) for one in (was, theirs))
    gained: dict[tuple[str, ...], set[str]] = {}
    for words, name in now - before:
        if name in mine or name not in was:
            gained.setdefault(words, set()).add(name)
    moves: list[tuple[Json, str, str, Json]] = []
    for name in (name for name in was if name in mine):
        rows = was[name]["rows"]
        holders = [gained.get(words, set()) | ({name} if now[words, name] else set()) for words in map(words_of, rows)]
        homes = [next(iter(some)) if len(some) == 1 else "" for some in holders]
        if set(homes) <= {name, ""}:
            continue
        homes = list(accumulate(homes, lambda last, home: home or last, initial=next(filter(None, homes))))[1:]
        edited, added = _paired(rows, mine[name]["rows"])
        lows = [row["range"][0] for row in rows]
        moves += [(was, name, home, row) for home, row in zip(homes, rows, strict=True)]
        moves += [(mine, name, home, row) for home, row in zip(homes, edited, strict=True) if row]
        moves += [(mine, name, homes[max(bisect_right(lows, row["range"][0]) - 1, 0)], row) for row in added]
    for tables, name, home, _ in moves:
        tables[name]["rows"] = []
        for version in (was, mine):
            if home not in version:
                version[home] = theirs[home] | {"rows": []}
    for tables, _, home, row in moves:
        tables[home]["rows"].append(row)
    for name in [name for name in was if not was[name]["rows"]]:
        del was[name], mine[name]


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


def _unread(row: Json) -> Json:
    row = {"steps": []} | copied(row)
    for note in notes_in(row):
        note.pop("means", None)
    return row


def _lost_phrases(was: Json, mine: Json, merged: Json) -> list[str]:
    """The phrases that were unticked or corrected, and that the text has since reworded."""
    before, own = (by_phrase([step for note in notes_in(row) for step in note.get("means", [])]) for row in (was, mine))
    had, has = (unmarked(" ".join(words_of(row))) for row in (mine, merged))
    return [
        phrase for phrase, steps in before.items() if own.get(phrase) != steps and phrase in had and phrase not in has
    ]


class _Merge:
    def __init__(self) -> None:
        self.warnings: list[Caution] = []
        self.clashed, self.title = False, ""  # Both are of the row in hand.

    def warn(self, text: str, table: str = "", row: Json | None = None) -> None:
        self.warnings.append({"text": text, "table": table, "low": row["range"][0] if row else None})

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

    def keys(self, was: Json, mine: Json, theirs: Json) -> Json:
        merged = {key: self.value(was.get(key), mine.get(key), theirs.get(key)) for key in theirs | mine}
        return {key: value for key, value in merged.items() if value is not None}

    def note(self, was: Json, mine: Json, theirs: Json) -> Json:
        if mine.get("note") == was["note"] and "note" in theirs:
            before, own, fresh = (one.get("means", []) for one in (was, mine, theirs))
            return with_means(theirs, carried(before, own, fresh, f"{self.title} {theirs['note']}"))
        if theirs.get("note") == was["note"]:
            return mine
        self.clashed |= mine.get("note") != theirs.get("note")
        return theirs

    def row(self, was: Json, mine: Json, theirs: Json) -> Json:
        """Where the columns are read anew, each phrase that was switched or corrected is found in its new note."""
        if len(notes_in(was)) == len(notes_in(theirs)) or _unread(mine)["steps"] != _unread(was)["steps"]:
            merged: Json = self.value(was, mine, theirs)
            return merged
        row = self.keys(*(one | {"steps": None} for one in (was, mine, theirs))) | {
            "steps": copied(theirs).get("steps", [])
        }
        before, own = ([step for note in notes_in(one) for step in note.get("means", [])] for one in (was, mine))
        for note in notes_in(row):
            if means := carried(before, own, note.pop("means", []), note["note"]):
                note["means"] = means
        return row

    def tables(self, was: Json, mine: Json, theirs: Json) -> Json:
        tables = {}
        for name in theirs | mine:
            before, own, fresh = was.get(name), mine.get(name), theirs.get(name)
            if own == before or not fresh:
                if not before:
                    tables[name] = own or fresh
                elif fresh:
                    tables[name] = fresh
                elif own and own != before:
                    self.warn(
                        f"{quoted(own.get('title', name))} is not among the tables now, so your edits to it go too."
                    )
            elif own and before:
                tables[name] = self.table(name, before, own, fresh)
            elif own or not before or [*map(words_of, before["rows"])] != [*map(words_of, fresh["rows"])]:
                done = "made" if own else "removed"
                self.warn(f"You {done} this table by hand, but the text has changed. The text’s version is used.", name)
                tables[name] = fresh
        return tables

    def table(self, name: str, was: Json, mine: Json, theirs: Json) -> Json:
        heads = self.keys(*(table | {"rows": None} for table in (was, mine, theirs)))
        (own, added), (fresh, written) = (_paired(was["rows"], table["rows"]) for table in (mine, theirs))
        rows, as_written = [*added, *written], [*written]
        for before, edited, read in zip(was["rows"], own, fresh, strict=True):
            self.clashed, self.title = False, (read or before)["title"]
            if edited and read:
                row = self.row(before, edited, read)
                for phrase in () if self.clashed else _lost_phrases(before, edited, row):
                    gone = f"{quoted(phrase)} is no longer in {quoted(row['title'])}"
                    self.warn(f"{gone}, so your change to how it is tracked goes too.", name, row)
                rows.append(row)
                as_written.append(row | {"range": read["range"]})
            elif read:
                self.clashed = words_of(read) != words_of(before)
                rows += [read] * self.clashed
                as_written.append(read)
            elif edited and edited | {"range": None} != before | {"range": None}:
                self.warn(f"{quoted(edited['title'])} is not in the text now, so your edits to it go too.", name)
            if self.clashed:
                both = f"You edited {quoted((edited or before)['title'])}, and have changed its text too."
                self.warn(f"{both} Where they differ, the text is used.", name, read)
        for some in (rows, as_written):
            some.sort(key=lambda row: row["range"][0])
        if _is_whole(rows, theirs | {"gaps": heads.get("gaps")}):
            return heads | {"rows": rows}
        self.warn("The rows that you added, removed or renumbered do not fit this text, so its own are used.", name)
        return theirs | {"title": heads.get("title", name), "rows": as_written}


def merged_edits(edits: HandEdits, theirs: System, *, reads: bool) -> tuple[System, list[Caution]]:
    """The new reading with the edits, and what could not be kept. Unless it `reads`, no note means anything."""
    names = _new_names(edits["read"]["tables"], theirs.data["tables"])
    was, mine, fresh = _renamed(edits["read"], names), _renamed(edits["data"], names), copied(theirs.data)
    _regroup(was["tables"], mine["tables"], fresh["tables"])
    merge = _Merge()
    data = merge.keys(*(one | {"tables": None} for one in (was, mine, fresh)))
    data["tables"] = merge.tables(was["tables"], mine["tables"], fresh["tables"])
    data = data if reads == edits["reads"] else _reread(data, theirs, reads=reads)
    # An edited row may still need a test or a kind that the text has stopped bringing.
    needed = {key: mine[key] | data.get(key, {}) for key in DECLARATIONS if key in mine}
    for attempt in (data, data | needed):
        try:
            return from_data(attempt, theirs.name), merge.warnings
        except CritError as error:
            reason = error.on_page.removeprefix(theirs.name).lstrip(",: ")
    return theirs, [{"text": f"Your edits do not fit this text and are left out ({reason}).", "table": "", "low": None}]
