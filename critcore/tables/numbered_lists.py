"""Read a list whose rows start with their ranges, as pasted from a PDF or a forum."""

import re

from critcore.errors import quoted
from critcore.tables.headings import (
    BLOCK_ID,
    HEADING,
    PAGE,
    RULE,
    describe,
    heading_start,
    is_dangling,
    is_header_line,
    is_title,
    is_unfinished,
)
from critcore.tables.inline import tidy
from critcore.tables.markup import split_lead
from critcore.tables.number_runs import Run
from critcore.tables.range_text import BlockError, checked
from critcore.tables.row_starts import Start, is_numbered, row_start
from critcore.tables.stray_lines import read_between
from critcore.tables.table_draft import Draft, DraftRow, at, check_rows, check_tables
from critcore.tables.titles import fill_dittos, part_titles, part_wounds

_AHEAD = 24  # The numbered lines that are looked at for the run to resume.


def read_numbered(
    file: str, lines: list[str], first_line: int = 1, *, markdown: bool = False, leads_on: bool = False
) -> tuple[list[Draft], list[str]]:
    """The tables in some lines, and the lines after them. If they lead on to another table, those are its own."""
    reader = _Reader(file, lines, first_line, markdown)
    has_rows = is_numbered(reader.lines) and reader.read()
    lead = reader.between(reader.close_table(len(lines), leads_on=leads_on) if has_rows else 0, len(lines), leads_on)
    return reader.drafts, lead


def _finish(draft: Draft) -> None:
    """Check a table's ranges. In one printed in two halves, the first line holds the row that follows the last's."""
    first, last = draft.rows[0], draft.rows[-1].span
    if last and re.search(rf" 0?{last.high + 1}(?:[-–][0-9]+)?[.:)]? [A-Z]", first.texts[0]):
        draft.warn("several rows seem to run together on this line. Start each on a line of its own.", first)
    try:
        for row in draft.rows:
            row.span = row.span and checked(row.span, row.place)
    except BlockError as fault:
        draft.spoil(fault)


class _Reader(Run):
    def __init__(self, file: str, lines: list[str], first_line: int, markdown: bool) -> None:
        super().__init__(lines)
        self.file, self.first_line, self.markdown = file, first_line, markdown
        self.raw = lines
        self.drafts: list[Draft] = []
        self.lengths: list[tuple[int, int]] = []  # The lines and paragraphs of each row of this table so far.
        self.names: list[str] = []  # What may be the title of each.
        self.items: set[int] = set()  # The lines that begin an item within a row.
        self.furniture: set[int] = set()
        self.headings: set[str] = set()
        self.wound_column = any("description wounds" in line.lower() for line in self.lines)
        self.count = 0

    def place(self, number: int) -> str:
        return at(self.file, number + self.first_line)

    def read(self) -> bool:
        starts = [start for number, line in enumerate(self.lines) if (start := row_start(number, line))]
        for number, found in enumerate(starts):
            ahead = starts[number + 1 : number + _AHEAD]
            start = self.reading(found, ahead)
            match self.kind_of(start, ahead):
                case "row":
                    self.take(start, ahead)
                case "item":
                    self.items.add(start.number)
                case "furniture":
                    self.furniture.add(start.number)
                case "doubtful":
                    line = quoted(self.lines[start.number])
                    text = f"{line} starts with a number, but is read as part of the row above."
                    self.drafts[-1].warn(text, self.drafts[-1].rows[-1], self.place(start.number), kind="wrapped")
        return bool(self.taken)

    def between(self, start: int, end: int, leads_on: bool) -> list[str]:
        """Read lines that are in no row. Returns those that belong above the next table."""
        lines, first = self.lines[start:end], start + self.first_line
        drafts, lead = read_between(self.file, lines, first, markdown=self.markdown, leads_on=leads_on)
        self.drafts += drafts
        return lead

    def leave_out(self, number: int) -> None:
        line, draft = self.lines[number], self.drafts[-1]
        if block := BLOCK_ID.fullmatch(line):
            draft.id = block[1]
        elif line and not RULE.fullmatch(line) and not is_header_line(line):
            draft.leave_out(line, self.place(number))

    def take(self, start: Start, ahead: list[Start]) -> None:
        place = self.place(start.number)
        self.count += 1
        check_rows(self.count, place)
        if not self.taken or self.begins_table(start, ahead, self.headings):
            stop = self.close_table(start.number, leads_on=True) if self.taken else 0
            lines = [line for line in self.between(stop, start.number, True) if not PAGE.fullmatch(line)]
            draft = Draft(self.file, place, enumerated=start.mark in {".", ")"})
            if self.taken and not lines:
                draft.warn("the ranges start again here, so another table begins.")
            self.drafts.append(draft)
            check_tables(len(self.drafts), place)
            describe(draft, [split_lead(line, markdown=self.markdown)[1] for line in lines if not line.isdigit()])
            self.taken, self.lengths, self.names, self.headings = [], [], [], set(filter(None, lines))
        else:
            stop = self.subheading(start.number)
            self.close_row(stop)
            for number in range(stop, start.number):
                self.leave_out(number)
        self.taken.append(start)
        self.inner = None
        for span in start.spans:
            self.drafts[-1].add(DraftRow(place, span, []))

    def subheading(self, end: int) -> int:
        """Where a row stops if a few words stand apart after it, as none of the rows before it have."""
        lines = [number for number in range(self.taken[-1].number, end) if self.lines[number]]
        is_headed = is_header_line(self.lines[lines[-1]])
        lines = lines[: len(lines) - is_headed]
        if len(lines) < 2 + (not self.taken[-1].text) or not self.lengths or lines[-1] in self.items:
            return end
        line, before = self.lines[lines[-1]], self.lines[lines[-2]]
        longest, most = map(max, zip(*self.lengths, strict=True))
        is_apart = is_headed or (most == 1 and lines[-2] < lines[-1] - 1) or (longest == 1 and len(self.lengths) > 1)
        is_words = len(line) <= 40 and is_title(line) and not re.search(r"[!?]|: |\A[-(•]", line)
        return lines[-1] if is_apart and is_words and not is_unfinished(before) else end

    def close_table(self, end: int, *, leads_on: bool) -> int:
        """Give the last row its text, and the table its id. Returns the first line that is not its own."""
        stop = self.last_line(end, leads_on)
        self.close_row(stop)
        rows = self.drafts[-1].rows
        fill_dittos(rows)
        if self.wound_column:
            part_wounds(rows)
        part_titles(rows, self.names)
        if block := BLOCK_ID.fullmatch(self.lines[stop] if stop < end else ""):
            self.drafts[-1].id, stop = block[1], stop + 1
        _finish(self.drafts[-1])
        return stop

    def last_line(self, end: int, leads_on: bool) -> int:
        """Where the last row stops: at a heading, or when it has as many paragraphs as any row before it."""
        start = self.taken[-1]
        fewest = min((lines for lines, _ in self.lengths), default=1)
        longest, most = (max(counts) for counts in zip((1, 1), *self.lengths, strict=True))
        lines = paragraphs = int(bool(start.text))
        heading = -1
        for number in range((self.inner or start).number + 1, end):
            line, before = self.lines[number], self.lines[number - 1]
            if HEADING.fullmatch(line) or BLOCK_ID.fullmatch(line) or (lines and is_header_line(line)):
                return number
            if not line or (self.indents[number] > self.indents[start.number] + 1 and self.markdown):
                lines += bool(line)
                continue
            if leads_on and lines >= fewest and heading < 0:
                heading = number + heading_start(before, self.lines[number:end])
            is_apart = longest == 1 and len(self.lengths) > 1 and not is_unfinished(before) and is_title(line)
            if lines and (number == heading or is_apart or (not before and paragraphs >= most)):
                return number
            lines, paragraphs = lines + 1, paragraphs + (not before or not lines)
        return end

    def close_row(self, end: int) -> None:
        start, rows = self.taken[-1], self.drafts[-1].rows
        parts, paragraphs = [start.text] if start.text else [], 1
        for number in range(start.number + 1, end):
            line = self.lines[number]
            if self.is_furniture(number, bool(parts)):
                self.leave_out(number)
            elif line:
                paragraphs += bool(parts) and not self.lines[number - 1]
                hyphenated = parts and re.search(r"[a-z]-\Z", parts[-1][-2:]) and line[0].islower()
                if parts and parts[-1][-1].isalnum() and number in self.items:
                    parts[-1] += ";"
                parts.append(line if hyphenated or not parts else f" {line}")
        self.lengths.append((len(parts), paragraphs))
        title, text = split_lead("".join(parts), markdown=self.markdown)
        for row in rows[-len(start.spans) :]:
            row.title, row.texts = title, [text]
            self.names.append(self.set_apart(start, parts))

    def set_apart(self, start: Start, parts: list[str]) -> str:
        """A few words that a wide gap or the line's end parts from the rest of a row."""
        gaps = re.split(r"\t| {2}", self.raw[start.number])
        cells = [cell for cell in map(tidy, gaps) if cell]
        is_gapped = len(cells) > 2 and start.text.startswith(f"{cells[1]} ")
        name, rest = (cells[1], cells[2]) if is_gapped else (*parts, "", "")[:2]
        is_name = 0 < len(name) <= 40 and rest and not re.search(r"[.:;,!?/]", name) and not is_dangling(name)
        is_name = is_name and name[0].isupper() and (is_gapped or not rest.lstrip()[0].islower())
        return name if is_name else ""

    def is_furniture(self, number: int, has_text: bool) -> bool:
        """Page numbers, the running heads beside them, and headings that come again."""
        line = self.lines[number]
        if number in self.furniture or PAGE.fullmatch(line) or RULE.fullmatch(line) or HEADING.fullmatch(line):
            return True
        near = range(max(number - 2, 0), min(number + 3, len(self.lines)))
        beside = any(other in self.furniture or PAGE.fullmatch(self.lines[other]) for other in near)
        header = is_header_line(line) and " " in line
        return has_text and (line in self.headings or header or (beside and line.isupper() and is_title(line)))
