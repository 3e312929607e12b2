"""The chance that someone in the open fight is dead in a few rounds, worked out a slice at a time."""

from typing import TypedDict

from critcore.bridge.session import Session
from critcore.chances.rounds.forecast_query import ForecastQuery
from critcore.text.fight.forecast_view import caveat, death_chance, is_unruled

_SLICE = 8  # Calls of the round's functions before a waiting tap gets its turn.
_KEPT = 8  # Combatants whose work is kept, finished or not.


class Death(TypedDict):
    rounds: int
    text: str


class Deaths(TypedDict):
    deaths: list[Death]
    caveat: str


def deaths(session: Session, name: str, rounds: list[int], *, fresh: bool = False) -> Deaths | None:
    """One slice of work; None until the chances are ready. It starts again if the fight has changed, or if `fresh`."""
    now, who = session.fight.scene.now, session.fight.scene.victim(name)
    about = now._replace(last_id=0, actions=0), now.system, who, rounds
    was, query = session.forecasts.pop(name, (None, None))  # One that is refused is not put back.
    if fresh or not query or was != about:
        query = ForecastQuery(now, who, rounds)
    forecasts = query.work(_SLICE)
    session.forecasts = dict([*session.forecasts.items(), (name, (about, query))][-_KEPT:])
    if not forecasts:
        return None
    chances = [Death(rounds=one.rounds, text=death_chance(one)) for one in forecasts]
    return {"deaths": [] if is_unruled(now, who, forecasts[-1]) else chances, "caveat": caveat(now, who, forecasts[-1])}


OPERATIONS = (deaths,)
