"""After a game: what each roll changed, and what each decision gave away.

A player's expected final total starts at par and ends at their total. Only rolls and decisions
move it, so `total = par + luck - lost`.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from itertools import accumulate

from fivedice.coach.costs import what_it_gives_up
from fivedice.coach.hints import COSTLY, Hint, hint
from fivedice.coach.phrases import NOTICEABLE, distinct_percents, move_words
from fivedice.rules import Card, Entry, Game, Keep, RuleError, Score, Seat
from fivedice.rules.moves import Move
from fivedice.rules.pad.dice import Dice
from fivedice.rules.position import Position
from fivedice.rules.text.messages import Joined, Message, Plural
from fivedice.solver import Odds, Solver
from fivedice.solver.odds import Chase

# Each grade, and the cost below which a decision gets it.
GRADES = (("best", NOTICEABLE), ("fine", 0.5), ("slip", COSTLY), ("mistake", 6.0))
GRADE_LABELS = {
    # Translators: a move's grade. It was the only legal move.
    "forced": Message("Forced"),
    # Translators: a move's grade. It gave points away, but raised the chance of winning.
    "gamble": Message("Gamble"),
    # Translators: a move's grade. From good to bad: Best move, Fine, Slip, Mistake and Blunder.
    "best": Message("Best move"),
    "fine": Message("Fine"),
    "slip": Message("Slip"),
    "mistake": Message("Mistake"),
    "blunder": Message("Blunder"),
}


@dataclass(frozen=True)
class Decision:
    """A roll, and what the player did with it.

    `expected` is the expected final total once the dice have landed. `luck` is how far they moved
    it, and is None where the rolls and keeps before them are not known.
    """

    position: Position
    played: Move
    best: Move
    cost: float
    expected: float
    luck: float | None
    hinted: bool
    forced: bool
    solver: Solver = field(repr=False, compare=False)
    chase: Callable[[], Chase] | None = field(repr=False, compare=False)

    @property
    def grade(self) -> str:
        grade = next((name for name, limit in GRADES if self.cost < limit), "blunder")
        return "forced" if self.forced else "gamble" if self.gamble else grade

    @property
    def grade_label(self) -> Message:
        return GRADE_LABELS[self.grade]

    @cached_property
    def gamble(self) -> Message | None:
        """Says so if the move gave points away, but raised the chance of winning."""
        if self.chase is None or self.cost < NOTICEABLE:
            return None
        options = self.chase().advise(self.position.dice, self.position.rolls_left).options
        chances = {option.move: option.chance for option in options}
        if chances[self.played] <= chances[self.best]:
            return None
        chance, other = distinct_percents(chances[self.played], chances[self.best])
        # Translators: "it" is a move, and the figures are chances of winning.
        return Message(
            "It helped to win: %(chance)s, against %(other)s for the move with the best average.",
            chance=chance,
            other=other,
        )

    @property
    def faulted(self) -> bool:
        return self.grade not in ("best", "forced")

    def words_for(self, move: Move) -> Message:
        return move_words(self.position.card, self.position.dice, move)

    @property
    def reason(self) -> Message:
        """The best move and why, and then what the move that was played gives up."""
        reason = self._hint.reason
        if self.cost < NOTICEABLE:
            return reason
        given_up = what_it_gives_up(self.solver, self.position, self.played, self.best)
        return reason if not given_up or given_up in reason else Joined([reason, given_up])

    @property
    def why(self) -> Message:
        """The reason without the move."""
        return self._hint.why

    @cached_property
    def _hint(self) -> Hint:
        """It takes longer than all the rest, so it is made on demand."""
        at = self.position
        return hint(self.solver, at.card, at.dice, at.rolls_left)


@dataclass(frozen=True)
class TurnReview:
    """`total` and `expected` are the card's after the turn."""

    entry: Entry
    decisions: tuple[Decision, ...]
    total: int
    expected: float

    @property
    def lost(self) -> float:
        return sum(decision.cost for decision in self.decisions)


@dataclass(frozen=True)
class PlayerReview:
    """`luck` and `lost` are None unless every roll and keep is known.

    On a card that was left unfinished, `total + unplayed = par + luck - lost`.
    """

    name: str
    total: int
    par: float
    luck: float | None
    lost: float | None
    unplayed: float
    turns: tuple[TurnReview, ...]

    @property
    def decisions(self) -> list[Decision]:
        return [decision for turn in self.turns for decision in turn.decisions]

    @property
    def missing(self) -> Message | None:
        """What was not recorded, in words."""
        if self.luck is not None:
            return None
        if not self.turns:
            return Message("No turn was played.")
        with_dice = sum(bool(turn.decisions) for turn in self.turns)
        if not with_dice:
            return Message("Only points were entered, so luck cannot be told from skill.")
        if with_dice == len(self.turns):
            known = Message("The final dice are known for every turn.")
        else:
            known = Plural(
                "The final dice are known for %(count)s turn.",
                "The final dice are known for %(count)s turns.",
                with_dice,
            )
        if (lost := sum(turn.lost for turn in self.turns)) >= NOTICEABLE:
            # Translators: "there" is in the turns whose final dice are known.
            cost = Message("The choice of box there gave away %(cost).1f points.", cost=lost)
        else:
            cost = Message("The choice of box there gave away nothing.")
        unknown = Message(
            "With real dice, keeps are not recorded and a roll may go unreported, so luck is "
            "unknown."
        )
        return Joined([known, cost, unknown])

    def costliest(self, count: int) -> list[Decision]:
        worth_a_look = (
            d for d in self.decisions if d.faulted and d.grade not in ("fine", "gamble")
        )
        return sorted(worth_a_look, key=lambda decision: -decision.cost)[:count]


def review(solver: Solver, game: Game, odds: Odds | None = None) -> list[PlayerReview]:
    """One for each seat of a game that is over. With `odds`, it tells gambles from mistakes."""
    check_reviewable(game)
    cards = cards_by_round(game)
    return [_review_seat(solver, odds, game, number, cards) for number in range(len(game.seats))]


def cards_by_round(game: Game) -> list[list[Card]]:
    """For each seat, its card at the start and after each of its turns."""
    replays = (
        accumulate(seat.entries, Seat.write, initial=seat.rewrite(())) for seat in game.seats
    )
    return [[seat.card for seat in replay] for replay in replays]


def cards_before(game: Game, cards: list[list[Card]], done: int, seat: int) -> dict[int, Card]:
    """Those of the players who stayed, as this seat began a round, with turns in seat order."""
    return {n: cards[n][min(done + (n < seat), len(cards[n]) - 1)] for n in game.playing}


def check_reviewable(game: Game) -> None:
    if not game.finished:
        raise RuleError("game_not_over", Message("The review opens when the game is over."))


def _review_seat(
    solver: Solver, odds: Odds | None, game: Game, number: int, cards: list[list[Card]]
) -> PlayerReview:
    seat = game.seats[number]
    keeps_known = game.virtual or bool(seat.player.bot)
    par = expected = solver.expected(cards[number][0])
    turns = []
    for done, entry in enumerate(seat.entries):
        card, after = cards[number][done : done + 2]
        before = cards_before(game, cards, done, number) if odds else {}
        rivals = [theirs for seat_of, theirs in before.items() if seat_of != number]
        chase = cache(partial(odds.chase, card, None, rivals)) if odds and rivals else None
        decisions = _decisions(solver, chase, card, entry, expected if keeps_known else None)
        expected = solver.expected(after)
        turns.append(TurnReview(entry, decisions, after.total, expected))
    made = [decision for turn in turns for decision in turn.decisions]
    luck = sum(decision.luck or 0.0 for decision in made) if keeps_known else None
    lost = sum(turn.lost for turn in turns) if keeps_known else None
    total = seat.card.total
    return PlayerReview(seat.name, total, par, luck, lost, expected - total, tuple(turns))


def _decisions(
    solver: Solver,
    chase: Callable[[], Chase] | None,
    card: Card,
    entry: Entry,
    expected: float | None,
) -> tuple[Decision, ...]:
    def judge(dice: Dice, rolls_left: int, played: Move, hinted: bool) -> Decision:
        best, at_best, cost, forced = solver.judge(card, dice, rolls_left, played)
        luck = None if expected is None else at_best - expected
        position = Position(card, dice, rolls_left)
        return Decision(position, played, best, cost, at_best, luck, hinted, forced, solver, chase)

    if expected is None:
        # Real dice may have been rolled on unseen, so only the choice among boxes can be judged.
        last = entry.rolls[-1:]
        return tuple(judge(roll.dice, 0, Score(entry.box), roll.hinted) for roll in last)
    keeps = [Keep(tuple(roll.dice[place] for place in roll.held)) for roll in entry.rolls[1:]]
    moves: list[Move] = [*keeps, Score(entry.box)]
    decisions = []
    for roll, played in zip(entry.rolls, moves, strict=True):
        decisions.append(decision := judge(roll.dice, roll.rolls_left, played, roll.hinted))
        expected = decision.expected - decision.cost
    return tuple(decisions)
