"""The longest results, as text and as a link, in one Discord message each."""

import pytest
from bridge_calls import call

import critcore
from critcore.stored import links
from critcore.text.outcome.chat import escaped, outcome_chat
from critcore.text.outcome.terminal import outcome_text

ADDRESS = "https://some-game-master.github.io/critcore/systems/wfrp1/#crit="


@pytest.mark.parametrize(
    ("system", "inputs", "dice"),
    [
        ("wfrp1", {"table": "falling", "row": 12}, {"count": 6}),
        ("wfrp1", {"table": "falling", "row": 12, "t": 3, "i": 30, "dex": 30}, {"count": 6}),
        ("wfrp1", {"table": "falling", "row": 10}, {"count": 4}),
        ("hero", {"location": "chest"}, {"crit": [18, 18, 3, 17, 18]}),
        ("torso", {"weapon": "basher"}, {"torso": 1, "rib": [1, 9, 2, 9]}),
    ],
)
def test_every_wound_and_open_question_is_in_the_text_and_the_link_fits_too(system, inputs, dice):
    for seed in range(10):
        result = call("rolls.roll", system=system, inputs=inputs, dice=dice, seed=seed)
        outcome = result["outcome"]
        text = outcome_chat(outcome, "N" * 80)
        assert max(len(text), len(ADDRESS + result["link"])) <= 2000
        parts = [row["title"] for row in outcome["rows"] if not row["lookup"]]
        for asked in outcome["pending"]:
            parts += [asked["prompt"], *(one["text"] for one in asked["options"] if "outline" not in one)]
        assert [part for part in parts if escaped(part) not in text] == []
        assert call("rolls.shared", link=result["link"], system=system) == result


def test_a_brief_link_has_every_rule_without_the_tables_and_keeps_its_answers():
    inputs, dice = (
        {"table": "falling", "row": 12},
        {"count": 6, "i-test": ["fail"]},
    )
    result = call("rolls.roll", system="wfrp1", inputs=inputs, dice=dice, seed=1)
    held = links.decode(result["link"])
    assert result["answered"]
    assert not held["trace"]
    wanted = result["outcome"] | {"trace": [], "rows": [row | {"colour": ""} for row in result["outcome"]["rows"]]}
    assert outcome_text(held) == outcome_text(wanted)
    assert call("rolls.shared", link=result["link"], system="wfrp1") == result


def test_the_colour_goes_before_any_rule_does():
    outcome = critcore.roll("wfrp4", {"row": 97}, seed=1).to_dict()
    whole = outcome_chat(outcome)
    colour, outcome["rows"][0]["colour"] = outcome["rows"][0]["colour"], "Gore. " * 300
    assert outcome_chat(outcome) == whole.replace(f" — *{colour}*", "")
