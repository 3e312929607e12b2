"""Finds the browsers that the tests and the benchmark drive. Run as a module, it installs any that is missing."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Browser, Playwright, sync_playwright

from critcore import CritError
from critcore.cli.output import say

_PROGRAMS = {
    "chromium": (
        *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        "/Applications/Chromium.app/Contents/MacOS/Chromium",
        r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    ),
    "firefox": (
        *("firefox", "firefox-esr"),
        "/Applications/Firefox.app/Contents/MacOS/firefox",
        r"C:\Program Files\Mozilla Firefox\firefox.exe",
    ),
}
#: Chromium without its windows, tabs and toolbars, in which a page opens in a quarter of the time.
_SHELL = "chromium-headless-shell"
_DEBIAN_PACKAGES = {
    "chromium": ["chromium"],
    _SHELL: [_SHELL],
    "firefox": ["firefox-esr"],
    "webkit": ["webkit2gtk-driver", "xvfb"],
}
#: A test's page is closed long before a graphics process, or optimising its code, would have paid off.
_SHORT_LIVED = (
    *("--disable-gpu", "--disable-software-rasterizer"),
    "--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering --wasm-lazy-validation --no-opt --no-maglev",
)

NO_WEBKIT = (
    "WebKit cannot be tested here: it needs WebKitWebDriver and Xvfb, which exist only for Linux. "
    f"On Debian or Ubuntu: sudo apt-get install {' '.join(_DEBIAN_PACKAGES['webkit'])}"
)


def launch(playwright: Playwright) -> Browser:
    """Start a headless Chromium that runs pages as a user's does."""
    return playwright.chromium.launch(executable_path=find(playwright, "chromium"), args=["--disable-quic"])


def launch_for_tests(playwright: Playwright) -> Browser:
    """Start a headless Chromium that is set up for hundreds of short visits. Its timings are not a user's."""
    shell = None if os.environ.get(_setting("chromium")) else shutil.which(_SHELL)
    program = shell or find(playwright, "chromium")
    return playwright.chromium.launch(executable_path=program, args=["--disable-quic", *_SHORT_LIVED])


def find(playwright: Playwright, name: str) -> str:
    """The program of "chromium" or "firefox": the one in its setting, else the machine's own, else Playwright's."""
    program = _search(playwright, name)
    if program is None:
        raise CritError(f"Found no {name}. Install it, or set {_setting(name)} to its program's path.")
    return program


def webkit_driver() -> str | None:
    """WebKitGTK's driver, if this machine has both it and the virtual screen that it needs."""
    return shutil.which("Xvfb") and shutil.which("WebKitWebDriver")


def _setting(name: str) -> str:
    return f"CRITCORE_{name.upper()}"


def _search(playwright: Playwright, name: str) -> str | None:
    if chosen := os.environ.get(_setting(name)):
        if program := shutil.which(chosen):
            return program
        raise CritError(f"{_setting(name)} is {chosen}, which is not a program.")
    found = filter(None, map(shutil.which, (*_PROGRAMS[name], playwright[name].executable_path)))
    return next((program for program in found if not _is_snap(program)), None)


def _is_snap(program: str) -> bool:
    """A snap cannot read the temporary folder, where profiles and test files are. Ubuntu starts them by script."""
    with Path(program).open("rb") as file:
        start = file.read(4096)
    return program.startswith("/snap/") or (start.startswith(b"#!") and b"/snap/bin/" in start)


def _install_from_debian(name: str) -> None:
    """Only as root: the tests should not ask for a password."""
    if hasattr(os, "geteuid") and os.geteuid() == 0 and shutil.which("apt-get"):
        say(f"Installing {name}")
        environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        for arguments in (["update"], ["install", "--no-install-recommends", *_DEBIAN_PACKAGES[name]]):
            subprocess.run(["apt-get", "-qq", *arguments], env=environment, check=False)


def _ensure(playwright: Playwright, name: str) -> None:
    if not _search(playwright, name):
        _install_from_debian(name)
    if not _search(playwright, name):
        subprocess.run([sys.executable, "-m", "playwright", "install", name], check=False)
    say(f"Using {find(playwright, name)}")


def main() -> None:
    try:
        with sync_playwright() as playwright:
            for name in _PROGRAMS:
                _ensure(playwright, name)
    except CritError as error:
        raise SystemExit(str(error)) from error
    if not shutil.which(_SHELL):
        _install_from_debian(_SHELL)
    if not webkit_driver():
        _install_from_debian("webkit")
    say(f"Using {driver}" if (driver := webkit_driver()) else NO_WEBKIT)


if __name__ == "__main__":
    main()
