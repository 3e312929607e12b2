"""The statements of a row on the screen sheet, put together as sentences.

A condition reaches to the next full stop, and a time before a colon to the next semicolon or full stop. Nothing is
nested: what lies in a branch of a branch is a sentence of its own, which names both conditions.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from critcore.text.grammar.words import Verbatim, sentence

_ARTICLE = re.compile(r"^(?:The|An?) (?=[a-z])")  # A note that opens with one can stand within a sentence.
_ROLL = re.compile(r"^on a ")


class _Condition(NamedTuple):
    """`words` will do straight after the branch before it, as "otherwise" does; `in_full` stands anywhere."""

    words: str
    in_full: str = ""


class Part(NamedTuple):
    """A statement and the conditions on it, the outermost first."""

    text: str
    when: tuple[_Condition, ...] = ()


def sentences(parts: list[Part]) -> str:
    """Neighbours under the same conditions are one sentence."""
    texts: list[str] = []
    before: tuple[_Condition, ...] = ()
    for when, run in groupby(parts, lambda part: part.when):
        own = [part.text for part in run]
        # A roll that the last sentence called for is not made again.
        shared = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(when, before, strict=False))))
        named = [
            *(_Condition(*(_ROLL.sub("on that ", words) for words in one)) for one in when[:shared]),
            *when[shared:],
        ]
        texts += [f"{_head(named, is_next=len(when) == len(before) == 1)}, {_joined(own)}"] if when else own
        before = when
    return " ".join(_sentence(text, last=index == len(texts)) for index, text in enumerate(texts, 1))


def _head(when: Sequence[_Condition], *, is_next: bool) -> str:
    """Conditions as one: "if this and that", "on a failed I test and a failed Dex test"."""
    words = [one.words if is_next else one.in_full or one.words for one in when]
    text = words[0]
    for last, this in pairwise(words):
        opening, _, rest = this.partition(" ")
        text += f" and {rest}" if opening in {"if", "on"} and last.startswith(f"{opening} ") else f", {this}"
    return text


def _sentence(text: str, *, last: bool) -> str:
    if isinstance(text, Verbatim):
        return text if last or text.endswith((".", "!", "?", "…")) else f"{text}."
    return sentence(text)


def _joined(texts: Iterable[str]) -> str:
    return "; ".join(_ARTICLE.sub(lambda word: word[0].lower(), text).removesuffix(".") for text in texts)


def under(words: str, parts: Iterable[Part], in_full: str = "") -> list[Part]:
    """The parts with one more condition around them."""
    return [Part(text, (_Condition(words, in_full), *when)) for text, when in parts]
