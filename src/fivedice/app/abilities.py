"""What can be done here, under one rule set. A page shows a control only if this says it works."""

from collections.abc import Iterable
from dataclasses import dataclass

from pydantic import BaseModel

from fivedice.app.wording import Text, for_reader
from fivedice.rules import FivediceError, Player, RuleSet
from fivedice.rules.levels import (
    CANNOT_BE_SOLVED,
    LEVELS,
    OWN_BOT,
    TOO_LARGE_FOR_CHANCES,
    level_named,
)
from fivedice.rules.text.messages import Message
from fivedice.rules.text.names import name_key

NEEDS_A_COMPUTER = Message("Win chances, targets and the Champion need fivedice on a computer.")
TOO_LARGE_FOR_A_PHONE = Message("The coach for these rules needs fivedice on a computer.")


class NotHereError(FivediceError):
    """What is needed cannot be had here. Waiting will not help."""

    def __init__(self, message: str) -> None:
        super().__init__("table_missing", message)


@dataclass(frozen=True)
class Abilities:
    """Each `no_` field says why something is missing, and is None where it is there."""

    no_coach: str | None
    no_win_chances: str | None
    other_phones: bool

    @property
    def coach(self) -> bool:
        """Hints, reviews, practice, and the aims on a beginner's card."""
        return self.no_coach is None

    @property
    def win_chances(self) -> bool:
        return self.no_win_chances is None

    @property
    def bots(self) -> list[str]:
        """Their levels, the weakest first."""
        return [level for level in LEVELS if not self.no_bot(level)]

    def no_bot(self, level: str) -> str | None:
        if (foresight := level_named(level).foresight).habits:
            return None
        return self.no_win_chances if foresight.to_win else self.no_coach

    def check_coach(self) -> None:
        _refuse(self.no_coach)

    def check_win_chances(self) -> None:
        _refuse(self.no_win_chances)

    def check_bot(self, level: str) -> None:
        _refuse(self.no_bot(level))

    def lineup(self, players: Iterable[Player]) -> list[Player]:
        """For another game. The strongest bot here takes an absent one's place, by its own name."""
        lineup: dict[str, Player] = {}
        for player in players:
            if player.bot and player.bot != OWN_BOT and self.no_bot(player.bot):
                player = Player(str(for_reader(LEVELS[self.bots[-1]].name)), self.bots[-1])
            lineup.setdefault(name_key(player.name), player)
        return [*lineup.values()]


class AbilitiesView(BaseModel):
    no_coach: Text | None
    has_win_chances: bool
    has_other_phones: bool
    bot_levels: list[str]


def abilities_view(can: Abilities) -> AbilitiesView:
    return AbilitiesView(
        no_coach=can.no_coach,
        has_win_chances=can.win_chances,
        has_other_phones=can.other_phones,
        bot_levels=can.bots,
    )


def _refuse(why: str | None) -> None:
    if why:
        raise NotHereError(why)


@dataclass(frozen=True)
class Machine:
    """What fivedice is running on."""

    has_kernels: bool
    lets_phones_in: bool

    def can(self, rules: RuleSet) -> Abilities:
        no_coach = None if rules.can_be_solved else CANNOT_BE_SOLVED
        no_win_chances = no_coach or (None if self.has_kernels else NEEDS_A_COMPUTER)
        if rules.has_a_large_table and not no_coach:
            no_coach = None if self.has_kernels else TOO_LARGE_FOR_A_PHONE
            no_win_chances = no_coach or TOO_LARGE_FOR_CHANCES
        return Abilities(no_coach, no_win_chances, self.lets_phones_in)


COMPUTER = Machine(has_kernels=True, lets_phones_in=True)
PHONE = Machine(has_kernels=False, lets_phones_in=False)
