"""Read plain text and Markdown, where tables of cells, numbered lists and prose may follow each other."""

import re
from collections.abc import Iterator
from itertools import pairwise

from critcore.formats.markdown import Cells, barred
from critcore.formats.spreadsheet import records_of, separator_of
from critcore.tables.cells import read_cells
from critcore.tables.grid import roll_column
from critcore.tables.headings import BLOCK_ID, HEADING, PAGE, heading_start, is_roll_header, is_unfinished
from critcore.tables.inline import tidy
from critcore.tables.markup import plain
from critcore.tables.numbered_lists import read_numbered
from critcore.tables.range_text import Span, range_in
from critcore.tables.repairs import repaired
from critcore.tables.row_starts import BULLET, is_numbered, refuse_dates, row_start, starts_row
from critcore.tables.sifting import sifted
from critcore.tables.table_draft import Draft, Record, at, check_rows, check_tables
from critcore.tables.unnumbered_lists import read_bare

_MARKDOWN = re.compile(r"^#{1,6} |\*\*[^*\n]{1,200}\*\*|\]\((?:https?:|[\w./#-]{1,200}\))", re.MULTILINE)


def read_text(file: str, text: str) -> list[Draft]:
    """The blocks in a text or a spreadsheet."""
    text = repaired(text)
    separator = separator_of(file, text)
    if separator in {",", ";"}:
        return sifted(read_cells(file, records_of(file, text, separator), separator=separator))
    raw = text.split("\n")
    lines = [tidy(line) for line in raw]
    markdown = file.lower().endswith((".md", ".markdown")) or bool(_MARKDOWN.search(text))
    bars = [] if separator == "\t" else list(barred(lines))
    found = bars if sum(bool(one.cells) for one in bars) > 1 else _tabbed(file, text, lines) or _stacked(lines) or bars
    blocks = [block for block in _blocks(found, lines) if _is_table(block, is_sheet=found is bars or bool(separator))]
    if not blocks:
        refuse_dates(file, lines)
        if not is_numbered(lines):
            return read_bare(file, lines, markdown=markdown)
    drafts: list[Draft] = []
    start = 0
    for block in blocks:
        lists, lead = read_numbered(file, raw[start : block[0].start], start + 1, markdown=markdown, leads_on=True)
        above = [plain(line) if markdown else line for line in lead if not BLOCK_ID.fullmatch(line)]
        rows, start = _rows(block, lines)
        tables = read_cells(file, rows, above, header=block[0].header, markdown=found is bars)
        if named := BLOCK_ID.fullmatch(next(filter(None, lines[start : start + 2]), "")):
            for draft in tables[-1].family or tables[-1:] if tables else ():
                draft.id = named[1]
                if draft.grid:
                    draft.grid.id = named[1]
        drafts += lists + tables
        check_tables(len(drafts), at(file, start))
        check_rows(sum(len(draft.rows) for draft in drafts), at(file, start))
    return sifted(drafts + read_numbered(file, raw[start:], start + 1, markdown=markdown)[0])


def _tabbed(file: str, text: str, lines: list[str]) -> list[Cells]:
    """The lines of cells that tabs part. A mere tab after the range, in only some rows of a list, makes no cells."""
    records = [*records_of(file, text, "\t"), Record(len(lines) + 1, [])] if "\t" in text else []
    found, is_list, raw = [], False, text.split("\n")
    for one, following in pairwise(records):
        is_padded = len(one.filled) == 1 and raw[one.line - 1].endswith("\t")  # A sheet pads each line to its width.
        if is_padded or (len(one.filled) > 1 and not re.fullmatch(BULLET, f"{one.filled[0]} ")):
            found.append(Cells(one.line - 1, max(following.line - 1, one.line), one.cells))
        elif one.cells:
            is_list = is_list or starts_row(one.filled[0])
    return [] if is_list and all(sum(map(bool, one.cells)) <= 2 for one in found) else found


def _stacked(lines: list[str]) -> list[Cells]:
    """Tables that were copied with a line for each cell: a header of three or more lines, then rows as long."""
    filled = [number for number, line in enumerate(lines) if line]
    texts = [lines[number] for number in filled]
    found: list[Cells] = []
    place = 0
    while place < len(texts):
        ahead = texts[place : place + 9] if is_roll_header(texts[place]) else []
        width = next((count for count, text in enumerate(ahead) if range_in(text) or len(text) > 40), 0)
        if width < 3 or not range_in(ahead[width]):
            place += 1
            continue
        starts = [place, place + width]
        while span := range_in(texts[starts[-1]]):
            later = range(starts[-1] + width, min(starts[-1] + width + 20, len(texts)))
            due = next((one for one in later if range_in(texts[one])), None)
            if due is None or not (range_in(texts[due]) or span).follows(span):
                break
            starts.append(due)
        place = starts[-1] + width
        for start, end in pairwise([*starts, place]) if len(starts) > 2 and place <= len(texts) else ():
            cells = [*texts[start : start + width - 1], " ".join(texts[start + width - 1 : end])]
            found.append(Cells(filled[start], filled[end - 1] + 1, cells, header=start == starts[0]))
    return found


def _first_range(cells: list[str]) -> Span | None:
    return next(filter(None, (range_in(cell.strip("*_`")) for cell in cells)), None)


def _blocks(found: list[Cells], lines: list[str]) -> Iterator[list[Cells]]:
    """Records that belong together. Other lines part them, unless the ranges go on after those."""
    block: list[Cells] = []
    last: Span | None = None
    for one in found:
        span = None if one.header else _first_range(one.cells)
        between = [line for line in lines[block[-1].end : one.start] if line] if block else []
        rises = last and span and span.low > last.high
        goes_on = rises and last and span and (span.follows(last) or not any(map(HEADING.fullmatch, between)))
        is_first = span and not last and len(between) == 1 and any(map(is_roll_header, block[0].cells))
        if one.header or (between and not goes_on and not is_first):
            if any(other.cells for other in block):
                yield block
            block, last = [], None
        block.append(one)
        last = span or last
    if any(other.cells for other in block):
        yield block


def _is_table(block: list[Cells], *, is_sheet: bool) -> bool:
    """A stray line with a bar or a tab in it is prose."""
    records = [Record(one.start, one.cells) for one in block if any(one.cells)]
    if len(records) == 1:
        return len(records[0].filled) > 1 and bool(range_in(records[0].filled[0]))
    return is_sheet or roll_column(records) is not None


def _rows(block: list[Cells], lines: list[str]) -> tuple[list[Record], int]:
    """A block's records with the lines that wrap from them, and the line at which it ends."""
    rows: list[Record] = []
    end = block[-1].end
    for one, following in zip(block, [*block[1:], None], strict=True):
        cells, stop = one.cells.copy(), following.start if following else _last_line(one, lines)
        rows += [Record(one.start + 1, cells)] if cells else []
        for number in range(one.end, stop):
            line, span, start = lines[number], _first_range(rows[-1].cells if rows else []), row_start(0, lines[number])
            if start and span and start.span.follows(span) and not is_unfinished(rows[-1].cell(len(cells) - 1)):
                rows.append(Record(number + 1, [line.removesuffix(start.text).strip(" .:)"), start.text]))
            elif not line or one.closed or not span or PAGE.fullmatch(line) or HEADING.fullmatch(line):
                rows.append(Record(number + 1, [line.lstrip("# ")] if line else []))
            elif line[0].islower() or is_unfinished(rows[-1].cells[-1]):
                rows[-1].cells[-1] += f" {line}"
            elif not line.isdigit():
                rows.append(Record(number + 1, [*[""] * (len(cells) - 1), line]))
        end = stop
    return rows, end


def _last_line(one: Cells, lines: list[str]) -> int:
    """Where the last row of a block ends: with its last unfinished line, or with a row that has lost its bars."""
    end = one.end
    while end < len(lines) and end - one.end < 40 and (line := lines[end]) and "|" not in line:
        start, span = row_start(0, line), _first_range(one.cells)
        is_row = end == one.end and start and span and start.span.follows(span)
        reads_on = is_unfinished(lines[end - 1]) or (line[0].islower() and line[-1] == ".")
        if not is_row and (one.closed or start or not reads_on or heading_start(lines[end - 1], [line]) == 0):
            break
        end += 1
    return end
