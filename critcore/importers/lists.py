"""Read a list whose rows start with their ranges, as pasted from a PDF or a forum.

A line that starts with a number may be a row, a wrapped line or a page number. The run of the ranges decides.
"""

import re
from typing import NamedTuple

from critcore.errors import quoted
from critcore.importers.draft import Draft, DraftRow, at, check_rows, check_tables
from critcore.importers.headings import BLOCK_ID, HEADING, RULE, describe, is_header_line, is_title
from critcore.importers.inline import tidy
from critcore.importers.markup import split_lead
from critcore.importers.ranges import DASHES, RANGE, Span, checked, span_of

BULLET = r"(?:[-*+–—] |[•·▪◦‣●■] ?|\[\*\] ?)"
_ROW = re.compile(
    rf"{BULLET}?(?P<bold>\*\*|\[b\])?[(\[#]?{RANGE}"
    rf"(?P<mark>(?:\*\*|\[/b\])?(?:\.?[):\]]|\.(?![0-9])| ?[{DASHES}=|:]{{1,2}}(?= )|[–—]|(?= |\Z)))"
    r"(?P<shut>\*\*|\[/b\])? ?",
    re.IGNORECASE,
)
_PAGE = re.compile(
    r"(?:page|p\.) ?[0-9]{1,4}(?: of [0-9]{1,4})?|[-–—] ?[0-9]{1,4} ?[-–—]"
    r"|[0-9]{1,4} (?:of|/) [0-9]{1,4}",
    re.IGNORECASE,
)
_DANGLING = re.compile(
    r"(?:\b(?:for|of|by|to|an?|the|and|or|at|than|with|within|takes?|gains?|loses?|suffers?|DC)|,)\Z"
)
_WRAP_WIDTH = 35  # No page is narrower.


class _Start(NamedTuple):
    """A line that starts like a row."""

    number: int
    span: Span
    mark: str
    text: str
    single: "_Start | None" = None  # "1 - 10 feet" read as row 1.


def _start(number: int, line: str) -> _Start | None:
    match = _ROW.match(line)
    if not match or _PAGE.fullmatch(line):
        return None
    reopened = match["bold"] if match["bold"] and not match["shut"] and not re.search(r"\*|/b", match["mark"]) else ""
    single = None
    if (
        (match["joint"] or "").strip() in set(DASHES)
        and match["joint"][0] == " "
        and not match["mark"]
        and line[match.end() :]
    ):
        low = int(match["low"].replace("−", "-").replace("–", "-"))
        single = _Start(number, Span(low, low), match["joint"].strip(), line[match.start("high") :])
    return _Start(number, span_of(match), match["mark"].strip(), reopened + line[match.end() :], single)


def starts_row(line: str) -> bool:
    return _start(0, tidy(line[:200])) is not None


def is_numbered(lines: list[str]) -> bool:
    """Whether the numbers that start some lines are ranges, and not just how some items of a bare list begin."""
    starts = [start for line in lines[:2000] if (start := _start(0, line))]
    if len(starts) > 1 and all(start.span == Span(1, 1) and start.mark == "." for start in starts):
        return False
    plain_words = [start for start in starts if not start.mark and start.text[:1].islower()]
    if 2 * len(starts) > sum(map(bool, lines[:2000])):
        return True
    firm = [start for start in starts if start.mark or not start.text[:1].islower()] or plain_words
    highs = {start.span.high for start in firm}
    return any(start.span.low - 1 in highs or start.span.low < start.span.high for start in firm)


def read_numbered(file: str, lines: list[str], first_line: int = 1, *, markdown: bool = False) -> list[Draft]:
    """The tables in some tidy lines."""
    return _Reader(file, lines, first_line, markdown).read()


class _Reader:
    def __init__(self, file: str, lines: list[str], first_line: int, markdown: bool) -> None:
        self.file, self.lines, self.first_line, self.markdown = file, lines, first_line, markdown
        self.drafts: list[Draft] = []
        self.taken: list[_Start] = []  # The rows of the table being read.
        self.furniture: set[int] = set()
        self.headings: set[str] = set()
        self.paragraphs = False  # Whether this table's rows run over blank lines.
        self.count = 0

    def place(self, number: int) -> str:
        return at(self.file, number + self.first_line)

    def read(self) -> list[Draft]:
        starts = [start for number, line in enumerate(self.lines) if (start := _start(number, line))]
        for number, found in enumerate(starts):
            ahead = starts[number + 1 : number + 5]
            start = self.reading(found, ahead)
            if self.is_row(start, ahead):
                self.take(start)
        if self.taken:
            for number in self.close(len(self.lines), ends=True):
                self.leave_out(number)
        return self.drafts

    def reading(self, start: _Start, ahead: list[_Start]) -> _Start:
        if not start.single:
            return start
        next_is_single = (
            bool(ahead) and ahead[0].span.follows(start.single.span) and bool(ahead[0].mark or ahead[0].single)
        )
        dashed = bool(self.taken) and self.taken[-1].mark == start.single.mark
        return start.single if dashed or next_is_single or start.span.low > start.span.high else start

    def is_row(self, start: _Start, ahead: list[_Start]) -> bool:
        span, single = start.span, start.span.low == start.span.high
        if not self.taken:
            # A page number, or a title such as "100 injuries", may come before the first row.
            lower = bool(ahead) and ahead[0].span.low <= min(span.low, 3) and not span.follows(ahead[0].span)
            return not (single and lower and not start.mark and (span.low > 3 or not start.text))
        last = self.taken[-1]
        resumed = any(other.span.follows(last.span) and other.mark == last.mark for other in ahead)
        continued = bool(ahead) and ahead[0].span.follows(span)
        before = self.lines[start.number - 1]
        unfinished = bool(_DANGLING.search(before[-12:])) or (len(before) > _WRAP_WIDTH and before[-1] not in '.!?)”"')
        lower_case = start.text[:1].islower() and not last.text[:1].islower() and not start.mark
        if span.follows(last.span):
            rival = next((other for other in ahead if other.span.low >= span.low), None)
            if rival and rival.span.low == span.low and single and (unfinished or lower_case or not start.text):
                return self.wrapped(start, sure=lower_case) if start.text or unfinished else self.page_number(start)
            return not (
                unfinished and not rival and (lower_case or start.mark != last.mark) and self.wrapped(start) is False
            )
        if single and not start.mark and (not start.text or start.text.isupper()) and not unfinished:
            alone = not any(self.lines[start.number + 1 : start.number + 3]) and not start.text
            if (resumed and not continued and (len(start.text) > 5 or not start.text)) or alone:
                return self.page_number(start)
        if lower_case and before:
            return self.wrapped(start, sure=True)
        ended = not ahead or ahead[0].span.low <= self.taken[0].span.low
        odd = start.mark != last.mark or not start.text or span.low <= last.span.low
        if unfinished and (single or resumed) and (resumed or (ended and odd)) and not (continued and not resumed):
            if not start.text and not start.mark and not _DANGLING.search(before[-12:]):
                return self.page_number(start)
            return self.wrapped(start)
        return True

    def wrapped(self, start: _Start, *, sure: bool = False) -> bool:
        if not sure:
            text = f"{quoted(self.lines[start.number])} starts with a number, but is read as part of the row above."
            self.drafts[-1].warn(text, self.drafts[-1].rows[-1], self.place(start.number))
        return False

    def page_number(self, start: _Start) -> bool:
        self.furniture.add(start.number)
        return False

    def leave_out(self, number: int) -> None:
        line, draft = self.lines[number], self.drafts[-1]
        if block := BLOCK_ID.fullmatch(line):
            draft.id = block[1]
        elif line and not RULE.fullmatch(line) and not is_header_line(line):
            draft.warn(f"{quoted(line)} is no part of a row, and is left out.", place=self.place(number))

    def take(self, start: _Start) -> None:
        place = self.place(start.number)
        self.count += 1
        check_rows(self.count, place)
        if not self.taken or self.begins_table(start):
            above = self.close(start.number, ends=True) if self.taken else list(range(start.number))
            lines = [self.lines[number] for number in above if not _PAGE.fullmatch(self.lines[number])]
            if self.taken and lines and BLOCK_ID.fullmatch(lines[0]):
                self.drafts[-1].id = lines.pop(0)[1:]
            self.drafts.append(Draft(self.file, place))
            check_tables(len(self.drafts), place)
            describe(
                self.drafts[-1], [split_lead(line, markdown=self.markdown)[1] for line in lines if not line.isdigit()]
            )
            self.taken, self.paragraphs, self.headings = [], False, set(filter(None, lines))
        else:
            self.close(start.number, ends=False)
        self.taken.append(start)
        self.drafts[-1].add(DraftRow(place, checked(start.span, place), []))

    def begins_table(self, start: _Start) -> bool:
        first, last, span = self.taken[0].span, self.taken[-1].span, start.span
        between = self.lines[self.taken[-1].number + 1 : start.number]
        if span.follows(last) or not between:
            return False
        if any(HEADING.fullmatch(line) or (is_header_line(line) and line not in self.headings) for line in between):
            return True
        restarts = span.low <= last.high and (span.low <= first.low or span.low < last.low) and span.high >= first.low
        parted = "" in between or is_title(between[-1]) or is_header_line(between[-1])
        return restarts and parted and (len(self.taken) > 1 or (bool(self.taken[0].text) and any(between)))

    def close(self, end: int, *, ends: bool) -> list[int]:
        """Give the last row its text. If its table `ends`, returns the lines after it that are not its own."""
        start, row = self.taken[-1], self.drafts[-1].rows[-1]
        parts = [start.text] if start.text else []
        stop = self.last_line(start, end) if ends else end
        for number in range(start.number + 1, stop):
            line = self.lines[number]
            if self.is_furniture(number, bool(parts)):
                self.leave_out(number)
            elif line:
                self.paragraphs = self.paragraphs or (bool(parts) and not self.lines[number - 1])
                hyphenated = parts and re.search(r"[a-z]-\Z", parts[-1][-2:]) and line[0].islower()
                parts.append(line if hyphenated or not parts else f" {line}")
        row.title, text = split_lead("".join(parts), markdown=self.markdown)
        row.texts = [text]
        if re.search(rf" {start.span.high + 1}(?:[-–][0-9]+[.:]?|[.:)]) [A-Z]", text) and ends and len(self.taken) == 1:
            self.drafts[-1].warn(
                "several rows seem to run together on this line. Start each on a line of its own.", row
            )
        return list(range(stop, end))

    def last_line(self, start: _Start, end: int) -> int:
        """Where the last row of a table stops: at a heading, or at a blank line after its text."""
        has_text = bool(start.text)
        for number in range(start.number + 1, end):
            line = self.lines[number]
            following = self.lines[number + 1] if number + 1 < end else ""
            titled = end < len(self.lines) and is_title(line) and (not following or is_header_line(following))
            parted = not line and not self.paragraphs
            titled = titled and not any(
                other and not is_header_line(other) for other in self.lines[number + 1 : min(end, number + 5)]
            )
            if (
                HEADING.fullmatch(line)
                or BLOCK_ID.fullmatch(line)
                or (has_text and (parted or titled or is_header_line(line)))
            ):
                return number
            has_text = has_text or bool(line)
        return end

    def is_furniture(self, number: int, has_text: bool) -> bool:
        """Page numbers, the running heads beside them, and headings that come again."""
        line = self.lines[number]
        if number in self.furniture or _PAGE.fullmatch(line) or RULE.fullmatch(line) or HEADING.fullmatch(line):
            return True
        near = range(max(number - 2, 0), min(number + 3, len(self.lines)))
        beside = any(other in self.furniture or _PAGE.fullmatch(self.lines[other]) for other in near)
        header = is_header_line(line) and " " in line
        return has_text and (line in self.headings or header or (beside and line.isupper() and is_title(line)))
