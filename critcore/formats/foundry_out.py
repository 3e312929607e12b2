"""Write Foundry VTT RollTable JSON for versions 12 and later."""

import json
from collections.abc import Sequence
from hashlib import sha256
from html import escape

from critcore.dice.spread import spread
from critcore.formats.exported_rows import Wording, dice_of, foreign, guarded, line, rounded, written
from critcore.formats.foundry import BY_HAND
from critcore.rules.system import Row, Table
from critcore.tables.inline import GUARD
from critcore.values import Json

_STATS = {"coreVersion": "12.324"}
"""Foundry takes data without a version for older than 10, and migrates its texts into links. It refuses a newer one."""


def foundry_text(wording: Wording, tables: Sequence[Table]) -> str:
    """One table as an object, several as an array."""
    found = [_table(wording, table) for table in tables]
    return json.dumps(found if len(found) > 1 else found[0], indent=2, ensure_ascii=False) + "\n"


def _words(text: str) -> str:
    return escape(guarded(text), quote=False)


def _html(text: str) -> str:
    return written(text, _words, lambda dice: f"[[{_formula(dice)}]]")


def _formula(dice: str) -> str:
    return rounded(foreign(dice)).replace("!>=", "!>").replace("!>", "x>=").replace("!", "x")


def _table(wording: Wording, table: Table) -> Json:
    found: Json = {
        "name": line(table.title).replace("<", f"<{GUARD}") or table.id,
        "description": _words(wording.about(table)),
        "formula": _formula(dice_of(table)),
        "replacement": True,
        "displayRoll": True,
        "results": [_result(wording, row, number) for number, row in enumerate(table.rows)],
        "flags": {"critcore": {"id": table.id} | ({"gaps": True} if table.gaps else {})},
        "_stats": _STATS,
    }
    if found["formula"] != dice_of(table):
        found["flags"]["critcore"]["open"] = {"formula": found["formula"], "dice": dice_of(table)}
    if table.dice and table.is_open:
        _close(found, table, spread(table.dice).totals[-1])
    return found


def _close(found: Json, table: Table, highest: int) -> None:
    """Foundry has no row without an end, and no die that is open-ended downwards. The flags keep both for critcore."""
    found["flags"]["critcore"]["open"]["high"] = table.high
    if "oe" in dice_of(table):
        found["description"] = f"{found['description']} {BY_HAND}".strip()
    for result in found["results"]:
        if result["range"][1] == table.high:
            result["range"][1] = max(table.high, highest)


def _result(wording: Wording, row: Row, number: int) -> Json:
    """`text` is for versions up to 12, and `description` for later ones."""
    lead, text, _ = wording.row(row)
    html = (f"<strong>{_words(lead)}</strong>" if lead else "") + _html(text)
    return {
        "_id": sha256(f"{row.anchor}/{number}".encode()).hexdigest()[:16],
        "type": "text",
        "range": [row.low, row.high],
        "weight": row.high - row.low + 1,
        "drawn": False,
        "text": html,
        "description": html,
        "_stats": _STATS,
    }
