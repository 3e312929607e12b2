"""Exploding and open-ended dice: rolled, typed in, revised, and counted against icepool."""

from collections import Counter
from fractions import Fraction

import icepool
import pytest

import critcore
from critcore import CritError
from critcore.bridge import rolls
from critcore.bridge.session import Session
from critcore.dice.arithmetic import evaluate
from critcore.dice.formula import parse
from critcore.rules.load import from_data
from critcore.text.rules.reference import reference_table

SWING = [(-26, -26), (-25, 50), (51, 100), (101, 175), (176, 176)]
DEATH = [{"effect": "death"}]


def system_of(dice, ranges, steps=None, **more):
    """One table. `steps` are by the low end of their row."""
    rows = [{"range": [low, high], "title": f"From {low}", "steps": (steps or {}).get(low, [])} for low, high in ranges]
    return from_data(
        {"id": "open", "tables": {"swing": {"title": "Swing", "dice": dice, "rows": rows}}, **more}, "open.toml"
    )


def landed(system, *throws, **inputs):
    outcome = critcore.roll(system, inputs, {"roll": list(throws)}, seed=1).to_dict()
    assert not outcome["unused"]
    return outcome["rows"][0]["low"], [die["value"] for die in outcome["dice"]]


def model(dice, depth=14):
    """Chains of `depth` throws reach past every table here, so cutting them there changes no row's chance."""
    upwards = icepool.d100.explode(range(96, 101), depth=depth)
    return {
        "d6!": lambda: icepool.d6.explode(depth=depth),
        "3d4!": lambda: 3 @ icepool.d4.explode(depth=depth),
        "d10!>9": lambda: icepool.d10.explode([9, 10], depth=depth),
        "2d6!-3": lambda: 2 @ icepool.d6.explode(depth=depth) - 3,
        "d100!": lambda: icepool.d100.explode(depth=depth),
        "d100!>96": lambda: upwards,
        "d100oe": lambda: icepool.d100.map(
            lambda face: face - upwards if face <= 5 else face + upwards if face >= 96 else face
        ),
    }[dice]()


@pytest.mark.parametrize("modifier", [0, 7, -30])
@pytest.mark.parametrize(
    ("dice", "ranges"),
    [
        ("d6!", [(1, 3), (4, 6), (7, 7), (8, 19), (20, 20)]),
        ("3d4!", [(3, 7), (8, 12), (13, 21), (22, 22)]),
        ("d10!>9", [(1, 8), (9, 11), (12, 30), (31, 31)]),
        ("2d6!-3", [(-1, 4), (5, 9), (10, 25)]),
        ("d100!", [(1, 99), (100, 150), (151, 300), (301, 301)]),
        ("d100!>96", [(1, 95), (96, 100), (101, 250), (251, 251)]),
        ("d100oe", SWING),
    ],
)
def test_end_rows_take_the_whole_tail_so_the_odds_are_exact(dice, ranges, modifier):
    system = system_of(dice, ranges)
    totals = (model(dice) + modifier).clip(ranges[0][0], ranges[-1][1])
    expected = [totals.probability("<=", high) - totals.probability("<", low) for low, high in ranges]
    odds = critcore.odds(system, {"modifier": modifier}).to_dict()
    assert [Fraction(row["chance"]) for row in odds["rows"]] == expected
    assert odds["remainder"] == "0"
    assert "billion" not in odds["about"]
    if not modifier:
        assert [Fraction(row["lands"]) for row in odds["rows"]] == expected
        sheet = reference_table(system, system.table("swing"))
        assert [row["chances"][0][1] for row in sheet["rows"]] == [row["text"] for row in odds["rows"]]


def test_a_row_beyond_the_longest_chain_leaves_a_stated_remainder():
    odds = critcore.odds(system_of("d6!", [(1, 12), (13, 600), (601, 601)], {601: DEATH})).to_dict()
    remainder = Fraction(odds["remainder"])
    assert 0 < remainder < Fraction(1, 10**9)
    assert Fraction(odds["rows"][0]["chance"]) == Fraction(35, 36)
    assert sum(Fraction(row["chance"]) for row in odds["rows"]) + remainder == 1
    assert Fraction(odds["fate"]["dead"]["min"]) <= Fraction(1, 6**100) <= Fraction(odds["fate"]["dead"]["max"])
    assert "one chance in a billion" in odds["about"]


def test_exploding_dice_in_a_condition_are_counted_to_a_remainder():
    system = system_of("d1", [(1, 1)], {1: [{"if": "d6! + d4 > 14", "then": DEATH}]})
    dead = critcore.odds(system).to_dict()["fate"]["dead"]
    assert Fraction(dead["min"]) <= (model("d6!") + icepool.d4).probability(">", 14) <= Fraction(dead["max"])
    assert Fraction(dead["max"]) - Fraction(dead["min"]) < Fraction(1, 10**9)


def test_an_open_ended_test_is_rolled_and_counted():
    tests = {"resist": {"dice": "d100oe", "target": "120", "high": True}}
    system = system_of("d1", [(1, 1)], {1: [{"test": "resist", "fail": DEATH}]}, tests=tests)
    fates = [critcore.roll(system, {}, {"resist-test": given}).fate for given in ([96, 24], [96, 23], ["pass"])]
    assert fates == ["alive", "dead", "alive"]
    odds = critcore.odds(system).to_dict()
    assert (Fraction(odds["fate"]["dead"]["min"]), odds["remainder"]) == (model("d100oe").probability("<", 120), "0")


@pytest.mark.parametrize(
    ("throws", "low", "dice"),
    [
        ([6], -25, [6]),
        ([95], 51, [95]),
        ([96, 5], 101, [96, 5]),
        (["00", 96, 1], 176, [100, 96, 1]),
        ([5, 30], -25, [5, 30]),
        ([5, 31], -26, [5, 31]),
        ([1, 97, 3], -26, [1, 97, 3]),
        (["97+40"], 101, [97, 40]),
        (["97 98", 2], 176, [97, 98, 2]),
        (["4−60"], -26, [4, 60]),
        (["70+3"], 51, [73]),
        ([137], 101, [137]),
        (["−40"], -26, [-40]),
        ([5000], 176, [5000]),
    ],
)
def test_an_open_ended_roll_takes_each_throw_or_the_total(throws, low, dice):
    assert landed(system_of("d100oe", SWING), *throws) == (low, dice)


def test_the_modifier_is_added_to_the_total_and_opens_no_throw():
    assert landed(system_of("d100oe", SWING), 90, modifier=10) == (51, [90])
    assert landed(system_of("d100oe", SWING), 97, 60, modifier=20) == (176, [97, 60])


def test_several_exploding_dice_take_their_faces_or_the_total():
    system = system_of("2d6!", [(2, 9), (10, 14), (15, 15)])
    assert landed(system, 9) == (2, [9])
    assert landed(system, "4+5") == (2, [9])
    assert landed(system, "6+3", 2) == (10, ["6+3", 2])
    assert landed(system, "6 6 1 6 2") == (15, ["6+6", 1, 6, 2])


@pytest.mark.parametrize(
    ("dice", "typed"),
    [("d6!", 12), ("d6!", 0), ("d6!", "5+2"), ("d6!", "6+7"), ("d100oe", "97-40"), ("2d6!", 1), ("d6!", "six")],
)
def test_what_the_dice_cannot_show_is_refused(dice, typed):
    with pytest.raises(CritError, match=f"die is {dice}, which cannot show"):
        landed(system_of(dice, [(1, 50)]), typed)


def test_random_rolls_follow_the_odds_and_replay_from_their_dice():
    system = system_of("2d4!", [(2, 4), (5, 8), (9, 9)])
    outcomes = [critcore.roll(system, seed=seed).to_dict() for seed in range(1500)]
    counts = Counter(outcome["rows"][0]["low"] for outcome in outcomes)
    totals = 2 @ icepool.d4.explode(depth=6)
    assert counts[2] / 1500 == pytest.approx(totals.probability("<=", 4), abs=0.04)
    assert counts[9] / 1500 == pytest.approx(totals.probability(">=", 9), abs=0.04)
    for outcome in outcomes[:100]:
        thrown = [die["value"] for die in outcome["dice"]]
        assert landed(system, *thrown) == (outcome["rows"][0]["low"], thrown)


def test_rerolls_pass_over_the_tail_of_a_row_that_has_been_had():
    procedure = [{"roll": "swing", "times": 3, "distinct": True}]
    system = system_of("d6!", [(1, 3), (4, 4)], procedure=procedure)
    outcome = critcore.roll(system, {}, {"roll": [6, 2, 6, 6, 1, 2]}).to_dict()
    assert [row["low"] for row in outcome["rows"]] == [4, 1]
    assert [row["chance"] for row in critcore.odds(system).to_dict()["rows"]] == ["1", "1"]


def test_own_dice_are_asked_for_throw_by_throw_and_can_be_changed_and_shared():
    session = Session()
    session.own["my:swing"] = system_of("d100oe", SWING)
    first = rolls.roll(session, "my:swing", {}, manual=True)["want"]
    assert (first["dice"], first["signs"]) == ("d100oe", "+−")
    second = rolls.roll(session, "my:swing", {}, {first["key"]: "02"}, manual=True)["want"]
    assert (second["dice"], second["label"]) == ("d100", "Swing, subtracted")
    result = rolls.roll(session, "my:swing", {}, {first["key"]: "02", second["key"]: 80}, manual=True)
    assert result["outcome"]["trace"][-1]["text"] == "−78 on “Swing” gives From -26."
    assert rolls.shared(session, result["link"], "my:swing")["outcome"] == result["outcome"]

    def revised(dice):
        outcome = rolls.roll(session, "my:swing", {}, dice, kept=result["roll"]["dice"], manual=True)["outcome"]
        return outcome["rows"][0]["low"], [die["value"] for die in outcome["dice"]]

    assert revised({first["key"]: 99}) == (176, [99, 80])
    assert revised({first["key"]: 60}) == (51, [60])
    assert revised({first["key"]: "99+5"}) == (101, [99, 5])
    assert revised({second["key"]: 10}) == (-25, [2, 10])


def test_a_saved_fight_keeps_exploding_bleeding_and_the_throws_of_an_open_question():
    steps = [{"effect": "bleeding", "amount": "d4!"}, {"if": "d6! > grit", "then": DEATH}]
    inputs = {"grit": {"victim": True}, "hits": {"victim": True}}
    system = system_of("d1", [(1, 1)], {1: steps}, inputs=inputs, fight={"pool": "hits"})
    fight = critcore.Fight(system)
    fight.add("Ulla", {"hits": 30})
    fight.hit("Ulla", {}, {"check": [6, 3]})
    fight = critcore.Fight.from_json(fight.to_json())
    fight.end_round({"bleeding": [4, 4, 1]})
    assert fight.status("Ulla").wounds == 21
    fight.answer("Ulla", "grit", 9)
    assert fight.status("Ulla").fate == "alive"
    fight.undo()
    fight.answer("Ulla", "grit", 8)
    assert fight.status("Ulla").fate == "dead"


def test_not_equal_is_still_a_comparison():
    assert [evaluate(parse(text), rolled=[3]) for text in ("d6!=3", "d6 != 4", "d6!==3")] == [False, True, True]
    assert [parse(text).is_open for text in ("d6!=3", "d6!==3", "D100OE")] == [False, True, True]


@pytest.mark.parametrize(
    ("dice", "cause"),
    [("d1!", "2 to 1,000 sides"), ("d66!", "no d66"), ("d5000!", "1,000"), ("d20oe", "d20!"), ("d6!>2", "4 to 6")],
)
def test_dice_that_would_hardly_stop_are_refused(dice, cause):
    with pytest.raises(CritError, match=cause):
        parse(dice)


def test_an_endless_chain_stops_at_the_limit_of_dice():
    with pytest.raises(CritError, match="1,000 dice"):
        landed(system_of("d6!", [(1, 9)]), *[6] * 2000)
