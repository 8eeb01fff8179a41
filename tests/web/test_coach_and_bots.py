import os
import signal
import time

import pytest

from fivedice.solver.table_file import TABLE_FILE
from tests.support.cases import FULL_CARD, ORDINARY_CARD, seed_opening_with
from tests.support.server import Server, refusal

BOT = {"name": "Bo", "bot": "perfect"}

pytestmark = pytest.mark.usefixtures("solver")


@pytest.fixture(scope="module")
def seed():
    return seed_opening_with((2, 4, 2, 5, 2))


def skip(game):
    for _ in range(100):
        if (answer := game.server.http.post(f"{game.path}/skip")).is_success:
            break
    return answer.json()


def test_a_hint_marks_places_and_is_recorded_once_a_roll(server, seed):
    game = server.game("Ann", dice="virtual", seed=seed)
    assert refusal(game.hint()) == (422, "no_dice")
    game.move("roll")
    best = game.hint().json()["hint"]["options"][0]
    assert (best["move"], best["hold"], best["cost"]) == ("keep 222", [0, 2, 4], 0)
    assert game.hint().json()["view"]["players"][0]["hints"] == 1
    assert refusal(game.hint(version=0)) == (409, "stale_version")
    game.move("score", box="twos")
    assert game.move("undo", seat=0)["players"][0]["hints"] == 1


def test_with_the_coach_off_there_is_no_hint_in_the_game_or_its_rematch(server):
    game = server.game("Ann", coach="off")
    game.move("show", seat=0, dice="22245")
    assert refusal(game.hint()) == (422, "coach_off")
    game.move("abandon")
    assert server.http.post(f"{game.path}/rematch").json()["coach"] == "off"


@pytest.mark.parametrize(
    ("coach", "move", "speaks"),
    [("tutor", "score yahtzee", True), ("tutor", "keep 222", False), ("hints", "keep -", False)],
)
def test_only_a_tutor_speaks_up_and_only_before_a_costly_move(server, seed, coach, move, speaks):
    game = server.game("Ann", dice="virtual", coach=coach, seed=seed)
    game.move("roll")
    answer = game.hint(about_to=move).json()
    assert (answer["hint"] is not None, answer["view"]["players"][0]["hints"]) == (speaks, speaks)


def test_a_hint_after_the_end_is_a_refusal(server):
    game = server.game("Ann")
    for box, points in ORDINARY_CARD.items():
        game.enter(0, box, points)
    assert refusal(game.hint()) == (422, "game_over")


@pytest.mark.parametrize(
    ("card", "code"),
    [
        ("fours=13", "impossible_points"),
        ("yahtzee_bonus=100", "impossible_bonus"),
        (FULL_CARD, "card_full"),
    ],
)
def test_advice_refuses_an_impossible_or_full_card(server, card, code):
    answer = server.http.get(
        "/api/v1/advice", params={"dice": 22245, "rolls_left": 2, "card": card}
    )
    assert refusal(answer) == (422, code)


def test_scoring_works_while_the_table_is_being_built(tmp_path, solver, monkeypatch):
    # A named pipe in the table's place holds the load up until the test lets it go on.
    monkeypatch.setenv("FIVEDICE_CACHE", str(tmp_path))
    os.mkfifo(TABLE_FILE.path(solver.rules))
    with Server(tmp_path) as server:
        game = server.game("Ann", BOT)
        assert game.enter(0, "ones", 3)["players"][0]["total"] == 3
        assert refusal(server.http.post(f"{game.path}/skip")) == (503, "solver_not_ready")
        TABLE_FILE.path(solver.rules).write_bytes(b"cut off")
        game.wait_for(lambda view: view["round"] == 2)


def test_bots_alone_play_to_the_end(server):
    game = server.game(BOT, {"name": "Cy", "bot": "beginner"}, dice="virtual")
    view = game.wait_for(lambda view: view["finished"])
    assert [len(player["boxes"]) for player in view["players"]] == [13, 13]


def test_a_bot_takes_its_turn_at_a_real_table_and_nobody_moves_for_it(server):
    game = server.game("Ann", BOT, "Cy")
    assert refusal(game.post("enter", seat=1, box="ones", points=0)) == (422, "bot_seat")
    game.enter(0, "ones", 3)
    view = skip(game)
    assert (view["turn"]["seat"], len(view["players"][1]["entries"][0]["dice"])) == (2, 5)
    (box,) = view["players"][1]["boxes"]
    for move in (
        game.post("undo", seat=1),
        game.post("correct", seat=1, box=box, points=0),
        game.post("correct", seat=0, box="ones", to_seat=1),
    ):
        assert refusal(move) == (422, "bot_seat")


def test_an_undo_replays_the_bots_turn_with_the_same_dice(server):
    game = server.game("Ann", BOT, dice="virtual")
    game.move("roll")
    game.move("score", box="chance")
    first = skip(game)["players"][1]["entries"]
    assert game.move("undo", seat=0)["players"][1]["entries"] == []
    game.move("score", box="ones")
    again = skip(game)["players"][1]["entries"]
    assert [(e["box"], e["dice"]) for e in again] == [(e["box"], e["dice"]) for e in first]


def test_bots_carry_on_after_a_restart_before_anyone_asks(own_server):
    game = own_server.game(BOT, "Ann", dice="virtual")
    own_server.stop(signal.SIGKILL)
    own_server.start()
    deadline = time.monotonic() + 60
    while own_server.sql("SELECT count(*) FROM facts WHERE fact LIKE '%scored%'") == [(0,)]:
        assert time.monotonic() < deadline
        time.sleep(0.05)
    assert game.view["turn"]["seat"] == 1
