"""Build draft tables from a grid, once each of its columns has a role."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from critcore.errors import quoted
from critcore.reading import is_aspect
from critcore.tables.column_roles import (
    DETAIL,
    grouped,
    guess_roles,
    halves,
    has_words,
    heading_of,
    is_blank,
    naming_column,
)
from critcore.tables.grid import spans_in
from critcore.tables.headings import describe, header_dice, is_roll_header
from critcore.tables.inline import GUARD, tidy
from critcore.tables.markup import plain, split_lead
from critcore.tables.range_text import BlockError, Span, checked, range_in, ranges_in, read_ranges
from critcore.tables.table_draft import Draft, DraftRow, Grid, Record, Role, at, check_tables
from critcore.tables.titles import DITTO, part_titles


def drafts_of(file: str, grid: Grid, roles: Sequence[Role] = (), *, separator: str = "") -> list[Draft]:
    """The tables in a grid, with the `roles` that the user chose or else with guessed ones.

    `separator` joins cells that an unquoted comma split.
    """
    if not grid.body:
        return []
    blank = Draft(file, at(file, (grid.header or grid.body[0]).line), id=grid.id, grid=grid)
    try:
        grid.body = _without_dittos(grid.body)
        if separator:
            grid.body = _rejoined(file, grid, separator)
        blank.roles = tuple(roles or guess_roles(grid))
        drafts = [draft for family in _tables(blank, grid) for draft in family]
    except BlockError as fault:
        blank.roles = blank.roles or tuple(guess_roles(grid))
        describe(blank, grid.above)
        blank.spoil(fault)
        return [blank]
    for draft in () if roles else drafts:
        draft.skipped = _no_roll_table(draft, grid)
    for one in grid.left_out:
        drafts[0].leave_out((plain if grid.markdown else tidy)(" ".join(one.filled)), at(file, one.line))
    return drafts


def _no_roll_table(draft: Draft, grid: Grid) -> str:
    if not draft.unmarked:
        return ""
    used = [column for column, role in enumerate(draft.roles) if role != "skip"]
    for column in used if used[1:] else ():
        if is_roll_header(heading := heading_of(grid, column)):
            cell = next(filter(None, (one.cell(column) for one in grid.body)))
            draft.broken = column == 0
            return f"its column {quoted(heading)} holds {quoted(cell)}, and no ranges such as 7 or 10-12."
    figures = [cell for row in draft.rows for cell in row.texts[not row.title :] if cell]
    if len(figures) > len(draft.rows) and not any(map(has_words, figures)):
        return "it holds figures to look up, and no column of ranges to roll on."
    return ""


def _without_dittos(body: list[Record]) -> list[Record]:
    rows = body[:1]
    for one in body[1:]:
        cells = [rows[-1].cell(column) if DITTO.fullmatch(cell) else cell for column, cell in enumerate(one.cells)]
        rows.append(Record(one.line, cells))
    return rows


def _rejoined(file: str, grid: Grid, separator: str) -> list[Record]:
    """Put back together the last cell of rows that are wider than the table."""
    if grid.roll is None:
        return grid.body
    width = max(len(grid.header.cells) if grid.header else min(len(one.cells) for one in grid.body), grid.roll + 2)
    wide = [one for one in grid.body if len(one.cells) > width]
    if wide and grid.header and sum(not range_in(cell) for cell in wide[0].cells[grid.roll : width] if cell) > 1:
        if len(wide) == len(grid.body):
            return grid.body  # The last column has no heading.
        raise BlockError(
            at(file, wide[0].line),
            f"there are {len(wide[0].cells)} cells under {width} headings. "
            f"Give each column a heading, or keep “{separator}” out of the text.",
        )
    return [
        Record(one.line, [*one.cells[: width - 1], f"{separator} ".join(one.cells[width - 1 :])])
        if len(one.cells) > width
        else one
        for one in grid.body
    ]


def _having(draft: Draft, role: Role, among: range | None = None) -> list[int]:
    return [column for column in among or range(len(draft.roles)) if draft.roles[column] == role]


def _tables(blank: Draft, grid: Grid) -> Iterator[list[Draft]]:
    """Each table, as one draft for each of its columns of ranges."""
    if not {"text", "title"} & set(blank.roles):
        raise BlockError(at(blank.file, grid.body[0].line), "the rows have ranges but no text.")
    rolls, everything = _having(blank, "range"), range(len(blank.roles))
    groups = grouped(grid.body, _having(blank, "category"))
    check_tables(len(groups), blank.place)
    for names, records in groups.items():
        name = ", ".join(plain(one).replace("_", " ") for one in names if one)[:200]
        if parts := halves(blank.roles):
            yield from _side_by_side([_draft(blank, grid, records, part[0], part, name) for part in parts])
            continue
        for number, run in enumerate(_runs(records, rolls[0]) if rolls else [records], 1):
            check_tables(number, blank.place)
            family = [_draft(blank, grid, run, roll, everything, name) for roll in rolls or [-1]]
            for place, (draft, roll) in enumerate(zip(family, rolls, strict=False), 1):
                if len(family) > 1:
                    draft.variant, draft.family = _label(grid, roll, place), family
                if number > 1:
                    draft.place, draft.id = at(blank.file, run[0].line), ""
            if number > 1:
                family[0].warn("the ranges start again here, so another table begins.")
            yield family


def _runs(records: list[Record], roll: int) -> list[list[Record]]:
    """The records, parted wherever their ranges begin again from the top."""
    ranged = [(number, spans) for number, one in enumerate(records) if (spans := ranges_in(one.cell(roll)))]
    starts, first = [0], ranged[0][1][0] if ranged else Span(0, 0)
    for (_, before), (number, spans), (_, after) in zip(ranged, ranged[1:], ranged[2:], strict=False):
        if spans[0].low <= first.low < before[0].low and after[0].follows(spans[-1]):
            starts.append(number)
            first = spans[0]
    return [records[start:end] for start, end in pairwise([*starts, len(records)])]


def _side_by_side(parts: list[Draft]) -> Iterator[list[Draft]]:
    """Parts whose ranges go on from one to the next are one table. Others are named by their columns."""
    tables = parts[:1]
    for part in (part for part in parts[1:] if part.rows):
        ends = [row.span for row in (*tables[-1].rows, *part.rows) if row.span]
        if len(part.columns) == len(tables[-1].columns) and all(a.high < b.low for a, b in pairwise(sorted(ends))):
            tables[-1].rows += part.rows
            tables[-1].remarks += part.remarks
        else:
            tables.append(part)
    for table in tables:
        if len(tables) > 1 and not DETAIL.fullmatch(table.columns[0]):
            _name(table, table.columns[0])
        yield [table]


def _name(draft: Draft, name: str) -> None:
    """Name one of the several tables in a grid."""
    name = name[:1].upper() + name[1:]
    draft.title, draft.id, draft.aliases = f"{draft.title}: {name}" if draft.title else name, "", [name]


def _label(grid: Grid, column: int, number: int) -> str:
    return heading_of(grid, column).replace(GUARD, "")[:200] or f"Column {number}"


def _draft(blank: Draft, grid: Grid, records: list[Record], roll: int, among: range, name: str) -> Draft:
    """The table that is rolled on the column `roll`, which is -1 if there is none."""
    draft = replace(blank, rows=[], remarks=[], aliases=[], dice=header_dice(heading_of(grid, max(roll, 0))))
    titles, texts = _having(draft, "title", among), _having(draft, "text", among)
    titles, texts = (titles[:1], sorted(titles[1:] + texts)) if texts else ([], titles)
    labels = {column: _label(grid, column, number) for number, column in enumerate(texts, 1)}
    units = {column for column in texts if labels[column].lower() == f"{labels.get(column - 1)} unit".lower()}
    texts = [column for column in texts if column not in units]
    draft.columns = [labels[column] for column in texts]
    draft.unmarked = roll < 0 and "weight" not in draft.roles
    describe(draft, grid.above)
    if name:
        _name(draft, name)
    cells = _rows(draft, records, roll, among)
    draft.counted = roll < 0
    # A lone column beside the titles keeps its heading, where "2" or "Light" would say nothing without it.
    is_figure = bool(titles) and len(texts) == 1 and is_aspect(draft.columns[0])
    is_figure = is_figure and not DETAIL.fullmatch(draft.columns[0]) and all(len(one[texts[0]]) < 20 for one in cells)
    for row, one in zip(draft.rows, cells, strict=True):
        words = [tidy(f"{one[column]} {one[column + 1]}" if column + 1 in units else one[column]) for column in texts]
        leads = [split_lead(text, markdown=True) if grid.markdown else ("", text) for text in words]
        row.texts = [f"{draft.columns[0]}: {text}" if is_figure and text else text for _, text in leads]
        row.title = (plain if grid.markdown else tidy)(one[titles[0]]).rstrip(",:") if titles else ""
        row.title = row.title or (leads[0][0] if len(leads) == 1 else "")
    if len(texts) == 1:
        part_titles(draft.rows)
    draft.naming = naming_column([[row.texts[place] for row in draft.rows] for place in range(len(texts))])
    return draft


def _rows(draft: Draft, records: list[Record], roll: int, among: range) -> list[list[str]]:
    """Give the draft its rows, without their words. Returns the cells of each, with the lines that go on from it."""
    rows: list[list[list[str]]] = []
    rivals = [column for column in _having(draft, "range", among) if column != roll]
    worded = [*_having(draft, "text", among), *_having(draft, "title", among)]
    for one in records:
        place, cell = at(draft.file, one.line), one.cell(roll) if roll >= 0 else ""
        spans = _spans(draft, one, roll, place)
        if spans:
            cells = [[one.cell(column)] for column in range(len(draft.roles))]
            rows += [cells] * len(spans)
            for span in spans:
                row = draft.add(DraftRow(place, span and checked(span, place), []))
            if cell and ranges_in(cell) != read_ranges(cell):
                said = f"a spreadsheet turned a range into the date {quoted(cell)}; it is read as {row.span}."
                draft.warn(said, row, kind="date")
        elif not is_blank(cell):
            raise BlockError(place, f"{quoted(cell)} is no range. Write 7, 10-12, 96-00 or 96+.")
        elif any(spans_in([one], column) for column in rivals) or not any(map(one.cell, worded)):
            continue
        elif cell or not rows:
            draft.leave_out(" ".join(one.filled), place)
        else:
            draft.warn("this line has no range, so it is joined to the row above.", draft.rows[-1], place)
            for column in worded:
                rows[-1][column].append(one.cell(column))
    return [[" ".join(parts) for parts in cells] for cells in rows]


def _spans(draft: Draft, one: Record, roll: int, place: str) -> Sequence[Span | None]:
    """A record's ranges, from its cell, its two ends or its weight. A row that is one face has None."""
    if roll >= 0:
        spans = ranges_in(one.cell(roll))
        upper = "upper" in draft.roles and range_in(one.cell(draft.roles.index("upper")))
        return [Span(spans[0].low, upper.high, spans[0].open_low, upper.open_high)] if spans and upper else spans
    if "weight" not in draft.roles:
        return [None]
    weight = one.cell(draft.roles.index("weight")) or "1"
    if not re.fullmatch(r"[1-9][0-9]{0,8}", weight):
        raise BlockError(place, f"the weight {quoted(weight)} must be a whole number of 1 or more.")
    total = draft.rows[-1].span.high if draft.rows and draft.rows[-1].span else 0
    return [Span(total + 1, total + int(weight))]
