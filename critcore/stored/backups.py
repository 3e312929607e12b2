"""The one backup of all that a browser keeps: sets of tables, fights and preferences."""

import json
from typing import Literal, NotRequired, TypedDict

from critcore.errors import CritError, located, quoted
from critcore.rules.load import from_data
from critcore.rules.system import System
from critcore.shapes import fitted
from critcore.stored import fights
from critcore.stored.seals import check_version, opened, parse_json, sealed
from critcore.values import Json

KIND = "critcore-backup"
FORMAT = 2
"""Format 1, of the kind "critcore-tables", holds only `sets`."""
SET_FORMAT = 1
PASTED = "Pasted table"
"""The file name of a text that came from no file."""

_KINDS = (KIND, "critcore-tables", fights.KIND)


class Mark(TypedDict):
    """How to know a table or a row again in a text that has been edited: some of its cells, cut short.

    Of several that are alike, it is the one with the same `label` (a title or a range), or else the nearest to `at`.
    """

    cells: list[str]
    label: str
    at: int


class Cut(Mark):
    """The row at which a table is split, and the cells of the one `before` it."""

    before: list[str]


class TableChoice(TypedDict):
    """What a user has said about a table. With a `row`, it is about the part of the table that starts there.

    "columns" gives `roles` to the columns that had the `headings`, and says whether the first line is `headed`. Like
    "use", it also takes in a block that was skipped.
    """

    do: Literal["columns", "use", "split", "join", "omit", "name"]
    table: Mark
    row: NotRequired[Cut]
    roles: NotRequired[list[str]]
    headings: NotRequired[list[str]]
    headed: NotRequired[bool]
    name: NotRequired[str]


class EarlierWarning(TypedDict):
    """A warning about a table in a file that has since become text. One with `dice` holds while the table has them."""

    text: str
    title: str
    dice: NotRequired[str]


class SourceFile(TypedDict):
    name: str
    text: str
    choices: NotRequired[list[TableChoice]]
    warnings: NotRequired[list[EarlierWarning]]


class SetContent(TypedDict):
    """A user's texts, the dice chosen for their tables, and the system that they were read as.

    Once rows have been edited by hand, `data` has those edits and `read` is the data without them. `reads` says whether
    rules were read from the words, and is absent where that was never asked. House rules keep the text that each of
    their system's empty places was filled from in `pastes`.

    `ancestors` has a checksum of each earlier version, by which a restore tells a newer version from an older one.
    """

    format: int
    name: str
    files: list[SourceFile]
    dice: NotRequired[dict[str, str]]
    data: Json
    read: NotRequired[Json]
    reads: NotRequired[bool]
    pool: NotRequired[str]
    pastes: NotRequired[dict[str, SourceFile]]
    ancestors: NotRequired[list[int]]


class HandEdits(TypedDict):
    """Those keys of a set that has been edited by hand."""

    read: Json
    data: Json
    reads: bool


class StoredSet(SetContent):
    id: str


class StoredFight(TypedDict):
    id: NotRequired[str]
    title: str
    updated: int
    saved: Json


class Backup(TypedDict):
    """What could be read of a backup, and why the rest could not."""

    sets: list[StoredSet]
    fights: list[StoredFight]
    preferences: Json
    damaged: list[str]


def dump(sets: list[StoredSet], kept: list[StoredFight], preferences: Json) -> str:
    """Nothing is checked, so that all is kept."""
    return json.dumps(
        {"kind": KIND, "format": FORMAT, "sets": sets, "fights": kept, "preferences": sealed(preferences)}
    )


def is_ours(content: bytes) -> bool:
    start = content[:400].replace(b"\0", b"")
    return any(f'"{kind}"'.encode() in start for kind in _KINDS)


def load(name: str, content: bytes) -> Backup:
    """What a backup or a fight's file holds."""
    try:
        held = parse_json(content, name)
    except CritError:
        if is_ours(content):
            raise
        held = None
    if not isinstance(held, dict) or held.get("kind") not in _KINDS:
        raise CritError(f"{name} is not a backup or a saved fight. Choose a file that critcore wrote.")
    if held["kind"] == fights.KIND:
        held = {"format": FORMAT, "sets": [], "fights": [{"title": name, "updated": 0, "saved": held}]}
    if check_version(held.get("format"), FORMAT, name) == 1:
        held["fights"] = []
    if not isinstance(held.get("sets"), list) or not isinstance(held.get("fights"), list):
        raise CritError(f"{name} is a damaged backup: it has no list of sets, or none of fights.")
    found = Backup(sets=[], fights=[], preferences={}, damaged=[])

    def take_set(record: StoredSet) -> None:
        what = _checked(record)
        if "extends" not in record["data"]:  # House rules are kept even where they no longer fit.
            from_data(record["data"], what)
        found["sets"].append(record)

    def take_fight(record: StoredFight) -> None:
        fitted(record, StoredFight, "a fight", strict=False)
        with located(quoted(record["title"])):
            fights.read(record["saved"])
        found["fights"].append(record)

    def take_preferences(record: Json) -> None:
        found["preferences"] = opened(record, "The history of rolls")

    preferences = [held["preferences"]] if "preferences" in held else []
    for take, records in ((take_set, held["sets"]), (take_fight, held["fights"]), (take_preferences, preferences)):
        for record in records:
            try:
                take(record)
            except CritError as error:
                found["damaged"].append(str(error))
    return found


def system_of(record: StoredSet) -> System:
    """The system in a stored set of tables, which may be damaged in any way."""
    what = _checked(record)
    return from_data(record["data"], what)


def _checked(record: StoredSet) -> str:
    """What messages call a set, once its version and its shape are known to do."""
    what = f"The set {quoted(fitted(record, Json, 'A set of tables').get('name'))}"
    check_version(record.get("format"), SET_FORMAT, what)
    with located(f"{what} is damaged"):
        fitted(record, StoredSet, what, strict=False)
    return what
