"""How long things last: empty hands, ruined legs, a fall's weeks, a lung's seconds and a concussion's days."""

import pytest

import critcore
from critcore import Fight

WEAPONS = ("sharp", "blunt", "teeth-claws", "arrows", "firearms")
TABLES = [f"{weapon}-{part}" for weapon in WEAPONS for part in ("head", "body", "arm", "leg")] + ["falling", "fire"]
FAILING = {"i-test": "fail", "dex-test": "fail"}
RANK = {"no": 0, "limited": 1, "yes": 2}


@pytest.mark.parametrize("table", TABLES)
def test_no_row_leaves_the_untreated_freer_to_attack_or_move_or_with_more_skills(scrap, table):
    for row in range(1, 15):
        fights = untreated, treated = scrap(wounds=99, t=10, i=100, dex=100), scrap(wounds=99, t=10, i=100, dex=100)
        for fight in fights:
            fight.row(table, row, {"cause": "fire", "naked": "no"})
        if treated.card["injuries"] and treated.wound["treatment"]:
            treated.treat("Hans", treated.wound["id"], "pass")
            for fight in fights:
                fight.rounds(10, **{"t-test": "pass", "i-test": "pass"})
            if untreated.card["fate"] != "dead":
                assert all(RANK[untreated.can[one]] <= RANK[treated.can[one]] for one in ("attack", "move")), row
                assert "skills" in untreated.kinds or "skills" not in treated.kinds or "helpless" in untreated.kinds


def test_a_leg_that_hangs_by_a_sinew_bears_no_weight_until_treated(scrap):
    fight = scrap(wounds=99, m=4)
    fight.row("sharp-leg", 10, **{"dex-test": "pass"})
    fight.rounds(6)
    assert (fight.can["move"], "skills" in fight.kinds) == ("no", True)
    fight.treat("Hans", result="pass")
    assert (fight.can["move"], fight.kinds.count("skills"), fight.scores["m"]) == ("limited", 1, 2)


# Empty hands


@pytest.mark.parametrize("table", TABLES)
def test_whoever_drops_everything_and_can_only_parry_is_hindered_in_it(table):
    for row in range(1, 17):
        outcome = critcore.roll("wfrp1", {"table": table, "row": row}, FAILING, seed=1).to_dict()
        if {"drop-all", "parry-only"} <= {effect["kind"] for effect in outcome["effects"]}:
            assert {one["name"]: one["state"] for one in outcome["glance"]["can"]}["parry"] != "yes", row


@pytest.mark.parametrize(("verdict", "parry"), [("pass", "yes"), ("fail", "limited")])
def test_empty_hands_last_as_long_as_the_fall(scrap, verdict, parry):
    fight = scrap()
    fight.row("sharp-leg", 3, rounds=2)
    fight.answer("Hans", "dex-test", verdict)
    fight.rounds(2)
    assert fight.can["parry"] == parry
    fight.rounds()
    assert fight.kinds == []


def test_a_fumble_answered_after_rising_leaves_nothing(scrap):
    fight = scrap()
    fight.row("sharp-leg", 3, rounds=1)
    fight.rounds(2)
    fight.answer("Hans", "dex-test", "fail")
    assert fight.kinds == []


def test_someone_struck_down_comes_round_with_empty_hands(scrap):
    fight = scrap()
    fight.row("sharp-head", 6, rounds=1)
    states = [fight.can["parry"] for _ in range(3) if fight.rounds() is not None]
    assert states == ["no", "limited", "yes"]


# Legs and falls


@pytest.mark.parametrize(
    ("table", "row"),
    [
        ("teeth-claws-leg", 10),
        ("arrows-leg", 11),
        ("firearms-leg", 11),
        ("teeth-claws-leg", 12),
        ("teeth-claws-leg", 14),
    ]
    + [(f"{weapon}-leg", row) for weapon in ("sharp", "blunt") for row in (12, 13)],
)
def test_treatment_does_not_let_a_ruined_leg_walk(scrap, table, row):
    fight = scrap()
    fight.row(table, row)
    fight.treat("Hans", result="pass")
    fight.end_combat()
    fight.skip(6, "weeks")
    assert fight.can["move"] == "no"
    fight.heal("Hans", fight.wound["id"])
    assert fight.can["move"] != "no"


@pytest.mark.parametrize("row", [12, 13])
def test_a_shattered_joint_bears_weight_when_its_bones_have_healed(scrap, row):
    fight = scrap()
    fight.row("blunt-leg", row, weeks=2)
    for _ in ("the blood", "the bone"):
        fight.treat("Hans", result="pass")
    fight.skip(7, "weeks")
    assert fight.can["move"] == "no"
    fight.skip(1, "weeks")
    assert fight.kinds == []


def fallen(scrap, row):
    """A fall that also bruises an arm, treated at once."""
    fight = scrap(wounds=9, t=6, ws=41)
    fight.hit("Hans", {"table": "falling", "row": row}, {"count": 1, "location": 20, "row": 2, "weeks": 2}, seed=1)
    fight.treat("Hans", fight.wound["id"], "pass", {"weeks": 2, "t-test": "pass"})
    return fight


@pytest.mark.parametrize("row", [10, 11, 12, 13])
def test_the_mangled_crawl_until_healed(scrap, row):
    fight = fallen(scrap, row)
    fight.skip(7, "weeks")
    assert ("slowed" in fight.kinds, "unsteady" in fight.kinds) == (True, False)
    fight.skip(1, "weeks")
    assert "slowed" not in fight.kinds


def test_a_wrecked_body_is_halved_when_its_weeks_are_over(scrap):
    fight = fallen(scrap, 13)
    fight.skip(7, "weeks")
    assert (fight.scores["t"], fight.scores["ws"]) == (4, 41)
    fight.skip(1, "weeks")
    assert (fight.scores["t"], fight.scores["ws"]) == (2, 21)


def test_so_is_a_burnt_one(scrap):
    fight = scrap(ws=41)
    fight.row("fire", 13, {"cause": "fire"}, weeks=1)
    fight.treat("Hans", result="pass")
    fight.skip(5, "weeks")
    assert fight.scores["ws"] == 21


@pytest.mark.parametrize(("table", "row", "halved"), [("falling", 13, 1), ("fire", 13, 1), ("teeth-claws-body", 13, 0)])
def test_only_permanent_halving_takes_maximum_wounds(scrap, table, row, halved):
    fight = scrap(wounds=9)
    fight.row(table, row, count=1, location=20)
    assert ("wounds" in fight.effect("scale")["stats"]) == halved
    fight.heal("Hans", fight.wound["id"])
    assert ("5 (was 9)" in fight.aftermath()) == halved


# A pierced lung


@pytest.fixture
def winded(scrap):
    fight = scrap("torso")
    fight.hit("Hans", {"weapon": "cutter"}, {"torso": 1, "side": 1, "bleeding": 99, "infection": 99})
    return fight


def test_a_lungs_20_seconds_run_out_and_a_second_lung_does_not_restart_them(winded):
    winded.end_round()
    winded.hit("Hans", {"weapon": "cutter"}, {"torso": 1, "side": 2, "bleeding": 99, "infection": 99})
    assert (winded.kinds.count("breathless"), "exhausted" in winded.kinds) == (1, False)
    winded.end_round()
    assert ("breathless" in winded.kinds, "exhausted" in winded.kinds) == (False, True)
    winded.end_combat()
    assert set(winded.kinds) == {"scale"}


def test_they_run_only_while_the_fight_goes_on(winded):
    winded.end_round()
    winded.end_combat()
    winded.skip(1, "minutes")
    assert winded.kinds == ["scale"]


def test_they_run_on_in_a_saved_fight(winded):
    fight = Fight.from_json(winded.to_json())
    fight.skip(20, "seconds")
    assert "exhausted" in [effect["kind"] for effect in fight.status("Hans").effects]


# Concussive Blow


@pytest.mark.parametrize(
    ("system", "inputs", "tested"),
    [
        ("wfrp4", {"row": 21}, True),
        ("wfrp1", {"table": "sharp-head", "row": 1}, True),
        ("wfrp1", {"table": "sharp-arm", "row": 1}, False),
        ("hero", {"table": "head", "row": 9}, True),
        ("hero", {"table": "leg", "row": 10}, False),
        ("two-step", {"called": "head", "table": "effect", "row": 1}, True),
        ("two-step", {"called": "torso", "table": "effect", "row": 1}, False),
        ("torso", {"table": "basher", "row": 71, "constitution": 10}, False),
    ],
)
def test_concussive_blow_waits_for_a_critical_to_the_head(scrap, system, inputs, tested):
    first = scrap("wfrp4")
    first.hit("Hans", {"row": 76}, seed=1)
    for fight in (first, Fight.from_json(first.to_json())):
        fight.hit("Hans", inputs, seed=1, system=system)
        assert ("endurance-test" in [asked["name"] for asked in fight.status("Hans").pending]) == tested


def test_treatment_releases_a_locked_condition_but_removes_none(scrap):
    fight = scrap("wfrp4")
    fight.hit("Hans", {"row": 56})
    fight.treat("Hans")
    assert fight.card["conditions"] == {"bleeding": 1, "blinded": 1}
    fight.remove_condition("Hans", "blinded")
    assert fight.card["conditions"] == {"bleeding": 1}
