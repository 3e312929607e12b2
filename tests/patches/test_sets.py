"""A set of tables through the page's requests: edited by hand, read again, backed up and dropped as files."""

import base64
import json
from pathlib import Path

import pytest
from bridge_calls import call

from critcore import CritError

BRAWL = "Brawl (d10)\n1-4 Split lip.\n5-7 Winded. Stunned for 1d4 rounds. Lose 2 Wounds.\n8-10 Bottled."
SCARS = "Scars (d2)\n1 Ear\n2 Nose"


def read(text=BRAWL, after=None, **draft):
    """A preview of a text, in place of the saved set `after`. It shows what would be stored."""
    files, saved = [{"name": "Pasted table", "text": text}], after and after | {"id": "a"}
    preview = call("tables.read", **{"name": "", "files": files, "dice": {}, "saved": saved, **draft})
    assert call("tables.install", record=preview["record"] | {"id": "a"})["tables"] == preview["tables"]
    return preview


def amended(preview, op, table="brawl", low=None, **arguments):
    place = {"system": preview["key"], "table": table} | ({} if low is None else {"low": low})
    patch = call(f"editing.{op}", place=place, **arguments)
    return call("tables.amend", record=preview["record"] | {"id": "a"}, patch=patch)


def typed(preview, low, table="brawl", **values):
    paths = {"title": ["row", "title"], "words": ["row", "steps", 0, "note"], "start": ["ends", "low"]}
    changes = [{"do": "set", "path": paths[key], "value": value} for key, value in values.items()]
    return amended(preview, "patch", table, low, changes=changes)


def rows(preview):
    return {row["range"]: row["title"] for row in preview["tables"][0]["rows"]}


def phrases(preview, place=1):
    return [one["phrase"] for one in preview["tables"][0]["rows"][place]["tracked"]]


def warnings(preview):
    return " ".join(one["text"] for one in preview["warnings"])


def test_an_edit_outlives_changes_to_other_rows_to_its_range_and_to_the_heading():
    record = typed(read(), 8, title="Glassed")
    again = read(
        BRAWL.replace("Split", "Fat").replace("5-7", "5-8").replace("8-10", "9-10").replace("Brawl", "Bar"), record
    )
    assert rows(again) == {"1–4": "Fat lip", "5–8": "Winded", "9–10": "Glassed"}
    assert not warnings(again)


def test_where_both_changed_the_words_the_text_is_used_and_that_is_said_at_the_row():
    again = read(BRAWL.replace("Bottled", "Chaired"), typed(read(), 8, words="Glassed."))
    assert rows(again)["8–10"] == "Chaired"
    assert [(one["table"], one["low"]) for one in again["warnings"]] == [("brawl", 8)]


def test_an_edited_row_that_leaves_the_text_is_named():
    again = read(BRAWL.replace("5-7", "5-10").replace("8-10 Bottled.", ""), typed(read(), 8, title="Glassed"))
    assert "“Glassed” is not in the text now" in warnings(again)


def test_an_added_and_a_removed_row_stay_so_until_they_no_longer_fit():
    record = amended(read(after=typed(read(), None, start="10", words="Felled.")), "remove", low=1)
    assert rows(read(BRAWL.replace("Bottled", "Chaired"), record)) == {
        "1–7": "Winded",
        "8–9": "Chaired",
        "10": "Felled",
    }
    again = read(BRAWL.replace("8-10 Bottled.", "8-9 Bottled.\n10 Slain."), record)
    assert rows(again)["10"] == "Slain"
    assert "do not fit this text" in warnings(again)


def test_a_phrase_stays_off_when_the_rest_of_its_row_is_rewritten_and_can_be_switched_on():
    record = amended(read(), "switch", low=5, phrase="Lose 2 Wounds", on=False)
    again = read(BRAWL.replace("1d4", "1d6"), record)
    assert (phrases(again), again["off"]) == (["Stunned for 1d6 rounds"], {"brawl": {"1": ["Lose 2 Wounds"]}})
    assert amended(again, "switch", low=5, phrase="Lose 2 Wounds", on=True)["patch"] == {}


def test_rules_can_be_left_unread_and_read_later_with_the_edits_kept():
    plain = read(reads=False)
    assert plain["form"]["plain"]
    again = read(after=typed(plain, 5, title="Puffed"))
    assert (rows(again)["5–7"], len(phrases(again)), warnings(again)) == ("Puffed", 2, "")
    assert read(after=typed(read(), 5, words="Dies."), reads=False)["form"]["plain"]


def test_the_pool_can_be_named():
    assert (read()["pool"], read(pool="Grit")["pool"]) == ("Wounds", "Grit")


def test_a_table_is_removed_unless_a_row_rolls_on_it():
    record = amended(read(f"{BRAWL}\n\n{SCARS}"), "remove")
    key = call("tables.install", record=record | {"id": "a"})["key"]
    assert call("rolls.roll", system=key, inputs={}, dice={"roll": 2})["outcome"]["rows"][0]["title"] == "Nose"
    assert [one["title"] for one in read(f"{BRAWL}\n\n{SCARS}", record)["tables"]] == ["Scars"]
    with pytest.raises(CritError, match="still rolled on by “Bottled”"):
        amended(read(f"{BRAWL} Roll on the Scars table.\n\n{SCARS}"), "remove", "scars")


def test_a_removed_table_comes_back_whole_once_its_text_has_changed():
    record = amended(read(f"{BRAWL}\n\n{SCARS}"), "remove", "scars")
    again = read(f"{BRAWL}\n\n{SCARS.replace('Nose', 'Chin')}", record)
    assert [row["title"] for row in again["tables"][1]["rows"]] == ["Ear", "Chin"]
    assert "You removed this table by hand" in warnings(again)


def test_the_edits_of_a_table_that_leaves_the_text_do_not_pass_to_a_like_row_of_another():
    both = f"{BRAWL}\n\n{SCARS.replace('Nose', 'Bottled.')}"
    again = read(both.partition("\n\n")[2], typed(read(both), 8, title="Glassed"))
    assert rows(again) == {"1": "Ear", "2": "Bottled"}
    assert "“Brawl” is not among the tables now" in warnings(again)


def test_of_rows_with_the_same_words_the_edited_one_stays_edited():
    text = "Hits (d100)\n" + "\n".join(f"{face} Miss." for face in range(1, 101))
    again = read(text.replace("Hits", "Blows"), typed(read(text), 70, "hits", title="Graze"))
    assert ([ends for ends, title in rows(again).items() if title != "Miss"], warnings(again)) == (["70"], "")


def test_a_new_reading_of_the_same_text_keeps_the_edits():
    record = typed(read(after=amended(read(), "switch", low=5, phrase="Lose 2 Wounds", on=False)), 8, title="Glassed")
    for version in ("base", "patch"):  # As a reader that missed the stun would have stored it.
        [note] = next(row for row in record[version]["tables"]["brawl"]["rows"] if row["title"] == "Winded")["steps"]
        note["means"] = [step for step in note["means"] if "Stunned" not in step["phrase"]]
    again = read(after=record)
    assert (phrases(again), rows(again)["8–10"], warnings(again)) == (["Stunned for 1d4 rounds"], "Glassed", "")


@pytest.mark.parametrize("damage", [{"base": {"tables": 3}}, {"patch": {"tables": {"brawl": {"rows": [3]}}}}])
def test_a_damaged_set_is_mended_by_reading_its_text_again(damage):
    again = read(after=typed(read(), 8, title="Glassed") | damage, dice={"brawl": "d10"})
    assert (rows(again)["8–10"], "Any edits to it are not kept" in warnings(again)) == ("Bottled", True)


def test_of_rows_with_one_title_the_edit_goes_with_the_words():
    record = amended(
        read("Brawl\n1 Cut. Lose 1 Wound.\n2 Cut. Lose 2 Wounds."), "switch", low=2, phrase="Lose 2 Wounds", on=False
    )
    again = read("Brawl\n1 Cut. Lose 2 Wounds.\n2 Cut. Lose 1 Wound.", record)
    assert (phrases(again, 0), phrases(again, 1), warnings(again)) == ([], ["Lose 1 Wound"], "")


def test_an_added_row_goes_with_its_neighbours_to_a_table_of_their_own():
    record = typed(read(), None, start="10", words="Felled.")
    [file] = record["files"]
    file["choices"] = call("tables.choose", file=file, name="", part=0, change={"split": 1})
    again = read(after=record, files=[file])
    assert [[row["title"] for row in one["rows"]] for one in again["tables"]] == [
        ["Split lip"],
        ["Winded", "Bottled", "Felled"],
    ]


def test_where_the_edited_ranges_no_longer_fit_the_other_edits_stay():
    record = typed(read(after=typed(read(), None, start="10", words="Felled.")), 1, title="Fat lip")
    again = read(BRAWL.replace("8-10 Bottled.", "8-9 Bottled.\n10 Slain."), record)
    assert [*rows(again).values()] == ["Fat lip", "Winded", "Bottled", "Slain"]


def test_a_table_made_in_place_of_a_removed_one_has_none_of_its_keys():
    record = amended(read(f"{BRAWL}\n\nScars (d6)\n1 Ear\n2+ Nose"), "remove", "scars")
    scars = {"title": "Scars", "dice": "d2", "rows": [{"range": [1, 2], "title": "Chin"}]}
    record = call("tables.amend", record=record, patch={"tables": {"scars": scars}})
    assert record["base"]["tables"]["scars"]["plus"]
    assert call("tables.install", record=record)["tables"][1]["rows"][0]["range"] == "1–2"


def test_a_backup_holds_the_edits():
    record = typed(read(pool="HP"), 8, title="Glassed") | {"id": "a"}
    content = base64.b64encode(call("tables.backup", sets=[record], fights=[], preferences={}).encode()).decode()
    assert call("tables.open_backup", name="b.json", content=content)["sets"] == [record]


def test_a_set_that_the_release_stored_is_edited_without_being_read_again():
    stored = json.loads((Path(__file__).parents[1] / "release" / "browser-storage-e1374cb.json").read_bytes())
    ((_, record),) = stored["stores"]["tables"]["entries"]
    installed = call("tables.install", record=record)
    table = installed["tables"][0]
    edited = typed(installed | {"record": record}, table["rows"][0]["low"], table["id"], title="Fat lip")
    after = call("tables.install", record=edited)
    assert (after["form"], after["tables"][0]["rows"][1:]) == (installed["form"], table["rows"][1:])
    assert edited["files"] == record["files"]


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("Arm\n1 Cut\n2-6 Stab", {"arm": "d8"}),
        ("Left arm\n1-3 Cut\n4-6 Stab", {"left-arm": "d8"}),
        ("Arm\n1-3 Singed\n4-6 Burnt", {}),
        ("Fire\n1-3 Singed\n4-6 Burnt", {}),
        ("Fire\n1-3 Cut\n4-6 Burnt", {}),
    ],
)
def test_a_die_set_by_hand_stays_with_its_table_and_goes_with_it(text, dice):
    assert read(text, dice={"arm": "d8"}, titles={"arm": ["Cut", "Stab", "Slash"]})["record"]["dice"] == dice


def test_two_unnamed_tables_have_anchors_of_their_own_and_the_older_keeps_its():
    record = read("1-3 Cut\n4-6 Stab")["record"]
    older, newer = (call("tables.install", record=record | {"id": name}, twin=name == "b") for name in "ab")
    assert older["form"]["id"] == record["base"]["id"]
    assert older["tables"][0]["rows"][0]["anchor"] != newer["tables"][0]["rows"][0]["anchor"]


TOML = '[tables.start]\ndice = "d2"\nrows = [{ range = "1-2", title = "On", steps = [{ roll = "scars" }] }]'


@pytest.mark.parametrize(
    ("files", "groups"),
    [
        ([("a.txt", BRAWL), ("b.txt", SCARS)], [[0], [1]]),
        ([("a.txt", BRAWL), ("a.txt", SCARS)], [[0], [1]]),
        (
            [("a.txt", BRAWL + " Roll on the Scars table."), ("bad.txt", "1-4 A\n3-6 B"), ("b.txt", SCARS)],
            [[0, 2], [1]],
        ),
        ([("a.txt", BRAWL), ("b.txt", SCARS), ("c.toml", TOML)], [[0], [1, 2]]),
        ([("a.txt", BRAWL), ("c.toml", "[tables")], [[0], [1]]),
    ],
)
def test_files_make_a_set_each_unless_they_need_each_other(files, groups):
    assert call("tables.group", files=[{"name": name, "text": text} for name, text in files]) == groups
