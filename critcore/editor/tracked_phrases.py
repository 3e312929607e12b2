"""The phrases in an author's words that are tracked, and what a game master has made of them."""

import json
from collections.abc import Iterator, Sequence

from critcore.rules.steps import BLOCK_KEYS, unmarked
from critcore.rules.system import System
from critcore.tables.inline import mark_dice
from critcore.tables.row_rules import read_notes
from critcore.values import Json

Means = list[Json]
"""The steps that one note means."""

_NEIGHBOURS = 30

DECLARATIONS = ("inputs", "tests", "groups", "effects", "conditions", "fight")
"""The sections that reading rules may add to."""


def steps_in(steps: list[Json]) -> Iterator[Json]:
    """Every step, at any depth, whether or not it is sound."""
    for step in steps:
        yield step
        for block in (*(step[key] for key in BLOCK_KEYS if key in step), *step.get("cases", {}).values()):
            yield from steps_in(block)


def notes_in(row: Json) -> list[Json]:
    return [step for step in steps_in(row.get("steps", [])) if "note" in step]


def words_of(row: Json) -> tuple[str, ...]:
    """What the author wrote in a row, however it was read."""
    return row["title"], row.get("colour", ""), *(note["note"] for note in notes_in(row))


def typed_words(note: str) -> str:
    """A note as a game master would type it: without the brackets round dice that need none."""
    return unmarked(note) if mark_dice(unmarked(note)) == note else note


def readings(system: System, rows: Sequence[Json], beside: Sequence[Json] = ()) -> tuple[list[list[Means]], Json]:
    """What each note of some rows means, and the declarations that those steps need and the system lacks.

    The rows `beside` them in their table show who is spoken to.
    """
    bare = [
        {"title": row["title"], "steps": [with_means(note, []) for note in notes_in(row)]}
        for row in (*rows, *beside[:_NEIGHBOURS])
    ]
    data = read_notes({"tables": {"table": {"rows": bare}}}, base=system)
    means = [[note.get("means", []) for note in row["steps"]] for row in bare[: len(rows)]]
    return means, {key: data[key] for key in DECLARATIONS if key in data}


def by_phrase(means: list[Json]) -> dict[str, list[Json]]:
    grouped: dict[str, list[Json]] = {}
    for step in means:
        grouped.setdefault(step.get("phrase", ""), []).append(step)
    return grouped


def carried(was: list[Json], mine: list[Json], fresh: list[Json], words: str) -> list[Json]:
    """A `fresh` reading of some words, in which each phrase that was switched off or corrected still is."""
    before, corrected, now = by_phrase(was), by_phrase(mine), by_phrase(fresh)
    words = unmarked(words)
    for phrase in (*before, *corrected):
        if phrase not in words:
            continue
        if before.get(phrase) != corrected.get(phrase):
            now[phrase] = _relinked(corrected.get(phrase, []), now.get(phrase, []))
    return [step for steps in now.values() for step in steps]


def _relinked(steps: list[Json], fresh: list[Json]) -> list[Json]:
    """Corrected steps, tied to the note's dice as a fresh reading numbers them."""
    links = {(key, str(one[key])): number for one in steps_in(fresh) for key, number in one.get("inline", {}).items()}
    steps = list(map(copied, steps))
    for step in steps_in(steps):
        ties = [(key, str(step.get(key))) for key in step.pop("inline", {})]
        if kept := {tie[0]: links[tie] for tie in ties if tie in links}:
            step["inline"] = kept
    return steps


def copied(data: Json) -> Json:
    """A copy in which nothing is shared, not even what the original holds twice."""
    copy: Json = json.loads(json.dumps(data))
    return copy


def with_means(note: Json, means: list[Json]) -> Json:
    return {key: value for key, value in note.items() if key != "means"} | ({"means": means} if means else {})


def switched(means: list[Json], read: list[Json], phrase: str, *, on: bool) -> list[Json]:
    """A note's steps with one phrase tracked as it was `read`, or not at all."""
    others = [step for step in means if step.get("phrase", "") != phrase]
    places = {one: place for place, one in enumerate(by_phrase(read))}
    steps = others + by_phrase(read).get(phrase, []) if on else others
    return sorted(steps, key=lambda step: places.get(step.get("phrase", ""), len(places))) if on else steps
