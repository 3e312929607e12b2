"""Open-ended and exploding dice in pasted tables, and on their way to other programs and back."""

import json
from fractions import Fraction

import pytest

import critcore
from critcore import CritError
from critcore.formats.exporting import export_text

ROWS = "01-50 Miss\n51-100 Graze\n101-150 Gash\n151+ Ruin"
LEAP = "Leap (d100oe)\n-26 or less Fall\n-25 to 50 Slip\n51-125 Land for 1d6! hits\n126+ Soar for 1d4!"


def table_of(found):
    [table] = found.system.tables.values()
    return table


@pytest.mark.parametrize(
    ("above", "dice"),
    [
        ("Blows (d100oe)", "d100oe"),
        ("Blows (1D100 OE)", "d100oe"),
        ("Blows (d100 open-ended)", "d100oe"),
        ("Blows (d%, open ended)", "d100oe"),
        ("Blows (open-ended d100)", "d100oe"),
        ("Blows (open-ended)", "d100oe"),
        ("Blows\nRoll d100 (open-ended) and add the bonus.", "d100oe"),
        ("Blows\nAll rolls are open-ended.\nd100 Result", "d100oe"),
        ("Blows (d100oe)\nd100 Result", "d100oe"),
        ("Blows\nd100oe Result", "d100oe"),
        ("Blows (1d100x>95x<6)", "d100oe"),
        ("Blows (high open-ended d100)", "d100!>96"),
        ("Blows (1d100!>96)", "d100!>96"),
        ("Blows (1d100x>95)", "d100!>96"),
        ("Blows (1d100x>=96)", "d100!>96"),
        ("Blows (d100!)", "d100!"),
        ("Blows d100!", "d100!"),
        ("Blows\nd100! Result", "d100!"),
        ("Blows\nRoll d100! and add the bonus.", "d100!"),
        ("Blows (1d100!!)", "d100!"),
        ("Blows (1d100x)", "d100!"),
        ("Blows (exploding d100)", "d100!"),
        ("Blows (d100!+10)", "d100!+10"),
        ("Blows\nNow roll 1d100!", "d100"),
        ("Blows\nA miss leaves you stunned for 1d4!", "d100"),
        ("Blows (d100)\nThis roll is not open-ended.", "d100"),
        ("Exploding barrels (d100)", "d100"),
        ("Blows", "d100"),
    ],
)
def test_a_heading_names_the_dice(imported, above, dice):
    assert table_of(imported(f"{above}\n{ROWS}")).dice.text == dice


def test_an_exclamation_that_might_be_dice_is_pointed_out(imported):
    assert any("write (1d100!)" in one["text"] for one in imported(f"Blows\nNow roll 1d100!\n{ROWS}").warnings)


@pytest.mark.parametrize("header", ["d100oe", "Roll (d100 open-ended)", "Open-ended d100", "dice: 1d100oe"])
@pytest.mark.parametrize(
    "shape", ["{},Result\n1-100,Miss\n101+,Hit", "| {} | Result |\n|-|-|\n|1-100|Miss|\n|101+|Hit|"]
)
def test_a_column_header_names_the_dice(imported, header, shape):
    found = imported(shape.format(header))
    assert (table_of(found).dice.text, found.warnings) == ("d100oe", [])


def test_the_die_can_be_set_by_hand(imported):
    assert table_of(imported(ROWS, dice={"": "D100 open-ended"})).dice.text == "d100oe"
    with pytest.raises(CritError, match="is not dice"):
        imported(ROWS, dice={"": "1d100xo"})


def test_open_ends_are_shown_as_written_and_cover_every_total(imported, rolled):
    found = imported(LEAP)
    assert [row.label for row in table_of(found).rows] == ["−26 or less", "−25 to 50", "51–125", "126+"]
    assert (table_of(found).title, found.warnings) == ("Leap", [])
    assert rolled(LEAP, row=400)["rows"][0]["range"] == "126+"


def test_a_total_that_exploding_dice_skip_is_no_gap(imported):
    assert imported("Blows (d6!)\n1-5 Miss\n7-11 Graze\n13+ Gash").warnings == []
    [gap] = imported("Blows (d6!)\n1-4 Miss\n7+ Gash").warnings
    assert "gap at 5:" in gap["text"]


def test_dice_in_a_row_explode_unless_the_mark_ends_the_sentence(rolled):
    assert "8 (1d6!) hits" in rolled(LEAP, 60, inline=[6, 2])["sections"][0]["lines"][0]
    outcome = rolled(LEAP, 130, inline=[4, 2])
    assert "4 (1d4)!" in outcome["sections"][0]["lines"][0]
    assert [one["value"] for one in outcome["unused"]] == [2]


@pytest.mark.parametrize("dice", ["d100oe", "d100!", "d100!>96"])
@pytest.mark.parametrize("kind", ["csv", "markdown", "foundry", "toml"])
def test_an_export_comes_back_with_its_dice_rows_and_words(imported, dice, kind):
    before = imported(LEAP.replace("d100oe", dice))
    file = export_text(before.system, kind, None)
    after = imported(file.text, file.name)
    assert after.to_dict()["tables"] == before.to_dict()["tables"]
    assert table_of(after).about == ""


def test_foundry_gets_its_own_spelling_and_a_last_row_that_high_totals_reach(imported):
    table = json.loads(export_text(imported(LEAP).system, "foundry", None).text)
    assert table["formula"] == "1d100x>=96"
    assert "subtract" in table["description"]
    assert "[[1d6x]]" in table["results"][2]["text"]
    assert table["results"][-1]["range"][1] > 900


@pytest.mark.parametrize("text", [LEAP, "Deep (d6!)\n1-5 Miss\n7-60 Graze\n61+ Gash"])
def test_roll20_gets_weights_that_keep_the_chances(imported, text):
    system = imported(text).system
    again = imported(export_text(system, "roll20", None).text).system
    before, after = (
        [Fraction(row["lands"]) for row in critcore.odds(one).to_dict()["rows"]] for one in (system, again)
    )
    assert after == pytest.approx(before, abs=1e-4)


def test_a_roll_on_another_table_with_dice_of_its_own_is_pointed_out(imported):
    found = imported(f"Blows (d6)\n1-5 Miss\n6 Roll d100oe on the Leap table.\n\n{LEAP}")
    assert any("terms of its own" in one["text"] for one in found.warnings)
