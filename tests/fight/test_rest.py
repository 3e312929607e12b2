"""What a rest ends, and what it leaves."""

import pytest

from critcore.rules.load import from_data

DRY = {"bleeding": 100, "infection": 100}


@pytest.mark.parametrize(("time", "unit", "is_over"), [(3, "rounds", False), (10, "minutes", True), (1, "days", True)])
def test_a_rest_ends_what_lasts_for_the_fight(scrap, time, unit, is_over):
    fight = scrap()
    fight.row("sharp-head", 8)  # −10 to attacks for the rest of the fight, and a scar.
    fight.skip(time, unit)
    assert ("penalty" not in fight.kinds, "lasting" in fight.kinds) == (is_over, True)


def test_a_pierced_lungs_twenty_seconds_run_only_while_the_fight_does(scrap):
    resting, fighting = (scrap("torso", body=20, constitution=10) for _ in range(2))
    for fight in (resting, fighting):
        fight.hit("Hans", {"table": "cutter-piercer", "row": 1, "damage": 2}, DRY, seed=1)
    assert not [line for line in resting.skip(1, "days") if "no stamina" in line]
    fighting.skip(20, "seconds")
    assert (resting.kinds, fighting.kinds) == (["scale"], ["scale", "exhausted"])
    fighting.skip(1, "days")
    assert fighting.kinds == ["scale"]


def test_a_flight_that_begins_during_a_rest_is_over_after_it(scrap):
    fight = scrap(wounds=0)
    fight.edit("Hans", side="foes")
    fight.row("arrows-arm", 11)
    lines = fight.skip(1, "hours", {"bleeding": [1] * 20, "chart": [65] * 20})
    assert any("flee" in line for line in lines)
    assert fight.card["fate"] == "alive"


def test_a_rest_ends_the_tests_to_get_up_though_initiative_is_not_known(scrap):
    fight = scrap()
    fight.row("sharp-body", 8)
    fight.skip(1, "days", seed=1)
    assert (fight.can["move"] != "no", fight.asks) == (True, [])


def test_a_rest_ends_a_stun_of_so_many_seconds_though_their_number_is_not_known(scrap):
    fight = scrap("torso")
    fight.hit("Hans", {"table": "cutter-piercer", "row": 61, "very-light": False}, DRY, seed=1)
    assert fight.kinds == ["stun"]
    fight.skip(1, "hours")
    assert fight.kinds == []


@pytest.mark.parametrize("is_next_fight", [False, True])
def test_a_late_answer_brings_nothing_back_from_a_fight_that_is_over(scrap, is_next_fight):
    step = {"test": "t", "fail": [{"effect": "slowed", "until": "combat"}, {"effect": "deafened"}]}
    data = {
        "tests": {"t": {}},
        "tables": {"t": {"dice": "d1", "rows": [{"range": 1, "title": "Hit", "steps": [step]}]}},
    }
    fight = scrap(from_data(data, "own"))
    fight.hit("Hans")
    if is_next_fight:
        fight = fight.next_fight()
    else:
        fight.skip(1, "days")
    fight.answer("Hans", "t-test", "fail")
    assert [one["kind"] for one in fight.status("Hans").effects] == ["deafened"]


def test_a_death_cancelled_after_a_rest_brings_nothing_back_from_the_fight(scrap):
    fight = scrap()
    fight.row("sharp-head", 8)
    fight.row("sharp-head", 14)
    fight.skip(1, "days")
    fight.cancel_death("Hans")
    assert fight.kinds == ["lasting"]
