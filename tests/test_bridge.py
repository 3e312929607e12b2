"""What the page asks of a fight: applying a roller's result, and the events that it must store."""

import pytest
from bridge_calls import call, reply_to


def act(action, dice=None, **arguments):
    return call("fights.act", action=action, arguments=arguments, dice=dice)


def applied(system, inputs, dice, stats):
    """The preview of a result for a victim, and the outcome once it is applied."""
    call("fights.start", system=system)
    act("add", name="Ann", stats=stats)
    rolled = call("rolls.roll", system=system, inputs=inputs, dice=dice)["outcome"]
    plan = call("fights.preview", name="Ann", system=system, outcome=rolled)
    view = act("hit", dice=plan["dice"], name="Ann", inputs=plan["inputs"], system=system)
    assert view["header"]["length"] == 2  # The preview left no event.
    return plan, view["result"]["outcome"]


def test_the_victims_wounds_move_the_same_chart_roll_to_another_column():
    inputs = {"weapon": "sharp", "wounds": 4, "damage": 5, "location": "body"}
    plan, outcome = applied("wfrp1", inputs, {"chart": [5]}, {"wounds": 2})
    assert "Critical level +1." in plan["differences"]["gone"]
    assert "Critical level +3." in plan["differences"]["new"]
    assert outcome["rows"][-1]["low"] == 5  # 01-10 at +3
    assert outcome["dice"] == plan["dice"]


@pytest.mark.parametrize(("dex", "drops"), [(0, True), (100, False)])
def test_an_open_test_is_rolled_for_a_victim_whose_characteristic_is_known(dex, drops):
    plan, outcome = applied("wfrp1", {"table": "sharp-leg", "row": 3}, {"rounds": [4]}, {"dex": dex})
    assert plan["differences"]["gone"] == ["Open question: Test Dexterity (Dexterity or less on D100)."]
    assert [die["value"] for die in outcome["dice"] if die["name"] == "rounds"] == [4]
    assert any(effect["kind"] == "drop-all" for effect in outcome["effects"]) == drops


def test_only_new_events_and_touched_cards_come_back():
    call("fights.start", system="hero")
    act("add", name="Ann")
    view = act("add", name="Bob")
    assert (view["start"], len(view["events"]), [card["name"] for card in view["cards"]]) == (1, 1, ["Bob"])
    assert act("undo")["events"] == []
    view = act("end_round")  # It replaces the undone event.
    assert (view["start"], len(view["events"]), [card["name"] for card in view["cards"]]) == (1, 1, [])
    act("add_effect", name="Ann", text="Blessed", time=3)
    assert [card["name"] for card in act("end_round")["cards"]] == ["Ann"]


def test_a_refusal_is_a_reply():
    call("fights.start", system="hero")
    assert "no action" in reply_to("fights.act", action="to_json", arguments={})["error"]
    assert "no operation" in reply_to("os.system")["error"]
    assert "not a saved fight" in reply_to("fights.load", text="[]", stored=False)["error"]
    assert act("add", name="Ann")["names"] == ["Ann"]
