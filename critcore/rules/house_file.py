"""House rules as someone writes them in TOML: check the names that they use, and complete their rows.

A patch, as it is stored, has each changed row whole. A file may give only the keys that it changes.
"""

from collections.abc import Iterator

from critcore.errors import CritError, located, nearest, quoted
from critcore.rules.patch import Ends, no_such_row, rows_of, unmarked
from critcore.rules.system import SECTION_NAMES, System
from critcore.values import Json

_CLOSE = 0.75  # How alike "haed" and "head" are, from 0 to 1.
_VERY_CLOSE = 0.85


def as_patch(base: System, written: Json) -> Json:
    """The patch that a house-rules file stands for."""
    if (written["id"], written.get("name")) == (f"{base.id}-house", f"{base.name} house rules"):
        return written  # Earlier releases downloaded their stored patch under this heading, so its rows are whole.
    used = set(_words(written))
    for section in (one for one in SECTION_NAMES if one != "tables"):
        known = base.data.get(section, {})
        for name in (one for one in written.get(section, {}) if one not in known and one not in used):
            if meant := nearest(name, known, _VERY_CLOSE):
                raise CritError(
                    f"{base.name} has no {section.removesuffix('s')} {quoted(name)}, and nothing here uses it. "
                    f"The nearest is {quoted(meant)}."
                )
    tables = dict(written.get("tables", {}))
    for name, change in tables.items():
        if name in base.all_tables:
            with located(f"table {name}"):
                tables[name] = _completed(base.all_tables[name].data, change)
        elif name not in base.blanks and not _is_new_table(base, name, change, is_used=name in used):
            raise CritError(
                f"{base.name} has no table {quoted(name)}. The nearest is "
                f"{quoted(nearest(name, [*base.all_tables, *base.blanks]))}. "
                "A table of your own needs a title and dice, or a step that rolls on it."
            )
    return written | {"tables": tables}


def _is_new_table(base: System, name: str, table: Json, *, is_used: bool) -> bool:
    """Whether a table that the base lacks is meant as a new one, and is no slip for one that it has."""
    if is_used and not table.get("remove"):
        return True
    if table.get("remove") or table.get("replace"):
        return False
    has_title, has_dice = "title" in table, "dice" in table or "via" in table
    if not (close := nearest(name, [*base.all_tables, *base.blanks], _CLOSE)):
        return has_title or has_dice
    is_titled_alike = close in base.blanks and close in table.get("title", "").lower().split()
    return has_title and has_dice and not is_titled_alike


def _completed(table: Json, change: Json) -> Json:
    """A change to a table in which each row also has the keys that it leaves as they are."""
    if change.get("replace") or change.get("remove") or "rows" not in change:
        return change
    old: dict[Ends, Json] = dict(reversed(list(rows_of(table))))
    rows = list(rows_of(change))
    removed = {ends for ends, row in rows if row.get("remove")}
    for ends, row in rows:
        if ends not in old and (row.get("remove") or "title" not in row):
            raise no_such_row(table, ends, "" if row.get("remove") else "A new row needs a title.")
    return change | {"rows": [row if ends in removed else unmarked(old.get(ends, {})) | row for ends, row in rows]}


def _words(value: object) -> Iterator[str]:
    """Each word of each text in some data. A step names a table, a test or an input by such a word."""
    if isinstance(value, str):
        yield from "".join(sign if sign.isalnum() or sign == "-" else " " for sign in value).split()
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from () if key in {"title", "colour", "note", "about", "id"} else _words(item)
    elif isinstance(value, list):
        for item in value:
            yield from _words(item)
