"""A served site, and browser pages that fail their test on a script error or a request to another host."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from critcore_site.browsers import launch
from critcore_site.serve import serving

# Long enough for Python to start on a busy machine.
expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def site_url(site_dir):
    """The site's address, ending in a slash, under a sub-path as on GitHub Pages."""
    with serving(site_dir, prefix="/games/crits/") as url:
        yield url


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as instance:
        yield instance


@pytest.fixture(scope="session")
def browser(playwright):
    with launch(playwright) as instance:
        yield instance


@pytest.fixture
def new_page(browser):
    """Opens a page in a fresh context. Takes the options of Playwright's `new_context`."""
    contexts, problems = [], []

    def check_host(request):
        address = urlsplit(request.url)
        if address.scheme in ("http", "https") and address.hostname != "127.0.0.1":
            problems.append(f"request to another host: {request.url}")

    def open_page(**options):
        context = browser.new_context(**{"service_workers": "block", **options})
        contexts.append(context)
        context.on("request", check_host)
        context.on("weberror", lambda event: problems.append(f"page error: {event.error.stack or event.error}"[:2000]))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not problems


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="session")
def roll():
    """Taps the first roller's Roll button, waits for a result and returns the element that shows it."""

    def tap(page):
        roller = page.locator("crit-roller").first
        roller.get_by_role("button", name="Roll", exact=True).click()
        result = roller.locator("[role=status][data-fate]")
        expect(result).to_be_visible()
        assert result.get_attribute("data-fate") in ("alive", "fleeing", "dying", "dead")
        return result

    return tap


@pytest.fixture(scope="session")
def hold():
    """Holds back a page's requests that match a pattern. Gives a function that waits for the first one's route."""

    def start(page, pattern):
        routes = []

        def keep(route):
            routes.append(route)

        def first():
            for _ in range(600):
                if routes:
                    return routes[0]
                page.wait_for_timeout(50)
            pytest.fail(f"the page never asked for {pattern}")

        page.context.route(pattern, keep)
        return first

    return start
