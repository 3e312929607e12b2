"""Write chat lines for Roll20's TableExport script."""

import re

from critcore.formats.exported_rows import Wording, foreign, full_id, guarded, rounded, written
from critcore.formats.plain_die import NO_ROW, Share, shares_of
from critcore.formats.roll20 import ESCAPES
from critcore.rules.system import Row, Table
from critcore.tables.cross_references import ARROW, marker
from critcore.tables.inline import GUARD

_CHAT_SYNTAX = re.compile(r"[@%?&$^{](?=\{)|#(?=\S)|<(?=\S)|\](?=\()")


def roll20_text(wording: Wording) -> str:
    """The script adds to any table of the same name, so each name starts with the system's."""
    texts = {table: {row: _text(wording, row) for row in table.rows} for table in wording.tables}
    lines = []
    for table, shares in shares_of(texts, "Roll20").items():
        name = full_id(wording.system, table)
        lines.append(f"!import-table --{name} --show")
        lines += [
            f"!import-table-item --{name} --{_item(table, one, texts[table])} --{one.weight} --" for one in shares
        ]
    return "\n".join(lines) + "\n"


def _item(table: Table, share: Share, texts: dict[Row, str]) -> str:
    """Roll20 may show only the number of an item that starts with one."""
    text = " ".join(texts[row] for row in share.rows) or NO_ROW
    is_labelled = not table.dice or re.match(rf"{GUARD}?[-+.]?[0-9]", text)
    return f"Row {share.rows[0].label}: {text}" if is_labelled else text


def _words(text: str) -> str:
    return _CHAT_SYNTAX.sub(rf"\g<0>{GUARD}", guarded(text))


def _text(wording: Wording, row: Row) -> str:
    lead, text, links = wording.row(row)
    item = _words(lead) + written(text, _words, lambda dice: f"[[{rounded(foreign(dice))}]]")
    for table, times in links:
        item += f" {ARROW} {marker(full_id(wording.system, table), times)}" if isinstance(times, int) else ""
    for sign, escape in ESCAPES.items():
        item = item.replace(sign, escape)
    return GUARD * item.startswith(("/", "!", "-", "`")) + item
