"""The chances of the rounds to come, against whole rounds and answers tried with every die and nothing left out."""

from fractions import Fraction
from functools import cache

import pytest
from made_up_wounds import BLEED, FLEE, made_up_fight

from critcore.engine.supply import Supply
from critcore.text.fight.forecast_view import fight_odds
from critcore.text.fight.log_lines import worded
from critcore.text.fight.status_view import question_view, status_view
from critcore.wounds.answers import answer
from critcore.wounds.rounds import end_round

FATES = ("alive", "fleeing", "dying", "dead")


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
