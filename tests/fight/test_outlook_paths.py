"""The chances of the rounds to come, against whole rounds and answers tried with every die and nothing left out."""

from fractions import Fraction
from functools import cache
from random import Random

import pytest

from critcore import Fight
from critcore.engine.supply import Supply
from critcore.rules.load import from_data
from critcore.text.fight.forecast_view import fight_odds
from critcore.text.fight.log_lines import worded
from critcore.text.fight.status_view import question_view, status_view
from critcore.wounds.answers import answer
from critcore.wounds.rounds import end_round

FATES = ("alive", "fleeing", "dying", "dead")
FLEE = {"effect": "flee", "until": "combat", "once": "flee"}
BLEED = {"effect": "bleeding", "amount": 1}


class Wanted(Exception):  # noqa: N818
    pass


class Faces(Supply):
    def __init__(self, faces):
        super().__init__()
        self.faces = list(faces)

    def take(self, request, key, at):
        if request.question:
            return None
        if not self.faces:
            raise Wanted(request)
        return self.accept(request, key, self.faces.pop(0))


def every_way(call, faces=()):
    try:
        yield Fraction(1), call(Faces(faces))
    except Wanted as wanted:
        (request,) = wanted.args
        cases = request.cases() if request.cases else [(ways, face) for face, ways in request.dice.weights().items()]
        for ways, face in cases:
            share = Fraction(ways, sum(ways for ways, _ in cases))
            yield from ((share * chance, done) for chance, done in every_way(call, (*faces, face)))


def tried(now, victim, rounds):
    """The least and the most for each fate, for bleeding and for permanent harm."""

    def mean(call, left):
        total = [(0, 0)] * 6
        for chance, done in every_way(call):
            who = done.victims[0]
            kept = {part: tuple(map(worded, getattr(who, part))) for part in ("injuries", "effects", "questions")}
            spans = after(done.now, who._replace(**kept), left)
            total = [(a + chance * low, b + chance * high) for (a, b), (low, high) in zip(total, spans, strict=True)]
        return total

    @cache
    def after(now, who, left):
        if who.asked:
            asked = who.asked[0]
            values = [option["value"] for option in question_view(asked)["options"]]
            means = [mean(lambda dice, value=value: answer(now, who, dice, asked, value), left) for value in values]
            return [(min(low for low, _ in each), max(high for _, high in each)) for each in zip(*means, strict=True)]
        if left and not who.deaths:
            return mean(lambda dice: end_round(now, [who], dice), left - 1)
        fate = status_view(now, who)["fate"]
        bleeds = fate != "dead" and any(one.traits.bleeds and one.timer for one in who.effects)
        facts = [*(fate == one for one in FATES), bleeds, any(one.traits.permanent for one in who.effects)]
        return [(int(fact), int(fact)) for fact in facts]

    return after(now, victim, rounds)


def assert_same(fight, rounds):
    state = fight.scene.now, fight.scene.victim("Hans")
    odds = fight_odds(*state, rounds)
    spans = [*(odds["fate"][fate] for fate in FATES), odds["bleeding"], odds["permanent"]]
    assert [(Fraction(span["min"]), Fraction(span["max"])) for span in spans] == tried(*state, rounds)
    assert odds["remainder"] == "0"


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
    data = {
        "id": "made-up",
        "inputs": {name: {"type": "number", "victim": True} for name in ("grit", "luck", "wounds")},
        "tests": {
            "grit": {"dice": "d4", "target": "grit"},
            "wits": {"dice": "d4", "target": "grit", "awake": True},
            "luck": {"dice": "d4", "target": "luck"},
        },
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


@pytest.mark.parametrize("kind", ["down", "unconscious", "helpless", "deafened"])
@pytest.mark.parametrize("lasts", ["d3 rounds", "d3 * 8 seconds"])
@pytest.mark.parametrize("overflow", [{"chance": 30, "then": [FLEE]}, {"test": "wits", "fail": [{"effect": "death"}]}])
def test_how_long_someone_is_down_decides_flight_and_tests(kind, lasts, overflow):
    fits = {"test": "grit", "fail": [{"effect": kind, "for": lasts}, {"stop": True}]}
    assert_same(made_up_fight(0, [BLEED, {"effect": "hampered", "each-round": [fits]}], overflow), 4)


@pytest.mark.parametrize("rounds", [1, 2, 3, 4])
def test_an_effect_that_only_holds_up_a_recovery(rounds):
    sequel = {"effect": "hampered", "for": "1 round", "on-end": [{"effect": "deafened", "for": "d3 rounds"}]}
    assert_same(made_up_fight(0, [sequel, {"effect": "peril", "starts": "recovered"}]), rounds)


@pytest.mark.parametrize("seed", range(40))
def test_made_up_wounds(seed):
    assert_same(made_up_fight(seed), 3)


@pytest.mark.parametrize(
    ("table", "row", "stats", "rounds"),
    [
        ("sharp-body", 8, {"i": 40}, 6),
        ("fire", 11, {"t": 4, "cl": 30}, 3),
        ("fire", 6, {}, 3),
        ("falling", 10, {"i": 40}, 2),
    ],
)
def test_built_in_wounds(scrap, table, row, stats, rounds):
    fight = scrap(**stats)
    fight.row(table, row, {"cause": "fire"})
    assert_same(fight, rounds)
