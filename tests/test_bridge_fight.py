"""A long fight through the calls that the Fight page makes, in every system."""

import json

import pytest

import critcore
from critcore import bridge
from critcore.bridge.session import Session


@pytest.mark.parametrize("system", critcore.systems(), ids=lambda system: system.id)
def test_ten_rounds_with_no_numbers_given_and_a_reload(system):
    session, events = Session(), []

    def call(op, **arguments):
        reply = json.loads(bridge.handle(json.dumps({"op": f"fights.{op}", **arguments}), session))
        assert "error" not in reply
        events[reply["ok"]["start"] :] = reply["ok"]["events"]
        return reply["ok"]

    fields = call("start", system=system.id)["rules"]["form"]["inputs"]
    hit = {"name": "Ann", "inputs": {field["name"]: field["start"] for field in fields if field.get("start")}}
    call("act", action="add", arguments={"name": "Ann", "stats": {}})
    for number in range(1, 11):
        if session.fight.status("Ann").fate == "dead":
            call("act", action="cancel_death", arguments={"name": "Ann"})
        call("act", action="hit", arguments=hit, seed=number)
        view = call("act", action="end_round", arguments={}, seed=number)
        assert view["round"] == number + 1

    session = Session()
    reopened = call("load", text=json.dumps(view["header"] | {"events": events}), stored=True)
    assert reopened["round"] == 11
    assert sum("Ann is hit" in json.dumps(entry) for entry in reopened["log"]) == 10
