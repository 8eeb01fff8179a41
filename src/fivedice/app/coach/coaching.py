"""The coach in a saved game. Whatever it tells a player in play goes on the game's record first."""

from dataclasses import replace

from fivedice.app.background.loading import NotReadyError
from fivedice.app.background.solvers import Tables
from fivedice.app.charts import expected_chart, race_chart, win_chart
from fivedice.app.coach.advice_views import (
    CoachedView,
    PuzzleView,
    TakeawaysView,
    WinChancesView,
    hint_view,
)
from fivedice.app.coach.advisor import position_view
from fivedice.app.page import Page
from fivedice.app.play.game_view import view_of
from fivedice.app.play.scorecard_view import scorecard_of
from fivedice.coach import Hint, PlayerReview, hint, review
from fivedice.coach.goals import with_rivals
from fivedice.coach.hints import COSTLY
from fivedice.coach.outlook import ASSUMPTION, chances_by_turn, is_decided, table_chances
from fivedice.coach.reviews import check_reviewable
from fivedice.coach.takeaways import takeaways
from fivedice.host.access import OWNER, Visitor
from fivedice.host.actions import check_version
from fivedice.host.host import Host
from fivedice.rules import Game, parse_move
from fivedice.rules.moves import Move
from fivedice.rules.play.facts import Hinted
from fivedice.rules.play.seat import seat_at
from fivedice.rules.position import Position
from fivedice.solver import Odds
from fivedice.store.games import SavedGame

_PUZZLES_FROM_A_GAME = 3


class Coaching:
    def __init__(self, host: Host, tables: Tables) -> None:
        self._host = host
        self._tables = tables

    def ask(
        self,
        game_id: str,
        seat: int,
        version: int,
        about_to: Move | None = None,
        visitor: Visitor = OWNER,
        request_id: str | None = None,
    ) -> tuple[SavedGame, Hint | None]:
        """A hint for this seat's dice. With `about_to`, only a tutor speaks, if that is costly."""
        saved = self._host.load(game_id)
        game, fact = saved.game, Hinted(seat)
        visitor.check_move(saved, fact)
        if about_to and game.coach != "tutor":
            return saved, None
        # If only the answer was lost, the hint is on record already, and is given again.
        own = self._host.versions_of(game_id, [request_id] if request_id else [])
        check_version(game, fact, version, own)
        game.apply(fact)  # Refuse a hint that is not allowed before any solver is built for it.
        player = game.seats[seat]
        # Real dice may have been rolled on unseen, so there the tutor judges only the box.
        rolls_left = 0 if about_to and not game.virtual else player.rolls_left
        odds = self._tables.odds(game.rules)
        advice = hint(odds.solver, player.card, player.dice, rolls_left)
        if about_to and (advice.cost_of(about_to) or 0) < COSTLY:
            return saved, None
        if self._tables.machine.can(game.rules).win_chances and (rivals := game.rivals_of(seat)):
            try:
                position = Position(player.card, player.dice, rolls_left, rivals)
                advice = with_rivals(advice, odds, position)
            except NotReadyError as error:
                advice = replace(advice, to_win=error.message)
        if about_to and advice.helps_to_win(about_to):
            return saved, None
        if not player.rolls[-1].hinted:
            saved = self._host.move(game_id, fact, version, request_id, visitor=visitor)
        return saved, advice

    def answer(
        self,
        game_id: str,
        seat: int,
        version: int,
        about_to: str | None,
        visitor: Visitor,
        request_id: str | None,
    ) -> CoachedView:
        """As `ask`, for a move in the notation, and with the answer as a view."""
        rules = self._host.load(game_id).game.rules
        move = None if about_to is None else parse_move(about_to, rules)
        saved, advice = self.ask(game_id, seat, version, move, visitor, request_id)
        if advice is None:
            return CoachedView(view=view_of(saved, self._tables.machine))
        roll = saved.game.seats[seat].rolls[-1]
        return CoachedView(
            view=view_of(saved, self._tables.machine),
            hint=hint_view(advice, roll.dice, roll.held),
            cost=advice.cost_of(move) if move else None,
        )

    def win_chances(self, game_id: str) -> WinChancesView:
        game = self._host.load(game_id).game
        self._tables.machine.can(game.rules).check_win_chances()
        chances = table_chances(self._tables.odds(game.rules), game)
        return WinChancesView(version=game.version, chances=chances, decided=is_decided(game))

    def review(self, game_id: str) -> list[PlayerReview]:
        game = self._host.load(game_id).game
        odds = self._odds_for_review(game)
        return review(
            odds.solver, game, odds if self._tables.machine.can(game.rules).win_chances else None
        )

    def takeaways(self, game_id: str) -> TakeawaysView:
        """For the result, which does not wait for win chances to tell gambles from mistakes."""
        game = self._host.load(game_id).game
        if game.rules.has_a_large_table and self._tables.why_not_unasked(game.rules):
            return TakeawaysView(players=[None for _ in game.seats])
        odds = self._odds_for_review(game)
        has_chances = len(game.seats) > 1 and self._tables.has_win_chances_ready(game.rules)
        players = review(odds.solver, game, odds if has_chances else None)
        verdicts = [each and each._asdict() for each in takeaways(players)]
        return TakeawaysView.model_validate({"players": verdicts})

    def review_page(self, game_id: str, seat: int | None, visitor: Visitor) -> Page:
        """Without a seat, it is about the visitor's own, or else the first person's."""
        saved = self._host.load(game_id)
        game = saved.game
        odds = self._odds_for_review(game)
        if seat is None:
            people = (number for number, other in enumerate(game.seats) if not other.player.bot)
            own = visitor.seat_in(saved)
            seat = next(people, 0) if own is None else own
        seat_at(game.seats, seat)
        chances, waiting = None, None
        for_the_win = self._tables.machine.can(game.rules).win_chances
        try:
            if for_the_win and len(game.seats) > 1:  # Someone who left still had rivals.
                self._tables.distributions.get(game.rules)
            if for_the_win and len(game.playing) > 1:
                chances = chances_by_turn(odds, game)
        except NotReadyError as error:
            waiting = error.message
        players = review(odds.solver, game, odds if for_the_win and not waiting else None)
        costliest = players[seat].costliest(_PUZZLES_FROM_A_GAME)
        puzzles = [
            PuzzleView(
                **vars(position_view(decision.position)),
                played=decision.words_for(decision.played),
                cost=decision.cost,
            ).model_dump()
            for decision in (*costliest[1:], *costliest[:1])  # The takeaway tells the first.
        ]
        return {
            "id": game_id,
            "abandoned": game.abandoned,
            "rules": game.rules,
            "scorecard": scorecard_of(game.rules),
            "players": players,
            "seat": seat,
            "takeaway": takeaways(players)[seat],
            "rematch": saved.rematch,
            "expected_chart": expected_chart(players, seat, COSTLY),
            "race_chart": race_chart(players, seat),
            "win_chart": chances and win_chart(players, seat, chances),
            "waiting": waiting,
            "assumption": ASSUMPTION,
            "puzzles": puzzles,
        }

    def _odds_for_review(self, game: Game) -> Odds:
        check_reviewable(game)  # Before any solver is built for it.
        return self._tables.odds(game.rules)
