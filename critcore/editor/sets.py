"""A stored set of tables: read from its texts, and changed by hand."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from critcore.editor.layout_choices import arranged, layout_of
from critcore.editor.tracked_phrases import by_phrase, notes_in, readings
from critcore.errors import CritError, listed, quoted
from critcore.formats.arrangement import Arrangement
from critcore.formats.detect import is_toml
from critcore.formats.folders import linked_groups
from critcore.formats.importing import Imported, import_files
from critcore.rules.extending import extended
from critcore.rules.load import from_data
from critcore.rules.steps import destination, walk
from critcore.rules.system import System
from critcore.stored.backups import SET_FORMAT, HandEdits, SetContent, SourceFile
from critcore.stored.layouts import Layout
from critcore.values import Json
from critcore.views import Caution


class SetDraft(NamedTuple):
    """A set yet to be saved. `titles` has some rows' titles for each table with `dice`, to know that table again by."""

    files: list[SourceFile]
    name: str
    dice: dict[str, str]
    titles: dict[str, list[str]]
    reads: bool
    pool: str
    edits: HandEdits | None


class Reading(NamedTuple):
    """What a draft's texts say before any edits by hand, with the `dice` that still have a table."""

    imported: Imported
    dice: dict[str, str]
    layouts: list[Layout]


def _texts(files: Sequence[SourceFile], name: str = "") -> list[tuple[str, str | Arrangement]]:
    return [(file["name"], arranged(file, name) or file["text"]) for file in files]


def _living_dice(draft: SetDraft) -> dict[str, str]:
    """The dice that were set by hand, each with its table: under its new name, or gone with it."""
    dice, titles = draft.dice, draft.titles
    if not titles:
        return dice
    try:
        tables = import_files(_texts(draft.files, draft.name), text_only=True).system.tables
    except CritError:  # Without those dice it cannot be read at all.
        return dice
    held = {name: {row.title for row in table.rows} for name, table in tables.items()}
    living: dict[str, str] = {}
    for name, die in dice.items():
        places = [name] * (name in held) + [one for one in held if one not in dice]
        alike = [one for one in places if held[one].intersection(titles[name])] if name in titles else [name]
        words = [title.rstrip("…") for title in titles.get(name, [])] if name in held else []
        if not alike and any(title in file["text"] for title in words for file in draft.files):
            alike = [name]  # Its titles now come from another column.
        living |= dict.fromkeys(alike[:1], die)
    return living


def read_texts(draft: SetDraft) -> Reading:
    """The slow part of reading a set, on which its `edits` have no bearing."""
    dice, texts = _living_dice(draft), _texts(draft.files, draft.name)
    name, pool = draft.name.strip() or None, draft.pool.strip()
    imported = import_files(texts, name=name, dice=dice, text_only=not draft.reads, pool=pool)
    arrangements = [text if isinstance(text, Arrangement) else None for _, text in texts]
    earlier = [
        one for file, text in zip(draft.files, arrangements, strict=True) if text for one in _earlier(file, text)
    ]
    return Reading(imported._replace(warnings=earlier + imported.warnings), dice, list(map(layout_of, arrangements)))


def _earlier(file: SourceFile, arrangement: Arrangement) -> Iterator[Caution]:
    """The warnings from when a file became text, for the tables that are still in use."""
    drafts = [piece.drafts[0] for piece in arrangement.pieces if piece.rows and not piece.omitted]
    titled = {title: draft for draft in reversed(drafts) for title in (*draft.aliases, draft.title)}
    for warning in file.get("warnings", []):
        if (draft := titled.get(warning["title"])) and warning.get("dice", draft.dice) == draft.dice:
            yield {"text": warning["text"], "table": draft.id, "low": None}


def read_set(draft: SetDraft, reading: Reading) -> tuple[SetContent, Imported]:
    """What to store, and the tables as they then play."""
    (imported, dice, _), reads, pool = reading, draft.reads, draft.pool.strip()
    read = imported.system
    data = read.patch or read.data
    record = SetContent(format=SET_FORMAT, name=read.name, files=draft.files, dice=dice, data=data, reads=reads)
    if pool:
        record["pool"] = pool
    if not read.base and (edits := draft.edits):
        from critcore.editor.merging import merged_edits

        system, warnings = merged_edits(edits, read, reads=reads)
        imported = imported._replace(system=system, warnings=warnings + imported.warnings)
        record = _with_data(record, system.data)
    return record, imported


def switched_off(record: SetContent, system: System) -> dict[str, dict[str, list[str]]]:
    """The phrases in edited rows that could be tracked and are not, by table and by the row's place in it."""
    found: dict[str, dict[str, list[str]]] = {}
    for name, table in record["data"]["tables"].items() if "read" in record and record.get("reads") else ():
        as_read = {tuple(row["range"]): row for row in record["read"]["tables"].get(name, {}).get("rows", [])}
        edited = {place: row for place, row in enumerate(table["rows"]) if row != as_read.get(tuple(row["range"]))}
        means = readings(system, [*edited.values()], table["rows"])[0] if edited else []
        for (place, row), read in zip(edited.items(), means, strict=True):
            tracked = by_phrase([step for note in notes_in(row) for step in note.get("means", [])])
            if off := [phrase for steps in read for phrase in by_phrase(steps) if phrase not in tracked]:
                found.setdefault(name, {})[str(place)] = off
    return found


def _with_data(record: SetContent, data: Json) -> SetContent:
    read, changed = record.get("read", record["data"]), record.copy()
    changed["data"], changed["read"] = data, read
    if data == read:
        del changed["read"]
    return changed


def amended(record: SetContent, patch: Json) -> SetContent:
    """A set with a patch from the row editor. Its text is not read again."""
    return _with_data(record, from_data(extended(record["data"], patch), record["name"]).data)


def table_removal(system: System, name: str) -> Json:
    """The patch that removes a table. If a roll began on it, one now begins on the next."""
    table = system.table(name)
    others = [one for one in system.tables.values() if one is not table]
    if not others:
        raise CritError("This is the only table here. Delete the whole set instead.")
    leading = [
        f"{quoted(row.title)} in {quoted(one.title)}"
        for one in others
        for row in one.rows
        if any((leads := destination(step)) and leads[0] == table.id for step in walk(row.block))
    ]
    if leading:
        raise CritError(f"{quoted(table.title)} is still rolled on by {listed(leading, 'and', 3)}. Change that first.")
    patch: Json = {"tables": {table.id: {"remove": True}}}
    if system.data.get("procedure") == [{"roll": table.id}]:
        patch["procedure"] = [{"roll": others[0].id}]
    return patch


def _is_readable(files: Sequence[SourceFile]) -> bool:
    with suppress(CritError):
        import_files(_texts(files), text_only=True)
        return True
    return False


def grouped(files: Sequence[SourceFile]) -> list[list[int]]:
    """The places of the files that belong together: those that link to each other, and the parts of one system."""
    good = [place for place, file in enumerate(files) if _is_readable([file])]
    bad = [place for place in range(len(files)) if place not in good]
    numbered: Mapping[str, int] = {_distinct(files, place): place for place in good}
    try:
        linked = linked_groups([(name, files[place]["text"]) for name, place in numbered.items()])
        groups = [[numbered[name] for name, _ in group] for group in linked]
    except CritError:  # Together they are past a limit.
        groups = [[place] for place in good]
    toml = [place for place, file in enumerate(files) if is_toml(file["name"], file["text"])]
    if parts := [place for place in bad if place in toml]:  # Such a file may need what the others hold.
        for wider in (*(parts + group for group in groups), parts, toml, parts + good):
            if _is_readable([files[place] for place in sorted(wider)]):
                groups = [sorted(wider), *(group for group in groups if group[0] not in wider)]
                bad = [place for place in bad if place not in wider]
                break
    return sorted(groups + [[place] for place in bad])


def _distinct(files: Sequence[SourceFile], place: int) -> str:
    name = files[place]["name"]
    return f"{place} {name}" if any(file["name"] == name for file in files[:place]) else name
