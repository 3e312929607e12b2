"""CSV and TSV, in and out. A spreadsheet opens what is written without running or reformatting anything."""

import re
from collections.abc import Iterator

from critcore.errors import CritError
from critcore.formats.exported_rows import Export, dice_of, guarded, one_line, range_of, rewritten
from critcore.rules.ids import slug
from critcore.rules.steps import unmarked
from critcore.rules.system import Table
from critcore.tables.grid import record
from critcore.tables.headings import is_roll_header
from critcore.tables.inline import D66, mark_dice, tidy
from critcore.tables.range_text import range_in
from critcore.tables.row_starts import starts_row
from critcore.tables.table_draft import OVERLAPS, Record, at

_SEPARATORS = "\t;,|"
_SEVERAL = re.compile(r"[-–0-9]{1,7}(?:, ?[-–0-9]{1,7}){1,20}[.:)]? ")  # "1,3,6 Glancing" is a list's row.
_FORMULA = re.compile(r"'*[-=+@]")  # An apostrophe before it keeps a spreadsheet from running it.


# Reading


def separator_of(file: str, text: str) -> str | None:
    """What parts the cells, or None if the text is no spreadsheet."""
    if declared := re.match(r"sep=([\t;,|])\n", text):
        return declared[1]
    lines = [line for line in text[:100_000].split("\n") if line.strip(" \t,;")][:200]
    scores = {separator: _score(lines, separator) for separator in _SEPARATORS}
    best = max(scores, key=scores.__getitem__)
    if scores[best] and 2 * scores[best] >= sum(starts_row(line) for line in lines):
        return best
    for separator in _SEPARATORS[: 3 if file.lower().endswith((".csv", ".tsv")) else 1]:
        rows = [re.sub(r'"[^"]*"', "x", line).strip(f" {separator}").split(separator) for line in lines]
        widths = [len(cells) for cells in rows if len(cells) > 1]
        prose = any(cell.startswith(" ") for cells in rows for cell in cells) or any(map(starts_row, lines))
        if len(widths) > max(1, len(rows) / 2) and not prose:
            return separator
    return None


def _score(lines: list[str], separator: str) -> int:
    """How many lines hold a range, or a roll column's heading, as a cell of its own."""
    score, column, width = 0, None, 0
    for line in lines:
        cells = [tidy(cell).strip("\"'= ") for cell in line.split(separator, 30)]
        filled = [cell for cell in cells if cell]
        is_as_wide, width = len(cells) == width, len(cells)
        if len(filled) < 2:
            continue
        if column is None and not range_in(filled[0]):
            column = next((number for number, cell in enumerate(cells) if is_roll_header(cell)), None)
            is_tight = is_as_wide and not re.search(r"[,;] |\|", line) and not starts_row(line)
            is_header = column is not None and (separator != "," or ", " not in line)
            score += is_header or (is_tight and any(map(range_in, filled)))
        elif range_in(filled[0]) or any(map(range_in, cells[column:][:1])):
            score += not _SEVERAL.match(line)
    return score


def records_of(file: str, text: str, separator: str) -> Iterator[Record]:
    """Unlike `csv`, this keeps a ditto mark and a quotation that only starts a cell, and names one never closed."""
    text, mark = re.sub(r"\Asep=.\n", "\n", text), re.escape(separator)
    ditto = rf'"(?={mark}(?!"{mark}|"\n)|\n[0-9][^{mark}\n]{{0,20}}{mark}|\n*+\Z)' + r'|"(?=\t)' * (separator == "\t")
    field = re.compile(
        rf'(?: *+(?P<ditto>{ditto})| *+=?"(?P<quoted>(?:[^"]++|"")*+)" *+|(?P<bare>[^{mark}\n]*+))(?P<end>{mark}|\n|\Z)'
    )
    cells: list[str] = []
    line = first = 1
    for match in field.finditer(text):
        bare = match["bare"]
        if bare and separator in ",;" and bare[0] == '"' and bare.count('"') == 1:
            raise CritError(f"{at(file, line)}: a quotation mark opens a cell and nothing closes it.")
        cell = match["ditto"] or tidy(match["quoted"].replace('""', '"') if bare is None else bare)
        is_guarded = cell.startswith("'") and (_FORMULA.match(cell) or range_in(cell[1:]))
        cells.append(cell[1:] if is_guarded else cell)
        line += match[0].count("\n")
        if match["end"] != separator:
            yield record(file, first, cells)
            cells, first = [], line


# Writing


def write(export: Export) -> str:
    """Each table under its title, with an empty line before the next. Excel needs the byte-order mark to see UTF-8."""
    text = "\n".join(
        "".join(",".join(map(_quoted, cells)) + "\n" for cells in _records(export, one)) for one in export.tables
    )
    return text if text.isascii() else f"\ufeff{text}"


def _quoted(text: str) -> str:
    text = f"'{text}" if _FORMULA.match(text) else text
    return '"' + text.replace('"', '""') + '"' if re.search(r'[",;|]', text) else text


def _records(export: Export, table: Table) -> list[list[str]]:
    title, dice = one_line(table.title), dice_of(table)
    records = [[title] if slug(title) == table.id else [title, f"^{table.id}"]]
    records += [[OVERLAPS]] * table.overlaps
    header = dice.removeprefix("1") if re.fullmatch(r"1d[0-9]+", dice) else dice
    header = "d66" if f"({dice})" == D66 else header if re.fullmatch(r"[0-9]*d[0-9]+", header) else f"dice: {dice}"
    headings, cells = export.columns(table)
    records.append([header, *(headings or ["Title", "Text"])])
    for row in table.rows:
        texts = map(_text, cells[row]) if headings else [guarded(one_line(row.title)), _text(export.text(row))]
        records.append([range_of(row, " to "), *texts])  # "1-3" would become a date.
    return records


def _text(text: str) -> str:
    """Dice keep their brackets only where they would not be found without them."""
    marked = rewritten(text, guarded, "[[{}]]".format)
    return unmarked(marked) if "[[" in marked and mark_dice(unmarked(marked)) == mark_dice(marked) else marked
