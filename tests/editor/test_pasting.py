"""Pasting a table into WFRP 4e again keeps what was done to its rows, or names what it cannot keep."""

import json

import pytest

from critcore.bridge import editing, house
from critcore.bridge.session import Desk


def book(part):
    return (
        f"{part} critical wounds\n"
        "Roll | Description | Wounds | Additional Effects\n"
        f"01–50 | Grazed {part} | 1 | A scrape. Gain 1 Bleeding Condition.\n"
        f"51–99 | Cracked {part} | 3 | Gain 1 Stunned Condition.\n"
        f"00 | Ruined {part} | Death | You are dead.\n"
    )


class Browser:
    """Keeps house rules and their texts as the page does."""

    def __init__(self):
        self.desk, self.saved, self.edits = Desk(), {}, None

    def store(self, patch):
        house.install(self.desk, [json.loads(json.dumps(house.change(self.desk, "wfrp4", patch)["data"]))])

    def preview(self, table, text):
        return house.paste(self.desk, "wfrp4", table, {"name": "Pasted table", "text": text}, self.saved, self.edits)

    def paste(self, table, text):
        pasted, self.edits = self.preview(table, text), None
        self.store(pasted["patch"])
        self.saved |= {place: {"name": "Pasted table", "text": text} for place in pasted["places"]}
        return pasted

    def untick(self, pasted, table, low, phrase):
        patch = editing.switch(self.desk, {"system": pasted["key"], "table": table, "low": low}, phrase, on=False)
        record = editing.amend(self.desk, pasted["record"], patch)
        self.edits = {key: record[key] for key in ("read", "data", "reads")}

    def retitle(self, table, low, title):
        change = {"do": "set", "path": ["row", "title"], "value": title}
        self.store(editing.patch(self.desk, {"system": "wfrp4", "table": table, "low": low}, [change]))

    def rows(self, table):
        """Each row's title, and whether it makes the victim bleed."""
        rows = self.desk.system("wfrp4").table(table).rows
        return [(row.title, '"bleeding"' in json.dumps(row.data["steps"])) for row in rows]


@pytest.fixture
def browser():
    """With a leg table in which the bleeding was unticked before it was saved, and a row renamed afterwards."""
    browser = Browser()
    first = browser.preview("leg", book("Leg"))
    [phrase] = [one["phrase"] for one in first["tables"][0]["rows"][0]["tracked"] if "Bleeding" in one["phrase"]]
    browser.untick(first, "leg", 1, phrase)
    browser.paste("leg", book("Leg"))
    browser.retitle("leg", 51, "Twisted knee")
    return browser


@pytest.mark.parametrize("last", ["Ruined Leg", "Mangled Leg"])
def test_edits_and_unticked_phrases_are_kept(browser, last):
    for _ in range(2):
        pasted = browser.paste("leg", book("Leg").replace("Ruined Leg", last))
        assert browser.rows("leg") == [("Grazed Leg", False), ("Twisted knee", False), (last, False)]
        assert pasted["losses"] == []
        assert ["Bleeding" in phrase for phrase in pasted["off"]["leg"]["0"]] == [True]


def test_an_edit_that_cannot_be_kept_is_named(browser):
    [loss] = browser.paste("leg", book("Leg").replace("Cracked Leg", "Split shin"))["losses"]
    assert "“Twisted knee”" in loss
    assert browser.rows("leg")[:2] == [("Grazed Leg", False), ("Split shin", False)]


def test_an_unticked_phrase_that_is_reworded_is_named(browser):
    [loss] = browser.paste("leg", book("Leg").replace("1 Bleeding", "2 Bleeding"))["losses"]
    assert "1 Bleeding Condition” is no longer in “Grazed Leg”" in loss


def test_an_edit_to_a_row_that_has_gone_is_named(browser):
    lines = [line for line in book("Leg").replace("01–50", "01–99").splitlines() if "Cracked" not in line]
    [loss] = browser.paste("leg", "\n".join(lines))["losses"]
    assert "“Twisted knee” is not in the text" in loss


def test_without_the_earlier_text_the_loss_is_said(browser):
    browser.saved = {}
    [loss] = browser.paste("leg", book("Leg"))["losses"]
    assert "“Leg critical wounds”" in loss
    assert browser.rows("leg")[0] == ("Grazed Leg", True)


def test_a_paste_of_all_three_keeps_the_edits_of_each(browser):
    everything = "\n".join(map(book, ("Body", "Arm", "Leg")))
    browser.paste("body", everything)
    browser.retitle("arm", 1, "Funny bone")
    browser.retitle("head", 11, "Nick")
    assert browser.paste("leg", everything)["losses"] == []
    titles = [browser.rows(table)[place][0] for table, place in (("arm", 0), ("leg", 1), ("head", 1))]
    assert titles == ["Funny bone", "Twisted knee", "Nick"]
