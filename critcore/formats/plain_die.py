"""Renumber a table for one plain die, for tools that have neither its dice nor overlapping rows."""

from collections.abc import Mapping
from itertools import groupby
from math import gcd
from typing import NamedTuple

from critcore import limits
from critcore.dice.spread import spread
from critcore.errors import CritError, quoted
from critcore.rules.ranges import repeats, stretches
from critcore.rules.system import Row, Table

NO_ROW = "No row covers this roll."


class Share(NamedTuple):
    """A stretch of totals that gives the same rows, and the ways to roll it."""

    low: int
    high: int
    rows: tuple[Row, ...]
    weight: int


def shares_of(tables: Mapping[Table, Mapping[Row, str]], tool: str) -> dict[Table, list[Share]]:
    """Each table comes with its rows' texts. One without dice has a share for each row."""
    runs = {table: _runs(table) for table in tables}
    repeated = 0
    for table, texts in tables.items():
        repeated += sum(repeats(row, runs[table]) * (len(text) + 1) for row, text in texts.items())
        if repeated > limits.REPEATED_TEXT:
            raise CritError(
                f"{tool} has no overlapping rows, and writing out those of {quoted(table.title)} would repeat more "
                f"characters than the limit of {limits.REPEATED_TEXT:,}. Choose another format."
            )
    return {table: _shares(table, runs[table]) for table in tables}


def _runs(table: Table) -> list[tuple[int, int]]:
    """The `stretches`, with what open-ended dice roll beyond the table joined to its ends."""
    runs = stretches(table.rows, spread(table.dice)) if table.dice else []
    if not table.is_open:
        return runs
    alike = (list(same) for _, same in groupby(runs, lambda run: table.rows_at(run[0])))
    return [(same[0][0], same[-1][1]) for same in alike]


def _shares(table: Table, runs: list[tuple[int, int]]) -> list[Share]:
    if not table.dice:
        return [Share(row.low, row.high, (row,), row.high - row.low + 1) for row in table.rows]
    weights = [spread(table.dice).ways(low, high) for low, high in runs]
    weights = _rounded(weights) if table.is_open else weights
    return [Share(low, high, table.rows_at(low), weight) for (low, high), weight in zip(runs, weights, strict=True)]


def _rounded(weights: list[int]) -> list[int]:
    """The vast weights of open-ended dice, in lowest terms or else rounded, so that they can be imported again."""
    divisor, whole, most = gcd(*weights), sum(weights), limits.DICE_SIDES - len(weights)
    if whole // divisor <= limits.DICE_SIDES:
        return [weight // divisor for weight in weights]
    return [max(weight * most // whole, 1) for weight in weights]
