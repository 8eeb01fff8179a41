import os

import pytest

from fivedice import Game
from fivedice.coach import review
from fivedice.rules.play.facts import Rolled
from fivedice.solver.distributions import DISTRIBUTIONS_FILE
from fivedice.solver.table_file import TABLE_FILE, table_bytes
from tests.support.cases import ORDINARY_CARD
from tests.support.server import Server, refusal

CHAMPION = {"name": "Champ", "bot": "champion"}


def test_the_review_says_when_a_lost_point_helped_to_win(odds):
    game = Game.start(["Bo", "Ann"])
    for box in odds.solver.rules.boxes[:-1]:
        for _ in game.seats:
            game = game.apply(Rolled((1, 2, 2, 4, 6))).score(box.id)
    game = game.apply(Rolled((6, 6, 5, 5, 5))).score("chance")
    game = game.apply(Rolled((1,) * 4 + (2,))).apply(Rolled((4, 5, 5, 6, 6)))
    game = game.apply(Rolled((1, 5, 5, 6, 6), (1, 2, 3, 4))).score("chance")
    plain, aware = (review(odds.solver, game, given)[1].decisions[-2] for given in (None, odds))
    assert (plain.grade, plain.gamble, aware.grade) == ("slip", None, "gamble")
    assert aware.gamble.startswith("It helped to win: 25.0 %, against 0.0 %")
    assert aware.cost == plain.cost


@pytest.mark.usefixtures("odds")
def test_win_chances_leave_out_those_who_left(server):
    game = server.game("Ann", "Bo", "Cy")
    game.move("leave", seat=2)
    chances = server.when_ready(f"{game.path}/odds").json()
    assert (chances["chances"], chances["decided"]) == ([pytest.approx(0.5)] * 2 + [None], False)
    for box, points in ORDINARY_CARD.items():
        game.enter(1, box, points)
        if box != "chance":
            game.enter(0, box, 0)
    assert server.http.get(f"{game.path}/odds").json() | {"version": 0} == {
        "version": 0,
        "chances": [0, 1, None],
        "decided": True,
    }


@pytest.mark.usefixtures("odds")
def test_the_champion_plays_a_live_game(server):
    game = server.game(CHAMPION, {"name": "Bot", "bot": "perfect"}, dice="virtual")
    assert game.wait_for(lambda view: view["finished"])["winners"]


def test_play_goes_on_and_says_what_it_waits_for_while_the_table_is_missing(
    tmp_path, solver, monkeypatch
):
    # A named pipe in the table's place holds its load up for good.
    monkeypatch.setenv("FIVEDICE_CACHE", str(tmp_path))
    TABLE_FILE.write(solver.rules, table_bytes(solver.table))
    os.mkfifo(DISTRIBUTIONS_FILE.path(solver.rules))
    with Server(tmp_path) as server:
        game = server.game("Ann", CHAMPION)
        game.move("show", seat=0, dice="22245", rolls_left=2)
        hint = game.hint().json()["hint"]
        assert (hint["options"][0]["move"], "being built" in hint["to_win"]) == ("keep 222", True)
        assert "win chances is being built" in game.move("score", box="twos")["waiting"]
        assert refusal(server.http.get(f"{game.path}/odds")) == (503, "solver_not_ready")

        ended, left = (server.game("Ann", "Bo", dice="virtual", seed=1) for _ in range(2))
        left.move("roll")
        left.move("score", box="yahtzee")
        left.move("leave", seat=0)
        for game in (ended, left):
            game.play_out()
            page = server.http.get(f"{game.url}/review").text
            assert all(words in page for words in ("Turn by turn", "being built", "a gamble that"))
        assert refusal(server.http.get(f"{ended.path}/review")) == (503, "solver_not_ready")
