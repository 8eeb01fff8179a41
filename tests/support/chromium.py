"""Starting the browser that the tests drive."""

from scripts.ensure_chromium import on_path

PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
SMALL_PHONE = {**PHONE, "viewport": {"width": 360, "height": 740}}
# What Safari leaves of a phone, between its bars.
SHORT_PHONE = {**PHONE, "viewport": {"width": 390, "height": 664}}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
# Unlike localhost, a .test name is not a secure context, just as on a real LAN.
FLAGS = ["--disable-quic", "--no-proxy-server", "--host-resolver-rules=MAP *.test 127.0.0.1"]


def launch(playwright):
    """The Chromium on the PATH, or else Playwright's own. With neither, this raises."""
    return playwright.chromium.launch(executable_path=on_path(), args=FLAGS)
