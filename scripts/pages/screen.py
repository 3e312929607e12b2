"""A system's sheet for the game master's screen, and its address."""

from critcore.rules.system import System
from critcore.text.sheet.layout import screen_leaves

__all__ = ["screen_folder", "screen_leaves"]


def screen_folder(system: System) -> str:
    """A table that is itself called "screen" keeps its address."""
    return "screen_" if "screen" in system.tables else "screen"
