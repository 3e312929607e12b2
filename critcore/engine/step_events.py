"""What steps do. Nothing here is in words: `critcore.text` makes those afterwards."""

from typing import NamedTuple

from critcore.engine.amounts import Amount
from critcore.engine.state import Scope
from critcore.rules.declarations import Test
from critcore.rules.steps import Apply, Ask, Choose, Let, Note, Read, Recall, Step, Stop, Timed
from critcore.rules.system import Row, Table
from critcore.rules.template import fill


class Member(NamedTuple):
    """One effect of a step. It is `unsure` if a missing input could make it come to nothing."""

    step: Apply
    amount: Amount | None
    unsure: bool = False


class Applied(NamedTuple):
    step: Timed
    scope: Scope
    members: tuple[Member, ...]
    length: Amount | None


class Noted(NamedTuple):
    """A note with its dice, or what a `recall` would bring in a fight. A `title` names its row."""

    step: Note | Recall
    scope: Scope
    amounts: tuple[Amount, ...] = ()
    title: str = ""


class Reached(NamedTuple):
    """A table was looked up at `value`, which is the `total` of the dice and the modifier, clamped."""

    step: Step
    scope: Scope
    table: Table
    rows: tuple[Row, ...]
    column: int
    value: int
    total: int = 0
    modifier: int = 0
    rerolled: bool = False


class Landed(NamedTuple):
    """A row takes effect. One of its notes may have `named` it."""

    row: Row
    scope: Scope
    column: int = 1
    named: str = ""

    @property
    def title(self) -> str:
        return self.named or self.row.title

    @property
    def source(self) -> str:
        """What a result calls the row's table, such as "Sharp weapons: left arm"."""
        return fill(self.row.table.heading, self.scope.values.get) or self.row.table.title


class Located(NamedTuple):
    """A row that an input may name, such as a hit location, has been named or rolled."""

    row: Row


class Tested(NamedTuple):
    test: Test
    target: int | None
    verdict: str


class Chanced(NamedTuple):
    target: int
    happens: bool


class Answered(NamedTuple):
    step: Ask
    holds: bool


class Bound(NamedTuple):
    """A `let` has named a number, or a `choose` an option."""

    step: Let | Choose
    scope: Scope
    value: int | str
    rolled: bool = True


Event = Applied | Noted | Reached | Landed | Located | Tested | Chanced | Answered | Bound | Read | Stop
"""A step stands for itself where there is no more to say: a `Read` for a further hit, and a `Stop`."""
