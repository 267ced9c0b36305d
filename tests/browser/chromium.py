"""Chromium as the tests use it: set up to take little processor time, with profiles that are used again.

The benchmarks time what a visitor sees, so they take the ordinary browser from `driving.launch_chromium`.
"""

import os
import shutil

from playwright.sync_api import Error

from tests.browser.driving import QUIET

# The headless shell is Chromium without its windows and menus.
_PROGRAMS = ("chromium-headless-shell", "chromium", "google-chrome")
# A test's page lives for a few seconds, so optimising its code and collecting its garbage do not pay.
_SHORT_LIVED = (
    "--js-flags=--no-maglev --no-turbofan --no-flush-bytecode"
    " --min-semi-space-size=64 --max-semi-space-size=64 --initial-old-space-size=512"
)
_NO_GRAPHICS_CARD = ["--disable-gpu", "--disable-software-rasterizer"]
# Every request to another host fails. So `visit` listens only to failed requests, and not to all of them.
_NO_OTHER_HOST = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
# So that a test can cut the connection.
_NOTE_SOCKET = """WebSocket = class extends WebSocket {
    constructor(...values) { super(...values); window.lastSocket = this; }
}"""


def launch_options(*more_flags):
    """Return Playwright's options for the browser that CHROMIUM names, else one on the PATH, else its own."""
    on_path = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    flags = [*QUIET, *_NO_GRAPHICS_CARD, _SHORT_LIVED, *more_flags]
    return {"executable_path": os.environ.get("CHROMIUM") or on_path, "args": flags}


class Profiles:
    """Browser profiles, each of which serves one visitor at a time.

    Unlike a private window, a profile keeps compiled scripts. That makes a visit three times cheaper.
    """

    def __init__(self, playwright, folders):
        self._playwright = playwright
        self._folders = folders
        self._options_of = {}

    def take(self, options, in_use):
        """Return a profile that has these options of Playwright's contexts, and is not among `in_use`."""
        for profile, its_options in self._options_of.items():
            if its_options == options and profile not in in_use:
                return profile
        profile = self._playwright.chromium.launch_persistent_context(
            self._folders.mktemp("profile"), **launch_options(_NO_OTHER_HOST), **options
        )
        profile.add_init_script(_NOTE_SOCKET)
        self._options_of[profile] = options
        return profile


def _parked(page, origins):
    """Empty a tab, and say whether that worked. Its process stays warm for the next visit."""
    if len(origins) != 1:
        return False
    try:
        page.goto(f"{min(origins)}/_stcore/health")
    except Error:  # The test's own server has gone.
        return False
    page.evaluate("sessionStorage.clear()")
    page.mouse.move(0, 0)
    tools = page.context.new_cdp_session(page)
    tools.send("Page.resetNavigationHistory")
    tools.detach()
    return True


def empty(profile, origins, origins_by_tab):
    """Remove what a visitor has left in a profile: the tabs' contents, and what `origins` have stored."""
    profile.set_offline(False)
    blank, *used = profile.pages
    for page in used:
        if not _parked(page, origins_by_tab.get(page, ())):
            page.close()
    tools = profile.new_cdp_session(blank)
    for origin in origins:
        stored = {"origin": origin, "storageTypes": "cookies,local_storage,indexeddb"}
        tools.send("Storage.clearDataForOrigin", stored)
    tools.detach()
