"""What goes on a system's sheet for the game master's screen: a leaf of paper for each group of tables."""

from critcore.rules.system import Row, System, Table
from critcore.text.rules.row_words import cells_of
from critcore.text.sheet.abbreviations import Key
from critcore.text.sheet.short_rows import short_row
from critcore.views import ScreenLeaf, ScreenRow, ScreenTable


def screen_leaves(system: System) -> list[ScreenLeaf]:
    """A chart goes on its own group's leaf, or on every leaf if its group has only charts."""
    tables = system.all_tables.values()
    charts = [table for table in tables if _is_chart(table)]
    groups: dict[str, list[Table]] = {}
    for table in tables:
        if not _is_chart(table):
            groups.setdefault(table.group, []).append(table)
    return [
        _leaf(system, group, [one for one in charts if one.group in {group, ""} or one.group not in groups], members)
        for group, members in (groups or {"": []}).items()
    ]


def _is_chart(table: Table) -> bool:
    """Whether it only leads on to other tables."""
    return bool(table.columns or table.lookup) and not any(row.steps for row in table.rows)


def _leaf(system: System, title: str, charts: list[Table], tables: list[Table]) -> ScreenLeaf:
    key = Key(system)
    return {
        "title": title,
        "charts": [_table(key, table) for table in charts],
        "tables": [_table(key, table) for table in tables],
        "key": key.entries(),
    }


def _table(key: Key, table: Table) -> ScreenTable:
    dice, rows = table.dice.text.upper() if table.dice else "", [_row(key, row) for row in table.rows]
    return ScreenTable(title=table.title, about=table.about, dice=dice, columns=list(table.columns), rows=rows)


def _row(key: Key, row: Row) -> ScreenRow:
    """An imported row's words often begin with its title, which is then said once. Colour only fills an empty row."""
    rules, title = short_row(key, row) or row.colour, row.title.removesuffix("…")
    if rules.startswith(title) and not rules[len(title) : len(title) + 1].isalnum():
        rules = rules.removeprefix(title)
    else:
        title, rules = row.title + ("." if rules and row.title[-1:].isalnum() else ""), f" {rules}"
    return ScreenRow(range=row.label, title=title, rules=rules, cells=cells_of(row), changed=row.changed)
