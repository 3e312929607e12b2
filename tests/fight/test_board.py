"""What the Fight page and Apply to a fight are given to show."""

import pytest

from critcore import Fight, roll
from critcore.bridge import fights
from critcore.bridge.fight_view import fight_view
from critcore.bridge.session import Session


def desk_with(system, **stats):
    session = Session()
    fights.start(session, system)
    fights.act(session, "add", {"name": "Bo", "stats": stats})
    return session


def warned(session, inputs, system="wfrp1", name=""):
    return fights.preview(session, "Bo", system, roll(system, inputs, seed=1).to_dict(), name)


@pytest.mark.parametrize(
    ("inputs", "is_critical"),
    [
        ({"weapon": "sharp", "wounds": 2, "damage": 5}, False),
        ({"weapon": "sharp", "wounds": 2, "damage": 8}, False),
        ({"table": "location"}, False),
        ({"weapon": "sharp", "level": 1}, True),
        ({"weapon": "sharp", "level": 1, "mode": "sudden-death"}, True),
    ],
)
def test_only_a_critical_warns_that_it_takes_all_wounds_and_only_that_takes_them(inputs, is_critical):
    session = desk_with("wfrp1", wounds=8)
    plan = warned(session, inputs)
    assert plan["warnings"] == ["Any critical takes Bo from 8 Wounds to 0."] * is_critical
    fights.act(session, "hit", {"name": "Bo", "inputs": plan["inputs"]}, plan["dice"])
    assert session.fight.status("Bo").wounds == (0 if is_critical else 8 - inputs.get("damage", 0))


def test_a_blow_that_is_no_critical_promises_no_wound_from_another_system():
    session = desk_with("hero")
    assert [len(warned(session, {"to-hit": die}, "two-step")["warnings"]) for die in (50, 1)] == [0, 1]


def test_another_roll_with_the_same_dice_is_not_said_to_have_been_applied():
    session, inputs = desk_with("wfrp4"), {"table": "head", "row": 11}
    plan = warned(session, inputs, "wfrp4", "first")
    fights.act(session, "hit", {"name": "Bo", "inputs": plan["inputs"]}, plan["dice"], mark=plan["mark"])
    assert warned(session, inputs, "wfrp4", "first")["warnings"] == ["This result has already been applied to Bo."]
    assert warned(session, inputs, "wfrp4", "second")["warnings"] == []


def test_a_conditions_count_never_runs_into_its_time():
    fight = Fight("wfrp4")
    fight.add("Bo")

    def notes():
        return [note for _, note in fight_view(fight, 0)["cards"][0]["counters"][0]["notes"]]

    fight.add_condition("Bo", "fatigued", time=4, unit="days")
    assert (notes(), fight.status("Bo").effects[0]["text"]) == (["4 days left"], "Fatigued, 4 days left.")
    fight.add_condition("Bo", "fatigued", 2, text="from poison", time=1, unit="hours")
    assert notes() == ["1 of them: 4 days left", "2 of them: from poison, 1 hour left"]
    assert fight.status("Bo").effects[1]["text"] == "Fatigued ×2, from poison, 1 hour left."


def test_the_log_does_not_give_a_name_twice_running():
    fight = Fight("wfrp4")
    fight.add("Bo")
    fight.add_condition("Bo", "prone")
    fight.hit("Bo", {"table": "head", "row": 71})
    fight.answer("Bo", "endurance-test", "fail")
    lines = [line for entry in fight.log() for line in entry["lines"]]
    assert lines[0].startswith("Bo gains")
    assert lines[-1].startswith("Broken Jaw: Bo fails")
