"""Pages and results speak to the victim, a fight speaks of them by name, and users' own tables do the same."""

import re

import pytest

import critcore
from critcore import Fight
from critcore.rules.load import from_data
from critcore.text.rules.outline import flat, indented
from critcore.text.rules.row_words import row_outline, row_text

every_system = pytest.mark.parametrize("system", critcore.systems(), ids=lambda system: system.id)
JARS = re.compile(
    r"disarmed|a ruling|all this|"
    r":.*;|;.*:|[÷{}]|\b(?:M|WS|BS|S|T|I|W|Dex|Ld|Cl|WP|Fel|DEX|STR|COM|END|DCV)\b|[Tt]he victim|  |\.\."
)
PRONOUNS = re.compile(r"\b(?:you|your|he|she|his|her|they|their|them|the victim)\b|[{}]", re.IGNORECASE)


def rows_of(system):
    return [row for table in system.tables.values() for row in table.rows if not row.cells]


def own(*steps):
    inputs = {"grit": {"title": "Gr", "long": "Grit", "victim": True}, "force": {"title": "Force"}}
    rows = [{"range": 1, "title": "Only", "steps": list(steps)}]
    data = {"inputs": inputs, "tests": {"grit": {"title": "Grit"}}, "tables": {"t": {"dice": "d1", "rows": rows}}}
    return from_data(data, "mine.toml")


def page(*steps):
    system = own(*steps)
    return indented(row_outline(system, rows_of(system)[0]))


@every_system
def test_no_rule_jars(system):
    lines = [line.strip() for row in rows_of(system) for line in indented(row_outline(system, row))]
    assert lines
    assert [line for line in lines if JARS.search(line)] == []
    assert [line for line in lines if re.match(r"(Is|Has|Can|Cannot|Loses|Takes|Tests|Gains) ", line)] == []


@every_system
def test_a_fight_uses_the_name_and_no_pronoun(system):
    starts = {name: field["start"] for name, field in system.inputs.items() if "start" in field}
    for seed, row in enumerate(rows_of(system)):
        fight = Fight(system)
        fight.add("Elsa", {})
        fight.hit("Elsa", starts | {"table": row.table.id, "row": row.low}, seed=seed)
        fight.edit("Elsa", rename="Ute")
        card = fight.status("Ute").to_dict()
        shown = [*card["next"], *(one["text"] for one in card["effects"] + card["later"] + card["pending"])]
        for injury in card["injuries"]:
            shown += injury["notes"] + (injury["treatment"] or {}).get("prices", [])
        assert [line for line in shown if "Elsa" in line] == []
        logged = [line for turn in range(3) for line in fight.end_round(seed=seed + turn)]
        assert [line for line in logged if "Ute" not in line] == []
        every = shown + [line for entry in fight.log() for line in entry["lines"]]
        assert [line for line in every if PRONOUNS.search(line)] == []


def test_the_log_says_that_someone_is_up_again():
    fight = Fight("wfrp1")
    fight.add("Elsa", {})
    fight.hit("Elsa", {"weapon": "sharp", "table": "sharp-body", "row": 3}, dice={"rounds": [1]})
    assert [fight.end_round(), fight.end_round()] == [[], ["Elsa is up again."]]


def test_nobody_is_up_again_whom_another_wound_holds_down():
    fight = Fight("wfrp1")
    fight.add("Elsa", {})
    for rounds in (1, 2):
        fight.hit("Elsa", {"weapon": "sharp", "table": "sharp-body", "row": 3}, dice={"rounds": [rounds]})
    assert [fight.end_round() for _ in range(3)] == [[], [], ["Elsa is up again."]]


def test_someone_who_bleeds_unconscious_does_not_fight_on():
    fight = Fight("wfrp1")
    fight.add("Skaven 3", {"wounds": 0})
    fight.hit("Skaven 3", {"weapon": "sharp", "table": "sharp-body", "row": 9})
    fight.end_round()
    assert "Skaven 3 clings to life." in fight.end_round(dice={"chart": [1]})[-1]


@pytest.mark.parametrize(
    ("says", "reads"),
    [
        ("is covered in ale", "You are covered in ale."),
        ("has a black eye and is in a foul mood", "You have a black eye and are in a foul mood."),
        ("cries out", "You cry out."),
        ("retches", "You retch."),
        ("cannot speak", "You cannot speak."),
        ("screams and runs", "The victim screams and runs."),
        ("loses teeth and claws", "The victim loses teeth and claws."),
        ("the lantern goes out", "The lantern goes out."),
        ("bites {your|the} tongue", "You bite your tongue."),
        ("forgets where {you:you are/this is}", "You forget where you are."),
    ],
)
def test_a_users_phrase_is_said_to_the_victim_where_that_is_safe(says, reads):
    assert page({"effect": "unsteady", "says": says}) == [reads]


@pytest.mark.parametrize(
    ("amount", "reads"),
    [
        ("force", "Lose 1 Wound for each point of Force."),
        ("2 * force", "Lose 2 Wounds for each point of Force."),
        ("force / 4", "Lose 1 Wound for every 4 Force. Round to the nearest whole number."),
        ("min(force / 2, 3)", "Lose 1 Wound for every 2 Force, up to 3. Round to the nearest whole number."),
        ("max(1, force / 2)", "Lose 1 Wound for every 2 Force, but at least 1. Round to the nearest whole number."),
        ("d6 * 10 / grit", "Lose D6 × 10 Wounds divided by your Grit."),
        ("d6 + force", "Lose (D6 plus Force) Wounds."),
        ("2 * 3 + d4", "Lose 6+D4 Wounds."),
    ],
)
def test_a_formula_is_put_into_words(amount, reads):
    assert page({"effect": "wounds", "amount": amount}) == [reads]


def test_a_formula_becomes_its_number_once_its_inputs_are_known():
    system = own({"effect": "wounds", "amount": "min(force / 2, 3)"})
    assert [critcore.roll(system, {"force": force}).sections[0]["lines"][0] for force in (4, 9)] == [
        "Lose 2 Wounds.",
        "Lose 3 Wounds.",
    ]


def test_a_duration_is_shared_only_where_it_is_one_duration():
    deaf, slow = {"effect": "deafened"}, {"effect": "slowed"}
    assert page(deaf | {"for": "2 hours"}, slow | {"for": "2 hours"}) == ["For 2 hours, you are deafened and slowed."]
    assert page(deaf | {"for": "d4 hours"}, slow | {"for": "d4 hours"}) == [
        "You are deafened for D4 hours.",
        "You are slowed for D4 hours.",
    ]


def test_someone_prone_is_told_that_they_can_do_nothing_only_where_that_is_so():
    assert page({"effect": "prone"}) == ["You lie prone and can do nothing."]
    assert page({"effect": "prone", "blocks": ["move"]}) == ["You lie prone."]
    assert page({"together": [{"effect": "prone"}, {"effect": "helpless"}]}) == ["You lie prone and can do nothing."]


def test_running_text_shows_where_a_branch_ends():
    both = [{"effect": "deafened"}, {"effect": "slowed"}]
    system = own({"if": "force > 3", "then": both}, {"effect": "unsteady"})
    row = rows_of(system)[0]
    assert row_text(system, row) == "If Force is over 3: (You are deafened. You are slowed.) You are unsteady."
    assert flat(row_outline(system, row))[0] == "If Force is over 3: You are deafened. You are slowed."


def test_the_charts_order_to_flee_does_not_stand_among_what_lasts():
    inputs = {"weapon": "blunt", "level": 1, "location": "right-arm"}
    wound, chart = critcore.roll("wfrp1", inputs, dice={"chart": [75]}, seed=1).sections
    assert (wound["outline"][-1]["text"], chart["outline"][0]["text"]) == ("Lasting", "Also")
    assert chart["lines"] == ("You must flee the fight if able.",)


def test_each_test_of_a_pair_says_what_its_own_answers_bring():
    physical, mental = critcore.roll("two-step", dice={"location": 1, "effect": 6}).pending
    passed, failed = (option["text"] for option in physical["options"])
    assert passed == "If Mental Resistance fails and a D100 then shows 51 or more, you lie in a coma until healed."
    assert failed == (
        "If Mental Resistance fails too, you are dead. If Mental Resistance passes and a D100 then shows 51 or more, "
        "you lie prone and cannot move or fight until healed. [Ruling 5]"
    )
    assert mental["options"][0]["text"].startswith("If Physical Resistance fails and")


def test_a_rule_that_lacks_two_numbers_is_told_once():
    damage, body = critcore.roll("torso", {"table": "basher", "row": 90}, seed=1).pending[:2]
    assert "stunned" in damage["about"]
    assert "stunned" not in body["about"]
