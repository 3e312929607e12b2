"""The phrases in a row's words that a fight tracks, and how a game master has unticked or corrected them."""

from collections.abc import Sequence

from critcore.patches.row_data import RowData, Steps, copied, means_in, notes_in, steps_in
from critcore.rules.steps import unmarked
from critcore.rules.system import System
from critcore.tables.inline import mark_dice
from critcore.tables.row_rules import read_notes
from critcore.values import Json

_NEIGHBOURS = 30

DECLARATIONS = ("inputs", "tests", "groups", "effects", "conditions", "fight")
"""The sections that reading rules may add to."""


def typed_words(note: str) -> str:
    """A note as a game master would type it: without the brackets round dice that need none."""
    return unmarked(note) if mark_dice(unmarked(note)) == note else note


def readings(system: System, rows: Sequence[RowData], beside: Sequence[RowData] = ()) -> tuple[list[list[Steps]], Json]:
    """What each note of some rows means, and the declarations that those steps need and the system lacks.

    The rows `beside` them in their table show who is spoken to.
    """
    bare: list[Json] = [
        {
            "title": row["title"],
            "steps": [{key: value for key, value in note.items() if key != "means"} for note in notes_in(row)],
        }
        for row in (*rows, *beside[:_NEIGHBOURS])
    ]
    data = read_notes({"tables": {"table": {"rows": bare}}}, base=system)
    means = [[note.get("means", []) for note in row["steps"]] for row in bare[: len(rows)]]
    return means, {key: data[key] for key in DECLARATIONS if key in data}


def switched_off(as_read: System, edited: System) -> dict[str, dict[str, list[str]]]:
    """The phrases in edited rows that could be tracked and are not, by table and by the row's place in it."""
    found: dict[str, dict[str, list[str]]] = {}
    for name, table in edited.data["tables"].items():
        old = {tuple(row["range"]): row for row in as_read.data["tables"].get(name, {}).get("rows", [])}
        rows = {place: row for place, row in enumerate(table["rows"]) if row != old.get(tuple(row["range"]))}
        means = readings(edited, [*rows.values()], table["rows"])[0] if rows else []
        for (place, row), read in zip(rows.items(), means, strict=True):
            tracked = by_phrase(means_in(row))
            if off := [phrase for steps in read for phrase in by_phrase(steps) if phrase not in tracked]:
                found.setdefault(name, {})[str(place)] = off
    return found


def by_phrase(means: Steps) -> dict[str, Steps]:
    grouped: dict[str, Steps] = {}
    for step in means:
        grouped.setdefault(step.get("phrase", ""), []).append(step)
    return grouped


def carried(was: Steps, mine: Steps, fresh: Steps, words: str) -> Steps:
    """A `fresh` reading of some words, in which each phrase that was switched off or corrected still is."""
    before, corrected, now = by_phrase(was), by_phrase(mine), by_phrase(fresh)
    words = unmarked(words)
    for phrase in (*before, *corrected):
        if phrase not in words:
            continue
        if before.get(phrase) != corrected.get(phrase):
            now[phrase] = _relinked(corrected.get(phrase, []), now.get(phrase, []))
    return [step for steps in now.values() for step in steps]


def _relinked(steps: Steps, fresh: Steps) -> Steps:
    """Corrected steps, tied to the note's dice as a fresh reading numbers them."""
    links = {(key, str(one[key])): number for one in steps_in(fresh) for key, number in one.get("inline", {}).items()}
    steps = list(map(copied, steps))
    for step in steps_in(steps):
        ties = [(key, str(step.get(key))) for key in step.pop("inline", {})]
        if kept := {tie[0]: links[tie] for tie in ties if tie in links}:
            step["inline"] = kept
    return steps


def switched(means: Steps, read: Steps, phrase: str, *, on: bool) -> Steps:
    """A note's steps with one phrase tracked as it was `read`, or not at all."""
    others = [step for step in means if step.get("phrase", "") != phrase]
    places = {one: place for place, one in enumerate(by_phrase(read))}
    steps = others + by_phrase(read).get(phrase, []) if on else others
    return sorted(steps, key=lambda step: places.get(step.get("phrase", ""), len(places))) if on else steps
