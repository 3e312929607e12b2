"""Read tests, saves and conditions, and the effects that depend on them."""

import re

from critcore.reading.findings import Finding, quote
from critcore.reading.passage import Doubt, Passage
from critcore.reading.terms import Term
from critcore.rules.ids import plain_slug
from critcore.values import Json

_OPPOSITE = {"then": "else", "else": "then", "pass": "fail", "fail": "pass"}
_BEFORE_TITLE = frozenset(
    [
        "must",
        "Make",
        "Article",
        "Adverb",
        "another",
        "to",
        "Victim",
        "Foe",
        "Pronoun",
        "You",
        "Open",
        "successful",
        "Colon",
        "immediate",
    ]
)


def _declared(term: Term) -> tuple[Json, Json]:
    """A test's step and its declaration. A difficulty in brackets marks one that is rolled under a percentage."""
    kinds = [word.classes for word in term.words]
    stats = [term.text.spelt(word, word) for word in term.words if "Stat" in word.classes]
    signs = [at for at in range(1, len(kinds) - 1) if "Open" in kinds[at - 1] and "Number" in kinds[at + 1]]
    if signs and len(stats) == 1 and "Difficulty" in term.classes:
        name, size = plain_slug(stats[0]), int(kinds[signs[0] + 1]["Number"])
        modifier = {"modifier": -size if "Minus" in kinds[signs[0]] else size} if size else {}
        return {"test": name, **modifier}, {"title": stats[0].title(), "dice": "d100", "target": name}
    words = term.words[next((at for at, kind in enumerate(kinds) if _BEFORE_TITLE.isdisjoint(kind)), 0) :]
    title = term.text.spelt(words[0], words[-1])
    for word in (word for word in words if {"Check", "Negates"} & word.classes.keys() and "Stat" in term.classes):
        title = title.replace(term.text.spelt(word, word), "", 1)
    title = re.sub(r"^(?:vs\.?|versus|against|under) | \)$|(?<=\() ", "", " ".join(quote(title).split()))
    title = title.removesuffix(")") if title.count(")") > title.count("(") else title
    return {"test": f"asked-{plain_slug(title)}"}, {"title": title[:1].upper() + title[1:]}


def _new_test(passage: Passage, term: Term) -> Finding | None:
    """None unless it is the victim who takes it, and now."""
    passage.forget_test()
    passage.notice(term)
    if (
        passage.doubt
        or passage.person != "victim"
        or any("permanent" not in lead.phrase.step for lead in passage.leads)
    ):
        passage.doubts(Doubt.SENTENCE)
        return None
    step, declared = _declared(term)
    passage.test = Finding(step, term)
    passage.test.declared = declared
    passage.keep(passage.test)
    return passage.test


def take_test(passage: Passage, term: Term) -> None:
    """A test "to" do something is the price of trying that, some day."""
    is_means = "to" in passage.names(term.last, term.last + 1) and passage.text.terms[passage.at].first != term.last
    if is_means or "before" in passage.names(term.last, term.last + 3):
        passage.doubts(Doubt.SENTENCE)
    if test := _new_test(passage, term):
        passage.unpriced, passage.fork, passage.choice = test, (test, "fail"), None


def negates(passage: Passage, term: Term) -> None:
    """A test that follows what it spares the victim. No test undoes the blow's own damage."""
    earlier = passage.clause or passage.sentence[-1:] or passage.found
    spared = [one for one in earlier if one.kind not in {"damage-times", ""}]
    if test := _new_test(passage, term):
        passage.move(spared, test, "fail")
    else:
        passage.retract(spared)


def halves(passage: Passage, term: Term) -> None:
    """Half a failure's damage, rounded down, is a pass's. Damage that was named before its test is left as words."""
    test = passage.test
    harms = [one for one in test.ways.get("fail", ()) if one.kind == "wounds"] if test else []
    if not test or not harms or test.ways.get("pass"):
        passage.retract(passage.clause[-1:] or passage.sentence[-1:])
        return
    for harm in harms:
        half = Finding(harm.step | {"amount": f"({harm.step['amount']}-1)/2"}, term)
        test.ways.setdefault("pass", []).append(half)
    passage.clause = []


def verdict(passage: Passage, term: Term) -> None:
    """ "On a failure" or "on a success", before what it brings or after."""
    way, test = "fail" if term.role == "fails" else "pass", passage.test
    brought = [one for one in passage.clause if one is not test]
    if not test or passage.doubt:
        passage.retract(brought)
        passage.doubts(Doubt.SENTENCE)
    elif brought:
        passage.move(brought, test, way)
    else:
        _price(passage, test, way, term)


def _price(passage: Passage, test: Finding, way: str, term: Term) -> None:
    """What a verdict brings follows. Where that is not understood, the question gives it in the author's words."""
    passage.enter(test, way)
    test.prices.setdefault(way, passage.text.between(term.last, passage.text.terms[passage.ahead()].first))


def either(passage: Passage, term: Term) -> None:
    if passage.unpriced:
        avoid(passage, term)
    else:
        passage.choice = term


def avoid(passage: Passage, term: Term) -> None:
    if passage.unpriced:
        _price(passage, passage.unpriced, "fail", term)
    else:
        passage.doubts(Doubt.SENTENCE)


def condition(passage: Passage, term: Term) -> None:
    """An "if" or an "unless", before what depends on it or after."""
    terms, end = passage.text.terms, passage.ahead("pause", "else", "then")
    earlier = passage.clause or (passage.sentence if terms[end].role in {"stop", "else"} else [])
    people = [at for at in range(passage.at, end) if terms[at].role == "person" and terms[at].first > term.last]
    if not earlier and terms[end].role == "stop" and people:  # No comma ends the condition, so a subject does.
        end = people[-1]
    inner, passage.at, last = terms[passage.at : end], end, terms[end].first
    is_bare = not {"if", "unless", "provided"} & term.classes.keys()
    asked = Finding({"ask": quote(passage.text.between(term.first if is_bare else term.last, last))}, term)
    asked.last, way = last, "else" if term.role == "unless" else "then"
    tests = [one for one in inner if one.role == "test"]
    if any(one.role == "other" and "Attacker" not in one.classes for one in inner):
        passage.person = "other"
    if earlier and tests and way == "else":
        negates(passage, tests[0])
    elif passage.doubt or not asked.step["ask"] or {"Again", "Later"} & passage.names(term.first, last):
        _some_day(passage, asked, earlier)
    elif passage.fork and _denies(passage, passage.fork[0], asked):
        fork, way = passage.fork[0], _OPPOSITE[passage.fork[1]]
        passage.move(earlier, fork, way) if earlier else passage.enter(fork, way)
    else:
        depending = list(earlier)
        passage.keep(asked)
        passage.move(depending, asked, way) if depending else passage.enter(asked, way)


def _some_day(passage: Passage, asked: Finding, earlier: list[Finding]) -> None:
    """A condition about wounds to come rides on the last lasting effect, if there is one."""
    names = passage.names(asked.first, asked.last)
    carrier = next((one for one in reversed(passage.found) if one.is_lasting and not one.is_void), None)
    is_plain = not (passage.doubt or earlier) and passage.into is passage.found
    if carrier and is_plain and "Critical" in names:
        carrier.ways["on-hit"] = [asked]
        passage.enter(asked, "then")
    elif carrier and is_plain and {"result", "again"} <= names:
        mark = carrier.step["mark"] = quote(passage.text.between(carrier.first, carrier.last))
        asked.step = {"recall": mark, "says": asked.step["ask"]}
        passage.found.insert(passage.found.index(carrier), asked)
        passage.enter(asked, "then")
    else:
        passage.retract(list(earlier))
        passage.forget_test()
        passage.doubts(Doubt.SENTENCE)


def _denies(passage: Passage, earlier: Finding, asked: Finding) -> bool:
    """Whether a condition is the opposite of an earlier one, as "with a helm" is of "if foe has no helm"."""
    gists = [
        ({word["Armour"] for word in words if "Armour" in word}, any("Not" in word for word in words))
        for words in (passage.classes(one.first, one.last) for one in (earlier, asked))
    ]
    return "ask" in earlier.step and bool(gists[0][0]) and gists[0][0] == gists[1][0] and gists[0][1] != gists[1][1]


def otherwise(passage: Passage, _term: Term) -> None:
    if passage.fork:
        passage.enter(passage.fork[0], _OPPOSITE[passage.fork[1]])
    else:
        passage.doubts(Doubt.SENTENCE)


def also(passage: Passage, _term: Term) -> None:
    """ "He also" goes on from a sentence that opened with its condition."""
    if passage.continues:
        passage.enter(*passage.continues)


def instead(passage: Passage, _term: Term) -> None:
    """What a condition replaces holds only where the condition does not."""
    if passage.fork and passage.fork[0] in passage.found and passage.fork[1] == "then":
        fork, kinds = passage.fork[0], {one.kind for one in passage.fork[0].ways["then"]} - {""}
        passage.move([one for one in passage.found if one.kind in kinds], fork, "else")
    elif passage.into is passage.found:
        passage.retract(passage.clause)
