"""`fivedice verify`."""

import json
from dataclasses import asdict

import typer

from fivedice.cli.options import GameArgument, JsonOption
from fivedice.cli.saved import open_game
from fivedice.rules import FivediceError

DICE_DIFFER = 1


def verify(game: GameArgument, as_json: JsonOption = False) -> None:
    """Recompute every virtual roll of a finished game from its seed."""
    try:
        with open_game(game) as (app, game_id):
            saved, rolls = app.play.load(game_id), app.play.rolls(game_id).rolls
    except FivediceError as error:
        if error.code != "damaged_game":
            raise
        print(json.dumps({"ok": False, "problems": [error.message]}) if as_json else error.message)
        raise typer.Exit(DICE_DIFFER) from None

    problems = [
        f"{saved.game.seats[roll.seat].name}'s roll {roll.roll} in round {roll.round} "
        "does not follow from the seed."
        for roll in rolls
        if not roll.came_from(saved.cup)
    ]
    if saved.cup.seed_hash != saved.seed_hash:
        problems.insert(0, "The seed does not have the hash that was shown at the start.")
    if as_json:
        facts = {"seed": saved.revealed_seed, "seed_hash": saved.seed_hash}
        listed = [asdict(roll) for roll in rolls]
        print(json.dumps({"ok": not problems, "problems": problems, **facts, "rolls": listed}))
    else:
        print(f"Seed  {saved.revealed_seed}\nHash  {saved.seed_hash}")
        print(
            "\n".join(problems)
            or f"The seed has that hash, and all {len(rolls)} rolls follow from it."
        )
    if problems:
        raise typer.Exit(DICE_DIFFER)
