"""A victim is a value: it leaves its fight, and hits, rounds and treatment only ever make new ones."""

import pickle

import pytest

from critcore import Supply, load_system
from critcore.values import Frozen
from critcore.wounds import events, hits, rounds, treatment
from critcore.wounds.victim import Now, Profile, Victim

START = Now(load_system, "wfrp1", round_length=10, last_id=1)
HANS = Victim(Profile(1, "Hans", Frozen({"wounds": 0, "t": 4}), left=0))


def lung():
    """Sharp body 10 bleeds D4 a round, from the end of the next round until it is treated."""
    return hits.hit(START, HANS, Supply(seed=1), "wfrp1", {"table": "sharp-body", "row": 10})


def test_the_same_hit_makes_an_equal_victim_and_leaves_the_old_one():
    assert len({lung().victims[0], lung().victims[0], HANS}) == 2
    assert (HANS.injuries, HANS.effects) == ((), ())
    with pytest.raises(AttributeError):
        HANS.effects = ()
    with pytest.raises(AttributeError):
        HANS.profile.stats["t"] = 9


def test_one_victim_can_have_several_futures():
    now, (hurt,), _, _ = rounds.end_round(*lung()[:2], Supply())
    lucky, unlucky = (rounds.end_round(now, [hurt], Supply({"bleeding": 1, "chart": roll})) for roll in (1, 100))
    treated = treatment.treat(now, hurt, Supply(), hurt.injuries[0], "pass")
    assert [bool(one.deaths) for one in (*lucky.victims, *unlucky.victims, hurt)] == [False, True, False]
    assert [event.total for _, event in lucky.events if isinstance(event, events.Bled)] == [1]
    assert rounds.end_round(*treated[:2], Supply(manual=True)).events == ()


def test_a_victim_goes_on_in_another_process_as_in_this_one():
    now, victims, _, _ = lung()
    for _ in range(3):
        copied = pickle.loads(pickle.dumps(victims))
        there = rounds.end_round(now, copied, Supply({"chart": 1}, seed=2))
        now, victims, _, _ = rounds.end_round(now, victims, Supply({"chart": 1}, seed=2))
        assert there.victims[0].profile == victims[0].profile
    assert victims[0].profile.lost >= 2
