"""Keep a picked table or row from contradicting the other inputs, such as a head wound with a leg as the location."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress

from critcore.dice.arithmetic import evaluate, nearest, number_of
from critcore.errors import CritError
from critcore.rules.fields import COMMON
from critcore.rules.steps import Block, If, Let, Match, Read, Roll, destination, option_text, walk
from critcore.rules.system import Row, System, Table
from critcore.rules.template import fill
from critcore.values import NO_VALUES, Frozen, Value

Lead = tuple[Table, tuple[Row, ...] | None, tuple[Row, ...]]
"""A table that some inputs lead to, its rows if they decide those too, and the rows that would be rolled again."""


def settled(system: System, values: Mapping[str, Value], later: Collection[str]) -> dict[str, str]:
    """What a form must change so that whatever was set last counts. An empty text empties an input.

    The inputs that were set `later` than the pick stay. The others give way to it, or else the pick is emptied.
    """
    if "table" not in values or not _contradicts(system, values, values):
        return {}
    kept = {name: values[name] for name in later if name in values}
    for name, field in system.fields.items():
        if name in values and name not in later:
            empty = [] if field.required or field.default is not None else [None]
            options = [values[name], *empty, *(field.read(name, one) for one in field.choices)]
            trials = [kept if option is None else kept | {name: option} for option in options]
            kept = next((one for one in trials if not _contradicts(system, values, one, may_aim=True)), trials[0])
    if _contradicts(system, values, kept):  # An empty location may itself stand for one.
        presets = system.table(values["table"]).presets or NO_VALUES
        kept = {name: presets[name] for name in system.aims if name in presets and name not in later} | kept
    if _contradicts(system, values, kept):
        return {"table": "", "row": ""}
    changed = (name for name in system.fields if values.get(name) != kept.get(name))
    return {name: option_text(kept.get(name, "")) for name in changed}


def overruled(system: System, values: Mapping[str, Value]) -> list[str]:
    """The inputs that would give a picked table a location that it is not for."""
    rolls = [step for step in walk(system.picked) if isinstance(step, Roll) and step.given]
    names = {name for step in rolls for name in (step.given, *(step.row.names if step.row else ()))} - COMMON.keys()
    return [name for name in names if name in values and _contradicts(system, values, {name: values[name]})]


def fits_pick(system: System, values: Mapping[str, Value], name: str, value: Value) -> bool:
    """Whether an answer could go with the picked table, if there is one."""
    return "table" not in values or not _contradicts(system, values, {name: value}, may_aim=True)


def _contradicts(
    system: System, pick: Mapping[str, Value], values: Mapping[str, Value], *, may_aim: bool = False
) -> bool:
    """Whether inputs lead to other tables or rows than the picked ones. With `may_aim`, a location may yet be given.

    Nothing contradicts a table that only other tables' rows lead to.
    """
    table, known = system.table(pick["table"]), {name: one for name, one in values.items() if name not in COMMON}
    openings = [system.opening(known), *[system.aimed] * may_aim]
    found = [lead[1:] for block in openings for lead in _leads(system, block, known) if lead[0] is table]
    if not found:
        anywhere = (lead for block in (system.procedure, system.aimed) for lead in _leads(system, block, {}))
        return any(one is table for one, *_ in anywhere)
    if "row" not in pick:
        return all(rows is not None for rows, _ in found) and table.dice is not None
    picked = table.rows_at(int(pick["row"]))
    return not any(set(picked).isdisjoint(barred) if rows is None else rows == picked for rows, barred in found)


def _leads(system: System, block: Block, known: Mapping[str, Value]) -> Iterator[Lead]:
    """The tables that some steps may look up themselves. A name without a value may have any.

    A condition that would make the blow no critical is passed over, since a pick counts over that.
    """
    for step in block.steps:
        if isinstance(step, Roll | Read):
            yield from _lookups(system, step, known)
            continue
        ways = step.children
        if isinstance(step, Let):
            known = {name: value for name, value in known.items() if name != step.let}
        elif isinstance(step, Match) and step.match in known:
            ways = [step.way(known[step.match])]
        elif isinstance(step, If) and not known.keys().isdisjoint(step.if_.names):
            with suppress(CritError):  # The roll itself will say what is wrong.
                holds = evaluate(step.if_, known.get)
                if holds is not None and any(map(destination, walk(step.way(holds)))):
                    ways = [step.way(holds)]
        for way in ways:
            yield from _leads(system, way, known)


def _tables(system: System, template: str) -> list[Table]:
    """The tables that a name may stand for, with each option of a choice that is still open in it."""
    for name, field in system.fields.items():
        if field.choices and f"{{{name}}}" in template:
            return [table for option in field.choices for table in _tables(system, fill(template, {name: option}.get))]
    return system.tables_like(template)


def _lookups(system: System, step: Roll | Read, known: Mapping[str, Value]) -> Iterator[Lead]:
    named = known.get(step.given) if isinstance(step, Roll) else None
    for table in _tables(system, fill(step.roll if isinstance(step, Roll) else step.read, known.get)):
        rows = tuple(row for row in table.rows if row.id == named) or None
        with suppress(CritError):
            if not rows and step.row and (number := number_of(step.row, known.get)) is not None:
                rows = table.rows_at(nearest(number))
        barred = step.except_ if isinstance(step, Roll) else ()
        yield table, rows, tuple(row for total in barred for row in table.rows_at(total))
        for gives in {Frozen(row.gives) for row in rows or table.rows} if step.then.steps else ():
            yield from _leads(system, step.then, {**known, **gives})
