"""The odds of one row, as a sentence or two."""

from fractions import Fraction

from critcore.chances.roll.query import OddsQuery
from critcore.chances.roll.row_odds import landing_chances
from critcore.errors import CritError
from critcore.rules.system import Row, System
from critcore.text.grammar.words import percent_span

_ODDS_WORK = 400  # States. A row whose odds take more is shown without them.


def row_odds(trial: System, row: Row) -> str:
    """`trial` is a system whose whole procedure is to apply that row."""
    return " ".join(filter(None, [_landing(trial, row), _outcomes(trial, row)]))


def _landing(system: System, row: Row) -> str:
    chart = system.table(row.table.via) if row.table.via and not row.table.dice else None
    by = chart.column.text if chart and chart.column else ""
    try:
        columns = range(1, len(chart.columns) + 1 if chart and by else 2)
        found = [landing_chances(system, row.table, {by: number}) for number in columns]
    except CritError:
        return ""
    chances = [one[row] for one in found if one]
    depending = f", by {system.title_of(by).lower()}" if len(set(chances)) > 1 else ""
    return f"Comes up on {percent_span(min(chances), max(chances))} of rolls{depending}." if chances else ""


def _outcomes(trial: System, row: Row) -> str:
    """What the row comes to, once it has come up."""
    try:
        odds = OddsQuery(trial, {}).work(_ODDS_WORK) if row.block.steps else None
    except CritError:
        return ""
    if not odds:
        return ""
    spans = {"death": odds.fate["dead"], "dying": odds.fate["dying"], "bleeding": odds.bleeding}
    spans["permanent harm"] = odds.permanent
    told = [f"{name} {percent_span(*span)}" for name, span in spans.items() if span[1] > Fraction(1, 10**6)]
    return f"Then: {', '.join(told)}." if told else ""
