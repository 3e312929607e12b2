"""Sort the lines between a file's tables: into a list of their own, a table's heading, or a warning."""

from itertools import pairwise

from critcore.tables.headings import HEADING, NO_TITLE, is_header_line, is_title, is_wording, names_dice
from critcore.tables.table_draft import Draft, at
from critcore.tables.unnumbered_lists import ITEM, read_bare


def read_between(
    file: str, lines: list[str], first_line: int, *, markdown: bool, leads_on: bool
) -> tuple[list[Draft], list[str]]:
    """The lists in some tidy lines and, if these lead on to a table, the lines that are that table's own.

    A draft without rows only holds notes of what is left out.
    """
    drafts, lead = [], []
    notes = Draft(file, at(file, first_line))
    last_heading = max((number for number, line in enumerate(lines) if HEADING.fullmatch(line)), default=0)
    for start, end in pairwise([*_starts(lines), len(lines)]):
        section, is_last = lines[start:end], leads_on and end == len(lines)
        is_lead = leads_on and start >= last_heading
        if not is_last and (found := _lists(file, section, first_line + start, markdown=markdown, is_lead=is_lead)):
            drafts += found
            continue
        for number, line in enumerate(section, first_line + start):
            if is_lead or not is_wording(line):
                lead.append(line)
            else:
                notes.leave_out(line, at(file, number))
    return [notes] * bool(notes.remarks) + drafts, lead


def _starts(lines: list[str]) -> list[int]:
    """Where the sections start: at each heading, and before the first of those at each title that stands apart."""
    starts, filled, is_headed = [0], 0, False
    for number, line in enumerate(lines):
        is_heading = bool(HEADING.fullmatch(line))
        is_name = is_title(line) and not (is_header_line(line) or NO_TITLE.match(line) or ITEM.match(line))
        if number and (is_heading or (is_name and filled > 1 and not lines[number - 1] and not is_headed)):
            starts.append(number)
            filled = 0
        filled, is_headed = filled + bool(line), is_headed or is_heading
    return starts


def _lists(file: str, lines: list[str], first_line: int, *, markdown: bool, is_lead: bool) -> list[Draft]:
    """A title over bullets, or over lines that are no sentences. Above a table, those lines must fill its die."""
    title, *rest = [line for line in lines if line] or [""]
    if ITEM.match(title) or not (is_title(title) or HEADING.fullmatch(title)):
        return []
    is_filled = names_dice(title) and f"d{len(rest)})" in title.lower()
    is_list = not is_lead and len(rest) > 2 and all(map(is_title, rest))
    if not (is_filled or is_list or sum(bool(ITEM.match(line)) for line in rest) > 1):
        return []
    place = lines.index(title)
    headed = [f"# {title.lstrip('# ')}", *lines[place + 1 :]]
    drafts = read_bare(file, headed, first_line + place, markdown=markdown)
    for draft in drafts:
        draft.unmarked = True
    return drafts
