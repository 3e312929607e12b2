"""A `Finding`: the step that a phrase stands for, while its row is still being read."""

import re

from critcore.reading.terms import Term, grammar
from critcore.rules.steps import unmarked
from critcore.values import Json

_VARIABLE = re.compile(r"\$([A-Za-z|]+)")
_LONGEST_QUOTE = 200
_UNREAD = "as the row says"
_TIMES = {"for", "permanent"}  # Either takes the place of an effect's usual ending.
_ALIKE = {"peril": "death", "countdown": "death", "amputation": "lost"}


def quote(text: str) -> str:
    """An author's words, safe to stand in a step: without the marks of dice or of placeholders."""
    return re.sub(r"[{}\[\]]", "", unmarked(text)).strip(" ,;:.")[:_LONGEST_QUOTE]


def step_of(term: Term) -> Json:
    """A phrase's step, filled in from its words. Dice are tied to those that the words roll."""
    words, written = term.words, term.phrase.step
    values, inline = {**term.classes, "words": quote(term.quoted), "one": "1"}, {}
    for at, word in reversed(list(enumerate(words))):
        size = word.classes.get("Dice") or word.classes.get("Number") or word.classes.get("Spread")
        after = [one.classes for one in words[at + 1 : at + 4]]
        size = f"{size}*{after[1]['Number']}" if size and after and "By" in after[0] else size
        units = [one["Unit"] for one in after if "Unit" in one]
        if size and written.get("amount") == "$count":
            values["count"], inline["amount"] = size, word.inline
        if size and units and written.get("for") == "$time":
            values["time"], inline["for"] = f"{size} {units[0]}", word.inline

    def filled(value: object) -> object:
        if not isinstance(value, str):
            return list(value) if isinstance(value, list) else value
        return _VARIABLE.sub(lambda named: next(values[name] for name in named[1].split("|") if name in values), value)

    step: Json = {key: filled(value) for key, value in written.items()}
    if str(step.get("amount")).isdigit():
        step["amount"] = int(step["amount"])
    if step.get("effect") == "condition" and "says" in step:
        step |= {key: filled(value) for key, value in grammar().data["becomes"].get(step["name"], {}).items()}
    if term.phrase.lasting and {"permanent", "permanently"} & term.classes.keys():
        step["permanent"] = True
    if term.phrase.lasting or step.get("effect") == "condition":
        step = {key: value for key, value in step.items() if key != "until" or not step.keys() & _TIMES}
    inline = {key: number for key, number in inline.items() if number}
    return step | ({"inline": inline} if inline else {})


class Finding:
    """A step, and the words of its text from `first` up to `last`. `ways` are the findings that hang on it."""

    def __init__(self, step: Json, term: Term) -> None:
        self.step, self.phrase, self.text = step, term.phrase, term.text
        self.first, self.last = term.first, term.last
        self.home = term.text  # The text whose dice it shares.
        self.ways: dict[str, list[Finding]] = {}
        self.declared: Json = {}  # Of a test.
        self.prices: dict[str, str] = {}  # What its verdicts bring, in the author's words.
        self.is_lasting, self.is_weak = term.phrase.lasting, term.phrase.weak
        self.is_timed = bool(step.keys() & _TIMES)
        self.is_void = False

    @property
    def kind(self) -> str:
        """What it has in common with another saying of the same thing. A test or a question has none."""
        kind: str = self.step["name"] if self.step.get("effect") == "condition" else self.step.get("effect", "")
        return _ALIKE.get(kind, kind)

    def reach(self, term: Term) -> None:
        """Take in a term that qualifies it."""
        self.first, self.last = min(self.first, term.first), max(self.last, term.last)

    def time(self, timing: Json) -> None:
        """Give it a time or an ending, in place of its usual one."""
        if timing.keys() & {"for", "until", "permanent"}:
            if not self.is_timed:
                self.step.pop("until", None)
            self.is_timed = True
        inline = self.step.get("inline", {}) | timing.get("inline", {})
        self.step |= timing | ({"inline": inline} if inline else {})

    @property
    def timing(self) -> Json:
        """Its time, for another step of its text to share."""
        inline = self.step.get("inline", {})
        return {"for": self.step["for"]} | ({"inline": {"for": inline["for"]}} if "for" in inline else {})

    def put_off(self, countdown: Json) -> None:
        self.step |= grammar().data["becomes"]["slow-death"] | countdown

    def recur(self) -> None:
        self.step |= grammar().data["becomes"]["loss-each-round"]
        self.is_lasting = True

    def holds(self, other: "Finding") -> bool:
        return other is self or any(one.holds(other) for way in self.ways.values() for one in way)

    def standing(self) -> list["Finding"]:
        """Itself and all that hangs on it, but for what was taken back."""
        inner = [one for way in self.ways.values() for finding in way for one in finding.standing()]
        is_idle = not inner and not self.step.keys() & {"effect", "test"}
        return [] if self.is_void or is_idle else [self, *inner]

    def _data(self) -> Json:
        ways = {name: [one._data() for one in way if one.standing()] for name, way in self.ways.items()}
        unread = (
            {"fail": _UNREAD} if "test" in self.step and not any(ways.values()) and not self.prices else self.prices
        )
        for way, words in unread.items():
            price = quote(words) or _UNREAD
            ways[way] = ways.get(way) or [{"note": f"{price[0].upper()}{price[1:]}."}]
        return self.step | {name: steps for name, steps in ways.items() if steps}

    def told(self) -> Json:
        """Its step, with the words that it was read from."""
        own = self.standing()
        words = self.text.between(min(one.first for one in own), max(one.last for one in own))
        return self._data() | {"phrase": unmarked(words)}
