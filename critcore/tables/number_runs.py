"""Decide which numbered lines of a list start rows, from the sequence of the ranges around each."""

import re
from itertools import pairwise
from typing import Literal

from critcore.tables.headings import HEADING, heading_start, is_dangling, is_header_line, is_unfinished, names_dice
from critcore.tables.inline import tidy
from critcore.tables.row_starts import Start

Kind = Literal["row", "item", "furniture", "words", "doubtful"]
"""An `item` is of a list within a row; `furniture` is a page's number or head; `doubtful` words may be a row."""


class Run:
    """Some lines, and the rows taken so far of the table being read. `ahead` are the numbered lines yet to come."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = [tidy(line) for line in lines]
        self.indents = [len(line := one.expandtabs(4)) - len(line.lstrip()) for one in lines]
        self.taken: list[Start] = []
        self.inner: Start | None = None  # The last item within the last row.

    def reading(self, start: Start, ahead: list[Start]) -> Start:
        if not start.single:
            return start
        next_is_single = (
            bool(ahead) and ahead[0].span.follows(start.single.span) and bool(ahead[0].mark or ahead[0].single)
        )
        dashed = bool(self.taken) and self.taken[-1].mark == start.single.mark
        return start.single if dashed or next_is_single or start.span.low > start.span.high else start

    def is_first_row(self, start: Start, ahead: list[Start]) -> bool:
        """A page number, a wrapped line or a title such as "100 injuries" may come before the first row."""
        span = start.span
        if not ahead or start.mark or span.low < span.high or span.follows(ahead[0].span):
            return True
        is_prose = start.text[:1].islower() and not ahead[0].span.follows(span)
        return not is_prose and not (ahead[0].span.low <= min(span.low, 3) and (span.low > 3 or not start.text))

    def is_inner(self, start: Start, ahead: list[Start]) -> bool:
        """Whether a line is an item within the last row: it is set in, led up to by a colon, or the rows resume."""
        last, inner = self.taken[-1], self.inner
        is_due = start.span.follows(last.span) and start.style == last.style
        if inner and start.span.follows(inner.span) and start.style == inner.style:
            is_set_in = self.indents[start.number] > self.indents[last.number] + 1
            return not is_due or is_set_in or any(one.span.low == start.span.low for one in ahead[:1])
        if is_due or start.span.low > max(last.span.high, 2) or self.is_headed(last, start, firmly=True):
            return False
        is_led_up_to = (
            self.lines[start.number - 1].endswith(":") and start.number == last.number + 1 and bool(last.text)
        )
        is_set_in = self.indents[start.number] > self.indents[last.number] + 1 and start.span.low <= last.span.high
        if (is_led_up_to and start.span.low <= 2) or (is_set_in and not self.is_headed(last, start)):
            return True
        for before, one in pairwise([start, *ahead]):
            if self.is_headed(before, one):
                break
            if one.span.follows(last.span) and one.style == last.style:
                is_resumed = not (one.style == before.style and one.span.follows(before.span))
                return is_resumed and (before is not start or start.style != last.style)
        return False

    def is_headed(self, before: Start, start: Start, *, firmly: bool = False) -> bool:
        """Whether a heading stands between two numbered lines; `firmly`, one that nothing else could be."""
        between = self.lines[max(before.number + 1, start.number - 30) : start.number]
        if firmly:
            return any(HEADING.fullmatch(line) or (" " in line and is_header_line(line)) for line in between)
        return heading_start(self.lines[before.number], between) < len(between)

    def kind_of(self, start: Start, ahead: list[Start]) -> Kind:
        if not self.taken:
            return "row" if self.is_first_row(start, ahead) else "words"
        if self.is_inner(start, ahead):
            self.inner = start
            return "words" if is_dangling(self.lines[start.number - 1]) else "item"
        span, ahead = start.span, ahead[:4]
        for number, (one, following) in enumerate(pairwise(ahead)):
            if one.span.low <= self.taken[0].span.low and following.span.follows(one.span) and span.low > one.span.low:
                ahead = ahead[:number]  # The rest is the next table.
                break
        before = self.lines[start.number - 1]
        unfinished, last = is_unfinished(before), self.taken[-1]
        lower_case = start.text[:1].islower() and not start.mark and (not last.text[:1].islower() or bool(last.mark))
        judge = self.is_next_row if span.follows(last.span) else self.is_stray_row
        if judge(start, ahead, unfinished, lower_case):
            return "row"
        if not is_dangling(before) and not start.mark and (not start.text or (start.text.isupper() and not unfinished)):
            return "furniture"
        return "doubtful" if not lower_case and start.style == last.style else "words"

    def is_next_row(self, start: Start, ahead: list[Start], unfinished: bool, lower_case: bool) -> bool:
        """A line with the number that is due is a row, unless it reads on and a later line has a better claim."""
        span = start.span
        later = next((one for one in ahead if one.span.low == span.low or one.span.follows(span)), None)
        if span.low < span.high and not lower_case:
            return True
        if later:
            return later.span.low != span.low or not (unfinished or lower_case or not start.text)
        return not (unfinished and (lower_case or start.mark != self.taken[-1].mark))

    def is_stray_row(self, start: Start, ahead: list[Start], unfinished: bool, lower_case: bool) -> bool:
        """A line with another number is a row after a gap, unless it reads on or the run resumes after it."""
        span, last = start.span, self.taken[-1]
        single = span.low == span.high
        resumed = any(one.span.follows(last.span) and one.mark == last.mark for one in ahead)
        continued = bool(ahead) and ahead[0].span.follows(span) and ahead[0].style == start.style
        if continued and span.low <= self.taken[0].span.low and not resumed and start.text:
            return True
        if single and not start.mark:
            alone = not start.text and not any(self.lines[start.number + 1 : start.number + 3])
            running_head = not start.text or (start.text.isupper() and len(start.text) > 5)
            if alone or (running_head and resumed and not continued):
                return False
        if (lower_case and self.lines[start.number - 1]) or (resumed and start.style != last.style):
            return False
        ended = not ahead or ahead[0].span.low <= self.taken[0].span.low
        odd = start.mark != last.mark or not start.text or span.low <= last.span.low
        return not (unfinished and (resumed or (single and ended and odd and not continued)))

    def begins_table(self, start: Start, ahead: list[Start], headings: set[str]) -> bool:
        """A table begins under a heading, or where the ranges start again. `headings` are those of this table."""
        first, last, span = self.taken[0], self.taken[-1], start.span
        between = self.lines[last.number + 1 : start.number]
        if span.follows(last.span):  # Other dice may begin where these end, as d6+6 does.
            titles = [line for line in between if names_dice(line) and line not in headings]
            return any(re.search(r"\+ ?[0-9]+[)\]]", line) for line in titles) and self.is_headed(last, start)
        if any(HEADING.fullmatch(line) or (is_header_line(line) and line not in headings) for line in between):
            return True
        if not span.restarts(first.span, last.span) or (first is last and not (last.text and any(between))):
            return False
        from_top = span.low <= first.span.low and ("" in between or any(one.span.follows(span) for one in ahead[:1]))
        return from_top or (self.is_headed(last, start) and (bool(last.text) or sum(map(bool, between)) > 1))
