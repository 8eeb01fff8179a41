"""The slow part of starting. It runs once, and later starts resume from a copy of its memory."""

import gc
import json
from importlib.metadata import MetadataPathFinder
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from fivedice.phone import shims

if TYPE_CHECKING:
    from fivedice.phone.phone_app import PhoneApp


def prepare(origin: str, root: str, static: str, language: str) -> "PhoneApp":
    """Gives an app that has yet to be opened. It must not load NumPy: see worker/python.js."""
    shims.install()
    from fivedice.app.languages import catalogue_of
    from fivedice.phone.phone_app import PhoneApp

    catalogue_of(language)
    app = PhoneApp(origin, root, static)
    with TemporaryDirectory() as folder:
        app.open(f"{folder}/rehearsal.sqlite3")
        _rehearse(app)
        app.close()
    _close_archives()
    gc.freeze()
    return app


def _close_archives() -> None:
    """After a start from the copy, an open file's number would belong to another file."""
    MetadataPathFinder().invalidate_caches()
    gc.collect()
    links = (link for link in [*Path("/proc/self/fd").iterdir()] if link.is_symlink())
    if still_open := [file for link in links if (file := link.readlink()).suffix == ".zip"]:
        raise RuntimeError(f"{still_open[0]} is still open")


def _rehearse(app: "PhoneApp") -> None:
    """Routes and templates are compiled when they are first used, so the commonest are used now."""

    def ask(method: str, address: str, body: object = None) -> None:
        headers = {"content-type": "application/json"}
        answer = app.answer(method, address, headers, json.dumps(body).encode())
        if answer.status >= 400:
            raise RuntimeError(f"{address} gave status {answer.status}")

    ask("POST", "/api/v1/games", {"players": [{"name": "Ann"}]})
    game = f"/games/{app.game_in_play()}"
    ask("POST", f"/api/v1{game}/moves", {"id": "1", "version": 0, "type": "roll"})
    for page in ("/", "/new", game):
        ask("GET", page)
