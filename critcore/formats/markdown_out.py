"""Write Markdown tables that Obsidian's Dice Roller can roll.

It takes the first row whose range holds the total, sees no minus sign, does not round, and returns only column 2.
"""

from critcore.dice.spread import spread
from critcore.formats.exported_rows import Wording, dice_of, ends_of, foreign, guarded, line, written
from critcore.formats.obsidian import ALL_COLUMNS, AS_WRITTEN, UNWRITTEN
from critcore.formats.plain_die import NO_ROW, Share, shares_of
from critcore.rules.system import Row, Table
from critcore.tables.cross_references import ARROW
from critcore.tables.draft import OVERLAPS
from critcore.tables.markup import escaped

_Cells = dict[Row, list[str]]


def markdown_text(wording: Wording, note: str) -> str:
    """`note` is the file's name, by which Obsidian's links find its tables."""
    grids = {table: _grid(wording, table, note) for table in wording.tables}
    unfit = {
        table: {row: "".join(texts) for row, texts in cells.items()}
        for table, (_, cells) in grids.items()
        if not _fits(table)
    }
    shares = shares_of(unfit, "Dice Roller")
    return "\n".join(_table(wording, table, *grids[table], shares.get(table)) for table in wording.tables)


def _fits(table: Table) -> bool:
    """Whether Dice Roller can roll a table as it is written."""
    if table.is_open or table.gaps or table.overlaps or table.low < 1:
        return False
    return not table.dice or ("/" not in table.dice.text and spread(table.dice).totals[0] >= 1)


def _words(text: str) -> str:
    return escaped(guarded(text))


def _text(text: str) -> str:
    """Dice Roller's "!" explodes once, and its "!i" without end."""
    return written(text, _words, lambda dice: f"`dice: {foreign(dice).replace('!>', '!>=').replace('!', '!i')}`")


def _table(wording: Wording, table: Table, headings: list[str], cells: _Cells, shares: list[Share] | None) -> str:
    lines = [f"# {_words(line(table.title))}", ""]
    for paragraph in filter(None, (_words(wording.about(table)), OVERLAPS * table.overlaps)):
        lines += [paragraph, ""]
    if shares is None:
        header = [f"dice: {dice_of(table)}", *headings]
        body = [[ends_of(row, "-"), *cells[row]] for row in table.rows]
    else:
        header = [f"dice: 1d{sum(share.weight for share in shares)}", *headings, f"{AS_WRITTEN} {dice_of(table)}"]
        body = _renumbered(table, cells, shares, len(headings))
    lines += [f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *body)]
    return "\n".join([*lines, "", f"^{table.id}", ""])


def _renumbered(table: Table, cells: _Cells, shares: list[Share], width: int) -> list[list[str]]:
    """Each share with its faces of a plain die. A row that only a modifier reaches is numbered past that die."""
    rolled = {row for share in shares for row in share.rows}
    body, total = [], 0
    for low, high, rows, weight in shares + [
        Share(row.low, row.high, (row,), 1) for row in table.rows if row not in rolled
    ]:
        if not rows:
            texts, ends = [NO_ROW] + [""] * (width - 1), UNWRITTEN
        else:
            texts = [" ".join(cells[row][column] for row in rows) for column in range(width)]
            ends = (
                _ends(max(low, table.low), min(high, table.high), " to ")
                if table.overlaps
                else ends_of(rows[0], " to ")
            )
        body.append([_ends(total + 1, total + weight, "-"), *texts, ends])
        total += weight
    return body


def _ends(low: int, high: int, joint: str) -> str:
    return f"{low}{joint}{high}" if low < high else str(low)


def _grid(wording: Wording, table: Table, note: str) -> tuple[list[str], _Cells]:
    """The headings and each row's cells. Several columns come after one that holds them all."""
    headings, grid = wording.grid(table) or (table.columns, [])
    cells = {}
    for place, row in enumerate(table.rows):
        own = [_words(line(row.cell(number))) for number in range(1, len(row.cells) + 1)]
        cells[row] = [_whole(wording, row, note), *(map(_text, grid[place]) if grid else own)]
    return [ALL_COLUMNS if headings else "Result", *(_words(line(title)) for title in headings)], cells


def _whole(wording: Wording, row: Row, note: str) -> str:
    lead, text, links = wording.row(row)
    cell = (f"**{_words(lead)}**" if lead else "") + _text(text)
    for table, times in links:
        cell += f" {ARROW} `dice: {foreign(str(times)) if times != 1 else ''}[[{note}^{table.id}]]`"
    return cell
