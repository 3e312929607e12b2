"""Writes results so that a failure leaves the previous ones whole and nobody else's file is deleted."""

import contextlib
import filecmp
import json
import shutil
from collections.abc import Set
from pathlib import Path, PurePosixPath

from critcore import CritError
from critcore.cli.output import write_files

from .scratch import scratch

#: Lists what the last build wrote into a folder: the only files that the next one may replace or delete.
MANIFEST = ".critcore-files.json"


def write_whole(path: Path, content: bytes) -> None:
    """Replace the file in one step, so that no reader sees half of it."""
    write_files({path: content})


def files_in(folder: Path) -> list[str]:
    """Every file below the folder, as sorted relative paths with forward slashes."""
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def publish(source: Path, target: Path) -> None:
    """Make `target` hold the files of `source`, and drop those that only an earlier build wrote."""
    if target.exists() and not target.is_dir():
        raise CritError(f"{target} is a file. Give --out a folder.")
    names, previous = files_in(source), written_before(target)
    changed = [name for name in names if not _same(source / name, target / name)]
    for name in changed:
        _check_free(target, name, previous)
    target.mkdir(parents=True, exist_ok=True)
    # Copying can run out of space; the renames that follow cannot.
    with scratch(target) as drafts:
        copies = {name: shutil.copyfile(source / name, drafts / str(index)) for index, name in enumerate(changed)}
        _record(target, {*names, *previous})
        for name, copy in copies.items():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            copy.replace(target / name)
    for name in previous.difference(names):
        _remove(target, name)
    _record(target, set(names))


def _same(new: Path, old: Path) -> bool:
    return old.is_file() and filecmp.cmp(new, old, shallow=False)


def _check_free(target: Path, name: str, previous: Set[str]) -> None:
    path = target / name
    obstacles = [target / parent for parent in PurePosixPath(name).parents if (target / parent).is_file()]
    if path.is_dir() or (path.exists() and name not in previous):
        obstacles.append(path)
    if obstacles:
        raise CritError(
            f"{obstacles[0]} is in the way, and critcore-site did not write it. Move it, or give --out another folder."
        )


def written_before(target: Path) -> set[str]:
    """The files in the folder that the last build wrote."""
    path = target / MANIFEST
    if not path.exists():
        return set()
    try:
        names = json.loads(path.read_bytes())["files"]
        return {name for name in names if (target / name).resolve().is_relative_to(target.resolve())}
    except (ValueError, KeyError, TypeError) as error:
        raise CritError(
            f"{path} is damaged. Remove the old site from {target}, or give --out another folder."
        ) from error


def _record(target: Path, names: Set[str]) -> None:
    write_whole(target / MANIFEST, json.dumps({"files": sorted(names)}, indent=0).encode())


def _remove(target: Path, name: str) -> None:
    """Delete the file, and the folders that this leaves empty."""
    if (target / name).is_file():
        (target / name).unlink()
    with contextlib.suppress(OSError):
        for parent in PurePosixPath(name).parents[:-1]:
            (target / parent).rmdir()
