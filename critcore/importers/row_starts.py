"""Recognise the lines of a pasted list that start with a range."""

import re
from typing import NamedTuple

from critcore.errors import CritError, quoted
from critcore.importers.draft import at
from critcore.importers.inline import tidy
from critcore.importers.ranges import DASHES, RANGE, Span, read_date, span_of

BULLET = r"(?:[-*+–—] |[•·▪◦‣●■] ?|\[\*\] ?)"
_ROW = re.compile(
    rf"{BULLET}?(?P<bold>\*\*|\[b\])?[(\[#]?{RANGE}"
    rf"(?P<mark>(?:\*\*|\[/b\])?(?:\.?[):\]]|\.(?![0-9])| ?[{DASHES}=|:]{{1,2}}(?= )|[–—]"
    r"|(?= |\Z|(?-i:[A-Z][a-z]{2}))))"
    r"(?P<shut>\*\*|\[/b\])? ?",
    re.IGNORECASE,
)
PAGE = re.compile(
    r"(?:page|p\.) ?[0-9]{1,4}(?: of [0-9]{1,4})?|[-–—] ?[0-9]{1,4} ?[-–—]"
    r"|[0-9]{1,4} (?:of|/) [0-9]{1,4}",
    re.IGNORECASE,
)


class Start(NamedTuple):
    """A line that starts like a row."""

    number: int
    span: Span
    mark: str
    text: str
    single: "Start | None" = None  # "1 - 10 feet" read as row 1.


def row_start(number: int, line: str) -> Start | None:
    match = _ROW.match(line)
    if not match or PAGE.fullmatch(line):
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
        single = Start(number, Span(low, low), match["joint"].strip(), line[match.start("high") :])
    return Start(number, span_of(match), match["mark"].strip(), reopened + line[match.end() :], single)


def starts_row(line: str) -> bool:
    return row_start(0, tidy(line[:200])) is not None


def is_numbered(lines: list[str]) -> bool:
    """Whether the numbers that start some lines are ranges, and not just how some items of a bare list begin."""
    starts = [start for line in lines[:2000] if (start := row_start(0, line))]
    if len(starts) > 1 and all(start.span == Span(1, 1) and start.mark == "." for start in starts):
        return False
    plain_words = [start for start in starts if not start.mark and start.text[:1].islower()]
    if 2 * len(starts) > sum(map(bool, lines[:2000])):
        return True
    firm = [start for start in starts if start.mark or not start.text[:1].islower()] or plain_words
    highs = {start.span.high for start in firm}
    return any(start.span.low - 1 in highs or start.span.low < start.span.high for start in firm)


def refuse_dates(file: str, lines: list[str]) -> None:
    for number, line in enumerate(lines, 1):
        word = line[:20].partition(" ")[0]
        if "-" in word and read_date(word):
            raise CritError(
                f"{at(file, number)}: {quoted(word)} looks like a range that a spreadsheet turned into a date. "
                "Type the range again."
            )
