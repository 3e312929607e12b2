"""The core's values are declared, and plain data stays at the edges."""

import ast
import re
from pathlib import Path

import pytest
from mypy import api

import critcore
from critcore import views
from critcore_site import bridge_types

PACKAGE = Path(critcore.__file__).parent
EDGES = ("bridge/", "stored/", "formats/", "tables/", "shapes.py", "rules/load", "rules/toml", "rules/clauses")
EDGES += ("rules/patch",)  # It applies `extends` for the loader.


def test_the_browsers_types_are_those_of_the_bridge():
    assert bridge_types.TARGET.read_text(encoding="utf-8") == bridge_types.declarations()


def test_few_signatures_of_the_core_take_or_give_plain_data():
    signatures = [
        f"{ast.unparse(node.args)} {ast.unparse(node.returns)}"
        for path in PACKAGE.rglob("*.py")
        if not path.relative_to(PACKAGE).as_posix().startswith(EDGES)
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.FunctionDef)
    ]
    loose = [one for one in signatures if re.search(r"\b(Any|Json|Patch|Steps)\b", one)]  # With its aliases.
    assert 0 < len(loose) <= 0.08 * len(signatures)


def test_a_misspelt_field_fails_mypy(tmp_path, monkeypatch):
    slips = [
        "effect.traits.bleads",
        "effect.timing._replace(untill='treated')",
        "victim.injuries[0].treeted",
        "victim.questions[0].orign",
        "step.each_rounds",
        "event.memebers",
        "critcore.roll('hero').to_dict()['rows'][0]['titel']",
        "critcore.odds('hero').to_dict()['bleding']",
        "critcore.Fight('hero').status('Hans').to_dict()['wound']",
    ]
    head = [
        "import critcore",
        "from critcore.engine import effects, step_events",
        "from critcore.rules.steps import Apply",
        "from critcore.wounds.victim import Victim",
        "def slips(effect: effects.Effect, victim: Victim, step: Apply, event: step_events.Applied) -> None:",
    ]
    (tmp_path / "slips.py").write_text("\n".join([*head, *(f"    print({slip})" for slip in slips)]), encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MYPYPATH", str(PACKAGE.parent))
    faulted = {int(line) for line in re.findall(r"slips\.py:(\d+): error", api.run(["slips.py"])[0])}
    assert faulted == set(range(len(head) + 1, len(head) + len(slips) + 1))


def results(seed):
    fight = critcore.Fight("wfrp4")
    fight.add("Hans", {"wounds": 20})
    return fight.hit("Hans", seed=seed), critcore.odds("wfrp4", {"modifier": seed}), fight.status("Hans")


@pytest.mark.parametrize("at", range(3))
def test_results_hash_by_content_and_declare_their_fields(at):
    one, same, other = (results(seed)[at] for seed in (1, 1, 2))
    assert len({one, same, other}) == 2
    assert hash(one) == hash(same) != hash(other)
    declared = getattr(views, type(one).__name__)
    keys = one.to_dict().keys()
    assert declared.__annotations__.keys() >= keys >= declared.__required_keys__
    assert [getattr(one, key) for key in keys] == [one[key] for key in keys]
