"""Large tables cost no more than their size, or are refused by a stated limit. Work is counted in calls."""

import cProfile
import json
from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

import critcore
from critcore import CritError
from critcore.dice.formula import parse
from critcore.dice.spread import spread
from critcore.formats.exporting import FORMATS, export
from critcore.formats.importing import import_files
from critcore.rules.load import from_data, from_toml
from critcore.rules.loops import Loops
from critcore.text.rules.reference import reference_table


def calls(job, *arguments):
    with cProfile.Profile() as profile:
        job(*arguments)
    return sum(entry.callcount for entry in profile.getstats())


def row(low, high, *steps):
    return {"range": [low, high], "title": f"Row {low}", "steps": list(steps)}


def table(dice, rows, **more):
    return from_data({"tables": {"t": {"dice": dice, "rows": rows, **more}}}, "t")


def overlapping(count):
    return table(f"d{2 * count}", [row(low, low + count) for low in range(1, count + 1)], overlaps=True)


def chain(count, dice="d1"):
    """Go-tos that visit every row in a shuffled order, from row 1 to the last."""
    order = [1, *Random(0).sample(range(2, count), count - 2), count]
    rows = [row(here, here, {"goto": order[index + 1]}) for index, here in enumerate(order[:-1])]
    return table(dice, [*rows, row(count, count)])


@pytest.mark.parametrize(
    ("text", "sides", "total"),
    [
        ("3d4+2", (4, 4, 4), lambda *faces: sum(faces) + 2),
        ("7-2d5", (5, 5), lambda a, b: 7 - a - b),
        ("-d3", (3,), lambda a: -a),
        ("d6-d4", (6, 4), lambda a, b: a - b),
        ("2d3*3", (3, 3), lambda a, b: (a + b) * 3),
        ("d66+1", (6, 6), lambda a, b: 10 * a + b + 1),
    ],
)
def test_ways_and_odds_agree_with_trying_every_face(text, sides, total):
    ways = Counter(total(*faces) for faces in product(*(range(1, top + 1) for top in sides)))
    assert {value: spread(parse(text)).ways(value, value) for value in spread(parse(text)).totals} == ways
    odds = critcore.odds(table(text, [row(value, value) for value in ways])).to_dict()
    assert {one["low"]: Fraction(one["chance"]) * ways.total() for one in odds["rows"]} == ways


def test_a_large_die_costs_no_more_than_a_small_one():
    def use(sides):
        text = "\n".join(
            f"T{n} (d{sides - n})\n1-9 Cut\n10-{sides - n} Roll on the T{n + 1} table.\n" for n in range(5)
        )
        system = import_files([("t.txt", text)]).system
        critcore.odds(system)
        export(system, "roll20")
        return [reference_table(system, one) for one in system.tables.values()]

    use(50)  # Whatever is set up once in a process.
    assert calls(use, 100_000) < 2 * calls(use, 100)


@pytest.mark.parametrize(
    "file",
    [
        ("t.txt", "Huge (2d10000)\n2-10001 Low\n10002-20000 High\n"),
        (
            "t.toml",
            '[tables.t]\ndice="2d10000"\nrows=[{range="2-10001",title="Low"},{range="10002-20000",title="High"}]',
        ),
    ],
)
def test_2d10000_rolls_and_has_odds(file):
    system = import_files([file]).system
    assert critcore.roll(system, dice={"roll": [10_002]}).rows[0]["title"] == "High"
    assert critcore.odds(system).to_dict()["rows"][0]["chance"] == "10001/20000"  # 1 + 2 + … + 10,000 ways.
    assert all(export(system, format) for format in FORMATS)


@pytest.mark.parametrize("dice", ["d10000+d10000", "2d10000*1", "100d100000-9980000"])
def test_other_large_dice_roll_and_show(dice):
    system = table(dice, [row(-10_000_000, 20_000)])
    assert critcore.roll(system).rows
    assert reference_table(system, system.table("t"))["rows"]


def test_a_vast_gap_is_counted():
    with pytest.raises(CritError, match="covers 101, 102, 103, 104, 105, 106, 107, 108 or 9999892 more"):
        table("100d100000", [row(100, 100)])


def test_mixed_dice_are_limited_in_files_but_not_in_what_was_stored():
    tables = {f"t{n}": {"dice": f"d300+d{320 + n}", "rows": [row(2, 700)]} for n in range(11)}
    stored = from_data({"tables": tables}, "stored")
    for format in ("toml", "csv"):
        with pytest.raises(CritError, match="combinations than the limit of 1,000,000"):
            import_files([export(stored, format)[0][:2]])


def test_many_overlaps_load_in_linear_work_and_refuse_only_what_would_repeat_them():
    assert calls(overlapping, 2000) < 5 * calls(overlapping, 500)
    system = overlapping(2000)
    with pytest.raises(CritError, match="limit of 5,000,000"):
        export(system, "roll20")
    with pytest.raises(CritError, match="limit of 60,000"):
        critcore.odds(system)
    assert len(json.loads(export(system, "foundry")[0].text)["results"]) == 2000
    assert [one.low for one in system.table("t").rows_at(3900)] == list(range(1900, 2001))


def test_go_tos_into_many_overlaps_are_limited():
    rows = [row(1, 1)] * 1001 + [row(2, 2, {"goto": 1})] * 1000
    with pytest.raises(CritError, match="rows than the limit of 1,000,000"):
        from_toml({"t.toml": export(table("d2", rows, overlaps=True), "toml")[0].text}, "t")


def test_a_chain_of_go_tos_takes_linear_work():
    def odds(count):
        rows = critcore.odds(chain(count)).to_dict()["rows"]
        assert [(one["low"], one["chance"]) for one in rows if one["chance"] != "0"] == [(count, "1")]

    assert calls(odds, 4000) < 5 * calls(odds, 1000)


def test_only_rows_on_a_ring_are_looping():
    def maybe(low, target):
        return row(low, low, {"chance": 50, "then": [{"goto": target}]})

    system = table("d6", [maybe(1, 2), maybe(2, 3), maybe(3, 2), maybe(4, 4), maybe(5, 6), row(6, 6)])
    loops = Loops(system)
    assert {one.low for one in system.rows() if one in loops} == {2, 3, 4}


@pytest.mark.parametrize("line", ["{} = 1", "[{}]", "[[{}]]", "x = {{ {} = 1 }}"])
@pytest.mark.parametrize("part", ["a", ' "a" ', "'\"'"])
@pytest.mark.parametrize("others", [[], [("b.txt", "1 Cut\n2 Stab")]])
def test_a_key_of_many_dots_is_refused(line, part, others):
    text = "format = 1 # it's\n" + line.format(".".join([part] * 102))
    with pytest.raises(CritError, match=r"a\.toml, line 2: there are more dots than the limit of 100 in one key"):
        import_files([("a.toml", text), *others])


def test_dots_are_counted_over_all_keys():
    with pytest.raises(CritError, match=r"line 2001: .* 200,000 in all keys"):
        from_toml({"a.toml": "".join(f"k{number}{'.a' * 100} = 1\n" for number in range(2001))}, "a")


@pytest.mark.parametrize("quote", ['"', "'", '"""\n', "'''\n"])
def test_dots_in_text_are_no_keys(quote):
    dots = "a." * 200
    text = f'# {dots}\nname = {quote}{dots}{quote}\n[tables.t]\ndice = "d1"\nrows = [{{range = 1, title = "A"}}]'
    assert from_toml({"a.toml": text}, "a").name == dots
