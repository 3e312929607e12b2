"""A row's rules, for its page and as plain text."""

from collections.abc import Sequence
from typing import TypedDict

from critcore.rules.steps import Note, Step, walk
from critcore.rules.system import Row, System
from critcore.text.grammar.words import after_title
from critcore.text.rules.outline import grouped, prose, running
from critcore.text.rules.step_words import rules_of
from critcore.text.rules.voice import Voice
from critcore.views import Line


class Tracked(TypedDict):
    """Some of an author's words, and what is made of them."""

    phrase: str
    how: str


def how(system: System, step: Step) -> str:
    return prose(rules_of(Voice(system), [step]))


def tracked(system: System, row: Row) -> list[Tracked]:
    notes = (step for step in walk(row.block) if isinstance(step, Note))
    return [Tracked(phrase=step.phrase, how=how(system, step)) for note in notes for step in note.means.steps]


def _outline(system: System, row: Row) -> list[Line]:
    if row.cells:
        columns = enumerate(row.table.columns, 1)
        return [{"text": "; ".join(f"{title}: {row.cell(number)}" for number, title in columns) + "."}]
    return grouped(rules_of(Voice(system, row.values().get), row.block))


def under_title(title: str, outline: Sequence[Line]) -> list[Line]:
    """Rules without a repeat of the title above them."""
    trimmed = [line if "under" in line else line | {"text": after_title(title, line["text"])} for line in outline]
    return [line for line in trimmed if line["text"]]


def row_outline(system: System, row: Row) -> list[Line]:
    """A row's rules as they stand under its title."""
    return under_title(row.title, _outline(system, row))


def row_text(system: System, row: Row) -> str:
    """A row's colour and rules in full."""
    return " ".join(filter(None, [row.colour, running(_outline(system, row))])) or row.title
