"""The tables of one file, as its reader guessed them and as the user has said that they are.

Columns are settled first and splits next; the other choices follow in the order in which they were made.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import cast, get_args

from critcore.formats.detect import read_blocks, titled
from critcore.stored.sets import Cut, TableChoice
from critcore.tables import matching, reshaping
from critcore.tables.columns import drafts_of
from critcore.tables.table_draft import Draft, Grid, Role, kept

_OF_BLOCKS = ("columns", "use")


@dataclass
class Block:
    """The drafts that were made of one grid, or one draft that has none. `grid` has the user's say on its header."""

    drafts: list[Draft]
    grid: Grid | None
    roles: Sequence[Role]
    choice: int | None = None

    @property
    def headings(self) -> list[str]:
        header = self.grid and self.grid.header
        return [header.cell(column) if header else "" for column in range(len(self.roles))]

    @property
    def cells(self) -> list[str]:
        if not self.grid:
            return [cell for row in self.drafts[0].rows for cell in (row.title, *row.texts)]
        return [cell for record in (self.grid.header, *self.grid.body) if record for cell in record.cells]


@dataclass
class Piece:
    """A table, or the part of one from a `cut` on. Its `rows` are its own, without those of the pieces `joined` to it.

    `block`, `table` and `start` are its places among the blocks, among the tables and among that table's rows.
    """

    drafts: list[Draft]
    block: int
    table: int
    start: int = 0
    cut: Cut | None = None
    rows: int = 0
    omitted: bool = False
    joined: list["Piece"] = field(default_factory=list)
    choices: list[int] = field(default_factory=list)


class Arrangement:
    """Importing changes its drafts, so it serves for one import. Tables without a title are called by the `name`."""

    def __init__(self, file: str, text: str, choices: Sequence[TableChoice] = (), name: str = "") -> None:
        self.file, self.choices = file, choices
        self.blocks = _blocks(read_blocks(file, text))
        self.block_marks = matching.Tables((block.drafts[0].title, block.cells) for block in self.blocks)
        for number, choice in enumerate(choices):
            if choice["do"] in _OF_BLOCKS and (place := self.block_marks.find(choice["table"])) is not None:
                self.blocks[place] = _taken(_with_roles(file, self.blocks[place], choice, number))
        tables = [(place, table) for place, block in enumerate(self.blocks) for table in _tables(block.drafts)]
        self.rows = [[] if table[0].skipped else [*table[0].rows] for _, table in tables]
        self.table_marks = matching.Tables((table[0].title, self._cells(place, table)) for place, table in tables)
        self._give_titles([table for (_, table), rows in zip(tables, self.rows, strict=True) if rows], name)
        self.pieces = [
            Piece(table, place, number, rows=len(self.rows[number])) for number, (place, table) in enumerate(tables)
        ]
        self._arrange()

    def drafts(self) -> list[Draft]:
        """The tables that are not left out, with a note of each block that is skipped."""
        found = [draft for piece in self.pieces if not piece.omitted for draft in piece.drafts]
        if not any(self.rows):
            return titled(self.file, found)  # It refuses them, and says why.
        return kept(found) if any(piece.rows and not piece.omitted for piece in self.pieces) else []

    def before(self, piece: Piece) -> Piece | None:
        """The table that a piece could be joined to."""
        place = next(place for place, one in enumerate(self.pieces) if one is piece)
        found = next((one for one in reversed(self.pieces[:place]) if one.rows and not one.omitted), None)
        return found if found and piece.rows and len(found.drafts) == len(piece.drafts) else None

    def _cells(self, block: int, table: list[Draft]) -> list[str]:
        """With those in no use, where they are all this table's, since other roles would use them."""
        cells = [cell for row in table[0].rows for cell in (row.title, *row.texts)]
        return cells + (self.blocks[block].cells if len(self.blocks[block].drafts) == len(table) else [])

    def _give_titles(self, tables: list[list[Draft]], name: str) -> None:
        for number, table in enumerate(tables if name else (), 1):
            for draft in table:
                draft.title = draft.title or (f"{name} {number}" if tables[1:] else name)
        if tables:
            titled(self.file, [draft for table in tables for draft in table])

    def _arrange(self) -> None:
        places = {
            number: place for number, choice in enumerate(self.choices) if (place := self._place(choice)) is not None
        }
        splits = {place: number for number, place in places.items() if self.choices[number]["do"] == "split"}
        pieces = {(piece.table, 0): piece for piece in self.pieces}
        for (table, start), number in sorted(splits.items(), reverse=True):
            first, nth = pieces[table, 0], 2 + sum(other == table and row < start for other, row in splits)
            drafts = reshaping.split(first.drafts, start, f"{first.drafts[0].title} {nth}")
            cut, first.rows = self.choices[number].get("row"), start
            pieces[table, start] = Piece(drafts, first.block, table, start, cut, len(drafts[0].rows), choices=[number])
        self.pieces = [pieces[place] for place in sorted(pieces)]
        for number, place in places.items():
            if place in pieces:
                self._apply(number, pieces[place])

    def _place(self, choice: TableChoice) -> tuple[int, int] | None:
        """The table that a choice is about, and the row at which its piece starts."""
        table = None if choice["do"] in _OF_BLOCKS else self.table_marks.find(choice["table"])
        if table is None or not self.rows[table]:
            return None
        if "row" not in choice:
            return None if choice["do"] == "split" else (table, 0)
        start = matching.find_cut(self.rows[table], choice["row"])
        return None if start is None else (table, start)

    def _apply(self, number: int, piece: Piece) -> None:
        choice = self.choices[number]
        if not any(one is piece for one in self.pieces):  # It has become part of another.
            return
        if choice["do"] == "join" and (before := self.before(piece)):
            reshaping.join(before.drafts, piece.drafts)
            before.joined += [piece, *piece.joined]
            self.pieces = [one for one in self.pieces if one is not piece]
        elif choice["do"] == "omit":
            piece.omitted = True
        elif choice["do"] == "name" and (name := choice.get("name")):
            for draft in piece.drafts:
                draft.aliases.append(draft.title)
                draft.title = name
        else:
            return
        piece.choices.append(number)


def _blocks(drafts: list[Draft]) -> list[Block]:
    found: dict[int, list[Draft]] = {}
    for draft in drafts:
        found.setdefault(id(draft.grid or (draft.family or [draft])[0]), []).append(draft)
    blocks = [Block(some, some[0].grid, _all_roles(some[0])) for some in found.values()]
    return [block for block in blocks if any(draft.rows or draft.skipped for draft in block.drafts)]


def _all_roles(draft: Draft) -> list[Role]:
    """A block that is no table may come without a guess."""
    records = [draft.grid.header, *draft.grid.body] if draft.grid else []
    width = max((len(record.cells) for record in records if record), default=0)
    return [draft.roles[column] if column < len(draft.roles) else "text" for column in range(width)]


def _tables(drafts: list[Draft]) -> list[list[Draft]]:
    tables = (draft.family or [draft] for draft in drafts if not draft.family or draft is draft.family[0])
    return [full for table in tables if (full := [draft for draft in table if draft.rows or draft.skipped])]


def with_header(grid: Grid, *, headed: bool) -> Grid:
    """A grid whose first line is, or is not, its header."""
    if grid.header and not headed:
        return replace(grid, header=None, body=[grid.header, *grid.body])
    return replace(grid, header=grid.body[0], body=grid.body[1:]) if headed and not grid.header and grid.body else grid


def _with_roles(file: str, guessed: Block, choice: TableChoice, number: int) -> Block:
    """If the roles fit its columns but not its cells, the block is skipped."""
    if choice["do"] == "use":
        return replace(guessed, choice=number)
    if not guessed.grid:
        return guessed
    grid = with_header(guessed.grid, headed=choice.get("headed", bool(guessed.grid.header)))
    block = replace(guessed, grid=grid, choice=number)
    block.roles = _fitted_roles(choice, block.headings)
    if not block.roles:
        return guessed
    first = guessed.drafts[0]
    block.drafts = [draft for draft in drafts_of(file, grid, block.roles) if draft.rows or draft.skipped] or [
        Draft(file, first.place, first.title, skipped="with these columns it has no rows.", broken=True)
    ]
    if len(_tables(block.drafts)) == len(_tables(guessed.drafts)) == 1:
        for draft in block.drafts:  # The tables around it may have had a part in its title.
            draft.title = first.title or draft.title
    return block


def _taken(block: Block) -> Block:
    """A block that the user has had a say on is a table, if its rows can be read."""
    for draft in block.drafts:
        if block.choice is not None and draft.rows and not draft.broken:
            draft.skipped, draft.unmarked = "", False
    return block


def _fitted_roles(choice: TableChoice, headings: list[str]) -> list[Role]:
    """The roles by heading where columns have been moved, added or removed; none if that cannot be told."""
    roles, before = cast("list[Role]", choice.get("roles", [])), choice.get("headings", [])
    if len(roles) != len(before) or not set(roles) <= set(get_args(Role)):
        return []
    if len(before) == len(headings) and (before == headings or sorted(before) != sorted(headings)):
        return roles
    known = dict(zip(before, roles, strict=True))
    needed = {heading for heading, role in known.items() if role not in {"text", "skip"}}
    is_clear = len(known) == len(before) and all(headings.count(heading) == 1 for heading in needed)
    return [known.get(heading, "text") for heading in headings] if is_clear and known.keys() & headings else []
