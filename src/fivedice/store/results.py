"""Games as the record book has them, whether they were played here or imported."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from fivedice.rules import Card, Game, RuleError, RuleSet, rule_set
from fivedice.rules.play.ranking import ranks_of
from fivedice.rules.play.yahtzees import yahtzees_of
from fivedice.rules.text.messages import Message
from fivedice.rules.text.names import name_key

# Played in fivedice, read from a sheet or another app's file, added by hand, or from a link.
Origin = Literal["played", "sheet", "hand", "link"]
# What JSON documents give as the `dice` of a game that has no moves.
NO_DICE = "sheet"

player_key = lru_cache(maxsize=4096)(name_key)


@dataclass(frozen=True, slots=True)
class Result:
    """`points` is by box in card order, and None where only the total is known.

    `yahtzees` counts the turns with five alike, where the turns are known. `written_name` is the
    name that the player had in this game, if they have been renamed since.
    """

    name: str
    total: int
    points: tuple[int | None, ...] | None = None
    yahtzee_bonus: int = 0
    bot: str | None = None
    hints: int = 0
    left: bool = False
    yahtzees: int | None = field(default=None, compare=False)
    written_name: str | None = field(default=None, compare=False)

    @classmethod
    def of(cls, name: str, card: Card, bot: str | None, hints: int, left: bool) -> "Result":
        boxes = card.boxes
        points = tuple(boxes.get(box.id) for box in card.rules.boxes)
        return cls(name, card.total, points, card.yahtzee_bonus, bot, hints, left)

    def card(self, rules: RuleSet) -> Card | None:
        if self.points is None:
            return None
        pairs = zip(rules.boxes, self.points, strict=True)
        filled = tuple((box.id, points) for box, points in pairs if points is not None)
        return Card(rules, filled, self.yahtzee_bonus)


@dataclass(frozen=True, slots=True)
class Log:
    """What a played game has beyond its results. A move is its time and its encoded fact.

    A `public_seed` could be known during play. `ended` is when the game first came to its end.
    `challenges` has the links of others' games with its dice, which are held until then.
    """

    coach: str
    seed: str
    seed_hash: str
    round: int
    moves: Sequence[tuple[str, str]] = ()
    public_seed: bool = False
    ended: str | None = None
    challenges: tuple[str, ...] = ()

    @classmethod
    def without_moves(cls, record: "Record") -> "Log":
        return cls("off", "", "", len(record.rule_set.boxes))


class Version(NamedTuple):
    """The date and the totals that a game without moves had, before or after a correction."""

    day: str | None
    totals: tuple[tuple[str, int], ...]


@dataclass(frozen=True, slots=True)
class Record:
    """`day` is an ISO date, if one is known. `id` is empty until it is stored.

    `dice` is None if it has no moves. `daily` is the day whose dice it had, if it is a daily game.
    `started` is when it began, or for a game without moves when it was first added to a book.
    """

    id: str
    day: str | None
    rules: str
    players: tuple[Result, ...]
    dice: str | None = None
    status: str = "finished"
    origin: Origin = "sheet"
    daily: str | None = None
    log: Log | None = None
    started: str | None = None
    earlier: tuple[Version, ...] = ()

    @property
    def versions(self) -> tuple[Version, ...]:
        """Those before each correction, and then today's."""
        return (*self.earlier, Version(self.day, tuple((p.name, p.total) for p in self.players)))

    @property
    def last_change(self) -> str:
        """The time of its last move."""
        return self.log.moves[-1][0] if self.log and self.log.moves else self.started or ""

    @property
    def rule_set(self) -> RuleSet:
        return rule_set(self.rules)

    @property
    def ranks(self) -> list[int | None]:
        return ranks_of([None if player.left else player.total for player in self.players])

    @property
    def winners(self) -> list[int]:
        """Nobody wins alone."""
        contest = self.status == "finished" and sum(not p.left for p in self.players) > 1
        return [seat for seat, rank in enumerate(self.ranks) if contest and rank == 1]


def check_total(total: int, rules: RuleSet) -> int:
    """For a result that has no boxes."""
    if not 0 <= total <= rules.highest_total:
        message = Message(
            "A total cannot be %(total)s. It takes 0 to %(most)s.",
            total=total,
            most=rules.highest_total,
        )
        raise RuleError("impossible_points", message)
    return total


def results_of(game: Game) -> tuple[Result, ...]:
    return tuple(
        replace(Result.of(s.name, s.card, s.player.bot, s.hints, s.left), yahtzees=yahtzees_of(s))
        for s in game.seats
    )


def status_of(game: Game) -> str:
    return "abandoned" if game.abandoned else "finished" if game.finished else "playing"


def utc(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="microseconds")


def now() -> str:
    return utc(datetime.now(UTC))


def describe(record: Record) -> dict[str, Any]:
    """A game's results, as every JSON document gives them."""
    rules = record.rule_set
    players = [
        {
            "name": player.name,
            "bot": player.bot,
            "total": player.total,
            "boxes": player.points
            and {b.id: n for b, n in zip(rules.boxes, player.points, strict=True) if n is not None},
            "yahtzee_bonus": player.yahtzee_bonus,
            "hints": player.hints,
            "left": player.left,
        }
        for player in record.players
    ]
    return {
        "id": record.id,
        "date": record.day,
        "rules": record.rules,
        "origin": record.origin,
        "dice": record.dice or NO_DICE,
        "status": record.status,
        "winners": record.winners,
        "players": players,
    }
