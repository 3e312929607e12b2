"""Systems and tables as data and as text, for look-up."""

from critcore.errors import listed
from critcore.prose.rules import row_text, shown_rules
from critcore.record import Json
from critcore.rules.inputs import COMMON, declared_inputs, options_of
from critcore.rules.model import System, Table


def table_data(system: System, table: Table) -> Json:
    """A table with each row's text in full."""
    rows = [{"low": row.low, "high": row.high, "title": row.title, "text": row_text(system, row)} for row in table.rows]
    return {"id": table.id, "title": table.title, "dice": table.data.get("dice"), "rows": rows}


def table_text(system: System, table: Table) -> str:
    lines = [table.title + (f" ({table.data['dice']})" if table.dice else "")]
    width = max(len(row.label) for row in table.rows)
    for row in table.rows:
        lines += ["", f"{row.label:>{width}}  {row.title}"]
        details = [row.colour, *shown_rules(system, row)]
        lines += [f"{'':{width}}  {detail}" for detail in details if detail]
    return "\n".join(lines)


def system_data(system: System) -> Json:
    """What a form needs to know of a system. The inputs that pick the table are marked to `remember`."""
    picking = {name for table in system.tables.values() for name in table.data.get("presets", ())} - COMMON.keys()
    inputs = []
    for name, declared in declared_inputs(system).items():
        picks = name in picking or bool(declared.keys() & {"required", "start", "default"})
        options = list(options_of(declared).items())
        inputs.append(declared | {"name": name, "options": options, "remember": picks and not declared.get("victim")})
    tables = [
        {"id": table.id, "title": table.title, "dice": table.data.get("dice")} for table in system.tables.values()
    ]
    found = {"id": system.id, "name": system.name, "summary": system.data.get("summary", "")}
    return found | {"inputs": inputs, "tables": tables, "needs": system.data.get("needs", []), "plain": system.is_plain}


def system_text(system: System) -> str:
    lines = [system.name, "", "Inputs"]
    for name, declared in declared_inputs(system).items():
        if not declared.get("fight-only"):
            accepted = "a table below" if name == "table" else listed(options_of(declared)) or "a number"
            lines.append(f"  {name:<16}{declared['title']}: {accepted}")
    return "\n".join([*lines, "", "Tables", *(f"  {table.id:<18}{table.title}" for table in system.tables.values())])
