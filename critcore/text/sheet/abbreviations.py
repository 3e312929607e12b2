"""The terse form's vocabulary: short names, formulas and times, and the key to those that a sheet has used."""

import re

from critcore.dice.arithmetic import Number
from critcore.dice.formula import PRECEDENCE, Formula, Node
from critcore.errors import listed
from critcore.rules.declarations import Traits
from critcore.rules.system import System
from critcore.values import NO_VALUES, Values

EFFECTS = {
    "death": "dead",
    "countdown": "dead in {for}",
    "peril": "near death",
    "flee": "flees if able",
    "wounds": "loses {amount:Wound/Wounds}",
    "extra-damage": "+{amount} damage",
    "damage-times": "damage ×{amount}",
    "bleeding": "bleeds {amount|} each round",
    "condition": "+{amount} {name:title}",
    "treatment": "needs treatment",
    "drop": "drops",
    "drop-all": "drops all",
    "parry-only": "parry only",
    "shield-only": "shield parry only",
    "helpless": "helpless",
    "down": "down",
    "prone": "prone",
    "unconscious": "unconscious",
    "stun": "stunned {amount}",
    "paralysed": "paralysed from the {part} down",
    "slowed": "slowed",
    "unsteady": "unsteady",
    "disabled": "{side|} {part} useless",
    "deafened": "deaf",
    "thrown": "thrown back {amount}",
    "penalty": "−{amount} to {to}",
    "penalty-all": "−{amount} to all rolls",
    "reduce": "{stats} −{amount}",
    "scale": "{stats} {times}",
    "lost": "loses {side|} {part}",
    "skills": "loses {name}",
    "recovery": "{for} to recover",
}
"""The standard kinds. Any other, and one that a system has redefined, keeps its own wording."""

ENDS = {
    "treated": "treated",
    "removed": "the missile is out",
    "healed": "healed",
    "combat": "the fight ends",
    "passed": "passed",
    "stood": "back up",
    "risen": "back up",
    "respite": "the fighting stops",
    "put-out": "the flames are out",
}
"""What follows "until", or "unless" in a countdown."""

_MEANINGS = {"drop": "whatever the wounded hand holds", "drop-all": "anything held"}
_STATES = ("helpless", "down", "prone", "unconscious", "stun")
_UNITS = {"rounds": ("rd", "rds"), "feet": ("foot", "feet")}
_FRACTIONS = {0.25: "¼", 0.5: "½", 0.75: "¾"}
_OPERATORS = {"-": "−", "*": "×", "==": " is ", "!=": " is not ", "<=": " ≤ ", ">=": " ≥ "} | {
    word: f" {word} " for word in ("and", "or", "<", ">")
}
_FUNCTIONS = {
    "min": "lower of {} and {}",
    "max": "higher of {} and {}",
    "first": "{}, or {} if unknown",
    "reverse": "{} reversed",
    "known": "{} is known",
    "flagged": "{} was noted",
    "not": "not {}",
    "negate": "−{}",
}


def number(value: Number | float) -> str:
    return (str(value) if isinstance(value, int) else f"{float(value):g}").replace("-", "−")


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def factor(times: float) -> str:
    return "×" + _FRACTIONS.get(times, number(times))


def _state_meaning(traits: Traits) -> str:
    where = "knocked out" if traits.senseless else "awake, on the ground" if traits.grounded else "awake"
    return f"{where}, cannot {listed(traits.blocks)}"


class Terms:
    """One sheet's terms. It remembers each abbreviation and sign that it hands out."""

    def __init__(self, system: System) -> None:
        self.system = system
        self._used: dict[str, str] = {}
        self._shorts: dict[str, str] = {}
        for field in system.fields.values():
            full = field.data.get("long") or field.title
            self._shorts[full] = min(filter(None, (full, field.title, field.short)), key=len)
        names = sorted((full for full, short in self._shorts.items() if short != full), key=len, reverse=True)
        self._full_names = re.compile(rf"(?<!\ba )\b(?:{'|'.join(map(re.escape, names)) or '(?!)'})\b")

    def explained(self, term: str, meaning: str) -> str:
        self._used[term] = meaning
        return term

    def key(self) -> list[tuple[str, str]]:
        """(terms, meaning) in the order of the alphabet, with terms that mean the same together."""
        terms: dict[str, list[str]] = {}
        for term in sorted(self._used, key=lambda term: (not term[:1].isalpha(), term.casefold())):
            terms.setdefault(self._used[term], []).append(term)
        return [(", ".join(same), meaning) for meaning, same in terms.items()]

    def _short(self, full: str) -> str:
        return full if self._shorts[full] == full else self.explained(self._shorts[full], full)

    def abbreviated(self, wording: str) -> str:
        """An author's wording with the inputs that it writes out cut short."""
        return self._full_names.sub(lambda match: self._short(match[0]), wording)

    def name(self, name: str) -> str:
        """An input, or a value that a step has named."""
        field = self.system.fields.get(name)
        return self._short(field.data.get("long") or field.title) if field else name.lstrip("!").replace("-", " ")

    def stats(self, stats: str | tuple[str, ...]) -> str:
        """A list of inputs, or a group by its title if that is shorter than its list."""
        if not isinstance(stats, str):
            return "/".join(map(self.name, stats))
        group = self.system.group(stats)
        members = self.stats(group.stats)
        return members if len(members) <= len(group.title) else self.explained(group.title, members)

    def test(self, name: str) -> str:
        test = self.system.test(name)
        title = self.abbreviated(test.title)
        if test.target:
            target = self.formula(test.target)
            passes = f"{test.dice.upper()} {'≥' if test.high else '≤'} {'its value' if target == title else target}"
            self.explained(f"test {title}", f"pass on {passes}")
        return title

    def effect(self, kind: str) -> str:
        """A standard kind's wording, with its placeholders."""
        wording = EFFECTS[kind]
        if kind in _STATES:
            self.explained(wording.partition(" {")[0], _state_meaning(self.system.kind(kind).traits))
        return self.explained(wording, _MEANINGS[kind]) if kind in _MEANINGS else wording

    def counted(self, amount: str, unit: str) -> str:
        one, many = _UNITS.get(unit, (unit.removesuffix("s"), unit))
        if unit == "rounds":
            self.explained(one, "round")
        return f"{amount} {one if amount == '1' else many}".strip()

    def formula(self, formula: Formula, known: Values = NO_VALUES, *, within: str = "") -> str:
        """`within` is an operator that it will stand beside, and must be bracketed against."""

        def text(node: Node, weakest: int) -> str:
            kind, *operands = node
            if kind == "value":
                return node[1] if isinstance(node[1], str) else number(node[1])
            if kind == "dice":
                return str(formula.dice[node[1]]).upper()
            if kind == "name":
                value = known.get(node[1])
                return number(value) if type(value) is int else self.name(node[1])
            if kind in {"min", "max"} and operands[0][0] == "value":
                level, limit = 1, "at most" if kind == "min" else "at least"
                words = f"{text(operands[1], 1)} but {limit} {text(operands[0], 1)}"
            elif kind == "half":
                level, words = 1, f"{self.explained('half of', 'the whole sum, rounded up')} {text(operands[0], 1)}"
            elif kind in _FUNCTIONS:
                level, words = 1, _FUNCTIONS[kind].format(*(text(one, PRECEDENCE["*"]) for one in operands))
            else:
                level = PRECEDENCE[kind]
                words = text(node[1], max(level - 1, 1)) + _OPERATORS.get(kind, str(kind)) + text(node[2], level)
            return words if level > weakest else f"({words})"

        return text(formula.tree, PRECEDENCE.get(within, 0))
