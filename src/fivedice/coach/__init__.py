"""The solver's advice, with reasons in plain words."""

from fivedice.coach.hints import Hint, hint

__all__ = ["Hint", "hint"]
