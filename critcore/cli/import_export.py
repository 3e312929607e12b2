"""The `import` and `export` commands."""

import argparse
import os
from pathlib import Path

from critcore.catalog import folder, is_built_in, load_system
from critcore.cli.output import clear_drafts_beside, spare_tables, write_files
from critcore.formats.exporting import FORMATS, export, export_text
from critcore.rules.system import System
from critcore.text.rules.listing import table_text
from critcore.text.rules.row_words import tracked


def add_arguments(importing: argparse.ArgumentParser, exporting: argparse.ArgumentParser) -> None:
    importing.add_argument("files", nargs="+", metavar="FILE", help="table files or folders, read as one system")
    importing.add_argument(
        "--dice", action="append", default=[], metavar="[TABLE=]DIE", help="the die of every table, or of one"
    )
    exporting.add_argument("system", help="a system's id, or a table file")
    exporting.add_argument("table", nargs="?", help="a table's id; without one, every table")
    exporting.add_argument("--format", required=True, type=str.lower, choices=list(FORMATS))
    exporting.add_argument("--out", metavar="PATH", help="a file, or a folder; without one, standard output")


def system_of(arguments: argparse.Namespace) -> System:
    return load_system(arguments.system, text_only=arguments.text_only)


def run_import(arguments: argparse.Namespace) -> tuple[object, str]:
    from critcore.formats.folders import files_at
    from critcore.formats.importing import import_files

    files = [file for path in arguments.files for file in files_at(Path(path))]
    dice = {table: die for table, _, die in (given.rpartition("=") for given in arguments.dice)}
    imported = import_files(files, dice=dice, text_only=arguments.text_only)
    system = imported.system
    parts = []
    for table in system.tables.values():
        parts.append(table_text(system, table))
        read = [f"{row.label}: “{one['phrase']}” → {one['how']}" for row in table.rows for one in tracked(system, row)]
        parts += ["\n  ".join(["Rules that are tracked:", *read])] if read else []
        if table.id in imported.guessed:
            parts.append(
                f"The die, {table.dice and table.dice.text}, is a guess. To change it, name the die above the rows."
            )
    parts += [f"Warning: {warning['text']}" for warning in imported.warnings]
    return imported.to_dict(), "\n\n".join(parts)


def run_export(arguments: argparse.Namespace) -> tuple[object, str]:
    """`--out` is a folder if one exists there, if it ends in a slash, or if it has no suffix and files are several."""
    system = system_of(arguments)
    if arguments.out is None:
        file = export_text(system, arguments.format, arguments.table)
        return {"files": [file.name]}, file.text.removeprefix("\ufeff").removesuffix("\n")
    out = Path(arguments.out)
    files = export(system, arguments.format, arguments.table)
    if os.path.isdir(out) or arguments.out.endswith(("/", "\\")) or (len(files) > 1 and not out.suffix):  # noqa: PTH112 (never raises)
        placed = {out / file.name: file for file in files}
    else:
        placed = {out: export_text(system, arguments.format, arguments.table) if files[1:] else files[0]}
    spare_tables(folder() / system.id if is_built_in(system) else Path(arguments.system), placed)
    clear_drafts_beside(placed)
    write_files({path: file.text.encode(errors="replace") for path, file in placed.items()})
    return {"files": list(map(str, placed))}, "\n".join(f"Wrote {path}" for path in placed)
