"""What the commands write: never over their input, whole or not at all, and with a word when they cannot."""

import subprocess
import sys
from pathlib import Path

import pytest

from critcore.cli import main, output

BRAWL = "# Brawl\n\n| d4 | Result |\n|---|---|\n| 1-4 | Split lip |\n\nMy own notes.\n"
SCARS = "Scars (d4)\n1-3 Nicked ear\n4 Broken nose\n"

posix = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's devices, links and limits")


def contents():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("set").mkdir()
    for name in ("brawl.md", "set/set.md"):
        Path(name).write_text(BRAWL)
    Path("set/scars.txt").write_text(SCARS)


@posix
@pytest.mark.parametrize(
    "line",
    [
        "brawl.md --format markdown --out .",
        "brawl.md --format csv --out new/../brawl.md",
        "brawl.md --format csv --out soft",
        "brawl.md --format csv --out hard",
        "soft --format csv --out brawl.md",
        "set --format markdown --out set",
        "set --format foundry --out linked",
    ],
)
def test_an_export_never_replaces_its_input(line, capsys):
    Path("soft").symlink_to("brawl.md")
    Path("hard").hardlink_to("brawl.md")
    Path("linked").mkdir()
    Path("linked/set-brawl.json").symlink_to("../set/set.md")
    before = contents()
    assert main(["export", *line.split()]) == 2
    assert "holds the tables that are being read" in capsys.readouterr().err
    assert contents() == before


def test_one_blocked_file_stops_them_all():
    Path("out/set-brawl.json").mkdir(parents=True)
    before = contents()
    assert main(["export", "set", "--format", "foundry", "--out", "out"]) == 2
    assert contents() == before


def shell(line):
    return subprocess.run(["sh", "-c", line, sys.executable], capture_output=True, text=True, check=False)


@posix
def test_a_failed_write_leaves_the_old_file_whole():
    before = contents()
    done = shell('ulimit -f 1; "$0" -B -m critcore export wfrp1 --format csv --out brawl.md')
    assert (done.returncode, done.stderr) == (2, "critcore: brawl.md: cannot be written (File too large).\n")
    assert contents() == before


@posix
def test_links_permissions_and_devices_are_written_through():
    Path("link").symlink_to("brawl.md")
    Path("brawl.md").chmod(0o600)
    assert main(["export", "wfrp4", "--format", "csv", "--out", "link"]) == 0
    assert "Mangled Ear" in Path("brawl.md").read_text(encoding="utf-8")
    assert Path("brawl.md").stat().st_mode & 0o777 == 0o600
    assert "Mangled Ear" in shell('"$0" -m critcore export wfrp4 --format csv --out /dev/stdout').stdout


@posix
@pytest.mark.parametrize("redirection", [">/dev/full", ">&-"])
@pytest.mark.parametrize(
    "command",
    [
        "critcore systems",
        "critcore --help",
        "critcore roll -h",
        "critcore_site -h",
        "critcore_site build -h",
        "critcore_site export --no-roller --systems wfrp4 --out a.html",
    ],
)
def test_output_that_cannot_be_written_is_one_message(command, redirection):
    done = shell(f'"$0" -m {command} {redirection}')
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "Standard output cannot be written" in done.stderr


def test_the_drafts_of_killed_runs_go_and_other_files_stay():
    for name in (".critcore-0123456789abcdef.part", ".notes.1.part", "film.part"):
        Path(name).touch()
    assert main(["export", "wfrp4", "--format", "csv", "--out", "out.csv"]) == 0
    assert {path.name for path in Path().glob("*.part")} == {".notes.1.part", "film.part"}


def test_a_run_survives_another_that_clears_its_draft(monkeypatch):
    replace = Path.replace

    def cleared_first(draft, target):
        monkeypatch.setattr(Path, "replace", replace)
        output.write_files({Path("other"): b"other"})
        assert not draft.exists()
        replace(draft, target)

    monkeypatch.setattr(Path, "replace", cleared_first)
    output.write_files({Path("out"): b"new"})
    assert Path("out").read_bytes() == b"new"
