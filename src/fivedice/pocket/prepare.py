"""The slow part of starting. It runs once, and later starts resume from a copy of its memory."""

import gc
import json
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from fivedice.pocket import shims

if TYPE_CHECKING:
    from fivedice.pocket.pocket import Pocket


def prepare(root: str, static: str) -> "Pocket":
    """Gives a pocket that has yet to be opened. It must not load NumPy: see worker/python.js."""
    shims.install()
    from fivedice.app.languages import catalogue_of, languages
    from fivedice.pocket.pocket import Pocket

    for language in languages():
        catalogue_of(language)
    pocket = Pocket(root, static)
    with TemporaryDirectory() as folder:
        pocket.open(f"{folder}/rehearsal.sqlite3")
        _rehearse(pocket)
        pocket.close()
    gc.collect()
    gc.freeze()
    return pocket


def _rehearse(pocket: "Pocket") -> None:
    """Routes and templates are compiled when they are first used, so the commonest are used now."""

    def ask(method: str, address: str, body: object = None) -> None:
        headers = {"content-type": "application/json"}
        answer = pocket.answer(method, address, headers, json.dumps(body).encode())
        if answer.status >= 400:
            raise RuntimeError(f"{address} gave status {answer.status}")

    ask("POST", "/api/v1/games", {"players": [{"name": "Ann"}]})
    game = f"/games/{pocket.game_in_play()}"
    ask("POST", f"/api/v1{game}/moves", {"id": "1", "version": 0, "type": "roll"})
    for page in ("/", "/new", game):
        ask("GET", page)
