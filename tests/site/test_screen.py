"""The screen sheet of a user's own tables."""

from critcore.formats.importing import import_files
from critcore.text.sheet.layout import screen_leaves
from critcore_site.pages import write_pages

LONG = "The blade goes in under the ribs and comes out somewhere near the spine for 2d6 damage"


def imported(name, text):
    return import_files([(name, text)]).system


def lines(system):
    (leaf,) = screen_leaves(system)
    return ["{range} {title}{rules}".format_map(row).strip() for table in leaf["tables"] for row in table["rows"]]


def test_imported_rows_are_whole_and_say_their_title_once():
    system = imported("own.txt", f"1 Cut. Lose 1d4 hit points.\n2 Winded\n3 {LONG}")
    assert lines(system) == ["1 Cut. Lose 1d4 hit points.", "2 Winded", f"3 {LONG}"]


def test_imported_columns_are_each_named_once():
    system = imported("own.csv", "d2,Slashing,Piercing\n1,A long cut,A deep hole\n2,Lose an ear,Lose an eye")
    assert lines(system)[1].endswith(" Slashing: Lose an ear. Piercing: Lose an eye")


def test_a_table_called_screen_keeps_its_address(tmp_path):
    write_pages(tmp_path, [imported("own.txt", "Screen (d2)\n1 Torn\n2 Toppled\n\nDoor (d2)\n1 Ajar\n2 Shut")])
    pages = {path.stem: path.read_text(encoding="utf-8") for path in (tmp_path / "systems" / "own").iterdir()}
    assert "Toppled" in pages["screen"]
    assert "Ajar" not in pages["screen"]
    assert "Ajar" in pages["screen_"]
    assert 'href="screen_/"' in pages["index"]
