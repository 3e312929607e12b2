"""Find the sentences of a pasted row that no effect stands for, so that a fight can keep showing them."""

import re
from collections.abc import Sequence

from critcore.dice.arithmetic import evaluate
from critcore.engine.effects import Cause, Effect
from critcore.engine.step_events import Noted
from critcore.rules.steps import INLINE_DICE, Note, TakeTest, TakeTests, Timed

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[^a-z])")
_WORD = re.compile(r"\w+")
_LABEL = re.compile(r"^[\w ]{1,24}:(?=\s|$)")  # That of a column, as in "Effect: None".
_JOINTS = frozenset(
    _WORD.findall(
        "a an the and then also plus is are be has have s no none take takes gain gains suffer suffers deal deals "
        "you your he she it they his her its their victim target foe character creature opponent attack"
    )
)
"""Words that say nothing by themselves."""


def unread(notes: Sequence[Effect | str], texts: Sequence[str]) -> tuple[str, ...] | None:
    """Of a wound's notes, which came out as `texts`, the sentences that the tracker does not wholly look after.

    None if they are only remarks beside a row's rules.
    """
    causes = [note.cause if isinstance(note, Effect) else None for note in notes]
    steps = [_note(cause) for cause in causes]
    noted = [(cause, step) for cause, step in zip(causes, steps, strict=True) if cause and step]
    if not any(_is_authors(cause, step) for cause, step in noted):
        return None
    written = [INLINE_DICE.sub(r"\1", step.note) if step else text for step, text in zip(steps, texts, strict=True)]
    # One column's phrase may hang under another, as a penalty does under its healing time.
    rest, start = "\n".join(written), 0
    for cause, step in noted:
        is_run = not step.when or evaluate(step.when, cause.context.lookup(cause.event.scope))
        for phrase in (one.phrase for one in step.means.steps if is_run and one.phrase):
            at = found if (found := rest.find(phrase, start)) >= 0 else rest.find(phrase)
            if at >= 0:
                start = at + len(phrase)
                rest = rest[:at] + " " * len(phrase) + rest[start:]
    left, start = [], 0
    for words, text in zip(written, texts, strict=True):
        left.append(_left(words, rest[start : start + len(words)], text))
        start += len(words) + 1
    return tuple(filter(None, left))


def _note(cause: Cause | None) -> Note | None:
    step = cause.event.step if cause and isinstance(cause.event, Noted) else None
    return step if isinstance(step, Note) else None


def _is_authors(cause: Cause, step: Note) -> bool:
    """Whether a note stands for its row's rules."""
    row = cause.event.scope.row
    steps = row.block.steps if row else ()
    return bool(step.means.steps) or not any(isinstance(one, Timed | TakeTest | TakeTests) for one in steps)


def _left(written: str, rest: str, text: str) -> str:
    """The untracked sentences of `text`. `written` is that before its dice were rolled, `rest` without its phrases."""
    starts = [0, *(end.end() for end in _SENTENCE_END.finditer(written))]
    is_unread = [
        not _JOINTS.issuperset(_WORD.findall(_LABEL.sub("", rest[begin:end]).lower()))
        for begin, end in zip(starts, [*starts[1:], len(written)], strict=True)
    ]
    sentences = _SENTENCE_END.split(text)
    if len(sentences) != len(is_unread):
        return text if any(is_unread) else ""
    return " ".join(sentence for sentence, is_left in zip(sentences, is_unread, strict=True) if is_left)
