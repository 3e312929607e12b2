"""Fill a built-in system's blanks, the tables that it does not include, with a text pasted from the book."""

from typing import NamedTuple

from critcore.dice.arithmetic import evaluate
from critcore.dice.formula import parse
from critcore.errors import CritError, listed, quoted
from critcore.formats.arrangement import Arrangement
from critcore.formats.importing import import_files
from critcore.patches.row_data import RowData, TableData, rolled_on, with_table_names
from critcore.rules.patch import Patch
from critcore.rules.system import SECTION_NAMES, System
from critcore.tables.places import place_named
from critcore.values import Json, Value
from critcore.views import TableWarning


class Filling(NamedTuple):
    patch: Patch
    warnings: list[TableWarning]
    names: dict[str, str]  # What the imported tables' ids have become.


def fill_blank(system: System, blank: str, text: str | Arrangement) -> Filling:
    """The patch that puts a pasted table in a blank. Several tables go to the blanks that their titles name."""
    if blank not in system.blanks:
        raise CritError(f"{system.name} has no place for a table {quoted(blank)}.")
    imported = import_files([("Pasted table", text)], base=system)
    read = imported.system
    places = _places(system, read, blank)
    names = places | {name: f"{blank}-{name}" for name in read.tables if name not in places}
    # Columns such as Wounds are all read at once, so the system's form needs no field to choose among them.
    added = {name: field for name, field in read.fields.items() if field.data != system.inputs.get(name)}
    fixed = {name: field.default for name, field in added.items() if field.more and field.default is not None}
    patch = Patch()
    for section in (one for one in SECTION_NAMES if one not in {"tables", "blanks"}):
        known = system.data.get(section, {})
        entries = {name: entry for name, entry in read.data.get(section, {}).items() if entry != known.get(name)}
        if new := {name: _joined(known.get(name, {}), one) for name, one in entries.items() if name not in fixed}:
            patch[section] = new
    patch["tables"] = {
        name: table
        | _heading(system, name, has_dice="dice" in table)
        | {"rows": _settled(table, fixed), "replace": True}
        for name, table in with_table_names(read.data, names)["tables"].items()
    }
    warnings: list[TableWarning] = [{**one, "table": names.get(one["table"] or "")} for one in imported.warnings]
    return Filling(patch, warnings, names)


def _places(system: System, read: System, blank: str) -> dict[str, str]:
    """The blank that each table fills. Any other table must be one that these roll on."""
    if len(read.tables) == 1:
        return dict.fromkeys(read.tables, blank)
    found: dict[str, str] = {}
    for table in read.tables.values():
        if (named := place_named(system, table.title)) and named not in found.values():
            found[table.id] = named
    first = next(iter(read.tables))
    if blank not in found.values() and first not in found:
        found[first] = blank
    led_to = rolled_on(read.data["tables"].values())
    if lost := [table.title for table in read.tables.values() if table.id not in {*found, *led_to}]:
        raise CritError(
            f"There is no place for {listed(map(quoted, lost), 'and', 3)}. Paste one table at a time, or put a "
            f"heading with the word {listed(system.blanks)} above each."
        )
    return found


def _heading(system: System, name: str, *, has_dice: bool) -> Json:
    """A blank's own keys, but for its dice where the pasted table has some."""
    place = system.blanks[name].data if name in system.blanks else {}
    return {key: value for key, value in place.items() if key != "dice" or not has_dice}


def _joined(known: Json, entry: Json) -> Json:
    """Two pasted tables may each bring a choice of columns under one name."""
    return entry | known | ({"options": known.get("options", {}) | entry["options"]} if "options" in entry else {})


def _settled(table: TableData, values: dict[str, Value]) -> list[RowData]:
    """A table's rows without their branches on some fixed values."""

    def steps_for(step: Json) -> list[Json]:
        formula = parse(step.get("if", 0))
        if not formula.names or not values.keys() >= set(formula.names):
            return [step]
        return list(step.get("then" if evaluate(formula, values.get) else "else", []))

    return [row | {"steps": [one for step in row.get("steps", []) for one in steps_for(step)]} for row in table["rows"]]
