import csv
import io

import pytest

from critcore.formats.importing import import_files
from critcore.rules.steps import Note, walk


def _brief(step):
    """A step in short: "stunned/1d4 rounds", "wounds 3", or a test or question with its ways in brackets."""
    if "note" in step:
        return f"“{step['note']}”"
    ways = ", ".join(
        f"{way}: {' + '.join(map(_brief, step[way]))}" for way in ("fail", "pass", "then", "else") if way in step
    )
    if "effect" not in step:
        return f"{'test' if 'test' in step else 'if'} ({ways})"
    counted = step["effect"] != "condition" or "says" not in step
    words = [step.get("name", "") if step["effect"] == "condition" else step["effect"]]
    words += [step["amount"]] if counted and "amount" in step else []
    words += [step[key] for key in ("part", "to") if key in step]
    ends = [
        step.get("for"),
        step.get("permanent") and "for good",
        step.get("until") not in (None, "stood", "combat") and step["until"],
    ]
    return "/".join([" ".join(map(str, words)), *filter(None, ends)])


@pytest.fixture
def table():
    """The system that some rows make, one for each face. A row is a text, or a list of cells under `headings`."""

    def made(*rows, headings=("Effect",), **options):
        text = io.StringIO()
        lines = [[number, *([row] if isinstance(row, str) else row)] for number, row in enumerate(rows, 1)]
        csv.writer(text).writerows([[f"d{len(rows) + 1}", *headings], *lines, [len(rows) + 1, "Nothing"]])
        return import_files([("own.csv", text.getvalue())], **options).system

    return made


@pytest.fixture
def meant(table):
    """What is read from the first of some rows, in short."""

    def read(*rows, **options):
        notes = [step for step in walk(next(table(*rows, **options).rows()).block) if isinstance(step, Note)]
        return "; ".join(_brief(step.data) for note in notes for step in note.means.steps)

    return read
