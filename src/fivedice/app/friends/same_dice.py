"""Everyone who has played one game's dice, ranked, and two of them compared turn by turn."""

from pydantic import BaseModel, Field

from fivedice.app.abilities import NotHereError
from fivedice.app.background.loading import NotReadyError
from fivedice.app.background.solvers import Tables
from fivedice.app.friends.deciding_turn import Course, deciding_turn
from fivedice.app.play.sentences import who_won
from fivedice.app.wording import Text
from fivedice.host.host import Host
from fivedice.records.game_links.adding import add_answered_challenges
from fivedice.rules import Game, RuleError
from fivedice.rules.play.ranking import ranks_of
from fivedice.rules.text.messages import Message
from fivedice.store.same_dice import Attempt, attempts_with

_MOST_RANKED = 100


class PlaceView(BaseModel):
    game: str
    name: str
    total: int
    rank: int
    lost: float | None
    skill_rank: int | None = Field(description="By the fewest points lost.")
    hints: int


class SameTurnView(BaseModel):
    dice: list[int]
    box: Text
    points: int
    total: int
    lost: float | None


class SameDiceView(BaseModel):
    ranking: list[PlaceView] = Field(description="The best score first.")
    result: Text | None = Field(description="Who has won so far, if there are others.")
    answers: str | None = Field(description="The first game with these dice, unless it is this.")
    against: str | None = Field(description="The game that this one is compared with.")
    decided: Text | None
    deciding_round: int | None
    turns: list[list[SameTurnView]] = Field(description="By round: this game's, and the other's.")
    waiting: Text | None = Field(description="Why the points lost are not known yet.")


class SameDice:
    def __init__(self, host: Host, tables: Tables) -> None:
        self._host = host
        self._tables = tables

    def result(self, game_id: str, against: str | None, with_others: bool) -> SameDiceView:
        """Without `against`, it is compared with the game that it answers, or the best other."""
        saved = self._host.load(game_id)
        if not (saved.game.is_solitaire and saved.game.winners):
            message = Message("Only a finished solo game with virtual dice can be compared.")
            raise RuleError("game_not_over", message)
        if saved.challenges:  # The program may have been stopped just as the game ended.
            add_answered_challenges(self._host.database)
        with self._host.database.reading() as sql:
            attempts = attempts_with(sql, saved.game.rules.id, str(saved.cup.seed))
        done = [
            e for e in attempts if e.status == "finished" and (with_others or e.game == game_id)
        ]
        answers = None if done[0].game == game_id else done[0].game
        done.sort(key=lambda each: (-each.total, each.name, each.game))
        done = [each for n, each in enumerate(done) if n < _MOST_RANKED or each.game == game_id]
        others = [each.game for each in done if each.game != game_id]
        other = next((each for each in (against, answers, *others) if each in others), None)
        compared = [game_id, other] if other else []
        courses, waiting = {}, None
        for each in done if others else ():
            if each.game in compared or each.lost is None:
                courses[each.game], waiting = self._course(self._host.load(each.game).game)
        pair = [courses[each] for each in compared]
        turn, decided = deciding_turn(*pair) if pair else (None, None)
        return SameDiceView(
            ranking=_ranking(done, courses),
            result=who_won([(each.name, each.total) for each in done]) if others else None,
            answers=answers,
            against=other,
            decided=decided,
            deciding_round=None if turn is None else turn + 1,
            turns=[[*both] for both in zip(*map(_turns, pair), strict=True)],
            waiting=waiting,
        )

    def _course(self, game: Game) -> tuple[Course, str | None]:
        """With the reason why the coach has yet to judge it. The ranking does not wait for that."""
        try:
            self._tables.check_unasked(game.rules)
            solver = self._tables.solver.get(game.rules)
        except (NotReadyError, NotHereError) as error:
            will_pass = isinstance(error, NotReadyError)
            return Course.by_totals(game.seats[0]), error.message if will_pass else None
        from fivedice.coach import review  # It brings NumPy with it.

        turns = review(solver, game)[0].turns
        return Course(game.seats[0], [t.expected for t in turns], [t.lost for t in turns]), None


def _ranking(attempts: list[Attempt], courses: dict[str, Course]) -> list[PlaceView]:
    judged = {game: sum(course.lost) for game, course in courses.items() if course.lost}
    losses = [judged.get(each.game, each.lost) for each in attempts]
    # As they are shown, so that equal figures have equal places.
    skill = ranks_of([None if lost is None else -round(10 * round(lost, 1)) for lost in losses])
    ranks = ranks_of([each.total for each in attempts])
    return [
        PlaceView.model_validate(each._asdict() | {"rank": rank, "lost": lost, "skill_rank": place})
        for each, rank, lost, place in zip(attempts, ranks, losses, skill, strict=True)
    ]


def _turns(course: Course) -> list[SameTurnView]:
    seat, totals = course.seat, Course.by_totals(course.seat).standing
    return [
        SameTurnView(
            dice=sorted(entry.dice or ()),
            box=seat.card.rules.box(entry.box).name,
            points=entry.points + entry.yahtzee_bonus,
            total=int(totals[turn]),
            lost=course.lost[turn] if course.lost else None,
        )
        for turn, entry in enumerate(seat.entries)
    ]
