"""The guide, practice, and the review of a game."""

from fastapi import APIRouter, Request, Response

from fivedice.app.advice_views import position_view
from fivedice.app.charts import expected_chart, race_chart, win_chart
from fivedice.app.views import scorecard_of
from fivedice.bots import LEVELS
from fivedice.coach import aims, review
from fivedice.coach.lessons import LESSONS, Figures
from fivedice.coach.outlook import ASSUMPTION, chances_by_turn
from fivedice.host.solvers import SolverNotReadyError
from fivedice.rules import RULE_SETS
from fivedice.rules.card import PAR_DICE
from fivedice.rules.game import MOST_PLAYERS
from fivedice.rules.rulesets import YAHTZEE, rule_set
from fivedice.rules.seat import seat_at
from fivedice.web.context import TheClub, templates
from fivedice.web.credentials import TheCredentials, TheVisitor

_PUZZLES_FROM_A_GAME = 3

router = APIRouter()


@router.get("/guide")
@router.get("/rules/{rules}")
def guide(
    request: Request, shown: TheCredentials, club: TheClub, rules: str = YAHTZEE.id
) -> Response:
    """The worked turns, tips and questions are written for the official rules."""
    chosen = rule_set(rules)
    context = {
        "house": club.door.is_house(shown),
        "rules": chosen,
        "rule_sets": RULE_SETS,
        "same_boxes": {id: r for id, r in RULE_SETS.items() if r.boxes == chosen.boxes},
        "first_game": f"/new?guided=true&rules={chosen.id}",
        "most_players": MOST_PLAYERS,
        "par_dice": PAR_DICE,
        "scorecard": scorecard_of(chosen),
        "waiting": None,
        "levels": LEVELS,
        "lessons": [
            (lesson, [position_view(step).model_dump() for step in lesson.steps])
            for lesson in LESSONS
            if chosen == YAHTZEE
        ],
    }
    try:
        best_play = club.solvers.best_play.get(chosen)
        context |= {
            "aims": aims.aims(chosen, best_play),
            "how_aims": aims.HOW,
            "best_play": best_play,
            "figures": Figures(club.solvers.solver.get(chosen)),
        }
    except SolverNotReadyError as error:  # The rules themselves need no solver.
        context["waiting"] = error.message
    return templates.TemplateResponse(request, "guide.html", context)


@router.get("/practice")
def practice(request: Request, rules: str = "yahtzee") -> Response:
    chosen = rule_set(rules)
    context = {"rules": chosen, "rule_sets": RULE_SETS, "scorecard": scorecard_of(chosen)}
    return templates.TemplateResponse(request, "practice.html", context)


@router.get("/games/{id}/review")
def review_page(
    request: Request, id: str, visitor: TheVisitor, club: TheClub, seat: int | None = None
) -> Response:
    saved = club.host.load(id)
    game = saved.game
    odds = club.odds_for_review(game)
    if seat is None:
        people = (number for number, other in enumerate(game.seats) if not other.player.bot)
        own = visitor.seat_in(saved)
        seat = next(people, 0) if own is None else own
    seat_at(game.seats, seat)
    chances, waiting = None, None
    try:
        if len(game.seats) > 1:  # Someone who left still had rivals.
            club.solvers.distributions.get(game.rules)
        if len(game.playing) > 1:
            chances = chances_by_turn(odds, game)
    except SolverNotReadyError as error:
        waiting = error.message
    players = review(odds.solver, game, None if waiting else odds)
    puzzles = [
        position_view(decision.position).model_dump()
        | {"played": decision.words_for(decision.played), "cost": decision.cost}
        | {"title": f"Round {len(decision.position.card.filled) + 1}. "}
        for decision in players[seat].costliest(_PUZZLES_FROM_A_GAME)
    ]
    context = {
        "id": id,
        "abandoned": game.abandoned,
        "rules": game.rules,
        "scorecard": scorecard_of(game.rules),
        "players": players,
        "seat": seat,
        "shared": club.site.shared,
        "rematch": saved.rematch,
        "expected_chart": expected_chart(players, seat),
        "race_chart": race_chart(players, seat),
        "win_chart": chances and win_chart(players, seat, chances),
        "waiting": waiting,
        "assumption": ASSUMPTION,
        "puzzles": puzzles,
    }
    return templates.TemplateResponse(request, "review.html", context)
