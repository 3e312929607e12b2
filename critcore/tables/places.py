"""Which of a system's empty places an imported table is meant for."""

from collections.abc import Sequence

from critcore.rules.ids import plain_slug
from critcore.rules.system import System
from critcore.tables.table_draft import Draft


def place_named(system: System, words: str) -> str:
    """The one place that some words name, as "Leg Critical Wounds" and "legs.txt" name "leg"; or ""."""
    text = f"-{plain_slug(words)}-"
    named = [name for name in system.blanks if f"-{name}-" in text or f"-{name}s-" in text]
    return named[0] if len(named) == 1 else ""


def give_places(drafts: Sequence[Draft], system: System) -> None:
    """A table gets the id of the place that its title names, or else its file."""
    for draft in drafts:
        draft.id = place_named(system, draft.title) or place_named(system, draft.file) or draft.id
