"""Find the tables in HTML: a saved page, or what a clipboard holds of a page, a document or a spreadsheet."""

import re
from collections.abc import Iterator
from itertools import dropwhile

from critcore import limits
from critcore.errors import CritError, located
from critcore.formats.html_parts import RAISED, Cell, Line, Part, Table, parts_of, words_of
from critcore.reading import is_aspect
from critcore.tables.die import DICE
from critcore.tables.inline import tidy
from critcore.tables.markup import as_cell, plain
from critcore.tables.range_text import range_in
from critcore.tables.sheets import Sheet, markdown_of

_MOST_COLUMNS = 100
_HEADER_ROWS = 5
_PAGE = re.compile(r"<(?:!doctype html|html|body)\b|<t[dh][\s>]", re.IGNORECASE)
_EMBEDDED = re.compile(
    r"^ {0,3}<table\b.*?(?:</table>(?!\s*+</?t[dhr]\b)|\Z)", re.IGNORECASE | re.MULTILINE | re.DOTALL
)


def is_html(file: str, text: str) -> bool:
    """A note that only holds some tables in HTML is not."""
    if file.lower().endswith((".md", ".markdown")):
        return False
    is_named = file.lower().endswith((".html", ".htm", ".xhtml"))
    return (is_named or bool(re.match(r"\s*+<[!?a-zA-Z]", text))) and bool(_PAGE.search(text))


def sheets_in(file: str, html: str) -> list[Sheet]:
    """The tables of a page, and beside them any list under a heading of its own."""
    sheets = [sheet for sheet in _sections(file, html) if sheet.rows or sheet.is_list]
    return sheets if any(sheet.rows for sheet in sheets) else []


def _sections(file: str, html: str) -> list[Sheet]:
    """The whole page. Words that lead up to no table are a sheet without rows."""
    sheets: list[Sheet] = []
    above: list[str] = []
    with located(file):
        spans = _Spans()
        for part in _unfolded(parts_of(html)):
            if isinstance(part, Line):
                if part.is_heading:
                    sheets.append(Sheet(above, [], False))
                    above = []
                above += [f"# {part.text}"] if part.is_heading else ["", "- " * part.is_item + part.text]
            elif (sheet := _sheet(part, spans, above)).rows:
                sheets.append(sheet)
                above = []
    return [*sheets, Sheet(above, [], False)]


def pasted(html: str) -> str:
    """All of a clipboard as Markdown. Empty unless a table has rows and columns, for the plain text is as good."""
    sheets = _sections("Pasted table", html)
    has_cells = any(sum(len(cells) - cells.count("") > 1 for _, cells in sheet.rows) > 1 for sheet in sheets)
    return markdown_of(sheets) if has_cells else ""


def without_html_tables(file: str, text: str) -> str:
    """A note with its HTML tables written in Markdown."""
    return _EMBEDDED.sub(lambda table: f"\n{markdown_of(_sections(file, table[0]))}", text)


def _unfolded(parts: list[Part]) -> Iterator[Part]:
    """Lines and tables, with the cells of any table that only lays the page out standing free."""
    for part in parts:
        if isinstance(part, Table) and _is_layout(part):
            yield from _unfolded([one for _, cells in part.rows for cell in cells for one in cell.parts])
        else:
            yield part


def _is_layout(table: Table) -> bool:
    """It holds another table but has no numbered rows, or it has neither a range nor a heading."""
    cells = [cell for _, row in table.rows for cell in row]
    if any(isinstance(one, Table) for cell in cells for one in cell.parts):
        return sum(_is_numbered(row) for _, row in table.rows) < 2
    return not table.caption and not any(cell.is_heading or _is_numbered([cell]) for cell in cells)


def _is_numbered(cells: list[Cell]) -> bool:
    """Whether a row starts with a range."""
    parts = next((cell.parts for cell in cells if cell.parts), [])
    return len(parts) == 1 and isinstance(parts[0], Line) and bool(range_in(parts[0].text))


class _Spans:
    """Spreads merged cells over the places that they cover, up to a limit for the whole page."""

    def __init__(self) -> None:
        self._left = limits.REPEATED_TEXT

    def rows(self, table: Table) -> list[tuple[int, list[str], bool]]:
        """(line, cells, whether they are headings). A column in which no cell starts is left out."""
        rows, starts = [], set[int]()
        hanging: dict[int, tuple[int, str]] = {}  # By column: the row where a cell from above ends, and its text.
        rivals: set[int] = set()  # Columns that are alternatives. A result across them holds for each.
        for number, (line, cells) in enumerate(table.rows):
            hanging = {column: cell for column, cell in hanging.items() if cell[0] > number}
            row = {column: text for column, (_, text) in hanging.items()}
            if range_in(row.get(0, "")):  # It goes on with the row above, which has these already.
                row = dict.fromkeys(row, "")
            is_result = _is_numbered(cells)
            column = own = 0
            for cell in cells:
                while column in row:
                    column += 1
                text = _markdown(cell)
                starts |= {column} if text else set()
                own += len(text)
                for place in range(column, min(column + cell.across, max(column + 1, _MOST_COLUMNS))):
                    row[place] = text if place == column or (is_result and place in rivals) else ""
                    if cell.down > 1:
                        hanging[place] = (number + cell.down, row[place])
            self._spend(len(row) + sum(map(len, row.values())) - own)
            if number < _HEADER_ROWS and not is_result and sum(map(bool, row.values())) > 2:
                rivals = {place for place, text in row.items() if text and not is_aspect(text)}
            is_header = any(row.values()) and not is_result and all(cell.is_heading for cell in cells if cell.parts)
            rows.append((line, row, is_header))
        columns = sorted(starts)
        self._spend(len(rows) * len(columns))
        return [(line, [row.get(column, "") for column in columns], is_header) for line, row, is_header in rows]

    def _spend(self, characters: int) -> None:
        self._left -= characters
        if self._left < 0:
            raise CritError(f"its merged cells repeat more characters than the limit of {limits.REPEATED_TEXT:,}.")


def _sheet(table: Table, spans: _Spans, above: list[str]) -> Sheet:
    """A caption, or a heading across the top, names the table. Several rows of headings become one."""
    rows = list(dropwhile(lambda row: not any(row[1]), spans.rows(table)))
    title = words_of(table.caption)
    header: list[tuple[int, list[str]]] = []
    start = 0
    for line, cells, is_header in rows[:-1]:
        filled = [cell for cell in cells if cell]
        if len(filled) == 1 < len(cells) and not header and not title and not range_in(filled[0]):
            title = plain(filled[0])
        elif is_header and (len(filled) > 1 or not header):
            over = header[0][1] if header else cells
            header = [(line, [cell or upper for cell, upper in zip(cells, over, strict=True)])]
        else:
            break
        start += 1
    if title:  # The heading yields to it, but may name the die.
        above = [f"# {title}", *(line.lstrip("# ") for line in above if line[:2] != "# " or re.search(DICE, line))]
    return Sheet(above, header + [(line, cells) for line, cells, _ in rows[start:]], bool(header))


def _markdown(cell: Cell) -> str:
    """A cell. Bold type, or a line of its own, sets a title apart from the text after it."""
    text = re.sub(r" \( ?\)", "", words_of(cell.parts))  # Such brackets held only icons.
    if range_in(unnoted := text.rstrip(RAISED)):
        return as_cell(unnoted)
    if cell.is_heading or not cell.parts or not isinstance(first := cell.parts[0], Line):
        return as_cell(text)
    lead = first.bold or (first.text if text[len(first.text) + 1 :][:1].isupper() else "")
    if not 0 < len(lead) < min(len(text), 120) or not text.startswith(lead) or text[len(lead)].isalnum():
        return as_cell(text)
    return tidy(f"**{as_cell(lead)}**{as_cell(text[len(lead) :])}")
