"""Handing a result to the players: the card that fills the screen, and the copy for a chat."""

import pytest
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def shown(page):
    return page.locator("dialog.crit-shown")


def copied(page, place):
    place.get_by_role("button", name="Copy", exact=True).tap()
    expect(place.get_by_role("button", name="Copied")).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")


def show(page, place):
    """Opens the card, and waits until a tap no longer counts as the second of a pair."""
    place.get_by_role("button", name="Show", exact=True).tap()
    expect(shown(page)).to_be_visible()
    expect(page.locator(".crit-shield")).to_be_hidden()


@pytest.mark.parametrize("where", ["site", "one file"])
def test_the_card_fills_the_screen_and_closes_three_ways(new_page, site_url, small_export, gm, where):
    page = new_page(**PHONE)
    page.goto(site_url + "fight/")
    page.goto(site_url + "systems/two-step/" if where == "site" else small_export.as_uri() + "#two-step")
    address, roller = page.url, page.locator('crit-roller[system="two-step"]')
    gm.roll_with(roller, 1, 6)  # A Deadly Blow to the head, with both checks open.
    expect(roller.locator(".crit-glance li")).to_have_text(["Awaiting a test", "Life at stake"])
    roller.get_by_label("Victim’s name").fill("<b>Hans</b>")
    for close in (lambda: page.touchscreen.tap(180, 300), lambda: page.keyboard.press("Escape"), page.go_back):
        show(page, roller)
        assert shown(page).bounding_box() == {"x": 0, "y": 0, "width": 360, "height": 740}
        for words in ("<b>Hans</b>", "Awaiting a test", "Deadly Blow", "Mental Resistance"):
            expect(shown(page)).to_contain_text(words)
        expect(shown(page)).not_to_contain_text("Dice and steps")
        face = shown(page).locator(".crit-face")
        assert face.evaluate("(face) => parseFloat(getComputedStyle(face).fontSize)") >= 20
        assert face.evaluate("(face) => face.scrollWidth <= face.clientWidth")
        close()
        expect(shown(page)).to_have_count(0)
        expect(roller.get_by_label("Victim’s name")).to_have_value("<b>Hans</b>")
        expect(roller.get_by_role("button", name="Show", exact=True)).to_be_in_viewport()
        assert page.url == address
    page.go_back()  # No card has left a step behind.
    assert page.url == site_url + "fight/"


def test_a_rollers_copy_has_the_name_and_no_dice(new_page, site_url, gm):
    page = new_page(**PHONE, **CLIPBOARD)
    page.goto(site_url + "systems/wfrp4/")
    roller = page.locator("crit-roller")
    gm.roll_with(roller, 68)
    roller.get_by_label("Victim’s name").fill("@everyone")
    text = copied(page, roller)
    assert text.startswith("**@\u200beveryone: Awaiting a test** · Bleeding: 2 a round")
    assert "**Broken Nose**" in text
    assert "68" not in text
    roller.locator("summary", has_text="History").tap()
    expect(roller.locator(".crit-history li")).to_contain_text(["Broken Nose Awaiting a test"])


def test_a_fight_shows_the_hit_and_then_the_combatant(new_page, site_url, gm):
    page = new_page(**PHONE, **CLIPBOARD)
    gm.start_fight(page, site_url + "fight/", "wfrp4", Elsa={"wounds": 12})
    elsa = page.get_by_role("article", name="Elsa")
    expect(elsa.locator("[data-tone]")).to_have_count(0)
    page.get_by_label("Use my dice").check()
    gm.hit(page, "Elsa", 68)
    assert copied(page, elsa).startswith("**Elsa: Awaiting a test**")
    show(page, elsa)
    expect(shown(page)).to_contain_text("Broken Nose")
    page.go_back()
    gm.tap(elsa, "Failed")
    expect(elsa.locator("[data-tone]").first).to_contain_text("stunned")
    assert copied(page, elsa).startswith("**Elsa: Stunned**")
    show(page, elsa)
    expect(shown(page).locator(".crit-name, .crit-glance li:first-child")).to_have_text(["Elsa", "Stunned"])
