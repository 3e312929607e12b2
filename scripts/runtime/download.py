"""The pinned npm packages, fetched once and checked on every use."""

import functools
import hashlib
import io
import tarfile
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from critcore import CritError
from critcore.cli.output import say

from ..output import write_whole
from ..programs import run
from ..scratch import scratch
from .cache import cache_folder


class Package(NamedTuple):
    name: str
    version: str
    sha256: str

    @property
    def archive(self) -> str:
        return f"{self.name}-{self.version}.tgz"

    def files(self) -> Mapping[str, bytes]:
        """By name, from the cache if the package is there."""
        path = cache_folder() / self.archive
        if path.is_file():
            advice = "Delete that file and build again to fetch a new copy."
            return _unpack(_checked(self, path.read_bytes(), str(path), advice))
        archive = _checked(
            self,
            _fetch(self, path),
            f"The {self.archive} that npm fetched",
            "Run `npm cache verify`, check which registry `npm config get registry` names, and build again.",
        )
        write_whole(path, archive)
        return _unpack(archive)


PYODIDE = Package("pyodide", "0.29.5", "6749b10ee515a1458ecea36d860c8ce2a48366e85b3f92d749ad1840e4aff181")
#: The version of Python in that release.
PYTHON = (3, 13)
#: As WebAssembly, so that one archive serves every platform.
ESBUILD = Package("esbuild-wasm", "0.28.2", "61594de12ce998652be2aa0ab72dda54bfa49407fb37ee3464468a2aac306baa")
#: The widgets draw with it. package.json names the same version, for its types.
LIT_HTML = Package("lit-html", "3.3.3", "ae004138a6327c362fee8e48db2a8ee9619a6ca3014c802857395e6ac447a0eb")


def _fetch(package: Package, destination: Path) -> bytes:
    pinned = f"{package.name}@{package.version}"
    say(f"Fetching {pinned} with npm (first build only)")
    with scratch() as folder:
        run(
            ["npm", "pack", pinned, "--loglevel=error"],
            cwd=folder,
            failure=(
                f"Could not fetch {pinned}. Install Node.js, check the network and build again; or run "
                f"`npm pack {pinned}` on another machine and copy the file to {destination}."
            ),
        )
        return (folder / package.archive).read_bytes()


def _checked(package: Package, archive: bytes, origin: str, advice: str) -> bytes:
    found = hashlib.sha256(archive).hexdigest()
    if found != package.sha256:
        raise CritError(f"{origin} has the wrong hash (SHA-256 {found}, expected {package.sha256}). {advice}")
    return archive


@functools.cache
def _unpack(archive: bytes) -> Mapping[str, bytes]:
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        return {
            member.name.removeprefix("package/"): content.read()
            for member in tar
            if (content := tar.extractfile(member))
        }
