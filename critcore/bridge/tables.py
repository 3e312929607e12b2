"""What "My tables" and the download menus ask for."""

import base64
from typing import TypedDict

from critcore.bridge.session import OWN, Desk
from critcore.catalog import built_in_ids
from critcore.errors import CritError
from critcore.rules.ids import plain_slug
from critcore.rules.system import System
from critcore.stored import backups
from critcore.stored.backups import Backup, HandEdits, SetContent, SourceFile, StoredFight, StoredSet, TableChoice
from critcore.stored.layouts import Layout, PartChange, PartForm
from critcore.text.rules.listing import SystemForm, system_data
from critcore.text.rules.reference import Sheet, reference_table
from critcore.values import Json
from critcore.views import Caution


class Sheets(TypedDict):
    form: SystemForm
    tables: list[Sheet]


class InstalledSet(Sheets):
    key: str


class Preview(InstalledSet):
    """`off` has the phrases that are switched off, by table and by the row's place. `pool` is what damage comes off."""

    record: SetContent
    warnings: list[Caution]
    guessed: list[str]
    off: dict[str, dict[str, list[str]]]
    pool: str
    layouts: list[Layout]


class Download(TypedDict):
    name: str
    type: str
    content: str


def _sheets(system: System, record: SetContent) -> Sheets:
    """Of house rules, only the tables that they touch."""
    tables = [table for name, table in system.tables.items() if name in record["data"].get("tables", ())]
    return {"form": system_data(system), "tables": [reference_table(system, table) for table in tables]}


def open_file(_desk: Desk, name: str, content: str) -> SourceFile | Backup:
    """A chosen file, in base64: a table file's editable text, or else what a backup holds."""
    raw = base64.b64decode(content)
    if backups.is_ours(raw):
        return backups.load(name, raw)
    from critcore.formats.editable import editable_file

    return editable_file(name, raw)


def open_backup(_desk: Desk, name: str, content: str) -> Backup:
    return backups.load(name, base64.b64decode(content))


def group(_desk: Desk, files: list[SourceFile]) -> list[list[int]]:
    """The places of the files that make each set."""
    from critcore.editor.sets import grouped

    return grouped(files)


def read(
    desk: Desk,
    files: list[SourceFile],
    name: str,
    dice: dict[str, str],
    *,
    titles: dict[str, list[str]] | None = None,
    reads: bool = True,
    pool: str = "",
    edits: HandEdits | None = None,
    slot: int = 0,
) -> Preview:
    """A preview of a `SetDraft`, and the `record` to store. Each `slot` has a `key`, for editing its rows."""
    from critcore.editor.sets import SetDraft, read_set, read_texts, switched_off
    from critcore.wounds.stats import pool_of, victim_fields

    draft, key = SetDraft(files, name, dice, titles or {}, reads, pool, edits), f"{OWN}preview-{slot}"
    reading = desk.reading(key, draft._replace(edits=None), lambda: read_texts(draft))
    record, imported = read_set(draft, reading)
    desk.own[key] = system = imported.system
    return {
        **_sheets(system, record),
        "key": key,
        "record": record,
        "warnings": imported.warnings,
        "guessed": sorted(imported.guessed),
        "off": switched_off(record, system),
        "pool": "" if system.is_plain or system.base else victim_fields(system)[pool_of(system)].title,
        "layouts": reading.layouts,
    }


def layouts(_desk: Desk, files: list[SourceFile], name: str) -> list[Layout]:
    """What can still be adjusted in texts that `read` refuses."""
    from critcore.editor.layout_choices import arranged, layout_of

    def of(file: SourceFile) -> Layout:
        try:
            return layout_of(arranged(file, name))
        except CritError:
            return layout_of(None)

    return list(map(of, files))


def part(_desk: Desk, file: SourceFile, name: str, part: int) -> PartForm:
    from critcore.editor.layout_choices import form_of

    return form_of(file, name, part)


def choose(_desk: Desk, file: SourceFile, name: str, part: int, change: PartChange) -> list[TableChoice]:
    """The file's choices with a change to one of its parts."""
    from critcore.editor.layout_choices import chosen

    return chosen(file, name, part, change)


def take_back(_desk: Desk, choices: list[TableChoice], number: int) -> list[TableChoice]:
    from critcore.editor.layout_choices import without

    return without(choices, [number])


def cells(_desk: Desk, html: str) -> str:
    """What to paste in place of the clipboard's plain text, or "" if its HTML holds no table."""
    from critcore.formats.html import pasted

    return pasted(html)


def install(desk: Desk, record: StoredSet, *, twin: bool = False) -> InstalledSet:
    """Make a stored set rollable under its `key`. A `twin` of an older set gets an id, and so anchors, of its own."""
    system = backups.system_of(record)
    is_taken = twin or system.id in built_in_ids()
    own = {"id": f"{system.id[:60].rstrip('-')}-{plain_slug(record['id'])[-12:].strip('-')}"} if is_taken else {}
    system = desk.own[OWN + record["id"]] = System(system.data | own | {"name": record["name"]})
    return {**_sheets(system, record), "key": OWN + record["id"]}


def backup(_desk: Desk, sets: list[StoredSet], fights: list[StoredFight], preferences: Json) -> str:
    return backups.dump(sets, fights, preferences)


def download(desk: Desk, system: str, format: str, table: str | None = None) -> Download:
    """One file, in base64. Where a format needs a file for each table, they come zipped."""
    from critcore.formats.exporting import export

    rules = desk.system(system)
    files = export(rules, format, table)
    name, media_type, content = files[0].name, files[0].media_type, files[0].text.encode(errors="replace")
    if len(files) > 1:
        import io
        import zipfile

        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for file in files:
                archive.writestr(file.name, file.text)
        name, media_type, content = f"{rules.id}-{format}.zip", "application/zip", buffer.getvalue()
    return {"name": name, "type": media_type, "content": base64.b64encode(content).decode()}


OPERATIONS = (open_file, open_backup, group, read, layouts, part, choose, take_back, cells, install, backup, download)
