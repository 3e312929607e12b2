"""WFRP 4th edition's head wounds, against the rule text and the rulings."""

from collections import Counter

import pytest

import critcore

# With every d10 showing 7, and any Endurance test passed: low, high, Wounds, Conditions, words the effects must hold.
ROWS = [
    (1, 10, 1, {"bleeding": 1}, ["scar", "+1 SL"]),
    (11, 20, 1, {"bleeding": 1}, []),
    (21, 25, 1, {"blinded": 1}, []),
    (26, 30, 1, {"deafened": 1}, []),
    (31, 35, 2, {"stunned": 1}, []),
    (36, 40, 2, {"blinded": 2}, []),
    (41, 45, 2, {"deafened": 2, "bleeding": 1}, []),
    (46, 50, 2, {"bleeding": 2, "blinded": 1}, []),
    (51, 55, 3, {"stunned": 2}, ["Broken Bone (Minor)"]),
    (56, 60, 3, {"bleeding": 1, "blinded": 1}, []),
    (61, 65, 3, {}, ["−20", "hearing", "magic"]),
    (66, 70, 3, {"bleeding": 2}, ["+1", "−1", "SL", "Surgery"]),
    (71, 75, 4, {"stunned": 3}, ["Broken Bone (Major)"]),
    (76, 80, 4, {"deafened": 1, "bleeding": 2, "stunned": 7, "fatigued": 1}, ["7 days", "+20", "Unconscious"]),
    (81, 85, 4, {"bleeding": 2}, ["7 teeth", "Amputation (Easy)"]),
    (86, 90, 4, {"deafened": 3, "bleeding": 2}, ["ear", "Amputation (Average)"]),
    (91, 93, 5, {"blinded": 3, "bleeding": 2, "stunned": 1}, ["eye", "Amputation (Difficult)"]),
    (94, 96, 5, {"bleeding": 3, "blinded": 3, "stunned": 2}, ["eye", "nose", "Amputation (Hard)"]),
    (97, 99, 5, {"bleeding": 4, "stunned": 3}, ["Broken Bone (Major)", "tongue", "7 teeth", "Amputation (Hard)"]),
]
TESTED = [(66, 0, "stunned"), (71, 0, "unconscious"), (97, -30, "unconscious")]


def roll(head, test=None, **inputs):
    """The outcome with every d10 showing 7."""
    dice = {"head": [head], "endurance-test": [] if test is None else [test]}
    rolled = critcore.roll("wfrp4", inputs, dice, seed=1).dice
    return critcore.roll("wfrp4", inputs, dice | {die["key"]: 7 for die in rolled if die["dice"] == "d10"}).to_dict()


def of_kind(outcome, kind):
    return [effect for effect in outcome["effects"] if effect["kind"] == kind]


def conditions(outcome):
    stacks = Counter()
    for effect in of_kind(outcome, "condition"):
        stacks[effect["name"]] += effect["amount"]
    return stacks


def text(outcome):
    return " ".join(effect["text"] for effect in outcome["effects"])


def test_the_head_is_the_only_table():
    assert list(critcore.load_system("wfrp4").tables) == ["head"]


@pytest.mark.parametrize(("low", "high", "wounds", "stacks", "words"), ROWS)
def test_row(low, high, wounds, stacks, words):
    for value in (low, high):
        outcome = roll(value, "pass")
        assert [(row["low"], row["high"]) for row in outcome["rows"]] == [(low, high)]
        assert [effect["amount"] for effect in of_kind(outcome, "wounds")] == [wounds]
        assert conditions(outcome) == stacks
        assert [word for word in words if word not in text(outcome)] == []
        assert (outcome["fate"], outcome["pending"]) == ("alive", [])


@pytest.mark.parametrize("typed", [100, "00"])
def test_double_zero_beheads(typed):
    outcome = roll(typed)
    assert [(row["low"], row["high"]) for row in outcome["rows"]] == [(100, 100)]
    assert outcome["fate"] == "dead"
    assert "7 feet" in text(outcome)
    assert not of_kind(outcome, "wounds")


def test_only_three_rows_call_for_a_test():
    assert [low for low, *_ in ROWS if roll(low)["pending"]] == [low for low, *_ in TESTED]


@pytest.mark.parametrize(("head", "modifier", "condition"), TESTED)
def test_endurance_passes_at_or_under_the_skill_plus_the_modifier(head, modifier, condition):
    passed, failed = (roll(head, 45 + modifier + over, endurance=45) for over in (0, 1))
    assert conditions(passed) == conditions(roll(head, "pass"))
    assert conditions(failed) - conditions(passed) == {condition: 1}


@pytest.mark.parametrize(("head", "condition"), [(head, condition) for head, _, condition in TESTED])
def test_without_the_skill_the_test_stays_open(head, condition):
    outcome = roll(head)
    (question,) = outcome["pending"]
    assert question["name"] == "endurance-test"
    assert condition in question["text"].lower()
    assert condition not in conditions(outcome)


@pytest.mark.parametrize(("head", "release"), [(46, "bleeding"), (56, "treated"), (21, None), (36, None), (91, None)])
def test_two_rows_lock_their_blindness(head, release):
    (blinded,) = (effect for effect in of_kind(roll(head), "condition") if effect["name"] == "blinded")
    assert blinded.get("locked") == release


def test_concussion_tires_for_days():
    (fatigued,) = (effect for effect in of_kind(roll(76), "condition") if effect["name"] == "fatigued")
    assert fatigued["lasts"] == {"amount": 7, "unit": "days"}


def test_scars_hearing_loss_and_amputations_are_permanent():
    lasting = [low for low, *_ in ROWS if any(effect.get("permanent") for effect in roll(low)["effects"])]
    assert [low for low in lasting if low != 66] == [1, 61, 81, 86, 91, 94, 97]


def test_a_single_roll_shows_what_a_repeat_would_bring():
    assert "second such scar adds nothing" in text(roll(1))
    assert "deaf" in text(roll(61))


def test_a_broken_bone_or_an_amputation_has_the_rulebooks_name():
    assert all("Broken Bone (" in text(roll(head)) for head in (51, 71, 97))
    assert all("Amputation (" in text(roll(head)) for head in (81, 86, 91, 94, 97))


def test_bleeding_conditions_count_as_bleeding():
    assert "4 a round" in roll(97)["glance"]["bleeding"]


def test_the_tongue_and_the_teeth_are_one_amputation():
    effects = critcore.roll("wfrp4", {"row": 97}, {"teeth": 7}).effects
    assert [(one["name"], one["amount"]) for one in effects if one["kind"] == "amputation"] == [("Hard", 7)]


def test_a_scar_that_only_helps_is_no_permanent_harm():
    # Major Ear Wound, Broken Nose, and the amputations of 81 to 99.
    assert critcore.odds("wfrp4").permanent["max"] == f"{5 + 5 + 19}/100"
