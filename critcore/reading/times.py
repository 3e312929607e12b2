"""Read when an effect starts, and how long it lasts."""

from critcore.reading.findings import Finding, step_of
from critcore.reading.passage import Doubt, Passage
from critcore.reading.terms import Term

_LISTING = frozenset(["and", "Comma", "Be", "Adverb", "Close"])
_RECENT = 4  # Effects before a death whose time it may follow.
_NEXT = 3  # Words between "permanently" and its effect.


def _only_lists(passage: Passage, first: int, last: int) -> bool:
    return all(not _LISTING.isdisjoint(word) for word in passage.classes(first, last))


def qualify(passage: Passage, finding: Finding, term: Term) -> None:
    """Apply a time, an ending, "each round" or "unless treated" to an effect."""
    effect, timing = finding.step.get("effect"), step_of(term)
    if term.role == "rate" and effect == "wounds":
        finding.recur()
        for lead in (lead for lead in passage.leads if lead.role == "timing"):
            qualify(passage, finding, lead)
    elif term.role == "untreated" and effect in {"death", "peril"}:
        finding.put_off(timing)
    elif term.role != "timing" and finding.kind not in {"bleeding", "death" if term.role == "untreated" else None}:
        passage.retract([finding])
    elif finding.is_lasting and term.role == "timing" and not ("for" in finding.step and "for" in timing):
        finding.time(timing)
    elif effect == "wounds" and (term in passage.leads or term.first == finding.last):
        passage.retract(
            [finding] if passage.text.terms[passage.ahead("rate")].role != "rate" else []
        )  # It is for later.
    if finding.is_lasting or finding.kind == "death":
        finding.reach(term)


def timing(passage: Passage, term: Term) -> None:
    """A time belongs to the effect before it and to those listed with that one, or else to what follows."""
    latest = passage.latest(term)
    if not passage.clause and passage.sentence and "Comma" in passage.names(term.first - 1, term.first):
        is_last = passage.text.terms[passage.at].role == "stop"
        latest = passage.sentence[-1] if is_last and passage.sentence[-1].last == term.first - 1 else None
    if (
        latest
        and (latest.is_timed or latest.phrase.alone)
        and term.role == "timing"
        and "and" in passage.names(latest.last, term.first)
    ):
        return
    if term.phrase.adjacent and not (latest and term.first - latest.last <= 1):
        return
    if not latest:
        is_adverb = "permanent" in term.phrase.step and passage.text.terms[passage.at].first - term.last <= _NEXT
        if is_adverb or term.role != "timing" or _only_lists(passage, passage.start, term.first):
            passage.leads.append(term)
        return
    sharing = [latest]
    for earlier in reversed(passage.sentence[: passage.sentence.index(latest)] if term.role == "timing" else []):
        is_alike = earlier.is_lasting and not earlier.phrase.alone and earlier.phrase.scoped == latest.phrase.scoped
        if not is_alike or earlier.is_timed or not _only_lists(passage, earlier.last, sharing[-1].first):
            break
        sharing.append(earlier)
    for finding in sharing:
        qualify(passage, finding, term)


def share_earlier(passage: Passage, finding: Finding) -> None:
    """What a state keeps the victim from doing lasts as long, as in "stunned for 2 rounds and cannot parry"."""
    earlier = passage.sentence[-2] if passage.sentence[1:] and finding.kind == "hampered" else None
    has_own = passage.text.terms[passage.at].role == "timing"
    if earlier and "for" in earlier.step and not has_own and _only_lists(passage, earlier.last, finding.first):
        finding.time(earlier.timing)


def later(passage: Passage, term: Term) -> None:
    """What waits for some event is not for now. A penalty is only narrowed by it."""
    latest = passage.latest(term)
    if latest and latest.step.get("effect") == "death" and "after" in term.classes:
        latest.put_off({})
    elif latest and (latest.phrase.scoped or latest.kind == "bleeding") and not {"chance", "per"} & term.classes.keys():
        passage.doubts(Doubt.CLAUSE)
    else:
        passage.retract([latest])
        passage.forget_test()
        passage.doubts(Doubt.SENTENCE)


def slow_death(passage: Passage, finding: Finding, term: Term) -> None:
    """A death comes later if it follows a time, as in "stunned for 6 rounds, then dies", or if its sentence says so."""
    words = passage.classes(passage.start, passage.text.terms[passage.ahead("other", "test")].first)
    timed = [one for one in passage.found[-_RECENT:] if "for" in one.step and one is not finding]
    if timed and "then" in passage.names(passage.start, term.first):
        is_counted = timed[-1] in passage.sentence and timed[-1].step["for"].endswith("rounds")
        finding.put_off(timed[-1].timing | {"effect": "countdown"} if is_counted else {})
    elif "Instant" not in passage.names(term.first - 1, term.last + 1) and any(
        "Slowly" in word or word.get("Unit", "seconds") != "seconds" for word in words
    ):
        finding.put_off({})
