import json

import pytest

from tests.support.games import played_on


def test_the_command_and_the_route_give_one_review(server, odds, fivedice):
    game = played_on(server, odds.solver, {"Ann": "beginner", "Bo": "perfect"}, seed=1)
    home = {"FIVEDICE_HOME": str(server.home)}
    report = json.loads(fivedice("review", game.id, "--json", **home).stdout)
    assert report == server.when_ready(f"{game.path}/review").json()
    for player, seat in zip(report["players"], game.view["players"], strict=True):
        assert player["total"] == seat["total"]
        assert player["total"] == pytest.approx(
            player["par"] + player["luck"] - player["lost"], abs=0.01
        )
    text = fivedice("review", game.id, **home).stdout
    assert "Better: " in text
    assert text.endswith("luck -   0.0 lost\n")


def test_a_game_in_play_has_no_review(server, fivedice):
    game = server.game("Ann")
    done = fivedice("review", game.id, FIVEDICE_HOME=str(server.home))
    assert (done.returncode, "when the game is over" in done.stderr) == (2, True)
    assert server.http.get(f"{game.url}/review").status_code == 422
