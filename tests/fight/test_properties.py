"""Random sequences of every action, fitting or not."""

import json
from random import Random

import pytest

from critcore import CritError, Fight, load_system
from critcore.fight.rulings import victim_fields
from critcore.rules.inputs import options_of

SYSTEMS = ["wfrp1", "wfrp4", "hero", "two-step", "torso"]
JUNK = [None, "", "x", -1, 0, 2.5, True, [], {}, 10**30]


def value_for(random, declared):
    options = list(options_of(declared))
    return random.choice(options) if options else random.randint(1, random.choice([2, 6, 60]))


def some(random, fields, share):
    return {name: value_for(random, one) for name, one in fields.items() if random.random() < share}


def blow(random, system):
    fields = {name: one for name, one in system.inputs.items() if not one.get("victim") and name != "to-hit"}
    inputs = some(random, fields, 0.4) | some(random, {name: one for name, one in fields.items() if "start" in one}, 1)
    if random.random() < 0.6:
        table = random.choice(list(system.tables.values()))
        inputs |= {"table": table.id, "row": random.choice(table.rows).low}
    return inputs


def action(random, fight, system, others):
    """A method's name, its arguments and its options."""
    name, seed = random.choice(fight.names or ["Nobody"]), {"seed": random.randrange(10**6)}
    card = fight.status(name).to_dict() if fight.names else {}

    def pick(*keys):
        return random.choice([one for key in keys for one in card.get(key, ())] or [{"id": 0, "options": []}])

    asked, effect, wound = pick("pending"), pick("effects", "later")["id"], pick("injuries")["id"]
    answer = random.choice([option["value"] for option in asked["options"]] or [random.randint(1, 20)])
    time, unit = random.randint(1, 5), random.choice(["rounds", "seconds", "minutes", "hours", "weeks"])
    stats, other = some(random, victim_fields(system), random.random()), random.choice(others)
    condition = random.choice(["bleeding", "stunned", "blinded"])
    change = random.choice([{"amount": time - 1}, {"amount": "d6"}, {"time": time - 1, "unit": unit}, {"text": "Odd"}])
    choices = [
        (6 if len(fight.names) < 2 else 0.2, "add", [f"Orc {random.randrange(9)}", stats], {}),
        (1, "edit", [name, stats], {}),
        (0.1, "remove", [name], {}),
        (6, "hit", [name, blow(random, system)], seed | {"combine": random.random() < 0.15}),
        (1, "hit", [name, blow(random, other)], seed | {"system": other}),
        (5 if asked["id"] else 0.1, "answer", [name, asked["id"], answer], seed),
        (4, "end_round", [], seed),
        (1, "skip", [time, unit], seed),
        (0.3, "end_combat", [], seed),
        (2, "treat", [name, wound, random.choice(["pass", "fail", "fail-badly", None])], seed | {"skill": 40}),
        (1, "heal", [name, wound], seed),
        (8 if card.get("fate") == "dead" else 0.1, "cancel_death", [name], {}),
        (0.5, "add_effect", [name, "Blessed", time, unit], {}),
        (2, "change_effect", [name, effect], change),
        (1, "end_effect", [name, effect], seed),
        (1, "remove_effect", [name, effect], {}),
        (0.3, "dismiss", [name, asked["id"]], {}),
        (0.5, "add_condition", [name, condition, time], {}),
        (0.5, "remove_condition", [name, condition], {}),
        (0.2, "set_round_length", [time], {}),
        (0.7, "undo", [], {}),
        (0.3, "redo", [], {}),
    ]
    _, method, arguments, options = random.choices(choices, [choice[0] for choice in choices])[0]
    if arguments and random.random() < 0.08:
        arguments[random.randrange(len(arguments))] = random.choice(JUNK)
    return method, arguments, options


def attempt(fight, method, arguments, options):
    try:
        return True, getattr(fight, method)(*arguments, **options)
    except CritError as error:
        return False, str(error)


def through_javascript(text):
    """JavaScript writes 2.0 as 2."""
    return json.dumps(json.loads(text, parse_float=lambda n: int(float(n)) if float(n).is_integer() else float(n)))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("system_id", [*SYSTEMS, "own"])
def test_any_sequence_of_actions(brawl, shown, system_id, seed):
    random, own = Random(f"{system_id} {seed}"), brawl()
    system = own if system_id == "own" else load_system(system_id)
    others = [own, *map(load_system, SYSTEMS)]
    fight = Fight(system)
    twin, history = Fight.from_json(fight.to_json()), [shown(fight)]
    for turn in range(80):
        before, events = shown(fight), list(fight.scene.ledger.events)
        move = action(random, fight, system, others)
        done, result = attempt(fight, *move)
        after = shown(fight)
        assert attempt(twin, *move) == (done, result)
        if not done:
            assert (after, fight.scene.ledger.events) == (before, events)
        elif move[0] == "undo":
            history.pop()
            assert after == history[-1]
        else:
            history.append(after)
        if turn % 20 == 19:
            assert shown(twin) == after
            text = fight.to_json()
            assert Fight.from_json(text).to_json() == text
            twin = Fight.from_json(through_javascript(text))
            assert shown(twin) == after
    for state in reversed(history[:-1]):
        twin.undo()
        assert shown(twin) == state
    twin = Fight.from_json(twin.to_json())
    for state in history[1:]:
        twin.redo()
        assert shown(twin) == state
