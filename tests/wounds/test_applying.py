"""What a victim keeps of some steps: prices of failed treatment, numbers, and answers that come late."""

import pytest

from critcore.values import Frozen
from critcore.wounds import hits, next_fight
from critcore.wounds.stats import current_stats
from critcore.wounds.treatment import can_treat, treatment_plan


def price(amount, **keys):
    return {"effect": "reduce", "stats": ["grit"], "amount": amount, "permanent": True} | keys


def amounts(hans):
    return [effect.whole for effect in hans.victim.effects if effect.does.kind == "reduce"]


@pytest.mark.parametrize(
    ("worse", "paid"),
    [(price(2), [2]), (price(2, stats=["luck"]), [1, 2]), (price(2, part="hand"), [1, 2])],
    ids=["the same harm", "another score", "another part"],
)
def test_the_price_of_a_bad_failure_replaces_that_of_a_lesser_one(patient, worse, paid):
    hans = patient([{"effect": "treatment", "fail": [price(1)], "fail-badly": [worse]}]).hit()
    assert amounts(hans.treat("fail").treat("fail-badly")) == paid


def test_each_wound_has_its_own_price(patient):
    hans = patient([{"effect": "treatment", "fail": [price(1)]}]).hit().hit()
    assert amounts(hans.treat("fail").treat("fail", wound=1)) == [1, 1]


def test_a_note_beside_a_lasting_price_does_not_keep_it_due(patient):
    hans = patient([{"effect": "treatment", "fail": [price(1), {"note": "It aches in winter."}]}]).hit()
    assert not hans.treat("fail").victim.effects[0].does.triggers


def test_a_score_stops_at_its_inputs_minimum(patient):
    inputs = {name: {"type": "number", "victim": True, "min": 2} for name in ("grit", "luck", "wounds")}
    hans = patient([price(5)], inputs=inputs).hit()
    assert current_stats(hans.now.system, hans.victim, hans.victim.effects) == {"grit": 2}


@pytest.mark.parametrize(("rounding", "grit"), [("up", 2), ("nearest", 1)])
def test_a_scaled_score_is_rounded_as_the_system_says(patient, rounding, grit):
    hans = patient([{"effect": "scale", "stats": ["grit"], "times": 0.4}], fight={"rounding": rounding}).hit()
    assert current_stats(hans.now.system, hans.victim, hans.victim.effects) == {"grit": grit}


def test_a_loss_of_another_kind_rolls_its_rate_once(patient):
    effects = {"acid": {"says": "burns for {amount} a round", "bleeds": True}}
    hans = patient([{"effect": "acid", "amount": "d4", "die": "acid"}], left=9, effects=effects).hit(dice={"acid": 3})
    assert hans.rounds(2).left == 3


@pytest.mark.parametrize(("kind", "can"), [("disabled", False), ("hampered", True)])
def test_only_two_useless_hands_keep_someone_from_treating(patient, kind, can):
    hand = {"choose": "side", "from": ["left", "right"], "steps": [{"effect": kind, "part": "hand"}]}
    hans = patient([hand]).hit(dice={"side": "left"})
    assert can_treat(hans.now, hans.victim)
    assert can_treat(hans.hit(dice={"side": "right"}).now, hans.victim) == can


@pytest.mark.parametrize(("key", "results"), [("fail", 2), ("fail-badly", 3)])
def test_a_treatment_can_fail_badly_only_where_that_has_a_price(patient, key, results):
    hans = patient([{"effect": "treatment", key: [price(1)]}]).hit()
    assert len(treatment_plan(hans.now, hans.victim.injuries[0], hans.victim.effects).results) == results


def test_only_a_loss_each_round_keeps_its_dice_for_later(patient):
    effects = {"ache": {"says": "aches for {amount}", "unrolled": True}}
    hans = patient([{"effect": "ache", "amount": "d4"}, {"effect": "bleeding", "amount": "d4"}], effects=effects).hit()
    assert [effect.does.unknown for effect in hans.victim.effects] == [True, False]


@pytest.mark.parametrize(("known", "full"), [({}, 7), ({"wounds": 12}, 12)])
def test_a_hit_tells_the_full_pool_only_where_that_is_not_known(patient, known, full):
    hans = patient([{"effect": "slowed"}], left=known.get("wounds"))
    hans.victim = hans.victim._replace(profile=hans.victim.profile._replace(stats=Frozen(known)))
    hans.act(hits.hit, "made-up", {"table": "hurt", "row": 1, "wounds": 7})
    assert (hans.victim.profile.stats["wounds"], hans.left) == (full, full)


SHAKEN = {"test": "luck", "fail": [{"effect": "deafened", "until": "combat"}]}


def test_an_answer_about_an_earlier_fight_brings_nothing_that_lasted_only_for_that(patient):
    hans = patient([SHAKEN]).hit().act_on_all(next_fight.carry_on, "The ford")
    assert hans.answer("fail").kinds == []


def test_but_an_old_wound_may_ask_anew_in_this_one(patient):
    hans = patient([{"effect": "hampered", "each-round": [SHAKEN]}]).hit().act_on_all(next_fight.carry_on, "The ford")
    assert hans.rounds(2).answer("fail").kinds == ["hampered", "deafened"]
