"""Adjust the neighbours' ranges when a row is added, removed or renumbered, so that no gap or overlap opens."""

from collections.abc import Sequence

from critcore.dice.formula import Formula
from critcore.dice.spread import spread
from critcore.errors import CritError, quoted
from critcore.patches.row_data import RowData, data_of
from critcore.rules.ranges import gaps
from critcore.rules.system import Row, Table

Ends = list[int]


def holes(table: Table) -> list[Ends]:
    """The runs of numbers that can come up and that no row covers."""
    runs = list(gaps(table.rows))
    if not table.dice or table.dice.is_open:
        return [[int(low), int(high)] for low, high in runs[1:-1]]
    return [[run[0], run[-1]] for hole in runs if (run := spread(table.dice).within(*hole))]


def _outside(ends: Sequence[int], taken: Ends | None) -> list[Ends]:
    """What is left of a range below and above another."""
    low, high = ends
    parts = [[low, min(high, taken[0] - 1)], [max(low, taken[1] + 1), high]] if taken else [[low, high]]
    return [part for part in parts if part[0] <= part[1]]


def others(table: Table, old: Row | None, new: Ends | None, dice: Formula | None) -> list[RowData]:
    """The table's other rows, once the `old` one has the `new` range. Those that stay are the same objects."""
    rows = [data_of(row) for row in table.rows if row is not old]
    if table.overlaps:
        return rows
    kept: list[RowData] = []
    for row in rows:
        parts = _outside(row["range"], new)
        if not parts:
            raise CritError(f"That leaves no number for {quoted(row['title'])}. Move or remove that row first.")
        kept += [row] if parts == [row["range"]] else [row | {"range": part} for part in parts]
    for low, high in _outside(old.range, new) if old and not holes(table) else ():
        if dice and not spread(dice).within(low, high):
            continue
        above = next((place for place, row in enumerate(kept) if row["range"][0] > high), len(kept))
        below = above - 1
        if above and not (new and kept[below]["range"][1] < new[0] < low):
            kept[below] = kept[below] | {"range": [kept[below]["range"][0], high]}
        elif above < len(kept) and not (new and high < new[0] < kept[above]["range"][0]):
            kept[above] = kept[above] | {"range": [low, kept[above]["range"][1]]}
    return kept
