"""Fill Python's caches before the browser takes its memory snapshot, so that a restored page starts warm."""

from contextlib import suppress

from critcore.bridge import rolls
from critcore.bridge.session import Session
from critcore.catalog import systems
from critcore.errors import CritError
from critcore.rules.system import System
from critcore.views import Inputs


def sample_inputs(system: System) -> Inputs:
    """The least that a roll needs, each with its first option or a small number."""
    fields = rolls.form(Session(), system.id)["inputs"]
    needed = system.needs[0] if system.needs else ()
    return {
        field["name"]: field["options"][0][0] if field["options"] else max(field.get("min", 1), 1)
        for field in fields
        if field.get("required") or field["name"] in needed
    }


def rehearse() -> None:
    """Roll on each of the site's systems and begin its odds, at a session that is then thrown away."""
    session = Session()
    for system in systems():
        inputs = sample_inputs(system)
        with suppress(CritError):  # A publisher's own tables may want more.
            rolls.roll(session, system.id, inputs, seed=0)
            rolls.odds(session, system.id, inputs)
