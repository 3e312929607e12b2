"""A row's sentences on its page, held against what rolling it gives."""

from fractions import Fraction
from math import floor

from hypothesis import given, settings
from hypothesis import strategies as st

import critcore
from critcore.rules.load import from_data
from critcore.text.rules.outline import flat
from critcore.text.rules.row_words import row_outline

NUMBERS = st.builds(Fraction, st.integers(0, 9), st.integers(1, 4))
KINDS = st.sampled_from([{"effect": "wounds"}, {"effect": "bleeding"}, {"effect": "penalty", "to": "hit"}])


def system_with(steps, count=3):
    rows = [{"range": 1, "title": "Only", "gives": {"count": count}, "steps": steps}]
    other = [{"range": "1-5", "title": "Low"}, {"range": 6, "title": "Six"}]
    return from_data({"tables": {"t": {"dice": "d1", "rows": rows}, "u": {"dice": "d6", "rows": other}}}, "mine.toml")


def page(system):
    return flat(row_outline(system, system.tables["t"].rows[0]))


@st.composite
def some_steps(draw, count, depth=0):
    """Steps without dice, and the amounts that they come to by docs/format.md: rounded once, and 0 left out."""
    steps, amounts = [], []
    for _ in range(draw(st.integers(0, 3))):
        if depth < 2 and draw(st.integers(0, 3)) == 0:
            least, ways = draw(st.integers(0, 4)), [draw(some_steps(count, depth + 1)) for _ in range(2)]
            steps.append({"if": f"count >= {least}", "then": ways[0][0], "else": ways[1][0]})
            amounts += ways[count < least][1]
            continue
        number, per, rounds = draw(NUMBERS), draw(st.booleans()), draw(st.none() | NUMBERS)
        timing = {} if rounds is None else {"for": f"{rounds} rounds"}
        steps.append(draw(KINDS) | {"amount": str(number)} | ({"per": "count"} if per else {}) | timing)
        amount = floor(number * (count if per else 1) + Fraction(1, 2))
        amounts += [amount] if amount and (rounds is None or 2 * rounds >= 1) else []
    return steps, amounts


@settings(max_examples=300)
@given(st.integers(0, 4), st.data())
def test_a_row_without_dice_reads_as_it_rolls(count, data):
    steps, amounts = data.draw(some_steps(count))
    system = system_with(steps, count)
    outcome = critcore.roll(system)
    assert [effect["amount"] for effect in outcome.effects] == amounts
    assert page(system) == (list(outcome.sections[0]["lines"]) if amounts else [])


def test_an_amount_is_rounded_after_it_is_multiplied():
    system = system_with([{"effect": "wounds", "amount": "5/2", "per": "count"}])
    assert critcore.roll(system).effects[0]["amount"] == 8
    assert " 8 Wounds" in page(system)[0]


def test_a_roll_with_a_known_row_reads_as_that_row():
    system = system_with([{"roll": "u", "row": 6}])
    assert [row["title"] for row in critcore.roll(system).rows] == ["Only", "Six"]
    assert "Six" in page(system)[0]
    assert "roll" not in page(system)[0].lower()


def test_a_bleed_of_nothing_is_neither_printed_nor_applied():
    system = system_with([{"effect": "bleeding", "amount": 0}])
    assert (page(system), critcore.roll(system).effects) == ([], ())
