"""Take out of a note the columns that an export adds for Obsidian's Dice Roller."""

import re

ALL_COLUMNS = "All columns"
"""Heads a second column that repeats those after it."""
AS_WRITTEN = "As written:"
"""Heads a last column with a table's own dice and ranges, where the first has a plain die's."""
UNWRITTEN = "–"
"""Stands in that column for a gap."""

_TABLE = re.compile(r"^\| *+dice: .*+(?:\n\|.*+)*+", re.MULTILINE)


def as_written(text: str) -> str:
    return _TABLE.sub(_table, text)


def _table(match: re.Match[str]) -> str:
    rows = [[cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]] for line in match[0].split("\n")]
    header = rows[0]
    if len(header) < 3 or any(len(row) != len(header) for row in rows):
        return match[0]
    is_renumbered, is_repeated = header[-1].startswith(AS_WRITTEN), header[1] == ALL_COLUMNS
    if not (is_renumbered or is_repeated):
        return match[0]
    header[-1] = header[-1].replace(AS_WRITTEN, "dice:") if is_renumbered else header[-1]
    rows = [[row[-1], *row[1:-1]] for row in rows if row[-1] != UNWRITTEN] if is_renumbered else rows
    return "\n".join(f"| {' | '.join([row[0], *row[1 + is_repeated :]])} |" for row in rows)
