"""What "My tables" and the download menus ask for."""

import base64
import json
from collections.abc import Callable
from typing import Any

from critcore.bridge import shelf
from critcore.errors import CritError, quoted
from critcore.prose.listing import system_data
from critcore.prose.reference import reference_table
from critcore.record import Json
from critcore.rules.model import System

FORMAT = 1
"""The version of a stored set of tables, and of a backup, which is a list of them."""
BACKUP = "critcore-tables"


def _view(system: System) -> Json:
    return {"form": system_data(system), "tables": [reference_table(system, table) for table in system.tables.values()]}


def _check_version(holder: Json, what: str) -> None:
    version = holder.get("format")
    if type(version) is int and version > FORMAT:
        raise CritError(
            f"{what} is in the newer format {version}; this page reads up to {FORMAT}. Reload to update it."
        )
    if version != FORMAT:
        raise CritError(f"{what} is damaged: it has no format version.")


def _stored_system(record: Any) -> System:
    from critcore.rules.load import from_data

    if not isinstance(record, dict):
        raise CritError("A stored set of tables is damaged: it is not a set of keys and values.")
    what = f"The set {quoted(record.get('name'))}"
    _check_version(record, what)
    files, texts = record.get("files"), [record.get("id"), record.get("name")]
    if isinstance(files, list) and all(isinstance(file, dict) for file in files):
        texts += [file.get(key) for file in files for key in ("name", "text")]
    if (
        not isinstance(files, list)
        or len(texts) != 2 + 2 * len(files)
        or not all(isinstance(text, str) for text in texts)
    ):
        raise CritError(f"{what} is damaged: its name or its text is missing.")
    return from_data(record.get("data"), what)


def open_file(name: str, content: str) -> Json:
    """A chosen file, in base64: the `sets` of a backup, or else a table file's editable `name` and `text`."""
    from critcore.importers import editable_text

    raw = base64.b64decode(content)
    if f'"{BACKUP}"'.encode() not in raw[:200]:
        return dict(zip(("name", "text"), editable_text(name, raw), strict=True))
    try:
        backup = json.loads(raw)
    except (ValueError, RecursionError) as error:
        raise CritError(f"{name} is a damaged backup: it is not complete JSON ({error}).") from None
    if not isinstance(backup, dict) or not isinstance(backup.get("sets"), list):
        raise CritError(f"{name} is a damaged backup: it has no list of sets.")
    _check_version(backup, name)
    for record in backup["sets"]:
        _stored_system(record)
    return {"sets": backup["sets"]}


def read(files: list[Json], name: str, dice: dict[str, str]) -> Json:
    """A preview of some texts, and the `record` to store. It keeps what they were read as, beside the texts."""
    from critcore.importers import import_files

    imported = import_files([(file["name"], file["text"]) for file in files], name=name.strip() or None, dice=dice)
    system = imported.system
    record = {"format": FORMAT, "name": system.name, "files": files, "dice": dice, "data": system.data}
    return _view(system) | {"record": record, "warnings": imported.warnings, "guessed": sorted(imported.guessed)}


def install(record: Json) -> Json:
    """Make a stored set rollable under its `key`."""
    system = _stored_system(record)
    key = shelf.OWN + record["id"]
    shelf.own[key] = system
    return _view(system) | {"key": key}


def backup(sets: list[Json]) -> str:
    return json.dumps({"kind": BACKUP, "format": FORMAT, "sets": sets}, indent=1)


def download(system: str, format: str, table: str | None = None) -> Json:
    """One file, in base64. Where a format needs a file for each table, they come zipped."""
    from critcore.exporters import export

    rules = shelf.find(system)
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


OPERATIONS: dict[str, Callable[..., Any]] = {
    function.__name__: function for function in (open_file, read, install, backup, download)
}
