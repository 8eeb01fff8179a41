"""Starting the browser that the tests drive."""

from scripts.ensure_chromium import on_path

PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
SMALL_PHONE = {**PHONE, "viewport": {"width": 360, "height": 740}}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}


def launch(playwright):
    """The Chromium on the PATH, or else Playwright's own. With neither, this raises."""
    return playwright.chromium.launch(executable_path=on_path(), args=["--disable-quic"])
