"""Drive the interpreter through one roll, with random, typed-in or replayed dice."""

from collections import Counter
from collections.abc import Mapping
from typing import Any
from zlib import crc32

from critcore import limits
from critcore.engine.interpreter import advance, opening, start
from critcore.engine.outcome import OutcomeBuilder
from critcore.engine.state import Context, Request, State
from critcore.engine.supply import Supply
from critcore.errors import CritError
from critcore.record import Json
from critcore.rules.inputs import read_inputs, with_defaults
from critcore.rules.model import System


def resolve(system: System, inputs: Mapping[str, Any] | None, supply: Supply) -> Json:
    """One whole critical, as an outcome's data."""
    values = read_inputs(system, inputs)
    context = Context(system, with_defaults(system, values))
    return play(context, start(opening(context)), supply) | {"inputs": values, "unused": supply.unused()}


def play(context: Context, state: State, supply: Supply, prefix: str = "") -> Json:
    """Run a state to its end. `prefix` keeps the dice keys of several runs on one supply apart."""
    builder = OutcomeBuilder(context)
    seen: Counter[str] = Counter()
    for _ in range(limits.STEPS_PER_ROLL):
        if not state.stack:
            return builder.finish()
        result = advance(context, state)
        if not isinstance(result, Request):
            state, events = result
            builder.add(events)
        elif result.question == "input":
            state = state.give(builder.ask(result, result.name, state))
        else:
            if len(builder.dice) >= limits.DICE_PER_ROLL:
                break
            # A key depends on where the die is rolled, not on how many came before it.
            path = prefix + "|".join(block.steps[index].where for block, index, _ in state.stack)
            seen[path] += 1
            key = f"{result.name}@{crc32(f'{path}#{seen[path]}'.encode(errors='replace')):08x}"
            value = supply.take(result, key)
            if value is not None:
                builder.rolled(supply.used[-1], state)
            state = state.give(builder.ask(result, key, state) if value is None else value)
    raise CritError(
        f"{context.system.id}: the roll did not end within {limits.DICE_PER_ROLL:,} dice and "
        f"{limits.STEPS_PER_ROLL:,} steps. Its tables send each other on too often."
    )
