"""Read the steps of each row of a table, from its title and its texts together."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from critcore import limits
from critcore.reading.findings import Finding
from critcore.reading.sentences import read
from critcore.reading.terms import Text, grammar
from critcore.values import Json

_TITLE_WORDS = 4
_SURE = 2


class Meaning(NamedTuple):
    """The steps for each text of a row, the tests that they take, and what the words call the pool."""

    steps: list[list[Json]]
    tests: Json
    pools: Counter[str]


def is_aspect(heading: str) -> bool:
    """Whether a column tells a part of one result, as Wounds does, and is not one of several results."""
    words = [word.classes for word in grammar().lexicon.words(heading[: limits.READ_TEXT])[1:-1]]
    return bool(words) and "Aspect" in words[-1] and all("Extra" in word or "game" in word for word in words[:-1])


def read_rows(rows: Sequence[tuple[str, Sequence[str]]]) -> list[Meaning]:
    """Each row is its title and its texts, whose dice are marked.

    Whether "you" takes the blow or deals it is told from the whole table, and failing that from the row.
    """
    parsed = [[Text(text) for text in (title, *texts)] for title, texts in rows]
    leanings = list(map(_leaning, parsed))
    table = sum(leaning for leaning in leanings if abs(leaning) == _SURE)
    return [_meaning(row, to_victim=(table or leaning) >= 0) for row, leaning in zip(parsed, leanings, strict=True)]


def _leaning(texts: list[Text]) -> int:
    """Above 0 if "you" seems to take the blow, and below if to deal it."""
    person, hurt, named = "", set[str](), set[str]()
    for term in (term for text in texts for term in text.terms):
        names = term.classes.keys()
        if term.role in {"person", "effect", "test"}:
            person = "foe" if "Foe" in names else "you" if {"You", "your"} & names else person
            named |= {person, "body" if "your" in names and term.role == "person" else ""}
        if term.role == "effect":
            is_dealing = "Kill" in names or (
                term.phrase.dealt and {"Deal", "Times", "Plus"} & names and "Take" not in names
            )
            hurt.add("dealt" if is_dealing and person != "foe" else person)
        person = "" if term.role in {"stop", "other"} else person
    if "foe" in hurt or ("dealt" in hurt and "body" not in named):
        return -_SURE
    if "foe" in named and "body" not in named:
        return -1
    return _SURE if "you" in hurt or "body" in named else 0


def _meaning(texts: list[Text], *, to_victim: bool) -> Meaning:
    passages = [read(text, to_victim=to_victim) for text in texts]
    for passage in passages:
        _weigh(passage.text, passage.found, is_title=passage is passages[0])
    found = [one for passage in passages for one in passage.found if one.standing()]
    found = _once_each(_one_fate(_strongest(found, {kind for passage in passages for kind in passage.doubted})))
    _heal_together(found)
    steps: dict[Text, list[Json]] = {text: [] for text in texts[1:]}
    for finding in found if steps else ():
        steps.get(finding.home, steps[texts[1]]).append(finding.told())
    tests = {one.step["test"]: one.declared for finding in found for one in finding.standing() if one.declared}
    harms = (term for text in texts for term in text.terms if term.phrase.step.get("effect") == "wounds")
    return Meaning(list(steps.values()), tests, Counter(filter(None, (term.classes.get("Pool") for term in harms))))


def _weigh(text: Text, found: list[Finding], *, is_title: bool) -> None:
    """A title only names the wound, whether it stands apart or opens the text. A bare mood may be mere colour."""
    breaks = [term.first for term in text.terms[1:] if term.role == "stop" or {"Colon", "Dash"} & term.classes.keys()]
    heading = breaks[0] if breaks[0] <= _TITLE_WORDS + 1 and breaks[0] + 2 < len(text.words) else 0
    is_name = not {"Be", "Victim", "Foe", "You", "Pronoun"} & {
        name for word in text.words[:heading] for name in word.classes
    }
    says_more = any(one.is_lasting and one.first > heading for top in found for one in top.standing())
    for one in (one for top in found for one in top.standing()):
        is_bare = not one.is_timed and one.step.get("amount", 1) == 1 and not one.phrase.adds
        is_heading = is_bare and is_name and one.last <= heading
        is_verb = "Causes" in text.words[one.first].classes and one.last > one.first + 1
        ends_clause = not is_verb and {"Mark", "and"} & text.words[one.last].classes.keys()
        is_colour = is_bare and one.phrase.soft and (is_heading or not ends_clause)
        is_label = is_heading and says_more and one.step.get("effect") == "condition"
        one.is_weak |= is_title or is_heading
        one.is_void |= is_colour or is_label or (is_title and not one.phrase.titled)


def _strongest(found: list[Finding], doubted: set[str]) -> list[Finding]:
    """What is weakly said yields to any other word on it. A time limit counts only where the wound is lethal."""
    is_lethal = any(one.step.get("effect") == "peril" for one in found)
    found = [one for one in found if is_lethal or one.phrase.is_ != "limit"]
    said = {one.kind for one in found if not one.is_weak} | doubted
    return [one for one in found if not (one.is_weak and one.kind in said)]


def _one_fate(found: list[Finding]) -> list[Finding]:
    """Of several words on death, a time to live is the most exact. Nothing lasts for the dead."""
    fates = {one.step["effect"]: one for one in reversed(found) if one.kind == "death"}
    fate = fates.get("countdown") or fates.get("death") or fates.get("peril")
    is_dead = fate is not None and fate.step["effect"] == "death"
    return [one for one in found if (one is fate or one.kind != "death") and not (is_dead and one.is_lasting)]


def _once_each(found: list[Finding]) -> list[Finding]:
    """A state that is said twice holds once, for the time that either saying gives."""
    kept: dict[object, Finding] = {}
    for one in found:
        key = one if one.phrase.adds or not one.kind else (one.kind, one.step.get("part"), one.step.get("name"))
        if key not in kept or (one.is_timed and not kept[key].is_timed):
            kept[key] = one
    return list(kept.values())


def _heal_together(found: list[Finding]) -> None:
    """A healing time is how long the row's penalties last. They join its text, whose dice they share."""
    for recovery in [one for one in found if one.kind == "recovery"][:1]:
        for one in found:
            can_join = "inline" not in one.step or one.home is recovery.home
            if (
                (one.phrase.scoped or one.kind in {"disabled", "helpless", "hampered"})
                and not one.is_timed
                and can_join
            ):
                one.time(recovery.timing)
                one.home = recovery.home
