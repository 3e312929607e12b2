"""An applied effect in words, and as plain data."""

from collections.abc import Sequence
from typing import cast

from critcore import views
from critcore.dice.formula import Formula
from critcore.engine.effects import Cause, Effect, Words
from critcore.engine.events import Applied, Noted
from critcore.engine.state import Scope
from critcore.rules.declarations import INHERITED, Traits
from critcore.rules.steps import Note
from critcore.rules.template import fill
from critcore.text.grammar.clauses import YOU
from critcore.text.grammar.words import Verbatim, amount_values, counted, number_text
from critcore.text.outcome.trace import lookup_line
from critcore.text.rules.formulas import Reckoner
from critcore.text.rules.outline import Rule, verbatim
from critcore.text.rules.statements import held, lasts_text, size
from critcore.text.rules.step_words import applied, note, rider
from critcore.text.rules.voice import Voice
from critcore.values import Json

_TRAIT_KEYS = [name.replace("_", "-") for name in Traits._fields]
_NO_TRAITS = Traits()

WHO = "{who}"
"""Stands for a combatant's name in the words that a fight keeps, since the name may change."""


def _voice(cause: Cause, who: str) -> Voice:
    return Voice(cause.context.system, cause.context.lookup(cause.event.scope), who)


def applied_rule(effects: Sequence[Effect], who: str = YOU) -> Rule:
    """The rule for effects that one step has just applied."""
    causes = [effect.words for effect in effects if isinstance(effect.words, Cause)]
    event, voice = causes[0].event, _voice(causes[0], who)
    if isinstance(event, Applied):
        members = [cause.member for cause in causes if cause.member]
        return applied(voice, event.step, members, event.length, later=event.scope.after is not None)
    if isinstance(event, Noted):
        return note(event.step, event.amounts) if isinstance(event.step, Note) else rider(voice, event.step)
    return verbatim(lookup_line(event))


def words_of(effect: Effect) -> Words:
    cause = effect.words
    if isinstance(cause, Words):
        return cause
    if not cause.member or not isinstance(event := cause.event, Applied):
        return Words("")
    voice, (step, amount, _) = _voice(cause, WHO), cause.member
    lasts = "{for}" if effect.lasts and event.length else lasts_text(voice, event.step, event.length)
    wording = held(voice, step, None, lasts)
    if not amount or amount.number is not None or not effect.unknown:
        return Words(wording)
    if voice.system.kind(step.effect).unrolled:
        return Words(wording, amount.formula.text)
    formula = Reckoner(size(voice, step, amount), voice.lookup, voice.system.title_of, in_symbols=True).text
    return Words(wording, formula, held(voice, step, amount, lasts))


def amount_of(effect: Effect) -> int | float | str | None:
    if effect.unknown:
        return words_of(effect).amount
    return effect.amount.text if isinstance(effect.amount, Formula) else effect.amount


def gist(effect: Effect) -> str:
    """An effect as a phrase, with its present amount and without its timing."""
    if effect.own:
        return Verbatim(effect.own)
    amount, values = amount_of(effect), {"for": counted(*effect.lasts)} if effect.lasts else {}
    if isinstance(amount, str):
        values |= amount_values(amount.upper() if effect.traits.bleeds else amount, effect.unit)
    elif amount is not None:
        values |= amount_values(number_text(amount), effect.unit)
    words = words_of(effect)
    return fill((effect.unknown and words.unsized) or words.wording, values.get)


def scope_data(scope: Scope) -> Json:
    return {
        key: value
        for key, value in (scope.values | {"@share": scope.share, "@after": scope.after}).items()
        if value is not None
    }


def effect_data(effect: Effect) -> Json:
    """What an effect does and when, under the keys that results and saved fights have. Absent keys are left out."""
    data: Json = {"kind": effect.kind, "amount": amount_of(effect)} if effect.has_amount else {"kind": effect.kind}
    for key, value, usual in zip(_TRAIT_KEYS, effect.traits, _NO_TRAITS, strict=True):
        if value != usual and key not in INHERITED:
            data[key] = list(value) if isinstance(value, tuple) else value
    present = {"unit": effect.unit, "name": effect.name, "part": effect.part, "side": effect.side, "to": effect.to}
    present |= {"mark": effect.mark, "once": effect.once, "locked": effect.locked, "target": effect.target}
    present |= {"until": effect.until, "starts": effect.starts, "label": effect.label}
    data |= {key: value for key, value in (present | {"ruling": effect.ruling, "waits": effect.waits}).items() if value}
    given: Json = {"modifier": effect.modifier, "times": effect.times, "floor": effect.floor, "after": effect.after}
    given |= {"share": effect.share, "sets": dict(effect.sets) or None, "stats": effect.stats and list(effect.stats)}
    if effect.lasts:
        given["lasts"] = {"amount": effect.lasts.amount, "unit": effect.lasts.unit}
    if timer := effect.timer:
        given |= {"first": timer.first, "last": timer.last, "ends": timer.ends}
    return data | {key: value for key, value in given.items() if value is not None}


def later_data(effect: Effect) -> Json:
    later = {trigger: block.data for trigger, block in effect.later.items()}
    return {"later": later, "scope": scope_data(effect.scope)} if later else {}


def effect_view(effect: Effect, text: str) -> views.Effect:
    """An effect as an outcome lists it."""
    data = effect_data(effect) | later_data(effect) | {"text": text}
    data |= ({} if effect.row is None else {"row": effect.row}) | ({"open": effect.open} if effect.open else {})
    return cast("views.Effect", data)
