"""The reader's state within one text: the findings so far, the subject, and how certain the words are."""

from collections.abc import Iterable, Mapping
from enum import IntEnum
from itertools import pairwise

from critcore.reading.findings import Finding
from critcore.reading.terms import Term, Text

_NEAR = 7  # Words between an effect and what qualifies it.
_DEEPEST = 3  # Tests and questions within each other.
_PEOPLE = frozenset(["Victim", "Foe", "You", "Pronoun"])
_SUBJECTS = frozenset(["Article", "Owner", "Pointer", "Pronoun", "will", "must"])


class Doubt(IntEnum):
    """How far the words are no plain fact."""

    NONE = 0
    CLAUSE = 1
    VERB = 2  # As far as a "may" reaches: "may run and jump, and is stunned".
    SENTENCE = 3
    TEXT = 4


class Passage:
    """`to_victim` says that "you" takes the blow. `doubted` are kinds of effect that were named, but not as facts."""

    def __init__(self, text: Text, *, to_victim: bool) -> None:
        self.text, self.to_victim = text, to_victim
        self.at = 0  # The next term.
        self.found: list[Finding] = []
        self.doubted: set[str] = set()
        self.test: Finding | None = None
        self.fork: tuple[Finding, str] | None = None  # The last test or question, and the way last taken from it.
        self.person, self.doubt = "victim", Doubt.NONE
        self.opened_on_terms = False
        self.begin(0)

    def begin(self, start: int) -> None:
        """A new sentence, at a word."""
        self.continues = self.fork if self.opened_on_terms else None
        self.opened_on_terms = False  # It began with "if", "on a failure" or the like.
        self.start, self.into, self.depth = start, self.found, 0
        self.sentence: list[Finding] = []
        self.clause: list[Finding] = []
        self.leads: list[Term] = []  # Times that stand before their effects.
        self.unpriced: Finding | None = None  # A test whose price is yet to be named.
        self.choice: Term | None = None  # An "or" that belongs to no test.
        self.is_delayed = False  # What follows comes after a time: "for 2 rounds, then faints".
        self.has_check = False  # A roll is named that was not understood.
        self.outside: Doubt | None = None  # The doubt before a bracket opened.
        self.thing = 0  # Where the clause names a subject that may not be the victim, such as "the crowd".
        self.doubt = Doubt.TEXT if self.doubt == Doubt.TEXT else Doubt.NONE
        self.earlier_person, self.person = self.person, "victim"

    def doubts(self, doubt: Doubt) -> None:
        self.doubt = max(self.doubt, doubt)

    def classes(self, first: int, last: int) -> list[Mapping[str, str]]:
        return [word.classes for word in self.text.words[first:last]]

    def names(self, first: int, last: int) -> set[str]:
        return {name for word in self.classes(first, last) for name in word}

    def ahead(self, *roles: str) -> int:
        """The place of the next term with one of some roles, or else of the sentence's end."""
        terms = self.text.terms
        return next(at for at in range(self.at, len(terms)) if terms[at].role in {*roles, "stop"})

    def latest(self, term: Term) -> Finding | None:
        """The effect or test that a term follows closely, with no new subject between."""
        latest = self.clause[-1] if self.clause else None
        if not latest or latest.is_void or term.first - latest.last > _NEAR:
            return None
        pairs = pairwise(self.classes(latest.last, term.first))
        return None if any("and" in word and not _SUBJECTS.isdisjoint(after) for word, after in pairs) else latest

    def notice(self, term: Term) -> None:
        """Take the last person that a term names as the one spoken of."""
        for word in self.classes(term.first, term.last):
            self.thing = self.thing if term.first <= self.thing or _PEOPLE.isdisjoint(word) else 0
            if "Victim" in word:
                self.person = "victim"
            elif "Foe" in word:
                self.person = "other" if self.to_victim else "victim"
            elif "You" in word or "your" in word:
                self.person = "victim" if self.to_victim else "attacker"
            elif "Pronoun" in word and self.person != "other":
                self.person = "other" if self.earlier_person == "other" and not self.sentence else "victim"

    def keep(self, finding: Finding) -> None:
        for held in (self.into, self.sentence, self.clause):
            held.append(finding)

    def retract(self, findings: Iterable[Finding | None]) -> None:
        for finding in filter(None, findings):
            finding.is_void = True
            self.doubted.add(finding.kind)
            if finding is self.test:
                self.forget_test()
                self.doubts(Doubt.SENTENCE)

    def forget_test(self) -> None:
        self.test = self.unpriced = self.fork = None

    def enter(self, fork: Finding, way: str) -> None:
        """The rest of the sentence is one way from a test or a question."""
        self.into, self.fork = fork.ways.setdefault(way, []), (fork, way)
        self.opened_on_terms |= all(one.step.get("ask") for one in self.sentence)
        self.unpriced = self.choice = None
        self.clause, self.depth = [], self.depth + 1
        if self.depth > _DEEPEST:
            self.doubts(Doubt.SENTENCE)

    def move(self, findings: Iterable[Finding], fork: Finding, way: str) -> None:
        """Make what has been read depend on a test or a question after all."""
        moved = [one for one in findings if (one in self.into or one in self.found) and not one.holds(fork)]
        for held in (self.into, self.found):
            held[:] = [one for one in held if one not in moved]
        fork.ways.setdefault(way, []).extend(moved)
        self.doubted |= {one.kind for one in moved}
        self.fork, self.clause = (fork, way), []
