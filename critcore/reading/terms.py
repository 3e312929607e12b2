"""Find the phrases of `phrases.toml` in a text.

Each word becomes one character that stands for its classes, so the patterns compile to one bounded regular expression.
"""

import re
from collections.abc import Iterator
from functools import cache

from critcore import limits
from critcore.reading.lexicon import Lexicon, Word
from critcore.rules.resources import package_toml
from critcore.shapes import Declared
from critcore.values import Frozen, Json

_ITEM = re.compile(r"(?P<look><!|[!=<])?(?P<body>[^\s?*+]+)(?P<repeat>[?*+]?)")
_LOOKS = {"!": "(?!", "=": "(?=", "<": "(?<=", "<!": "(?<!"}
_REPEATS = {"": "", "?": "?", "*": "{0,3}", "+": "{1,20}"}
_NOT_PLAIN = frozenset(["Mark", "Not", "Unreal", "Later", "if", "unless", "or", "but", "until"])
_FIRST_SYMBOL = 0x100

Span = tuple[int, int]


class Phrase(Declared):
    """An entry of phrases.toml, which explains its keys."""

    is_: str
    says: tuple[str, ...]
    step: Json = Frozen()
    lasting: bool = False
    alone: bool = False
    dealt: bool = False
    soft: bool = False
    weak: bool = False
    scoped: bool = False
    titled: bool = False
    averted: bool = False
    adjacent: bool = False
    adds: bool = False


class Text:
    """Some words and the terms among them. Past the limit there are none."""

    def __init__(self, text: str) -> None:
        self._text = text if len(text) <= limits.READ_TEXT else ""
        self.words = grammar().lexicon.words(self._text)
        self.terms = [Term(self, *found) for found in grammar().matches(self.words)]
        self.places: dict[str, list[int]] = {}  # Of the terms with each role.
        for place, term in enumerate(self.terms):
            self.places.setdefault(term.role, []).append(place)

    def spelt(self, first: Word, last: Word) -> str:
        return self._text[first.start : last.end]

    def between(self, first: int, last: int) -> str:
        """The author's words from one place up to another."""
        return self.spelt(self.words[first], self.words[last - 1]) if first < last else ""


class Term:
    """A phrase where it stands: its text's words from `first` up to `last`."""

    def __init__(self, text: Text, phrase: Phrase, span: Span, quoted: Span) -> None:
        self.text, self.phrase, self.role, self._quoted = text, phrase, phrase.is_, quoted
        self.first, self.last = span
        self.words = text.words[self.first : self.last]
        self.classes: dict[str, str] = {}  # The value of its first word of each class.
        for word in reversed(self.words):
            self.classes |= word.classes

    @property
    def quoted(self) -> str:
        """The words that its pattern has in square brackets."""
        return self.text.between(*self._quoted)


class Grammar:
    def __init__(self) -> None:
        self.data = package_toml("reading/phrases.toml")
        patterns = [(phrase, one) for phrase in map(Phrase, self.data["phrases"]) for one in phrase.says]
        named = " ".join([*self.data["parts"].values(), *(pattern for _, pattern in patterns)])
        literals = re.findall(r"(?<![\w@'])[a-z][\w']*", named)
        self.lexicon = Lexicon(package_toml("reading/words.toml"), literals)
        kinds = sorted(self.lexicon.kinds(), key=sorted)
        self._symbols = {kind: chr(number) for number, kind in enumerate(kinds, _FIRST_SYMBOL)}
        self._of_class: dict[str, list[str]] = {}
        for kind, symbol in self._symbols.items():
            for name in kind:
                self._of_class.setdefault(name, []).append(symbol)
        self._phrases: dict[int, tuple[Phrase, range]] = {}  # By a pattern's last group, with its other groups.
        sources, groups = [], 0
        for phrase, pattern in patterns:
            first, groups = groups + 1, groups + pattern.count("[") + pattern.count("@what") + 1
            self._phrases[groups] = phrase, range(first, groups)
            sources.append(f"{self._source(pattern)}()")
        self.expression = re.compile(f"(?!{self._symbols[frozenset()]})(?:{'|'.join(sources)})")

    def _source(self, pattern: str) -> str:
        pieces = []
        for item in _ITEM.finditer(pattern):
            look, body, repeat = item["look"], item["body"], _REPEATS[item["repeat"]]
            opening = _LOOKS[look] if look else "(?:"
            if body in {"(", ")", "/", "[", "]"}:
                pieces.append({"(": opening, "/": "|", "[": "("}.get(body, ")" + repeat))
            elif body[0] == "@":
                pieces.append(f"{opening}{self._source(self.data['parts'][body[1:]])}){repeat}")
            elif body[0] == "~":
                pieces.append(f"[^{self._members(_NOT_PLAIN)}]{{0,{body[1:]}}}?")
            else:
                one = "." if body == "_" else f"[{self._members(frozenset(body.split('|')))}]"
                pieces.append(f"{opening}{one})" if look else one + repeat)
        return "".join(pieces)

    def _members(self, names: frozenset[str]) -> str:
        return "".join(sorted({symbol for name in names for symbol in self._of_class[name]}))

    def matches(self, words: list[Word]) -> Iterator[tuple[Phrase, Span, Span]]:
        """Each phrase with its span and its quoted one. A match is not kept, since it holds every pattern's groups."""
        symbols = "".join(self._symbols[frozenset(word.classes)] for word in words)
        for match in self.expression.finditer(symbols):
            phrase, groups = self._phrases[match.lastindex or 0]
            yield phrase, match.span(), next((span for span in map(match.span, groups) if span[0] < span[1]), (0, 0))


@cache
def grammar() -> Grammar:
    return Grammar()
