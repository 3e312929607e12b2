import pytest

from critcore import CritError
from critcore.formats.folders import read_library, read_path

TOML = '[tables.main]\ndice = "d6"\nrows = [{ range = "1-6", title = "Cut" }]'


def fill(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def test_a_library_keeps_linked_files_together(tmp_path, capsys):
    files = {
        "hero.csv": "1-2,A\n4-6,B",
        "limbs.txt": "1-6 Arm",
        "wounds.txt": "1-6 Roll on Limbs",
        "brawl.toml": TOML,
        "duel/system.toml": TOML,
        ".hidden.csv": "1-6,A",
        "README.md": "1. Read\n2. Roll",
        "notes.md": "# Notes\n\nSome words.\n\nMore words.",
        "settings.json": '{"a": 1}',
        "other.toml": "a = 1",
        "map.png": "x",
    }
    found = {system.id: list(system.tables) for system in read_library(fill(tmp_path, files), ["hero"])}
    assert found == {"brawl": ["main"], "hero-2": ["hero"], "wounds": ["wounds", "limbs"], "duel": ["main"]}
    assert "hero.csv, line 2: there is a gap at 3" in capsys.readouterr().err


def test_a_broken_table_in_a_library_is_refused(tmp_path):
    with pytest.raises(CritError, match=r"bad\.csv, line 2"):
        read_library(fill(tmp_path, {"bad.csv": "1-4,A\n4-6,B"}), [])


def test_a_folder_is_one_system(tmp_path):
    system = read_path(fill(tmp_path, {"mine/a.csv": "1-6,A", "mine/b.csv": "1-6,B"}) / "mine")
    assert (system.id, list(system.tables)) == ("mine", ["a", "b"])


def test_an_empty_or_missing_folder_is_refused(tmp_path):
    with pytest.raises(CritError, match="no table file"):
        read_path(tmp_path)
    with pytest.raises(CritError, match="no such folder"):
        read_library(tmp_path / "none", [])
