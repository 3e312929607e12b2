"""Find rows that lead back to themselves, and those among them that can never finish."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache

from critcore.arithmetic import number_of
from critcore.errors import CritError
from critcore.formula import parse
from critcore.record import Json
from critcore.rules.model import Row, System, Table
from critcore.rules.steps import VERDICTS, Block, Step

_BRANCHES = {"if": ("then", "else"), "chance": ("then", "else"), "recall": ("then", "else"), "test": ("pass", "fail")}


def check_loops(system: System, place_of: Callable[[Row], str]) -> None:
    """Refuse an endless loop, naming it. "Roll twice again" is none, since the table has rows that end."""
    search = _Search(system)
    waiting = list(system.rows())
    while waiting:
        stuck = [row for row in waiting if not search.settle(row)]
        if len(stuck) == len(waiting):
            loop = search.loop_from(next(row for row in system.rows() if row not in search.ending))
            path = " → ".join(f"{row.table.title} {row.label}" for row in loop)
            raise CritError(f"{place_of(loop[0])}: an endless loop: {path}. At least one way through must end.")
        waiting = stuck[::-1]  # Alternating the direction settles a long chain in a pass or two.


@lru_cache(maxsize=16)
def looping_rows(system: System) -> frozenset[Row]:
    """The rows that may lead back to themselves."""
    leads: dict[Row | Table, set[Row | Table]] = {}
    for row in system.rows():
        if targets := set(_targets(system, row.data.get("steps", ()))):
            leads[row] = targets
            leads.setdefault(row.table, set()).add(row)

    @cache
    def reachable(start: Row | Table) -> set[Row | Table]:
        found, edge = {start}, {start}
        while edge := {other for one in edge for other in leads.get(one, ())} - found:
            found |= edge
        return found

    return frozenset(row for row in system.rows() if any(row in reachable(target) for target in leads.get(row, ())))


def _targets(system: System, steps: Sequence[Json]) -> Iterator[Row | Table]:
    """Where steps lead at once. It reads their stored form, so that no row's steps need building."""
    for step in steps:
        if name := step.get("roll") or step.get("read") or step.get("table"):
            number = step.get("goto", step.get("row"))
            for table in system.tables_like(name):
                yield from table.rows_at(number) if isinstance(number, int) else (table,)
        for key in step.keys() & {"then", "else", "steps", *VERDICTS}:
            yield from _targets(system, step[key])
        for case in step.get("cases", {}).values():
            yield from _targets(system, case)


class _Search:
    def __init__(self, system: System) -> None:
        self.system = system
        self.ending: set[Row | Table] = set()
        self.blockers: dict[Row, Row] = {}

    def settle(self, row: Row) -> bool:
        blocker = self.blocker(row.block)
        if blocker:
            self.blockers[row] = blocker
        else:
            self.ending |= {row, row.table}
        return not blocker

    def loop_from(self, row: Row) -> list[Row]:
        seen: dict[Row, None] = {}
        while row not in seen:
            seen[row] = None
            row = self.blockers[row]
        path = list(seen)
        return [*path[path.index(row) :], row]

    def blocker(self, block: Block) -> Row | None:
        """A row that the block cannot avoid and that is not known to end."""
        return next(filter(None, map(self.step_blocker, block.steps)), None)

    def step_blocker(self, step: Step) -> Row | None:
        if step.verb in _BRANCHES or step.verb == "match":
            ways = [*step.cases.values(), *(step.block(key) for key in _BRANCHES.get(step.verb, ()))]
            blockers = [self.blocker(way) for way in ways or [step.block("else")]]
            return blockers[0] if all(blockers) else None
        if step.verb in {"roll", "read", "goto"}:
            tables = self.system.tables_like(step.data["table"] if step.verb == "goto" else step.head)
            blockers = [self.table_blocker(step, table) for table in tables]
            if all(blockers):
                return blockers[0]
        return self.blocker(step.block("then")) or self.blocker(step.block("steps"))

    def table_blocker(self, step: Step, table: Table) -> Row | None:
        source = step.head if step.verb == "goto" else step.data.get("row")
        number = None if source is None else number_of(parse(source))
        if number is None:
            return None if table in self.ending else table.rows[0]
        return next((row for row in table.rows_at(int(number)) if row not in self.ending), None)
