"""Small models of the rule texts in icepool, which share nothing with the interpreter, against its odds."""

from fractions import Fraction

import pytest
from icepool import Die, d

import critcore

BASHER = d(100).map(lambda roll: 4 if roll <= 3 else 3 if roll <= 18 else 2 if roll <= 50 else 1 if roll <= 70 else 0)


def chances(odds, table):
    return {row["low"]: Fraction(row["chance"]) for row in odds.rows if row["table"] == table}


def exactly(entry):
    assert entry["min"] == entry["max"]
    return Fraction(entry["min"])


def test_ribs():
    def punctures(highest, lowest=1):
        return BASHER @ d(100).map(lambda roll: int(lowest <= roll <= highest)) > 0

    odds = critcore.odds("torso", {"weapon": "basher", "sex": "male"})
    heart, lung = punctures(2), punctures(15, 3)
    organs = chances(odds, "cutter-piercer")
    assert (organs[86], organs[1]) == (heart.probability(True), lung.probability(True))
    assert exactly(odds.bleeding) == (heart | (d(100) <= 10)).probability(True)
    sterile = (d(100).map(lambda roll: 76 <= roll <= 80) & (d(100) > 60)).probability(True)
    assert exactly(odds.permanent) == heart.probability(True) + sterile


def test_the_reroll():
    effect = d(6).map(lambda location: d(6) if location == 1 else d(6).reroll([6], depth="inf"))
    odds = critcore.odds("two-step")
    assert chances(odds, "effect") == {face: effect.probability(face) for face in range(1, 7)}
    assert exactly(odds.bleeding) == effect.map(lambda face: face in {1, 2, 4}).probability(True)


def test_a_test_with_a_known_target(homebrew):
    steps = [{"test": "grit", "modifier": -2, "fail": [{"effect": "peril"}], "fail-badly": [{"effect": "death"}]}]
    system = homebrew(steps, tests={"grit": {"dice": "3d6", "target": "grit", "badly": 4}})
    fate = (3 @ d(6)).map(lambda roll: "alive" if roll <= 9 else "dying" if roll <= 13 else "dead")
    odds = critcore.odds(system, {"grit": 11})
    assert all(exactly(odds.fate[name]) == fate.probability(name) for name in ("alive", "dying", "dead"))


@pytest.mark.parametrize(("low", "faces"), [(15, {6, 7, 8, 9, 13, 14, 15}), (10, {10, 11, 12}), (4, {4, 16})])
def test_roll_twice_within_the_remainder(low, faces):
    def within(depth, beyond):
        deeper = within(depth - 1, beyond) if depth else Die([beyond])
        return (3 @ d(6)).map(lambda roll: deeper | deeper if roll == 18 else roll in faces).simplify()

    odds = critcore.odds("hero", {"location": "arm", "armor": "no", "item": "no", "blunt": "no"})
    chance, remainder = chances(odds, "arm")[low], Fraction(odds.remainder)
    assert 0 < remainder < Fraction(1, 10**9)
    assert chance <= within(6, True).probability(True)
    assert within(6, False).probability(True) <= chance + remainder


@pytest.mark.parametrize(("falling", "places", "row"), [(7, d(3), d(10)), (10, d(6), 2 @ d(4)), (12, d(6), d(6) + 4)])
def test_the_further_criticals_of_a_fall(falling, places, row):
    location = Die({"head": 15, "right arm": 20, "left arm": 20, "body": 25, "right leg": 10, "left leg": 10})

    def one_more(struck):
        fresh = location.reroll(struck.split(","), depth="inf")
        return fresh.map(lambda place: ",".join(sorted([*filter(None, struck.split(",")), place])))

    by_count = [Die([""])]
    for _ in range(6):
        by_count.append(by_count[-1].map(one_more).simplify())
    struck = places.map(lambda count: by_count[count])
    odds = critcore.odds("wfrp1", {"table": "falling", "row": falling})
    for region in ("head", "arm", "body", "leg"):
        hits = struck.map(lambda names, region=region: names.count(region))
        for low, chance in chances(odds, f"blunt-{region}").items():
            assert chance == (hits @ row.map(lambda value, low=low: int(value == low)) > 0).probability(True)
