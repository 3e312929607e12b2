"""Compare a file's blocks, to drop those that are no roll tables and to tell like-named ones apart."""

import re
from collections import Counter

from critcore.errors import quoted
from critcore.tables.column_roles import has_words, heading_of
from critcore.tables.headings import is_roll_header
from critcore.tables.table_draft import Draft

_SIZES = {6, 8, 10, 12, 20, 30, 100}
_LOOKED_UP = re.compile(
    r"(?:\w+ )?(?:level|lvl|tier|rank|mod|modifier|bonus|penalty|version|step|year|age|cost|distance|dc|cr|xp)s?",
    re.IGNORECASE,
)
_TABLE = re.compile(r"\b(?:table|chart)\b", re.IGNORECASE)


def sifted(drafts: list[Draft]) -> list[Draft]:
    """The blocks, with each table in one piece. One that could be anything is skipped if others are plainly tables."""
    notes = [remark._replace(apart=True) for draft in drafts if _is_notes(draft) for remark in draft.remarks]
    drafts = _continued([draft for draft in drafts if not _is_notes(draft)])
    doubts = [draft.skipped or _doubt(draft) for draft in drafts]
    sure = [draft for draft, doubt in zip(drafts, doubts, strict=True) if not doubt]
    said = " ".join(text for draft in sure for row in draft.rows for text in row.texts).casefold()
    seen = set()
    for draft, doubt, following in zip(drafts, doubts, [*drafts[1:], None], strict=False):
        is_named = bool(draft.title) and bool(
            re.search(rf"(?:on|t\[)(?: the)? ?{re.escape(draft.title.casefold())}", said)
        )
        is_aside = draft.unmarked and not draft.grid  # A mere list beside the blocks that have ranges or cells.
        if (sure or is_aside) and doubt and not draft.skipped and not is_named:
            draft.skipped = doubt
            if following and not following.title:  # The heading stood above both.
                following.title = draft.title
        content = (draft.title, draft.id, draft.variant, *((row.span, *row.texts) for row in draft.rows))
        if content in seen and not draft.skipped and not draft.family:
            draft.skipped = "it repeats a table above."
        seen.add(content)
    tables = [draft for draft in drafts if not draft.skipped]
    _name_apart(tables)
    for table in tables[:1]:
        table.remarks += notes
    return drafts


def _is_notes(draft: Draft) -> bool:
    return not (draft.rows or draft.skipped or draft.family)


def _continued(drafts: list[Draft]) -> list[Draft]:
    """A table whose ranges go on under the same header, as on the next page, is one table."""
    whole = drafts[:1]
    for draft in drafts[1:]:
        before = whole[-1]
        ends = [row.span for row in (*before.rows[-1:], *draft.rows[:1]) if row.span and not draft.family]
        is_alike = (draft.roles, draft.columns) == (before.roles, before.columns) and draft.dice in {before.dice, ""}
        if is_alike and len(ends) == 2 and ends[1].follows(ends[0]) and draft.grid and before.grid and not before.id:
            if draft.title not in {"", before.title}:
                before.leave_out(draft.title, draft.place)
            before.grid.body += draft.grid.body * (draft.grid is not before.grid)
            before.rows += draft.rows
            before.remarks += draft.remarks
            before.id = draft.id
        else:
            whole.append(draft)
    return whole


def _doubt(draft: Draft) -> str:
    """Why a block may be no roll table."""
    if draft.id or (draft.dice and not draft.loose_dice):
        return ""
    if draft.unmarked:
        return "it has no ranges and names no die." if len(draft.roles) != 1 else ""
    heading = heading_of(draft.grid, draft.grid.roll or 0) if draft.grid else ""
    if draft.counted or is_roll_header(heading):
        return ""
    if _LOOKED_UP.fullmatch(heading):
        return f"its rows are looked up by {quoted(heading)}, and it names no die."
    if not any(has_words(text) for row in draft.rows for text in (row.title, *row.texts)):
        return "it holds figures to look up, and names no die."
    if any(row.span and row.span.low < row.span.high for row in draft.rows):
        return ""
    if len(draft.rows) == 1:
        return "one numbered line is no table."
    if draft.enumerated and len(draft.rows) not in _SIZES and not _TABLE.search(draft.title):
        return "it is a numbered list that names no die. To roll on it, put the die in its heading, as in “(d4)”."
    return ""


def _name_apart(drafts: list[Draft]) -> None:
    """Tables of one title take the heading that they stand under, as in "Blunt Weapons: Arm"."""
    section, sections = "", []
    for draft in drafts:
        section = draft.section or section
        sections.append(section)
    homes = Counter(title for title, _ in {*zip((draft.title for draft in drafts), sections, strict=True)})
    for draft, section in zip(drafts, sections, strict=True):
        if draft.title and homes[draft.title] > 1 and section not in {"", draft.title}:
            draft.title = f"{section}: {draft.title}"[:200]
