"""Ids for names in any script."""

import pytest

import critcore
from critcore.formats.exporting import export
from critcore.formats.folders import read_library
from critcore.formats.importing import import_files
from critcore.rules.ids import slug

ROWS = "1-3 Cut\n4 Stab\n"
TWO = [("both.txt", f"Раны (d4)\n{ROWS}\nТравмы (d4)\n1-4 Bruise\n")]


@pytest.mark.parametrize("names", [("Раны", "Травмы"), ("頭部", "腕部"), ("Раны 2", "Травмы 2"), ("💀", "🔥")])
def test_other_scripts_get_different_ids_and_files(names):
    one, other = (import_files([(f"{name}.txt", ROWS)]).system for name in names)
    assert one.id != other.id
    assert one.tables.keys().isdisjoint(other.tables)
    assert export(one, "csv")[0].name != export(other, "csv")[0].name


@pytest.mark.parametrize(
    ("name", "expected"), [("Épée Maß", "epee-mass"), ("Раны HP", "hp"), ("1–3", "13"), ("?", "table")]
)
def test_other_names_keep_their_ids(name, expected):
    assert slug(name) == expected


def test_the_short_ids_still_name_the_tables():
    system = import_files(TWO, dice={"table-2": "d2"}).system
    assert (system.table("table").title, system.table("table-2").data["dice"]) == ("Раны", "d2")
    assert critcore.roll(system, {"table": "table-2"}).rows[0]["title"] == "Bruise"


def test_toml_still_rolls_on_a_short_id():
    toml = '[tables.a]\ndice = "d2"\nrows = [{range = "1-2", title = "A", steps = [{roll = "table-2"}]}]'
    assert critcore.roll(import_files([("a.toml", toml), *TWO]).system).rows[1]["title"] == "Bruise"


@pytest.mark.parametrize("format", ["csv", "markdown", "foundry", "roll20", "toml"])
def test_marked_ids_survive_an_export(format):
    system = import_files(TWO).system
    prefix = f"{system.id}-" * (format == "roll20")  # All of a game's tables share one list there.
    again = import_files([file[:2] for file in export(system, format)]).system
    assert again.tables.keys() == {prefix + name for name in system.tables}


def test_a_sites_addresses_are_numbered(tmp_path):
    for name in ("Раны", "Травмы"):
        (tmp_path / f"{name}.txt").write_text(ROWS)
    found = [(system.id, *system.tables) for system in read_library(tmp_path, [])]
    assert found == [("table", "table"), ("table-2", "table")]
