"""Write CSV that a spreadsheet opens without running or reformatting anything."""

import re

from critcore.formats.exported_rows import Wording, dice_of, ends_of, guarded, line, written
from critcore.rules.ids import slug
from critcore.rules.steps import unmarked
from critcore.rules.system import Table
from critcore.tables.draft import OVERLAPS
from critcore.tables.inline import mark_dice


def csv_text(wording: Wording) -> str:
    """Each table under its title, with an empty line before the next. Excel needs the byte-order mark to see UTF-8."""
    text = "\n".join(
        "".join(",".join(map(_cell, cells)) + "\n" for cells in _table(wording, one)) for one in wording.tables
    )
    return text if text.isascii() else f"\ufeff{text}"


def _cell(text: str) -> str:
    """An apostrophe keeps a spreadsheet from taking text for a formula."""
    text = f"'{text}" if re.match(r"'*[-=+@]", text) else text
    return '"' + text.replace('"', '""') + '"' if re.search(r'[",;|]', text) else text


def _table(wording: Wording, table: Table) -> list[list[str]]:
    title, dice = line(table.title), dice_of(table)
    records = [[title] if slug(title) == table.id else [title, f"^{table.id}"]]
    records += [[OVERLAPS]] * table.overlaps
    header = dice.removeprefix("1") if re.fullmatch(r"1d[0-9]+", dice) else dice
    header = "d66" if dice == "1d6*10+1d6" else header if re.fullmatch(r"[0-9]*d[0-9]+", header) else f"dice: {dice}"
    headings, grid = wording.grid(table) or (table.columns or ["Title", "Text"], [])
    records.append([header, *map(line, headings)])
    for place, row in enumerate(table.rows):
        ends = ends_of(row, " to ")  # "1-3" would become a date.
        if grid:
            records.append([ends, *map(_text, grid[place])])
        elif row.cells:
            records.append([ends, *(line(row.cell(number)) for number in range(1, len(row.cells) + 1))])
        else:
            records.append([ends, guarded(line(row.title)), _text(wording.text(row))])
    return records


def _text(text: str) -> str:
    """Dice keep their brackets only where they would not be found without them."""
    marked = written(text, guarded, "[[{}]]".format)
    return unmarked(marked) if "[[" in marked and mark_dice(unmarked(marked)) == mark_dice(marked) else marked
