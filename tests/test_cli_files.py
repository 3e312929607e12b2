import json

import pytest

from critcore.cli import main


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.csv").write_text("1-2,Cut\n4-6,Stab\n")
    return lambda line: (main(line.split()), *capsys.readouterr())


def test_import_shows_the_guess_and_the_warnings(run):
    status, out, _ = run("import mine.csv")
    assert status == 0
    assert all(words in out for words in ("Stab", "d6, is a guess", "line 2: there is a gap at 3"))


@pytest.mark.parametrize("dice", ["d8", "mine=1d8"])
def test_import_takes_a_die(run, dice):
    assert json.loads(run(f"import mine.csv --dice {dice} --json")[1])["tables"][0]["dice"] == "d8"


def test_a_file_works_as_a_system(run):
    _, out, err = run("roll mine.csv --dice roll=5 --json")
    assert json.loads(out)["rows"][0]["title"] == "Stab"
    assert "gap" in err


def test_export_prints_or_writes(run, tmp_path):
    assert json.loads(run("export wfrp4 --format foundry")[1])["formula"] == "1d100"
    run("export hero --format foundry --out tables")
    run("export hero --format foundry --out all.json")
    run("export hero arm --format CSV --out tables")
    assert (
        len(list((tmp_path / "tables").glob("hero-*.json")))
        == len(json.loads((tmp_path / "all.json").read_bytes()))
        == 5
    )
    assert (tmp_path / "tables/hero-arm.csv").exists()


@pytest.mark.parametrize(
    "line",
    [
        "import missing.csv",
        "import mine.csv --dice banana",
        "export hero",
        "export hero nose --format csv",
        "export hero --format csv --out mine.csv/x.csv",
    ],
)
def test_refusals(run, line):
    status, out, err = run(line)
    assert (status, out, err.count("\n")) == (2, "", 1)
