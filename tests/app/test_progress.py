"""Progress and practice, from real games and their reviews."""

import random
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from fivedice import Cup, Game, Player
from fivedice.app.application import App
from fivedice.app.background.runner import Runner
from fivedice.app.coach.practice import Practice
from fivedice.coach import review
from fivedice.coach.mistakes import kind_of_mistake, unaided_losses
from fivedice.host.actions import Throw
from fivedice.records.figures.progress import levels_like, points_lost_by_bots, trend_of
from fivedice.rules import RULE_SETS, parse_move, rule_set
from fivedice.rules.mistakes import MISTAKES
from fivedice.rules.play.facts import Hinted, Scored
from fivedice.rules.position import Position
from fivedice.store.database import Database
from fivedice.store.history import Selection

YAHTZEE = RULE_SETS["yahtzee"]


@pytest.fixture
def database(tmp_path):
    with closing(Database(tmp_path / "games")) as opened:
        yield opened


@pytest.fixture
def app(database):
    return App(database, Runner())


def play_badly(app, *names):
    saved = app.play.start(Game.start(names), Cup(5))
    while not saved.game.finished:
        saved = app.play.move(saved.id, Throw(), saved.game.version)
        saved = app.play.move(saved.id, Scored(next(iter(saved.game.choices))), saved.game.version)
    app.records.review_games_now(lambda _: None)
    return saved


def test_bots_are_placed_at_their_own_level(app):
    levels = ["beginner", "casual", "strong", "perfect"]
    for seed in range(60):
        game = Game.start([Player(level, level) for level in levels])
        app.play.skip_bots(app.play.start(game, Cup(seed)).id)
    app.records.review_games_now(lambda _: None)
    for level in levels:
        progress = app.records.statistics(Selection(player=level)).players[0].progress
        assert (progress.plays_like, progress.trend) == ([level], None), progress
        assert sum(progress.mistakes.values()) == pytest.approx(progress.average)


def test_play_far_below_the_weakest_bot_is_not_likened_to_it():
    bots = points_lost_by_bots(rule_set("yahtzee"))
    assert [levels_like([lost] * 5, bots) for lost in (80, 200)] == [["beginner"], []]


def test_a_trend_is_claimed_only_where_the_games_support_one():
    better = [100, 88, 91, 70, 52, 60, 33, 25, 28, 12, 9, 4]
    assert [trend_of(games) for games in (better, better[::-1], better[:6])] == [
        "better",
        "worse",
        None,
    ]
    chance = random.Random(1)
    claims = [trend_of([chance.gauss(40, 15) for _ in range(20)]) for _ in range(500)]
    assert claims.count(None) >= 488


def test_hinted_decisions_are_left_out(solver):
    def losses(hinted_turns):
        game = Game.start("Ann")
        while not game.finished:
            game = game.roll(Cup(5))
            game = game.apply(Hinted(0)) if game.round <= hinted_turns else game
            game = game.score(next(iter(game.choices)))
        (player,) = review(solver, game)
        return player, unaided_losses(player)

    player, by_kind = losses(3)
    unaided = sum(turn.lost for turn in player.turns[3:])
    assert sum(by_kind.values()) == pytest.approx(unaided * 13 / 10)
    assert losses(7)[1] is None


@pytest.mark.parametrize(
    ("dice", "rolls_left", "played", "kind"),
    [
        ("23345", 2, "keep 33", "straight"),
        ("12345", 1, "keep 2345", "straight"),
        ("23555", 2, "score fives", "stopping"),
        ("11256", 0, "score chance", "chance"),
        ("11256", 0, "score yahtzee", "zero"),
        ("22225", 0, "score four_of_a_kind", "upper_bonus"),
        ("44416", 2, "keep 6", "upper_bonus"),
        ("23456", 0, "score small_straight", "box"),
        ("22333", 1, "keep 22", "keep"),
    ],
)
def test_kinds_of_mistake(solver, dice, rolls_left, played, kind):
    at = Position.parse("", dice, rolls_left)
    best = solver.advise(at.card, at.dice, rolls_left)[0].move
    assert kind_of_mistake(at, parse_move(played, YAHTZEE), best) == kind


def test_a_costly_decision_comes_back_at_growing_intervals(app, database):
    play_badly(app, "Ann", "Bo")
    now, ids = [datetime.now(UTC)], map(str, range(99))
    practice = Practice(database, app.tables, lambda: now[0])

    def own_after(**wait):
        now[0] += timedelta(**wait)
        return practice.exercise("ann", YAHTZEE).own

    def answer(own, right):
        return practice.answer(next(ids), "Ann", own, right)

    for _ in range(2):
        answer(own_after(seconds=1), True)
    answer(last := own_after(seconds=1), False)
    assert (own_after(minutes=5), own_after(minutes=6)) == (None, last)
    answer(last, True)
    for early, due in ((timedelta(hours=19), 2), (timedelta(days=3), 24)):
        assert own_after(seconds=early.total_seconds()) is None
        for _ in range(3):
            answer(own_after(hours=due), True)
            due = 0
    assert own_after(days=400) is None
    app.exchange.rename("Ann", "Anna", merge=False)
    assert practice.answer("0", "Anna", None, True).model_dump() == {"right": 9, "tried": 10}
    assert practice.exercise("Bo", YAHTZEE).own is not None


def test_each_kind_has_its_lesson_and_its_puzzles(server):
    guide = server.when_ready("/api/v1/aims") and server.http.get("/guide").text
    for kind, mistake in MISTAKES.items():
        assert f'id="{mistake.lesson}"' in guide
        assert server.http.get(f"/api/v1/puzzle?kind={kind}&seed=1").is_success


def test_solo_games_are_ranked_apart(own_server):
    own_server.http.post("/api/v1/imports", content=b"Ann,Bo\n200,210\n400,")
    ann = own_server.http.get("/api/v1/stats?player=Ann").json()["players"][0]
    assert (ann["average"], ann["table_average"], ann["solo_average"]) == (300, 200, 400)
    table, alone = own_server.http.get("/stats").text.split("Playing alone")
    assert (table.index(">Bo<") < table.index(">Ann<"), ">Bo<" in alone) == (True, False)
