"""Run steps for a victim, with their numbers and their wounds counted. `applying` then keeps what came of it."""

from typing import NamedTuple

from critcore.engine.effects import Effect
from critcore.engine.interpreter import start
from critcore.engine.play import play
from critcore.engine.replay import Replay
from critcore.engine.resolution import Resolution
from critcore.engine.state import Context, Scope, State
from critcore.engine.supply import Supply
from critcore.rules.steps import Block
from critcore.values import NO_VALUES, Inputs
from critcore.wounds import lost_parts
from critcore.wounds.stats import roll_context
from critcore.wounds.victim import Now, Origin, Victim


class StepsRoll(NamedTuple):
    """A roll of some steps on what is left of a victim's body."""

    context: Context
    state: State
    losses: tuple[Effect, ...] = ()
    wound: int | None = None
    price: int = 0
    owner: int = 0  # The victim's id, where one action may roll for several. It keeps their dice's keys apart.

    def throw(self, supply: Supply) -> Resolution:
        prefix = f"{self.owner}/{len(supply.used)}/" if self.owner else ""
        resolution = play(self.context, self.state, supply, prefix)
        if not self.losses:
            return resolution
        if (dice := lost_parts.to_the_other_side(resolution, self.losses)) != resolution.dice:
            resolution = play(self.context, self.state, Replay(dice, supply), prefix)
        return lost_parts.without_lost_parts(resolution, self.losses, self.wound, self.price)


def steps_roll(
    now: Now, victim: Victim, steps: Block, scope: Scope, origin: Origin, inputs: Inputs = NO_VALUES
) -> StepsRoll:
    """The roll of steps that have travelled with an effect or a question."""
    context = roll_context(now, victim, now.rules(origin.rules), inputs, str(origin.wound), origin.since)
    losses = lost_parts.losses_of(victim)
    return StepsRoll(context, start(steps, scope), losses, origin.wound, origin.price, victim.profile.id)
