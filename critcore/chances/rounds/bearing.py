"""What can have no bearing on a victim's next rounds, so that it need not keep states or dice apart.

Every judgement here errs towards a bearing, which costs only time.
"""

from collections.abc import Iterable, Iterator
from functools import partial

from critcore.dice.arithmetic import evaluate
from critcore.dice.formula import Formula
from critcore.dice.spread import grouped
from critcore.engine.effects import Effect, traits_of
from critcore.engine.state import Request
from critcore.rules.declarations import Traits
from critcore.rules.resources import ending
from critcore.rules.steps import BLOCK_KEYS, Apply, Block, Flag, If, Let, Step, Stop, Timed, Trigger, destination, walk
from critcore.rules.system import System
from critcore.wounds.applying import passes
from critcore.wounds.victim import Now, Question, Victim

IN_TIME: tuple[Trigger, ...] = ("each-round", "time-up", "on-end", "if-untreated", "if-unset")
"""The steps of an effect that mere time can bring on."""

_ONLY_SHOWN = ("blocks", "limits", "instant", "living", "aftermath", "disables", "adds", "stacks", "noted")
_UNREAD = {name: Traits._field_defaults[name] for name in (*_ONLY_SHOWN, "wants_treatment", "awake")}
_POSTURES = {name: Traits._field_defaults[name] for name in ("grounded", "senseless")}
_WORDS = ("says", "phrase", "cases", *BLOCK_KEYS)


def reachable(system: System, blocks: Iterable[Block]) -> Iterator[Step]:
    """Every step that some blocks may come to, now or later, through any table."""
    waiting, seen = list(blocks), set[str]()
    while waiting:
        for step in walk(waiting.pop()):
            yield step
            leads = destination(step)
            names = system.all_tables if leads and "{" in leads[0] else leads[:1] if leads else ()
            for name in (name for name in names if name in system.all_tables and name not in seen):
                waiting += [row.block for row in system.all_tables[name].rows]
                seen.add(name)


def posture(traits: Traits) -> tuple[bool, ...]:
    """What an effect says of a victim's state to the steps of other effects."""
    return "move" in traits.blocks, traits.grounded, traits.senseless


def is_plain(traits: Traits, effect: Effect | Apply) -> bool:
    """Whether an effect does nothing in a round, beyond its `posture`."""
    acts = effect.stats or effect.sets or effect.mark or effect.once or any(when in effect.later for when in IN_TIME)
    return not acts and traits._replace(**_UNREAD, **_POSTURES) == Traits()


def _is_inert(traits: Traits, effect: Effect | Apply) -> bool:
    return is_plain(traits, effect) and not any(posture(traits))


class Bearing:
    """The judgements for one victim and so many rounds."""

    def __init__(self, now: Now, victim: Victim, rounds: int) -> None:
        self.last_round = now.round + rounds
        self.last_second = now.clock + rounds * now.round_length
        blocks: dict[str, list[Block]] = {now.key: [now.system.fight.overflow]}
        for asked in victim.questions:
            blocks.setdefault(asked.origin.rules, []).extend(resume.waiting.block for resume in asked.resumes)
        for effect in victim.effects:
            if effect.later and self._may_act(effect):
                blocks.setdefault(effect.rules, []).extend(effect.later[one] for one in IN_TIME if one in effect.later)
        systems = {key: now.rules(key) for key in blocks}
        self._steps = [(systems[key], step) for key in blocks for step in reachable(systems[key], blocks[key])]
        self.is_delicate = self._is_delicate(now, victim)
        """Whether the mere end of an effect may matter, so that none is inert."""
        # A step is parsed anew wherever it travels, but its data stays the same object.
        self._systems = {id(step.data): system for system, step in self._steps}
        self._idle: dict[int, bool] = {}
        self._uses: dict[str, list[Formula] | None] = {}

    def _may_act(self, effect: Effect) -> bool:
        return "each-round" in effect.later or not self.outlasts(effect)

    def outlasts(self, effect: Effect) -> bool:
        """Whether an effect has begun, and its time is not up within the rounds."""
        timer = effect.timer
        by_round = timer and (timer.last is None or timer.last >= self.last_round)
        return bool(timer and by_round and (timer.ends is None or timer.ends > self.last_second))

    def _is_delicate(self, now: Now, victim: Victim) -> bool:
        """An end may complete a recovery, let the victim rise, or be when flight is found to be impossible."""

        def stays(effect: Effect) -> bool:
            is_bound = effect.part or effect.open or effect.traits.mobile or "each-round" in effect.later
            return passes(effect) and self.outlasts(effect) and not is_bound and not _ends_on_rising(effect.until)

        recovering = {effect.wound for effect in victim.effects if effect.starts == "recovered"}
        timed = [(system, step) for system, step in self._steps if isinstance(step, Timed)]
        rising = [(one.traits, one) for one in victim.effects if _ends_on_rising(one.until)]
        has_phases = any(step.then.steps for _, step in timed) or any(
            one.timer and one.timer.first > now.round and "move" in one.traits.blocks for one in victim.effects
        )
        return (
            any(not any(map(stays, victim.effects_of(wound))) for wound in recovering)
            or any(step.starts == "recovered" for _, step in timed)
            or not all(_is_inert(*one) for one in rising)
            or any(_ends_on_rising(step.until) and _brings_any(system, step) for system, step in timed)
            or (has_phases and any(one.traits.mobile for one in victim.effects))
        )

    def is_idle(self, step: Step) -> bool:
        """Whether nothing comes of a step, whichever way it goes."""
        system = self._systems.get(id(step.data))
        if system and id(step.data) not in self._idle:
            self._idle[id(step.data)] = not any(
                isinstance(one, Let | Flag | Stop)
                or destination(one)
                or (isinstance(one, Timed) and (self.is_delicate or _brings_any(system, one)))
                for one in walk(step.alone, later=False)
            )
        return bool(system) and self._idle[id(step.data)]

    def is_moot(self, asked: Question) -> bool:
        """Whether any answer is as good as another. An input is not so, since it is remembered."""
        is_bare = asked.kind != "input" and not any(resume.assumed for resume in asked.resumes)
        return is_bare and all(self.is_idle(step) for one in asked.resumes for step in one.waiting.block.steps)

    def cases(self, request: Request) -> list[tuple[int, int]]:
        """A die's (weight, face) for each thing that may come of it."""
        dice, step = request.dice, request.step
        assert dice  # Only dice have cases.
        if self.is_idle(step):
            return [(1, next(face for face in dice.faces if face > 0))]
        if isinstance(step, If) and len(step.if_.dice) == 1 and not step.if_.names:
            condition = step.if_
            return grouped(dice, lambda face: bool(evaluate(condition, rolled=[face])))
        if isinstance(step, Let) and step.value.tree == ("dice", 0) and id(step.data) in self._systems:
            conditions = self._conditions_on(step.let)
            if conditions is not None:
                return grouped(dice, partial(_truths, conditions, step.let))
        return request.cases() if request.cases else [(ways, face) for face, ways in dice.weights().items()]

    def _conditions_on(self, name: str) -> list[Formula] | None:
        """The conditions that read a named number alone; None if anything else may read it."""
        if name not in self._uses:
            conditions, others = [], []
            for _, step in self._steps:
                if isinstance(step, If) and step.if_.names == (name,) and not step.if_.dice:
                    conditions.append(step.if_)
                else:
                    others += [value for key, value in step.data.items() if key != "let" and key not in _WORDS]
            for system in set(self._systems.values()):
                others += [test.data for test in system.tests.values()]
                others += [table.data.get("column") for table in system.all_tables.values()]
            self._uses[name] = None if name in str(others).lower() else conditions
        return self._uses[name]


def _truths(conditions: list[Formula], name: str, face: int) -> tuple[bool, ...]:
    return tuple(bool(evaluate(condition, {name: face}.get)) for condition in conditions)


def _ends_on_rising(until: str) -> bool:
    return "risen" in ending(until).on


def _brings_any(system: System, step: Timed) -> bool:
    return any(one.as_ or not _is_inert(traits_of(system, one, step), one) for one in step.members)
