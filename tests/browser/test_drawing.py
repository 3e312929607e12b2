"""What survives a drawing: the focus, typed text and open folds. And what a view makes of the values in it."""

from playwright.sync_api import expect

from critcore import Fight

IMPORT = "(saved) => import('../assets/js/main.js').then(({ session }) => session.import(saved))"


def test_typing_and_the_focus_survive_another_tabs_change_and_its_undo(page, site_url, gm):
    fight = Fight("hero")
    fight.add("Ann", {})
    fight.hit("Ann", {}, dice={"location": 9, "crit": 12})  # Maximum damage, which asks for the blow's BODY
    page.goto(site_url + "fight/")
    page.evaluate(IMPORT, fight.to_json())
    page.get_by_text("Log", exact=True).click()
    ann = gm.open(page, "Ann")
    body = ann.get_by_role("textbox", name="BODY past defences?")
    body.press_sequentially("1")

    other = page.context.new_page()
    other.goto(site_url + "fight/")
    gm.tap(gm.open(other, "Ann"), "Add effect")
    other.get_by_label("In your own words").fill("Cursed")
    gm.tap(other, "Add")
    expect(ann).to_contain_text("Cursed")
    gm.tap(other, "Undo")
    expect(ann).not_to_contain_text("Cursed")

    page.keyboard.type("2")
    expect(body).to_have_value("12")
    expect(page.locator(".crit-log")).to_be_visible()
    page.keyboard.press("Enter")
    expect(body).to_have_count(0)
    expect(ann).to_be_focused()


def test_views_draw_text_as_text_and_the_focus_follows_one_rule(page, site_url, module):
    page.goto(site_url + "backup/")
    found = page.evaluate(
        """({ draw, guard, html, keyed, repeat, withState }) => {
            const box = document.body.appendChild(document.createElement("div"));
            const blanks = [false, null, undefined, [false], guard([], () => false), keyed(1, [false])];
            draw(html`${blanks}${repeat([1], String, () => false)}${withState(1, () => false)}${0}${"<b>"}`, box);
            const texts = [box.textContent];

            // A browser that translates a page puts an element in the place of each text node.
            const count = (number) => draw(html`<p>${number}</p>`, box);
            count(1);
            const translated = Object.assign(document.createElement("font"), { textContent: "un" });
            box.querySelector("p").lastChild.replaceWith(translated);
            count(2);
            texts.push(box.textContent);

            const focused = (names, disabled) => {
                const view = (name) => html`<button id=${name} ?disabled=${name === disabled}></button>`;
                draw(html`<div id="list" tabindex="-1">${repeat([...names], String, view)}</div>`, box);
                const { id } = document.activeElement;
                box.querySelector("#a")?.focus();
                return id;
            };
            focused("abc");
            return [texts, [focused("bca"), focused("bca", "a"), (focused("abc"), focused("bc"))]];
        }""",
        module(page, "ui/view.js"),
    )
    assert found == [["0<b>", "2"], ["a", "list", "list"]]
