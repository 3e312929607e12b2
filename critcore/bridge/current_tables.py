"""Which of this browser's systems a fight's later hits use: its table as mended, or its system with house rules."""

from collections.abc import Sequence

from critcore.bridge.session import Session
from critcore.catalog import is_built_in
from critcore.fight.scene import Scene, as_saved
from critcore.rules.system import System

Sets = list[str] | None
"""The keys of the sets that the page lists. The session also holds previews, and sets that have been deleted."""


def follow(session: Session, scene: Scene, sets: Sets) -> str:
    """Bring a fight up to date. Gives the key of the system that it follows, or "" if it goes by its own copy."""
    setup = scene.setup
    if setup.rules:
        key = _mended(session, scene, [setup.source] if sets is None else sets)
    else:
        key = "" if setup.carried and is_built_in(session.system(setup.system)) else setup.system
    scene.follow(session.system(key) if key else scene.carried)
    return key


def carry(session: Session, scene: Scene) -> None:
    """A fight from a file keeps the house rules that it was last played by, wherever there are no others."""
    if not scene.setup.rules:
        played = scene.kept(scene.played)
        is_foreign = played and played != as_saved(session.system(scene.setup.system))
        scene.setup = scene.setup._replace(carried=played if is_foreign else None)


def _mended(session: Session, scene: Scene, sets: Sequence[str]) -> str:
    """The set that the fight began with, or else one that has been pasted again under its name.

    A stranger's set may have that name too, so half of the rows must agree, unless the fight never noted its set.
    """
    source, present = scene.setup.source, {key: session.own[key] for key in sets if key in session.own}
    if source in present:
        return source
    kept = scene.rules(scene.played)
    kin = {key: one for key, one in present.items() if kept.name == one.name or kept.id == one.id}
    rows = _words(kept) if kin else set()
    shares = {key: len(rows & (own := _words(one))) / min(len(rows), len(own)) for key, one in kin.items()}
    fit = [key for key, one in kin.items() if shares[key] >= 0.5 or (not source and kept.name == one.name)]
    return max(fit, key=lambda key: (shares[key], kin[key].name == kept.name), default="")


def _words(system: System) -> set[tuple[str, ...]]:
    return {
        (row.title, row.colour, *(step["note"] for step in row.block.data if "note" in step)) for row in system.rows()
    }
