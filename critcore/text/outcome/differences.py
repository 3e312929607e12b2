"""How two outcomes of the same dice differ."""

from collections import Counter
from typing import TypedDict

from critcore.text.outcome.terminal import outcome_title
from critcore.views import Outcome


class Differences(TypedDict):
    gone: list[str]
    new: list[str]


def _statements(outcome: Outcome) -> Counter[str]:
    lines = [line for section in outcome["sections"] for line in section["lines"]]
    lines += [f"Open question: {asked['prompt']}" for asked in outcome["pending"]]
    grave = [sign["text"] for sign in outcome["glance"]["headline"] if sign["tone"] == "grave"]
    heads = dict.fromkeys([outcome_title(outcome), *grave, *outcome["facts"]])
    return Counter([*(f"{head}." for head in heads), *lines])


def differences(before: Outcome, after: Outcome) -> Differences:
    """The statements that are `gone` from the second outcome, and those that are `new` in it."""
    old, new = _statements(before), _statements(after)
    return {"gone": list((old - new).elements()), "new": list((new - old).elements())}
