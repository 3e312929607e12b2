"""Rolling in an ordinary Firefox, driven over Marionette, its own remote protocol."""

import subprocess

import pytest
from marionette_driver import By, Wait
from marionette_driver.errors import NoSuchElementException
from marionette_driver.marionette import Marionette

from critcore_site.browsers import find

PATIENCE = 60


@pytest.fixture(scope="module")
def firefox(playwright, tmp_path_factory):
    profile = tmp_path_factory.mktemp("firefox")
    # With port 0, Firefox takes a free one and writes it to a file in the profile.
    (profile / "user.js").write_bytes(b'user_pref("marionette.port", 0);\n')
    port_file = profile / "MarionetteActivePort"
    command = [find(playwright, "firefox"), "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command) as process:
        try:
            port = Wait(None, PATIENCE, ignored_exceptions=(OSError, ValueError)).until(
                lambda _: int(port_file.read_bytes()), message="Firefox did not start"
            )
            driver = Marionette(port=port)
            driver.start_session()
            yield driver
            driver.delete_session()
        finally:
            process.terminate()


def wait_for(firefox, by, selector):
    wait = Wait(firefox, PATIENCE, ignored_exceptions=NoSuchElementException)
    return wait.until(lambda driver: driver.find_element(by, selector), message=f"no {selector}")


@pytest.mark.parametrize("where", ["site", "export"])
def test_a_roll_gives_a_result(firefox, site_url, export_file, where):
    firefox.navigate(site_url + "systems/wfrp1/" if where == "site" else export_file.as_uri())
    wait_for(firefox, By.XPATH, "//crit-roller//button[normalize-space()='Roll']").click()
    result = wait_for(firefox, By.CSS_SELECTOR, "crit-roller [role=status][data-fate]")
    assert result.get_attribute("data-fate") in ("alive", "fleeing", "dying", "dead")
    assert result.text


def test_the_site_is_saved_for_offline_use(firefox, site_url):
    firefox.navigate(site_url)
    assert "Ready" in wait_for(firefox, By.CSS_SELECTOR, "[data-offline-status=ready]").text
