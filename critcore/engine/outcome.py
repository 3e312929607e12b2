"""Collect what a roll's steps did into an outcome's data."""

from critcore.engine.effects import applied_text, effect_data, fate_of, final_damage
from critcore.engine.state import Context, Event, Open, Request, State
from critcore.prose.glance import UNKNOWN, glance
from critcore.prose.questions import question
from critcore.prose.rules import Describer
from critcore.prose.trace import trace_line
from critcore.prose.words import sentences
from critcore.record import Json
from critcore.rules.model import Row
from critcore.rules.steps import FORMAT
from critcore.template import fill


class OutcomeBuilder:
    """Takes dice, questions and events in the order they happen."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.dice: list[Json] = []
        self._rows: list[Json] = []
        self._row_numbers: dict[Row, int] = {}
        self._effects: list[Json] = []
        self._lines: list[tuple[str, Json]] = []
        self._pending: dict[str, Json] = {}
        self._trace: list[Json] = []
        self._facts: list[str] = []
        self._values: Json = {}
        self._shares: list[float] = []
        self._step_dice: list[Json] = []
        self._resumes: dict[str, Json] = {}
        self._resume_rows: list[tuple[Json, Row | None]] = []
        self._resume: Json | None = None
        self._stopped = False

    def rolled(self, die: Json, state: State) -> None:
        self._trace.append({"die": len(self.dice), "text": die["label"]})
        self.dice.append(die)
        self._step_dice.append(die)
        if resume := self._resumes.get(state.stack[-1][2].values.get("@open", "")):
            resume["dice"].append(die)

    def ask(self, request: Request, key: str, state: State) -> Open:
        """Leave a question open. It carries its step and dice, so that a fight can answer it later."""
        tag = f"{key}#{len(self._resumes)}"
        block, index, scope = state.stack[-1]
        step = block.steps[index]
        if self._resume is None:
            self._resume = {"id": len(self._resumes), "step": step.data, "scope": scope.portable()}
            self._resume |= {"dice": self._step_dice, "opens": [], "within": scope.values.get("@open")}
            self._resume_rows.append((self._resume, scope.values.get("@row")))
        resume = self._resume
        resume["opens"].append(tag)
        self._resumes[tag] = resume
        for name in request.missing or (request.name,):
            asked = question(self.context.system, self.context.lookup(scope), step, request, name)
            entry = self._pending.setdefault(name if request.missing else key, asked | {"resume": []})
            if asked["text"] not in entry["text"]:
                entry["text"] += " " + asked["about"]
                entry["about"] += " " + asked["about"]
                for option, more in zip(entry["options"], asked["options"], strict=True):
                    option["text"] += " " + more["text"]
            entry["key"] = name if request.missing else key
            entry["resume"].append(resume)
        return Open(tag)

    def add(self, events: list[Event]) -> None:
        self._step_dice, self._resume = [], None
        applied = [
            event for event in events if event.kind == "effect" and self._apply(event, effect_data(self.context, event))
        ]
        if applied:
            text = self._effects[-1]["text"] if len(applied) == 1 else applied_text(self.context, applied)
            self._lines.append((text, self._effects[-1]))
        for event in events:
            if event.kind == "landed":
                self._land(event)
            elif event.kind in {"note", "rider"}:
                describer = Describer(self.context.system, self.context.lookup(event.scope))
                is_note = event.kind == "note"
                phrase = describer.note(event.step, event.detail["amounts"]) if is_note else describer.rider(event.step)
                self._note(event, sentences([phrase]))
            elif event.kind == "stopped":
                self._stopped = True
            elif event.kind != "effect":
                self._narrate(event)

    def _narrate(self, event: Event) -> None:
        line = trace_line(self.context, event)
        if line:
            self._trace.append({"text": line})
        if event.kind == "named":
            self._values[event.step.head] = event.detail["amount"].number
            self._facts += [line.removesuffix(".")] if line else []
        elif event.kind == "shared":
            self._shares.append(event.step.data["share"])
        elif event.kind == "reached" and not event.detail["rows"]:
            self._note(event, line)

    def _land(self, event: Event) -> None:
        row: Row = event.scope.values["@row"]
        table = row.table
        self._row_numbers[row] = len(self._rows)
        entry = {"table": table.id, "low": row.low, "high": row.high, "title": row.title, "colour": row.colour}
        entry |= {"range": row.label, "source": table.title, "anchor": row.anchor, "lookup": table.is_lookup}
        if "cells" in row.data:
            entry["cell"] = row.cell(event.detail.get("column", 1))
        self._rows.append(entry)

    def _note(self, event: Event, text: str) -> None:
        self._apply(event, {"kind": "note", "text": text, "instant": True})
        self._lines.append((text, self._effects[-1]))

    def _apply(self, event: Event, effect: Json) -> bool:
        """Add an effect, unless it must not stack with one that is there."""
        values = event.scope.values
        if "once" in effect and any(
            other.get("once") == effect["once"] and other["kind"] == effect["kind"] for other in self._effects
        ):
            return False
        if values.get("@row") in self._row_numbers:
            effect["row"] = self._row_numbers[values["@row"]]
        for key in ("open", "share"):
            if f"@{key}" in values:
                effect[key] = values[f"@{key}"]
        self._effects.append(effect)
        return True

    def _sections(self, kept: list[Json]) -> list[Json]:
        """The effects for reading: under their rows, with those of look-up tables and the procedure last."""
        sections: dict[int | None, list[str]] = {
            number: [] for number, row in enumerate(self._rows) if not row["lookup"]
        }
        shown = set(map(id, kept))
        for text, effect in self._lines:
            number = effect.get("row") if effect.get("row") in sections else None
            if id(effect) in shown and (number is None or text != self._rows[number]["title"]):
                sections.setdefault(number, []).append(text)
        return [{"row": number, "lines": lines} for number, lines in sections.items()]

    def _damage(self) -> int | None:
        system, inputs = self.context.system, self.context.inputs
        rule = system.data.get("damage", {})
        if rule.get("input") not in inputs:
            return None
        total = final_damage(inputs[rule["input"]], self._effects, self._shares)
        limit = inputs.get(rule.get("limit", ""))
        over = (
            f", more than the victim's {system.title_of(rule['limit'])} of {limit}" if limit and total > limit else ""
        )
        self._facts.append(f"{total} damage{over}")
        return total

    def _add_totals(self) -> None:
        adding: dict[str, list[float]] = {}
        for effect in self._effects:
            if effect.get("adds") and isinstance(effect.get("amount"), int | float):
                adding.setdefault(effect["kind"], []).append(effect["amount"])
        for kind, amounts in adding.items():
            if len(amounts) > 1:
                phrase = fill(self.context.system.kinds[kind].get("says", ""), {"amount": f"{sum(amounts):g}"}.get)
                self._facts.append(f"In all, {phrase}")

    def finish(self) -> Json:
        fate = fate_of(self._effects)
        effects = [effect for effect in self._effects if fate != "dead" or not effect.get("living")]
        damage = self._damage()
        self._add_totals()
        for resume, row in self._resume_rows:
            resume["row"] = self._row_numbers.get(row) if row else None
        first = [effect for effect in effects if not effect.get("after") and "starts" not in effect]
        return {
            "format": FORMAT,
            "system": self.context.system.id,
            "fate": fate,
            "damage": damage,
            "rows": self._rows,
            "effects": effects,
            "pending": list(self._pending.values()),
            "dice": self.dice,
            "trace": self._trace,
            "values": self._values,
            "facts": self._facts,
            "sections": self._sections(effects),
            "glance": UNKNOWN if self.context.system.is_plain else glance(fate, first),
        } | ({"stopped": True} if self._stopped else {})
