"""Recover row titles and ditto marks in a list that has lost its columns."""

import re
from collections.abc import Sequence
from itertools import pairwise

from critcore.tables.table_draft import DraftRow

_MARKS = r"""["“”„〃″]{1,2}|''"""
DITTO = re.compile(
    rf"""(?:[-–—] ?)?(?:{_MARKS}|" ")(?: ?[-–—])?|\^\^|(?:ditto|idem|(?:same )?as above)\.?|do\.|-do-""", re.IGNORECASE
)
_LEADING_DITTO = re.compile(rf"(?:{_MARKS})(?= [^\"“”]*+\Z|\Z)")
_OPENERS = r"The|An?|You|Your|It|This|Target|Foe|Gain|Take|Suffer|Der|Die|Das|Eine?|Du"
_RUN_IN = [
    re.compile(r"[^\W\da-z][^a-z.:;,!?]{2,50}?(?= (?:[A-Z][a-z]|A [a-z]))"),
    re.compile(rf"[^\W\da-z][^\d.:;,!?–—]{{2,40}}?(?<! -)(?= (?:{_OPENERS}) [^\W\d])"),
]
_WOUNDS = re.compile(r"([^0-9.]{2,50}?) ([0-9]{1,2}|T|Death) (?=[A-Z])")


def fill_dittos(rows: Sequence[DraftRow]) -> None:
    """A ditto mark is the row above; where some have words after them, it is that row's first word."""
    is_column = any((mark := _LEADING_DITTO.match(row.texts[0])) and mark[0] != row.texts[0] for row in rows)
    for above, row in pairwise(rows):
        if is_column and (mark := _LEADING_DITTO.match(row.texts[0])):
            row.texts = [above.texts[0].partition(" ")[0] + row.texts[0][mark.end() :]]
        elif DITTO.fullmatch(row.texts[0]):
            row.title, row.texts = above.title, above.texts.copy()


def part_titles(rows: Sequence[DraftRow], apart: Sequence[str] = ()) -> None:
    """Take the titles off the rows' texts, if most have one of one form. `apart` is what each row's layout sets off."""
    forms = [apart, *([(found := form.match(row.texts[0])) and found[0] for row in rows] for form in _RUN_IN)]
    names = next((names for names in forms if 3 * sum(map(bool, names)) >= max(2 * len(rows), 4)), ())
    for row, name in zip(rows, names, strict=False):
        if name and not row.title and row.texts[0].startswith(name):
            row.title, row.texts = name, [row.texts[0].removeprefix(name).lstrip().removeprefix("- ")]


def part_wounds(rows: Sequence[DraftRow]) -> None:
    """Under the header "Description Wounds", a figure stands between the title and the text."""
    for row in rows:
        if not row.title and (named := _WOUNDS.match(row.texts[0])):
            row.title, row.texts = named[1], [f"Wounds: {named[2]}. {row.texts[0][named.end() :]}"]
