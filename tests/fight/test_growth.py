"""Work does not grow with a fight's past. It is counted in function calls, which no machine's load can change."""

import cProfile
import pstats

import pytest

from critcore import Fight

BLOW = {"weapon": "sharp", "level": 1, "location": "head"}


def calls(work):
    with cProfile.Profile() as profile:
        work()
    return pstats.Stats(profile).total_calls


def fight_of(events):
    """Fifty combatants take scarring and passing wounds in turn, and a round ends after each ten."""
    fight = Fight("wfrp1")
    for number in range(50):
        fight.add(f"Orc {number}", {"wounds": 0, "t": 4})
    for turn in range(events - 50):
        if turn % 11 == 10:
            fight.end_round()
        else:
            fight.hit(f"Orc {turn % 50}", {"table": "sharp-head", "row": 8 if turn % 7 == 0 else 3}, seed=turn)
    return fight


@pytest.fixture(scope="module")
def fights():
    return fight_of(200), fight_of(2000)


@pytest.mark.parametrize(
    "action",
    [
        lambda fight: fight.hit("Orc 7", BLOW, {"chart": 25}, seed=1),
        lambda fight: fight.end_round(),
        lambda fight: fight.edit("Orc 7", {"t": 3}),
    ],
    ids=["hit", "end_round", "edit"],
)
def test_an_action_costs_at_most_twice_as_much_after_ten_times_the_events(fights, action):
    costs = []
    for fight in fights:
        for _ in range(2):  # The first time fills caches.
            cost = calls(lambda fight=fight: (action(fight), fight.undo()))
        costs.append(cost)
    assert costs[1] <= 2 * costs[0]


def battered(wounds):
    """Someone with many untreated wounds that are no longer running, and one that bleeds."""
    fight = Fight("wfrp1")
    fight.add("Hans", {"wounds": 0, "t": 4, "i": 30, "dex": 30})
    for turn in range(wounds):
        table, row = [("blunt-arm", 8), ("sharp-head", 8), ("blunt-leg", 9), ("blunt-body", 8)][turn % 4]
        fight.hit("Hans", {"table": table, "row": row}, seed=turn)
    for effect in fight.scene.victim("Hans").running:
        fight.remove_effect("Hans", effect.id)
    fight.hit("Hans", {"table": "sharp-body", "row": 13}, seed=1)
    return fight


@pytest.mark.parametrize("left", [0, 100])
def test_a_round_costs_only_what_is_still_running(left):
    """Twenty times the wounds."""
    costs = []
    for fight in map(battered, (10, 200)):
        fight.edit("Hans", {"wounds": left})
        for _ in range(3):
            cost = calls(lambda fight=fight: fight.end_round({"chart": 1, "bleeding": 1, "t-test": "pass"}))
        assert "blood loss" in " ".join(fight.log(1)[0]["lines"])
        costs.append(cost)
    assert costs[1] <= 1.3 * costs[0]


def test_loading_is_linear(fights):
    texts = [fight.to_json() for fight in fights]
    short, long = (calls(lambda text=text: Fight.from_json(text)) / len(text) for text in texts)
    assert long <= 1.2 * short
    assert len(texts[1]) <= 15 * len(texts[0])
