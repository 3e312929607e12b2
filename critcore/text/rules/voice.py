"""Who is spoken to, and what is known, while steps are put into words."""

from collections.abc import Mapping
from typing import NamedTuple

from critcore.dice.arithmetic import nothing
from critcore.dice.formula import Formula
from critcore.engine.amounts import Amount, worked_out
from critcore.rules.system import System
from critcore.rules.template import fill
from critcore.text.grammar.clauses import YOU
from critcore.text.rules.formulas import Reckoner
from critcore.values import Lookup, Value


class Unchosen(str):
    """Words that stand for a choice yet to be made, which no branch may take for its value."""

    __slots__ = ()


class Voice(NamedTuple):
    """Pages and results speak to the victim. A fight's log and cards speak of them, with a name as `who`."""

    system: System
    lookup: Lookup = nothing
    who: str = YOU
    said: str = ""  # A duration that the enclosing rule has given already.
    at_risk: bool = False  # What is told may not happen: "if it fails, you die".
    again: str = ""  # The kind of effect that has just ended.
    keeps_dice: bool = False  # A note's dice stay in their brackets.

    def knowing(self, values: Mapping[str, Value | None]) -> "Voice":
        return self._replace(lookup=lambda name: values[name] if name in values else self.lookup(name))

    def decided(self, name: str) -> Value | None:
        value = self.lookup(name)
        return None if isinstance(value, Unchosen) else value

    def filled(self, template: str, values: Mapping[str, str] | None = None) -> str:
        own = {"you": YOU, "your": "your"} if self.who == YOU else {}
        own |= values or {}
        return fill(template, lambda name: own[name] if name in own else self.lookup(name))

    def unrolled(self, formula: Formula) -> Amount:
        """A name that is not known here may be known to the roll, so nothing is made of its being missing."""
        is_known = all(self.decided(name) is not None for name in formula.names)
        return worked_out(formula, self.lookup) if is_known else Amount(formula, (), None)

    def _owner_of(self, name: str) -> str:
        field = self.system.fields.get(name)
        return "your " if self.who == YOU and field and field.victim and field.type == "number" else ""

    def reckoner(self, amount: Amount) -> Reckoner:
        return Reckoner(amount, self.decided, self.system.name_of, self._owner_of)

    def whole(self, formula: Formula) -> str:
        return self.reckoner(self.unrolled(formula).rounded()).text
