"""Split a text into words, each with the classes that `words.toml` gives it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from critcore.rules.steps import INLINE_DICE
from critcore.values import Json

_PIECE = re.compile(
    rf"(?P<Dice>{INLINE_DICE.pattern})"
    r"|(?P<Range>[0-9]+ ?[-–] ?[0-9]+(?![0-9]*[dD][0-9])(?<![-–] [0-9])|[0-9]+[.,][0-9]+)"
    r"|(?P<Number>[0-9]+)(?![0-9]|[dD](?![a-z])|st\b|nd\b|th\b)%?"
    r"|(?P<Minus>(?<![0-9\]])(?:[-–](?=[0-9\[])|−))"
    r"|(?P<word>vs\b\.?|[A-Z][a-z]{2,20}(?=[A-Z][a-z])|[^\W\d_]+(?:['’][^\W\d_]+)?|[0-9]\w*)"
    r"|(?<=\w)-(?=[^\W\d])"  # A hyphen within a word is passed over.
    r"|(?P<mark>[^\w\s*\"“”])"
)
_MARKS = {
    "Stop": ".!?;…•",
    "Comma": ",",
    "Colon": ":=",
    "Dash": "-–—",
    "Open": "([",
    "Close": ")]",
    "Slash": "/",
    "Plus": "+",
}
_MARK_CLASS = {mark: name for name, marks in _MARKS.items() for mark in marks}
_SYNONYMS = {"vs.": "vs", "&": "and"}
_LONGEST_NUMBER = 4
_SIDES = (2, 3, 4, 5, 6, 8, 10, 12, 20)


class Word(NamedTuple):
    """One word, or several that the lexicon lists together. `classes` has the value that each gives it."""

    start: int
    end: int
    classes: Mapping[str, str]
    inline: int = 0  # Which of the text's dice it is, from 1.


class Lexicon:
    def __init__(self, listed: Json, literals: Iterable[str]) -> None:
        """`literals` are words that patterns name. Each is a class of its own."""
        self._entries: dict[tuple[str, ...], dict[str, str]] = {}
        for name, entry in listed.items():
            for value, words in entry.items() if isinstance(entry, dict) else [("", entry)]:
                for word in words.split(","):
                    self._entries.setdefault(tuple(word.split()), {})[name] = value
        for literal in literals:
            self._entries.setdefault(tuple(literal.split("_")), {})[literal] = ""
        self._reach: dict[str, int] = {}
        for first, *rest in self._entries:
            self._reach[first] = max(self._reach.get(first, 0), len(rest) + 1)

    def kinds(self) -> set[frozenset[str]]:
        """Every set of classes that a word can have."""
        made = [(), ("Name",), ("Dice",), ("Range",), ("Range", "Spread"), ("Number",), ("Minus",), ("Mark",)]
        return set(map(frozenset, [*made, *(("Mark", name) for name in _MARKS), *self._entries.values()]))

    def words(self, text: str) -> list[Word]:
        """The text's words, between two stops."""
        pieces = [piece for piece in _PIECE.finditer(text) if piece.lastgroup]
        spelt = [piece[0].lower().replace("’", "'") for piece in pieces]
        stop = {"Mark": "", "Stop": ""}
        found = self._joined(pieces, [_SYNONYMS.get(word, word) for word in spelt])
        return [Word(0, 0, stop), *found, Word(len(text), len(text), stop)]

    def _joined(self, pieces: list[re.Match[str]], spelt: list[str]) -> Iterator[Word]:
        at = dice = 0
        while at < len(pieces):
            piece, reach = pieces[at], min(self._reach.get(spelt[at], 0), len(pieces) - at)
            size = next((size for size in range(reach, 0, -1) if tuple(spelt[at : at + size]) in self._entries), 0)
            classes = self._entries[tuple(spelt[at : at + size])] if size else _unlisted(piece)
            at += size or 1
            dice += "Dice" in classes
            yield Word(piece.start(), pieces[at - 1].end(), classes, dice * ("Dice" in classes))


def _unlisted(piece: re.Match[str]) -> dict[str, str]:
    kind = piece.lastgroup or ""
    if kind == "mark":
        return dict.fromkeys(["Mark", _MARK_CLASS.get(piece[0], "Mark")], "")
    if kind == "word":
        return {"Name": ""} if piece[0][0].isupper() else {}
    if kind == "Number":
        return {kind: str(int(piece[kind]))} if len(piece[kind]) <= _LONGEST_NUMBER else {}
    if kind == "Range" and (ends := re.fullmatch(r"([1-9])[-–]([0-9]{1,2})", piece[0])):
        sides, rest = divmod(int(ends[2]), int(ends[1]))
        return {kind: ""} | ({"Spread": f"{ends[1]}d{sides}"} if sides in _SIDES and not rest else {})
    return {kind: piece[0].strip("[ ]")}
