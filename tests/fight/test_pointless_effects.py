"""What one wound makes pointless: effects on a lost limb, flight, and tests that the victim cannot take."""

import pytest

import critcore
from critcore import Fight
from critcore.rules.load import from_data


def on(fight, kind):
    return [(one.get("side"), one.get("part")) for one in fight.card["effects"] if one["kind"] == kind]


# Lost limbs


@pytest.mark.parametrize(("row", "dex"), [(12, 20), (13, 20), (14, 16)])
def test_a_useless_arm_costs_what_losing_it_at_that_joint_does(scrap, row, dex):
    useless, severed = scrap(dex=40), scrap(dex=40)
    useless.row("blunt-arm", row)
    useless.treat("Hans", result="fail")
    severed.row("sharp-arm", row)
    assert useless.scores["dex"] == severed.scores["dex"] == dex


@pytest.mark.parametrize(("row", "dex"), [(12, 20), (14, 16)])
@pytest.mark.parametrize("results", [["fail"], ["fail-badly"], ["fail", "fail-badly"], ["fail-badly", "fail"]])
def test_a_ruined_limb_has_no_weeks_of_healing_left_and_is_paid_for_once(scrap, row, dex, results):
    fight = scrap(dex=40)
    fight.row("blunt-arm", row)
    assert "disabled" in fight.kinds
    for result in results:
        fight.treat("Hans", result=result)
    assert [fight.kinds.count(kind) for kind in ("disabled", "lost", "lifelong", "bleeding")] == [0, 1, 1, 1]
    assert fight.scores["dex"] == dex


def test_a_bone_that_is_gone_cannot_set_crooked(scrap):
    fight = scrap()
    fight.row("blunt-arm", 9)
    fight.row("sharp-arm", 14)
    fight.treat("Hans", fight.card["injuries"][-1]["id"], "pass")
    fight.skip(13, "weeks", {"bone": 1})
    assert sorted(fight.kinds) == ["lifelong", "lost", "scale"]


@pytest.mark.parametrize("rows", [(11, 12, 13, 14), (14, 13, 12, 11), (12, 14, 14)])
def test_an_arm_lost_piece_by_piece_costs_no_more_than_at_once(scrap, rows):
    fight = scrap(dex=40)
    for row in rows:
        fight.row("sharp-arm", row)
    assert (on(fight, "lost"), on(fight, "disabled"), fight.scores["dex"]) == ([("left", "arm")], [], 16)


@pytest.mark.parametrize("table", ["sharp-leg", "teeth-claws-leg"])
def test_nor_does_a_leg(scrap, table):
    fight = scrap(m=8, i=40)
    for row in (7, 11, 12):
        fight.row(table, row)
    fight.row("sharp-leg", 13)
    assert (on(fight, "lost"), fight.scores["m"], fight.scores["i"]) == ([("left", "leg")], 4, 20)


def test_a_loss_spares_the_other_side_and_the_rest_of_the_limb(scrap):
    fight = scrap(dex=40)
    fight.row("blunt-arm", 11, {"location": "right-arm"})
    fight.row("blunt-arm", 11)
    fight.row("blunt-arm", 10)
    fight.row("sharp-arm", 12)
    assert on(fight, "disabled") == [("right", "hand"), ("left", "arm")]
    fight.row("sharp-arm", 12, {"location": "right-arm"})
    assert fight.scores["dex"] == 10


def test_limbs_of_unknown_side_are_not_taken_for_the_same(scrap):
    fight = scrap()
    fight.row("blunt-arm", 11, {"location": None})
    fight.row("sharp-arm", 12, {"location": None})
    assert "disabled" in fight.kinds


def test_fingers_go_a_few_at_a_time(scrap):
    fight = scrap(dex=40)
    for _ in range(2):
        fight.row("sharp-arm", 11, finger=1)
    assert fight.scores["dex"] == 30


def test_a_missile_goes_with_the_limb(scrap):
    fight = scrap()
    fight.row("arrows-leg", 8)
    fight.row("sharp-leg", 11)
    assert not {"treatment", "slowed"} & set(fight.kinds)


def test_a_severed_limb_is_no_longer_broken(scrap):
    fight = scrap("two-step")
    for effect in (4, 5):
        fight.hit("Hans", {"called": "left-arm", "damage-type": "slashing"}, {"effect": effect})
    assert sorted(fight.kinds) == ["bleeding", "lost"]
    fight.undo()
    assert sorted(fight.kinds) == ["bleeding", "disabled"]


# Flight

STARRED = {8: (3, 25), 9: (1, 65), 10: (3, 35), 11: (1, 75), 12: (2, 55), 13: (4, 35), 14: (3, 45)}


@pytest.mark.parametrize(
    ("weapon", "location", "told"),
    [
        ("sharp", "left-arm", {8, 9, 10, 11}),
        ("sharp", "head", {8}),
        ("blunt", "body", set()),
        ("arrows", "body", {8}),
        ("firearms", "left-leg", {8}),
        ("falling", None, {10, 12, 13}),
    ],
)
def test_a_star_tells_only_those_who_can_move_to_flee(weapon, location, told):
    def flees(level, chart):
        dice = {"chart": chart, "count": 1, "location": 20, "row": 2}  # A fall also bruises an arm.
        inputs = {"weapon": weapon, "level": level, "location": location}
        return any(one["kind"] == "reminder" for one in critcore.roll("wfrp1", inputs, dice, seed=1).effects)

    assert {row for row, cell in STARRED.items() if flees(*cell)} == told


@pytest.mark.parametrize(("table", "row"), [("sharp-body", 9), ("sharp-leg", 12), ("sharp-leg", 10)])
def test_blood_loss_does_not_put_the_fallen_to_flight(scrap, table, row):
    fight = scrap(wounds=0)
    fight.row(table, row)
    fight.rounds(2, chart=65)
    assert fight.card["fate"] == "alive"
    assert "flee" not in fight.kinds


def test_flight_outlasts_a_stumble_but_not_a_knockout(scrap):
    fight = scrap()
    fight.hit("Hans", {"weapon": "sharp", "mode": "sudden-death", "level": 1}, {"chart": 65})
    fight.row("sharp-body", 3)
    assert fight.card["fate"] == "fleeing"
    fight.row("sharp-head", 10)
    assert fight.card["fate"] == "alive"


def test_a_roll_and_its_odds_agree_on_flight():
    steps = [{"effect": "down", "for": "1 round"}, {"effect": "flee"}]
    system = from_data({"tables": {"t": {"dice": "d1", "rows": [{"range": 1, "title": "Off", "steps": steps}]}}}, "own")
    assert (critcore.roll(system).fate, critcore.odds(system).to_dict()["fate"]["fleeing"]["min"]) == ("fleeing", "1")


# Tests


def test_a_cracked_hip_calls_for_no_test_while_the_victim_is_down(scrap):
    fight = scrap(i=50)
    fight.row("teeth-claws-body", 8)
    fight.rounds(2, **{"i-test": 99, "rounds": 3})
    for _ in range(3):
        assert fight.kinds.count("prone") == 1
        fight.rounds(**{"i-test": 99})
    assert "prone" not in fight.kinds
    fight.rounds(**{"i-test": 99})
    assert "prone" in fight.kinds


@pytest.mark.parametrize(("table", "row"), [("teeth-claws-body", 8), ("sharp-body", 8), ("arrows-leg", 10)])
def test_nobody_tests_to_stay_up_or_get_up_while_another_wound_keeps_them_down(scrap, table, row):
    fight = scrap(wounds=50)
    fight.row(table, row, rounds=1, **{"dex-test": "pass"})
    fight.row("blunt-leg", 12, {"location": "right-leg"})
    fight.rounds(3)
    assert fight.asks == []
    fight.heal("Hans", fight.card["injuries"][-1]["id"])
    fight.rounds()
    assert fight.asks == ["i-test"]


def test_two_tests_to_get_up_do_not_wait_for_each_other(scrap):
    fight = scrap(wounds=50)
    for _ in range(2):
        fight.row("arrows-leg", 10, rounds=1, **{"dex-test": "pass"})
    fight.rounds(3)
    assert fight.asks == ["i-test", "i-test"]


def test_the_unconscious_neither_keep_their_feet_nor_hold_on(scrap):
    fight = scrap(i=100, dex=100)
    fight.row("sharp-head", 10)
    outcome = fight.row("sharp-leg", 5)
    assert {"down", "drop-all"} <= {one["kind"] for one in outcome.effects}
    assert not [die for die in outcome.dice if die["name"].endswith("-test")]


@pytest.mark.parametrize(("row", "asks"), [(10, ["i-test"]), (11, [])])
def test_nor_does_someone_whom_the_same_fall_knocks_out(row, asks):
    outcome = critcore.roll("wfrp1", {"table": "falling", "row": row}, {"count": 1, "location": 85, "row": 6})
    assert [asked["name"] for asked in outcome.pending] == asks


def test_the_unconscious_still_test_toughness():
    fight = Fight("wfrp1")
    fight.add("Hans")
    for table, row in (("sharp-head", 10), ("sharp-body", 12)):
        outcome = fight.hit("Hans", {"table": table, "row": row})
    assert [asked["name"] for asked in outcome.pending] == ["t-test"]
