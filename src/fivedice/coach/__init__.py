"""The solver's advice with reasons in plain words, and the review of a game."""

from fivedice.coach.hints import Hint, hint
from fivedice.coach.reviews import PlayerReview, review

__all__ = ["Hint", "PlayerReview", "hint", "review"]
