"""`fivedice rename`."""

import json
from typing import Annotated

import typer

from fivedice.cli.options import JsonOption
from fivedice.cli.saved import open_app
from fivedice.rules import FivediceError
from fivedice.rules.text.words import counted


def rename(
    old: Annotated[str, typer.Argument(metavar="OLD")],
    new: Annotated[str, typer.Argument(metavar="NEW")],
    merge: Annotated[bool, typer.Option("--merge", help="NEW is the same person.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Rename a player in all their games, or merge two players."""
    with open_app() as app:
        try:
            games = app.exchange.rename(old, new, merge)
        except FivediceError as error:
            if error.code == "name_taken":
                raise FivediceError(error.code, f"{error.message} Add --merge to do so.") from None
            raise
    print(json.dumps({"games": games}) if as_json else f"Changed {counted(games, 'game')}.")
