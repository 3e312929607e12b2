"""Wounds and Maximum, given, changed and cleared in any order around damage."""

from itertools import permutations

import pytest
from scenes import SYSTEMS

every_system = pytest.mark.parametrize("system", SYSTEMS)


def pool(fight):
    return fight.card["wounds"], fight.card["maximum"]


@every_system
def test_damage_counts_against_the_last_maximum_in_every_order(scrap, system):
    steps = [("damage", 2), ("damage", 3), ("maximum", 4), ("maximum", 80), ("maximum", None)]
    for order in permutations(steps):
        fight = scrap(system)
        for step, amount in (*order, ("maximum", 8)):
            fight.damage("Hans", amount) if step == "damage" else fight.edit("Hans", {"maximum": amount})
        assert (*pool(fight), fight.card["lost"]) == (3, 8, 5), order


@every_system
@pytest.mark.parametrize("key", ["maximum", "wounds"])
def test_clearing_a_number_keeps_the_damage(scrap, system, key):
    fight = scrap(system, wounds=8)
    fight.damage("Hans", 5)
    fight.edit("Hans", {key: ""})
    assert "5" in fight.aftermath()
    fight.edit("Hans", {"maximum": 10})
    assert pool(fight) == (5, 10)


@every_system
def test_wounds_that_were_typed_in_outlast_the_maximum(scrap, system):
    fight = scrap(system, wounds=8)
    fight.edit("Hans", {"wounds": 3})
    fight.edit("Hans", {"maximum": None})
    assert pool(fight) == (3, None)
    fight.edit("Hans", {"wounds": 2})
    assert pool(fight) == (2, None)
    fight.edit("Hans", {"maximum": 8})
    assert pool(fight) == (2, 8)
    fight.edit("Hans", {"wounds": None, "maximum": 9})
    assert pool(fight) == (3, 9)


@every_system
def test_what_is_left_after_damage_gives_the_maximum(scrap, system):
    fight = scrap(system)
    fight.damage("Hans", 5)
    fight.edit("Hans", {"wounds": 3})
    assert pool(fight) == (3, 8)


def test_a_pasted_profile_and_a_hits_numbers_count_earlier_damage(scrap):
    pasted, told, torso = scrap(), scrap(), scrap("torso")
    for fight in (pasted, told, torso):
        fight.damage("Hans", 5)
    pasted.edit("Hans", profile="T 3, W 8")
    told.hit("Hans", {"weapon": "sharp", "wounds": 3, "damage": 1})
    torso.hit("Hans", {"table": "cutter-piercer", "row": 61, "body": 8, "damage": 1}, seed=1)
    assert [pool(pasted), pool(told), pool(torso)] == [(3, 8), (2, 8), (2, 8)]


@pytest.mark.parametrize("stats", [{}, {"wounds": 2}])
def test_a_maximum_does_not_undo_a_critical_that_took_all_wounds(scrap, stats):
    fight = scrap(**stats)
    fight.row("sharp-head", 1, {"damage": 3})
    fight.edit("Hans", {"maximum": 8})
    assert pool(fight) == (0, 8)


@every_system
@pytest.mark.parametrize("mend", ["restore", "edit"])
def test_damage_that_was_mended_does_not_come_back(scrap, system, mend):
    fight = scrap(system, wounds=8)
    fight.damage("Hans", 11)
    fight.restore("Hans", 6) if mend == "restore" else fight.edit("Hans", {"wounds": 6})
    fight.edit("Hans", {"maximum": None})
    fight.edit("Hans", {"maximum": 10})
    assert pool(fight) == (8, 10)


@pytest.mark.parametrize("where", [{"location": "body"}, {"location": "left-leg"}, {"attack": 5}])
def test_a_wfrp4_blow_off_the_head_takes_its_wounds_and_says_which_critical_is_due(scrap, where):
    fight, table = scrap("wfrp4", wounds=5), "Leg" if "left-leg" in where.values() else "Body"
    fight.hit("Hans", {"damage": 7} | where)
    assert pool(fight) == (0, 5)
    for told in (" ".join(fight.log()[-1]["lines"]), " ".join(fight.wound["notes"]), fight.aftermath()):
        assert f"{table} critical wounds" in told
    fight.heal("Hans", fight.wound["id"])
    assert "critical" not in fight.aftermath()
