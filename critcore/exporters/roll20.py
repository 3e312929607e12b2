"""Write chat lines for Roll20's TableExport script."""

import re
from bisect import bisect_left, bisect_right
from itertools import accumulate, pairwise

from critcore.arithmetic import totals
from critcore.exporters.wording import Wording, counted, guarded, written
from critcore.importers.inline import GUARD
from critcore.importers.links import ARROW, marker
from critcore.importers.roll20 import ESCAPES
from critcore.rules.model import Row, Table

_CHAT_SYNTAX = re.compile(r"[@%?&$^{](?=\{)|#(?=\S)|<(?=\S)|\](?=\()")


def roll20_text(wording: Wording) -> str:
    lines = []
    for table in wording.tables:
        lines.append(f"!import-table --{table.id} --show")
        lines += [f"!import-table-item --{table.id} --{text} --{weight} --" for text, weight in _items(wording, table)]
    return "\n".join(lines) + "\n"


def _items(wording: Wording, table: Table) -> list[tuple[str, int]]:
    """An item for each stretch of totals that gives the same rows. Its weight is the ways to roll them."""
    if not table.dice:
        return [(f"{row.label}: {_text(wording, row)}", row.high - row.low + 1) for row in table.rows]
    ways = totals(table.dice)
    faces = sorted(ways)
    running = [0, *accumulate(ways[face] for face in faces)]
    edges = {faces[0], faces[-1] + 1, *(edge for row in table.rows for edge in (row.low, row.high + 1))}
    texts = {row: _text(wording, row) for row in table.rows}
    waiting, open_rows, items = list(reversed(table.rows)), list[Row](), []
    for low, end in pairwise(sorted(edges)):
        open_rows = [row for row in open_rows if row.high >= low]
        while waiting and waiting[-1].low == low:
            open_rows.append(waiting.pop())
        if weight := running[bisect_right(faces, end - 1)] - running[bisect_left(faces, low)]:
            items.append((" ".join(texts[row] for row in open_rows) or "No row covers this roll.", weight))
    return items


def _words(text: str) -> str:
    return _CHAT_SYNTAX.sub(rf"\g<0>{GUARD}", guarded(text))


def _text(wording: Wording, row: Row) -> str:
    lead, text, links = wording.row(row)
    item = _words(lead) + written(text, _words, lambda dice: f"[[{counted(dice)}]]")
    item += "".join(f" {ARROW} {marker(table.id, times)}" for table, times in links)
    for sign, escape in ESCAPES.items():
        item = item.replace(sign, escape)
    return GUARD * item.startswith(("/", "!", "-", "`")) + item
