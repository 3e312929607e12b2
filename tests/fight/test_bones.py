"""WFRP 1e: setting a bone is an act of its own, which stopping the blood is not."""

import pytest

from critcore import CritError


def crooked(fight):
    fight.skip(13, "weeks", {"bone": 1})
    return any(word in fight.aftermath() for word in ("crooked", "fuse"))


@pytest.mark.parametrize(
    ("table", "row"), [("blunt-arm", 13), ("blunt-arm", 14), *(("blunt-leg", row) for row in (10, 11, 12, 13))]
)
@pytest.mark.parametrize(("setting", "is_crooked"), [([], True), (["fail"], True), (["fail", "pass"], False)])
def test_stopping_the_blood_does_not_set_the_bone(scrap, table, row, setting, is_crooked):
    fight = scrap()
    fight.row(table, row)
    assert "sets_bone" not in fight.wound["treatment"]
    fight.treat("Hans", result="pass")
    assert (fight.wound["treatment"]["sets_bone"], "bleeding" in fight.kinds) == (True, False)
    for result in setting:
        fight.treat("Hans", result=result)
    assert crooked(fight) == is_crooked


def test_a_clean_break_needs_only_to_be_set_and_that_once(scrap):
    fight = scrap()
    fight.row("blunt-arm", 9)
    assert "crooked" in fight.wound["treatment"]["prices"][0]
    fight.treat("Hans", result="pass")
    assert fight.log()[-1]["lines"] == ["Setting Hans's bone succeeds."]
    with pytest.raises(CritError, match="no wound to treat"):
        fight.treat("Hans", result="pass")
    assert not crooked(fight)


def test_healing_sets_a_bone_too(scrap):
    fight = scrap()
    fight.row("blunt-leg", 12)
    fight.heal("Hans", fight.wound["id"], {"bone": 1})
    assert not crooked(fight)
