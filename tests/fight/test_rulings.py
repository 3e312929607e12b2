"""The game master's word: combatants, undo, changed effects, cancelled deaths and physical dice."""

import pytest

from critcore import CritError, DieWanted, Supply


def test_combatants_are_renamed_edited_and_removed(scrap):
    fight = scrap(ws=30, t=3)
    fight.add("  Old   Ute ")
    fight.edit("hans", {"WS": "35", "t": ""}, rename="Johann")
    assert (fight.names, fight.status("johann").base) == (["Johann", "Old Ute"], {"ws": 35})
    fight.remove("Johann")
    assert fight.names == ["Old Ute"]


@pytest.mark.parametrize(
    ("action", "arguments", "reason"),
    [
        ("add", ["HANS"], "already"),
        ("add", [" "], "needs a name"),
        ("add", ["Ute", {"luck": 3}], "no “luck”"),
        ("add", ["Ute", {"t": "tough"}], "whole number"),
        ("hit", ["Ute", {}], "Choose Hans"),
        ("hit", ["Hans", {"weapon": "sharp", "damage": 3, "t": 4}], "needs level, or wounds and damage"),
        ("hit", ["Hans", {"weapon": "sharp", "level": 1, "t": 4}, {"chart": 101}], "chart"),
        ("skip", [0], "1 or more"),
        ("skip", [1, "fortnights"], "weeks"),
        ("skip", [10**9, "weeks"], "more time than"),
        ("treat", ["Hans"], "no wound"),
        ("heal", ["Hans", 9], "no wound"),
        ("end_effect", ["Hans", 9], "no effect"),
        ("cancel_death", ["Hans"], "not dead"),
        ("add_condition", ["Hans", None], "needs a name"),
        ("add_effect", ["Hans", ""], "words"),
        ("redo", [], "nothing to redo"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(scrap, shown, action, arguments, reason):
    fight = scrap()
    before = shown(fight), fight.to_json()
    with pytest.raises(CritError, match=reason):
        getattr(fight, action)(*arguments)
    assert (shown(fight), fight.to_json()) == before


def test_a_new_action_ends_redo_but_a_preview_does_not(scrap):
    fight = scrap()
    fight.row("sharp-head", 14)
    assert fight.undo() == "Hans is hit"
    fight.hit("Hans", {"weapon": "sharp", "level": 6}, preview=True)
    fight.redo()
    assert fight.card["fate"] == "dead"
    fight.undo()
    fight.end_round()
    with pytest.raises(CritError, match="nothing to redo"):
        fight.redo()


def test_nothing_handed_in_or_out_can_change_the_fight(scrap, brawl, shown):
    system, stats = brawl(), {"grit": 5}
    fight = scrap(system)
    fight.edit("Hans", stats)
    outcome = fight.hit("Hans", dice={"roll": 6})
    lines = fight.log()[-1]["lines"]
    before = shown(fight), fight.to_json()
    for shared in (stats, lines, outcome.to_dict()["effects"][0], fight.card["base"], system.data["tables"]):
        shared.clear()
    assert (shown(fight), fight.to_json()) == before


def test_a_cancelled_death_leaves_the_other_wounds(scrap):
    fight = scrap()
    fight.row("sharp-arm", 7)
    fight.row("sharp-head", 12, rounds=1)
    fight.rounds(2)
    fight.cancel_death("Hans")
    fight.rounds(2)
    assert (fight.card["fate"], fight.kinds) == ("alive", ["disabled", "prone"])


def test_an_effects_amount_time_and_words_can_be_changed(scrap):
    fight = scrap()
    fight.row("sharp-body", 9)
    bleeding = fight.effect("bleeding")["id"]
    fight.change_effect("Hans", bleeding, amount="D6", time=1)
    assert fight.effect("bleeding")["text"] == "Bleeds D6 Wounds a round (to the end of next round or until treated)."
    fight.change_effect("Hans", bleeding, text="Leaks")
    assert fight.effect("bleeding")["line"] == "Leaks"
    with pytest.raises(CritError, match="has no amount"):
        fight.change_effect("Hans", fight.effect("unconscious")["id"], amount=2)
    fight.rounds(2)
    assert fight.kinds == ["unconscious"]


def test_a_stuns_amount_is_its_time(scrap):
    fight = scrap("torso")
    fight.hit("Hans", {"weapon": "basher"}, {"torso": 71, "bleeding": 99, "infection": 99})
    fight.change_effect("Hans", fight.effect("stun")["id"], amount=15)
    fight.rounds()
    assert fight.effect("stun")["when"] == "5 seconds left"
    fight.change_effect("Hans", fight.effect("stun")["id"], time=1, unit="minutes")
    assert fight.effect("stun")["text"] == "Stunned for 1 minute."


def test_the_next_phase_follows_a_changed_one(scrap):
    fight = scrap()
    fight.row("sharp-body", 5, rounds=[1, 2])
    fight.change_effect("Hans", fight.effect("prone")["id"], time=3)
    assert fight.effect("parry-only")["when"] == "from round 5, to the end of round 6"
    fight.rounds()
    fight.end_effect("Hans", fight.effect("prone")["id"])
    assert (fight.can["attack"], fight.can["parry"]) == ("no", "yes")
    fight.rounds(2)
    assert fight.kinds == []


@pytest.mark.parametrize(("action", "asks"), [("end_effect", ["t-test"]), ("remove_effect", [])])
def test_ending_an_effect_has_consequences_and_removing_it_has_none(scrap, action, asks):
    fight = scrap()
    fight.row("sharp-head", 11)
    getattr(fight, action)("Hans", fight.effect("unconscious")["id"])
    assert (fight.kinds, fight.asks) == ([], asks)


def test_a_removed_effect_takes_its_questions_along(scrap):
    fight = scrap()
    fight.row("sharp-body", 11)
    fight.rounds(2)
    fight.remove_effect("Hans", fight.effect("unsteady")["id"])
    assert fight.asks == []


def test_an_effect_in_the_game_masters_words(scrap):
    fight = scrap()
    fight.add_effect("Hans", "Blessed", 1)
    fight.add_effect("Hans", "Cursed {for good}?")
    fight.rounds(2)
    assert [effect["text"] for effect in fight.card["effects"]] == ["Cursed {for good}?"]


def by_hand(fight, action, *arguments, **options):
    """Take an action with physical dice that all show 2, and give the names of the dice asked for."""
    before, dice, names = fight.to_json(), {}, []
    while True:
        try:
            getattr(fight, action)(*arguments, dice=Supply(dice, manual=True), **options)
        except DieWanted as wanted:
            die = wanted.die
        else:
            return names
        assert fight.to_json() == before
        assert die["key"] not in dice
        dice[die["key"]] = 2
        names.append(die["name"])


def test_physical_dice_are_asked_for_one_by_one(scrap):
    fight = scrap(t=3)
    assert by_hand(fight, "hit", "Hans", {"weapon": "sharp", "level": 2}) == ["location", "chart", "rounds"]
    fight.row("arrows-body", 11)
    fight.row("sharp-leg", 9)
    assert by_hand(fight, "end_round") == []
    assert by_hand(fight, "end_round") == ["t-test", "bleeding", "bleeding", "chart"]
    assert "level +4" in fight.log()[-1]["lines"][-1]
    arrow = fight.card["injuries"][1]["id"]
    assert by_hand(fight, "treat", "Hans", arrow, skill=1) == ["treatment", "damage", "chart"]
    blow = {"weapon": "sharp", "damage": 1}
    assert by_hand(fight, "hit", "Hans", blow, combine=True) == ["bleeding", "bleeding", "chart"]


def test_physical_dice_in_answers_and_skipped_time(scrap):
    fight = scrap()
    fight.row("sharp-leg", 5)
    assert by_hand(fight, "answer", "Hans", "i-test", "fail") == ["rounds"]
    fight.row("blunt-arm", 9)
    assert by_hand(fight, "skip", 12, "weeks") == ["bone"]


def test_physical_dice_on_a_concussed_victim(scrap):
    fight = scrap("wfrp4", endurance=30)
    fight.hit("Hans", dice={"head": 76})
    assert by_hand(fight, "hit", "Hans") == ["head", "endurance-test"]
