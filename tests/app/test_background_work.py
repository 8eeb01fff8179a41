"""The application does the same with a server's threads and processes as with none."""

import subprocess
import threading
import time
from contextlib import closing
from pathlib import Path

import pytest

from fivedice import FivediceError, Game, Player
from fivedice.app.application import App
from fivedice.app.background.parallel_runner import ParallelRunner
from fivedice.app.background.runner import Runner
from fivedice.app.book.figures import Selection
from fivedice.app.play import bots
from fivedice.host.actions import Throw
from fivedice.records.exchange.settings import Settings
from fivedice.rules.play.facts import Entered, Scored
from fivedice.steps import finish
from fivedice.store.database import Database
from fivedice.store.imports import NoSuchImportError
from tests.support.endless import endless_job

BOT = Player("Bo", "perfect")
SHEET = b"Date,Ann,Bo\n2024-03-01,200,180\n"

pytestmark = pytest.mark.usefixtures("solver")


@pytest.fixture
def database(tmp_path, monkeypatch):
    monkeypatch.setattr(bots, "PAUSE_SECONDS", 0.01)
    with closing(Database(tmp_path / "games")) as database:
        yield database


@pytest.fixture(params=[Runner, ParallelRunner])
def runner(request, database):  # noqa: ARG001  # It must end before the database does.
    with closing(request.param()) as runner:
        yield runner


@pytest.fixture
def app(database, runner):
    return App(database, runner)


def wait_until(runner, condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        if type(runner) is Runner:
            runner.run_due()
        time.sleep(0.005)


def test_a_bot_answers_a_move(app, runner):
    game_id = app.play.start(Game.start(["Ann", BOT], "real")).id
    app.play.move(game_id, Entered(0, "ones", 3), 0)
    wait_until(runner, lambda: app.play.load(game_id).game.round == 2)
    assert app.play.view(app.play.load(game_id)).waiting is None


def test_a_game_that_bots_finish_gets_its_luck_noted(app, runner):
    app.play.start(Game.start([BOT]))
    wait_until(runner, lambda: any(p.reviewed for p in app.records.statistics(Selection()).players))
    assert app.records.statistics(Selection()).players[0].lost == pytest.approx(0, abs=0.01)


def test_a_restart_goes_on_with_bots_and_reviews(database, app, runner):
    stopped = App(database, Runner())
    with_bot = stopped.play.start(Game.start([BOT, "Ann"])).id
    solo = stopped.play.start(Game.start("Cy"))
    while not solo.game.finished:
        action = Scored(next(iter(solo.game.choices))) if solo.game.dice else Throw()
        solo = stopped.play.move(solo.id, action, solo.game.version)
    app.resume()
    wait_until(runner, lambda: app.play.load(with_bot).game.turn == 1 and app.luck.up_to_date)


def test_what_another_process_leaves_undone_is_taken_over(database, app, runner):
    app.resume()
    ticked = []
    runner.later(0.3, lambda: ticked.append(True))
    wait_until(runner, lambda: ticked)
    with closing(Database(database.path)) as shared:
        terminal = App(shared, Runner())
        terminal.play.skip_bots(terminal.play.start(Game.start([BOT])).id)
        left = terminal.play.start(Game.start([BOT, "Ann"])).id
    wait_until(runner, lambda: app.play.load(left).game.turn == 1 and app.luck.up_to_date)


def test_a_failed_job_stops_no_other(runner, caplog):
    done = []
    runner.later(0, lambda: 1 / 0)
    runner.later(0.01, lambda: done.append(True))
    wait_until(runner, lambda: done)
    assert "division by zero" in caplog.text


def test_a_worker_says_why_it_cannot_open_the_database(database):
    with database.writing() as sql:
        sql.execute("PRAGMA user_version = 99")
    with closing(ParallelRunner()) as runner, pytest.raises(FivediceError) as refusal:
        finish(App(database, runner).exchange.take_import_back(1))
    assert refusal.value.code == "newer_database"


def test_a_hint_is_given_and_recorded(app):
    game_id = app.play.start(Game.start("Ann")).id
    app.play.move(game_id, Throw(), 0)
    app.tables.solver.get(Game.start("Ann").rules, patience=None)
    saved, hint = app.coaching.ask(game_id, 0, 1)
    assert (saved.game.seats[0].hints, hint.options[0].cost) == (1, 0)


def test_heavy_jobs_give_their_results_and_their_refusals(app, tmp_path, monkeypatch):
    monkeypatch.setattr("fivedice.app.book.exchange._QUICK_GAMES", 0)
    report = finish(app.exchange.import_file("old.csv", SHEET, Settings()))
    assert finish(app.exchange.export(Selection(), "csv", tmp_path / "out")).games == 1
    assert finish(app.exchange.take_import_back(report.id)) == 1
    with pytest.raises(NoSuchImportError, match=f"import {report.id} "):
        finish(app.exchange.take_import_back(report.id))


def test_reading_starts_nothing(database):
    game_id = App(database, Runner()).play.start(Game.start([BOT, "Ann"], coach="tutor")).id
    app = App(database, runner := Runner())
    assert app.play.view(app.play.load(game_id)).waiting
    app.records.statistics_page(Selection())
    app.records.house_records(Selection())
    assert runner.run_due() is None
    assert app.tables.solver.waiting_for(Game.start("Ann").rules)


def test_the_plain_runner_starts_no_thread_and_no_process(database, monkeypatch, tmp_path):
    monkeypatch.delattr(threading.Thread, "start")
    monkeypatch.delattr(subprocess, "Popen")
    app = App(database, runner := Runner())
    game_id = app.play.start(Game.start([BOT])).id
    wait_until(runner, lambda: app.play.load(game_id).game.finished and app.luck.up_to_date)
    assert finish(app.exchange.export(Selection(), "json", tmp_path / "out")).games == 1


def test_closing_cuts_off_a_job_in_another_process(tmp_path, monkeypatch):
    monkeypatch.setenv("FIVEDICE_HOME", str(tmp_path))
    runner = ParallelRunner()
    job = runner.start(lambda: runner.run_apart(endless_job))
    wait_until(runner, lambda: any(tmp_path.glob("*.pid")))
    runner.close()
    with pytest.raises(FivediceError, match="cut off"):
        job.result(60)
    assert not Path((tmp_path / "temporary").read_text()).exists()
