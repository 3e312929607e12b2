"""Guess what each column of a grid is for, from its heading and from the shape of its cells."""

import re
from collections.abc import Sequence
from itertools import combinations, pairwise

from critcore.reading import is_aspect
from critcore.tables.grid import spans_in
from critcore.tables.headings import header_dice, is_roll_header
from critcore.tables.range_text import DASHES, Span, is_run, range_in
from critcore.tables.table_draft import OVERLAPS, Grid, Record, Role

DETAIL = re.compile(
    r"(?:(?:additional|game|mechanical|special) )?(?:effect|description|desc|detail|note|text|rule|mechanic|result)s?",
    re.IGNORECASE,
)
_NAME = re.compile(r"(?:\w+ )?(?:title|name)|titel|nom|titre", re.IGNORECASE)
_NAMING = re.compile(
    r"(?:(?:critical|lingering|lasting|permanent|major|minor) )?"
    r"(?:injury|wound|critical|crit|hit|fumble|mishap|trauma|scar|result|outcome|event|description|effect)",
    re.IGNORECASE,
)
_TELLING = re.compile(r"ef+e[ckit]|wirkung|descri|beschreib|consequen|happen|meaning", re.IGNORECASE)
_UPPER = re.compile(r"(?:.* )?(?:to|max|high|maximum|upper|end)", re.IGNORECASE)
_INDEX = {"", "#", "no", "no.", "id", "index"}


def heading_of(grid: Grid, column: int) -> str:
    """A column's heading in words, also where a program has written it as "healingTime" or "healing_time"."""
    cell = grid.header.cell(column) if grid.header else ""
    if not re.fullmatch(r"[a-z]{2,}(?:[A-Z_][a-z]+)*", cell):
        return cell
    return re.sub(r"_|(?=[A-Z])", " ", cell).capitalize()


def is_blank(cell: str) -> bool:
    return not cell.strip(DASHES) or cell.lower() == "n/a"


def has_words(cell: str) -> bool:
    """Whether a cell is more than a figure such as "12", "1d6" or "9B"."""
    return cell.isalpha() or bool(re.search(r"[^\W\d]{2}|[^\W\d\x00-\x7f]", cell))


def guess_roles(grid: Grid) -> list[Role]:
    width = max(len(one.cells) for one in (*grid.body, *filter(None, [grid.header])))
    roles: list[Role] = []
    for column in range(width):
        roles.append(_role(grid, column, roles))
    if "text" not in roles and roles.count("range") > 1:
        roles[width - 1 - roles[::-1].index("range")] = "text"
    for column in _categories(grid, roles):
        roles[column] = "category"
    for columns in halves(roles) or [range(width)]:
        if (title := _title(grid, [column for column in columns if roles[column] == "text"])) is not None:
            roles[title] = "title"
    return roles


def halves(roles: Sequence[Role]) -> list[range]:
    """The columns of each table or part of one, if several stand side by side, each with its ranges first."""
    starts = [column for column, role in enumerate(roles) if role == "range"]
    parts = [range(start, end) for start, end in pairwise([*starts, len(roles)])]
    worded = [{"text", "title"} & {roles[column] for column in part} for part in parts]
    return parts if len(parts) > 1 and all(worded) and not {"text", "title"} & set(roles[: starts[0]]) else []


def _role(grid: Grid, column: int, before: list[Role]) -> Role:
    heading, cells = heading_of(grid, column), [one.cell(column) for one in grid.body]
    if column == grid.roll:
        return "range"
    if not any(cells):
        return "skip"
    if heading.lower() in {"weight", "weights"} and 2 * sum(map(str.isdigit, cells)) >= sum(map(bool, cells)):
        return "weight"
    if heading.lower() in _INDEX and not before and grid.roll and all(cell.isdigit() for cell in cells):
        return "skip"  # The rows' own numbers.
    if grid.roll is None or not all(range_in(cell) or is_blank(cell) for cell in cells):
        return "text"
    spans = spans_in(grid.body, column)
    if column == grid.roll + 1 and (_UPPER.fullmatch(heading) or _are_upper_ends(grid, spans)):
        return "upper"
    return "range" if spans and "upper" not in before and _are_ranges(grid, column, spans, before) else "text"


def _are_upper_ends(grid: Grid, highs: list[Span]) -> bool:
    roll = grid.roll or 0
    lows = spans_in(grid.body, roll)
    ends = zip(lows, highs, strict=False)
    spans = [Span(low.low, high.high) for low, high in ends if low.low == low.high <= high.low == high.high]
    chained = len(spans) == len(grid.body) > 1 and all(after.follows(before) for before, after in pairwise(spans))
    return chained and all(one.cells[roll + 2 :] for one in grid.body)


def _are_ranges(grid: Grid, column: int, spans: list[Span], before: list[Role]) -> bool:
    """Whether a further column of numbers holds ranges too, and not amounts such as wounds."""
    heading, rises = heading_of(grid, column), all(after.low > one.low for one, after in pairwise(spans))
    if is_roll_header(heading) or header_dice(heading):
        return rises or is_run(spans)
    if heading and is_aspect(heading):
        return False
    if rises and "text" in before and spans[0].follows(max(spans_in(grid.body, grid.roll or 0), default=spans[0])):
        return is_run(spans) or any(one.cells[column + 1 :] for one in grid.body)  # The table's second half.
    is_wide = any(span.low < span.high for span in spans)
    return is_wide and rises and ("text" not in before or (spans[0].low == 1 and is_run(spans)))


def grouped(body: Sequence[Record], columns: Sequence[int]) -> dict[tuple[str, ...], list[Record]]:
    """The records by their cells in some columns. An empty cell there is the one above."""
    groups: dict[tuple[str, ...], list[Record]] = {}
    spelled: dict[str, str] = {}
    key = ("",) * len(columns)
    for one in body:
        cells = (one.cell(column) or above for column, above in zip(columns, key, strict=True))
        key = tuple(spelled.setdefault(cell.casefold(), cell) for cell in cells)
        groups.setdefault(key, []).append(one)
    return groups


def _categories(grid: Grid, roles: list[Role]) -> Sequence[int]:
    """The one or two columns that sort rows with the same ranges into tables where they are not the same."""
    if grid.roll is None or OVERLAPS in grid.above or _clashes(grid.body, grid.roll) == 0:
        return ()
    texts = [column for column, role in enumerate(roles) if role == "text"]
    few = [column for column in texts if 1 < len(grouped(grid.body, [column])) <= 0.7 * len(grid.body)][:6]
    clashes = _clashes(grid.body, grid.roll)
    for columns in (*combinations(few, 1), *combinations(few, 2)):
        groups = grouped(grid.body, columns).values()
        lows = [min(spans).low for group in groups if (spans := spans_in(group, grid.roll))]
        left = sum(_clashes(group, grid.roll) for group in groups)
        if len(columns) < len(texts) and len(set(lows)) <= (len(lows) + 1) // 2 and 10 * left < clashes:
            return columns
    return ()


def _clashes(body: Sequence[Record], roll: int) -> int:
    return sum(after.low <= one.high for one, after in pairwise(sorted(spans_in(body, roll))))


def _title(grid: Grid, columns: list[int]) -> int | None:
    """The column that names the rows: by its heading, or as the one with short names beside long texts."""
    if len(columns) < 2:
        return None
    headings = {column: heading_of(grid, column) for column in columns}
    if named := [column for column in columns if _NAME.fullmatch(headings[column])]:
        return named[0]
    cells = {column: [cell for one in grid.body if not is_blank(cell := one.cell(column))] for column in columns}
    length = {column: sum(map(len, cells[column])) / max(len(cells[column]), 1) for column in columns}
    names = [column for column in columns if _are_names(cells[column], len(grid.body))]
    for column in names:
        later = [headings[other] for other in columns if other > column]
        is_vague = headings[column].lower() in {"effect", "description"}
        if _NAMING.fullmatch(headings[column]) and (not is_vague or any(map(DETAIL.fullmatch, later))):
            return column
    for column in names:
        others = [other for other in columns if other != column and any(map(has_words, cells[other]))]
        longest = max(others, key=length.__getitem__, default=column)
        is_varied = 3 * len(set(cells[column])) > 2 * len(cells[column])
        heading = headings[longest]
        is_text = not heading or bool(_TELLING.search(heading)) or is_aspect(heading)
        is_told = is_text and length[longest] > (1 if heading else 2) * length[column]
        is_amount = is_aspect(headings[column]) and headings[column].lower() != "location"
        if is_varied and is_told and not is_amount and not any(cell.endswith(".") for cell in cells[column]):
            return column
    return None


def naming_column(columns: list[list[str]]) -> int:
    """Among columns that tell of one result, the first with a name for each row, or else the longest."""
    for place, cells in enumerate(columns):
        if len(set(cells)) == len(cells) > 2 and _are_names(cells, len(cells)) and not re.search(r"\d", "".join(cells)):
            return place
    return max(range(len(columns)), key=lambda place: sum(len(cell) for cell in columns[place] if has_words(cell)))


def _are_names(cells: list[str], rows: int) -> bool:
    names = [cell for cell in cells if has_words(cell) and len(cell) <= 60 and len(cell.split()) <= 7]
    return 4 * len(names) >= 3 * len(cells) and 2 * len(names) >= rows
