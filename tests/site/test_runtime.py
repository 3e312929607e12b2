"""The patches to Pyodide, and the work done ahead for its snapshot."""

import json
import subprocess

import pytest

import critcore
from critcore.bridge import warm_up
from critcore_site.runtime import download
from critcore_site.runtime.exports import GLUE, WASM, without_unused_exports

LIST_EXPORTS = """
const compiled = new WebAssembly.Module(require("node:fs").readFileSync(0));
console.log(JSON.stringify(WebAssembly.Module.exports(compiled).map(({ name }) => name)));
"""


def exports_of(wasm):
    return set(
        json.loads(subprocess.run(["node", "-e", LIST_EXPORTS], input=wasm, capture_output=True, check=True).stdout)
    )


def test_the_patches_were_written_for_the_pinned_pyodide():
    assert download.PYODIDE.version == "0.29.5", (
        "Check sitecustomize.py, exports.py and worker.js's boot and Snapshot against the new release, "
        "measure whether each still gains anything, and then change this version."
    )


def test_only_the_exports_that_pyodide_uses_are_kept():
    stock = download.PYODIDE.files()
    cut = without_unused_exports(stock)
    before, after = exports_of(stock[WASM]), exports_of(cut[WASM])
    assert {"malloc", "__wasm_call_ctors", "PyErr_Occurred"} <= after < before
    assert "PyLong_GetInfo" in before - after
    assert b"PyLong_GetInfo" not in cut[GLUE]
    assert len(after) < len(before) / 10


@pytest.mark.parametrize("system", critcore.systems(), ids=lambda system: system.id)
def test_the_rehearsal_has_inputs_that_roll(system):
    assert critcore.roll(system, warm_up.sample_inputs(system), seed=0).to_dict()["rows"]
