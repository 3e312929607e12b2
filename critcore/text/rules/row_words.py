"""A row's rules, for its page and as plain text."""

from collections.abc import Sequence
from typing import TypedDict

from critcore.rules.steps import Note, walk
from critcore.rules.system import Row, System
from critcore.text.grammar.words import after_title
from critcore.text.rules.outline import grouped, prose, running_text
from critcore.text.rules.step_words import rules_of
from critcore.text.rules.voice import Voice
from critcore.views import Line


class Tracked(TypedDict):
    """A `phrase` of an imported row, and `how` it is tracked: the rule that was read from it."""

    phrase: str
    how: str


def tracked(system: System, row: Row) -> list[Tracked]:
    meant = (step for note in walk(row.block) if isinstance(note, Note) for step in note.means.steps)
    return [Tracked(phrase=step.phrase, how=prose(rules_of(Voice(system), [step]))) for step in meant]


def cells_of(row: Row) -> list[str]:
    """A chart's row as it is printed: a text for each column."""
    return [row.cell(number) for number in range(1, len(row.table.columns) + 1)]


def _outline(system: System, row: Row) -> list[Line]:
    if row.cells:
        return [{"text": "; ".join(map("{}: {}".format, row.table.columns, cells_of(row))) + "."}]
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
    return " ".join(filter(None, [row.colour, running_text(_outline(system, row))])) or row.title
