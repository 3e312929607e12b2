"""What the roller asks for: a form, a roll, a shared result and the odds."""

import json
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from critcore import links
from critcore.bridge import shelf
from critcore.engine.play import resolve
from critcore.engine.supply import Supply
from critcore.errors import CritError
from critcore.prose.listing import system_data
from critcore.prose.plain import headline, outcome_text
from critcore.record import Json
from critcore.rules.catalog import built_in_ids
from critcore.rules.model import System

if TYPE_CHECKING:
    from critcore.engine.odds import OddsQuery

_SLICE = 250  # States to explore before a waiting roll gets its turn.


def result_view(outcome: Json, *, published: bool) -> Json:
    """An outcome with its title, its text and its link. `published` says whether its rows have pages."""
    try:
        link = links.encode(outcome)
    except CritError:
        link = None
    return {
        "outcome": outcome,
        "title": headline(outcome),
        "text": outcome_text(outcome),
        "link": link,
        "published": published,
    }


def form(system: str) -> Json:
    return system_data(shelf.find(system))


def roll(system: str, inputs: Json, dice: Json | None = None, seed: int | None = None, *, manual: bool = False) -> Json:
    outcome = resolve(shelf.find(system), inputs, Supply(dice, seed, manual=manual))
    return result_view(outcome, published=system not in shelf.own)


def shared(link: str) -> Json:
    outcome = links.decode(link)
    return result_view(outcome, published=outcome["system"] in built_in_ids())


@lru_cache(maxsize=2)
def _query(system: System, inputs: str) -> "OddsQuery":
    from critcore.engine.odds import OddsQuery

    return OddsQuery(system, json.loads(inputs))


def odds(system: str, inputs: Json, *, fresh: bool = False) -> Json | None:
    """One slice of work on the odds; None until they are ready. `fresh` forgets earlier work."""
    if fresh:
        _query.cache_clear()
    return _query(shelf.find(system), json.dumps(inputs, sort_keys=True)).work(_SLICE)


OPERATIONS: dict[str, Callable[..., Any]] = {"form": form, "roll": roll, "shared": shared, "odds": odds}
