"""Copying a build out: by manifest, whole or not at all."""

import json
import shutil

import pytest

from critcore import CritError
from critcore_site.output import MANIFEST, files_in, publish


def tree(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return folder


def contents(folder):
    return {name: (folder / name).read_bytes().decode() for name in files_in(folder) if name != MANIFEST}


def test_a_rebuild_deletes_its_own_stale_files_and_no_others(tmp_path):
    out = tmp_path / "out"
    publish(tree(tmp_path / "a", {"index.html": "1", "old/page.html": "1", "shared/page.html": "1"}), out)
    tree(out, {"CNAME": "mine", "shared/notes.txt": "mine"})
    publish(tree(tmp_path / "b", {"index.html": "2"}), out)
    assert contents(out) == {"index.html": "2", "CNAME": "mine", "shared/notes.txt": "mine"}
    assert not (out / "old").exists()


@pytest.mark.parametrize("obstacle", ["b/index.html", "b", "b/index.html/inner.txt"])
def test_a_file_of_the_users_is_never_overwritten(tmp_path, obstacle):
    out = tree(tmp_path / "out", {obstacle: "mine"})
    with pytest.raises(CritError, match="in the way"):
        publish(tree(tmp_path / "new", {"a.html": "1", "b/index.html": "1"}), out)
    assert contents(out) == {obstacle: "mine"}


def test_a_full_disk_leaves_the_previous_output_whole(tmp_path, monkeypatch):
    out = tmp_path / "out"
    publish(tree(tmp_path / "a", {"a": "1", "b": "1"}), out)
    copy = shutil.copyfile

    def copy_until_full(source, target):
        if source.name == "b":
            raise OSError("No space left on device")
        return copy(source, target)

    monkeypatch.setattr(shutil, "copyfile", copy_until_full)
    with pytest.raises(OSError, match="No space"):
        publish(tree(tmp_path / "b", {"a": "2", "b": "2"}), out)
    assert contents(out) == {"a": "1", "b": "1"}


def test_a_manifest_cannot_reach_outside_its_folder(tmp_path):
    tree(tmp_path, {"precious": "mine", f"out/{MANIFEST}": json.dumps({"files": ["../precious"]})})
    publish(tree(tmp_path / "new", {"a": "1"}), tmp_path / "out")
    assert (tmp_path / "precious").exists()


def test_a_damaged_manifest_is_named(tmp_path):
    with pytest.raises(CritError, match="is damaged"):
        publish(tree(tmp_path / "new", {"a": "1"}), tree(tmp_path / "out", {MANIFEST: "{"}))
