"""Long games and large tables cost no more than they must."""

import threading
import time
import tracemalloc
from contextlib import closing

import pytest

from fivedice import Game
from fivedice.app.application import App
from fivedice.app.background import loading
from fivedice.app.background import solvers as tables
from fivedice.app.background.parallel_runner import ParallelRunner
from fivedice.app.background.runner import Runner
from fivedice.host import move_limit
from fivedice.host.access import Visitor
from fivedice.rules import rule_set
from fivedice.rules.play.facts import Corrected, Entered, Scored, Shown, Undone
from fivedice.solver.distributions import Distributions
from fivedice.store.database import Database
from fivedice.store.games import Games
from tests.support.cases import refused
from tests.support.pads import QUICK_TO_SOLVE


@pytest.fixture
def database(tmp_path):
    with closing(Database(tmp_path / "games")) as database:
        yield database


@pytest.fixture
def play(database):
    return App(database, Runner()).play


def move(play, game_id, action, **options):
    return play.move(game_id, action, play.load(game_id).game.version, **options)


def correct(play, game_id, times):
    for _ in range(times):
        points = 1 + play.load(game_id).game.version % 2
        play.view_as_json(move(play, game_id, Corrected(0, "ones", points=points)))


@pytest.fixture
def game_id(play):
    started = play.start(Game.start(["Ann"], "real"))
    return move(play, started.id, Entered(0, "ones", 3)).id


def test_corrections_take_memory_in_proportion(play, game_id):
    tracemalloc.start()
    correct(play, game_id, 300)
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 300 * 5000


def test_past_the_limit_a_game_still_opens_and_is_played_out(database, play, game_id, monkeypatch):
    correct(play, game_id, 20)
    monkeypatch.setattr(move_limit, "MOST_MOVES", 10)
    play = App(Database(database.path), Runner()).play
    move(play, game_id, Shown(0, (1, 2, 3, 4, 5), 2))
    for again in (Corrected(0, "ones", points=5), Undone(0), Shown(0, (2, 2, 3, 4, 5), 2)):
        with refused("too_many_moves"):
            move(play, game_id, again)
    move(play, game_id, Shown(0, (2, 3, 4, 5, 6), 1))
    saved = move(play, game_id, Scored("chance", 0))
    for box in saved.game.seats[0].card.open_boxes:
        saved = move(play, game_id, Entered(0, box.id, 0))
    assert saved.game.winners == (0,)


def test_a_guests_limit_leaves_the_creator_room_to_mend(play, game_id, monkeypatch):
    monkeypatch.setattr(move_limit, "MOST_MOVES_FOR_GUESTS", 1)
    game = play.load(game_id).game
    with refused("too_many_moves"):
        move_limit.check_move_limit(game, Undone(0), Visitor(holder="guest"))
    assert move(play, game_id, Undone(0), visitor=Visitor(creator=True)).game.version == 2


def test_a_watchers_stale_score_is_refused_without_a_replay_or_a_lock(play, game_id, monkeypatch):
    monkeypatch.delattr(Games, "as_of")
    monkeypatch.delattr(Database, "writing")
    with refused("no_seat"):
        play.move(game_id, Scored("twos"), 0, visitor=Visitor(holder="watcher"))


def test_tables_of_win_chances_are_built_one_at_a_time(tmp_path, monkeypatch):
    building, seen_at_once = set(), []

    def build(*_):
        building.add(threading.get_ident())
        time.sleep(0.05)
        seen_at_once.append(len(building))
        building.remove(threading.get_ident())

    monkeypatch.setenv("FIVEDICE_CACHE", str(tmp_path))
    monkeypatch.setattr(tables.Tables, "_load_solver", lambda *_: None)
    monkeypatch.setattr(ParallelRunner, "run_apart", build)
    monkeypatch.setattr(Distributions, "load", lambda *_: None)
    with closing(ParallelRunner()) as runner:
        distributions = tables.Tables(runner).distributions
        for table in [*map(distributions.prepare, map(rule_set, QUICK_TO_SOLVE))]:
            table.result()
    assert seen_at_once == [1] * len(QUICK_TO_SOLVE)


@pytest.mark.parametrize(("game", "most"), [("yahtzee", loading.MOST_KEPT), ("maxi-yatzy", 2)])
def test_only_the_latest_tables_stay_in_memory(game, most):
    loads = []
    table = loading.Table(Runner(), lambda rules: loads.append(rules.upper_bonus), str)
    for bonus in [*range(most + 1), 1, 0]:
        table.prepare(rule_set(f"{game}:upper_bonus={bonus}"))
    assert loads == [*range(most + 1), 0]
