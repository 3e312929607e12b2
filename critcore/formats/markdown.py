"""Markdown tables, in and out. What is written can be rolled by Obsidian's Dice Roller.

That takes the first row whose range holds the total, sees no minus sign, does not round, and returns only column 2.
So an export may add two columns, which reading takes out again.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from critcore.dice.spread import spread
from critcore.formats.exported_rows import (
    Export,
    dice_of,
    guarded,
    one_line,
    portable_dice,
    range_of,
    range_text,
    rewritten,
)
from critcore.formats.plain_die import NO_ROW, Share, shares_of
from critcore.rules.system import Row, Table
from critcore.tables.cross_references import ARROW
from critcore.tables.headings import HEADING, is_roll_header
from critcore.tables.markup import escaped
from critcore.tables.range_text import range_in
from critcore.tables.table_draft import OVERLAPS

_CELL = re.compile(r"((?:\\.?|`dice:[^`]{0,200}`|\[\[[^\[\]]{1,200}\]\]|[^|\\])*+)(?:\||\Z)")
_RULE = re.compile(r"[-=|+: ─-╿]+")
_REACH = 40  # The lines that one cell may run over.
_ALL_COLUMNS = "All columns"
"""Heads a second column that repeats those after it."""
_AS_WRITTEN = "As written:"
"""Heads a last column with a table's own dice and ranges, where the first has a plain die's."""
_UNWRITTEN = "–"
"""Stands in that column for a gap."""

_DICE_TABLE = re.compile(r"^\| *+dice: .*+(?:\n\|.*+)*+", re.MULTILINE)
_RowCells = dict[Row, list[str]]


# Reading


class Cells(NamedTuple):
    """The cells on the lines from `start` up to `end`. Unless `closed`, the last may go on in the next line."""

    start: int
    end: int
    cells: list[str]
    header: bool = False
    closed: bool = False


def is_rule(line: str) -> bool:
    """Whether a line is the rule under a header, or any other of a table drawn in characters."""
    return bool(_RULE.fullmatch(line) and re.search(r"[|+┌-╬]", line) and re.search(r"[-=─━═]", line))


def has_table(text: str) -> bool:
    return any(is_rule(line.strip("> \t")) for line in text.split("\n"))


def _split(line: str) -> list[str]:
    cells = [cell.strip() for cell in _CELL.findall(line.removeprefix("|"))]
    return cells[:-1] if len(cells) > 1 and not cells[-1] else cells


def _is_closed(line: str) -> bool:
    return line.endswith("|") and not line.endswith("\\|")


def _opens_row(line: str) -> bool:
    first = line.partition("|")[0].strip("*_` ")
    return "|" in line and bool(range_in(first) or is_roll_header(first))


def barred(lines: list[str]) -> Iterator[Cells]:
    """The lines of cells that bars part, with those that a paste has broken put back together."""
    lines = [*(re.sub(r"[│┃║]", "|", line) for line in lines), "", ""]
    number = width = ruled = 0
    inside = False
    while number < len(lines) - 2:
        line, following = lines[number : number + 2]
        is_barred = (inside and is_rule(line)) or line.startswith("|") or _is_closed(line) or _opens_row(line)
        if not (is_barred or ("|" in line and (inside or is_rule(following) or _opens_row(following)))):
            width, ruled, inside, number = width * (not line), ruled * (not line), False, number + 1
            continue
        end, inside = number + 1, True
        if is_rule(line):
            width = ruled = len(_split(line)) * ("|" in line)
            yield Cells(number, end, [], closed=True)
        elif line == "|":
            yield Cells(number, end, [], closed=True)
        else:
            while not is_rule(following) and (further := _further(lines, end, line, width)):
                line, end = " ".join([line, *lines[end:further]]), further
            cells = _split(line)
            is_header = is_rule(following) and not range_in(cells[0]) and bool(cells[0] or "|" in following)
            if ruled > 1 and not is_header and any(cells[ruled:]):  # A bar within the last cell.
                cells[ruled - 1 :] = [" | ".join(filter(None, cells[ruled - 1 :]))]
            width = width or len(cells)
            yield Cells(number, end, cells, is_header, _is_closed(line))
        number = end


def _further(lines: list[str], start: int, record: str, width: int) -> int:
    """Where the next piece of a broken record ends, which is at a line that ends in a bar; 0 if the record is whole."""
    count, is_fenced = len(_split(record)), record.startswith("|")
    is_short = not _is_closed(record) or count < (width or count + (count == 1 or lines[start].count("|") == 1))
    if count > 100 or not (is_short or (is_fenced and _is_closed(lines[start]))):
        return 0
    for number in range(start, min(start + _REACH, len(lines) - 1)):
        line = lines[number]
        if count == 1 < width and not _is_closed(record) and line[:1] == "|" and len(_split(line)) == width - 1:
            return number + 1  # The record was broken just before a bar.
        is_next = _opens_row(line) and not is_fenced and (len(_split(line)) > 1 or not width or not _is_closed(record))
        if is_next or (line.startswith("|") and (line != "|" or (number == start and _is_closed(record)))):
            return 0
        if HEADING.fullmatch(line) or is_rule(line) or is_rule(lines[number + 1]) or (not line and not width):
            return 0
        if _is_closed(line):
            return number + 1 if is_fenced or not width or count + len(_split(line)) <= width + 1 else 0
    return 0


def as_written(text: str) -> str:
    """A note without the columns that an export added for Dice Roller."""
    return _DICE_TABLE.sub(_without_added_columns, text)


def _without_added_columns(match: re.Match[str]) -> str:
    rows = [[cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]] for line in match[0].split("\n")]
    header = rows[0]
    if len(header) < 3 or any(len(row) != len(header) for row in rows):
        return match[0]
    is_renumbered, is_repeated = header[-1].startswith(_AS_WRITTEN), header[1] == _ALL_COLUMNS
    if not (is_renumbered or is_repeated):
        return match[0]
    header[-1] = header[-1].replace(_AS_WRITTEN, "dice:") if is_renumbered else header[-1]
    rows = [[row[-1], *row[1:-1]] for row in rows if row[-1] != _UNWRITTEN] if is_renumbered else rows
    return "\n".join(f"| {' | '.join([row[0], *row[1 + is_repeated :]])} |" for row in rows)


# Writing


def write(export: Export) -> str:
    grids = {table: _grid(export, table) for table in export.tables}
    unfit = {
        table: {row: "".join(texts) for row, texts in cells.items()}
        for table, (_, cells) in grids.items()
        if not _is_rollable(table)
    }
    shares = shares_of(unfit, "Dice Roller")
    return "\n".join(_table(export, table, *grids[table], shares.get(table)) for table in export.tables)


def _is_rollable(table: Table) -> bool:
    """Whether Dice Roller can roll a table as it is written."""
    if table.is_open or table.gaps or table.overlaps or table.low < 1:
        return False
    return not table.dice or ("/" not in table.dice.text and spread(table.dice).totals[0] >= 1)


def _escaped(text: str) -> str:
    return escaped(guarded(text))


def _text(text: str) -> str:
    """Dice Roller's "!" explodes once, and its "!i" without end."""
    return rewritten(
        text, _escaped, lambda dice: f"`dice: {portable_dice(dice).replace('!>', '!>=').replace('!', '!i')}`"
    )


def _table(export: Export, table: Table, headings: list[str], cells: _RowCells, shares: list[Share] | None) -> str:
    lines = [f"# {_escaped(one_line(table.title))}", ""]
    for paragraph in filter(None, (_escaped(export.about(table)), OVERLAPS * table.overlaps)):
        lines += [paragraph, ""]
    if shares is None:
        header = [f"dice: {dice_of(table)}", *headings]
        body = [[range_of(row, "-"), *cells[row]] for row in table.rows]
    else:
        header = [f"dice: 1d{sum(share.weight for share in shares)}", *headings, f"{_AS_WRITTEN} {dice_of(table)}"]
        body = _renumbered(table, cells, shares, len(headings))
    lines += [f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *body)]
    return "\n".join([*lines, "", f"^{table.id}", ""])


def _renumbered(table: Table, cells: _RowCells, shares: list[Share], width: int) -> list[list[str]]:
    """Each share with its faces of a plain die. A row that only a modifier reaches is numbered past that die."""
    rolled = {row for share in shares for row in share.rows}
    body, total = [], 0
    for low, high, rows, weight in shares + [
        Share(row.low, row.high, (row,), 1) for row in table.rows if row not in rolled
    ]:
        if not rows:
            texts, ends = [NO_ROW] + [""] * (width - 1), _UNWRITTEN
        else:
            texts = [" ".join(cells[row][column] for row in rows) for column in range(width)]
            ends = (
                range_text(max(low, table.low), min(high, table.high), " to ")
                if table.overlaps
                else range_of(rows[0], " to ")
            )
        body.append([range_text(total + 1, total + weight, "-"), *texts, ends])
        total += weight
    return body


def _grid(export: Export, table: Table) -> tuple[list[str], _RowCells]:
    """The headings and each row's cells. Several columns come after one that holds them all."""
    headings, cells = export.columns(table)
    rows = {row: [_whole_row(export, row), *map(_text, cells.get(row, ()))] for row in table.rows}
    return [_ALL_COLUMNS if headings else "Result", *map(_escaped, headings)], rows


def _whole_row(export: Export, row: Row) -> str:
    """Obsidian's links find a table by the name of its file."""
    lead, text, links = export.row(row)
    cell = (f"**{_escaped(lead)}**" if lead else "") + _text(text)
    for table, times in links:
        cell += f" {ARROW} `dice: {portable_dice(str(times)) if times != 1 else ''}[[{export.name}^{table.id}]]`"
    return cell
