"""Turn the `dice` and `seed` of a call into a supply, and a missing die into `DieWanted`."""

from collections.abc import Iterator
from contextlib import contextmanager

from critcore.engine.supply import Lacking, Seed, Supply
from critcore.results import DieWanted
from critcore.text.outcome.die_prompt import wanted_die
from critcore.values import Given

Dice = Given | Supply


@contextmanager
def supplied(dice: Dice, seed: Seed) -> Iterator[Supply]:
    try:
        yield dice if isinstance(dice, Supply) else Supply(dice, seed)
    except Lacking as lacking:
        raise DieWanted(wanted_die(lacking)) from None
