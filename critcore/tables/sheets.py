"""Read the tables of a format with explicit cells, such as HTML, each with the lines above it."""

from collections.abc import Sequence
from typing import NamedTuple

from critcore.tables.cells import read_cells
from critcore.tables.headings import HEADING
from critcore.tables.markup import escaped
from critcore.tables.numbered_lists import read_numbered
from critcore.tables.sifting import sifted
from critcore.tables.table_draft import Draft, check_rows, check_tables


class Sheet(NamedTuple):
    """`above` is plain text, with "# " before a heading. Each row is its line, and its cells in Markdown."""

    above: list[str]
    rows: list[tuple[int, list[str]]]
    has_header: bool

    @property
    def is_list(self) -> bool:
        """Whether it has no cells, but a heading over bullets."""
        is_headed = any(map(HEADING.fullmatch, self.above[:1]))
        return not self.rows and is_headed and sum(line.startswith("- ") for line in self.above) > 1


def read_sheets(file: str, sheets: Sequence[Sheet]) -> list[Draft]:
    check_tables(len(sheets), file)
    check_rows(sum(len(sheet.rows) - 1 for sheet in sheets), file)
    drafts: list[Draft] = []
    for sheet in sheets:
        if not sheet.is_list:
            drafts += read_cells(file, sheet.rows, sheet.above, header=sheet.has_header, markdown=True)
            continue
        for draft in read_numbered(file, sheet.above)[0]:
            draft.place, draft.remarks = file, []  # Its lines are not the source's, and a page has much else to it.
            for row in draft.rows:
                row.place = file
            drafts.append(draft)
    return sifted(drafts)


def markdown_of(sheets: Sequence[Sheet]) -> str:
    """A text with the same tables, and all their cells."""
    lines = []
    for sheet in sheets:
        for line in filter(None, sheet.above):
            heading = HEADING.fullmatch(line)
            mark, words = ("# ", heading[1]) if heading else ("- " * line.startswith("- "), line.removeprefix("- "))
            lines += [mark + escaped(words), ""]
        if not sheet.rows:
            continue
        width = max(len(cells) for _, cells in sheet.rows)
        rows = [[""] * width] * (not sheet.has_header) + [
            cells + [""] * (width - len(cells)) for _, cells in sheet.rows
        ]
        rows.insert(1, ["---"] * width)
        lines += [*(f"| {' | '.join(cells)} |" for cells in rows), ""]
    return "\n".join(lines)
