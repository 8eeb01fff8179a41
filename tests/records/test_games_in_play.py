"""An export with the games in play moves them to another book, where they are played on."""

import gzip
from contextlib import closing

import pytest

from fivedice import FivediceError, Game
from fivedice.app.application import App
from fivedice.app.background.runner import Runner
from fivedice.records.exchange.limits import LARGEST_FILE
from fivedice.records.exchange.settings import Settings
from fivedice.rules.play.facts import Abandoned, Added, Entered, Undone
from fivedice.steps import finish
from fivedice.store.database import Database
from tests.support.server import refusal
from tests.support.sheets import exported_by


@pytest.fixture
def books(tmp_path):
    with closing(Database(tmp_path / "a")) as one, closing(Database(tmp_path / "b")) as other:
        yield App(one, Runner()), App(other, Runner())


def backup(app):
    return exported_by(app, unfinished=True)


def restore(app, content, dry_run=False):
    return finish(app.exchange.import_file("backup.json", content, Settings(), dry_run))


def enter(app, game_id, box, points):
    app.play.move(game_id, Entered(0, box, points), app.play.load(game_id).game.version)


def card(app, game_id):
    return app.play.load(game_id).game.seats[0].card.boxes


@pytest.fixture
def game_id(books):
    """Both books have it, with one entry."""
    here, there = books
    game_id = here.play.start(Game.start("Ann", "real")).id
    enter(here, game_id, "ones", 3)
    assert restore(there, backup(here)).games == 1
    return game_id


def test_later_moves_are_added_and_an_older_file_changes_nothing(books, game_id):
    here, there = books
    older = backup(here)
    enter(there, game_id, "twos", 6)
    assert (restore(here, backup(there), dry_run=True).continued, len(card(here, game_id))) == (
        1,
        1,
    )
    assert restore(here, backup(there)).continued == 1
    report = restore(here, older)
    assert (report.duplicates, report.continued, report.notes) == (1, 0, [])
    assert card(here, game_id) == {"ones": 3, "twos": 6}


def test_a_player_who_was_added_elsewhere_comes_along(books, game_id):
    here, there = books
    there.play.move(game_id, Added("Boo", None), 1)
    there.exchange.rename("Boo", "Bo", merge=False)
    assert restore(here, backup(there)).continued == 1
    assert [seat.name for seat in here.play.load(game_id).game.seats] == ["Ann", "Bo"]


@pytest.mark.parametrize("choice", ["here", "file"])
def test_a_game_that_both_played_on_shows_the_difference_and_asks(books, game_id, choice):
    here, there = books
    enter(here, game_id, "twos", 6)
    enter(there, game_id, "threes", 6)
    report = restore(here, backup(there))
    assert not report.ready
    assert "Ann’s 6 in Twos" in report.problems[0].message
    assert "Ann’s 6 in Threes" in report.problems[0].message
    assert card(here, game_id) == {"ones": 3, "twos": 6}
    finish(here.exchange.import_file("", backup(there), Settings(conflicts={game_id: choice})))
    assert card(here, game_id) == {"ones": 3, "twos" if choice == "here" else "threes": 6}


def test_taking_an_import_back_spares_a_game_that_came_in_play(books):
    here, there = books
    here.play.move(here.play.start(Game.start("Bo")).id, Abandoned(), 0)
    game_id = here.play.start(Game.start("Ann", "real")).id
    report = restore(there, backup(here))
    enter(there, game_id, "ones", 3)
    assert (finish(there.exchange.take_import_back(report.id)), card(there, game_id)) == (
        1,
        {"ones": 3},
    )


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (lambda: gzip.compress(b'{"format": "fivedice"}')[:-9], "bad_file"),
        (lambda: gzip.compress(bytes(LARGEST_FILE + 1), 1), "file_too_large"),
    ],
)
def test_a_compressed_backup_that_is_cut_off_or_too_large_is_refused(books, content, code):
    with pytest.raises(FivediceError) as refused:
        restore(books[0], content())
    assert refused.value.code == code


def test_a_shared_server_gives_nobody_the_seed_of_a_game_in_play(lan_server):
    answer = lan_server.http.get("/api/v1/export?unfinished=true")
    assert refusal(answer) == (403, "seed_is_secret")


def test_repeating_a_restore_keeps_the_moves_made_since(books):
    here, there = books
    saved = here.play.start(Game.start("Ann", "real"))
    for box in saved.game.rules.boxes:
        enter(here, saved.id, box.id, 0)
    for _ in range(2):
        finish(there.exchange.import_file("", backup(here), Settings(), request_id="lost answer"))
        there.play.move(saved.id, Undone(0), there.play.load(saved.id).game.version)
    assert len(card(there, saved.id)) == 11
