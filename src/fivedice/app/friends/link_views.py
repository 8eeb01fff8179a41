"""What a link holds, and what it would do to the record book."""

from pydantic import BaseModel, Field

from fivedice.app.book.cards_view import CardRowView
from fivedice.app.wording import Text


class SentPlayerView(BaseModel):
    name: str
    total: int
    left: bool
    won: bool


class SentGameView(BaseModel):
    id: str = Field(description="As the record book has it, or would have.")
    date: str | None
    rules: str
    rules_name: Text
    standing: str = Field(description="new, known, fuller (than the one here), corrected or alike.")
    change: Text | None = Field(description="What a correction changes.")
    to_play: str | None = Field(description="Its own link, if nobody here has played its dice.")
    players: list[SentPlayerView]
    rows: list[CardRowView]


class DoubtView(BaseModel):
    name: str
    near: list[str] = Field(description="The players here whose names are nearly that one.")


class OwnTryView(BaseModel):
    game: str
    name: str
    status: str
    total: int


class ChallengeView(BaseModel):
    game: str
    name: str
    total: int
    hints: int
    daily: str | None
    tries: list[OwnTryView] = Field(description="The games with these dice that began here.")


class ReceivedView(BaseModel):
    added: int
    duplicates: int
    updated: int
    games: list[SentGameView]
    doubts: list[DoubtView]
    challenge: ChallengeView | None = Field(description="If it is one person's own game.")
    is_part: bool = Field(description="Whether the evening has other games, in other links.")
