"""How the commands print and write: a failure is a refusal, and leaves every old file whole."""

import argparse
import contextlib
import errno
import os
import re
import shutil
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from critcore.errors import CritError

_DRAFT = re.compile(r"\.critcore-[0-9a-f]{16}\.part")


class Parser(argparse.ArgumentParser):
    """Its help ends with those of the `examples` that are of its command."""

    def __init__(self, prog: str, description: str | None, examples: Iterable[str], **options: Any) -> None:
        epilog = "\n  ".join(["examples:", *(line for line in examples if line.startswith(prog))])
        super().__init__(
            prog, None, description, epilog, formatter_class=argparse.RawDescriptionHelpFormatter, **options
        )

    def print_help(self, _file: object = None) -> None:
        """argparse itself says nothing when its help cannot be printed."""
        say(self.format_help().rstrip("\n"))


def say(text: str) -> None:
    """Print at once. A reader that has had enough, as `head` does, is no failure."""
    if sys.stdout is None:
        raise CritError("Standard output cannot be written (it is closed).")
    encoding = sys.stdout.encoding or "utf-8"
    try:
        print(text.encode(encoding, "replace").decode(encoding), flush=True)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes again as it exits.
        if not isinstance(error, BrokenPipeError):
            raise CritError(f"Standard output cannot be written ({error.strerror}).") from None


def spare_tables(source: Path, paths: Iterable[Path], *, library: bool = False) -> None:
    """Refuse to touch any of `paths` that is, by whatever link, a table file read from `source`."""
    from critcore.formats.folders import sources_among

    for path in sources_among(source, paths, library=library):
        raise CritError(f"{path} holds the tables that are being read. Nothing was written; give --out another place.")


def write_files(files: Mapping[Path, bytes]) -> None:
    """Replace each file in one step, and none until all are on the disk. Links and permissions stay."""
    for folder in {_real(path).parent for path in files}:
        _clear_drafts(folder)
    drafts: dict[Path, Path] = {}
    try:
        for path, content in files.items():
            if path.exists() and not path.is_file():
                path.write_bytes(content)  # A device or a pipe; a folder fails here.
            else:
                drafts[path] = _real(path).with_name(f".critcore-{os.urandom(8).hex()}.part")
                _write_draft(drafts[path], path, content)
        for path, draft in drafts.items():
            while not _replaced(draft, _real(path)):
                _write_draft(draft, path, files[path])
    except OSError as error:
        raise CritError(f"{path}: cannot be written ({error.strerror}).") from None
    finally:
        _remove(drafts.values())


def _clear_drafts(folder: Path) -> None:
    """Delete the drafts that killed runs left in a folder. A run that is alive writes its draft again."""
    with contextlib.suppress(OSError):
        _remove(one for one in folder.iterdir() if _DRAFT.fullmatch(one.name))


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _write_draft(draft: Path, path: Path, content: bytes) -> None:
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    draft.parent.mkdir(parents=True, exist_ok=True)
    draft.write_bytes(content)
    with contextlib.suppress(FileNotFoundError):
        shutil.copymode(path, draft)


def _replaced(draft: Path, path: Path) -> bool:
    """False if another run has cleared the draft away."""
    try:
        draft.replace(path)
    except FileNotFoundError:
        if draft.exists():
            raise
        return False
    return True


def _remove(paths: Iterable[Path]) -> None:
    for path in paths:
        with contextlib.suppress(OSError):
            path.unlink()
