"""Read a creature's profile as books and wikis print it, into the numbers that a fight keeps."""

import re

from critcore import limits
from critcore.errors import CritError, listed, quoted
from critcore.rules.system import System
from critcore.wounds.stats import victim_fields

# A number with what books hang on it, as in "33%", "4*" and "5/7"; or a lone dash, for a score that is lacking.
_NUMBER = r"(?P<number>\d+)(?:/\d+)?|(?<![\w-])[-–—](?![\w-])"
_ASIDE = re.compile(r"\([^()]*\)|\b\d+d\d+\b(?:\s?[+−-]\s?\d+)?")  # As in "3 (5)" and "7 2d6".
_RULE = re.compile(r"(?:\|\s*:?-+:?\s*){2,}\|?(?=\s*(?:\n|\|\s*\w))")  # Under the header of a Markdown table.


def printed(system: System) -> dict[str, str]:
    """The labels of a profile in their printed order, each with the input that keeps it, if one does."""
    numbers = {one.short or one.title: name for name, one in victim_fields(system).items() if one.type == "number"}
    return {label: str(name) for label, name in system.fight.profile.items()} or numbers


def _labels(system: System) -> dict[str, str]:
    """Every name that a score goes by, in lower case. A skill's own name comes last, and so wins over its stand-in."""
    fields = [(name, one) for name, one in victim_fields(system).items() if one.type == "number"]
    own = {label.casefold(): name for name, one in fields for label in (name, one.title, one.short, one.long) if label}
    initials = {"".join(word[0] for word in label.split()): name for label, name in own.items() if " " in label}
    return initials | {label.casefold(): name for label, name in printed(system).items()} | own


def read_profile(system: System, text: object) -> dict[str, str]:
    """Takes labels with their numbers, a row of labels above a row of numbers, or the numbers alone in order."""
    if not isinstance(text, str) or len(text) > limits.PROFILE_TEXT:
        raise CritError(f"A profile is text of at most {limits.PROFILE_TEXT:,} characters. Paste only the numbers.")
    labels = _labels(system)
    known = "|".join(map(re.escape, sorted(labels, key=len, reverse=True)))
    pattern = rf"(?P<word>(?:{known})(?![^\W\d])|[^\W\d]+)|{_NUMBER}"
    tokens = list(re.finditer(pattern, _ASIDE.sub(" ", _RULE.sub(" ", text, count=1).casefold())))
    runs: list[list[str]] = []  # Of words and of numbers in turn.
    for at, token in enumerate(tokens):
        if not at or bool(token["word"]) != bool(tokens[at - 1]["word"]):
            runs.append([])
        runs[-1].append(token["word"] or token["number"] or "")
    if not runs:
        return {}
    given = {label: number for label, number in _paired(system, runs, labels) if number}
    found = {name: given[label] for label, name in labels.items() if name and label in given}
    if not found:
        raise CritError(f"No score was found in {quoted(text.strip())}. A profile has {_order(system)}.")
    return found


def _order(system: System) -> str:
    return listed(printed(system), "and")


def _paired(system: System, runs: list[list[str]], labels: dict[str, str]) -> list[tuple[str, str]]:
    starts_with_number = not runs[0][0][:1].isalpha()
    words, numbers = runs[starts_with_number::2], runs[not starts_with_number :: 2]
    has_costs = len(numbers) > 2 and all(len(run) == 2 for run in numbers[1:-1])
    if words and (starts_with_number or has_costs) and len(numbers[0]) == 1:
        # As in "14 DEX 10 BODY", perhaps under a header and with a cost after each.
        return [(run[0], before[-1]) for run, before in zip(words[not starts_with_number :], numbers, strict=False)]
    pairs = []
    for above, row in zip([[], *words] if starts_with_number else words, numbers, strict=False):
        if len(row) == 1:
            pairs += [(label, row[0]) for label in above[-1:]]
            continue
        header = _header(above, labels, len(row)) or [label.casefold() for label in printed(system)]
        if len(header) != len(row):
            named = (
                listed((label.upper() for label in header), "and")
                if _header(above, labels, len(row))
                else _order(system)
            )
            raise CritError(f"The profile has {len(row)} numbers for {len(header)} scores: {named}.")
        pairs += zip(header, row, strict=True)
    return pairs


def _header(words: list[str], labels: dict[str, str], count: int) -> list[str]:
    """From the first label to the last. A name may stand before or after them, and may begin with one, such as "A"."""
    places = [at for at, word in enumerate(words) if word in labels]
    if len(places) > count and not all(word in labels for word in words[places[0] : places[-1]]):
        places = places[-count:]
    return words[places[0] : places[-1] + 1] if len(places) > 1 else []
