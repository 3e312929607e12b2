"""Read the lines above a table: its title, its die, and words about it."""

import re
from collections.abc import Sequence

from critcore.tables.die import OPEN, TABLE_DICE, respelled
from critcore.tables.inline import GUARD, tidy
from critcore.tables.table_draft import OVERLAPS, Draft

HEADING = re.compile(r"#{1,6} +(.*)")
BLOCK_ID = re.compile(r"\^([A-Za-z0-9-]{1,80})")
RULE = re.compile(r"[-=_*~ ]{3,}")

PAGE = re.compile(
    r"(?:page|p\.) ?[0-9]{1,4}(?: of [0-9]{1,4})?|[-–—] ?[0-9]{1,4} ?[-–—]"
    r"|[0-9]{1,4} (?:of|/) [0-9]{1,4}",
    re.IGNORECASE,
)

_ROLL_WORD = r"(?:(?:die|dice) (?:roll|result)|rolls?|range|dice|die|#|no\.?|number|%|percentile|score|wurf)"
_ROLL_HEADER = re.compile(rf"(?:{_ROLL_WORD}:? ?)?\(?(?:{TABLE_DICE})?\)?(?: (?:roll|result|total))?:?", re.IGNORECASE)
_HEADER_LINE = re.compile(
    rf"(?:{_ROLL_WORD}(?: \(?{TABLE_DICE}\)?)?|{TABLE_DICE})"
    r"(?:[ |:/-]{1,3}(?:roll|results?|effects?|descriptions?"
    r"|wounds?|additional|name|outcome|injury|location|text)){0,6}:?",
    re.IGNORECASE,
)
_STATED = re.compile(
    rf"(?:\A|[(\[]|\broll(?:ing|s)? (?:an? )?|\bdice: ?)({TABLE_DICE})"
    rf"|({TABLE_DICE})(?:(?: table)?:?\Z| is rolled)",
    re.IGNORECASE,
)
NO_TITLE = re.compile(
    rf"(?:notes?:|roll |\w+ \({TABLE_DICE}\) \w+\Z|{TABLE_DICE}.* (?:effect|result)s?\Z)", re.IGNORECASE
)
_MODIFIED = re.compile(r"\+|\b(?:add|plus|minus|subtract|modif|bonus)", re.IGNORECASE)
_DANGLING = re.compile(
    r"(?:\b(?:for|of|by|to|an?|the|and|or|at|than|with|within|takes?|gains?|loses?|suffers?|adds?|DC)|[,&])\Z"
)
_WRAP_WIDTH = 35  # No page is narrower.
_IN_BRACKETS = re.compile(rf" ?[(\[](?:roll )?{TABLE_DICE}[)\]]", re.IGNORECASE)
_ONLY_OPEN = re.compile(rf"(?:\A|[(\[]|\brolls? (?:is|are) )({OPEN})(?: rolls?)?(?:[)\].]|\Z)", re.IGNORECASE)
_EXCLAIMED = re.compile(r"[0-9%]!+\Z")


def is_roll_header(cell: str) -> bool:
    """Whether a column's heading says that it holds the ranges."""
    cell = cell.strip("*_`")
    return len(cell) < 80 and bool(
        re.search(r"[\w#%]", cell) and (_ROLL_HEADER.fullmatch(cell) or cell[:5].lower() == "dice:")
    )


def is_header_line(line: str) -> bool:
    """Whether a line of a list is its column headings, such as "d100 Result"."""
    return len(line) < 200 and bool(_HEADER_LINE.fullmatch(line)) and not HEADING.fullmatch(line)


def is_wording(line: str) -> bool:
    """Whether a line says something, and is not a heading or another part of the layout."""
    return bool(line) and not is_header_line(line) and not any(one.fullmatch(line) for one in (HEADING, RULE, BLOCK_ID))


def header_dice(cell: str) -> str:
    """The die in a column's heading, if any."""
    if re.fullmatch(r"dice: ?[-+*/() 0-9%]*d[-+*/() 0-9d%!<=>xoe]+", cell[:200], re.IGNORECASE):
        return cell[5:].strip()
    found = re.search(TABLE_DICE, cell)
    return found[0] if found else ""


def is_title(line: str) -> bool:
    return 0 < len(line) <= 80 and line[-1] not in ".,;。" and not line[0].islower()


def names_dice(line: str) -> bool:
    """Whether a line ends as only a title does: with dice in brackets."""
    return len(line) <= 80 and line.endswith((")", "]", "):")) and bool(_IN_BRACKETS.search(line))


def is_dangling(line: str) -> bool:
    """Whether a line stops where no sentence could."""
    return bool(_DANGLING.search(line[-12:]))


def is_unfinished(line: str) -> bool:
    """Whether a line seems to go on in the next."""
    return is_dangling(line) or (len(line) > _WRAP_WIDTH and line[-1] not in '.!?)”"*')


def heading_start(before: str, lines: Sequence[str]) -> int:
    """Where a heading begins among the lines that follow a row's line `before`; their count if none does.

    One in lower case is taken only if there is no other.
    """
    found = len(lines)
    for number, line in enumerate(lines):
        following = lines[number + 1] if number + 1 < len(lines) else ""
        before = lines[number - 1] if number else before
        if HEADING.fullmatch(line) or is_header_line(line):
            return min(number, found) if is_header_line(line) else number
        if not line or len(line) > 70 or line[-1] in ".;" or is_dangling(before) or re.match(r"[(•]|[-*] ", line):
            continue
        is_wrapped = is_dangling(line) and not following.endswith(".") and number + 3 >= len(lines)
        is_whole = not following[:1].islower() or is_header_line(following) or is_wrapped
        if not line[0].islower() and is_whole:
            return number
        if line[0].islower() and (not is_unfinished(before) or _IN_BRACKETS.search(line)):
            found = number if found == len(lines) or _IN_BRACKETS.search(line) else found
    return found


def describe(draft: Draft, lines: Sequence[str]) -> None:
    """Fill in a draft from the lines above its rows. Blank lines count, for they part a title from what precedes it."""
    lines = [re.sub(r" ?\[(?:edit)?\]\Z", "", line) for line in map(tidy, lines) if not RULE.fullmatch(line)]
    draft.overlaps = draft.overlaps or OVERLAPS in lines
    headings = [number for number, line in enumerate(lines) if HEADING.fullmatch(line)]
    earlier, lines = (lines[: headings[-1]], lines[headings[-1] :]) if headings else ([], lines)
    _take_dice(draft, lines)
    draft.id = next((block[1] for line in lines if (block := BLOCK_ID.fullmatch(line))), draft.id)
    lines = [line for line in lines if line != OVERLAPS and not is_header_line(line) and not BLOCK_ID.fullmatch(line)]
    lines = lines if headings else _unwrapped(lines)
    title = 0 if headings else _title_line(lines)
    if title is not None:
        name = lines.pop(title).lstrip("# ").removesuffix(":").replace(GUARD, "")
        draft.title = _IN_BRACKETS.sub("", name[:200]).strip()
        draft.aliases.append(name)
        over = filter(HEADING.fullmatch, earlier) if headings else filter(is_title, lines[:title])
        draft.section = ["", *over][-1].lstrip("# ").removesuffix(":")[:200]
    draft.about = tidy(" ".join(lines).replace(GUARD, ""))


def _take_dice(draft: Draft, lines: Sequence[str]) -> None:
    """The nearest die in a header or a title, and failing that in a sentence."""
    for line in reversed(lines):
        stated = _stated(draft, line.lstrip("# "))
        is_firm = bool(HEADING.fullmatch(line) or _MODIFIED.search(line)) or (len(line) <= 80 and line[-1:] != ".")
        if not stated and is_title(line) and (named := re.search(rf"(?![dDwW][01]\b){TABLE_DICE}(?= [A-Z])", line)):
            stated, is_firm = named[0], False
        if stated and (not draft.dice or _opens(stated, draft.dice) or (draft.loose_dice and is_firm)):
            draft.dice, draft.loose_dice = stated, not is_firm
    if said := next(filter(None, map(_ONLY_OPEN.search, lines)), None):
        plain = draft.dice or ("d100" if "open" in said[1].lower() else "")
        draft.dice = f"{said[1]} {plain}" if _opens(f"{said[1]} {plain}", plain) else draft.dice


def _unwrapped(lines: list[str]) -> list[str]:
    """With each title on one line: "Foot, Leg," goes on with "Thigh"."""
    joined: list[str] = []
    for line in lines:
        before = joined[-1] if joined else ""
        goes_on = (before.endswith(":") and before.isupper() and line.isupper()) or is_dangling(before)
        if goes_on and line and len(before) + len(line) < 80 and line[-1] != ".":
            joined[-1] += f" {line}"
        else:
            joined.append(line)
    return joined


def _stated(draft: Draft, line: str) -> str:
    """The die that a line names. An exclamation mark that ends a sentence does not make it explode."""
    found = _STATED.search(line)
    if not found or re.search(r"[dDwW][01](?![0-9])", found[0]):  # "Table D1" names no die.
        return ""
    dice, before, after = found[1] or found[2], line[: found.start(found.lastindex or 0)], line[found.end() :]
    if not _EXCLAIMED.search(dice) or after[1:2].islower() or after[:1].strip() or (after and is_header_line(line)):
        return dice
    word = re.search(r"([^\W\d]+) \Z", before[-40:])
    if not word or (word[1][0].isupper() and word[1].lower() not in {"roll", "a", "an"} and not before.isupper()):
        return dice
    if found[1] and not draft.dice:
        plain = dice.rstrip("!")
        draft.warn(f"the “!” after {plain} is taken to end the sentence. For exploding dice, write ({plain}!).")
        return plain
    return ""


def _opens(dice: str, plain: str) -> bool:
    """Whether some dice are the open-ended or exploding form of others, as a title may say of a header's die."""
    one, other = (re.sub(r"\A1d", "d", respelled(text).lower().replace("d%", "d100")) for text in (dice, plain))
    return bool(other) and one.startswith((f"{other}!", f"{other}oe"))


def _title_line(lines: list[str]) -> int | None:
    """The first line of the last run of lines that could be titles.

    One that reads like a sentence or like column headings yields to any other, and words in lower case to them all.
    """
    for is_strict in (True, False):
        found = None
        for number in reversed(range(len(lines))):
            line, following = lines[number], "".join(lines[number + 1 : number + 2])
            is_wrapped = len(line) > _WRAP_WIDTH and following[:1].islower() and not re.match(TABLE_DICE, following)
            fits = (is_title(line) or (len(line) <= 80 and re.match(TABLE_DICE, line))) and line[:2] != "[ "
            if fits and not is_wrapped and not (is_strict and (len(line.split()) > 10 or NO_TITLE.match(line))):
                found = number
            elif found is not None:
                break
        if found is not None:
            return found
    short = (number for number, line in enumerate(lines) if 0 < len(line) <= 60 and line[-1] not in ".,;]")
    return next((number for number in short if not number or not is_unfinished(lines[number - 1])), None)
