"""The WFRP 1e procedure, its cross-references, and what its rows leave for a fight to finish."""

import pytest

import critcore

# The highest roll of each band, then levels +1 to +6. * is "must flee" and ** is "dead".
CHART = {
    10: "1 3 5 7 11* 14**",
    20: "2 4 6 9* 13** 15**",
    30: "3 5 8* 14* 16** 16**",
    40: "4 7 10* 13* 15** 15**",
    50: "5 9* 14* 16** 16** 16**",
    60: "7 12* 15** 15** 15** 15**",
    70: "9* 16** 16** 16** 16** 16**",
    80: "11* 15** 15** 15** 15** 15**",
    90: "16** 16** 16** 16** 16** 16**",
    100: "15** 15** 15** 15** 15** 15**",
}
CELLS = [(top, level, cell) for top, line in CHART.items() for level, cell in enumerate(line.split(), 1)]
KNOCK_DOWNS = [
    *[("sharp-leg", row) for row in (7, 8, 9, 10)],
    *[("blunt-leg", row) for row in (9, 10)],
    *[("teeth-claws-leg", row) for row in (7, 8, 9, 13)],
    *[(table, row) for table in ("arrows-leg", "firearms-leg") for row in (9, 10)],
]
# The share of Initiative that keeps the victim standing.
STUMBLES = {
    "sharp-leg": {5: 1, 6: 0.5},
    "blunt-leg": {6: 1, 7: 0.5, 8: 0.5},
    "teeth-claws-leg": {5: 1, 6: 0.5},
    "arrows-leg": {5: 1, 6: 1, 7: 1},
    "firearms-leg": {5: 1, 6: 1, 7: 1, 8: 1},
}
HANS = {"m": 4, "ws": 41, "bs": 22, "s": 3, "t": 4, "i": 40, "a": 1, "dex": 40}
HANS |= {"ld": 30, "int": 30, "cl": 30, "wp": 30, "fel": 50}


def roll(dice=None, seed=1, **inputs):
    return critcore.roll("wfrp1", inputs, dice, seed).to_dict()


def pick(table, row, dice=None, seed=1, **inputs):
    return roll(dice, seed, table=table, row=row, **inputs)


def results(outcome):
    return [(row["table"], row["low"]) for row in outcome["rows"] if row["table"] not in {"chart", "location"}]


def effects(outcome, kind):
    return [effect for effect in outcome["effects"] if effect["kind"] == kind]


def amounts(outcome, kind):
    return [effect["amount"] for effect in effects(outcome, kind)]


def rolled(outcome, name):
    return [die["dice"] for die in outcome["dice"] if die["name"] == name]


def questions(outcome):
    return [question["name"] for question in outcome["pending"]]


def wounded(table, row, dice=None, **inputs):
    fight = critcore.Fight("wfrp1")
    fight.add("Hans", HANS | {"wounds": 0})
    fight.hit("Hans", {"table": table, "row": row} | inputs, dice, seed=1)
    return fight


def status(fight):
    return fight.status("Hans").to_dict()


def numbers(fight, *names):
    return [status(fight)["characteristics"][name] for name in names]


# The procedure


@pytest.mark.parametrize(
    ("wounds", "damage", "row"), [(2, 3, 1), (0, 2, 3), (2, 5, 5), (7, 11, 7), (1, 6, 11), (0, 6, 14), (3, 40, 14)]
)
def test_the_level_is_the_damage_beyond_the_wounds_left(wounds, damage, row):
    outcome = roll({"chart": [1]}, weapon="sharp", wounds=wounds, damage=damage, location="body")
    assert results(outcome) == [("sharp-body", row)]


@pytest.mark.parametrize(("wounds", "damage"), [(5, 5), (5, 2), (0, 0)])
@pytest.mark.parametrize("mode", ["detailed", "sudden-death"])
def test_a_hit_that_leaves_zero_wounds_or_more_is_no_critical(wounds, damage, mode):
    outcome = roll(weapon="sharp", wounds=wounds, damage=damage, mode=mode)
    assert (outcome["rows"], outcome["dice"], outcome["fate"]) == ([], [], "alive")


@pytest.mark.parametrize("inputs", [{"weapon": "sharp"}, {"weapon": "sharp", "damage": 3}, {"level": 2}])
def test_a_weapon_and_a_level_are_required(inputs):
    with pytest.raises(critcore.CritError):
        roll(**inputs)


def test_every_attack_roll_is_reversed_for_the_location():
    parts = {15: "head", 35: "right arm", 55: "left arm", 80: "body", 90: "right leg", 100: "left leg"}
    for attack in range(1, 101):
        turned = int(f"{attack % 100:02}"[::-1]) or 100
        *side, part = next(part for top, part in parts.items() if turned <= top).split()
        outcome = roll({"chart": [61]}, weapon="blunt", level=1, attack=attack)
        assert results(outcome) == [(f"blunt-{part}", 9)], attack
        assert [effect["side"] for effect in effects(outcome, "disabled")] == side, attack
        assert rolled(outcome, "location") == []


def test_the_location_is_rolled_if_it_is_not_given():
    assert results(roll({"location": [15], "chart": [1]}, weapon="arrows", level=1)) == [("arrows-head", 1)]


@pytest.mark.parametrize("weapon", ["falling", "fire"])
def test_falling_and_fire_need_no_location(weapon):
    outcome = roll({"chart": [1]}, weapon=weapon, level=1)
    assert (results(outcome), rolled(outcome, "location")) == ([(weapon, 1)], [])


@pytest.mark.parametrize("weapon", ["sharp", "blunt", "teeth-claws", "arrows", "firearms"])
@pytest.mark.parametrize("location", ["head", "body", "left-arm", "right-arm", "left-leg", "right-leg"])
def test_weapon_and_location_choose_the_table(weapon, location):
    outcome = roll({"chart": [11]}, weapon=weapon, level=1, location=location)
    assert results(outcome) == [(f"{weapon}-{location.split('-')[-1]}", 2)]


@pytest.mark.parametrize(("top", "level", "cell"), CELLS)
def test_the_chart_in_both_readings(top, level, cell):
    for die in (top - 9, top):
        detailed = roll({"chart": [die]}, weapon="sharp", level=level, location="left-arm")
        number = int(cell.rstrip("*"))
        assert results(detailed) == [("sharp-arm", number)]
        assert detailed["fate"] == ("dead" if number > 14 else "alive")
        assert bool(effects(detailed, "reminder")) == (cell.count("*") == 1 and number < 12)  # 12 to 14 knock out.

        sudden = roll({"chart": [die]}, weapon="sharp", level=level, mode="sudden-death")
        assert sudden["fate"] == ("alive", "fleeing", "dead")[cell.count("*")]
        assert results(sudden) == []


@pytest.mark.parametrize(("level", "chance"), [(1, "1/5"), (2, "2/5"), (3, "1/2"), (4, "3/5"), (5, "9/10"), (6, "1")])
def test_the_chance_of_sudden_death(level, chance):
    odds = critcore.odds("wfrp1", {"weapon": "sharp", "level": level, "mode": "sudden-death"}).to_dict()
    assert odds["fate"]["dead"]["min"] == odds["fate"]["dead"]["max"] == chance


def test_the_dead_are_not_told_to_flee():
    outcome = roll({"chart": [41]}, weapon="sharp", level=3, location="head")
    assert outcome["fate"] == "dead"
    assert not effects(outcome, "reminder")


@pytest.mark.parametrize(
    ("die", "modifier", "row"), [(10, 1, 2), (11, -1, 1), (5, -50, 1), (85, 50, 15), ("00", 0, 15)]
)
def test_the_modifier_moves_the_chart_roll_and_is_clamped(die, modifier, row):
    outcome = roll({"chart": [die], "location": [56]}, weapon="sharp", level=1, modifier=modifier)
    assert results(outcome) == [("sharp-body", row)]


def test_a_picked_row_rolls_no_chart():
    outcome = pick("blunt-arm", 7, location="left-arm")
    assert (results(outcome), outcome["dice"]) == ([("blunt-arm", 7)], [])
    assert effects(outcome, "disabled")[0]["side"] == "left"


@pytest.mark.parametrize(("table", "row"), [("sharp-arm", 0), ("sharp-arm", 17), ("sharp-tail", 1)])
def test_a_row_that_is_not_there_is_refused(table, row):
    with pytest.raises(critcore.CritError):
        pick(table, row)


# The rule text's worked example


def twice_hit():
    """At 2 W Hans takes 5 damage, and then 2 more, which leave him bleeding 1 W a round."""
    fight = critcore.Fight("wfrp1")
    fight.add("Hans", {"wounds": 2})
    first = fight.hit("Hans", {"weapon": "sharp", "damage": 5, "attack": 27}, {"chart": [1]}, seed=1).to_dict()
    assert (results(first), status(fight)["wounds"]) == ([("sharp-body", 5)], 0)
    second = fight.hit("Hans", {"weapon": "sharp", "damage": 2, "location": "body"}, {"chart": [41]}).to_dict()
    assert (results(second), amounts(second, "bleeding")) == ([("sharp-body", 9)], [1])
    fight.end_round({"chart": [100]})  # Bleeding starts a round later, so this die is not used.
    assert status(fight)["fate"] == "alive"
    return fight


def test_a_hit_and_bleeding_taken_together_are_sudden_death_at_level_5():
    fight = twice_hit()
    fight.hit("Hans", {"weapon": "sharp", "damage": 4}, {"chart": [11]}, combine=True)
    assert status(fight)["fate"] == "dead"


@pytest.mark.parametrize(("die", "fate"), [(60, "alive"), (80, "alive"), (81, "dead")])  # Unconscious, he cannot flee.
def test_taken_apart_they_are_a_level_4_critical_and_sudden_death_at_level_1(die, fate):
    fight = twice_hit()
    outcome = fight.hit("Hans", {"weapon": "sharp", "damage": 4, "location": "head"}, {"chart": [1]}).to_dict()
    assert results(outcome) == [("sharp-head", 7)]
    fight.end_round({"chart": [die]})
    assert status(fight)["fate"] == fate


# Tests and cross-references. test_wfrp1_rows.py pins what each reference brings in and what it leaves out.


@pytest.mark.parametrize(("die", "paralysed"), [(40, False), (41, True)])
def test_toughness_is_tested_at_ten_times_its_value(die, paralysed):
    assert bool(effects(pick("sharp-body", 12, {"t-test": [die]}, t=4), "paralysed")) == paralysed


def test_a_test_without_its_characteristic_stays_open():
    outcome = pick("sharp-body", 12)
    assert (questions(outcome), effects(outcome, "paralysed")) == (["t-test"], [])


@pytest.mark.parametrize(("table", "row"), KNOCK_DOWNS)
def test_a_knock_down_brings_the_dex_test_and_no_second_row(table, row):
    outcome = pick(table, row)
    assert (results(outcome), questions(outcome), rolled(outcome, "rounds")) == ([(table, row)], ["dex-test"], ["d4"])


@pytest.mark.parametrize(("table", "row"), [(table, row) for table, rows in STUMBLES.items() for row in rows])
def test_staying_upright_tests_initiative_as_it_was_before_the_wound(table, row):
    target = int(40 * STUMBLES[table][row])
    assert questions(pick(table, row, {"i-test": [target]}, i=40)) == []
    assert questions(pick(table, row, {"i-test": [target + 1]}, i=40)) == ["dex-test"]


@pytest.mark.parametrize(("table", "row"), [("teeth-claws-leg", 10), ("arrows-leg", 11), ("firearms-leg", 11)])
def test_an_automatic_drop_needs_no_dex_test(table, row):
    outcome = pick(table, row)
    assert (questions(outcome), len(effects(outcome, "drop-all"))) == ([], 1)


@pytest.mark.parametrize("weapon", ["sharp", "blunt", "teeth-claws", "arrows", "firearms"])
def test_two_phases_are_two_rolls(weapon):
    outcome = pick(f"{weapon}-body", 5, {"rounds": [1, 3]})
    assert [effects(outcome, kind)[0]["lasts"]["amount"] for kind in ("prone", "parry-only")] == [1, 3]


@pytest.mark.parametrize("table", ["sharp-body", "blunt-body"])
def test_recovery_weeks_are_rolled_only_where_they_apply(table):
    assert rolled(pick(table, 12, {"t-test": ["pass"]}), "weeks") == ["3d6"]
    assert rolled(pick(table, 12, {"t-test": ["fail"]}), "weeks") == []
    assert rolled(pick(table, 13), "weeks") == []


def test_the_stuck_blade_is_the_attackers_test():
    assert questions(pick("sharp-head", 15, ws=40)) == ["ws-test"]
    assert questions(pick("sharp-head", 15, **{"attacker-ws": 40})) == []


@pytest.mark.parametrize(("table", "row"), [("teeth-claws-leg", row) for row in (11, 12, 14)])
def test_penalties_that_the_text_does_not_give_are_labelled_as_rulings(table, row):
    assert effects(pick(table, row), "scale")[0]["ruling"]


# Falling


@pytest.mark.parametrize(
    ("row", "most", "lowest", "highest"),
    [(7, 3, 1, 10), (9, 3, 1, 10), (10, 6, 2, 8), (11, 6, 2, 8), (12, 6, 5, 10), (13, 6, 5, 10)],
)
def test_a_fall_reads_blunt_rows_for_different_locations(row, most, lowest, highest):
    counts, seen = set(), set()
    for seed in range(60):
        outcome = pick("falling", row, seed=seed)
        further = [(table, number) for table, number in results(outcome) if table != "falling"]
        places = [one["low"] for one in outcome["rows"] if one["table"] == "location"]
        assert len(set(places)) == len(places) == len(further)
        assert all(table.startswith("blunt-") for table, _ in further)
        assert rolled(outcome, "chart") == []
        counts.add(len(further))
        seen |= {number for _, number in further}
    assert counts == set(range(1, most + 1))
    assert seen == set(range(lowest, highest + 1))


def test_a_further_critical_follows_its_own_references():
    outcome = pick("falling", 7, {"count": [1], "location": [85], "row": [10]})
    assert results(outcome) == [("falling", 7), ("blunt-leg", 10)]
    assert (questions(outcome), amounts(outcome, "bleeding")) == (["dex-test"], [1])
    assert 7 <= effects(outcome, "disabled")[0]["lasts"]["amount"] <= 12


# Fire


@pytest.mark.parametrize("cause", ["explosion", "lightning"])
@pytest.mark.parametrize(
    ("row", "deaf", "loss"),
    [
        (3, ("d6", "rounds"), []),
        (4, ("d10", "rounds"), []),
        (5, ("d10", "rounds"), []),
        (6, ("d4", "hours"), []),
        (7, ("d6", "hours"), [10]),
        *[(row, ("2d6", "hours"), [20]) for row in (8, 10, 11)],
    ],
)
def test_a_blast_deafens(cause, row, deaf, loss):
    outcome = pick("fire", row, {"t-test": ["fail"]}, cause=cause, naked="no")
    dice, unit = deaf
    assert [effect["lasts"]["unit"] for effect in effects(outcome, "deafened")] == [unit]
    assert rolled(outcome, unit)[-1] == dice
    assert amounts(outcome, "penalty") == loss
    assert all(effect["permanent"] for effect in effects(outcome, "penalty"))
    assert amounts(pick("fire", row, {"t-test": ["pass"]}, cause=cause, naked="no"), "penalty") == []


@pytest.mark.parametrize("row", [9, 12, 13])
def test_the_worst_blasts_cost_hearing_without_a_test(row):
    outcome = pick("fire", row, cause="lightning")
    assert amounts(outcome, "penalty") == [20]
    assert "t-test" not in questions(outcome)


@pytest.mark.parametrize("row", range(1, 17))
def test_the_cause_is_asked_only_where_it_matters(row):
    assert ("cause" in questions(pick("fire", row))) == (3 <= row <= 13)


def test_a_naked_victim_loses_a_round_and_does_not_burn():
    outcome = pick("fire", 6, cause="fire", naked="yes")
    assert effects(outcome, "bleeding") == []
    assert effects(outcome, "helpless")[0]["lasts"] == {"amount": 1, "unit": "rounds"}


@pytest.mark.parametrize(
    ("table", "row"),
    [(f"{weapon}-arm", row) for weapon in ("sharp", "teeth-claws") for row in (13, 14)]
    + [(f"{weapon}-arm", row) for weapon in ("arrows", "firearms") for row in (6, 7)],
)
def test_a_drop_that_the_text_leaves_out_is_labelled_as_a_ruling(table, row):
    assert effects(pick(table, row), "drop")[0]["ruling"]


# What comes later, in a fight


def kinds(fight):
    return {effect["kind"] for effect in status(fight)["effects"]}


def end_rounds(fight, count, dice=None):
    for _ in range(count):
        fight.end_round({"bleeding": [1], "chart": [1]} | (dice or {}), seed=1)


def test_a_countdown_kills_when_it_runs_out():
    fight = wounded("sharp-head", 12, {"rounds": [2]})
    end_rounds(fight, 2)
    assert status(fight)["fate"] == "dying"
    end_rounds(fight, 1)
    assert status(fight)["fate"] == "dead"


def test_brain_damage_is_one_roll_made_once_the_victim_is_saved():
    fight = wounded("sharp-head", 13)
    fight.treat("Hans", result="pass", dice={"t-test": [21], "brain-damage": [2]})
    assert (status(fight)["fate"], numbers(fight, "ws", "fel", "t")) == ("alive", [21, 30, 4])


def test_a_concussion_is_tested_on_waking():
    fight = wounded("blunt-head", 11, {"hours": [2]})
    fight.skip(1, "hours")
    assert numbers(fight, "ws") == [41]
    fight.skip(1, "hours", {"t-test": ["fail"]})
    assert "unconscious" not in kinds(fight)
    assert numbers(fight, "ws") == [31]


def test_a_gut_wound_is_tested_each_round_and_mends_once_treated():
    fight = wounded("sharp-body", 11, {"weeks": [3]})
    end_rounds(fight, 2, {"t-test": ["fail"]})
    assert "unconscious" in kinds(fight)
    fight.treat("Hans", result="pass")
    assert numbers(fight, "ws", "m", "fel") == [21, 2, 50]
    fight.skip(3, "weeks")
    assert kinds(fight) == set()


def test_a_mauled_thigh_keeps_the_victim_down_and_makes_criticals_sudden_death():
    fight = wounded("teeth-claws-leg", 9, {"rounds": [1]})
    end_rounds(fight, 4, {"i-test": ["fail"]})
    assert "down" in kinds(fight)
    end_rounds(fight, 1, {"i-test": ["pass"]})
    assert "down" not in kinds(fight)
    hit = {"weapon": "sharp", "damage": 1, "location": "head"}
    assert results(fight.hit("Hans", hit, {"chart": [1]}).to_dict()) == []
    fight.treat("Hans", result="pass")
    assert results(fight.hit("Hans", hit, {"chart": [1]}).to_dict()) == [("sharp-head", 1)]


@pytest.mark.parametrize(("is_set", "bone", "initiative"), [(False, 50, 30), (False, 51, 40), (True, 1, 40)])
def test_stopping_the_blood_does_not_set_the_bone(is_set, bone, initiative):
    fight = wounded("blunt-leg", 12, {"weeks": [1]})
    fight.treat("Hans", result="pass")
    assert effects(status(fight), "bleeding") == []
    if is_set:
        fight.treat("Hans", result="pass")
    fight.skip(7, "weeks", {"bone": [bone]})
    assert numbers(fight, "i") == [initiative]


def test_every_failed_removal_is_a_sudden_death_critical_at_zero_wounds():
    fight = wounded("arrows-arm", 8)
    fight.treat("Hans", result="fail", dice={"damage": [1], "chart": [41]})
    assert status(fight)["fate"] == "alive"
    fight.treat("Hans", result="fail", dice={"damage": [4], "chart": [41]})
    assert status(fight)["fate"] == "dead"


def test_a_ruined_hand_halves_dex_once_however_often_treatment_fails():
    fight = wounded("blunt-arm", 12)
    verdicts = [fight.treat("Hans", skill=50, dice={"treatment": [die]}) for die in (31, 60, 61, 30)]
    assert (verdicts, numbers(fight, "dex")) == (["fail", "fail", "fail-badly", "pass"], [20])


def test_failed_treatment_doubles_the_scars_once():
    fight = wounded("fire", 9, {"scars": [8]}, cause="fire")
    for _ in range(2):
        fight.treat("Hans", result="fail")
    assert numbers(fight, "fel") == [34]


def test_burning_goes_on_until_the_flames_are_out():
    fight = wounded("fire", 6, cause="fire", naked="no")
    with pytest.raises(critcore.CritError):
        fight.treat("Hans", result="pass")
    end_rounds(fight, 2, {"chart": [81]})
    assert status(fight)["fate"] == "dead"


def test_the_worst_burns_are_tested_to_live_and_to_stay_awake():
    fight = wounded("fire", 12, cause="fire")
    end_rounds(fight, 2, {"t-test": ["pass", "fail"]})
    assert (status(fight)["fate"], "unconscious" in kinds(fight)) == ("dying", True)
    end_rounds(fight, 1, {"t-test": ["fail"]})
    assert status(fight)["fate"] == "dead"


def test_a_wrecked_body_is_halved_on_recovery_after_the_loss_of_toughness():
    fight = wounded("fire", 13, {"weeks": [1]}, cause="fire")
    fight.treat("Hans", result="pass")
    assert numbers(fight, "ws") == [41]
    fight.skip(5, "weeks")
    assert numbers(fight, "ws") == [21]

    fight = wounded("falling", 13)
    fight.heal("Hans", status(fight)["injuries"][0]["id"])
    assert numbers(fight, "t") == [1]
