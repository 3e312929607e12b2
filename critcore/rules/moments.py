"""The moments of a fight at which an effect can start, run steps or end. One vocabulary serves all three.

To add a moment, name it here and call `wounds.at_moment.reach` with it where it comes about. An ending in
`effects.toml` can then list it.
"""

from typing import Literal

Moment = Literal[
    "round-end",
    "hit",  # The victim survives a later critical.
    "fight-end",
    # These come for the effects of one wound.
    "treated",
    "treatment-failed",
    "treatment-botched",
    "healed",
    "recovered",  # Nothing is left of the wound that will pass.
    # These are states, which end an effect as soon as they hold.
    "risen",  # Nothing of the wound keeps the victim on the ground.
    "immobilised",  # The victim cannot move, and not just for some rounds.
    # These come for one effect as it ends, and so serve only triggers.
    "time-up",
    "ended",
    "ended-unset",  # Nobody has set the bone.
    "ended-untreated",
]

TRIGGER_KEYS: dict[str, Moment] = {
    "each-round": "round-end",
    "time-up": "time-up",
    "on-end": "ended",
    "on-hit": "hit",
    "if-untreated": "ended-untreated",
    "if-unset": "ended-unset",
    "pass": "treated",
    "fail": "treatment-failed",
    "fail-badly": "treatment-botched",
}
"""The keys under which table files, results and saved fights hold an effect's steps for a moment."""

TREATMENT_RESULTS: tuple[Moment, ...] = ("treated", "treatment-failed", "treatment-botched")
