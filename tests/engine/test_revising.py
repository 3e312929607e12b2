"""Answering and correcting a result, as the roller does it."""

import json
import random

import pytest

import critcore
from critcore import CritError, DieWanted, Fight, Supply, bridge
from critcore.rules.inputs import rivals_of
from critcore.rules.load import from_toml
from critcore.stored import links


def call(op, **arguments):
    reply = json.loads(bridge.handle(json.dumps({"op": op, **arguments})))
    return reply.get("ok", reply)


def roll(system, inputs=None, **dice):
    return call("rolls.roll", system=system, inputs=inputs or {}, dice=dice)


def revised(result, dice=None, answers=None, **more):
    before = result["roll"]
    kept = {"inputs": before["inputs"], "answers": before["answers"] | (answers or {}), "kept": before["dice"]}
    return call("rolls.roll", system=result["outcome"]["system"], dice=dice, **kept, **more)


def corrected(result, number, value, **more):
    return revised(result, {result["outcome"]["dice"][number]["key"]: value}, **more)


def values(result):
    return [die["value"] for die in result["outcome"]["dice"]]


@pytest.mark.parametrize("effect", range(1, 6))
def test_the_effect_die_is_kept_when_the_location_is_corrected(effect):
    assert values(corrected(roll("two-step", location=1, effect=effect), 0, 3, manual=True)) == [3, effect]


def test_a_six_that_was_rerolled_counts_once_the_head_is_hit_and_the_other_way_round():
    head = corrected(roll("two-step", location=3, effect=[6, 2]), 0, 1)
    assert (values(head), head["title"]) == ([1, 6], "Deadly Blow")
    assert values(corrected(head, 0, 3, manual=True)) == [3, 6, 2]
    assert "roll again" in corrected(roll("two-step", location=1, effect=6), 0, 3, manual=True)["want"]["about"]


def test_a_new_die_does_not_take_the_value_of_one_that_keeps_its_place():
    result = corrected(roll("hero", {"location": "arm"}, crit=[18, 5, 10]), 1, 18, manual=True)
    assert result["want"]["name"] == "crit"


def test_an_answer_does_not_move_to_another_rows_test():
    nose = roll("wfrp4", head=68, **{"endurance-test": "fail"})
    assert [asked["answer"] for asked in nose["answered"]] == ["fail"]
    other = next(found for row in range(71, 100) if (found := corrected(nose, 0, row))["outcome"]["pending"])
    assert other["answered"] == []


def test_an_answer_that_is_no_longer_asked_for_counts_again_only_when_it_is():
    bare = revised(roll("hero", {"location": "arm"}, crit=6), answers={"armor": "no", "item": "no"})
    assert [(asked["key"], asked["answer"]) for asked in bare["answered"]] == [("armor", "no"), ("item", "no")]
    armoured = revised(bare, answers={"armor": "yes"})
    assert (armoured["title"], armoured["outcome"]["inputs"]) == ("Armour damaged", {"location": "arm", "armor": True})
    assert revised(armoured, answers={"armor": "no"})["outcome"] == bare["outcome"]


def answered(result, **verdicts):
    keys = {asked["name"]: asked["key"] for asked in result["outcome"]["pending"] + result["answered"]}
    return revised(result, {keys[f"{name}-test"]: verdict for name, verdict in verdicts.items()}, manual=True)


def test_a_deadly_blow_has_one_d100_whichever_check_is_failed():
    result = roll("two-step", location=1, effect=6, shock=77, **{"physical-test": "fail", "mental-test": "pass"})
    dead = answered(result, mental="fail")
    assert dead["outcome"]["fate"] == "dead"
    assert values(answered(dead, physical="pass"))[-1] == 77
    reopened = call("rolls.shared", link=dead["link"], system="two-step")
    assert answered(reopened, mental="pass")["outcome"] == result["outcome"]


def test_a_die_that_was_corrected_after_it_moved_stays_corrected():
    arm = corrected(roll("two-step", location=1, effect=3), 0, 3)
    assert values(corrected(corrected(arm, 1, 4), 0, 1, manual=True)) == [1, 4]


def test_each_rib_keeps_its_own_dice():
    both = roll("torso", {"weapon": "basher"}, torso=10, rib=[9, 9, 50], side=[1, 2], bleeding=90, infection=90)
    assert values(corrected(both, 1, 60, manual=True)) == [10, 60, 9, 2, 50, 90, 90]


def changes(result, chance):
    """For one answer or die of a result: what changes it, and what changes it back."""
    faces = [die for die in result["outcome"]["dice"] if die["dice"] and isinstance(die["value"], int)]
    one = chance.choice([*result["answered"] * 3, *faces])
    if "answer" not in one:
        number, _, sides = one["dice"].partition("d")
        value = sum(chance.randint(1, int(sides)) for _ in range(int(number or 1)))
        return {"dice": {one["key"]: value}}, {"dice": {one["key"]: one["value"]}}
    way = "answers" if one["kind"] == "input" else "dice"
    value = chance.choice([option["value"] for option in one["options"]] or ["3", "12"])
    return {way: {one["key"]: value}}, {way: {one["key"]: one["answer"]}}


def with_every_answer(result, chance):
    while pending := result["outcome"]["pending"]:
        value = chance.choice([option["value"] for option in pending[0]["options"]] or ["3", "12"])
        way = "answers" if pending[0]["kind"] == "input" else "dice"
        result = revised(result, seed=chance.getrandbits(30), **{way: {pending[0]["key"]: value}})
    return result


@pytest.mark.parametrize(
    ("system", "inputs"),
    [
        ("wfrp1", {"weapon": "blunt", "level": 2}),
        ("wfrp1", {"weapon": "arrows", "level": 3, "t": 4, "i": 35}),
        ("wfrp1", {"table": "falling", "row": 10}),
        ("wfrp4", {"modifier": 50}),
        ("hero", {"modifier": 3}),
        ("two-step", {"modifier": 2}),
        ("torso", {"weapon": "basher"}),
        ("torso", {"weapon": "cutter", "modifier": 20}),
    ],
)
def test_taking_back_any_changes_gives_each_earlier_result_with_no_new_die_or_question(system, inputs):
    for seed in range(8):
        chance, history = random.Random(seed), []
        result = call("rolls.roll", system=system, inputs=inputs, seed=seed)
        for _ in range(4):
            result = with_every_answer(result, chance)
            change, back = changes(result, chance)
            history.append((result["outcome"], back))
            result = revised(result, seed=chance.getrandbits(30), **change)
        for outcome, back in reversed(history):
            result = revised(result, manual=True, **back)
            assert result["outcome"] == outcome, seed


@pytest.mark.parametrize("system", critcore.systems(), ids=lambda system: system.id)
def test_any_result_comes_back_from_its_link_and_any_answer_can_be_changed(system):
    chance = random.Random(1)
    inputs = {name: declared["start"] for name, declared in system.inputs.items() if "start" in declared}
    changed = 0
    for seed in range(60):
        result = call("rolls.roll", system=system.id, inputs=inputs, seed=seed)
        for _ in range(3):
            questions = result["outcome"]["pending"] + result["answered"]
            if not questions:
                break
            asked = chance.choice(questions)
            value = chance.choice([option["value"] for option in asked["options"]] or ["3", "12"])
            answer = {"answers" if asked["kind"] == "input" else "dice": {asked["key"]: value}}
            result = revised(result, seed=seed, **answer)
            assert {one["key"]: one["answer"] for one in result["answered"]}[asked["key"]] == value
            changed += "answer" in asked
        assert call("rolls.shared", link=result["link"], system=system.id) == result
    assert changed


def test_a_link_reads_as_it_was_rolled_after_its_table_has_changed():
    result = roll("wfrp4", head=68)
    before = links.decode(result["link"])
    before["sections"][0]["lines"][0] = "Loses 9 Wounds."
    opened = call("rolls.shared", link=links.encode(before, before["roll"]), system="wfrp4")
    assert opened["fixed"]
    assert "Loses 9 Wounds." in opened["text"]
    assert revised(opened)["text"] == result["text"]


@pytest.mark.parametrize("given", [{"inputs": {"luck": 1}}, {"answers": {"endurance": "much"}}])
def test_a_link_whose_roll_makes_no_sense_still_reads(given):
    before = links.decode(roll("wfrp4", head=68)["link"])
    opened = call("rolls.shared", link=links.encode(before, before["roll"] | given), system="wfrp4")
    assert (opened["fixed"], opened["title"]) == (True, "Broken Nose")


def table(dice, low, high):
    rows = ", ".join(f'{{ range = [{at}, {at}], title = "{at}" }}' for at in range(low, high + 1))
    return from_toml({"odd.toml": f'[tables.odd]\ndice = "{dice}"\nrows = [{rows}]'}, "odd")


@pytest.mark.parametrize(("dice", "low", "high"), [("2d4+1d12", 3, 20), ("d6-d6", -5, 5), ("-d4+2d6-d8", -10, 10)])
def test_every_total_of_different_dice_can_be_given_at_once(dice, low, high):
    system = table(dice, low, high)
    fight = Fight(system)
    fight.add("Ann")
    with pytest.raises(DieWanted) as wanted:
        fight.hit("Ann", dice=Supply(manual=True))
    key = wanted.value.die["sum"]["key"]
    for total in range(low, high + 1):
        assert critcore.roll(system, dice={key: total}).rows[0]["title"] == str(total)
    for total in (low - 1, high + 1):
        with pytest.raises(CritError, match=f"to {high}"):
            critcore.roll(system, dice={key: total})


@pytest.mark.parametrize("given", [17, [5, 12], "1 4 12"])
def test_different_dice_by_name_take_a_total_a_value_for_each_kind_or_the_faces(given):
    assert critcore.roll(table("2d4+1d12", 3, 20), dice={"roll": given}).rows[0]["title"] == "17"


def test_a_die_wanted_in_a_round_says_whose_it_is_and_what_it_decides():
    fight = Fight("wfrp1")
    fight.add("Hans", {"t": 3})
    fight.hit("Hans", {"table": "sharp-body", "row": 11})
    fight.end_round()
    with pytest.raises(DieWanted) as wanted:
        fight.end_round(Supply(manual=True))
    assert wanted.value.die["who"] == "Hans"
    assert "Hans must test Toughness or pass out" in wanted.value.die["about"]


@pytest.mark.parametrize(
    ("system", "inputs", "target"),
    [
        ("wfrp4", {"row": 97, "endurance": 45}, "15 or less on D100"),
        ("wfrp1", {"table": "blunt-leg", "row": 4, "i": 35, "dex": 35}, "35 or less on D100"),
    ],
)
def test_the_request_for_a_tests_die_has_its_target(system, inputs, target):
    dice = {}
    while not (want := call("rolls.roll", system=system, inputs=inputs, dice=dice, manual=True)["want"])["words"]:
        dice[want["key"]] = "roll"
    assert want["about"].endswith(f"To pass, roll {target}.")


def test_an_open_test_says_how_its_target_is_worked_out():
    assert "(Endurance − 30 or less on D100)" in roll("wfrp4", head=97)["outcome"]["pending"][0]["prompt"]
    prompts = {
        asked["prompt"]
        for row in critcore.load_system("wfrp1").rows()
        if not row.table.lookup
        for asked in critcore.roll("wfrp1", {"table": row.table.id, "row": row.low}, seed=1).pending
        if asked["kind"] == "test"
    }
    assert any("(Toughness × 10 or less on D100)" in prompt for prompt in prompts)
    assert [prompt for prompt in prompts if not prompt.endswith(" or less on D100).")] == []


def test_rivals_come_from_the_data():
    system = critcore.load_system("wfrp1")
    found = {name: rivals for name in system.inputs if (rivals := rivals_of(system, name))}
    assert found == {"location": ["attack"], "attack": ["location"], "level": ["damage"], "damage": ["level"]}
