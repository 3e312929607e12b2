"""Hits on parts that are gone."""

import pytest
from scenes import frozen

from critcore import Fight


def said(outcome):
    rows = [f"{row['title']} {row['colour']}" for row in outcome.rows]
    return " ".join([*rows, *(line for section in outcome.sections for line in section["lines"])]).lower()


def lost(fight):
    return [(one.get("side"), one["part"], one.get("amount")) for one in fight.card["effects"] if one.get("severs")]


@pytest.mark.parametrize("first", [12, 13, 14])
@pytest.mark.parametrize(
    ("table", "row"),
    [("sharp-arm", 11), ("sharp-arm", 12), ("blunt-arm", 11), ("blunt-arm", 12), ("arrows-arm", 11)],
)
def test_a_hand_that_is_gone_loses_nothing_more(scrap, first, table, row):
    fight = scrap(dex=40)
    fight.row("sharp-arm", first)
    before = lost(fight), fight.scores
    outcome = fight.row(table, row)
    assert not [word for word in ("finger", "loses", "dexterity", "cannot use") if word in said(outcome)]
    assert "already" in said(outcome)
    assert (lost(fight), fight.scores) == before
    assert not [price for one in fight.card["injuries"] for price in (one["treatment"] or {}).get("prices", ())]


def test_a_stump_still_bleeds_and_the_other_hand_can_be_hurt(scrap):
    fight = scrap()
    fight.row("sharp-arm", 12)
    fight.row("sharp-arm", 12)
    fight.row("sharp-arm", 11, {"location": "right-arm"}, finger=2)
    assert (fight.kinds.count("bleeding"), lost(fight)) == (2, [("left", "hand", None), ("right", "fingers", 2)])


def test_a_useless_hand_can_still_be_cut_off_and_is_not_said_to_work_again(scrap):
    fight = scrap(dex=40)
    fight.row("blunt-arm", 12)
    fight.treat("Hans", result="fail")
    assert "loses the left hand" in " ".join(fight.row("sharp-arm", 12) and fight.log()[-1]["lines"])
    assert (lost(fight), fight.scores["dex"]) == ([("left", "hand", None)], 20)
    assert "can use" not in str(fight.log())


def test_a_hand_is_not_said_to_work_while_its_arm_does_not(scrap):
    fight = scrap()
    fight.row("sharp-arm", 11)
    fight.row("blunt-arm", 10)
    fight.treat("Hans", fight.wound["id"], "pass")
    assert "can use" not in str(fight.log())


def test_a_hand_has_five_fingers(scrap):
    fight = scrap(dex=60)
    words = [said(fight.row("sharp-arm", 11, finger=3)) for _ in range(3)]
    assert (lost(fight), fight.scores["dex"]) == ([("left", "fingers", 3), ("left", "fingers", 2)], 35)
    assert "2 fingers" in words[1]
    assert "10 points" in words[1]
    assert "no fingers to lose" in words[2]
    assert "dexterity" not in words[2]


@pytest.mark.parametrize("side", [1, 2])
def test_the_second_eye_to_go_is_the_other_one_and_there_is_no_third(scrap, side):
    fight = scrap(bs=70)
    for _ in range(3):
        outcome = fight.row("sharp-head", 9, side=side)
    assert (sorted(lost(fight)), fight.scores["bs"]) == ([("left", "eye", None), ("right", "eye", None)], 30)
    assert "no eye to lose" in said(outcome)
    assert Fight.from_json(fight.to_json()).aftermath() == fight.aftermath()


def test_a_severed_limb_is_not_severed_or_broken_again(scrap):
    fight = scrap("two-step")
    for effect in (5, 5, 4):
        outcome = fight.hit("Hans", {"called": "left-leg", "damage-type": "slashing"}, {"effect": effect})
    assert lost(fight) == [("left", "leg", None)]
    assert "broken" not in said(outcome)


@pytest.mark.parametrize("release", ["e1374cb", "17c1769"])
def test_a_limb_lost_in_an_older_saved_fight_is_gone_too(release):
    fights = [Fight.from_json(one["file"]) for one in frozen(release)["fights"]["wfrp1"].values()]
    cards = [fight.status(name) for fight in fights for name in fight.names]
    losses = [one for card in cards for one in card.effects if one["kind"] == "lost"]
    assert losses
    assert all(one.get("severs") for one in losses)


@pytest.mark.parametrize(("row", "part", "most"), [(86, "ear", 2), (91, "eye", 2), (94, "nose", 1), (97, "tongue", 1)])
def test_wfrp4_amputates_no_more_than_a_head_has(scrap, row, part, most):
    fight = scrap("wfrp4")
    for _ in range(most + 1):
        outcome = fight.row("head", row)
    assert [one[1] for one in lost(fight)].count(part) == most
    assert f"no {part} to lose" in said(outcome)


def test_teeth_go_until_there_are_none_and_a_tongue_takes_its_own(scrap):
    fight = scrap("wfrp4")
    for _ in range(5):
        fight.row("head", 81, teeth=10)
    assert [one[2] for one in lost(fight)] == [10, 10, 10, 2]
    other = scrap("wfrp4")
    other.row("head", 86)
    assert "7 teeth" in said(other.row("head", 97, teeth=7))


def test_nothing_is_dropped_from_a_hand_that_is_gone_and_no_lost_ankle_is_mended(scrap):
    fight = scrap()
    fight.row("sharp-arm", 12)
    fight.row("sharp-leg", 11)
    assert "drop" not in said(fight.row("sharp-arm", 2)) + said(fight.row("sharp-arm", 14))
    assert "ankle" not in said(fight.row("firearms-leg", 12))


@pytest.mark.parametrize(
    ("system", "table", "row", "part"),
    [("wfrp1", "sharp-head", 9, "eye"), ("wfrp1", "sharp-arm", 11, "finger"), ("wfrp4", "head", 86, "ear")],
)
def test_a_line_names_the_part_that_is_lost(scrap, system, table, row, part):
    fight = scrap(system)
    fight.row(table, row)
    fight.heal("Hans", fight.wound["id"])
    line = " ".join(sign["text"] for sign in fight.card["line"])
    assert part in line
    assert "permanent harm" not in line
