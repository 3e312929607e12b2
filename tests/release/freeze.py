"""Write `RELEASE.json.xz`: fights as a release saved them, what it showed of them, and its tables with seeded rolls.

Run `python freeze.py RELEASE` with that release's `critcore` on the path. Never write a file again with a later one.
"""

import json
import lzma
import sys

from scenes import HERE, SYSTEMS, contents, play, seeded, system_of

from critcore import Fight, System


def hit(table, row, **inputs):
    return "hit", "Hans", {"table": table, "row": row} | inputs, None, 1


# States that random fights seldom reach. Each is Hans's numbers and what befalls him.
SCRIPTS = {
    "wfrp1": {
        "hurt without Wounds": ({}, [("damage", "Hans", 5)]),
        "Wounds given after damage": ({}, [("damage", "Hans", 5), ("edit", "Hans", {"maximum": 8})]),
        "Wounds edited": ({"wounds": 8}, [("damage", "Hans", 11), ("edit", "Hans", {"wounds": 6})]),
        "dying": ({"wounds": 8}, [hit("sharp-head", 13)]),
        "dead of a countdown": ({"wounds": 8}, [hit("sharp-head", 13), *[("end_round", None, 1)] * 7]),
        "death cancelled": ({}, [hit("sharp-head", 14), ("cancel_death", "Hans")]),
        "maimed": ({"dex": 40}, [hit("sharp-arm", row, location="left-arm") for row in (11, 11, 12, 11)]),
        "eyes": ({"bs": 40}, [hit("sharp-head", 9)] * 3),
    },
    "wfrp4": {"timed condition": ({"wounds": 12}, [hit("head", 86), ("add_condition", "Hans", "prone")])},
    "torso": {"rested with a lung": ({"body": 20}, [hit("cutter-piercer", 1, damage=4), ("skip", 5, "seconds")])},
}


def fights(name):
    for number in range(6):
        fight = Fight(system_of(name))
        play(fight, name, f"{name} {number}", range(40))
        yield f"random {number}", fight
    for title, (stats, actions) in SCRIPTS.get(name, {}).items():
        fight = Fight(name)
        fight.add("Hans", stats)
        for method, *arguments in actions:
            getattr(fight, method)(*arguments)
        yield title, fight


def freeze(release):
    saved = {
        name: {title: {"file": fight.to_json(), "contents": contents(fight)} for title, fight in fights(name)}
        for name in (*SYSTEMS, "own")
    }
    tables = {name: {"data": (data := system_of(name).data), "seeded": seeded(System(data))} for name in SYSTEMS}
    (HERE / f"{release}.json.xz").write_bytes(lzma.compress(json.dumps({"fights": saved, "tables": tables}).encode()))


if __name__ == "__main__":
    freeze(sys.argv[1])
