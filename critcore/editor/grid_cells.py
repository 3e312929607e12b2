"""The cells of a grid, such as severities: each is an `if` on the column, with words that open with its label."""

from critcore.dice.arithmetic import evaluate
from critcore.dice.formula import parse
from critcore.patches.row_data import RowData
from critcore.rules.system import System, Table
from critcore.text.rules.grid_table import columns_of
from critcore.values import Json


def column_of(system: System, step: Json) -> tuple[str, str] | None:
    """For a cell, the label of its column and the formula that holds when just that one is chosen."""
    formula = parse(step["if"]) if "if" in step else None
    if not formula or formula.dice or len(formula.names) != 1:
        return None
    name = formula.names[0]
    columns = columns_of(system, name) if name in system.fields and system.fields[name].grid else {}
    held = [option for option in columns if evaluate(formula, {name: option}.get)]
    return (columns[held[0]], f"{name} == '{held[0]}'") if len(held) == 1 else None


def gate(system: System, row: RowData) -> None:
    """Keep what a cell means from applying while every column is shown."""
    for step in row.get("steps", []):
        for note in step.get("then", []) if (column := column_of(system, step)) else ():
            if column and note.get("means"):
                note.setdefault("when", column[1])


def blank_cells(system: System, table: Table) -> dict[str, Json]:
    """An empty cell for each column, by its label; none unless the table is a grid."""
    if not any(field.grid for field in system.fields.values()):
        return {}
    rows = ([step for step in row.block.data if column_of(system, step)] for row in table.rows)
    cells = [(step, column_of(system, step)) for step in max(rows, key=len, default=[])]
    return {one[0]: step | {"then": [{"note": f"{one[0]}:", "when": one[1]}]} for step, one in cells if one}


def lacking(system: System, table: Table, row: RowData) -> list[str]:
    """The labels of the columns in which a row has no cell."""
    held = {column[0] for step in row.get("steps", []) if (column := column_of(system, step))}
    return [label for label in blank_cells(system, table) if label not in held]
