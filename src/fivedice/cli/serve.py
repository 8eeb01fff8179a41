"""`fivedice serve`."""

import threading
import webbrowser
from contextlib import closing
from typing import Annotated

import typer


def serve(
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, metavar="N", help="Default: the first free one from 5563."),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the link.")] = False,
) -> None:
    """Run the web app on this computer."""
    from fivedice.folders import database_path
    from fivedice.store.database import Database
    from fivedice.web.server import LOOPBACK, listen, run

    with listen(port) as listener, closing(Database(database_path())) as database:
        link = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
        print(f"fivedice is ready at {link}")
        print(f"Games are saved in {database.path}. Press Ctrl-C to stop.", flush=True)
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        run(database, listener)
