"""Find the lines of cells that bars part, as in Markdown, and put those that a paste has broken back together."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from critcore.tables.headings import HEADING, is_roll_header
from critcore.tables.range_text import range_in

_CELL = re.compile(r"((?:\\.?|`dice:[^`]{0,200}`|\[\[[^\[\]]{1,200}\]\]|[^|\\])*+)(?:\||\Z)")
_RULE = re.compile(r"[-=|+: ─-╿]+")
_REACH = 40  # The lines that one cell may run over.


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
    """The records among some tidy lines. A rule belongs to the record above it."""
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
