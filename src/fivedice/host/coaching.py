"""The coach inside a game. Whatever it tells a player goes on the game's record first."""

from dataclasses import replace

from fivedice.coach import Hint, hint
from fivedice.coach.goals import with_rivals
from fivedice.coach.hints import COSTLY
from fivedice.host.access import OWNER, Visitor
from fivedice.host.actions import check_version
from fivedice.host.host import Host
from fivedice.host.solvers import SolverNotReadyError
from fivedice.rules.facts import Hinted
from fivedice.rules.moves import Move
from fivedice.rules.position import Position
from fivedice.store.games import SavedGame


def ask_coach(
    host: Host,
    game_id: str,
    seat: int,
    version: int,
    about_to: Move | None = None,
    visitor: Visitor = OWNER,
    request_id: str | None = None,
) -> tuple[SavedGame, Hint | None]:
    """A hint for this seat's dice. Of a move it is `about_to` make, a tutor speaks if costly."""
    saved = host.load(game_id)
    game, fact = saved.game, Hinted(seat)
    visitor.check_move(saved, fact)
    if about_to and game.coach != "tutor":
        return saved, None
    # If only the answer was lost, the hint is on record already, and is given again.
    own = host.versions_of(game_id, [request_id] if request_id else [])
    check_version(game, fact, version, own)
    game.apply(fact)  # Refuse a hint that is not allowed before any solver is built for it.
    player = game.seats[seat]
    # Real dice may have been rolled on unseen, so there the tutor judges only the box.
    rolls_left = 0 if about_to and not game.virtual else player.rolls_left
    odds = host.odds_for(game.rules)
    advice = hint(odds.solver, player.card, player.dice, rolls_left)
    if about_to and (advice.cost_of(about_to) or 0) < COSTLY:
        return saved, None
    if rivals := game.rivals_of(seat):
        try:
            advice = with_rivals(
                advice, odds, Position(player.card, player.dice, rolls_left, rivals)
            )
        except SolverNotReadyError as error:
            advice = replace(advice, to_win=error.message)
    if about_to and advice.helps_to_win(about_to):
        return saved, None
    if not player.rolls[-1].hinted:
        saved = host.move(game_id, fact, version, request_id, visitor=visitor)
    return saved, advice
