"""The HERO System house tables, against the rule text and the rulings."""

import re

import pytest

import critcore

LOCATIONS = {
    "head": (3, 5, "head"),
    "hand": (6, 6, "arm"),
    "arm": (7, 8, "arm"),
    "shoulder": (9, 9, "arm"),
    "chest": (10, 11, "chest"),
    "abdomen": (12, 12, "chest"),
    "vitals": (13, 13, "chest"),
    "thigh": (14, 14, "leg"),
    "leg": (15, 16, "leg"),
    "foot": (17, 18, "leg"),
}
FULL = {"armor": "yes", "item": "yes", "blunt": "no", "body": 9, "severity": "normal"}

DAMAGED, IGNORED, MAXIMUM = r"armou?r.*damage|damage.*armou?r", r"resistant defen", r"maximum damage"
ITEM, BLEEDS, STUN = r"BODY.*armou?r", r"bleed.*segment", r"STUN modifier rises by 1\."
HALF, ONE, TWO = (rf"damage multiplier rises by {amount}\." for amount in (r"0\.5", 1, 2))

# With the inputs in FULL: location, low, high, and patterns that the effects must hold.
ROWS = [
    ("hand", 3, 3, [r"impair", r"permanent"]),
    ("hand", 4, 4, [r"impair"]),
    ("hand", 5, 5, [HALF]),
    ("hand", 6, 7, [DAMAGED]),
    ("hand", 8, 9, [IGNORED]),
    ("hand", 10, 12, [MAXIMUM]),
    ("hand", 13, 14, [ITEM]),
    ("hand", 15, 15, [ONE]),
    ("hand", 16, 16, [r"3 fingers", r"3 points of Strength and Dexterity"]),
    ("hand", 17, 17, [BLEEDS]),
    ("leg", 3, 3, [r"impair", r"permanent"]),
    ("leg", 4, 4, [r"impair"]),
    ("leg", 5, 5, [HALF]),
    ("leg", 6, 7, [DAMAGED]),
    ("leg", 8, 9, [IGNORED]),
    ("leg", 10, 12, [MAXIMUM]),
    ("leg", 13, 14, [ITEM, "knocked down"]),
    ("leg", 15, 15, [ONE]),
    ("leg", 16, 16, ["knocked down"]),
    ("leg", 17, 17, [BLEEDS]),
    ("chest", 3, 3, [r"impair"]),
    ("chest", 4, 4, [r"END.* until healed"]),
    ("chest", 5, 5, [ONE]),
    ("chest", 6, 7, [DAMAGED]),
    ("chest", 8, 8, [IGNORED]),
    ("chest", 9, 10, [MAXIMUM]),
    ("chest", 11, 12, [STUN]),
    ("chest", 13, 14, [ITEM]),
    ("chest", 15, 15, [TWO]),
    ("chest", 16, 16, [BLEEDS]),
    ("chest", 17, 17, [r"9 points .* Dexterity", r"movement", r"permanent"]),
    ("head", 3, 3, [r"3 points from Ego", r"INT"]),
    ("head", 4, 4, [r"[123] .*perception"]),
    ("head", 5, 5, [STUN, r"3 to verbal"]),
    ("head", 6, 6, [DAMAGED]),
    ("head", 7, 8, [IGNORED]),
    ("head", 9, 10, [MAXIMUM]),
    ("head", 11, 11, [STUN]),
    ("head", 12, 12, [r"Flashed.* 3 segments"]),
    ("head", 13, 13, [r"3 points of Comeliness"]),
    ("head", 14, 14, [ITEM]),
    ("head", 15, 15, [TWO]),
    ("head", 16, 16, [BLEEDS]),
    ("head", 17, 17, [r"9 points .* Dexterity", r"permanent"]),
]


def roll(location, *crit, **inputs):
    return critcore.roll("hero", FULL | inputs | {"location": location}, {"crit": list(crit)}, seed=1).to_dict()


def lows(outcome):
    return [row["low"] for row in outcome["rows"] if row["table"] != "location"]


def text(outcome):
    return " ".join(effect["text"] for effect in outcome["effects"])


def says(outcome, pattern):
    return bool(re.search(pattern, text(outcome), re.IGNORECASE))


def is_permanent(outcome):
    return any(effect.get("permanent") for effect in outcome["effects"])


@pytest.mark.parametrize(("location", "low", "high", "patterns"), ROWS)
def test_row(location, low, high, patterns):
    for value in (low, high):
        outcome = roll(location, value)
        table = LOCATIONS[location][2]
        assert [(row["table"], row["low"], row["high"]) for row in outcome["rows"]] == [(table, low, high)]
        assert [pattern for pattern in patterns if not says(outcome, pattern)] == [], text(outcome)
        assert outcome["fate"] == "alive"
        assert any(effect["kind"] == "bleeding" for effect in outcome["effects"]) == (BLEEDS in patterns)


@pytest.mark.parametrize("location", LOCATIONS)
def test_location_is_picked_or_rolled_on_3d6(location):
    low, high, table = LOCATIONS[location]
    assert roll(location, 10)["rows"][-1]["table"] == table
    for value in (low, high):
        rows = critcore.roll("hero", FULL, {"location": [value], "crit": [10]}).rows
        assert [row["table"] for row in rows] == ["location", table]
        assert (rows[0]["title"].lower(), rows[0]["low"], rows[0]["high"]) == (location, low, high)


@pytest.mark.parametrize(
    ("location", "values", "with_item", "without"),
    [
        ("arm", (6, 7, 8, 9, 13, 14), 13, 15),
        ("leg", (6, 7, 8, 9, 13, 14), 13, 13),
        ("chest", (6, 7, 8, 13, 14), 13, 15),
        ("head", (6, 7, 8, 14), 14, 15),
    ],
)
def test_go_tos_replace_the_row_and_chain(location, values, with_item, without):
    for value in values:
        assert lows(roll(location, value, armor="no")) == [with_item]
        assert lows(roll(location, value, armor="no", item="no")) == [without]


def test_a_leg_with_no_item_still_falls():
    outcome = roll("leg", 13, item="no")
    assert says(outcome, "knocked down")
    assert not says(outcome, ITEM)


@pytest.mark.parametrize(
    ("location", "value", "instead"), [("arm", 17, 4), ("leg", 17, 4), ("chest", 16, 4), ("head", 16, 15)]
)
def test_a_blunt_weapon_causes_no_bleeding(location, value, instead):
    outcome = roll(location, value, blunt="yes")
    assert lows(outcome) == [instead]
    assert not outcome["glance"]["bleeding"]


def test_bleeding_has_no_amount():
    assert [effect["amount"] for effect in roll("arm", 17)["effects"]] == [None]


@pytest.mark.parametrize(("location", "value", "row"), [("hand", 6, 16), ("arm", 7, 4), ("shoulder", 9, 4)])
def test_only_a_hand_has_fingers(location, value, row):
    assert lows(roll(location, 16)) == [row]
    assert lows(critcore.roll("hero", FULL, {"location": [value], "crit": [16]}).to_dict()) == [row]


@pytest.mark.parametrize(("body", "fingers"), [(2, 1), (4, 1), (5, 2), (13, 4), (14, 5), (30, 5)])
def test_thirds_round_to_the_nearest_and_a_hand_has_five_fingers(body, fingers):
    assert {effect["amount"] for effect in roll("hand", 16, body=body)["effects"]} == {fingers}


@pytest.mark.parametrize("location", ["arm", "leg", "chest", "head"])
def test_eighteen_rolls_twice_and_may_come_up_again(location):
    outcome = roll(location, 18, 18, 15, 15, 10)
    assert lows(outcome)[:4] == [18, 18, 15, 15]
    assert len(lows(outcome)) == 5
    assert {row["table"] for row in outcome["rows"]} == {location}
    assert outcome["unused"] == []


def test_multipliers_add():
    assert roll("arm", 18, 5, 15)["glance"]["headline"][0]["text"] == "Damage multiplier +1.5"


def test_two_rolls_may_each_be_redirected():
    assert lows(roll("arm", 18, 6, 10, armor="no", item="no")) == [18, 15, 10]


@pytest.mark.parametrize(
    ("location", "value"), [(location, value) for location in ("arm", "leg", "chest") for value in (3, 4)]
)
@pytest.mark.parametrize("severity", ["normal", "impairing", "disabling"])
def test_rows_that_need_body_do_nothing_without_it(location, value, severity):
    assert {effect["kind"] for effect in roll(location, value, body=0, severity=severity)["effects"]} <= {"note"}


@pytest.mark.parametrize(
    ("location", "value", "by_severity"),
    [
        ("arm", 4, ("impair", "disabled", "compound")),
        ("leg", 4, ("impair", "disabled", "compound")),
        ("chest", 3, ("impair", "disabled", "lose a vital organ")),
    ],
)
def test_severity_goes_up_a_grade(location, value, by_severity):
    for grade, severity in enumerate(("normal", "impairing", "disabling")):
        outcome = roll(location, value, severity=severity)
        assert says(outcome, by_severity[grade])
        assert not any(says(outcome, worse) for worse in by_severity[grade + 1 :])


@pytest.mark.parametrize("severity", ["impairing", "disabling"])
def test_a_joint_that_would_be_impaired_anyway_loses_more(severity):
    arm, leg = roll("arm", 3, severity=severity), roll("leg", 3, severity=severity)
    (loss,) = (die["value"] for die in arm["dice"] if die["dice"] == "2d6")
    assert says(arm, rf" {loss} points of Strength and Dexterity")
    assert says(leg, r"movement.*halved|half.*movement")
    assert says(leg, r"3 points of Defensive Combat Value")
    assert all(effect.get("permanent") for effect in arm["effects"] + leg["effects"])
    assert not says(roll("arm", 3), "STR")
    assert not says(roll("leg", 3), "DCV")


def test_broken_ribs_cost_2d6_end():
    outcome = roll("chest", 4)
    (loss,) = (die["value"] for die in outcome["dice"] if die["dice"] == "2d6")
    assert says(outcome, rf" {loss} points of Endurance")
    assert not is_permanent(outcome)


def test_a_head_hit_on_the_spine_spares_movement():
    assert not says(roll("head", 17), "movement")


@pytest.mark.parametrize(
    ("location", "value", "options"),
    [("head", 4, 2), ("head", 14, 3), ("arm", 13, 3), ("leg", 13, 3), ("chest", 13, 3)],
)
def test_a_bracketed_choice_is_chosen_or_rolled(location, value, options):
    (question,) = roll(location, value)["pending"]
    assert len(question["options"]) == options
    for answer in ("roll", question["options"][-1]["value"]):
        outcome = critcore.roll("hero", FULL | {"location": location}, {"crit": [value], question["name"]: [answer]})
        assert not outcome.pending
        assert f"d{options}" in [die["dice"] for die in outcome.dice]


@pytest.mark.parametrize(
    ("value", "missing"), [(6, "armor"), (13, "item"), (17, "blunt"), (4, "body"), (4, "severity")]
)
def test_nothing_about_the_victim_is_assumed(value, missing):
    assert [question["name"] for question in roll("arm", value, **{missing: None})["pending"]] == [missing]


def test_a_formula_is_shown_until_body_is_given():
    assert says(roll("head", 13, body=None), "1 point of Comeliness for every 3 BODY")
