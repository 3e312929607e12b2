"""Write tables for a virtual tabletop, a spreadsheet or a notebook."""

from collections.abc import Sequence
from typing import NamedTuple

from critcore.errors import CritError, listed, quoted
from critcore.rules.system import System, Table

__all__ = ["FORMATS", "ExportedFile", "export", "export_text"]

FORMATS = {"foundry": "Foundry VTT", "roll20": "Roll20", "markdown": "Markdown", "csv": "CSV", "toml": "TOML"}
"""Each format's label."""

_FILE_TYPES = {
    "foundry": ("json", "application/json"),
    "roll20": ("txt", "text/plain"),
    "markdown": ("md", "text/markdown"),
    "csv": ("csv", "text/csv"),
    "toml": ("toml", "application/toml"),
}


class ExportedFile(NamedTuple):
    name: str
    text: str
    media_type: str


def export(system: System, format: str, table_id: str | None = None) -> list[ExportedFile]:
    """A system, or one of its tables, as the format's tool wants it: for Foundry, one file a table."""
    if _known(format) != "foundry" or table_id is not None or len(system.tables) == 1:
        return [export_text(system, format, table_id)]
    from critcore.formats.exported_rows import Wording, full_id
    from critcore.formats.foundry_out import foundry_text

    wording = Wording(system, list(system.tables.values()))
    return [_file(full_id(system, table), "foundry", foundry_text(wording, [table])) for table in wording.tables]


def export_text(system: System, format: str, table_id: str | None = None) -> ExportedFile:
    """A system, or one of its tables, as one file."""
    from critcore.formats.exported_rows import full_id

    format = _known(format)
    table = None if table_id is None else system.table(table_id)
    stem = full_id(system, table)
    if format == "toml":
        from critcore.formats.toml import toml_text

        return _file(stem, format, toml_text(system, table))
    return _file(stem, format, _text(system, [table] if table else list(system.tables.values()), format, stem))


def _text(system: System, tables: Sequence[Table], format: str, stem: str) -> str:
    from critcore.formats import foundry_out as foundry
    from critcore.formats import markdown_out as markdown
    from critcore.formats import roll20_out as roll20
    from critcore.formats import spreadsheet
    from critcore.formats.exported_rows import Wording

    wording = Wording(system, tables)
    if format == "foundry":
        return foundry.foundry_text(wording, tables)
    if format == "markdown":
        return markdown.markdown_text(wording, stem)
    return roll20.roll20_text(wording) if format == "roll20" else spreadsheet.csv_text(wording)


def _known(format: str) -> str:
    if str(format).strip().lower() not in FORMATS:
        raise CritError(f"There is no format {quoted(format)}. Choose {listed(FORMATS)}.")
    return format.strip().lower()


def _file(stem: str, format: str, text: str) -> ExportedFile:
    extension, media_type = _FILE_TYPES[format]
    return ExportedFile(f"{stem}.{extension}", text, media_type)
