"""The chance that one plain roll on a table lands on each row."""

from collections.abc import Mapping
from fractions import Fraction
from math import inf

from critcore.dice.arithmetic import nearest, number_of
from critcore.dice.spread import spread
from critcore.rules.system import Row, System, Table
from critcore.values import Value


def landing_chances(system: System, table: Table, values: Mapping[str, Value]) -> dict[Row, Fraction] | None:
    """Each row's chance by its table's dice, or by the chart that leads there. None if it has neither."""
    chart = system.table(table.via) if table.via and not table.dice else None
    dice = (chart or table).dice
    column = number_of(chart.column, values.get) if chart and chart.column else 1
    if dice is None or column is None:
        return None
    rolls = spread(dice)

    def ways(row: Row) -> int:
        is_first, is_last = (dice.is_open and ends for ends in (row.low == row.table.low, row.high == row.table.high))
        return rolls.ways(-inf if is_first else row.low, inf if is_last else row.high)

    if not chart:
        return {row: Fraction(ways(row), rolls.whole) for row in table.rows}
    counts = dict.fromkeys(table.rows, 0)
    for entry in chart.rows:
        result = entry.values(nearest(column)).get("result")
        for row in table.rows_at(result) if isinstance(result, int) else ():
            counts[row] += ways(entry)
    return {row: Fraction(count, rolls.whole) for row, count in counts.items()}
