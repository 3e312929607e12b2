"""List the tests and kinds that a system must declare for the steps read from its rows."""

from collections.abc import Sequence

from critcore.reading.findings import quote
from critcore.reading.terms import grammar
from critcore.rules.steps import Apply
from critcore.values import Json

_POOL = "wounds"


def needs_of(effects: Sequence[Apply], tests: Json, pool: str, pools: Sequence[str]) -> Json:
    """Sections of a system's data. Those under "alone" are only for one that has no fight of its own.

    `pool` is the name that the user gave it, and `pools` are those that the words use, commonest first.
    """
    data, kinds = grammar().data, {step.effect for step in effects}
    counted = {step.name for step in effects if step.effect == "condition"}
    rolled = {name: test["title"] for name, test in tests.items() if "target" in test}
    usual = next(iter(pools), "Wounds" if rolled or "bleeding" in counted else "Hit points")
    alone: Json = {"fight": dict(data["fights"].get(usual, {}))} if effects else {}
    if pool or kinds & {"wounds", "bleeding", "damage-times"} or "bleeding" in counted:
        name = quote(pool) or usual
        long = name.lower() if name == usual != "Wounds" else name
        says = f"{{amount:{long[:-1]}/{long}}}" if name == usual else f"{{amount}} {name}"
        alone["inputs"] = {_POOL: data["inputs"]["pool"] | {"title": name, "long": long}}
        alone["effects"] = {"wounds": data["effects"]["wounds"] | {"says": f"loses {says}"}}
        alone["fight"] = alone.get("fight", {}) | {"pool": _POOL}
    if "damage-times" in kinds:
        alone["inputs"]["damage"] = dict(data["inputs"]["damage"])
        alone["fight"]["loses"] = "total"
        alone["damage"] = {"input": "damage"}
    return {
        "inputs": {name: data["inputs"]["tested"] | {"title": title} for name, title in rolled.items()},
        "tests": tests,
        "conditions": {name: dict(entry) for name, entry in data["conditions"].items() if name in counted},
        "effects": {name: dict(entry) for name, entry in data["effects"].items() if name in kinds - {"wounds"}},
        "alone": alone,
    }
