"""Tables whose columns are alternatives, for the page, the roller's form and exports."""

import pytest

import critcore
from critcore.formats.exporting import export_text
from critcore.formats.importing import import_files
from critcore.rules.load import from_data
from critcore.text.rules.listing import system_data, table_text
from critcore.text.rules.reference import reference_table

CUTS = "d10,A,B,C\n1-6,A nick.,,Stunned for 1d4 rounds.\n7-10,Winded.,Ear lost.,Dies."


def system_of(text, file="Cuts.csv"):
    return import_files([(file, text)]).system


def grid_of(system):
    return reference_table(system, next(iter(system.tables.values())))["grid"]


def words(grid):
    return [[" ".join(line["text"] for line in cell) for cell in row["cells"]] for row in grid["rows"]]


def field(system, name):
    return next(one for one in system_data(system)["inputs"] if one["name"] == name)


def test_each_cell_holds_the_authors_words_without_its_label():
    grid = grid_of(system_of(CUTS))
    assert grid["columns"] == [("a", "A"), ("b", "B"), ("c", "C")]
    assert words(grid) == [["A nick.", "", "Stunned for 1d4 rounds."], ["Winded.", "Ear lost.", "Dies."]]
    assert ([row["title"] for row in grid["rows"]], grid["wordy"]) == (["", ""], True)


def test_figures_stay_figures_and_rows_keep_their_own_titles():
    system = system_of("d6,Name,Cloth,Mail\n1-4,Glance,3,0\n5-6,Blow,9B,4A")
    grid = grid_of(system)
    assert words(grid) == [["3", "0"], ["9B", "4A"]]
    assert ([row["title"] for row in grid["rows"]], grid["wordy"]) == (["Glance", "Blow"], False)
    assert "Cloth: 9B\n" in table_text(system, system.table("cuts"))


def test_columns_that_belong_together_and_built_in_tables_are_no_grids():
    together = system_of("d6,Injury,Wounds,Lethal,Effect\n1-4,Cut,1,No,Sore.\n5-6,Gash,3,Yes,Bleeds.")
    for system in (together, *critcore.systems()):
        assert not any(reference_table(system, table)["grid"] for table in system.tables.values())
        assert field(system, "modifier")["more"]


def test_a_file_of_steps_makes_a_grid_by_marking_its_input():
    cases = {"light": [{"note": "A bruise."}], "heavy": [{"effect": "unconscious"}]}
    rows = [
        {"range": "1-5", "title": "Knock", "steps": [{"match": "force", "cases": cases}]},
        {"range": 6, "title": "Miss", "steps": [{"note": "Nothing."}]},
    ]
    force = {"type": "choice", "options": ["light", "heavy"], "grid": True}
    grid = grid_of(
        from_data({"id": "k", "inputs": {"force": force}, "tables": {"k": {"dice": "d6", "rows": rows}}}, "k")
    )
    (light, heavy), shared = words(grid)
    assert (grid["input"], light, shared) == ("force", "A bruise.", ["Nothing.", "Nothing."])
    assert "unconscious" in heavy.lower()


def test_the_form_shows_the_modifier_and_says_which_table_each_button_rolls():
    system = system_of(CUTS)
    assert not field(system, "modifier")["more"]
    assert field(system, "column")["tables"] == [{"a": "cuts", "b": "cuts", "c": "cuts"}]
    ranges = system_of("Light,Heavy,Result\n1-4,1-2,Stumble\n5-6,3-6,Fall", "Slips.csv")
    assert field(ranges, "column")["tables"] == [{"light": "slips-light", "heavy": "slips-heavy"}]
    assert not field(ranges, "modifier")["more"]


@pytest.mark.parametrize("text", [CUTS, "d6,Name,Cloth,Mail\n1-4,Glance,3,0\n5-6,Blow,9B,4A"])
@pytest.mark.parametrize("kind", ["csv", "markdown", "toml"])
def test_an_exported_grid_comes_back_as_the_same_grid(text, kind):
    system = system_of(text)
    file = export_text(system, kind, None)
    assert grid_of(system_of(file.text, file.name)) == grid_of(system)
