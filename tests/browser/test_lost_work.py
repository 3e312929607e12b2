"""Work is not lost to a restore, a second paste or a reload, and a file or a copy is made where the page says so."""

from playwright.sync_api import expect

from critcore_site.serve import serving

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
LEG = "01-50 Graze. Gain 1 Bleeding Condition.\n51-99 Crack. Gain 1 Stunned Condition.\n00 Ruin. You are dead."
HOME_SCREEN = """{
  navigator.standalone = true;
  window.sheet = [];  // What the share sheet does each time: "" saves, and anything else is the name of its error.
  navigator.share = async ({ files }) => {
    const error = sheet.shift();
    if (error) throw new DOMException("no", error);
    window.shared = files[0].name;
  };
}"""


def through(page, script, *given):
    """Runs a function of the page's own exports, for steps whose controls other tests tap."""
    main = """await import(document.querySelector("[src$='js/main.js']").src)"""
    return page.evaluate(f"async (given) => ({script})({main}, ...given)", list(given))


def backup(page, gm):
    page.locator(".crit-footer").get_by_text("Backup").click()
    expect(page.get_by_role("heading", name="Backup", level=1)).to_be_visible()
    return gm.download(page, "Back up everything")


def restore(page, gm, file):
    """Gives the dialog."""
    if not page.url.endswith("/backup/"):
        page.locator(".crit-footer").get_by_text("Backup").click()
        expect(page.get_by_role("heading", name="Backup", level=1)).to_be_visible()
    gm.choose(page, "Restore a backup", "backup.json", file)
    return page.locator("dialog[open]")


def row(page, anchor):
    return page.locator(f"[data-row]:has(#{anchor}), [data-row]#{anchor}")


def retitle(page, gm, anchor, title):
    gm.tap(row(page, anchor), "Change this row")
    page.get_by_label("Title").fill(title)
    gm.tap(page.locator("dialog[open]"), "Save")
    expect(row(page, anchor)).to_contain_text(title)


def test_a_restore_keeps_the_newer_house_rule_until_asked(new_page, site_url, gm):
    page = new_page(**PHONE)
    page.goto(site_url + "systems/wfrp4/head/")
    retitle(page, gm, "wfrp4-head-11", "Older")
    file = backup(page, gm)
    page.go_back()
    retitle(page, gm, "wfrp4-head-11", "Newer")
    expect(restore(page, gm, file)).to_contain_text("Changed here since the backup, so yours is kept.")
    gm.tap(page, "Close")
    page.go_back()
    retitle(page, gm, "wfrp4-head-21", "Next")
    expect(row(page, "wfrp4-head-11")).to_contain_text("Newer")

    gm.tap(restore(page, gm, file).locator("li", has_text="house rules"), "Use the backup’s")
    expect(page.get_by_text("Taken from the backup.")).to_be_visible()
    gm.tap(page, "Close")
    binned = through(page, "async ({ library }) => JSON.stringify((await library.list()).removed)")
    assert "Newer" in binned
    page.go_back()
    expect(row(page, "wfrp4-head-11")).to_contain_text("Older")

    gm.tap(row(page, "wfrp4-head-21"), "Change this row")
    moved = "21–25 goes to “Older”, which becomes 11–25."
    expect(page.locator("dialog[open]")).to_contain_text(moved)
    gm.tap(page, "Remove this row")
    expect(page.locator(".crit-toast")).to_contain_text(moved)


def test_a_backup_goes_to_another_browser_and_back(new_page, site_url, gm):
    write = """async ({ engine, library }, text) => {
        const files = [{ name: "brawl.txt", text }];
        const { record } = await engine.call({ op: "tables.read", files, name: "Brawl", dice: {} });
        return (await library.save(record, (await library.list()).present[0])).set.id;
    }"""
    start = "({ session }, id, name) => session.start(`my:${id}`, name)"
    act = "async ({ session }, action, given) => (await session.act(session.opened, action, given)).latest"
    state = """async ({ allFights, library, session }) => ({
        sets: (await library.list()).present.map(({ name, files }) => [name, files[0].text]),
        fights: (await allFights()).fights.map(({ saved }) => saved.length),
    })"""
    home, away = new_page(), new_page()
    for page in (home, away):
        page.goto(site_url + "backup/")
    through(home, start, through(home, write, "1-6 Stale"), "Tavern")
    through(home, act, "add", {"name": "Ann", "stats": {}})
    expect(restore(away, gm, gm.download(home, "Back up everything"))).to_contain_text("1 set of tables and 1 fight")
    gm.tap(away, "Close")
    through(away, write, "1-6 Fresh")
    through(away, act, "end_round", {})
    file = gm.download(away, "Back up everything")

    expect(restore(home, gm, file).get_by_text("Brought up to date.")).to_have_count(2)
    gm.tap(home, "Close")
    assert through(home, state) == {"sets": [["Brawl", "1-6 Fresh"]], "fights": [2]}
    assert "Fresh" in str(through(home, act, "hit", {"name": "Ann"}))

    # Both go on apart. Neither's work replaces the other's, however often the file is restored.
    through(home, write, "1-6 Home")
    through(away, write, "1-6 Away")
    through(away, act, "end_round", {})
    file = gm.download(away, "Back up everything")
    for words in ("both are under Other fights", "Whatever else it holds is here already"):
        dialog = restore(home, gm, file)
        expect(dialog).to_contain_text(words)
        expect(dialog).to_contain_text("Different in the backup. Yours is kept.")
        gm.tap(home, "Close")
    assert through(home, state) == {"sets": [["Brawl", "1-6 Home"]], "fights": [3, 3]}


def test_two_sets_that_only_share_a_name_stay_two(new_page, site_url, gm):
    add = """async ({ engine, library }, text) => {
        const files = [{ name: "brawl.txt", text }];
        await library.add((await engine.call({ op: "tables.read", files, name: "Brawl", dice: {} })).record);
    }"""
    sets = "async ({ library }) => (await library.list()).present.map(({ name, files }) => `${name}: ${files[0].text}`)"
    home, away = new_page(), new_page()
    for page, text in ((home, "1-6 Home"), (away, "1-6 Away")):
        page.goto(site_url + "backup/")
        through(page, add, text)
    for source, page in ((away, home), (home, away), (away, home)):
        expect(restore(page, gm, gm.download(source, "Back up everything"))).to_contain_text("Brawl 2")
        gm.tap(page, "Close")
    assert through(home, sets) == ["Brawl: 1-6 Home", "Brawl 2: 1-6 Away"]
    assert through(away, sets) == ["Brawl: 1-6 Away", "Brawl 2: 1-6 Home"]


def test_a_paste_outlives_a_reload_and_a_second_paste_keeps_its_edits(new_page, site_url, gm):
    page = new_page(**PHONE)
    page.goto(site_url + "systems/wfrp4/")
    dialog = page.locator("dialog[open]")
    gm.tap(page, "Paste: Leg critical wounds")
    dialog.get_by_label("Paste the table").fill(LEG)
    dialog.get_by_role("checkbox", name="Bleeding").uncheck()
    expect(dialog.get_by_text("Not tracked")).to_be_visible()
    page.reload()
    gm.tap(page, "Paste: Leg critical wounds")
    expect(dialog.get_by_label("Paste the table")).to_have_value(LEG)
    expect(dialog.get_by_text("Not tracked")).to_be_visible()
    gm.tap(dialog, "Save")
    page.locator("summary", has_text="Leg critical wounds").click()
    retitle(page, gm, "wfrp4-leg-51", "Twisted knee")
    gm.tap(page, "Paste again: Leg critical wounds")
    expect(dialog.get_by_text("unsaved changes")).to_be_hidden()
    dialog.get_by_label("Paste the table").fill(LEG.replace("Ruin", "Wreck"))
    for words in ("Wreck", "Twisted knee", "Not tracked"):
        expect(dialog.locator(".crit-preview")).to_contain_text(words)
    gm.tap(dialog, "Save")
    expect(row(page, "wfrp4-leg-100")).to_contain_text("Wreck")
    expect(row(page, "wfrp4-leg-51")).to_contain_text("Twisted knee")


def test_a_home_screen_app_has_backed_up_only_once_the_share_sheet_has_taken_the_file(new_page, site_url, gm):
    page = new_page(**PHONE)
    page.add_init_script(HOME_SCREEN)
    page.goto(site_url + "backup/")
    panel = page.locator("crit-backup")
    page.evaluate("sheet = ['AbortError', 'NotAllowedError', '']")
    gm.tap(page, "Back up everything")
    expect(panel).to_contain_text("No backup was made")
    gm.tap(page, "Back up everything")
    expect(page.locator("dialog[open]")).to_contain_text("is ready")
    expect(panel).to_contain_text("Last backup: never")

    # The theme would turn the page on these keys.
    for key in "np":
        page.keyboard.press(key)
    gm.tap(page, "Save")
    for words in ("Backed up", "Last backup: today"):
        expect(panel).to_contain_text(words)
    assert (page.url, page.evaluate("shared")[:15]) == (site_url + "backup/", "critcore-backup")


def test_firefox_is_asked_to_keep_the_storage_only_on_a_tap(new_page, site_url, gm):
    page = new_page(user_agent="Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0")
    page.add_init_script("""window.asked = 0;
        navigator.storage.persist = async () => !!++asked;
        navigator.storage.persisted = async () => asked > 0;""")
    page.goto(site_url + "backup/")
    through(page, "({ library }) => library.save({ format: 1, name: 'Ours', files: [], data: {} })")
    assert page.evaluate("asked") == 0
    gm.tap(page, "Ask it to keep them")
    expect(page.locator("crit-backup")).to_contain_text("has agreed")


def test_the_one_file_downloads_with_the_server_gone(new_page, site_dir):
    page = new_page(service_workers="allow")
    with serving(site_dir, prefix="/crits/") as url:
        page.goto(url + "offline/")
        expect(page.locator("[data-offline-status=ready]")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download critcore.html").click()
    assert download.value.suggested_filename == "critcore.html"
    assert download.value.path().read_bytes() == (site_dir / "critcore.html").read_bytes()
