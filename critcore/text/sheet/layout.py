"""What goes on a system's sheet for the game master's screen: a leaf for each group of tables."""

from typing import NamedTuple

from critcore.rules.system import Row, System, Table
from critcore.text.sheet.abbreviations import Key
from critcore.text.sheet.short_rows import short_row


class TerseRow(NamedTuple):
    """`rules` run straight on from the `title`, with their own first space."""

    range: str
    title: str
    rules: str
    cells: list[str]
    changed: bool


class TerseTable(NamedTuple):
    title: str
    about: str
    dice: str
    columns: tuple[str, ...]
    rows: list[TerseRow]


class Leaf(NamedTuple):
    """All that is needed to read one group's tables: the `charts` that lead to them, and the `key` to their terms."""

    title: str
    charts: list[TerseTable]
    tables: list[TerseTable]
    key: list[tuple[str, str]]


def screen_leaves(system: System) -> list[Leaf]:
    """A chart goes on its own group's leaf, or on every leaf if its group has only charts."""
    tables = system.all_tables.values()
    charts = [table for table in tables if _only_leads_on(table)]
    groups: dict[str, list[Table]] = {}
    for table in tables:
        if not _only_leads_on(table):
            groups.setdefault(table.group, []).append(table)
    return [
        _leaf(system, group, [one for one in charts if one.group in {group, ""} or one.group not in groups], members)
        for group, members in (groups or {"": []}).items()
    ]


def _only_leads_on(table: Table) -> bool:
    return bool(table.columns or table.lookup) and not any(row.steps for row in table.rows)


def _leaf(system: System, title: str, charts: list[Table], tables: list[Table]) -> Leaf:
    terms = Key(system)

    def terse(table: Table) -> TerseTable:
        rows = [_row(terms, row) for row in table.rows]
        return TerseTable(table.title, table.about, table.dice.text.upper() if table.dice else "", table.columns, rows)

    front, rest = list(map(terse, charts)), list(map(terse, tables))
    return Leaf(title, front, rest, terms.entries())


def _row(terms: Key, row: Row) -> TerseRow:
    """An imported row's words often begin with its title, which is then said once. Colour only fills an empty row."""
    rules, stem = short_row(terms, row) or row.colour, row.title.removesuffix("…")
    cells = [row.cell(number) for number in range(1, len(row.table.columns) + 1)]
    if rules.startswith(stem) and not rules[len(stem) : len(stem) + 1].isalnum():
        return TerseRow(row.label, stem, rules.removeprefix(stem), cells, row.changed)
    return TerseRow(
        row.label, row.title + ("." if rules and row.title[-1:].isalnum() else ""), f" {rules}", cells, row.changed
    )
