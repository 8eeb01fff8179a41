"""A whole game, as a fold over what has happened in it."""
