"""A ruling's mark in a result leads to the ruling."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("place", ["site", "one file"])
def test_a_mark_in_a_result_leads_to_its_ruling(new_page, request, gm, place):
    page = new_page(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    if place == "site":
        page.goto(request.getfixturevalue("site_url") + "systems/two-step/")
    else:
        page.goto(request.getfixturevalue("small_export").as_uri() + "#system:two-step")
    roller = page.locator("crit-roller[system=two-step]").first
    gm.roll_with(roller, 3, 3)  # A Solid Hit on the right arm.
    rule = roller.locator("[role=status] li", has_text="Take −5% to hit")
    expect(rule).to_have_text("Take −5% to hit until healed. Ruling 5")
    rule.get_by_role("link", name="Ruling 5").tap()
    ruling = page.locator("[id='ruling:two-step:5']")
    expect(ruling).to_be_in_viewport()
    expect(ruling).to_contain_text("so they last until healed")
