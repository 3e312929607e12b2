"""A build clears up after killed ones, and harms neither a running one nor anyone's tables."""

import contextlib
import json
import subprocess
import sys
import tempfile

import pytest

from critcore_site.cli import main
from critcore_site.output import MANIFEST, files_in
from critcore_site.runtime.cache import cached

TABLE = "Brawl (d4)\n1-4 Split lip\n"
HOLD = """
import sys, pathlib
from critcore_site.scratch import scratch
with scratch(pathlib.Path(sys.argv[1])) as folder:
    (folder / "work").touch()
    print(folder.name, flush=True)
    input()
"""


@contextlib.contextmanager
def building(parent):
    """Gives the name of a running build's scratch folder, and then kills that build."""
    with subprocess.Popen([sys.executable, "-c", HOLD, parent], stdin=-1, stdout=-1, text=True) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.kill()
            process.wait()


@pytest.mark.builds
def test_only_the_leftovers_of_killed_builds_go(tmp_path, monkeypatch):
    out, temp = tmp_path / "out", tmp_path / "temp"
    (out / ".critcore-settings").mkdir(parents=True)
    (out / ".critcore-settings/mine").touch()
    temp.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temp))
    with building(out) as in_out, building(temp) as in_temp:
        with building(out), building(temp):
            pass
        assert main(["pages", "--out", str(out)]) == 0
        assert {one.name for one in temp.iterdir()} == {in_temp, f"{in_temp}.lock"}
        assert {one.name for one in out.glob(".*")} == {in_out, f"{in_out}.lock", MANIFEST, ".critcore-settings"}
        assert (temp / in_temp / "work").exists()


def test_drafts_go_from_the_cache_and_from_beside_an_export(tmp_path, monkeypatch):
    monkeypatch.setenv("CRITCORE_CACHE", str(tmp_path / "cache"))
    (tmp_path / "cache").mkdir()
    for name in (".critcore-0123456789abcdef.part", "cache/.critcore-0123456789abcdef.part"):
        (tmp_path / name).touch()
    cached("gzip", b"key", bytes)
    assert main(["export", "--out", str(tmp_path / "a.html"), "--no-roller", "--systems", "wfrp4"]) == 0
    assert [name.partition("-")[0] for name in files_in(tmp_path)] == ["a.html", "cache/gzip"]


@pytest.mark.parametrize(
    "line",
    [
        "export --no-roller --out tables/inner/brawl.md --tables tables",
        "export --no-roller --out tables/inner/brawl.md",
        "export --no-roller --out link.html --tables tables",
        "build --out tables --tables tables",
        "pages --out tables --tables tables/inner",
    ],
)
def test_no_command_replaces_a_table_file(tmp_path, monkeypatch, capsys, line):
    monkeypatch.chdir(tmp_path)
    table = tmp_path / "tables/inner/brawl.md"
    table.parent.mkdir(parents=True)
    table.write_text(TABLE)
    (tmp_path / "link.html").hardlink_to(table)
    (tmp_path / "tables" / MANIFEST).write_text(json.dumps({"files": ["inner/brawl.md"]}))
    assert main(line.split()) == 2
    assert "table" in capsys.readouterr().err.rpartition(".md")[2]
    assert table.read_text() == TABLE
