"""Read draft tables from rows of cells: a spreadsheet, a Markdown table or an HTML table."""

from collections.abc import Iterable, Sequence

from critcore.tables.columns import drafts_of
from critcore.tables.grid import cut, record
from critcore.tables.headings import is_roll_header
from critcore.tables.inline import tidy
from critcore.tables.markup import plain
from critcore.tables.range_text import range_in
from critcore.tables.table_draft import Draft, Grid, Record


def read_cells(
    file: str,
    rows: Iterable[tuple[int, Sequence[str]]],
    above: Sequence[str] = (),
    *,
    header: bool = False,
    markdown: bool = False,
    separator: str = "",
) -> list[Draft]:
    """The tables in some (line, cells). `above` are the lines before them, with "# " before a heading.

    `header` says that the first row is known to be column headings. `separator` is the comma of a CSV file.
    """
    records = [record(file, line, [_cell(tidy(cell), markdown) for cell in cells]) for line, cells in rows]
    grids = cut(file, records)
    for grid in grids:
        grid.markdown = markdown
        if markdown:
            grid.above = [plain(line) for line in grid.above]
            grid.header = grid.header and Record(grid.header.line, [_shown(cell) for cell in grid.header.cells])
        if not header and _is_plain_list(grid):
            grid.body, grid.header = [*filter(None, [grid.header]), *grid.body], None
    if grids:  # A caption in place of a header is the nearest title; one above a header yields to a title before it.
        grids[0].above[:0] = [*above, *[""] * (not grids[0].header)]
    return [draft for grid in grids for draft in drafts_of(file, grid, separator=separator)]


def _shown(cell: str) -> str:
    return plain(cell).strip("`")


def _cell(cell: str, markdown: bool) -> str:
    """A range is read as it shows, whatever its type."""
    return shown if markdown and len(cell) < 60 and range_in(shown := _shown(cell)) else cell


def _is_plain_list(grid: Grid) -> bool:
    return grid.roll is None and bool(
        grid.header and len(grid.header.filled) == 1 and not is_roll_header(grid.header.filled[0])
    )
