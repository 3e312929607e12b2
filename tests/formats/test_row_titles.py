"""Rows get their titles from whichever column names them, also when a paste has lost the columns."""

import pytest


@pytest.fixture
def titled(imported):
    return lambda text: [(row["title"], row["text"]) for row in imported(text).to_dict()["tables"][0]["rows"]]


@pytest.mark.parametrize(
    "text",
    [
        "d6,Injury,Severity,Healing time\n1-3,Rattled,Light,1 day\n4-6,Gored,Serious,6 weeks",
        "Roll,Severity,Result,Details\n1-3,1,Rattled,Lose a step.\n4-6,2,Gored,Bleed until bound.",
        "Severity,Roll,Effect,Name\nLow,1-3,Lose a step,Rattled\nHigh,4-6,Bleed on,Gored",
        "d6,Kind,What happens\n1-3,Rattled,You lose a step.\n4-6,Gored,You bleed until bound.",
        "W6;Verletzung;Auswirkung\n1-3;Rattled;Ein Schritt geht verloren.\n4-6;Gored;Es blutet lange.",
        "1-3,Rattled,You lose a step or two.\n4-6,Gored,You bleed until bound.",
        "d6,Lethal,Effect\n1-3,No,Rattled. Lose a step.\n4-6,Yes,Gored. Bleed on.",
        "1-3 Rattled\nLose a step.\n4-6 Gored\nBleed until bound.",
        "1-3   Rattled   lose a step\n4-6   Gored     bleed until\n                bound",
        "1-3 Rattled You lose a step.\n4-6 Gored The wound bleeds.",
        "Roll\nInjury\nWounds\nEffect\n1-3\nRattled\n4\nLose a\nstep.\n4-6\nGored\n2\nBleed on.",
    ],
)
def test_the_naming_column(titled, text):
    assert [title for title, _ in titled(text)] == ["Rattled", "Gored"]


def test_a_title_in_capitals(titled):
    assert titled("| 1-3 | SPLIT LIP Blood flows. |\n| 4-6 | OUT A nap follows. |") == [
        ("SPLIT LIP", "Blood flows."),
        ("OUT", "A nap follows."),
    ]


def test_a_wrapped_sentence_is_no_title(titled):
    assert (
        titled("1-2 Nothing.\n3-4 You lose one\nWound at once.\n5-6 You fall.")[1][1] == "You lose one Wound at once."
    )


def test_a_short_rival_column_is_no_title(titled):
    text = "d6,Light,Heavy\n1-3,Nick,A deep and bloody gash across the arm\n4-6,Bump,A broken bone that takes weeks"
    assert titled(text)[0][1] == "Light: Nick. Heavy: A deep and bloody gash across the arm"


def test_a_lone_figure_keeps_its_heading(titled):
    assert titled("d6,Injury,Wounds\n1-3,Nick,1\n4-6,Gash,3") == [("Nick", "Wounds: 1"), ("Gash", "Wounds: 3")]


def test_a_program_s_headings_are_put_in_words(titled):
    text = "ref;injury;timeLimit;timeLimitUnit;healing_time\n1-3;Lung;2;days;1 week\n4-6;Gut;6;hours;2 weeks"
    assert titled(text)[0] == ("Lung", "Time limit: 2 days. Healing time: 1 week")


@pytest.mark.parametrize("mark", ['"', "”", "〃", "''", "ditto", '-"-'])
@pytest.mark.parametrize("separator", [",", "\t", " | "])
def test_a_ditto_mark_is_the_cell_above(titled, mark, separator):
    text = f"d6/Damage/Effect\n1-2/double/Staggers\n3-4/{mark}/Trips\n5/{mark}/Spins\n6/triple/{mark}"
    assert [words for _, words in titled(text.replace("/", separator))][1:] == [
        "Damage: double. Effect: Trips",
        "Damage: double. Effect: Spins",
        "Damage: triple. Effect: Spins",
    ]


def test_ditto_marks_in_a_list(rows):
    assert [row[2] for row in rows('1 Fall flat.\n2 "\n3-4 Trip')] == ["Fall flat.", "Fall flat.", "Trip"]
    assert [row[2] for row in rows('1 2x foe falls\n2 " foe flees\n3 3x\n4 "')][1:] == ["2x foe flees", "3x", "3x"]


def test_a_die_in_both_the_title_and_the_text_is_rolled_once(rolled):
    outcome = rolled("d6,Name,Effect\n1-6,Lose 1d4 teeth,You lose 1d4 teeth", 1, inline=[3, 2])
    assert [die["value"] for die in outcome["dice"]] == [1, 3]
