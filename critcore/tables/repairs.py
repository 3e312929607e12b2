"""Repair the damage that copying does to a table's text, and convert wiki tables. Line numbers stay."""

import re

from critcore.tables.inline import tidy
from critcore.tables.range_text import ALSO, RANGE, Span, is_run, read_ranges, span_of
from critcore.tables.row_starts import row_start, starts_row

_FRONT_MATTER = re.compile(r"\A\n*+---[ \t]*+\n(?:[\w-]+:.*+\n(?:.*+\n){0,200}?)?(?:---|\.\.\.)[ \t]*+(?=\n|\Z)")
_LAYOUT = re.compile(
    r"^[ \t]*+(?:</?(?:div|center|details|br)\b[^<>\n]*+>|\\page|\\column|\{\{[\w,]*+|\}\})[ \t]*+$"
    r"|^(?: {0,3}>(?![=0-9]| [0-9]+ ?[|\t]) ?){1,5}",
    re.MULTILINE,
)
_HEADING = re.compile(r"^#{1,6} (.{1,200})$", re.MULTILINE)
_BROKEN_RANGE = re.compile(r"^([0-9]{1,3}) ?([-–])\n([0-9]{1,3}(?: .*+)?)$", re.MULTILINE)
_ENDS = r"[0-9]{1,3}(?: ?[-–〜] ?[0-9]{1,3})?\+?"
_GLUED = re.compile(
    rf"^{_ENDS}(?:{ALSO}{_ENDS}){{0,20}}(?=[^\W\d]|[\"“(])(?![dDwW][0-9%]|(?:st|nd|rd|th|x|X)\b)", re.MULTILINE
)
_RUN_IN = re.compile(rf"(?<!\S){RANGE}(?P<mark>[.:)]| [-–—]|) (?=[^\W\da-z])")
_WIKI_TABLE = re.compile(r"^\{\|.*+\n(?:(?!\{\||\|\}).*+\n)*+\|\}", re.MULTILINE)
_WIKI_STYLE = re.compile(r"\A *+(?:[a-z-]++ *+= *+(?:\"[^\"]*+\"|[^\s|]++) *+)++\|")


def repaired(text: str) -> str:
    text = _FRONT_MATTER.sub(lambda front: "\n" * front[0].count("\n"), text)
    if _WIKI_TABLE.search(text):
        text = re.sub(r"(?m)^(={1,6}) ?([^=\n]{1,200})\1$", r"# \2", _WIKI_TABLE.sub(_barred, text))
    text = _BROKEN_RANGE.sub(r"\1\2\3\n", text)
    return _parted(_unglued(_unheaded(_LAYOUT.sub("", text))))


def _unheaded(text: str) -> str:
    """Rows that are each written as a heading, where there are no others."""
    starts = [start for heading in _HEADING.finditer(text) if (start := row_start(0, tidy(heading[1])))]
    if len(starts) < 3 or not is_run([start.span for start in starts]) or re.search(r"(?m)^[|0-9]|\| *+-", text):
        return text

    def as_row(heading: re.Match[str]) -> str:
        line = tidy(heading[1].replace("**", ""))
        start = row_start(0, line)
        return f"{line.removesuffix(start.text)}**{start.text.rstrip('.:')}.**" if start and start.text else heading[0]

    return _HEADING.sub(as_row, text)


def _unglued(text: str) -> str:
    """Cells that were copied with nothing between them, as in "3Triple damage"."""
    spans = [span for glued in _GLUED.finditer(text) for span in read_ranges(glued[0])]
    is_glued = len(spans) > 2 and is_run(spans) and len(spans) > sum(map(starts_row, text.split("\n")[:2000])) / 2
    return _GLUED.sub(r"\g<0> ", text) if is_glued else text


def _parted(text: str) -> str:
    """A table that was copied as one paragraph, with each row on a line: the longest run of ranges marked alike."""
    lines = [line for line in text.split("\n", 20) if line]
    if len(lines) > 10 or sum(map(starts_row, lines)) > 1 or re.search(r"[|\t]", text):
        return text
    runs: dict[tuple[int, str], tuple[int, int]] = {}  # By high end and mark: a run's length, and its last start.
    before: dict[int, int] = {}
    for found in _RUN_IN.finditer(text):
        span, mark = span_of(found), found["mark"]
        highs = [high for high in (span.low - 1, span.low - 5) if span.follows(Span(high, high))]
        length, start = max((runs.get((high, mark), (0, -1)) for high in highs), default=(0, -1))
        if length + 1 > runs.get((span.high, mark), (0,))[0]:
            runs[span.high, mark], before[found.start()] = (length + 1, found.start()), start
    length, start = max(runs.values(), default=(0, -1))
    pieces, end = [], len(text)
    while length > 3 and start >= 0:
        pieces.append(text[start:end].rstrip(" "))
        end, start = start, before[start]
    return "\n".join([text[:end], *reversed(pieces)])


def _barred(table: re.Match[str]) -> str:
    """MediaWiki's table markup, with each row on the line of its first cell."""
    lines = table[0].replace("'''", "**").replace("''", "*").split("\n")
    rows: dict[int, list[str]] = {}
    cells: list[str] = []
    caption = ""
    for number, line in enumerate(lines[1:-1], 1):
        if line.startswith("|+"):
            caption = f"# {_WIKI_STYLE.sub('', line[2:])}"
        elif line.startswith("|-"):
            cells = []
        elif line.startswith(("|", "!")):
            rows |= {} if cells else {number: cells}
            cells += [
                _WIKI_STYLE.sub("", cell) for cell in re.split(r"\|\||!!" if line[0] == "!" else r"\|\|", line[1:])
            ]
        elif cells:
            cells[-1] += f" {line}"
    barred = (f"|{'|'.join(rows[number])} |" if number in rows else "" for number in range(1, len(lines)))
    return "\n".join([caption, *barred])
