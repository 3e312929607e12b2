"""Seeded fights whose one wound is made of steps that meet one another in all the ways that a round knows."""

from random import Random

from critcore import Fight
from critcore.rules.load import from_data

RULES = {
    "id": "made-up",
    "inputs": {name: {"type": "number", "victim": True} for name in ("grit", "luck", "wounds")},
    "tests": {
        "grit": {"dice": "d4", "target": "grit"},
        "wits": {"dice": "d4", "target": "grit", "awake": True},
        "luck": {"dice": "d4", "target": "luck"},
    },
}
FLEE = {"effect": "flee", "until": "combat", "once": "flee"}
BLEED = {"effect": "bleeding", "amount": 1}


def hurt(amount):
    return {"effect": "wounds", "amount": amount}


def some_steps(random, depth, *, repeated=False):
    """Steps that meet one another in all the ways that a round knows."""

    def more(**options):
        return some_steps(random, depth - 1, **({"repeated": repeated} | options))

    def timed(kind, **keys):
        lasts = random.choice([{"for": "1 round"}, {"for": "d2 rounds"}, {"for": "15 seconds"}, {"until": "treated"}])
        return {"effect": kind, **lasts, **keys}

    leaves = [
        lambda: timed(random.choice(["down", "unconscious", "helpless", "parry-only", "deafened"])),
        lambda: timed(random.choice(["down", "disabled"]), part="leg"),
        lambda: timed("bleeding", amount=random.choice([1, "d2"])),
        lambda: timed("reduce", stats=["grit"], amount=1),
        lambda: timed("penalty-all", amount=1, once="pain"),
        lambda: timed("hampered", mark="weak"),
        lambda: {"effect": "hampered", "until": "risen"},
        lambda: FLEE,
        lambda: {"effect": "countdown", "for": "d2 rounds"},
        lambda: {"effect": "wounds", "amount": 1} if repeated else {"effect": "lost", "part": "leg"},
        lambda: {"effect": "lasting", "permanent": True, "starts": "recovered"},
        lambda: {"stop": True} if repeated else {"note": "It stings for [[d2]] days."},
        lambda: {"if": "d3 == 1", "then": [{"effect": "death"}]},
    ]
    forks = [
        lambda: {"test": random.choice(["grit", "wits", "luck"]), "pass": more(), "fail": more()},
        lambda: {"chance": 50, "then": more()},
        lambda: {"ask": "it is cold", "then": more()},
        lambda: {"recall": "weak", "then": more()},
        lambda: {"effect": random.choice(["down", "parry-only"]), "for": "1 round", "then": more()},
        lambda: {"effect": "hampered", "for": "1 round", random.choice(["time-up", "on-end"]): more()},
    ]
    if not repeated:
        test = {"test": random.choice(["grit", "wits", "luck"])}
        kind = random.choice([{"effect": "peril"}, {"effect": "unsteady"}, {"effect": "down", "upright": True}])
        forks += [lambda: kind | {"each-round": [test | {"fail": more(repeated=True)}]}] * 3
    return [random.choice(forks if depth and random.random() < 0.6 else leaves)() for _ in range(random.randint(1, 2))]


def made_up_fight(seed, steps=None, overflow=None):
    random = Random(seed)
    worse = [FLEE, {"effect": "unconscious", "for": "1 round"}]
    overflows = [
        {"if": "d3 <= excess - 1", "then": [{"effect": "death"}], "else": [random.choice(worse)]},
        {"test": random.choice(["grit", "wits", "luck"]), "fail": [random.choice([*worse, {"effect": "death"}])]},
    ]
    is_given = bool(steps)
    steps = steps or [BLEED] * random.randint(0, 1) + some_steps(random, 2) + some_steps(random, 1)
    data = RULES | {
        "fight": {
            "pool": "wounds",
            "overflow": [overflow or random.choice(overflows)],
            "bleeds-after": random.randint(0, 1),
        },
        "tables": {"hurt": {"dice": "d2", "rows": [{"range": "1-2", "title": "Hurt", "steps": steps}]}},
    }
    fight = Fight(from_data(data, "made-up"))
    fight.add("Hans", {"grit": 3, "wounds": 0 if is_given else random.choice([0, 0, 2])})
    fight.hit("Hans", seed=seed)
    for _ in range(0 if is_given else random.choice([0, 0, 2])):
        fight.end_round(seed=seed)
    return fight
