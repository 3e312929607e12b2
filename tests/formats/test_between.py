"""Nothing beside a table vanishes in silence, and what may be no table says so."""

import pytest

from critcore import CritError
from critcore.formats.arrangement import Arrangement
from critcore.formats.editable import editable_file
from critcore.formats.importing import import_files

BARS = "# Crits\n\n| d6 | Result |\n|---|---|\n| 1-3 | Ouch |\n| 4-6 | Dead |\n"
LIST = "Crits (d6)\n1-3 Ouch\n4-6 Dead\n"
TABS = "Crits\nd6\tResult\n1-3\tOuch\n4-6\tDead\n"
PAGE = "<h2>Crits</h2><table><tr><th>d6<th>Result<tr><td>1-3<td>Ouch<tr><td>4-6<td>Dead</table>"
ITEMS = ["Drop weapon", "Trip", "Hit ally", "Break weapon"]
BULLETS = "".join(f"- {item}\n" for item in ITEMS)
BESIDE = [
    ("a.md", f"{BARS}\n## TITLE\n\n{BULLETS}"),
    ("a.md", f"## TITLE\n\n{BULLETS}\n{BARS}"),
    ("a.txt", f"{LIST}\nTITLE\n{BULLETS}"),
    ("a.txt", f"TITLE\n{BULLETS}\n{LIST}"),
    ("a.txt", f"{TABS}\nTITLE\n" + "\n".join(ITEMS)),
    ("a.html", f"{PAGE}<h2>TITLE</h2><ol>{''.join(f'<li>{item}' for item in ITEMS)}</ol>"),
]


def titles(result):
    return {table["title"]: [row["title"] for row in table["rows"]] for table in result.to_dict()["tables"]}


@pytest.mark.parametrize(("file", "text"), BESIDE)
def test_a_list_beside_a_table_is_skipped_until_it_is_used(imported, file, text):
    text = text.replace("TITLE", "Fumbles")
    edited = editable_file(file, text.encode())
    for name, content in ((file, text), (edited["name"], edited["text"])):
        result = imported(content, name)
        assert titles(result) == {"Crits": ["Ouch", "Dead"]}
        [warning] = result.to_dict()["warnings"]
        assert "“Fumbles” is left out" in warning
    use = {"do": "use", "table": {"cells": ITEMS, "label": "Fumbles", "at": 0}}
    assert titles(import_files([(file, Arrangement(file, text, [use]))]))["Fumbles"] == ITEMS


@pytest.mark.parametrize(("file", "text"), [*BESIDE, ("a.txt", "TITLE\n" + "\n".join(ITEMS) + f"\n\n{LIST}")])
def test_a_list_that_names_its_die_is_a_table(imported, file, text):
    result = imported(text.replace("TITLE", "Fumbles (d4)"), file)
    assert titles(result) == {"Crits": ["Ouch", "Dead"], "Fumbles": ITEMS}
    assert not result.warnings


def test_a_list_that_a_row_rolls_on_is_a_table(imported):
    text = BARS.replace("Dead", "Roll on Fumbles") + f"\n## Fumbles\n\n{BULLETS}"
    assert titles(imported(text, "a.md"))["Fumbles"] == ITEMS


@pytest.mark.parametrize("table", [BARS, LIST])
def test_bullets_under_a_tables_own_heading_are_about_it(imported, table):
    result = imported(table.replace("\n", "\n- Only on a 20\n- Not for mooks\n\nRoll below:\n", 1))
    assert "Not for mooks" in result.system.table("crits").about
    assert not result.warnings


@pytest.mark.parametrize("table", [BARS, f"# Fumbles\n{BULLETS}", f"# {LIST}"])
@pytest.mark.parametrize("layout", ["# Preface\n\nMooks just die.\n\nTABLE", "TABLE\n# Notes\n\nMooks just die.\n"])
def test_words_above_no_table_are_noted(imported, table, layout):
    text = layout.replace("TABLE", table)
    line = text.split("\n").index("Mooks just die.") + 1
    assert imported(text, "a.md").to_dict()["warnings"] == [
        f"a.md, line {line}: “Mooks just die.” is no part of a row, and is left out."
    ]


def test_sentences_without_a_die_may_be_prose(imported):
    text = "We camped by the river. Nobody kept watch.\n\nThe goblins came at dawn.\n\nThey wanted the mule."
    [warning] = imported(text).to_dict()["warnings"]
    assert "may be prose" in warning
    assert "(d3)" in warning
    assert not imported(f"Events (d3)\n{text}").warnings
    assert not imported("\n".join(ITEMS)).warnings


def test_columns_without_ranges_or_a_die_may_be_no_table(imported):
    text = "Name,Age,City\nAnn,34,Rome\nBob,27,Oslo\nCy,51,Bonn"
    [warning] = imported(text, "a.csv").to_dict()["warnings"]
    assert "may be no roll table" in warning
    assert not imported(text, "a.csv", dice={"": "d3"}).warnings


def test_settings_are_refused(imported):
    with pytest.raises(CritError, match="not read as a table"):
        imported("[crit]\nname=Cut\nroll=1\n")


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("1-95 Cut\n96+ Dead", ["01–95", "96+"]),
        ("2d6,Result\n2-11,Cut\n12+,Dead", ["2–11", "12+"]),
        ("d20,Result\n1-14,Cut\n15 or more,Dead", ["1–14", "15+"]),
        ("1-95 Cut\n96-00 Dead", ["01–95", "96–00"]),
    ],
)
def test_a_last_row_keeps_its_plus(imported, text, labels):
    assert [row.label for row in imported(text).system.rows()] == labels


@pytest.mark.parametrize("ditto", ["-do-", "As above", "Same as above."])
def test_a_ditto_in_words_is_the_cell_above(rows, ditto):
    assert rows(f"d4,Result\n1-2,Cut\n3-4,{ditto}") == [(1, 2, "Cut"), (3, 4, "Cut")]
