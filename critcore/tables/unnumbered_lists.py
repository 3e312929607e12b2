"""Read a list without ranges, as one row for each face of a die."""

import re
from itertools import pairwise

from critcore.tables.die import TABLE_DICE, uniform
from critcore.tables.headings import (
    BLOCK_ID,
    HEADING,
    RULE,
    describe,
    is_header_line,
    is_title,
    is_unfinished,
    is_wording,
)
from critcore.tables.markup import split_lead
from critcore.tables.row_starts import BULLET, starts_row
from critcore.tables.table_draft import Draft, DraftRow, at, check_rows, check_tables

ITEM = re.compile(rf"(?:{BULLET}|1\. )(.*)")
_HEADER = re.compile(rf"results?|effects?|text|description|.{{0,80}}(?::|\({TABLE_DICE}\))", re.IGNORECASE)


def read_bare(file: str, lines: list[str], first_line: int = 1, *, markdown: bool) -> list[Draft]:
    """The lists in some tidy lines. Items are the bullets if there are any, else the lines."""
    bulleted = sum(bool(ITEM.match(line)) for line in lines if not RULE.fullmatch(line)) > 1
    spaced = all(not (lines[number] and lines[number + 1]) for number in range(len(lines) - 1))
    tables: list[tuple[list[int], list[tuple[int, list[str]]]]] = [([], [])]
    count = 0
    for number, line in enumerate(lines):
        above, items = tables[-1]
        item = ITEM.match(line) if bulleted else None
        if not line or RULE.fullmatch(line) or BLOCK_ID.fullmatch(line):
            if not items or line.startswith("^"):
                above.append(number)
        elif item or not (bulleted or _is_heading(lines, number, spaced, first=not items)):
            items.append((number + first_line, [item[1] if item else line]))
            count += 1
            check_rows(count, at(file, number + first_line))
        elif not items:
            above.append(number)
        elif bulleted and lines[number - 1] and not HEADING.fullmatch(line) and not line.endswith(":"):
            items[-1][1].append(line)
        else:
            tables.append(([number], []))
            check_tables(len(tables), at(file, number + first_line))
    if count < 2:
        return []
    drafts = []
    for above, items in tables:
        own = max((number for number in above if HEADING.fullmatch(lines[number])), default=0) if items else len(lines)
        if items:
            drafts.append(_draft(file, [lines[number] for number in above], items, bulleted, markdown))
        for number in above:
            if number < own and is_wording(lines[number]):
                drafts[-1].leave_out(lines[number], at(file, number + first_line))
    return drafts


def _draft(file: str, above: list[str], items: list[tuple[int, list[str]]], bulleted: bool, markdown: bool) -> Draft:
    draft = Draft(file, at(file, items[0][0]), unmarked=not bulleted)
    describe(draft, [line for line in above if line.lower() not in {"result", "results", "effect", "effects", "text"}])
    for line, parts in items:
        title, text = split_lead(_unquoted(" ".join(parts)), markdown=markdown)
        draft.add(DraftRow(at(file, line), None, [text], title))
    if not bulleted:
        _warn_if_no_list(draft, [parts[0] for _, parts in items])
    return draft


def _warn_if_no_list(draft: Draft, lines: list[str]) -> None:
    """Several lines that start with numbers, or that go on from the one above, are a table that a paste has mangled."""
    wrapped = sum(line[0].islower() and is_unfinished(before) for before, line in pairwise(lines))
    if max(wrapped * lines[0][0].isupper(), sum(map(starts_row, lines))) > max(1, len(lines) // 8):
        draft.warn("no run of ranges was found, so each line is one face. Start each row on a line, with its range.")
    elif not draft.dice and 2 * sum(line.rstrip('"”’)')[-1:] in set(".,;!?。") for line in lines) > len(lines):
        draft.warn(
            "this may be prose and no table: it has no ranges and names no die, so each line is one face. "
            f"If that is right, put the die in a heading, as in “Injuries ({uniform(1, len(lines))})”.",
            kind="prose",
        )


def _is_heading(lines: list[str], number: int, spaced: bool, *, first: bool) -> bool:
    line, following = lines[number], lines[number + 1 : number + 4]
    opens = first or not lines[number - 1]
    if HEADING.fullmatch(line) or (following and re.fullmatch(r"={3,}", following[0])):
        return True
    if opens and (
        _HEADER.fullmatch(line) or is_header_line(line) or re.fullmatch(rf"(?i){TABLE_DICE} .{{0,40}}table", line)
    ):
        return True
    return opens and not spaced and is_title(line) and len(following) == 3 and not following[0] and all(following[1:])


def _unquoted(item: str) -> str:
    """A spreadsheet quotes a lone cell that holds a comma or a quotation mark."""
    inner = item[1:-1]
    if len(item) > 2 and item[0] == item[-1] == '"' and '"' not in inner.replace('""', ""):
        return inner.replace('""', '"')
    return item
