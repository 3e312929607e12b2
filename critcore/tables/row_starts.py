"""Recognise the lines of a pasted list that start with a range."""

import re
from typing import NamedTuple

from critcore.errors import CritError, quoted
from critcore.tables.headings import PAGE
from critcore.tables.inline import tidy
from critcore.tables.range_text import ALSO, DASHES, RANGE, Span, read_date, read_ranges, span_of
from critcore.tables.table_draft import at

BULLET = r"(?:[-*+–—] |[•·▪◦‣●■] ?|\[\*\] ?)"
_ROW = re.compile(
    rf"(?P<bullet>{BULLET})?(?P<bold>\*\*|\[b\])?[(\[#]?"
    rf"(?P<ranges>{RANGE}(?P<more>(?:{ALSO}[0-9]{{1,3}}(?:[{DASHES}][0-9]{{1,3}})?){{1,20}})?)"
    rf"(?P<mark>(?:\*\*|\[/b\])?(?:\.?[):\]]|\.(?![0-9])| ?[{DASHES}=|:]{{1,2}}(?= )|[–—]"
    r"|(?= |\Z|(?-i:[A-Z][a-z]{2}))))"
    r"(?P<shut>\*\*|\[/b\])? ?",
    re.IGNORECASE,
)


class Start(NamedTuple):
    """A line that starts like a row."""

    number: int
    spans: list[Span]
    mark: str
    text: str
    bullet: bool = False
    single: "Start | None" = None  # "1 - 10 feet" read as row 1.

    @property
    def span(self) -> Span:
        return self.spans[0]

    @property
    def style(self) -> tuple[str, bool]:
        return self.mark, self.bullet


def row_start(number: int, line: str) -> Start | None:
    match = _ROW.match(line)
    spans = [] if not match else read_ranges(match["ranges"]) if match["more"] else [span_of(match)]
    if not match or not spans or PAGE.fullmatch(line):
        return None
    reopened = match["bold"] if match["bold"] and not match["shut"] and not re.search(r"\*|/b", match["mark"]) else ""
    start = Start(number, spans, match["mark"].strip(), reopened + line[match.end() :], bool(match["bullet"]))
    joint = match["joint"] or ""
    if joint[:1] == " " and joint.strip() in set(DASHES) and not match["mark"] and start.text:
        low = int(match["low"].replace("−", "-").replace("–", "-"))
        single = start._replace(spans=[Span(low, low)], mark=joint.strip(), text=line[match.start("high") :])
        return start._replace(single=single)
    return start


def starts_row(line: str) -> bool:
    return row_start(0, tidy(line[:200])) is not None


def is_numbered(lines: list[str]) -> bool:
    """Whether the numbers that start some lines are ranges, and not just how some items of a bare list begin."""
    starts = [start for line in lines if line and (start := row_start(0, line))]
    if len(starts) > 1 and all(start.span == Span(1, 1) and start.mark == "." for start in starts):
        return False
    plain_words = [start for start in starts if not start.mark and start.text[:1].islower()]
    if 2 * len(starts) > sum(map(bool, lines)):
        return True
    firm = [start for start in starts if start.mark or not start.text[:1].islower()] or plain_words
    highs = {start.span.high for start in firm}
    return any(start.span.low - 1 in highs or start.span.low < start.spans[-1].high for start in firm)


def refuse_dates(file: str, lines: list[str]) -> None:
    for number, line in enumerate(lines, 1):
        word = line[:20].partition(" ")[0]
        if "-" in word and read_date(word):
            raise CritError(
                f"{at(file, number)}: {quoted(word)} looks like a range that a spreadsheet turned into a date. "
                "Type the range again."
            )
