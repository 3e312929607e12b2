"""Any words give rules that load and play, at a cost in step with their length."""

import gc
import re
import sys
from random import Random

import pytest

import critcore
from critcore import Fight, limits
from critcore.reading import read_rows
from critcore.reading.terms import grammar
from critcore.rules.resources import package_toml
from critcore.rules.steps import Note, walk
from critcore.text.rules.reference import reference_table

WORDS = package_toml("reading/words.toml")
LISTED = [
    [word.strip() for words in (entry.values() if isinstance(entry, dict) else [entry]) for word in words.split(",")]
    for entry in WORDS.values()
]
SCRAPS = re.split(
    r" ?[|\n] ?",
    """stunned | for 1d4 rounds | for 3 days | take 1d6 damage | +3 hits | each round | you die | dies in 2 rounds
make a DC 12 Con save | pass a Hard (-20) Endurance Test | (Fort negates) | on a failure | on a success | if
if no helm | with a helm | unless | unless treated | otherwise | instead | or | and | then | also | permanently
gain 2 Bleeding Conditions | lose 1d3 fingers | Amputation (Hard) | -1d4 to {side} rolls | double damage | to avoid
Lethal: Yes | Time limit: D6 hours | Healing time: 2D6 days | until healed | if you suffer this result again
if you take another Critical | that cannot be removed until treated
. | . | . | , | , | ; | : | ( | ) | ? | - | / | 0 | 99999999999 | 1-4 | [[ | ]] | {who} | Ж | ½""",
)


def babble(random):
    pools = [SCRAPS if random.random() < 0.75 else random.choice(LISTED) for _ in range(random.randint(1, 14))]
    return "So. " + " ".join(map(random.choice, pools))


@pytest.mark.parametrize("seed", range(4))
def test_babble_loads_rolls_and_fights(table, seed):
    random = Random(seed)
    rows = [[babble(random), babble(random)] for _ in range(50)]
    system = table(*rows, headings=("Wounds", "Notes")) if seed % 2 else table(*(row[0] for row in rows))
    sheet = reference_table(system, system.table("own"))
    assert sum(bool(row["tracked"]) for row in sheet["rows"]) > 10
    assert critcore.odds(system).to_dict()["remainder"] == "0"
    for face, row in enumerate(system.rows(), 1):
        words = " ".join(re.sub(r"\[\[|\]\]", "", step.note) for step in walk(row.block) if isinstance(step, Note))
        for one in sheet["rows"][face - 1]["tracked"]:
            assert re.sub(r"\[\[|\]\]", "", one["phrase"]) in words
        fight = Fight(system)
        fight.add("Ann")
        for _ in range(2):
            if fight.status("Ann")["fate"] != "dead":
                fight.hit("Ann", dice={"roll": [face]}, seed=face)
        for _ in range(4):
            for asked in fight.status("Ann")["pending"][:1]:
                answer = random.choice(asked["options"])["value"] if asked["options"] else 5  # The blow's damage.
                fight.answer("Ann", asked["id"], answer)
        fight.end_round()
        assert Fight.from_json(fight.to_json()).status("Ann") == fight.status("Ann")


def calls(rows):
    """The reading's own: not what is set up once, a garbage collection's callbacks, or other threads' calls."""
    read_rows(rows)
    events = []
    gc.disable()
    sys.setprofile(lambda _frame, event, _argument: events.append(event))
    try:
        read_rows(rows)
    finally:
        sys.setprofile(None)
        gc.enable()
    return events.count("call") + events.count("c_call")


def test_ten_times_the_rows_cost_ten_times_as_much():
    rows = [("", [babble(Random(seed))]) for seed in range(30)]
    assert calls(rows * 10) <= 10 * calls(rows)


@pytest.mark.parametrize(
    "scrap", ["stunned, ", "if a, dies ", "save or ", "+1 hit. ", "A: b. ", "that foe ", "die ", "If a, he dies. "]
)
def test_a_longer_text_costs_in_step_with_its_length(scrap):
    most = limits.READ_TEXT // len(scrap)
    assert calls([("", [scrap * most])]) < 6 * calls([("", [scrap * (most // 4)])])


def test_no_pattern_is_open_ended():
    assert not re.search(r"[*+]|,\}", grammar().expression.pattern)


def test_a_text_past_the_limit_stays_as_words(meant):
    assert meant("You die. " + "La " * (limits.READ_TEXT // 3)) == ""
    assert meant("You die. " + "La " * (limits.READ_TEXT // 4)) == "death"
