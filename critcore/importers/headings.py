"""Read the lines above a table: its title, its die, and words about it."""

import re
from collections.abc import Sequence

from critcore.importers.die import DICE
from critcore.importers.draft import OVERLAPS, Draft
from critcore.importers.inline import GUARD, tidy

HEADING = re.compile(r"#{1,6} +(.*)")
BLOCK_ID = re.compile(r"\^([A-Za-z0-9-]{1,80})")
RULE = re.compile(r"[-=_*~ ]{3,}")

_ROLL_WORD = r"(?:(?:die|dice) roll|rolls?|range|dice|die|#|no\.?|number|%|percentile|score)"
_ROLL_HEADER = re.compile(rf"(?:{_ROLL_WORD}:? ?)?\(?(?:{DICE})?\)?(?: (?:roll|result|total))?:?", re.IGNORECASE)
_HEADER_LINE = re.compile(
    rf"(?:{_ROLL_WORD}(?: \(?{DICE}\)?)?|{DICE})"
    r"(?:[ |:/-]{1,3}(?:roll|results?|effects?|descriptions?"
    r"|wounds?|additional|name|outcome|injury|location|text)){0,6}:?",
    re.IGNORECASE,
)
_STATED = re.compile(rf"(?:\A|[(\[]|\broll (?:an? )?|\bdice: ?)({DICE})|({DICE})(?: table)?:?\Z", re.IGNORECASE)
_IN_BRACKETS = re.compile(rf" ?[(\[](?:roll )?{DICE}[)\]]", re.IGNORECASE)


def is_roll_header(cell: str) -> bool:
    """Whether a column's heading says that it holds the ranges."""
    return len(cell) < 80 and bool(
        re.search(r"[\w#%]", cell) and (_ROLL_HEADER.fullmatch(cell) or cell[:5].lower() == "dice:")
    )


def is_header_line(line: str) -> bool:
    """Whether a line of a list is its column headings, such as "d100 Result"."""
    return bool(_HEADER_LINE.fullmatch(line)) and not HEADING.fullmatch(line)


def header_dice(cell: str) -> str:
    """The die in a column's heading, if any."""
    if re.fullmatch(r"dice: ?[-+*/() 0-9%]*d[-+*/() 0-9d%]+", cell[:200], re.IGNORECASE):
        return cell[5:].strip()
    found = re.search(DICE, cell)
    return found[0] if found else ""


def is_title(line: str) -> bool:
    return 0 < len(line) <= 80 and line[-1] not in ".,;" and not line[0].islower()


def describe(draft: Draft, lines: Sequence[str]) -> None:
    """Fill in a draft from the lines above its rows. Blank lines count, for they part a title from what precedes it."""
    lines = [line for line in map(tidy, lines) if not RULE.fullmatch(line)]
    draft.overlaps = draft.overlaps or OVERLAPS in lines
    headings = [number for number, line in enumerate(lines) if HEADING.fullmatch(line)]
    lines = lines[headings[-1] :] if headings else lines
    for line in reversed(lines):
        stated = _STATED.search(line.lstrip("# "))
        if stated and not draft.dice and not re.search(r"[dD][01](?![0-9])", stated[0]):  # "Table D1" names no die.
            draft.dice = stated[1] or stated[2]
        if block := BLOCK_ID.fullmatch(line):
            draft.id = block[1]
    lines = [line for line in lines if line != OVERLAPS and not is_header_line(line) and not BLOCK_ID.fullmatch(line)]
    title = 0 if headings else _title_line(lines)
    if title is not None:
        name = lines.pop(title).lstrip("# ").removesuffix(":").replace(GUARD, "")
        draft.title = _IN_BRACKETS.sub("", name[:200]).strip()
        draft.aliases.append(name)
    draft.about = tidy(" ".join(lines).replace(GUARD, ""))


def _title_line(lines: list[str]) -> int | None:
    """The first line of the last run of lines that could be titles."""
    found = None
    for number in reversed(range(len(lines))):
        if is_title(lines[number]) or re.match(DICE, lines[number]):
            found = number
        elif found is not None:
            break
    return found
