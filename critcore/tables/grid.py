"""Cut lines of cells into tables, each with its header and the lines above it."""

import re
from collections.abc import Sequence
from itertools import pairwise
from operator import eq

from critcore.errors import CritError
from critcore.tables.headings import is_roll_header
from critcore.tables.range_text import DASHES, Span, is_run, range_in
from critcore.tables.table_draft import Grid, Record, at, check_rows, check_tables

MOST_COLUMNS = 100
_SAMPLE = 60  # Records that are looked at to find the column of ranges.
_INDEX = re.compile(r"|#|no\.?|number|id|index", re.IGNORECASE)
_LOWER = re.compile(r"(?:(?:roll|range)[ _]?)?(?:min|minimum|low|from|start)(?:[ _]?roll)?", re.IGNORECASE)


def record(file: str, line: int, cells: list[str]) -> Record:
    while cells and not cells[-1]:
        cells.pop()
    if len(cells) > MOST_COLUMNS:
        raise CritError(f"{at(file, line)}: there are more columns than the limit of {MOST_COLUMNS}.")
    return Record(line, cells)


def spans_in(records: Sequence[Record], column: int) -> list[Span]:
    return [span for one in records if (span := range_in(one.cell(column)))]


def _is_wide(one: Record) -> bool:
    """Whether it is a row or a header, and not a title, which may have its id beside it."""
    return len(one.filled) > 1 and not (len(one.cells) == 2 and one.cells[1].startswith("^") and one.cells[1][1:])


def roll_column(records: Sequence[Record]) -> int | None:
    """The column with the best claim to hold the ranges, by its heading and its cells. A count of rows has little."""
    sample = [one for one in records if _is_wide(one)][:_SAMPLE] or [one for one in records if one.cells][:_SAMPLE]
    heads = sample[: 1 + (len(sample) > 1 and not any(map(range_in, sample[1].cells)))]
    is_headed = bool(sample) and not any(map(range_in, sample[0].cells))
    found: list[tuple[int, int]] = []
    for column in range(max((len(one.cells) for one in sample), default=0)):
        names, spans = [one.cell(column) for one in heads], spans_in(sample, column)
        if not spans or any(name.lower().startswith("weight") for name in names):
            continue
        is_first = not any(cell for one in sample for cell in one.cells[:column])
        is_named, is_index = any(map(is_roll_header, names)), any(map(_INDEX.fullmatch, names))
        runs, is_most = is_run(spans), 2 * len(spans) >= len(sample)
        claims = [
            (is_named and not is_index) or any(map(_LOWER.fullmatch, names)),
            is_first and runs and is_headed and not is_index and 4 * sum(map(eq, spans, spans[1:])) < len(spans),
            runs and (is_most or is_first) and any(span.low < span.high for span in spans),
            is_named or (is_first and (is_most or runs)),
            is_most and runs and spans[0].low in {1, 2, 3, 11} and (len(spans) > 2 or column == 1),
        ]
        found += [(claims.index(True), column)] if any(claims) else []
    return min(found)[1] if found else None


def cut(file: str, records: Sequence[Record]) -> list[Grid]:
    """The tables in a sheet. Cells that stand apart from them, with no ranges, are a grid of their own."""
    if not any(one.cells and other.cells for one, other in pairwise(records)):
        records = [one for one in records if one.cells]  # Every other line is blank.
    records = _upright(records)
    roll = roll_column(records)
    grids: list[Grid] = []
    between: list[Record] = []
    first = last = Span(0, 0)
    count = 0
    for number, one in enumerate(records):
        grid = grids[-1] if grids else None
        span = None if roll is None else range_in(one.cell(roll))
        if roll is None or span is None:
            if grid and roll is not None and not between and _is_row_of_other_columns(one, roll):
                grid.body.append(one)
                continue
            if _is_wide(one) and any(map(is_roll_header, one.cells)) and len(between) < _SAMPLE:
                named = roll_column(records[number : number + 12])
                roll = named if named is not None and is_roll_header(one.cell(named)) else roll
            between.append(one)
            continue
        count += 1
        check_rows(count, at(file, one.line))
        said = [other for other in between if other.cells]
        headed = any(is_roll_header(other.cell(roll)) and _is_wide(other) for other in said)
        goes_on = span.follows(last) or last.follows(span)
        if grid and grid.roll == roll and not (said and (span.restarts(first, last) or (headed and not goes_on))):
            _among_rows(grid, said, is_whole=goes_on)
        else:
            grids += _begun(roll, _after_rows(grid, between) if grid else between, span, grid)
            check_tables(len(grids), at(file, one.line))
            first = span
        grids[-1].body.append(one)
        between, last = [], span
    if not grids:
        return _unranged(records)
    rest = _after_rows(grids[-1], between)
    if sum(map(_is_wide, rest)) > 1:
        return grids + _unranged(rest)
    grids[-1].left_out += [one for one in rest if one.cells]
    return grids


def _is_row_of_other_columns(one: Record, roll: int) -> bool:
    return not one.cell(roll).strip(DASHES) and any(map(range_in, one.cells[roll + 1 : -1]))


def _upright(records: Sequence[Record]) -> Sequence[Record]:
    """A table whose ranges run along its top, turned so that they run down."""
    wide = [one for one in records if _is_wide(one)]
    if not 1 < len(wide) < 6 or spans_in(wide[1:], 0):
        return records
    top = wide[0].cells[is_roll_header(wide[0].cells[0]) :]
    spans = [span for cell in top if (span := range_in(cell))]
    if len(spans) < max(len(top), 3) or not is_run(spans):
        return records
    turned = [Record(wide[0].line, [one.cell(column) for one in wide]) for column in range(len(wide[0].cells))]
    return [*(one for one in records if one.line < wide[0].line), *turned]


def _lines(records: Sequence[Record]) -> list[str]:
    return [cell for one in records for cell in one.filled or [""]]


def _worded(one: Record) -> int:
    return sum(cell[0].isalpha() for cell in one.filled)


def _begun(roll: int, above: list[Record], first: Span, before: Grid | None) -> list[Grid]:
    """A grid with its header and the lines above it, after any other cells that stand there."""
    filled = [one for one in above if one.cells]
    named = [one for one in filled if is_roll_header(one.cell(roll)) and _is_wide(one)]
    header = named[-1] if named else None
    if filled and not named:
        near = filled[-1]
        is_bad_row = _is_wide(near) and re.match(r"[0-9]+(?:[-–]|\Z)", near.cell(roll))
        if is_bad_row:
            return [Grid(roll, _lines(above[: above.index(near)]), body=[near])]
        if _is_wide(near) or is_roll_header(near.cell(roll)) or (near.cells[roll + 1 :] and len(filled) == 1):
            header = near
    place = above.index(header) if header else len(above)
    if header and place and _is_wide(above[place - 1]) and _worded(above[place - 1]) > 2 * _worded(header):
        header, place = above[place - 1], place - 1  # A line of units stands under it.
    wide = [number for number, one in enumerate(above[:place]) if _is_wide(one)]
    start = wide[-1] + 1 if len(wide) > 2 or (len(wide) == 2 and wide[-1] + 1 < place) else 0
    lines = _lines(above[start:place])
    if header and len(header.filled) == 1 and not is_roll_header(header.filled[0]) and not header.cell(roll):
        lines = lines or header.filled
    if not header and before and before.roll == roll and (header := before.header):  # Its title was under that, too.
        first_title = [one for one in before.left_out[:1] if one.line < before.body[0].line and not _is_wide(one)]
        before.above += [f"# {before.left_out.pop(0).filled[0]}" for _ in first_title]
    grid = Grid(roll, lines, header)
    _among_rows(grid, [one for one in above[place + 1 :] if one.cells], is_whole=first.low <= 1)
    return [*_unranged(above[:start]), grid]


def _among_rows(grid: Grid, records: list[Record], *, is_whole: bool) -> None:
    """Place the records that have no range. Unless the ranges are whole without it, one with cells is a faulty row."""
    for one in records:
        cell = one.cell(grid.roll or 0)
        if grid.header and one.cells == grid.header.cells:
            continue
        is_faulty = not is_whole and cell[:1] not in {"", "(", "["} and (_is_wide(one) or cell[0].isdigit())
        goes_on = not cell and grid.body and (_is_wide(one) or one.cells[(grid.roll or 0) + 1 :])
        (grid.body if is_faulty or goes_on else grid.left_out).append(one)


def _after_rows(grid: Grid, after: list[Record]) -> list[Record]:
    """Give a table the records that go on from its last row. Returns the others."""
    roll = grid.roll or 0
    for number, one in enumerate(after):
        cell, following = one.cell(roll), after[number + 1 : number + 2]
        is_faulty = re.match(r"[0-9]|#[A-Z]+[!?]", cell) and _is_wide(one) and not is_roll_header(cell)
        is_title = bool(following) and _is_wide(following[0]) and bool(following[0].cell(roll)) and not _is_wide(one)
        if not is_faulty and (cell or is_title or not one.cells[roll + 1 :] or one.filled[0].lower() == "total"):
            return after[number:]
        grid.body.append(one)
    return []


def _unranged(records: Sequence[Record]) -> list[Grid]:
    """Cells without ranges: a header, then one row a face."""
    filled = [one for one in records if one.cells]
    start = next((number for number, one in enumerate(filled) if _is_wide(one)), 0)
    if len(filled) < start + 2:
        return []
    return [
        Grid(
            None, _lines([one for one in records if one.line < filled[start].line]), filled[start], filled[start + 1 :]
        )
    ]
