"""Read a draft's texts as the base of a set, with the edits that were saved on an earlier reading."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from critcore.catalog import load_system
from critcore.errors import CritError, quoted
from critcore.formats.arrangement import Arrangement
from critcore.formats.importing import import_files
from critcore.patches import house_rules
from critcore.patches.blanks import fill_blank
from critcore.patches.fitting import Fit, applied
from critcore.patches.house_rules import HouseRules
from critcore.patches.layout_choices import arranged, arranged_texts, layout_of
from critcore.patches.merging import merged
from critcore.rules.patch import difference, unnamed
from critcore.rules.system import System
from critcore.stored import sets
from critcore.stored.layouts import Layout
from critcore.stored.sets import Edits, SetContent, SourceFile
from critcore.tables.matching import Tables
from critcore.values import Json
from critcore.views import TableWarning

_TITLES = 20


class SetDraft(NamedTuple):
    """A set yet to be saved, and the `saved` one that it is to replace.

    `titles` has some rows' titles for each table with `dice`, to find that table again by.
    """

    files: list[SourceFile]
    name: str
    dice: dict[str, str]
    titles: dict[str, list[str]]
    reads: bool
    pool: str
    saved: Json | None


class Reading(NamedTuple):
    """What some texts say: the system as it was read, which is the `base`, and the same with the saved edits `kept`.

    `tables` names those that came from the texts, and `losses` the edits that could not be kept. `record` gives the set
    to store for any further edited version of the system.
    """

    base: System
    kept: System
    tables: list[str]
    losses: list[TableWarning]
    warnings: list[TableWarning]
    layouts: list[Layout]
    record: Callable[[System], SetContent]
    guessed: frozenset[str] = frozenset()


def read_set(draft: SetDraft) -> Reading:
    """A set of the user's own tables, or a file of house rules."""
    saved, losses = _opened(draft.saved) if draft.saved else (None, [])
    dice, texts = _dice_found_again(draft, saved), arranged_texts(draft.files, draft.name)
    name, pool = draft.name.strip() or None, draft.pool.strip()
    base, warnings, guessed = import_files(texts, name=name, dice=dice, text_only=not draft.reads, pool=pool)
    arrangements = [text if isinstance(text, Arrangement) else None for _, text in texts]
    earlier = [
        one for file, text in zip(draft.files, arrangements, strict=True) if text for one in _earlier(file, text)
    ]
    content = SetContent(
        format=sets.FORMAT, name=base.name, files=draft.files, dice=dice, reads=draft.reads, base=base.data, patch={}
    )
    if pool:
        content["pool"] = pool
    kept, tables = base, list(base.tables)
    saved = saved if saved and bool(base.patch) == ("extends" in saved["base"]) else None
    if base.patch:  # The file is the patch, and what was pasted into its system stays in the base.
        rules = house_rules.load(load_system(base.base), [saved] if saved else [])
        house = rules._replace(fit=Fit(base, unnamed(base.patch)), unreadable="").record()
        content |= {"base": house["base"], "patch": house["patch"], "pastes": house["pastes"]}
        tables = [name for name in tables if name in base.patch.get("tables", ())]
    elif saved and saved["patch"]:
        kept, losses = merged(saved, base, reads=draft.reads)

    def record(edited: System) -> SetContent:
        return content if edited is base else content | {"patch": difference(base.data, edited.data)}

    return Reading(base, kept, tables, losses, earlier + warnings, [*map(layout_of, arrangements)], record, guessed)


def _opened(stored: Json) -> tuple[SetContent | None, list[TableWarning]]:
    """A saved set, or why it cannot be opened. Its text can still be read, which is the way to mend a damaged set."""
    try:
        saved = sets.load(stored)
        if "extends" not in saved["base"]:
            sets.system_of(saved | {"patch": {}})
            sets.system_of(saved)
    except CritError as error:
        return None, [{"text": f"{error.on_page.rstrip('.')}. Any edits to it are not kept.", "table": "", "low": None}]
    return saved, []


def read_paste(rules: HouseRules, blank: str, file: SourceFile) -> Reading:
    """A built-in system with a text pasted into one of its blanks, or pasted there again."""
    system, arrangement = rules.fit.system, arranged(file)
    patch, warnings, names = fill_blank(system, blank, arrangement or file["text"])
    base, tables = rules.changed(patch).fit.system, list(patch["tables"])
    kept, losses, replaced = base, list[TableWarning](), [name for name in tables if name in system.all_tables]
    if replaced:
        pasted = rules.pasted if rules.pasted.keys() >= set(replaced) else _read_again(rules) | rules.pasted
        as_read = {name: pasted[name] for name in replaced if name in pasted}
        was = system.data | {"tables": system.data["tables"] | as_read}
        kept, losses = merged(Edits(base=was, patch=difference(was, system.data), reads=True), base, reads=True)
        for name in (one for one in replaced if one not in pasted):
            unknown = f"The earlier text of {quoted(system.all_tables[name].title)} is not in this browser"
            losses.append({"text": f"{unknown}, so any edits to its rows are not kept.", "table": name, "low": None})

    def record(edited: System) -> SetContent:
        return rules._replace(
            fit=applied(rules.built_in, edited.patch or {})._replace(misfits=rules.fit.misfits),
            pasted=rules.pasted | {name: base.data["tables"][name] for name in tables},
            texts=rules.texts | {name: file for name in tables if name in system.blanks},
        ).record()

    return Reading(base, kept, tables, losses, warnings, [layout_of(arrangement, names)], record)


def _read_again(rules: HouseRules) -> dict[str, Json]:
    """The pasted tables as their texts read today. Sets of format 1 kept the texts, but not how they were read."""
    pasted: dict[str, Json] = {}
    for blank, file in rules.texts.items():
        with suppress(CritError):
            patch = fill_blank(rules.fit.system, blank, arranged(file) or file["text"]).patch
            tables = rules.changed(patch).fit.system.data["tables"]
            pasted |= {name: tables[name] for name in patch["tables"] if name == blank or name not in pasted}
    return pasted


def _dice_found_again(draft: SetDraft, saved: SetContent | None) -> dict[str, str]:
    """The dice that were set by hand, each under the name that its table has now. Those whose table has gone go too."""
    before = saved["base"]["tables"] if saved and "extends" not in saved["base"] else {}
    titles = {name: [row["title"] for row in before[name]["rows"][:_TITLES]] for name in draft.dice if name in before}
    if not (titles := titles | draft.titles):
        return draft.dice
    try:
        tables = import_files(arranged_texts(draft.files, draft.name), text_only=True).system.tables
    except CritError:  # Without those dice it cannot be read at all.
        return draft.dice
    present = Tables((name, (row.title for row in table.rows)) for name, table in tables.items())
    text, found = "\n".join(file["text"] for file in draft.files), dict[str, str]()
    for name, die in draft.dice.items():
        if name not in titles:
            found[name] = die
        elif (place := present.find({"cells": titles[name], "label": name, "at": 0})) is not None:
            found.setdefault(list(tables)[place], die)
        elif name in tables and any(title.rstrip("…") in text for title in titles[name]):
            found[name] = die  # Its titles now come from another column.
    return found


def _earlier(file: SourceFile, arrangement: Arrangement) -> Iterator[TableWarning]:
    """The warnings from when a file became text, for the tables that are still in use."""
    drafts = [piece.drafts[0] for piece in arrangement.pieces if piece.rows and not piece.omitted]
    titled = {title: draft for draft in reversed(drafts) for title in (*draft.aliases, draft.title)}
    for warning in file.get("warnings", []):
        if (draft := titled.get(warning["title"])) and warning.get("dice", draft.dice) == draft.dice:
            yield {"text": warning["text"], "table": draft.id, "low": None}
