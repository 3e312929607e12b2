"""The faults that users of other rollers report, one kind a test."""

import pytest

from critcore import CritError


def titles(outcome):
    return [row["title"] for row in outcome["rows"]]


def texts(outcome, key="effects"):
    return " ".join(one["text"] for one in outcome[key] if one.get("kind", "note") == "note")


@pytest.mark.parametrize("text", ["01-95 A\n96-00 B", "01-99 A\n00 B", "01-99,A\n0,B"])
def test_double_zero_is_a_hundred(imported, rolled, text):
    assert imported(text).to_dict()["tables"][0]["dice"] == "d100"
    assert titles(rolled(text, 100)) == ["B"]


@pytest.mark.parametrize(("typed", "value"), [("00 2", 2), ("00 0", 100)])
def test_percentile_dice_typed_as_faces(rolled, typed, value):
    assert rolled("01-95 A\n96-00 B", typed)["dice"][0]["value"] == value


def test_a_table_from_00_to_99_reads_the_dice_as_they_fall(rolled):
    assert [titles(rolled("00-49 A\n50-99 B", face)) for face in ("00", 49, 50)] == [["A"], ["A"], ["B"]]


def test_ranges_on_lines_of_their_own(rows):
    assert rows("1–3\n\nCut\n\n4–6\n\nStab") == [(1, 3, "Cut"), (4, 6, "Stab")]


@pytest.mark.parametrize("written", ["1-3", "1–3", "1—3", "1−3", "1‑3", "1 - 3", "1 to 3", "1-3.", "1--3", "(1-3)"])
def test_any_dash_makes_a_range(rows, written):
    assert rows(f"{written} Cut to\nthe bone\n4-6 Stab") == [(1, 3, "Cut to the bone"), (4, 6, "Stab")]


@pytest.mark.parametrize(("face", "modifier"), [(97, 0), (100, 30)])
def test_an_open_top_takes_every_higher_roll(rolled, face, modifier):
    assert titles(rolled("1-95 A\n96+ B", face, modifier=modifier)) == ["B"]


@pytest.mark.parametrize("written", ["5 or less", "≤5", "<6", "up to 5"])
def test_an_open_bottom_takes_every_lower_roll(rows, rolled, written):
    assert rows(f"{written} A\n6-20 B") == [(1, 5, "A"), (6, 20, "B")]
    assert titles(rolled(f"{written} A\n6-20 B", 2, modifier=-9)) == ["A"]


def test_the_clamp_is_shown(rolled):
    outcome = rolled("1-10 A\n11-20 B", 7, modifier=-20)
    assert titles(outcome) == ["A"]
    assert "clamped to 1" in texts(outcome, "trace")


@pytest.mark.parametrize(
    "text", ["d4-3\n-2 A\n-1 B\n0 C\n1 D", "d4-3,Result\n-2,A\n-1,B\n0,C\n1,D", "-2 A\n-1 B\n0 C\n1 D"]
)
def test_negative_rows(rolled, text):
    assert titles(rolled(text, 3)) == ["C"]


def test_a_gap_is_named_and_never_rerolled(imported, rolled):
    [warning] = imported("1-2 A\n4-6 B").warnings
    assert "line 2: there is a gap at 3" in warning["text"]
    assert (warning["table"], warning["low"]) == ("pasted-table", 4)
    outcome = rolled("1-2 A\n4-6 B", 3)
    assert (outcome["rows"], len(outcome["dice"])) == ([], 1)
    assert "No row covers 3" in texts(outcome)


@pytest.mark.parametrize("text", ["1-4 A\n4-6 B", "1-4,A\n4-6,B", "1-4\n\nA\n\n4-6\n\nB", "|1-4|A|\n|4-6|B|"])
def test_an_overlap_names_both_rows(imported, text):
    with pytest.raises(CritError, match=r"line \d: the row 4-6 “B” overlaps the row 1-4 “A” \(line 1\)"):
        imported(text)


def test_an_endless_loop_is_named(imported):
    with pytest.raises(CritError, match=r"loop: (Ash 1–6 → Birch|Birch 1–6 → Ash)"):
        imported("# Ash\n1-6 Roll on the Birch table.\n\n# Birch\n1-6 Roll on Ash")


def test_roll_twice_again(rolled):
    assert titles(rolled("1-2 A\n3-5 B\n6 Roll twice again", 6, 1, 3)) == ["Roll twice again", "A", "B"]


def test_inline_dice_stay_visible(rolled):
    assert texts(rolled("1-6 Stunned for 1d4+1 rounds", 1, inline=[3])) == "Stunned for 4 (1d4+1) rounds"


def test_a_label_is_no_die(rolled):
    outcome = rolled("1-6 Door D1, bleed 1d4 in room D6", 1, inline=[2])
    assert texts(outcome) == "Door D1, bleed 2 (1d4) in room D6"


@pytest.mark.parametrize("header", ["d66\n", ""])
def test_d66(imported, rolled, header):
    text = header + "\n".join(f"{tens}{units} Row {tens}{units}" for tens in range(1, 7) for units in range(1, 7))
    assert imported(text).warnings == []
    assert titles(rolled(text, 3, 5)) == ["Row 35"]


def test_two_result_columns(rolled):
    text = "d6,Edged,Blunt\n1-3,Nick,Bruise\n4-6,Gash,Break"
    assert texts(rolled(text, 5)) == "Edged: Gash. Blunt: Break"
    outcome = rolled(text, 5, column="Blunt")
    assert texts(outcome) == "Blunt: Break"
    assert "Gash" not in str(outcome)


def test_two_roll_columns(rolled):
    text = "Melee,Ranged,Location\n1-2,1,Head\n3-6,2-5,Body\n-,6,Leg"
    assert titles(rolled(text, 2)) == ["Head"]
    assert [titles(rolled(text, face, column="ranged")) for face in (2, 6)] == [["Body"], ["Leg"]]


@pytest.mark.parametrize("date", ["3-Jan", "Jan-03", "01-Mar", "1/3/2025", "2025-01-03"])
def test_a_range_that_became_a_date(imported, rows, date):
    text = f"Roll,Result\n{date},A\n4-6,B"
    assert rows(text) == [(1, 3, "A"), (4, 6, "B")]
    assert "line 2: a spreadsheet turned a range into the date" in imported(text).warnings[0]["text"]


def test_a_range_that_became_a_date_serial(imported):
    with pytest.raises(CritError, match=r"line 1.*turned into a date"):
        imported("45660,A\n4-6,B")


def test_a_typed_die_is_asked_for_once(rolled):
    outcome = rolled("1-3 A\n4-6 B", 5)
    assert ([die["value"] for die in outcome["dice"]], titles(outcome), outcome["unused"]) == ([5], ["B"], [])


CLEAN = "d6,Result\n1-3,Café “brawl”\n4-6,Stab\n"


@pytest.mark.parametrize(
    "content",
    [
        "My table\n\n" + CLEAN,
        "My table,\n,\n" + CLEAN + ",\n,\n",
        "---\ntags: [a, b]\n---\n" + CLEAN,
        CLEAN.replace("\n", "\n\n"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", ";"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace("d6,Result", "D6,RESULT"),
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be")),
    ],
)
def test_the_same_table_however_it_is_saved(imported, rows, content):
    assert rows(content, "mine.csv") == [(1, 3, "Café “brawl”"), (4, 6, "Stab")]
    assert imported(content).warnings == []


@pytest.mark.parametrize(
    ("text", "dice", "guessed"),
    [
        ("3-10 A\n11-18 B", "3d6", True),
        ("2-6 A\n7-12 B", "2d6", True),
        ("1-6 A\n7-12 B", "d12", True),
        ("A\nB\nC\nD", "d4", True),
        ("1D20 Result\n1-6 A\n7-12 B", "d20", False),
        ("Wounds (d%)\n1-50 A\n51-00 B", "d100", False),
        ("Roll (2d6),Result\n2-6,A\n7-12,B", "2d6", False),
    ],
)
def test_the_die_comes_from_the_header_or_the_ranges(imported, text, dice, guessed):
    [table] = imported(text).to_dict()["tables"]
    assert (table["dice"], table["guessed"]) == (dice, guessed)


def test_a_guess_can_be_changed(imported):
    [table] = imported("2-6 A\n7+ B", dice={"pasted-table": "1D11+1"}).to_dict()["tables"]
    assert (table["dice"], table["guessed"], table["rows"][1]["high"]) == ("d11+1", False, 12)
    with pytest.raises(CritError, match="no table “other”"):
        imported("1-6 A", dice={"other": "d6"})
