"""Read the tables in 5etools' JSON."""

import re
from typing import Any

from critcore import limits
from critcore.tables.inline import field, tidy
from critcore.tables.markup import as_cell
from critcore.tables.sheets import Sheet
from critcore.values import Json

_TAG = re.compile(r"\{@(\w{1,30}) ?([^{}]{0,2000})\}")
_LEAD = re.compile(r"\{@(?:b|bold|i|italic) ([^{}]{1,120})\}(?=.)")
_SHOWN_BY_SECOND = {"dice", "damage", "autodice", "chance"}
_SHOWN_BY_FIRST = {"book", "adventure", "filter", "link", "5etools", "footnote", "color", "help", "area", "quickref"}
_AROUND = {"dc": "DC {}", "chance": "{} percent", "h": "Hit: {}"}


def is_table(data: Json) -> bool:
    is_marked = data.get("type") == "table" or data.keys() & {"colLabels", "colStyles", "colLabelRows", "source"}
    return bool(is_marked and isinstance(data.get("rows"), list) and data["rows"])


def sheet(table: Json, name: str) -> Sheet:
    """`name` is the table's own, or else that of what it stands in. Rows are counted in place of lines."""
    labels = table.get("colLabels") or _listed(table.get("colLabelRows"))[-1:]
    rows = [one.get("row") if isinstance(one, dict) else one for one in table["rows"]]
    header = [labels if table.get("colLabels") else labels[0]] if labels else []
    cells = [[_cell(_words(cell)) for cell in _listed(row)] for row in header + rows]
    title = _plain(field(table, "caption") or _words(name))
    above = [f"# {title}"] * bool(title) + [_plain(_words(table.get("intro")))]
    return Sheet(above, list(enumerate(cells, 1 - len(header))), bool(header))


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _words(entry: Any, depth: int = 0) -> str:
    """An entry, which may hold others, on one line with its tags."""
    if depth > limits.NESTING:
        return "…"
    if isinstance(entry, list):
        return " ".join(filter(None, (_words(one, depth + 1) for one in entry)))
    if not isinstance(entry, dict):
        return field(entry)
    if isinstance(entry.get("roll"), dict):
        low, high = (field(entry, "roll", "exact") or field(entry, "roll", end) for end in ("min", "max"))
        return low if low == high else f"{low}+" if high in {"", "100000"} else f"{low}-{high}"
    name = field(entry, "name")
    inner = _words([entry.get(key) for key in ("entry", "entries", "items", "colLabels", "rows", "row")], depth + 1)
    return f"{{@b {name}{'.' * name[-1].isalnum()}}} {inner}" if name else inner


def _cell(text: str) -> str:
    lead = _LEAD.match(text)
    return f"**{as_cell(lead[1])}**{as_cell(_plain(text)[len(lead[1]) :])}" if lead else as_cell(_plain(text))


def _plain(text: str) -> str:
    """Each tag, such as {@condition prone|PHB|knocked down}, as the words that it shows."""
    for _ in range(4):  # They stand within each other.
        text = _TAG.sub(_shown, text)
    return tidy(text)


def _shown(tag: re.Match[str]) -> str:
    kind, parts = tag[1], [*tag[2].split("|"), "", ""]
    label = "" if kind in _SHOWN_BY_FIRST else parts[1 if kind in _SHOWN_BY_SECOND else 2]
    if kind in {"hit", "d20"} and parts[0][:1].isdigit():
        return f"+{parts[0]}"
    return label or _AROUND.get(kind, "{}").format(parts[0])
