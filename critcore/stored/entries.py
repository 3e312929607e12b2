"""A victim's profile, injuries, effects and questions, under the keys that a saved fight gives them.

Each is read by itself, since a browser appends events of the newest format to a fight that began in an older one.
"""

from collections.abc import Mapping
from contextlib import suppress

from critcore.dice.formula import parse
from critcore.engine.effects import Duration, Effect, Timer, Words
from critcore.engine.resolution import Waiting
from critcore.engine.state import Die, Scope
from critcore.errors import CritError
from critcore.rules.declarations import INHERITED, Traits
from critcore.rules.resources import standard_effects
from critcore.rules.steps import Block
from critcore.shapes import built
from critcore.text.fight.status_view import injury_data, question_view
from critcore.text.grammar.words import counted
from critcore.text.outcome.effect_words import effect_data, later_data, scope_data, words_of
from critcore.values import Frozen, Json
from critcore.wounds.victim import Assumed, Bill, Injury, Origin, Profile, Question, Resume, Wording

Entry = Profile | Injury | Effect | Question

# Renaming a field of one of these types means writing out here which key it stands for.
_AS_THEY_ARE = frozenset(Effect._fields) - {"amount", "words", "traits", "lasts", "later", "scope", "timer"}


def write(entry: Entry) -> Json:
    if isinstance(entry, Profile):
        return entry._asdict()
    if isinstance(entry, Injury):
        dated = {"rules": entry.rules, "clock": entry.clock, "begun": entry.begun, "fight": entry.fight}
        return injury_data(entry) | dated | ({} if entry.unread is None else {"unread": [*entry.unread]})
    if isinstance(entry, Question):
        kept = {"run": entry.run, "inputs": entry.inputs, "origin": entry.origin._asdict(), "due": entry.due}
        kept |= {"bill": entry.bill._asdict()} if entry.bill else {}
        return {**question_view(entry), **kept, "resume": list(map(_write_resume, entry.resumes))}
    more = {"run": entry.run, "open": entry.open, "price": entry.price, "own": entry.own, "unknown": entry.unknown}
    more |= {key: getattr(entry.traits, key.replace("-", "_")) for key in INHERITED}
    more |= {"struck": entry.struck, "why": entry.why, "foreign": entry.foreign}
    more["unsized"] = words_of(entry).unsized
    kept = {"id": entry.id, "wound": entry.wound, "rules": entry.rules, "wording": words_of(entry).wording}
    kept |= {"tick": entry.timer.tick} if entry.timer else {}
    return effect_data(entry) | later_data(entry) | kept | {key: value for key, value in more.items() if value}


def _write_resume(resume: Resume) -> Json:
    step = resume.waiting
    return {
        "id": step.id,
        "step": step.block.data[0],
        "scope": scope_data(step.scope),
        "dice": [{"name": die.name, "dice": die.dice, "value": die.value, "key": die.key} for die in step.dice],
        "opens": list(step.opens),
        "within": step.within or None,
        "wound": resume.wound,
        "shown": [{"id": one.id, "place": one.place, "signature": list(one.signature)} for one in resume.assumed],
    }


def _scope(data: Json) -> Scope:
    values = Frozen({name: value for name, value in data.items() if not name.startswith("@")})
    return Scope(values, data.get("@share"), data.get("@after"))


def read_effect(data: Json) -> Effect:
    lasts = Duration(**data["lasts"]) if "lasts" in data else None
    data = _from_format_1(data, lasts) if "text" in data else data
    amount, unknown = data.get("amount"), data.get("unknown", False)
    fields = {key: data[key] for key in data.keys() & _AS_THEY_ARE}
    fields |= {"traits": 0, "words": 0}
    return built(Effect, fields)._replace(
        traits=built(Traits, data),
        words=Words(data.get("wording", ""), str(amount) if unknown else "", data.get("unsized", "")),
        amount=None if unknown else parse(amount) if isinstance(amount, str) else amount,
        lasts=lasts,
        later=Frozen({trigger: Block(steps) for trigger, steps in data.get("later", {}).items()}),
        scope=_scope(data.get("scope", {})),
        timer=built(Timer, data) if "first" in data else None,
    )


def _from_format_1(data: Json, lasts: Duration | None) -> Json:
    """There, a kind's name stood for some of its traits, and its words for some of its numbers."""
    standard = standard_effects()["effects"].get(data["kind"], {})
    data = data | {key: True for key in (*INHERITED, "severs") if key in standard and "wording" in data}
    if isinstance(data.get("amount"), str):
        data["unknown"] = True
        with suppress(CritError):
            data["unknown"] = not (data.get("bleeds") and not data.get("stacks") and parse(data["amount"]))
    wording = data.get("wording", "")
    if data.get("stacks") and wording.startswith("gains "):
        wording = f"has {wording.removeprefix('gains ')}"
    return data | {"wording": wording.replace(counted(*lasts), "{for}") if lasts else wording}


def read_question(data: Json, effects: Mapping[int, Effect]) -> Question:
    """`effects` are those of the events so far, as they began. In format 1 they say what a question had assumed."""

    def assumed(shown: Json) -> Assumed:
        return built(Assumed, shown) if "place" in shown else Assumed(shown["id"], "", effects[shown["id"]].signature)

    def resume(one: Json) -> Resume:
        dice, block = tuple(built(Die, die) for die in one["dice"]), Block([one["step"]])
        step = Waiting(one["id"], block, _scope(one["scope"]), dice, tuple(one["opens"]), one["within"] or "")
        return Resume(step, one["wound"], tuple(map(assumed, one["shown"])))

    options = [(option["value"], option["label"], option["text"]) for option in data["options"]]
    parts: Json = {"origin": built(Origin, data["origin"]), "words": built(Wording, data | {"options": options})}
    parts["bill"] = built(Bill, data["bill"]) if "bill" in data else None
    return built(Question, data | parts | {"resumes": tuple(map(resume, data["resume"]))})


def read(section: str, data: Json, effects: dict[int, Effect]) -> Entry:
    if section == "effects":
        effect = read_effect(data)
        effects.setdefault(effect.id, effect)
        return effect
    if section == "questions":
        return read_question(data, effects)
    return built(Injury, data) if section == "wounds" else built(Profile, data)
