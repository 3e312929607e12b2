"""WFRP 1e in a fight: Wounds, blood loss, timers, characteristics and treatment."""

import pytest

import critcore
from critcore import CritError

# Wounds and blood loss


def test_wounds_are_a_buffer_that_stops_at_zero(scrap):
    fight = scrap(wounds=7)
    for damage, left, level in [(5, 2, None), (5, 0, 3), (2, 0, 2)]:
        outcome = fight.hit("Hans", {"weapon": "sharp", "damage": damage, "attack": 27}, {"chart": 1})
        assert (fight.card["wounds"], outcome.values.get("level"), bool(outcome.rows)) == (left, level, bool(level))


def test_exactly_zero_wounds_is_no_critical(scrap):
    fight = scrap(wounds=3)
    assert not fight.hit("Hans", {"weapon": "sharp", "damage": 3}).rows
    assert fight.card["wounds"] == 0
    assert "Insanity" not in fight.aftermath()


@pytest.fixture
def bleeding(scrap):
    """Hans at 0 Wounds, in the round after a level 2 critical that bleeds for 1."""
    fight = scrap(wounds=0)
    fight.hit("Hans", {"weapon": "sharp", "damage": 2, "location": "body"}, {"chart": 45})
    assert fight.effect("bleeding")["amount"] == 1
    assert fight.end_round() == []
    return fight


def test_bleeding_combined_with_a_hit_of_4_is_level_5_sudden_death(bleeding):
    assert bleeding.card["can_combine"]
    outcome = bleeding.hit("Hans", {"weapon": "sharp", "damage": 4}, {"chart": 5}, combine=True)
    assert (outcome.values["level"], outcome.fate, [row["table"] for row in outcome.rows]) == (5, "alive", ["chart"])
    assert bleeding.card["next"] == ["Blood loss at the end of next round."]
    with pytest.raises(CritError, match="nothing to combine"):
        bleeding.hit("Hans", {"weapon": "sharp", "damage": 4}, combine=True)
    assert bleeding.end_round({"chart": 99}) == []
    bleeding.end_round({"chart": 99})
    assert bleeding.card["fate"] == "dead"


def test_bleeding_apart_from_the_hit_is_level_4_detailed_and_then_level_1(bleeding):
    outcome = bleeding.hit("Hans", {"weapon": "sharp", "damage": 4, "location": "left-arm"}, {"chart": 5})
    assert (outcome.values["level"], outcome.rows[-1]["table"], outcome.rows[-1]["low"]) == (4, "sharp-arm", 7)
    assert "level +1" in " ".join(bleeding.end_round({"chart": 55}))
    assert bleeding.card["fate"] == "alive"


@pytest.mark.parametrize(("roll", "fate"), [(60, "alive"), (61, "fleeing"), (80, "fleeing"), (81, "dead")])
def test_blood_loss_reads_the_charts_marks(scrap, roll, fate):
    fight = scrap(wounds=0)
    fight.row("arrows-arm", 11)  # Bleeds for 1, and stays on his feet.
    fight.rounds(2, chart=roll)
    assert fight.card["fate"] == fate


def test_all_bleeding_is_rolled_afresh_and_summed_into_one_roll(scrap):
    fight = scrap()
    fight.row("sharp-body", 9)
    fight.row("sharp-arm", 12)
    fight.rounds()
    for roll in (3, 1):
        story = " ".join(fight.rounds(bleeding=roll))
        assert story.count("Sudden death") == 1
        assert f"level +{roll + 1}" in story


def test_restored_wounds_absorb_bleeding(bleeding):
    bleeding.edit("Hans", {"wounds": 1})
    bleeding.end_round({"chart": 99})
    assert (bleeding.card["wounds"], bleeding.card["fate"]) == (0, "alive")


def test_blood_loss_comes_after_the_timers(bleeding):
    bleeding.add_effect("Hans", "Blessed", 1)
    bleeding.rounds()
    lines = bleeding.rounds()
    assert ["blood loss" in line for line in lines[:2]] == [False, True]
    assert "Sudden death" in lines[-1]


def test_a_mauled_leg_makes_further_criticals_sudden_death_until_treated(scrap):
    fight, blow = scrap(dex=100), {"weapon": "sharp", "level": 1, "location": "head"}
    fight.row("teeth-claws-leg", 8)
    assert len(fight.hit("Hans", blow, {"chart": 5}, preview=True).rows) == 1
    assert len(fight.hit("Hans", blow | {"mode": "detailed"}, {"chart": 5}, preview=True).rows) == 2
    fight.treat("Hans", result="pass")
    assert len(fight.hit("Hans", blow, {"chart": 5}).rows) == 2


# Timers


def abilities(fight, rounds):
    """Whether Hans can attack and parry in this round and each following one."""
    seen = []
    for _ in range(rounds):
        seen.append((fight.can["attack"], fight.can["parry"]))
        fight.rounds()
    return seen


FREE, PARRYING, HELPLESS = ("yes", "yes"), ("no", "yes"), ("no", "no")


@pytest.mark.parametrize(
    ("table", "row", "rolls", "expected"),
    [
        ("sharp-head", 4, [], [FREE, HELPLESS, FREE]),
        ("falling", 2, [], [HELPLESS, HELPLESS, FREE]),
        ("sharp-head", 3, [2], [FREE, PARRYING, PARRYING, FREE]),
        ("sharp-body", 5, [2, 3], [HELPLESS] * 3 + [PARRYING] * 3 + [FREE]),
    ],
)
def test_timers_and_phases_count_full_rounds(scrap, table, row, rolls, expected):
    fight = scrap()
    fight.row(table, row, rounds=rolls)
    assert abilities(fight, len(expected)) == expected


def test_overlapping_timers_run_side_by_side(scrap):
    fight = scrap()
    fight.row("sharp-head", 3, rounds=2)
    fight.row("sharp-head", 3, rounds=1)
    assert abilities(fight, 4) == [FREE, PARRYING, PARRYING, FREE]


def test_a_countdown_kills_unless_treated(scrap):
    fight = scrap()
    fight.row("sharp-head", 12, rounds=1)
    assert (fight.card["fate"], fight.card["next"]) == ("dying", ["Hans dies at the end of next round unless treated."])
    fight.rounds()
    assert fight.card["next"] == ["Hans dies at the end of this round unless treated."]
    fight.rounds()
    assert (fight.card["fate"], fight.card["next"], fight.kinds) == ("dead", [], ["death"])
    fight.undo()
    fight.treat("Hans", result="pass")
    fight.rounds(3)
    assert (fight.card["fate"], fight.kinds) == ("alive", [])


def test_a_test_to_rise_repeats_until_passed(scrap):
    fight = scrap(i=40)
    fight.row("sharp-body", 8, rounds=1)
    fight.rounds(2)
    fight.rounds(2, **{"i-test": 31})  # The pain has brought I down to 30.
    assert fight.can["parry"] == "no"
    fight.rounds(rounds=1, **{"i-test": 30})
    assert (fight.can["attack"], fight.can["parry"]) == ("no", "limited")
    fight.rounds()
    assert (fight.can["attack"], fight.can["parry"]) == ("limited", "limited")  # The pain lasts until treated.


def test_fire_12_tests_to_live_and_to_stay_awake(scrap):
    fight = scrap(t=4, cl=30)
    fight.row("fire", 12, {"cause": "fire"})
    fight.rounds()
    fight.rounds(**{"t-test": [40, 41]})
    assert (fight.card["fate"], "unconscious" in fight.kinds) == ("dying", True)
    assert " ".join(fight.rounds(**{"t-test": [40, 99]})).count("test of Toughness against") == 1
    fight.rounds(**{"t-test": 41})
    assert fight.card["fate"] == "dead"


def test_the_card_says_which_hand_works(scrap):
    fight = scrap()
    fight.row("sharp-arm", 7)
    assert (fight.can["left-hand"], fight.can["attack"], "right-hand" in fight.can) == ("no", "yes", False)
    fight.row("sharp-arm", 7, {"location": "right-arm"})
    assert fight.can["attack"] == "no"


def test_ending_the_fight_ends_what_lasts_for_it(scrap):
    fight = scrap()
    fight.row("sharp-head", 8)
    fight.rounds(2)
    fight.end_combat()
    assert fight.kinds == ["lasting"]


# Skipping time


def test_skipped_time_wakes_the_concussed_who_then_tests(scrap):
    fight = scrap(t=3, ws=35)
    fight.row("sharp-head", 11, hours=2)
    fight.skip(119)
    assert fight.effect("unconscious")["when"] == "1 minute left or until treated"
    fight.skip(1, "minute", {"t-test": 31})
    assert (fight.kinds, fight.scores["ws"], fight.round) == (["reduce"], 25, 721)


@pytest.mark.parametrize(("table", "row"), [("sharp-body", 9), ("sharp-head", 12), ("fire", 6)])
def test_time_is_not_skipped_past_bleeding_or_dying(scrap, table, row):
    fight = scrap()
    fight.row(table, row)
    with pytest.raises(CritError, match="Hans is bleeding or dying"):
        fight.skip(1)


def test_skipped_time_takes_repeated_tests(scrap):
    fight = scrap(i=40)
    fight.row("sharp-body", 8, rounds=1)
    fight.skip(10, "minutes", {"i-test": [90, 90, 5]})
    assert (fight.can["parry"], fight.round) == ("limited", 61)


def test_skipped_time_asks_a_repeated_test_only_once(scrap):
    fight = scrap()
    fight.row("sharp-body", 11)
    assert "left to the game master" in fight.skip(1, "weeks")[-1]
    assert fight.asks == ["t-test"]


def test_the_length_of_a_round_is_a_setting(scrap):
    fight = scrap()
    fight.row("sharp-head", 10, hours=1)
    fight.set_round_length(1800)
    fight.rounds()
    assert fight.kinds == ["unconscious"]
    fight.rounds()
    assert fight.kinds == []


# Characteristics


def test_flat_penalties_add_and_temporary_halving_applies_once(scrap):
    fight = scrap(m=5, s=2, i=45, ws=15, dex=100)
    fight.row("sharp-body", 7)
    fight.row("blunt-body", 7)
    assert fight.scores == {"m": 3, "s": 1, "i": 25, "ws": 0, "dex": 80}
    fight.row("sharp-leg", 7)
    fight.row("sharp-leg", 4)
    assert (fight.scores["m"], fight.scores["i"], fight.card["base"]["i"]) == (2, 13, 45)


def test_permanent_losses_build_on_each_other(scrap):
    fight = scrap(dex=45, bs=30)
    fight.row("sharp-arm", 11, finger=2)
    fight.row("sharp-arm", 14, {"location": "right-arm"})
    fight.row("sharp-head", 9)
    fight.row("sharp-head", 9)
    assert fight.scores == {"dex": 14, "bs": 5}


def test_a_later_hit_tests_against_the_lowered_number(scrap):
    fight = scrap(dex=40)
    fight.row("sharp-body", 7)
    fight.row("blunt-head", 7)
    drops = [bool(fight.row("sharp-leg", 1, **{"dex-test": roll}).effects) for roll in (20, 21)]
    assert drops == [False, True]


def test_falling_13_halves_everything_on_recovery_after_the_loss_of_t(scrap):
    fight = scrap(t=6, cl=30, ws=41)
    fight.row("falling", 13, count=1, location=20, row=3)
    assert fight.scores == {"t": 4, "cl": 30, "ws": 41}
    fight.heal("Hans", fight.wound["id"])
    assert fight.scores == {"t": 2, "cl": 15, "ws": 21}


# Treatment


def test_treatment_is_per_wound(scrap):
    fight = scrap()
    fight.row("sharp-body", 9)
    fight.row("sharp-arm", 7)
    with pytest.raises(CritError, match="Say which"):
        fight.treat("Hans", result="pass")
    fight.treat("Hans", fight.wound["id"], "pass")
    assert fight.kinds == ["disabled"]


def test_a_blank_result_is_not_a_pass(scrap):
    fight = scrap()
    fight.row("sharp-arm", 7)
    with pytest.raises(CritError, match="skill"):
        fight.treat("Hans", result="")
    assert fight.treat("Hans", result="", skill=30, dice={"treatment": 31}) == "fail"


def test_a_lodged_arrow_hurts_at_each_failed_attempt(scrap):
    fight = scrap()
    fight.row("arrows-arm", 8)
    for damage in (2, 1):
        assert "D4" in fight.wound["treatment"]["prices"][0]
        fight.treat("Hans", result="fail", dice={"damage": damage, "chart": 1})
        assert f"Sudden death at level +{damage}" in fight.log()[-1]["lines"][-1]
    fight.treat("Hans", result="fail", dice={"damage": 4, "chart": 45})
    assert fight.card["fate"] == "dead"
    with pytest.raises(CritError, match="is dead"):
        fight.treat("Hans", result="pass")


@pytest.mark.parametrize(
    ("treated", "roll", "scores"), [(False, 50, (3, 30)), (False, 51, (4, 40)), (True, 1, (4, 40))]
)
def test_an_unset_bone_may_heal_badly(scrap, treated, roll, scores):
    fight = scrap(m=4, i=40)
    fight.row("blunt-leg", 12, weeks=1)
    fight.treat("Hans", result="pass")  # That only stops the blood.
    assert "an even chance of knitting crooked" in fight.wound["treatment"]["prices"][0]
    if treated:
        fight.treat("Hans", result="pass")
    fight.skip(6, "weeks")
    assert "disabled" in fight.kinds
    fight.skip(1, "weeks", {"bone": roll})
    assert "disabled" not in fight.kinds
    assert (fight.scores["m"], fight.scores["i"]) == scores


def test_failure_doubles_fire_9s_scarring_once(scrap):
    fight = scrap(fel=50, cl=30)
    fight.row("fire", 9, {"cause": "fire"}, scars=12)
    assert (fight.scores["fel"], len(fight.wound["treatment"]["prices"])) == (38, 1)
    for _ in range(2):
        fight.treat("Hans", result="fail")
        assert (fight.scores["fel"], fight.wound["treatment"]["prices"]) == (26, [])
    assert fight.log()[-1]["lines"] == ["Hans's treatment fails."]


@pytest.mark.parametrize(
    ("roll", "verdict", "dex"), [(30, "pass", 40), (31, "fail", 20), (60, "fail", 20), (61, "fail-badly", 20)]
)
def test_a_shattered_hand_is_treated_at_minus_20(scrap, roll, verdict, dex):
    fight = scrap(dex=40)
    fight.row("blunt-arm", 12)
    plan = fight.wound["treatment"]
    assert (plan["modifier"], len(plan["prices"]), plan["results"]) == (-20, 3, ["pass", "fail", "fail-badly"])
    assert fight.treat("Hans", skill=50, dice={"treatment": roll}) == verdict
    assert (fight.scores["dex"], "bleeding" in fight.kinds) == (dex, verdict != "pass")


@pytest.mark.parametrize("results", [("fail", "fail-badly"), ("fail-badly", "fail")])
def test_two_failures_cost_the_hand_once_and_the_worse_one_stands(scrap, results):
    fight = scrap(dex=40)
    fight.row("blunt-arm", 12)
    for result in results:
        fight.treat("Hans", result=result)
    assert [one["line"] for one in fight.card["effects"] if one["kind"] == "lost"] == ["Has lost the left hand"]
    assert fight.scores["dex"] == 20


def test_convalescence_starts_with_treatment(scrap):
    fight = scrap(s=4)
    fight.row("sharp-body", 13)
    assert fight.scores["s"] == 4
    fight.treat("Hans", result="pass")
    fight.skip(69, "days")
    assert fight.scores["s"] == 2
    fight.skip(1, "days")
    assert (fight.scores["s"], fight.kinds) == (4, [])


def test_the_aftermath_lists_what_outlasts_the_fight(scrap):
    fight = scrap(dex=40, cl=30)
    fight.add("Ute")
    fight.add("Orc")
    fight.hit("Orc", {"table": "sharp-body", "row": 14})
    fight.row("sharp-head", 1)
    fight.row("sharp-arm", 12)
    fight.row("fire", 9, {"cause": "fire"}, weeks=2, **{"cl-test": 99})
    hans, ute, orc = fight.aftermath().split("\n\n")
    for words in (
        "Has lost the left hand",
        "Dexterity 20 (was 40)",
        "6 weeks",
        "Gains 1 Insanity point.",
        "3 Insanity points",
    ):
        assert words in hans
    assert "parry" not in hans
    assert ute == "Ute\n- Nothing lasting."
    assert orc.startswith("Orc\n- Dead")


# Every row

STATS = dict.fromkeys(("m", "s", "t", "a"), 4) | dict.fromkeys(("ws", "bs", "i", "dex", "int", "cl", "fel"), 40)
TABLES = [table.id for table in critcore.load_system("wfrp1").tables.values() if table.id not in {"chart", "location"}]


@pytest.mark.parametrize("stats", [STATS, {}], ids=["known", "unknown"])
@pytest.mark.parametrize("table", TABLES)
def test_every_row_can_be_followed_until_healed(scrap, table, stats):
    for number in range(1, 17):
        fight = scrap(**stats)

        def settle(fight=fight):
            while fight.card["fate"] == "dead" or fight.asks:
                if fight.asks:
                    asked = fight.card["pending"][0]
                    fight.answer("Hans", asked["id"], asked["options"][-1]["value"], seed=1)
                else:
                    fight.cancel_death("Hans")
            card = fight.card
            texts = [one["text"] for one in card["effects"] + card["later"]] + card["next"] + fight.log(1)[0]["lines"]
            assert not [text for text in [*texts, fight.aftermath()] if "{" in text or "None" in text or ".." in text]

        fatal = fight.row(table, number).fate == "dead"
        assert fatal or number < 15
        assert not fatal or number > 13
        for _ in range(3):
            settle()
            fight.rounds()
        settle()
        for wound in (wound for wound in fight.card["injuries"] if wound["treatment"]):
            for result in ("fail", "pass"):
                assert fight.treat("Hans", wound["id"], result, seed=1) == result
                settle()
        if (table, number) != ("fire", 6):
            assert (fight.card["fate"] == "dying", fight.card["glance"]["bleeding"]) == (False, "")
            fight.skip(2, "hours", seed=1)
            settle()
        for wound in fight.card["injuries"]:
            fight.heal("Hans", wound["id"], seed=1)
            settle()
        fight.end_combat()
        assert fight.card["later"] == []
        assert all(effect.get("permanent") or effect["kind"] == "insanity" for effect in fight.card["effects"])


def test_putting_out_the_flames_ends_all_that_lasted_while_they_burned(scrap):
    fight = scrap()
    fight.row("fire", 6, {"cause": "fire", "naked": "no"})
    assert {"bleeding", "prone"} <= set(fight.kinds)
    fight.end_effect(fight.card["name"], fight.card["effects"][0]["id"])
    assert fight.card["effects"] == []
