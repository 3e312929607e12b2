"""The chance that one plain roll on a table lands on each row."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from critcore.arithmetic import nearest, number_of, totals
from critcore.formula import parse
from critcore.rules.model import Row, System, Table


def landing_chances(system: System, table: Table, values: Mapping[str, Any]) -> dict[Row, Fraction] | None:
    """By the table's dice, or through its chart in the column that `values` pick. None if it has neither."""
    chart = system.table(table.data["via"]) if "via" in table.data and not table.dice else None
    dice = (chart or table).dice
    column = number_of(parse(chart.data.get("column", 1)), values.get) if chart else 1
    if dice is None or column is None:
        return None
    ways = totals(dice)
    counts = dict.fromkeys(table.rows, 0)
    for total, weight in ways.items():
        results = [row.gives(nearest(column)).get("result") for row in chart.rows_at(total)] if chart else [total]
        for row in (row for result in results if isinstance(result, int) for row in table.rows_at(result)):
            counts[row] += weight
    whole = sum(ways.values())
    return {row: Fraction(count, whole) for row, count in counts.items()}
