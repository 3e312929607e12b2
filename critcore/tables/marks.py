"""Know a table or a row again after its text has been edited, or its columns have been given other roles."""

from collections import Counter
from collections.abc import Iterable, Sequence

from critcore.stored.backups import Cut, Mark
from critcore.tables.draft import DraftRow

_LONGEST = 40
_MOST_CELLS = 12


def cells_of(cells: Iterable[str]) -> list[str]:
    """The cells that say something, as marks hold them."""
    return list(dict.fromkeys(cell[:_LONGEST] for cell in cells if any(map(str.isalpha, cell[:_LONGEST]))))


def row_cells(row: DraftRow) -> list[str]:
    return cells_of((row.title, *row.texts))


class Tables:
    """The tables of one file, each as its title and its cells."""

    def __init__(self, tables: Iterable[tuple[str, Iterable[str]]]) -> None:
        self._tables = [(title, dict.fromkeys(cells_of(cells))) for title, cells in tables]
        self._holders = Counter(cell for _, cells in self._tables for cell in cells)

    def mark(self, place: int) -> Mark:
        """It holds cells that no other table has, if there are any, so that it does not pass to a similar table."""
        title, cells = self._tables[place]
        own = [cell for cell in cells if self._holders[cell] == 1] or list(cells)
        return {"cells": own[:: len(own) // _MOST_CELLS + 1], "label": title, "at": place}

    def find(self, mark: Mark) -> int | None:
        """A table under another title must still have half of the cells."""
        found = []
        for place, (title, cells) in enumerate(self._tables):
            shared, titled = sum(cell in cells for cell in mark["cells"]), title == mark["label"]
            needed = min(len(mark["cells"]), 1) if titled else max(len(mark["cells"]) / 2, 1)
            if shared >= needed:
                found.append((shared, titled, -abs(place - mark["at"]), place))
        return max(found)[-1] if found else None


def cut_at(rows: Sequence[DraftRow], place: int) -> Cut:
    row = rows[place]
    return {"cells": row_cells(row), "before": row_cells(rows[place - 1]), "label": str(row.span or ""), "at": place}


def find_cut(rows: Sequence[DraftRow], cut: Cut) -> int | None:
    """The row with those cells or, if it has been reworded or removed, the one after the row that was before it."""
    cells, before = set(cut["cells"]), set(cut["before"])
    held = [row_cells(row) for row in rows]
    found = [
        (2 * own + 2 * follows + (str(rows[place].span or "") == cut["label"]), own, -abs(place - cut["at"]), place)
        for place in range(1, len(rows))
        for own, follows in [(len(cells.intersection(held[place])), bool(before.intersection(held[place - 1])))]
        if own or follows or not (cells or before)
    ]
    return max(found)[-1] if found else None
