"""Write tables for a virtual tabletop, a spreadsheet or a notebook. `FORMATS` has each format's writer."""

from collections.abc import Callable
from typing import NamedTuple

from critcore.errors import CritError, listed, quoted
from critcore.formats import foundry, markdown, own_toml, roll20, spreadsheet
from critcore.formats.exported_rows import Export
from critcore.rules.system import System


class Format(NamedTuple):
    write: Callable[[Export], str]
    ending: str
    media_type: str
    wants_file_per_table: bool = False


FORMATS = {
    "foundry": Format(foundry.write, "json", "application/json", wants_file_per_table=True),
    "roll20": Format(roll20.write, "txt", "text/plain"),
    "markdown": Format(markdown.write, "md", "text/markdown"),
    "csv": Format(spreadsheet.write, "csv", "text/csv"),
    "toml": Format(own_toml.write, "toml", "application/toml"),
}


class ExportedFile(NamedTuple):
    name: str
    text: str
    media_type: str


def export(system: System, format: str, table_id: str | None = None) -> list[ExportedFile]:
    """A system, or one of its tables, in as many files as the format's tool wants."""
    if _format(format).wants_file_per_table and table_id is None and len(system.tables) > 1:
        return [export_text(system, format, one) for one in system.tables]
    return [export_text(system, format, table_id)]


def export_text(system: System, format: str, table_id: str | None = None) -> ExportedFile:
    """A system, or one of its tables, as one file."""
    chosen, contents = _format(format), Export(system, None if table_id is None else system.table(table_id))
    return ExportedFile(f"{contents.name}.{chosen.ending}", chosen.write(contents), chosen.media_type)


def _format(name: str) -> Format:
    found = FORMATS.get(str(name).strip().lower())
    if not found:
        raise CritError(f"There is no format {quoted(name)}. Choose {listed(FORMATS)}.")
    return found
