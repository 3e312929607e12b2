"""A picked table or row beside the other inputs, and the roller on a table's own page."""

import json
import random

import pytest

import critcore
from critcore import bridge
from critcore.patches.blanks import fill_blank
from critcore.patches.fitting import applied
from critcore.rules.picks import settled
from critcore.text.rules.reference import reference_table

EYE = {"weapon": "sharp", "table": "sharp-head", "row": 9}
UNPICKED = {"table": "", "row": ""}


def call(op, **arguments):
    return json.loads(bridge.handle(json.dumps({"op": op, **arguments})))["ok"]


@pytest.mark.parametrize(
    ("system", "inputs", "later", "changes"),
    [
        ("wfrp1", EYE | {"location": "left-leg"}, ["location"], UNPICKED),
        ("wfrp1", EYE | {"location": "left-leg"}, [], {"location": ""}),
        ("wfrp1", EYE | {"weapon": "blunt"}, ["weapon"], UNPICKED),
        ("wfrp1", EYE | {"weapon": "fire", "t": 4}, ["t"], {"weapon": "sharp"}),
        ("wfrp1", EYE | {"attack": 27}, ["attack"], UNPICKED),
        ("wfrp1", EYE | {"attack": 50, "t": "4x"}, ["attack", "t"], {}),
        ("wfrp1", EYE | {"mode": "sudden-death"}, [], {"mode": "detailed"}),
        ("wfrp1", EYE | {"wounds": 9, "damage": 2}, ["damage"], {}),
        ("wfrp1", EYE | {"wounds": 9, "damage": 2, "location": "body"}, ["location"], UNPICKED),
        ("wfrp1", {"weapon": "sharp", "table": "sharp-arm", "row": 9, "location": "left-arm"}, ["location"], {}),
        ("wfrp4", {"table": "head", "row": 9, "location": "body"}, ["location"], UNPICKED),
        ("hero", {"table": "arm", "row": 16, "location": "hand"}, ["location"], {}),
        ("hero", {"table": "arm", "row": 16, "location": "foot"}, ["location"], UNPICKED),
        ("two-step", {"table": "location", "row": 5, "called": "head"}, [], {"called": ""}),
        ("two-step", {"table": "effect", "row": 5, "called": "head"}, ["called"], {}),
        ("two-step", {"table": "effect", "row": 6, "called": "head"}, ["called"], {}),
        ("two-step", {"table": "effect", "row": 6, "called": "left-leg"}, ["called"], UNPICKED),
        ("two-step", {"table": "effect", "row": 6, "called": "torso"}, [], {"called": ""}),
        ("two-step", {"table": "effect", "called": "torso"}, ["called"], {}),
        ("torso", {"weapon": "piercer", "table": "basher", "row": 1}, [], {"weapon": "basher"}),
        ("torso", {"weapon": "piercer", "table": "cutter-piercer", "row": 1}, ["weapon"], {}),
        ("torso", {"weapon": "cutter", "table": "secondary", "row": 2}, [], {"weapon": "basher"}),
        ("torso", {"weapon": "basher", "table": "secondary"}, ["weapon"], {}),
    ],
)
def test_what_was_set_last_counts(system, inputs, later, changes):
    assert call("rolls.settle", system=system, inputs=inputs, later=later) == changes


def test_a_pasted_table_is_not_picked_for_the_head():
    wfrp4 = critcore.load_system("wfrp4")
    system = applied(wfrp4, fill_blank(wfrp4, "body", "1-5 Bruise\n6 Worse").patch).system
    assert settled(system, {"table": "body", "row": 1}, []) == {"location": "body"}
    assert settled(system, {"table": "body", "row": 1}, ["location"]) == UNPICKED


def test_after_any_edits_a_wound_is_for_the_forms_weapon_and_location():
    system, chance = critcore.load_system("wfrp1"), random.Random(1)
    options = {name: list(system.fields[name].choices) for name in ("weapon", "location")}
    options["table"] = [table.id for table in system.tables.values() if not table.lookup]
    form, later, picked = {"weapon": "sharp"}, [], 0
    for _ in range(300):
        name = chance.choice(list(options))
        value = chance.choice(options[name])
        form, later = form | {name: value, "row": 1}, [] if name == "table" else [*later, name]
        form = {name: value for name, value in (form | settled(system, form, later)).items() if value}
        assert form[name] == value
        if "table" in form:
            picked += 1
            part = form.get("location", form["table"]).split("-")[-1]
            assert critcore.roll(system, form).rows[-1]["table"] in {form["weapon"], f"{form['weapon']}-{part}"}
    assert picked > 100


@pytest.mark.parametrize("elsewhere", [{"location": "left-leg"}, {"attack": 27}])
def test_a_picked_row_is_never_told_with_a_location_that_it_is_not_for(elsewhere):
    assert critcore.roll("wfrp1", EYE | elsewhere, seed=1) == critcore.roll("wfrp1", EYE, seed=1)
    assert critcore.roll("wfrp1", EYE | {"location": "head"}).facts == ("Head",)


@pytest.mark.parametrize("system", critcore.systems(), ids=lambda system: system.id)
def test_roll_on_a_tables_page_rolls_that_table_and_every_row_gives_something_to_read(system):
    start = {name: field.start for name, field in system.fields.items() if field.start is not None}
    for table in system.tables.values():
        form = start | reference_table(system, table)["presets"]
        rolls = [form] * 3 + [form | {"table": table.id, "row": row.low} for row in table.rows]
        for seed, inputs in enumerate(rolls):
            result = call("rolls.roll", system=system.id, inputs=inputs, seed=seed)
            outcome = result["outcome"]
            wounds = [row["table"] for row in outcome["rows"] if not row["lookup"]]
            if not table.lookup:
                assert wounds[0] == table.id
            elif not table.columns:
                assert outcome["rows"][0]["table"] == table.id
                assert not wounds or table.id == "rib"
            assert any(section["lines"] or section["row"] is not None for section in outcome["sections"]), inputs
            assert result["text"].strip()


def test_a_rib_that_punctures_nothing_is_a_result():
    result = call("rolls.roll", system="torso", inputs={"table": "rib"}, dice={"rib": 50})
    assert result["text"].startswith(f"**{critcore.load_system('torso').tables['rib'].rows[-1].title}**")


@pytest.mark.parametrize(("weapon", "row"), [("cutter", 1), ("piercer", 1), ("basher", 2)])
def test_bleeding_and_infection_alone_go_by_the_weapon(weapon, row):
    outcome = critcore.roll("torso", {"table": "secondary", "weapon": weapon})
    assert [(one["table"], one["low"]) for one in outcome.rows] == [("secondary", row)]


@pytest.mark.parametrize("called", [None, "left-leg"])
def test_a_picked_deadly_blow_is_to_the_head(called):
    for seed in range(12):
        assert critcore.roll("two-step", {"table": "effect", "row": 6, "called": called}, seed=seed).facts == ("Head",)


def test_a_question_offers_only_the_locations_of_the_picked_table():
    pending = critcore.roll("hero", {"table": "arm", "row": 16}).pending
    (asked,) = (one for one in pending if one["name"] == "location")
    assert [option["value"] for option in asked["options"]] == ["hand", "arm", "shoulder"]


def test_a_question_for_a_number_keeps_its_branches_apart():
    (asked,) = critcore.roll("hero", {"table": "arm", "row": 4}).to_dict()["pending"][:1]
    (through,) = asked["outline"]
    normal, impairing, disabling = through["under"]
    assert ["fracture" in json.dumps(one) for one in (normal, impairing, disabling)] == [False, False, True]
