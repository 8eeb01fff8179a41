"""The daily game's seed is its date, so that anyone can work out its dice."""

from fivedice.rules.pad.catalogue import YAHTZEE
from fivedice.rules.play.state import GameState

_START = "daily:"


def seed_of(day: str) -> str:
    return f"{_START}{day}"


def day_in(seed: str) -> str | None:
    """For a game that arrives with only its seed. It is None for the seed of any other game."""
    return seed.removeprefix(_START) if seed.startswith(_START) else None


def check_daily_table(game: GameState) -> None:
    if not game.is_solitaire or (game.rules, game.coach) != (YAHTZEE, "off"):
        raise ValueError("It has a daily game's seed, but not its rules.")
