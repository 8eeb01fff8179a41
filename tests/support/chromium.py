"""Starting the browser that the tests drive."""

import os
from functools import cache
from importlib.resources import files
from pathlib import Path
from xml.sax.saxutils import escape

from fivedice.files import replacing
from scripts.ensure_chromium import on_path

PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
SMALL_PHONE = {**PHONE, "viewport": {"width": 360, "height": 740}}
# What Safari leaves of a phone, between its bars.
SHORT_PHONE = {**PHONE, "viewport": {"width": 390, "height": 664}}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
# Unlike localhost, a .test name is not a secure context, just as on a real LAN.
FLAGS = ["--disable-quic", "--no-proxy-server", "--host-resolver-rules=MAP *.test 127.0.0.1"]
# Fewer processes, for the many short visits.
_LIGHTER = ["--disable-gpu", "--in-process-gpu", "--enable-features=NetworkServiceInProcess2"]


@cache
def with_own_fonts():
    """An environment in which a browser has an Android phone's two fonts, and not the machine's.

    What fits on a screen depends on the font.
    """
    folder = Path(__file__).parents[2] / ".fonts_cache"
    folder.mkdir(exist_ok=True)
    fonts = (files(package) / "files" for package in ("fontpkg_roboto", "fontpkg_noto_serif"))
    listed = "".join(f"<dir>{escape(str(each))}</dir>" for each in fonts)
    with replacing(folder / "fonts.conf") as draft:
        draft.write_text(
            f"<fontconfig>{listed}<cachedir>{escape(str(folder))}</cachedir></fontconfig>"
        )
    return {**os.environ, "FONTCONFIG_FILE": str(folder / "fonts.conf")}


def launch(playwright):
    """The Chromium on the PATH, or else Playwright's own. With neither, this raises."""
    return playwright.chromium.launch(
        executable_path=on_path(), args=FLAGS + _LIGHTER, env=with_own_fonts()
    )
