"""Adjusting a paste in the preview, by touch on a phone."""

import pytest
from playwright.sync_api import expect

PAGE = """<h2>Brawl</h2><table class="wiki"><tr><th>d6</th><th>Flavour</th><th>Label</th></tr>
<tr><td>1-3</td><td>Blood runs<br>from the lip.</td><td>Split lip</td></tr>
<tr><td>4-6</td><td><span style="color: red">Stunned for 1d4 rounds.</span></td><td>Winded</td></tr>
<tr><td>3-4</td><td>Glass everywhere.</td><td>Bottled</td></tr>
<tr><td>5-8</td><td>Lose 2 Wounds.</td><td>Chaired</td></tr></table>"""
FLAT = "Brawl d6 Flavour Label 1-3 Blood runs from the lip."
ARM = "Arm (d10)\n1-5 Numb fingers.\n6-10 Sprain. Lose 2 Wounds.\n\nPrices (d2)\n1 Axe\n2 Club"


@pytest.fixture
def phone(new_page):
    size = {"width": 360, "height": 740}
    return new_page(viewport=size, has_touch=True, is_mobile=True, permissions=["clipboard-read", "clipboard-write"])


def paste(page, box, html, plain):
    copy = """([html, plain]) => navigator.clipboard.write([new ClipboardItem({
        "text/html": new Blob([html], { type: "text/html" }),
        "text/plain": new Blob([plain], { type: "text/plain" }) })])"""
    box.tap()
    page.evaluate(copy, [html, plain])
    page.keyboard.press("ControlOrMeta+V")


def adjust(page, title):
    page.get_by_role("button", name=f"Adjust: {title}", exact=True).tap()
    return page.get_by_role("dialog", name=title, exact=True)


@pytest.mark.usefixtures("pyodide")
def test_a_refused_paste_from_a_web_page_is_put_right_and_stays_so(phone, site_url, gm):
    phone.goto(site_url + "my-tables/")
    box, preview = phone.get_by_label("Paste a table"), phone.locator(".crit-preview")
    paste(phone, box, PAGE, FLAT)
    gm.tap(phone, "Use the plain text")
    expect(box).to_have_value(FLAT)
    box.fill("")
    paste(phone, box, PAGE, FLAT)
    expect(phone.get_by_role("alert").filter(has_text="overlaps")).to_be_visible()
    assert "| 1-3 | Blood runs from the lip. | Split lip |" in box.input_value()

    dialog = adjust(phone, "Brawl")
    dialog.get_by_label("Flavour").select_option("Not used")
    dialog.get_by_label("Label").select_option("Not used")
    gm.tap(dialog, "Apply")
    expect(dialog.get_by_role("alert")).to_contain_text("title or the text")
    dialog.get_by_label("Flavour").select_option("Text")
    dialog.get_by_label("Label").select_option("Title")
    dialog.get_by_label("Start a new table at").select_option(index=2)
    gm.tap(dialog, "Apply")
    expect(preview.locator("td > .crit-title")).to_have_text(["Split lip", "Winded", "Bottled", "Chaired"])
    preview.locator("tr", has_text="Winded").get_by_role("checkbox").uncheck()
    expect(preview).to_contain_text("Not tracked")
    gm.tap(adjust(phone, "Brawl 2"), "Leave out")
    expect(preview.locator("td > .crit-title")).to_have_text(["Split lip", "Winded"])
    expect(phone.get_by_role("button", name="Undo: “Brawl 2” is left out.")).to_be_in_viewport()
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360

    gm.tap(phone.locator("crit-tables"), "Save")
    expect(phone.locator(".crit-set[open] [data-row]")).to_have_count(2)
    phone.reload()
    phone.locator(".crit-set > summary").tap()
    gm.tap(phone, "Edit the text")
    box.fill(box.input_value().replace("Bottled", "Glassed"))
    gm.tap(phone, "Undo: “Brawl 2” is left out.")
    expect(preview.locator("td > .crit-title")).to_have_text(["Split lip", "Winded", "Glassed", "Chaired"])
    expect(preview.locator("tr", has_text="Winded")).to_contain_text("Not tracked")


@pytest.mark.usefixtures("pyodide")
def test_a_paste_into_a_system_is_adjusted_and_then_listed_under_tables(phone, site_url, gm):
    phone.goto(site_url + "systems/wfrp4/")
    phone.get_by_role("button", name="Paste: Arm").tap()
    phone.get_by_label("Paste the table from your book").fill(ARM)
    expect(phone.get_by_text("There is no place for “Prices”")).to_be_visible()
    gm.tap(adjust(phone, "Prices"), "Leave out")
    expect(phone.locator("dialog tr", has_text="Sprain")).to_be_visible()
    gm.tap(phone, "Save")
    expect(phone.locator("dialog")).to_have_count(0)
    gm.tab(phone, "Tables")
    phone.locator(".crit-contents p", has_text="Yours").get_by_role("link", name="Arm").tap()
    expect(phone.locator("details[data-own=arm] tr", has_text="Sprain")).to_be_in_viewport()
    phone.get_by_role("button", name="Paste again: Arm").tap()
    expect(phone.locator("dialog")).to_contain_text("“Prices” is left out.")
