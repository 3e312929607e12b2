"""Join a text's phrases into steps: who suffers each effect, on what terms, and for how long.

A wrong rule is worse than none, so whatever is denied, put off, left to a choice or about someone else is passed over.
"""

from collections.abc import Callable

from critcore.reading import forks, times
from critcore.reading.findings import Finding, step_of
from critcore.reading.passage import Doubt, Passage
from critcore.reading.terms import Term, Text

_LONGEST = 80  # Words in a sentence that is read.
_NEXT = 3  # Words between "or" and what it offers.


def read(text: Text, *, to_victim: bool) -> Passage:
    passage = Passage(text, to_victim=to_victim)
    while passage.at < len(text.terms):
        term = text.terms[passage.at]
        passage.at += 1
        _ROLES[term.role](passage, term)
    return passage


def _befalls_victim(passage: Passage, term: Term) -> bool:
    """What the attacker deals is the victim's, whoever the sentence is about."""
    before = passage.person
    if not term.phrase.scoped or "your" in term.classes:
        passage.notice(term)
    is_dealt = term.phrase.dealt and (before == "attacker" or bool({"Foe", "Plus"} & term.classes.keys()))
    if term.phrase.dealt and "Deal" in term.classes and "Take" not in term.classes and passage.to_victim:
        return before == "victim" and "You" not in passage.names(term.first - 2, term.first)
    is_named = (
        not passage.thing
        or term.phrase.dealt
        or term.phrase.scoped
        or bool({"Part", "Gear", "Sense"} & term.classes.keys())
    )
    return (passage.person == "victim" and is_named) or (is_dealt and before != "other")


def _effect(passage: Passage, term: Term) -> None:
    finding = Finding(step_of(term), term)
    if term.phrase.averted and passage.unpriced:
        passage.enter(passage.unpriced, "fail")
    elif term.phrase.averted:
        return
    if (choice := passage.choice) and (term.first - choice.last <= _NEXT or passage.has_check):
        passage.retract([one for one in passage.sentence[-1:] if choice.first - one.last <= 2])
        passage.doubts(Doubt.SENTENCE)
    if passage.unpriced and "to" in passage.names(passage.unpriced.last, term.first):
        passage.doubts(Doubt.SENTENCE)  # The test is for doing this, or for being spared it.
    is_fact = (
        _befalls_victim(passage, term) and not passage.doubt and not (passage.is_delayed and finding.kind != "death")
    )
    if not is_fact or passage.into is not passage.found:
        passage.doubted.add(finding.kind)
    if not is_fact or finding.step.get("amount") == 0:
        passage.clause = []
        return
    passage.keep(finding)
    finding.last += "Adverb" in passage.names(term.last, term.last + 1)
    if finding.step["effect"] == "death":
        times.slow_death(passage, finding, term)
    times.share_earlier(passage, finding)
    for lead in sorted(passage.leads, key=lambda lead: lead.role == "timing"):
        times.qualify(passage, finding, lead)


def _more(passage: Passage, term: Term) -> None:
    """A further part that one verb takes: "lose your tongue and 1d10 teeth"."""
    if passage.clause and passage.clause[-1].last == term.first and passage.clause[-1].kind == "lost":
        _effect(passage, term)


def _grade(passage: Passage, term: Term) -> None:
    """What the sentence's losses count as."""
    for finding in (one for one in passage.sentence or passage.found[-1:] if one.kind == "lost" and not passage.doubt):
        step = step_of(term)
        lost = "{amount} {part}" if "amount" in finding.step else "{your|the} {part}"
        finding.step |= step | {"says": step["says"].replace("{part}", lost)}
        finding.reach(term)


def _open(passage: Passage, _term: Term) -> None:
    passage.outside = passage.doubt


def _close(passage: Passage, _term: Term) -> None:
    """What is doubtful in brackets stays in them."""
    if passage.outside is not None and passage.doubt < Doubt.TEXT:
        passage.doubt, passage.outside = passage.outside, None


def _and(passage: Passage, term: Term) -> None:
    reach = Doubt.VERB if {"Finite", "Minus"} & passage.names(term.last, term.last + 1) else Doubt.CLAUSE
    passage.doubt = Doubt.NONE if passage.doubt <= reach else passage.doubt
    passage.thing = 0
    passage.leads = [lead for lead in passage.leads if "permanent" not in lead.phrase.step]


def _then(passage: Passage, term: Term) -> None:
    _and(passage, term)
    passage.is_delayed |= "Unit" in passage.names(passage.start, term.first)


def _pause(passage: Passage, term: Term) -> None:
    _and(passage, term)
    passage.clause = []


def _stop(passage: Passage, term: Term) -> None:
    if passage.text.spelt(term.words[0], term.words[0]) == "?":
        passage.retract(passage.sentence)
    passage.begin(term.last)
    if passage.at < len(passage.text.terms):
        end = passage.ahead()
        passage.at = end if passage.text.terms[end].first - term.last > _LONGEST else passage.at


def _other(passage: Passage, term: Term) -> None:
    passage.person = "attacker" if "Attacker" in term.classes else "other"


def _anyway(passage: Passage, _term: Term) -> None:
    """ "In addition" leaves a list of cases behind."""
    passage.doubt = Doubt.NONE if passage.doubt == Doubt.TEXT else passage.doubt


def _same(passage: Passage, term: Term) -> None:
    """ "That creature" is whichever was named before."""
    passage.notice(term)
    if passage.text.places.get("other", [passage.at])[0] < passage.at:
        passage.person = "other"


def _thing(passage: Passage, term: Term) -> None:
    passage.thing = term.first + 1


def _label(passage: Passage, term: Term) -> None:
    """Several labels, such as "Head:" and "Arm:", set out cases of which one applies. A first one may be a title."""
    labels = passage.text.places["label"]
    is_case = passage.at - 1 != labels[0] or bool(
        {"Part", "Armour", "head", "body"} & passage.names(term.first, term.first + 1)
    )
    passage.doubts(Doubt.SENTENCE if len(labels) > 1 and is_case else Doubt.NONE)


def _check(passage: Passage, _term: Term) -> None:
    passage.has_check = True


_ROLES: dict[str, Callable[[Passage, Term], None]] = {
    "nothing": lambda *_: None,
    "effect": _effect,
    "limit": _effect,
    "more": _more,
    "grade": _grade,
    "timing": times.timing,
    "rate": times.timing,
    "untreated": times.timing,
    "later": times.later,
    "test": forks.take_test,
    "negates": forks.negates,
    "halves": forks.halves,
    "fails": forks.verdict,
    "passes": forks.verdict,
    "or": forks.either,
    "avoid": forks.avoid,
    "if": forks.condition,
    "unless": forks.condition,
    "else": forks.otherwise,
    "also": forks.also,
    "anyway": _anyway,
    "instead": forks.instead,
    "not": lambda passage, _: passage.doubts(Doubt.CLAUSE),
    "unreal": lambda passage, _: passage.doubts(Doubt.VERB),
    "open": _open,
    "close": _close,
    "table": lambda passage, _: passage.doubts(Doubt.TEXT),
    "person": Passage.notice,
    "other": _other,
    "same": _same,
    "thing": _thing,
    "label": _label,
    "check": _check,
    "and": _and,
    "then": _then,
    "pause": _pause,
    "stop": _stop,
}
