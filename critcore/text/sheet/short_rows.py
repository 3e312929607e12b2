"""Rows in few words, for the game master's screen."""

import re
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import NamedTuple

from critcore.dice.arithmetic import evaluate
from critcore.dice.formula import Formula, parse
from critcore.engine.amounts import Amount, fixed_sizes, sized, worked_out
from critcore.errors import listed
from critcore.rules import steps
from critcore.rules.resources import ending
from critcore.rules.steps import VERDICTS, Apply, Block, Step, Timed, Trigger, walk
from critcore.rules.system import Row
from critcore.rules.template import fill
from critcore.text.grammar.words import factor_text
from critcore.text.sheet.abbreviations import EFFECTS, ENDS, Terms, factor, number, signed
from critcore.text.sheet.short_sentences import OwnWords, Part, sentences, under
from critcore.values import NO_VALUES, Frozen, Values

_TARGETS = {"attacker": "attacker", "area": "all nearby"}
_STARTS = {"treated": "once treated", "recovered": "on recovery"}
_RULING = "a ruling, where the rules are silent"
_SHORT_PHRASE = 40  # After a longer one, a time would seem to belong to its last words.


def terse_row(terms: Terms, row: Row) -> str:
    """All of a row's mechanics. What it abbreviates goes into the key of `terms`."""
    renamed = {getattr(step, key, "") for step in walk(row.block) for key in ("let", "as_", "choose")}
    known = Frozen({name: value for name, value in row.values().items() if name not in renamed})
    given = [Part(f"{terms.name(name)} {number(value)}") for name, value in row.gives.items() if type(value) is int]
    return sentences([*given, *_Writer(terms, known, {}).block(row.block)])


def _listed(phrases: list[str]) -> str:
    return (" · " if any("," in phrase for phrase in phrases) else ", ").join(phrases)


class _Writer(NamedTuple):
    """`known` are values that decide branches; `unchosen` are only words for values that are yet to be chosen."""

    terms: Terms
    known: Values
    unchosen: Mapping[str, str]
    stops: str = "it ends"  # What a `stop` comes to here; nothing, if that goes without saying.

    def block(self, block: Block) -> list[Part]:
        parts: list[Part] = []
        for timing, run in groupby(block.steps, self._shared_timing):
            if timing:
                effects = [step for step in run if isinstance(step, Timed)]
                parts += self._timed(effects[0], effects)
            else:
                parts += [part for step in run for part in self._step(step)]
        return [part for part in parts if part.text]

    def _step(self, step: Step) -> list[Part]:
        match step:
            case Timed():
                return self._timed(step, [step])
            case steps.Note():
                return [Part(OwnWords(steps.unmarked(step.note)))]
            case steps.Roll():
                return self._roll(step)
            case steps.Read():
                share = f", as a further hit at {factor(step.share)} damage" if step.share else ""
                return [Part(f"also {self._row(step.read, step.row)}{share}"), *self._after_a_row(step.then)]
            case steps.GoTo():
                return [Part(f"go to {self._row(step.table, parse(step.goto), within=step)}")]
            case steps.If():
                return self._if(step)
            case steps.Chance():
                return self._chance(step)
            case steps.Recall():
                return self._fork(self._fill(step.says) or "this has happened before", step)
            case steps.Ask():
                return self._fork(step.ask, step)
            case steps.Match():
                return self._match(step)
            case steps.TakeTest():
                return self._test(step)
            case steps.TakeTests():
                return self._tests(step)
            case steps.Choose():
                return self._choose(step)
            case steps.Let():
                amount, name = self._whole(step.value), self.terms.name(step.let)
                says = step.says or ""
                return [Part(self._fill(says, {"amount": amount}) if "{amount" in says else f"{name} = {amount}")]
            case steps.Stop():
                return [Part(self.stops)]
        return []

    def _fill(self, wording: str, values: Mapping[str, str] | None = None) -> str:
        return fill(wording, {**self.known, **self.unchosen, **(values or {})}.get).strip()

    # Amounts

    def _amount(self, formula: Formula) -> Amount:
        if all(name in self.known for name in formula.names):
            return worked_out(formula, self.known.get)
        return Amount(formula, (), None)

    def _shown(self, amount: Amount, within: str = "") -> str:
        if amount.number is None:
            return self.terms.formula(amount.formula, self.known, within=within)
        return f"({number(amount.number)})" if within and amount.number < 0 else number(amount.number)

    def _whole(self, formula: Formula, within: str = "") -> str:
        return self._shown(self._amount(formula).rounded(), within)

    # Effects

    def _is_permanent(self, step: Timed) -> bool:
        if step.permanent is not None or step.for_ or step.until:
            return bool(step.permanent)
        return all(self.terms.system.kind(member.effect).traits.permanent for member in step.members)

    def _shared_timing(self, step: Step) -> tuple[str, str, bool] | None:
        """Neighbours with the same one say it once. A rolled length is shared only within a `together`."""
        if not isinstance(step, Timed) or step.for_ or step.then.steps:
            return None
        if any(one.later or one.target or self.terms.system.kind(one.effect).traits.fatal for one in step.members):
            return None
        permanent = self._is_permanent(step)
        return (step.starts, step.until, permanent) if step.until or permanent else None

    def _timed(self, timing: Timed, effects: list[Timed]) -> list[Part]:
        length = timing.for_ and self._amount(timing.for_.formula)
        lasts = self.terms.counted(self._shown(length.rounded()), timing.for_.unit) if length and timing.for_ else ""
        phrases, members = [], []
        for step in effects:
            for member in step.members:
                kind = self.terms.system.kind(member.effect)
                amount = member.amount and sized(member, kind, self._amount(member.amount), self.known.get)
                if not kind.quiet and 0 not in fixed_sizes(kind, amount, length):
                    phrase, ruled = self._effect(member, amount, lasts), step.ruling or member.ruling
                    phrases.append(phrase + self.terms.explained("†", _RULING) if phrase and ruled else phrase)
                    members.append(member)
        if not members:
            return under("then", self.block(timing.then))
        # What a quiet one does each round says it all, and takes its time.
        is_quiet = timing.data.get("quiet") and "each-round" in timing.data
        time = ", ".join(filter(None, self._time(timing, members, lasts)[:2])) if timing.until != "passed" else ""
        riders = [rider for member in members for rider in self._riders(member, time if is_quiet else "")]
        said = "" if is_quiet else self._with_time(list(filter(None, phrases)), timing, members, lasts)
        return [Part(said), *riders, *under("then", self.block(timing.then))]

    def _wording(self, step: Apply) -> str:
        system = self.terms.system
        if step.says is None and step.effect in EFFECTS and step.effect not in system.data.get("effects", {}):
            return self.terms.effect(step.effect)
        wording = system.kind(step.effect).says if step.says is None else step.says
        return step.effect if wording is None else self.terms.abbreviated(wording)

    def _effect(self, step: Apply, amount: Amount | None, lasts: str) -> str:
        wording = self._wording(step)
        values = {key: self._fill(getattr(step, key)) for key in ("name", "part", "to") if getattr(step, key)}
        values["for"] = lasts or "a while"
        if amount:
            size = self._shown(amount, "+" if re.search(r"[−+×]\{amount|\{amount\}%", wording) else "")
            values |= {"amount": self.terms.counted(size, step.unit), "s": "" if size == "1" else "s"}
        if step.times is not None:
            values["times"] = factor(step.times) if step.says is None else factor_text(step.times)
        if step.stats:
            values["stats"] = self.terms.stats(step.stats)
        phrase, target = self._fill(wording, values), _TARGETS.get(step.target, "")
        if target and target not in phrase.lower():
            phrase = f"{target}: {phrase}"
        if step.per and not (amount and amount.number is not None):
            phrase += f" per {self.terms.name(step.per)}"
        details = ", ".join(self._details(step, is_standard=wording == EFFECTS.get(step.effect)))
        return f"{phrase}, {details}" if details else phrase

    def _details(self, step: Apply, *, is_standard: bool) -> Iterable[str]:
        """What an effect's keys add to its wording. An author's own wording has to say what it blocks and sets."""
        usual = self.terms.system.kind(step.effect).traits.blocks
        if is_standard and step.blocks is not None and set(step.blocks) != set(usual):
            allowed = [act for act in usual if act not in step.blocks]
            yield (
                f"but can {listed(allowed, 'and')}"
                if set(step.blocks) < set(usual)
                else f"cannot {listed(step.blocks)}"
            )
        if is_standard:
            yield from (f"later hits: {self._is(name, value)}" for name, value in step.sets.items())
        if step.floor and step.floor > 0:
            yield f"min {step.floor}"
        if step.modifier and "if-unset" not in step.later:
            yield f"at {signed(step.modifier)}"
        if step.locked:
            yield "stays until " + ("treated" if step.locked == "treated" else f"all {step.locked.title()} is gone")
        if step.once and (step.amount or step.times):
            yield "does not stack"

    def _time(self, timing: Timed, members: list[Apply], lasts: str) -> tuple[str, str, bool]:
        """When effects start and end, and whether their own words give their length."""
        kinds = [self.terms.system.kind(member.effect) for member in members]
        is_said = any("{for}" in self._wording(member) for member in members)
        has_length = bool(lasts and is_said) or any(kind.timed for kind in kinds)
        ends = [f"for this rd + {lasts}" if timing.now else f"for {lasts}"] if lasts and not is_said else []
        is_fatal = all(kind.traits.fatal for kind in kinds)
        if timing.until in ENDS:
            word = "unless" if is_fatal else "at most until" if has_length and not ends else "until"
            ends.append(str(kinds[0].until.get(timing.until, f"{word} {ENDS[timing.until]}")))
        elif timing.until:
            ends.append(ending(timing.until).says)
        end = "for good" if self._is_permanent(timing) else " or ".join(ends)
        return _STARTS.get(timing.starts, ""), end, has_length

    def _with_time(self, phrases: list[str], timing: Timed, members: list[Apply], lasts: str) -> str:
        if not phrases:
            return ""
        (start, end, has_length), what = self._time(timing, members, lasts), _listed(phrases)
        if len(phrases) == 1 and not start and (has_length or ("," not in what and len(what) <= _SHORT_PHRASE)):
            return f"{what}{',' * end.startswith('at most')} {end}".strip()
        time = ", ".join(filter(None, [start, end]))
        return f"{time}: {what}" if time else what

    def _riders(self, step: Apply, time: str) -> list[Part]:
        system = self.terms.system
        if system.fight.treatment and step.later.keys() & VERDICTS:
            self.terms.explained("treatment", f"test {self.terms.test(system.fight.treatment)}")
        heads: dict[Trigger, str] = {
            "each-round": f"each round {time}".strip() + (" unless otherwise down" if step.upright else ""),
            "time-up": "when that runs out",
            "on-end": system.kind(step.effect).ending or "when it ends",
            "on-hit": f"on a {step.struck or 'further'} critical meanwhile",
            "if-untreated": "if it ends untreated",
            "if-unset": "unless a surgeon sets it" + (f" at {signed(step.modifier)}" if step.modifier else ""),
            "pass": "if treatment works",
            "fail": "if treatment fails",
            "fail-badly": f"if treatment fails {self._badly(system.fight.treatment)}",
        }
        return [part for when, block in step.later.items() for part in under(heads[when], self.block(block))]

    # Other rows

    def _table(self, template: str) -> str:
        tables = self.terms.system.tables_like(fill(template, self.known.get))
        groups = {table.group for table in tables} if len(tables) > 1 else ()
        if len(tables) == 1:
            return f"“{tables[0].title}”"
        return (
            f"the matching “{tables[0].group}” table" if len(groups) == 1 and "" not in groups else "the matching table"
        )

    def _row(self, table: str, row: Formula, within: Step | None = None) -> str:
        here = within and within.where.startswith(f"{table}:")
        return f"row {self._whole(row)}" + ("" if here else f" of {self._table(table)}")

    def _after_a_row(self, block: Block) -> list[Part]:
        """That row may give other values than this one."""
        return self._replace(known=NO_VALUES).block(block)

    def _roll(self, step: steps.Roll) -> list[Part]:
        times = self._whole(step.times) if step.times else "1"
        count = {"1": "", "2": " twice"}.get(times, f" {times} times")
        phrase = "roll" + (f" {self._whole(step.dice)}" if step.dice else "") + count
        phrase += " on " + ("this table" if step.where.startswith(f"{step.roll}:") else self._table(step.roll))
        if step.row and self._amount(step.row).number is not None:
            phrase = f"also {self._row(step.roll, step.row, step)}{count}"
        elif step.row and not step.row.dice:
            phrase += f", or take row {self._whole(step.row)} if known"
        if rerolled := [*(["repeats"] if step.distinct else []), *step.except_]:
            phrase += f", rerolling {listed(rerolled)}"
        return [Part(phrase), *under("for each" if count else "then", self._after_a_row(step.then))]

    # Branches

    def _ways(self, ways: Iterable[tuple[str, Block]], otherwise: Block, opposite: str) -> list[Part]:
        """A way that does nothing is left out, unless "otherwise" would then seem to cover it."""
        rest = under("otherwise", self.block(otherwise), opposite)
        nothing = [Part("nothing")] if rest else []
        return [part for head, block in ways for part in under(head, self.block(block) or nothing)] + rest

    def _fork(self, condition: str, step: steps.Fork) -> list[Part]:
        return self._ways([(f"if {condition}", step.then)], step.else_, f"unless {condition}")

    def _chance(self, step: steps.Chance) -> list[Part]:
        if step.says:
            roll = Part(f"roll for {self._fill(step.says)}")
            return [roll, *self._fork("that comes up", step)]
        chance = f"{self._whole(step.chance, '*')}% chance"
        return self._ways([(f"on a {chance}", step.then)], step.else_, f"if that {chance} misses")

    def _if(self, step: steps.If) -> list[Part]:
        if not step.if_.probes and not step.if_.dice and all(name in self.known for name in step.if_.names):
            return self.block(step.way(evaluate(step.if_, self.known.get)))
        match step.then.steps, step.else_.steps:
            case (steps.Note(note=note),), () if ": " in note and step.says.endswith(note.partition(": ")[0]):
                return self.block(step.then)  # An imported column, whose note starts with the column's name.
        return self._fork(self._fill(step.says) or self.terms.formula(step.if_, self.known), step)

    def _is(self, name: str, value: object) -> str:
        field, option = self.terms.system.fields.get(name), steps.option_text(value)
        return f"{self.terms.name(name)} is {field.choices.get(option, option) if field else option}"

    def _match(self, step: steps.Match) -> list[Part]:
        if step.match in self.known:
            return self.block(step.way(self.known[step.match]))
        cases = [(f"if {self._is(step.match, case)}", block) for case, block in step.cases.items()]
        return self._ways(cases, step.else_, f"for any other {self.terms.name(step.match)}")

    def _badly(self, test: str) -> str:
        margin = self.terms.system.tests[test].badly if test in self.terms.system.tests else None
        return "badly" if margin is None else f"by over {margin}"

    def _test(self, step: steps.TakeTest) -> list[Part]:
        """Where only one result matters, it is all that is said: "on a failed T test, dead"."""
        by, name = self.terms.system.test(step.test).by, self.terms.test(step.test)
        at = f" at {signed(step.modifier)}" if step.modifier else ""
        test = f"{name} test{at}" + (f" by {by}" if by else "")
        # Whoever has passed out, or has done what the test was for, plainly tests no more.
        is_out = any(
            isinstance(one, Apply) and self.terms.system.kind(one.effect).traits.senseless for one in step.fail.steps
        )
        inner = self._replace(stops="") if step.to or is_out else self
        ways = [
            (f"a passed {test}", "a pass", step.pass_),
            (f"a failed {test}", "a failure", step.fail),
            (f"a {test} failed {self._badly(step.test)}", f"a failure {self._badly(step.test)}", step.fail_badly),
        ]
        found = [(alone, short, parts) for alone, short, block in ways if (parts := inner.block(block))]
        if len(found) == 1 and not step.to:
            return under(f"on {found[0][0]}", found[0][2])
        order = (f"{by} tests" if by else "test") + f" {name}{at}" + (f" to {step.to}" if step.to else "")
        return [Part(order), *(part for _, short, parts in found for part in under(f"on {short}", parts))]

    def _tests(self, step: steps.TakeTests) -> list[Part]:
        titles = {name: self.terms.test(name) for name in step.tests}
        ways = [("if both pass", step.pass_), ("if both fail", step.fail)]
        ways += [(f"if only {titles[name]} fails", block) for name, block in step.cases.items()]
        parts = [part for head, block in ways for part in under(head, self.block(block))]
        return [Part(f"test {listed(titles.values(), 'and')}"), *parts]

    def _choose(self, step: steps.Choose) -> list[Part]:
        words = {**self.unchosen, step.choose: step.unchosen, f"other-{step.choose}": "other"}
        parts, how = self._replace(unchosen=words).block(step.steps), "choose or roll" if step.ask else "roll"
        if not any(step.unchosen in part.text for part in parts):
            return [Part(f"{how} for the {self.terms.name(step.choose)}: {listed(step.from_)}"), *parts]
        if step.unknown and not step.ask:
            return parts
        return [parts[0]._replace(text=f"{parts[0].text}; {how} which"), *parts[1:]]
