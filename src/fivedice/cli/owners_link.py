"""Showing the house key to the owner, and to nobody else on the computer."""

import html
import io
import os
import sys
import tempfile
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from fivedice.app.background.runner import Runner
from fivedice.cli.saved import open_database

_SECONDS_FOR_THE_BROWSER = 60


def key(
    address: Annotated[
        str | None, typer.Argument(metavar="[URL]", help="The server's, to get the owner's link.")
    ] = None,
) -> None:
    """Show the house key."""
    from fivedice.host.access_control import AccessControl
    from fivedice.host.host import Host
    from fivedice.web.site import public_origin

    origin = address and public_origin(address)
    with open_database(must_exist=True) as database:
        house_key = AccessControl(Host(database), shared=True).house_key()
    if origin:
        show_owners_link(f"{origin}/#key={house_key}")
    else:
        print(house_key)


def prints_to_the_journal() -> bool:
    """systemd names its stream by device and inode. Many can read what goes there, for years."""
    with suppress(OSError):
        output = os.fstat(sys.stdout.fileno())
        return os.environ.get("JOURNAL_STREAM") == f"{output.st_dev}:{output.st_ino}"
    return False


def show_owners_link(link: str) -> None:
    import segno

    print(f"fivedice is ready at {link}")
    print(
        "That is the OWNER'S link. It and this QR code open everything, so keep them to yourself."
    )
    drawing = io.StringIO()
    segno.make_qr(link).terminal(drawing, compact=True, border=2)
    # Light on dark whatever the terminal's own colours, or cameras may not read it.
    colours = (
        ("\x1b[97;40m", "\x1b[0m")
        if sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        else ("", "")
    )
    for line in drawing.getvalue().splitlines():
        print(line.join(colours))
    print("Guests scan the QR code on a game's own page instead.")


@contextmanager
def opening_privately(link: str, runner: Runner) -> Iterator[None]:
    """Every user can read a browser's command line, so that gets a private page which leads on.

    The page is in the home folder, since a browser in a sandbox sees no temporary or hidden one.
    """
    try:
        number, name = tempfile.mkstemp(".html", "fivedice-", Path.home())
    except OSError:  # The link has been printed.
        yield
        return
    with os.fdopen(number, "w") as page:
        page.write(f'<meta http-equiv="refresh" content="0; url={html.escape(link)}">')
    remove = partial(Path(name).unlink, missing_ok=True)
    runner.start(partial(webbrowser.open, Path(name).as_uri()))
    runner.later(_SECONDS_FOR_THE_BROWSER, remove)
    try:
        yield
    finally:
        remove()
