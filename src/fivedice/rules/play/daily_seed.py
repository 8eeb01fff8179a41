"""The daily game's seed is its date, so that anyone can work out its dice."""

_START = "daily:"


def seed_of(day: str) -> str:
    return f"{_START}{day}"


def day_in(seed: str) -> str | None:
    """For a game that arrives with only its seed. It is None for the seed of any other game."""
    return seed.removeprefix(_START) if seed.startswith(_START) else None
