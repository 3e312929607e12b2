"""What the pages ask about this browser's house rules. Nothing here stores them: the page does, and hands them back."""

from contextlib import suppress
from typing import TypedDict

from critcore.bridge.session import OWN, Desk
from critcore.catalog import load_system
from critcore.errors import CritError
from critcore.rules.extending import merged
from critcore.rules.fitting import Fit, applied, beside, fit, whole, without
from critcore.rules.system import System, Table
from critcore.stored.backups import SET_FORMAT, HandEdits, SetContent, SourceFile
from critcore.stored.layouts import Layout
from critcore.text.rules.listing import SystemForm, system_data
from critcore.text.rules.reference import Sheet, reference_table
from critcore.values import Json
from critcore.views import Caution


class HouseTable(TypedDict):
    """A table that differs from its page. `changed` has the low ends of the rows that can be restored.

    It is `own` if house rules brought all of it, and `paged` if a table of its id was published.
    """

    sheet: Sheet
    changed: list[int]
    own: bool
    paged: bool
    restorable: bool


class HouseRules(TypedDict):
    """`troubles` say why some of them are not in use."""

    form: SystemForm
    tables: list[HouseTable]
    removed: list[str]
    troubles: list[str]


class Pasted(TypedDict):
    """The row editor finds these `tables` under the `key`, until the next paste. `editing.amend` takes the `record`.

    `off` has the phrases that are switched off, by table and by the row's place. `places` are those that it fills.
    `losses` are the warnings about edits that cannot be kept.
    """

    key: str
    patch: Json
    tables: list[Sheet]
    warnings: list[Caution]
    layouts: list[Layout]
    record: SetContent
    off: dict[str, dict[str, list[str]]]
    places: list[str]
    losses: list[str]


class Joined(TypedDict):
    """`record` is the set to store, if anything was added. `clashes` name what both change."""

    record: SetContent | None
    clashes: list[str]


class ScreenRow(TypedDict):
    range: str
    title: str
    rules: str
    cells: list[str]
    changed: bool


class ScreenTable(TypedDict):
    title: str
    about: str
    dice: str
    columns: list[str]
    rows: list[ScreenRow]


class ScreenLeaf(TypedDict):
    title: str
    charts: list[ScreenTable]
    tables: list[ScreenTable]
    key: list[tuple[str, str]]


def house_set(base: System, patch: Json) -> SetContent:
    """A patch as a set to store, with itself in TOML as the set's one file."""
    from critcore.formats.toml import data_text

    own_id, name = f"{base.id[:74].rstrip('-')}-house", f"{base.name} house rules"
    naming = {"format": 1, "id": own_id, "name": f"{base.name} with house rules", "extends": base.id}
    data = naming | {key: value for key, value in patch.items() if key not in naming}
    file = SourceFile(name=f"{own_id}.toml", text=data_text(data))
    return SetContent(format=SET_FORMAT, name=name, files=[file], dice={}, data=data)


def _stored(base: System, fitted: Fit) -> SetContent | None:
    patch = whole(base, fitted)
    return house_set(base, patch) if patch else None


def rules(desk: Desk, system: str) -> HouseRules:
    """How a system's pages are to differ from what was published."""
    base, (ruled, patch, misfits) = load_system(system), desk.fit(system)
    changes = patch.get("tables", {})

    def view(table: Table) -> HouseTable:
        change = changes.get(table.id, {})
        own = table.id not in base.all_tables or bool(change.get("replace"))
        changed = [] if own else [row["range"][0] for row in change.get("rows", ()) if not row.get("remove")]
        sheet, paged = reference_table(ruled, table), table.id in base.all_tables
        return {"sheet": sheet, "changed": changed, "own": own, "paged": paged, "restorable": bool(change)}

    return {
        "form": system_data(ruled),
        "tables": [view(table) for table in ruled.all_tables.values() if table.id in changes or table.via in changes],
        "removed": [name for name in base.all_tables if name not in ruled.all_tables],
        "troubles": list(dict.fromkeys(misfit.reason for misfit in misfits)),
    }


def change(desk: Desk, system: str, patch: Json) -> SetContent | None:
    """The set to store in place of all those of a system, with one more change. None if nothing differs any more."""
    base, fitted = load_system(system), desk.fit(system)
    return _stored(base, applied(base, merged(fitted.patch, patch))._replace(misfits=fitted.misfits))


def restore(desk: Desk, system: str, table: str | None = None, low: int | None = None) -> SetContent | None:
    """Like `change`, with a row or a table as it was published. Without a table, it drops what no longer fits."""
    base, fitted = load_system(system), desk.fit(system)
    if table is None:
        return _stored(base, fitted._replace(misfits=[]))
    patch = without(fitted.patch, table, low)
    try:
        ruled = applied(base, _unless_idle(patch))
    except CritError as error:
        raise CritError(f"Another house rule needs it, so change that one first. {error.on_page}") from None
    return _stored(base, ruled._replace(misfits=fitted.misfits))


def _unless_idle(patch: Json) -> Json:
    """Without any row, declarations alone are nothing that the game master could see or restore."""
    return {} if patch.keys() <= {"inputs", "tests", "effects", "conditions", "groups"} else patch


def join(desk: Desk, system: str, patches: list[Json], *, overrule: bool = False) -> Joined:
    """This browser's house rules, with those of a backup's `patches` that change something else.

    Where both change the same thing, the rule here stays, unless the backup is to `overrule` it.
    """
    base, here = load_system(system), desk.fit(system)
    there = fit(base, patches)
    first, second = (there, here) if overrule else (here, there)
    rest, clashes = beside(first.patch, second.patch)
    both = fit(base, [first.patch, rest])
    misfits = [*here.misfits, *(one for one in (*both.misfits, *there.misfits) if one not in here.misfits)]
    joined = both._replace(misfits=misfits)
    tables = {**base.all_tables, **there.system.all_tables}
    return {
        "record": None if whole(base, joined) == whole(base, here) else _stored(base, joined),
        "clashes": [tables[name].title if name in tables else name for name in clashes],
    }


def paste(
    desk: Desk,
    system: str,
    table: str,
    file: SourceFile,
    saved: dict[str, SourceFile] | None = None,
    edits: HandEdits | None = None,
) -> Pasted:
    """How a pasted text would fill one of a system's empty places, and the `patch` for `change`.

    `saved` has the texts that the places were last filled from, and `edits` those made in the preview.
    """
    from critcore.editor.layout_choices import arranged, layout_of
    from critcore.editor.pasting import patch_of, with_edits
    from critcore.editor.sets import switched_off
    from critcore.formats.filling import fill_blank

    base, before, key = load_system(system), desk.fit(system), f"{OWN}pasted {system}"

    def read(slot: str, place: str, source: SourceFile) -> tuple[System, list[str], list[Caution], Layout]:
        def fill() -> tuple[System, list[str], list[Caution], Layout]:
            arrangement = arranged(source)
            patch, warnings, names = fill_blank(before.system, place, arrangement or source["text"])
            filled = applied(base, merged(before.patch, patch)).system
            return filled, list(patch["tables"]), warnings, layout_of(arrangement, names)

        return desk.reading(slot, (before.system, place, source), fill)

    fresh, names, warnings, layout = read(key, table, file)
    as_pasted: Json = {}
    for place, source in (saved or {}).items() if before.system.all_tables.keys() & names else ():
        with suppress(CritError):  # Then the preview says that the table's edits cannot be kept.
            earlier, filled, *_ = read(f"{key} {place}", place, source)
            as_pasted |= {
                name: earlier.data["tables"][name] for name in filled if name == place or name not in as_pasted
            }
    kept, edited, lost = with_edits(fresh, names, before.system, as_pasted, edits)
    desk.own[key] = edited
    record = SetContent(format=SET_FORMAT, name=base.name, files=[], data=edited.data, read=kept.data, reads=True)
    return {
        "key": key,
        "patch": patch_of(edited, names),
        "tables": [reference_table(edited, edited.all_tables[name]) for name in names],
        "warnings": lost + warnings,
        "layouts": [layout],
        "record": record,
        "places": [name for name in names if name in base.blanks],
        "losses": [one["text"] for one in lost],
        "off": switched_off(record | {"read": fresh.data}, edited),
    }


def screen(desk: Desk, system: str) -> list[ScreenLeaf]:
    """The sheet for the game master's screen."""
    from critcore.text.sheet.layout import TerseTable, screen_leaves

    def view(table: TerseTable) -> ScreenTable:
        rows = [ScreenRow(**row._asdict()) for row in table.rows]  # type: ignore[typeddict-item]
        return ScreenTable(title=table.title, about=table.about, dice=table.dice, columns=[*table.columns], rows=rows)

    return [
        ScreenLeaf(title=one.title, charts=[*map(view, one.charts)], tables=[*map(view, one.tables)], key=one.key)
        for one in screen_leaves(desk.system(system))
    ]


def install(desk: Desk, patches: list[Json]) -> None:
    """Hand over all the house rules in this browser, oldest first. Each is applied when its system is next needed."""
    desk.set_house_rules(patches)


OPERATIONS = (install, rules, change, restore, join, paste, screen)
