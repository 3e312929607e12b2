"""Remove a whole table from a set."""

from critcore.errors import CritError, listed, quoted
from critcore.rules.patch import Patch
from critcore.rules.steps import destination, walk
from critcore.rules.system import System


def table_removal(system: System, name: str) -> Patch:
    """The patch that removes a table. If a roll began on it, one now begins on the next."""
    table = system.table(name)
    others = [one for one in system.tables.values() if one is not table]
    if not others:
        raise CritError("This is the only table here. Delete the whole set instead.")
    leading = [
        f"{quoted(row.title)} in {quoted(one.title)}"
        for one in others
        for row in one.rows
        if any((leads := destination(step)) and leads[0] == table.id for step in walk(row.block))
    ]
    if leading:
        raise CritError(f"{quoted(table.title)} is still rolled on by {listed(leading, 'and', 3)}. Change that first.")
    patch: Patch = {"tables": {table.id: {"remove": True}}}
    if system.data.get("procedure") == [{"roll": table.id}]:
        patch["procedure"] = [{"roll": others[0].id}]
    return patch
