"""Read a row's range as people and spreadsheets write it."""

import re
from typing import NamedTuple

from critcore.errors import CritError, quoted

DASHES = "-‐‑‒–—―−﹘－"
_NUMBER = r"[-−–+]?[0-9]{1,9}(?![0-9])"
RANGE = (
    rf"(?:(?P<sign>[<>]=?|[≤≥]|up to|under|below|less than|over|above|more than) ?(?P<bound>{_NUMBER})"
    rf"|(?P<low>{_NUMBER})(?:(?P<joint> ?(?:--(?![0-9])|[{DASHES}~…]|\.\.\.?|to|through|thru) ?)(?P<high>{_NUMBER})"
    r"|(?P<up>\+| \+(?![0-9])| (?:or|and|&) (?:more|higher|above|over|greater|up)\b)"
    r"|(?P<down> (?:or|and|&) (?:less|lower|below|under|fewer)\b))?)%?"
)
"""A range at the start of a text whose spaces are single."""

_CELL = re.compile(rf"[(\[]?{RANGE}(?:[.,]0+|[.):\]])?", re.IGNORECASE)
_LISTED = re.compile(r"[0-9]{1,3}(?:(?:, ?| or | ?[/&] ?)[0-9]{1,3}){1,9}")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?"
_TIME = r"(?:[ T]0?0:00(?::00)?)?"
_DATES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<day>[0-9]{{1,2}})\.?[-/ ]?{_MONTH}(?:[-/ ][0-9]{{2,4}})?",
        rf"{_MONTH}[-/ ](?P<day>[0-9]{{1,2}})(?:,? [0-9]{{4}})?",
        rf"[0-9]{{4}}[-/](?P<month>[0-9]{{1,2}})[-/](?P<day>[0-9]{{1,2}}){_TIME}",
        rf"(?P<month>[0-9]{{1,2}})[-/.](?P<day>[0-9]{{1,2}})[-/.](?:[0-9]{{2}}){{1,2}}{_TIME}",
    )
]


class Span(NamedTuple):
    """An open end, as in "96+", holds the written number until the die is known."""

    low: int
    high: int
    open_low: bool = False
    open_high: bool = False

    def __str__(self) -> str:
        if self.open_low or self.open_high:
            return f"{self.low} or {'less' if self.open_low else 'more'}"
        return str(self.low) if self.low == self.high else f"{self.low}{' to ' if self.low < 0 else '-'}{self.high}"

    def follows(self, before: "Span") -> bool:
        """Whether this is the next range after another, on any die or on a d66."""
        return self.low == before.high + 1 or (before.high % 10 == 6 and 10 < before.high == self.low - 5 < 60)


def _number(text: str, *, top: bool = True) -> int:
    if top and text in {"00", "000"}:
        return int(f"1{text}")
    return int(text.replace("−", "-").replace("–", "-"))


def span_of(match: re.Match[str]) -> Span:
    """The span of a match of `RANGE`. Its ends may be the wrong way round."""
    if match["sign"]:
        sign, bound = match["sign"].lower(), _number(match["bound"])
        if sign in {"<", "under", "below", "less than", "<=", "≤", "up to"}:
            bound -= sign not in {"<=", "≤", "up to"}
            return Span(bound, bound, open_low=True)
        bound += sign not in {">=", "≥"}
        return Span(bound, bound, open_high=True)
    if match["high"] is None:
        return Span(_number(match["low"]), _number(match["low"]), bool(match["down"]), bool(match["up"]))
    low, high = _number(match["low"], top=False), _number(match["high"])
    if high < 0 < low:  # "1--3" has a doubled dash.
        high = -high
    elif match["high"] == "0" and low > 0:
        high = 10 if low < 10 else 100
    return Span(low, high)


def read_range(cell: str) -> Span | None:
    """The span in a cell that holds nothing else."""
    if match := _CELL.fullmatch(cell):
        return span_of(match)
    if _LISTED.fullmatch(cell):
        faces = [_number(face) for face in re.findall(r"[0-9]+", cell)]
        if faces == list(range(faces[0], faces[0] + len(faces))):
            return Span(faces[0], faces[-1])
    return None


def read_date(cell: str) -> Span | None:
    """The range that a spreadsheet took for a date: "3-Jan" and "Jan-03" were 1-3."""
    for pattern in _DATES:
        if match := pattern.fullmatch(cell):
            month = match["month"].lower()
            ends = (_MONTHS.index(month) + 1 if month in _MONTHS else int(month), _number(match["day"]))
            return Span(min(ends), max(ends))
    return None


def checked(span: Span, place: str) -> Span:
    if span.low > span.high:
        raise CritError(f"{place}: the range {quoted(span)} runs backwards. Write the low end first.")
    return span
