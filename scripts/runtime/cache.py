"""The per-user cache that makes later builds quick and independent of the network."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path

import platformdirs

from critcore import CritError

from ..output import write_whole


def cache_folder() -> Path:
    """`CRITCORE_CACHE`, or else the platform's usual place."""
    folder = Path(os.environ.get("CRITCORE_CACHE") or platformdirs.user_cache_path("critcore")).resolve()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CritError(
            f"Cannot make the cache folder {folder} ({error.strerror}). Set CRITCORE_CACHE to a folder you can write."
        ) from error
    return folder


def cached(kind: str, key: bytes, make: Callable[[], bytes]) -> bytes:
    """Return what `make` gave for this key before. Entries carry a checksum, so a damaged one is made again."""
    path = cache_folder() / f"{kind}-{hashlib.sha256(key).hexdigest()[:24]}"
    if path.is_file():
        stored = path.read_bytes()
        checksum, content = stored[:32], stored[32:]
        if hashlib.sha256(content).digest() == checksum:
            return content
    content = make()
    write_whole(path, hashlib.sha256(content).digest() + content)
    return content
