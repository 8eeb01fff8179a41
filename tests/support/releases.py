"""What each release stored, and comparing today's answers with those that it gave."""

from pathlib import Path

RELEASES = sorted((Path(__file__).parents[1] / "data" / "releases").iterdir())


def database_of(release):
    """From 1.2 on a backup differs from the database in use, since it gives up its keys."""
    in_use = release / "games.database"
    return in_use if in_use.exists() else release / "games.backup"


def cut_to(old, new):
    """`new` without the fields that later releases have added."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: cut_to(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [*map(cut_to, old, new)]
    return new
