"""The torso tables, against the rule text and the rulings."""

import pytest

import critcore

VICTIM = {"damage": 8, "constitution": 8, "body": 20, "very-light": "no", "sex": "male"}
RANGES = {
    "cutter-piercer": [(1, 60), (61, 65), (66, 75), (76, 80), (81, 85), (86, 90), (91, 100)],
    "basher": [(1, 3), (4, 18), (19, 50), (51, 70), (71, 75), (76, 80), (81, 100)],
}


def roll(weapon, torso, *ribs, percent=100, small=2, **inputs):
    """The outcome with every other d100 showing `percent`, and every smaller die `small`."""
    inputs = VICTIM | {"weapon": weapon} | inputs
    dice = {"torso": [torso], "rib": list(ribs)}
    while True:
        outcome = critcore.roll("torso", inputs, dice, seed=1).to_dict()
        free = [die for die in outcome["dice"] if die["name"] not in dice and die["key"] not in dice]
        if not free:
            return outcome
        dice[free[0]["key"]] = percent if free[0]["dice"] == "d100" else small


def rows(outcome, table):
    return [(row["low"], row["high"]) for row in outcome["rows"] if row["table"] == table]


def text(outcome):
    return " ".join(effect["text"] for effect in outcome["effects"]).lower()


def stuns(outcome):
    return [(effect["amount"], effect["unit"]) for effect in outcome["effects"] if effect["kind"] == "stun"]


def changes(outcome, kind, **having):
    effects = [effect for effect in outcome["effects"] if effect["kind"] == kind and having.items() <= effect.items()]
    return {stat: effect.get("times") or effect["amount"] for effect in effects for stat in effect["stats"]}


def bleeds(outcome):
    return sum(effect["kind"] == "bleeding" for effect in outcome["effects"])


def infections(outcome):
    return sum("infect" in effect["text"] for effect in outcome["effects"])


@pytest.mark.parametrize(
    ("weapon", "table"), [("cutter", "cutter-piercer"), ("piercer", "cutter-piercer"), ("basher", "basher")]
)
def test_every_row_is_reached_and_none_kills(weapon, table):
    for ends in RANGES[table]:
        for value in ends:
            outcome = roll(weapon, value, 99, 99, 99, 99)
            assert rows(outcome, table) == [ends]
            assert (outcome["fate"], outcome["pending"]) == ("alive", [])


def test_lung():
    outcome = roll("cutter", 1)
    (halving,) = (effect for effect in outcome["effects"] if effect["kind"] == "scale")
    assert (halving["times"], halving["until"]) == (0.5, "healed")
    assert all(stat in halving["text"] for stat in ("Combat", "Strength", "Constitution", "Dexterity", "Vigor"))
    assert "20 seconds" in text(outcome)
    assert outcome["damage"] == 8


@pytest.mark.parametrize("value", [1, 66])
def test_left_or_right_is_a_coin_toss(value):
    assert "left" in text(roll("cutter", value, small=1))
    assert "right" in text(roll("cutter", value, small=2))


def test_solar_plexus():
    outcome = roll("piercer", 61, small=3)
    assert "d4" in [die["dice"] for die in outcome["dice"]]
    assert stuns(outcome) == [(38, "seconds")]  # 3 × 100 ÷ 8 = 37.5, rounded once


def test_a_very_light_weapon_misses_the_solar_plexus():
    assert rows(roll("piercer", 61, **{"very-light": "yes"}), "cutter-piercer") == [(91, 100)]
    assert [one["name"] for one in roll("piercer", 61, **{"very-light": None})["pending"]] == ["very-light"]


def test_kidney():
    outcome = roll("cutter", 66)
    assert outcome["damage"] == 16
    assert changes(outcome, "scale", until="healed") == {"constitution": 0.5}
    assert changes(outcome, "reduce", permanent=True) == {"constitution": 2}
    assert changes(roll("cutter", 66, small=1), "reduce") == {"constitution": 1}
    assert "4 days" in text(outcome)


def test_spleen():
    outcome = roll("cutter", 76)
    assert (outcome["damage"], bleeds(outcome)) == (8, 1)
    assert "arter" in text(outcome)
    assert "strength is halved until healed" in text(outcome)
    assert "permanently lose 1 point of strength" in text(outcome)


def test_heart():
    outcome = roll("cutter", 86)
    assert (outcome["damage"], bleeds(outcome), stuns(outcome)) == (160, 1, [(13, "seconds")])
    assert "arter" in text(outcome)
    assert changes(outcome, "scale", permanent=True) == {"constitution": 0.5}
    assert "permanently lose 1 point of strength" in text(outcome)


def test_damage_past_body_is_flagged():
    over, just = (roll("cutter", 86, body=body) for body in (159, 160))
    assert [one["glance"]["headline"][0]["text"] for one in (over, just)] == ["More damage than Body", "Stunned"]
    assert over["facts"] == ["160 damage"]  # The headline has said the rest.


@pytest.mark.parametrize(
    ("weapon", "value", "sex", "infection", "sterile"),
    [
        ("cutter", 81, "male", 50, 60),
        ("cutter", 81, "female", 60, 75),
        ("basher", 76, "male", 35, 60),
        ("basher", 76, "female", 40, 75),
    ],
)
def test_groin(weapon, value, sex, infection, sterile):
    def at(percent):
        return roll(weapon, value, percent=percent, sex=sex)

    assert [infections(at(percent)) for percent in (1, infection, infection + 1)] == [1, 1, 0]
    assert ["steril" in text(at(percent)) for percent in (sterile, sterile + 1)] == [False, True]
    assert [bleeds(at(percent)) for percent in (10, 11)] == [1, 0]
    if sex == "male":
        assert all(words in text(at(100)) for words in ("drop your weapons", "knees", "13 seconds"))
    else:
        assert stuns(at(100)) == [(25, "seconds")]
        assert "d2" in [die["dice"] for die in at(100)["dice"]]


@pytest.mark.parametrize(("weapon", "table", "groin"), [("cutter", "cutter-piercer", 81), ("basher", "basher", 76)])
def test_sex_is_asked_only_for_the_groin(weapon, table, groin):
    for low, _ in RANGES[table]:
        assert [one["name"] for one in roll(weapon, low, sex=None)["pending"]] == (["sex"] if low == groin else [])


@pytest.mark.parametrize("weapon", ["cutter", "basher"])
def test_a_miscellaneous_hit_stuns_by_damage_over_body(weapon):
    assert stuns(roll(weapon, 100, percent=40)) == [(13, "seconds")]
    assert stuns(roll(weapon, 100, percent=41)) == []
    overwhelming = roll(weapon, 100, damage=50)
    assert stuns(overwhelming)
    assert any("100% chance" in line["text"] for line in overwhelming["trace"])


def test_sternum():
    outcome = roll("basher", 71, small=5)
    assert "d6" in [die["dice"] for die in outcome["dice"]]
    assert stuns(outcome) == [(63, "seconds")]


@pytest.mark.parametrize(("value", "ribs"), [(1, 4), (4, 3), (19, 2), (51, 1)])
def test_each_rib_rolls_and_costs_a_quarter_of_carrying_capacity(value, ribs):
    outcome = roll("basher", value, 16, 16, 16, 16)
    assert [die["name"] for die in outcome["dice"]].count("rib") == ribs
    assert (rows(outcome, "cutter-piercer"), outcome["damage"]) == ([], 8)
    carrying = [effect for effect in outcome["effects"] if "carrying capacity" in effect["text"].lower()]
    assert sum(effect["amount"] for effect in carrying) == 25 * ribs
    assert {effect["until"] for effect in carrying} == {"healed"}


@pytest.mark.parametrize(
    ("rib", "organ", "damage"), [(1, (86, 90), 48), (2, (86, 90), 48), (3, (1, 60), 10), (15, (1, 60), 10)]
)
def test_a_puncture_adds_a_hit_with_a_quarter_of_the_damage(rib, organ, damage):
    outcome = roll("basher", 51, rib)
    assert (rows(outcome, "cutter-piercer"), outcome["damage"]) == ([organ], damage)


@pytest.mark.parametrize(
    ("damage", "ribs", "total"), [(2, (3, 99), 3), (1, (3, 99), 1), (1, (3, 3), 2), (5, (3, 3), 8), (8, (1, 3), 50)]
)
def test_damage_is_rounded_once_halves_up(damage, ribs, total):
    assert roll("basher", 19, *ribs, damage=damage)["damage"] == total


def test_a_halving_applies_once_for_each_organ():
    def halvings(*sides):
        dice = {"torso": [19], "rib": [3, 3], "side": list(sides)}
        effects = critcore.roll("torso", VICTIM | {"weapon": "basher"}, dice, seed=1).effects
        return sum(effect["kind"] == "scale" for effect in effects)

    assert (halvings("left", "left"), halvings("left", "right")) == (1, 2)


@pytest.mark.parametrize(("weapon", "value", "infection"), [("cutter", 1, 25), ("piercer", 66, 25), ("basher", 71, 5)])
def test_secondary_effects(weapon, value, infection):
    assert [bleeds(roll(weapon, value, percent=percent)) for percent in (10, 11)] == [1, 0]
    assert [infections(roll(weapon, value, percent=percent)) for percent in (infection, infection + 1)] == [1, 0]
    assert [die["dice"] for die in roll(weapon, value)["dice"]].count("d100") == 3


@pytest.mark.parametrize(
    ("weapon", "dice"), [("cutter", [76]), ("cutter", [86]), ("basher", [51, 1]), ("basher", [1, 3, 3, 3, 3])]
)
def test_a_blow_bleeds_and_festers_only_once(weapon, dice):
    outcome = roll(weapon, *dice, percent=1)
    assert (bleeds(outcome), infections(outcome)) == (1, 1)


def test_a_puncture_keeps_the_bashers_infection_chance():
    assert infections(roll("basher", 51, 3, percent=6)) == 0


def test_a_formula_is_shown_until_constitution_is_given():
    outcome = roll("cutter", 86, constitution=None)
    assert "divide 100 by your constitution" in text(outcome)
    assert [one["name"] for one in outcome["pending"]] == ["constitution"]


@pytest.mark.parametrize("name", ["constitution", "body"])
def test_zero_is_refused_where_the_rules_divide(name):
    with pytest.raises(critcore.CritError, match=rf"{name} cannot be “0”.* 1 "):
        roll("cutter", 86, **{name: 0})


def test_a_puncture_says_that_it_has_a_quarter_of_the_damage():
    outcome = critcore.roll("torso", {"weapon": "basher"}, {"torso": [60], "rib": [1]}, seed=1)
    assert outcome.sections[1]["lines"][0] == "This is a further hit, with a quarter of the damage."
