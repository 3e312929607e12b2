"""Assembles what the worker loads: Pyodide, and a library in three parts.

The first part has all that a roll and its odds need. The site's worker fetches the tracker, and then the supplement
for reading, editing and writing tables, when a call first lacks a module.
"""

import base64
import gzip
import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

import charset_normalizer

import critcore
from critcore.cli.output import say

from ..paths import JAVASCRIPT
from . import zips
from .bytecode import compile_sources, compiler
from .cache import cached, clear_cache_drafts
from .download import PYODIDE
from .exports import GLUE, WASM, without_unused_exports
from .stdlib import trimmed_stdlib

MANIFEST = "runtime.json"

_LEFT_OUT = (
    *("critcore/cli", "critcore/__main__.py", "critcore/systems/"),
    *("charset_normalizer/cli", "charset_normalizer/__main__.py"),
)
_TRACKER = (
    *("critcore/fight/", "critcore/wounds/", "critcore/text/fight/", "critcore/chances/rounds/"),
    *("critcore/stored/entries.", "critcore/stored/fights."),
    *(f"critcore/bridge/{name}." for name in ("board", "fights", "current_tables", "outlook")),
)
#: A roll with one's own dice imports these too.
_SHARED = (
    *("critcore/wounds/__init__.pyc", "critcore/wounds/victim.pyc"),
    *("critcore/text/fight/__init__.pyc", "critcore/text/fight/time_words.pyc"),
)
_SUPPLEMENT = (
    *("critcore/formats/", "critcore/tables/", "critcore/editor/", "critcore/bridge/editing.py"),
    *("critcore/reading/", "charset_normalizer/", "critcore/rules/files."),
)
#: Only operations of the supplement reach the functions that import these.
_SUPPLEMENT_STDLIB = ("difflib", "pathlib", "zipfile")
_PYODIDE_PARTS = {"loader": "pyodide.js", "glue": GLUE, "wasm": WASM}


@dataclass(frozen=True)
class Runtime:
    """The runtime's parts, in the two forms that docs/assets/js/worker.js reads."""

    pyodide: Mapping[str, bytes]
    library: Mapping[str, bytes]
    tracker: Mapping[str, bytes]
    supplement: Mapping[str, bytes]

    def site_files(self) -> dict[str, bytes]:
        """The contents of assets/runtime/. Names carry a hash, so no cache can pair parts of two releases.

        Web servers compress scripts and WebAssembly themselves but not archives, so those are gzipped here.
        """
        parts = {part: (name, self.pyodide[name], False) for part, name in _PYODIDE_PARTS.items()}
        archive = b""
        for part, members in {"library": self.library, "tracker": self.tracker, "supplement": self.supplement}.items():
            appended = zips.pack(members, after=archive)
            parts[part] = (f"{part}.bin", _gzip(appended), True)
            archive += appended
        files, entries = {}, {}
        for part, (name, content, gzipped) in parts.items():
            digest = hashlib.sha256(content).hexdigest()
            url = name.replace(".", f"-{digest[:10]}.", 1)
            files[url] = content
            entries[part] = {"url": url, "size": len(content), "sha256": digest, "gzip": gzipped}
        return {**files, MANIFEST: self._manifest(entries).encode()}

    def packed(self) -> str:
        """A manifest that holds the parts themselves, for the single page. Gzip's checksum guards them."""
        library = zips.pack({**self.library, **self.tracker, **self.supplement})
        parts = {part: self.pyodide[name] for part, name in _PYODIDE_PARTS.items()} | {"library": library}
        entries = {}
        for part, content in parts.items():
            gzipped = _gzip(content)
            entries[part] = {"base64": base64.b64encode(gzipped).decode(), "size": len(gzipped), "gzip": True}
        return self._manifest(entries)

    def _manifest(self, entries: Mapping[str, object]) -> str:
        lock = {"info": json.loads(self.pyodide["pyodide-lock.json"])["info"], "packages": {}}
        release = hashlib.sha256(json.dumps(entries).encode() + (JAVASCRIPT / "worker.js").read_bytes()).hexdigest()
        return json.dumps({"compiler": compiler(), "release": release, "lock": lock, "parts": entries})


def build_runtime(data: Mapping[str, bytes]) -> Runtime:
    """Compile the runtime, with the systems' data files added by their path in the library."""
    clear_cache_drafts()
    pyodide = without_unused_exports(PYODIDE.files())
    say(f"Compiling the roller with {compiler()}")
    sources = _package_files(critcore, "*.py") | _package_files(charset_normalizer, "*.py")
    early = {name: content for name, content in sources.items() if not name.startswith(_SUPPLEMENT)}
    first = trimmed_stdlib(early, without=_SUPPLEMENT_STDLIB)
    stdlib = trimmed_stdlib(sources)
    files = compile_sources(stdlib) | compile_sources(sources) | _package_files(critcore, "*.toml") | dict(data)
    later = {f"{name}c" for name in stdlib.keys() - first.keys()}
    supplement = {name: files.pop(name) for name in list(files) if name in later or name.startswith(_SUPPLEMENT)}
    tracker = {name: files.pop(name) for name in list(files) if name.startswith(_TRACKER) and name not in _SHARED}
    return Runtime(pyodide, files, tracker, supplement)


def _package_files(package: ModuleType, pattern: str) -> dict[str, bytes]:
    folder = Path(package.__path__[0])
    paths = {f"{package.__name__}/{path.relative_to(folder).as_posix()}": path for path in folder.rglob(pattern)}
    return {name: path.read_bytes() for name, path in paths.items() if not name.startswith(_LEFT_OUT)}


def _gzip(content: bytes) -> bytes:
    return cached("gzip", content, lambda: gzip.compress(content, mtime=0))
