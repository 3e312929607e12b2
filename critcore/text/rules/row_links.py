"""Steps that lead to other rows and tables, in words."""

from collections.abc import Sequence

from critcore.dice.arithmetic import nearest
from critcore.dice.formula import Formula, parse
from critcore.engine.amounts import Amount
from critcore.errors import listed
from critcore.rules.steps import GoTo, Read, Roll, Step
from critcore.rules.system import Table
from critcore.text.grammar.inflection import instruction
from critcore.text.grammar.words import share_text
from critcore.text.rules.outline import Rule, branch
from critcore.text.rules.voice import Voice

_TIMES = {"2": "twice", "3": "three times", "4": "four times"}


def is_in_table(step: Step, table: str) -> bool:
    return step.where.startswith(f"{table}:")


def common_group(tables: Sequence[Table]) -> str:
    """The group that all the tables are in, or ""."""
    groups = {table.group for table in tables}
    return groups.pop() if len(groups) == 1 else ""


def _table_name(voice: Voice, template: str) -> str:
    tables = voice.tables_named(template)
    if len(tables) == 1:
        return f"the {tables[0].title} table"
    return f"the matching {group} table" if (group := common_group(tables)) else "the matching table"


def _row_name(voice: Voice, template: str, row: Amount) -> str:
    tables = voice.system.tables_like(template)
    rows = tables[0].rows_at(nearest(row.number)) if len(tables) == 1 and row.number is not None else ()
    return f"row {rows[0].label} ({rows[0].title})" if rows else f"row {voice.amount_words(row.rounded()).text}"


def _applies(voice: Voice, table: str, row: Formula) -> str:
    return f"also apply {_row_name(voice, table, voice.unrolled(row))} of {_table_name(voice, table)}"


def roll(voice: Voice, step: Roll, then: Sequence[Rule]) -> Rule:
    times = voice.whole(step.times) if step.times else ""
    times = "" if times in {"", "1"} else " " + _TIMES.get(times, f"{times} times")
    words = "roll" + (f" {voice.whole(step.dice)}" if step.dice else "") + times
    if is_in_table(step, step.roll):
        words += f" {'more' if times else 'again'} on this table"
    else:
        words += f" on {_table_name(voice, step.roll)}"
    if rerolled := [*["repeats"] * step.distinct, *([listed(step.except_)] if step.except_ else [])]:
        words += f", rerolling {listed(rerolled, 'and')}"
    if step.row and voice.unrolled(step.row).number is not None:
        words = _applies(voice, step.roll, step.row) + times
    elif step.row and not step.row.dice:
        words += f", or read it at {voice.whole(step.row)} if that is known"
    after = (branch("for each" if times else "then", then),) if then else ()
    return Rule((instruction(words),), under=after)


def read(voice: Voice, step: Read) -> Rule:
    further = f", as a further hit with {share_text(step.share)} of the damage" if step.share else ""
    return Rule((instruction(_applies(voice, step.read, step.row) + further),))


def go_to(voice: Voice, step: GoTo) -> Rule:
    elsewhere = "" if is_in_table(step, step.table) else f" of {_table_name(voice, step.table)}"
    return Rule((instruction(f"go to {_row_name(voice, step.table, voice.unrolled(parse(step.goto)))}{elsewhere}"),))
