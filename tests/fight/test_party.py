"""A party from one evening to the next."""

import pytest
from scenes import SYSTEMS, frozen, shown

from critcore import CritError, Fight
from critcore.fight.log import log_text
from critcore.rules.load import from_data

BLEEDING = {"table": "sharp-body", "row": 13}


def texts(fight, name):
    card = fight.status(name)
    return [effect["text"] for effect in (*card.effects, *card.later)]


@pytest.fixture
def ambush():
    """In round 4: Elsa has a punctured lung, Hans must flee, Ute is dead, and one of two skaven bleeds."""
    fight = Fight("wfrp1", name="Ambush at the ford")
    for name in ("Elsa", "Hans", "Ute"):
        fight.add(name, {"wounds": 6, "t": 4})
    fight.add("Skaven", {"wounds": 7}, side="foes", count=2)
    fight.end_round()
    fight.end_round()
    fight.hit("Elsa", {"weapon": "sharp", "damage": 9, "attack": 27}, {"chart": 37})
    fight.treat("Elsa", result="pass")
    fight.hit("Hans", {"weapon": "sharp", "level": 3, "mode": "sudden-death"}, {"chart": 45})
    fight.hit("Ute", {"table": "sharp-body", "row": 14})
    fight.hit("Skaven 1", BLEEDING, seed=1)
    fight.end_round()
    return fight


def test_the_next_fight_has_the_living_party_as_they_are(ambush):
    before = ambush.to_json()
    later = ambush.next_fight()
    assert ambush.to_json() == before
    assert (later.names, later.round, later.name) == (["Elsa", "Hans"], 1, "Fight 2")
    elsa = later.status("Elsa")
    assert (elsa.wounds, elsa.maximum, elsa.characteristics["t"]) == (0, 6, 3)
    assert texts(later, "Elsa") == texts(ambush, "Elsa")
    assert (ambush.status("Hans").fate, later.status("Hans").fate) == ("fleeing", "alive")
    assert shown(Fight.from_json(later.to_json())) == shown(later)
    assert later.next_fight("The mill").name == "The mill"


def test_the_party_cannot_be_undone_out_of_the_next_fight(ambush):
    later = ambush.next_fight()
    later.end_round()
    later = Fight.from_json(later.to_json())
    later.undo()
    with pytest.raises(CritError, match="nothing to undo"):
        later.undo()
    assert later.names == ["Elsa", "Hans"]


def test_timers_bleeding_and_questions_run_on_as_they_would_have(scrap):
    fight = scrap(wounds=9)
    fight.rounds(7)
    fight.row("blunt-head", 6, rounds=3)
    fight.row("sharp-body", 11)
    fight.row("sharp-body", 13)
    fight.rounds(2)
    later = fight.next_fight()

    def story(one):
        told = [one.end_round({"chart": 1}, seed=number) for number in range(5)]
        return told, [(asked["name"], asked["due"]) for asked in one.status("Hans").pending]

    assert story(later) == story(fight)


def test_a_week_between_is_days_and_the_recovery_shortens(ambush):
    later = ambush.next_fight()
    later.skip(1, "weeks", restore={"Elsa": 4, "Hans": 99})
    assert [later.status(name).wounds for name in later.names] == [4, 6]
    later.add_effect("Elsa", "Blessed", 3)
    assert "Blessed (to the end of round 4)." in texts(later, "Elsa")
    later.end_round()
    assert [(entry["when"], entry["text"]) for entry in later.log(1)] == [("day 8, round 1", "Round 1 ends")]
    assert later.round == 2 + 7 * 24 * 360  # It still counts every round that has passed.
    assert later.status("Elsa").injuries[0]["when"] == "7 days ago"
    later.undo(), later.undo(), later.undo()
    assert later.status("Elsa").wounds == 0


def test_recovery_times_count_across_fights(scrap):
    fight = scrap()
    fight.add_effect("Hans", "Sprained", 10, "days")
    for days in (3, 4):
        fight = fight.next_fight()
        fight.skip(days, "days")
    assert texts(fight, "Hans") == ["Sprained (3 days left)."]


def test_a_bleeding_foe_blocks_no_time_but_a_bleeding_hero_does(ambush):
    ambush.skip(1, "days", {"chart": 95})
    assert ambush.status("Skaven 1").fate == "dead"
    ambush.hit("Hans", BLEEDING, seed=1)
    with pytest.raises(CritError, match="while Hans is bleeding"):
        ambush.next_fight().skip(1, "days", restore={"Elsa": 2})


def test_insanity_is_for_the_party_and_for_this_fight(ambush):
    ambush.hit("Skaven 2", {"table": "fire", "row": 9, "cause": "fire"}, {"cl-test": "fail"}, seed=1)
    ambush.hit("Hans", {"table": "fire", "row": 9, "cause": "fire"}, {"cl-test": "fail"}, seed=1)
    blocks = {block.partition("\n")[0]: block for block in ambush.aftermath().split("\n\n")}
    assert [name for name, block in blocks.items() if "Insanity" in block] == ["Elsa", "Hans"]
    assert "Insanity" not in ambush.next_fight().aftermath()


def test_the_aftermath_is_short_about_foes_and_adds_conditions_up(ambush):
    ambush.end_round({"chart": 95})
    for _ in range(2):
        ambush.add_condition("Hans", "deafened")
    ambush.add_effect("Hans", "Limping", 2, "weeks")
    ambush.end_round()
    assert "- Deafened ×2.\n- Limping (2 weeks left)." in ambush.aftermath()
    assert ambush.aftermath().endswith("Foes\n- Dead: Skaven 1.\n- Nothing lasting: Skaven 2.")


def test_an_old_injury_matters_in_a_later_fight(scrap):
    fight = scrap("wfrp4")
    fight.hit("Hans", dice={"head": 63})
    later = fight.next_fight().next_fight()
    later.hit("Hans", dice={"head": 63})
    assert "deafened" in [effect["kind"] for effect in later.status("Hans").effects]


def test_what_counts_once_a_wound_counts_again_for_a_wound_of_the_next_fight(scrap):
    step = {"effect": "reduce", "stats": ["grit"], "amount": 1, "permanent": True, "once": "{wound}"}
    table = {"dice": "d2", "rows": [{"range": "1-2", "title": "Scar", "steps": [step]}]}
    inputs = {"grit": {"type": "number", "victim": True}}
    fight = scrap(from_data({"id": "scars", "inputs": inputs, "tables": {"scars": table}}, "scars"), grit=9)
    fight.hit("Hans")
    later = fight.next_fight()
    later.hit("Hans")  # Both hits are the second action of their fights.
    assert later.status("Hans").characteristics["grit"] == 7


def test_own_tables_go_along(scrap, brawl):
    for fight, system in ((scrap(brawl(), wounds=30), None), (scrap("hero", wounds=30), brawl())):
        fight.hit("Hans", {"table": "swing", "row": 1}, system=system)
        later = Fight.from_json(fight.next_fight().to_json())
        assert texts(later, "Hans") == texts(fight, "Hans")
        assert [later.end_round() for _ in range(3)] == [fight.end_round() for _ in range(3)]


def test_the_history_has_every_wound_with_its_fight_and_day(ambush):
    later = ambush.next_fight("The mill")
    later.skip(8, "days")
    later.end_round()
    later.hit("Elsa", {"table": "sharp-head", "row": 1})
    later.heal("Elsa", later.status("Elsa").injuries[-1]["id"])
    name, lung, ear, sheet = later.history("Elsa").split("\n")
    assert name == "Elsa"
    assert lung.startswith("- Ambush at the ford, day 1, round 3: Punctured lung (")
    assert "Loses 1 point of Toughness (permanent)." in lung
    assert ear.startswith("- Day 9, round 2: Nicked ear (")
    assert ear.endswith("Healed.")
    assert sheet == "- For the character sheet: Toughness 3 (was 4)."
    assert ambush.history("Ute").endswith("Fatal.")


def test_the_log_is_whole_and_can_leave_out_the_foes(ambush):
    ambush.end_round({"chart": 1})
    ambush.remove("Skaven 1")
    for _ in range(50):
        ambush.damage("Skaven 2", 1)
    whole, party = log_text(ambush.log()), log_text(ambush.log(side="party"))
    assert whole.startswith("Round 1\n- Elsa joins.")
    assert (whole.count("Skaven 2 takes 1 damage"), "Skaven 1 suffers" in whole) == (50, True)
    assert ("Skaven" in party, "Punctured lung" in party, "Round 4 ends" in party) == (False, True, True)


def test_a_fight_can_be_renamed_and_that_undone():
    fight = Fight("hero")
    fight.rename("  The   docks ")
    assert Fight.from_json(fight.to_json()).name == "The docks"
    fight.undo()
    assert fight.name == "Fight 1"


@pytest.mark.parametrize("name", [*SYSTEMS, "own"])
def test_fights_of_release_1_go_on_to_a_next_fight(name):
    for saved in frozen("e1374cb")["fights"][name].values():
        fight = Fight.from_json(saved["file"])
        later = Fight.from_json(fight.next_fight(seed=1).to_json())
        assert later.names == [one for one in fight.names if fight.status(one).fate != "dead"]
        for who in later.names:
            old, new = fight.status(who), later.status(who)
            assert new.wounds == old.wounds
            assert {one["id"] for one in old.effects if one.get("permanent")} <= {one["id"] for one in new.effects}
            assert later.history(who).startswith(who)
        later.end_round(seed=1)
        assert later.round == 2
