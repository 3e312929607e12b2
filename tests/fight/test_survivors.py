"""Cancelled deaths, what the aftermath must not leave out, and who can treat a wound."""

from pathlib import Path

import pytest

from critcore import CritError, Fight


def cloven(scrap, wounds=1, **stats):
    fight = scrap(**stats)
    for _ in range(wounds):
        fight.row("sharp-head", 13, rounds=1)
    fight.rounds(2)
    assert fight.card["fate"] == "dead"
    return fight


@pytest.mark.parametrize(("die", "skill"), [(20, 45), (21, 25)])
def test_a_fate_point_leaves_the_test_for_a_survivor(scrap, die, skill):
    fight = Fight.from_json(cloven(scrap, t=4, ws=45).to_json())
    fight.cancel_death("Hans", {"t-test": die, "brain-damage": 2})  # Toughness 4 × 10 − 20.
    assert (fight.status("Hans").fate, fight.status("Hans").characteristics["ws"]) == ("alive", skill)


@pytest.mark.parametrize("wounds", [1, 2])
def test_that_test_comes_once_for_each_wound_and_only_to_the_living(scrap, wounds):
    fight = cloven(scrap, wounds)
    assert fight.asks == []
    fight.cancel_death("Hans")
    for injury in fight.card["injuries"]:
        fight.treat("Hans", injury["id"], "pass")
    fight.rounds(3)
    assert (fight.asks, fight.card["fate"]) == (["t-test"] * wounds, "alive")
    assert fight.aftermath().count("Fate Point") == 1


def test_what_ran_out_in_the_round_of_a_death_does_not_come_back(scrap):
    fight = scrap()
    fight.row("sharp-head", 1)
    fight.row("sharp-head", 12, rounds=1)
    fight.rounds(2)
    fight.cancel_death("Hans")
    assert "parry-only" not in fight.kinds


def test_the_aftermath_counts_this_fights_fate_points(scrap):
    fight, told = scrap(), []
    for _ in range(2):
        fight.row("sharp-head", 14)
        fight.cancel_death("Hans")
        told += [line for line in fight.aftermath().splitlines() if "Fate" in line]
    assert told == ["- Cheated death, and spent 1 Fate Point.", "- Cheated death twice, and spent 2 Fate Points."]
    assert "Fate" not in fight.next_fight().aftermath()


def test_a_fight_of_format_3_opens_with_its_fate_point_its_waiting_test_and_its_unset_bone():
    fight = Fight.from_json((Path(__file__).parent / "format-3.json").read_bytes())
    fight.cancel_death("Hans")
    assert [asked["name"] for asked in fight.status("Hans").pending] == ["t-test"]
    assert "Cheated death twice" in fight.aftermath()
    assert fight.status("Hans").injuries[0]["treatment"]["sets_bone"]


@pytest.mark.parametrize(
    ("system", "table", "row", "words"),
    [
        ("wfrp1", "sharp-head", 11, "test Toughness"),  # On waking.
        ("wfrp1", "sharp-head", 13, "Toughness at −20"),  # If saved.
        ("wfrp1", "blunt-arm", 9, "crooked"),
        ("wfrp1", "sharp-body", 11, "each round"),
        ("wfrp4", "head", 76, "Endurance at +20"),  # On another critical.
    ],
)
def test_the_aftermath_has_what_a_wound_will_still_bring(scrap, system, table, row, words):
    fight = scrap(system)
    fight.row(table, row)
    assert words in fight.aftermath()
    fight.heal("Hans", fight.wound["id"])
    assert words not in fight.aftermath().partition("Still open")[0]


def test_the_aftermath_has_a_lasting_wounds_remarks_and_a_pool_without_a_maximum(scrap):
    fight = scrap()
    fight.row("sharp-arm", 11)
    assert "manual skills" in fight.aftermath()
    assert "- 0 Wounds left." in fight.aftermath()


def may_heal(fight):
    fight.add("Anna")
    fight.hit(
        "Anna", {"table": "head", "row": 56} if "wfrp4" in fight.to_json() else {"table": "sharp-body", "row": 13}
    )
    try:
        return fight.treat("Anna", result="pass", healer="Hans") == "pass"
    except CritError as error:
        return "in no state" not in str(error)


@pytest.mark.parametrize(
    ("table", "row", "is_able"),
    [
        ("sharp-head", 12, False),  # Dying.
        ("sharp-head", 10, False),  # Unconscious.
        ("blunt-arm", 12, False),  # Can do nothing.
        ("sharp-body", 8, False),  # Prone.
        ("fire", 13, False),
        ("arrows-arm", 11, True),  # Bleeding, and short of some fingers.
        ("sharp-arm", 11, True),
    ],
)
def test_whoever_cannot_act_treats_nobody(scrap, table, row, is_able):
    fight = scrap()
    fight.row(table, row)
    assert may_heal(fight) == is_able


def test_nor_do_the_handless_the_fleeing_the_stunned_or_those_who_can_only_parry(scrap):
    handless, fleeing, parrying, stunned = scrap(), scrap(), scrap(), scrap("wfrp4")
    for side in ("left-arm", "right-arm"):
        handless.row("sharp-arm", 11, {"location": side})
    fleeing.hit("Hans", {"weapon": "sharp", "mode": "sudden-death", "level": 1}, {"chart": 65})
    parrying.row("sharp-head", 1)
    parrying.rounds()
    stunned.add_condition("Hans", "stunned")
    assert [may_heal(fight) for fight in (handless, fleeing, parrying, stunned)] == [False] * 4


def test_the_dying_do_not_treat_themselves(scrap):
    fight = scrap(int=40)
    fight.row("sharp-head", 12)
    with pytest.raises(CritError, match="in no state"):
        fight.treat("Hans", healer="Hans")
