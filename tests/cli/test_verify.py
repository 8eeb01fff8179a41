import json

import pytest


@pytest.fixture
def verify(server, fivedice):
    return lambda *arguments: fivedice("verify", *arguments, FIVEDICE_HOME=str(server.home))


def test_the_seed_is_secret_until_the_end_and_then_the_game_is_final(server, verify):
    game = server.game("Ann", "Bo", dice="virtual")
    ((seed,),) = server.sql("SELECT seed FROM games WHERE id = ?", game.id)
    sealed = game.view["seed_hash"]
    game.move("roll")
    game.move("roll", hold=[0, 3])
    routes = server.http.get("/openapi.json").json()["paths"]
    for path in (path for path in routes if "get" in routes[path] and "events" not in path):
        assert seed not in server.http.get(path.format(id=game.id, day="2026-01-05", member=1)).text
    early = verify(game.id)
    assert (early.returncode, seed in early.stdout + early.stderr) == (2, False)

    view = game.play_out()
    assert (view["seed"], view["seed_hash"]) == (seed, sealed)
    assert game.post("undo", seat=1).json()["error"]["code"] == "game_over"
    done = verify(game.id.upper())
    assert (done.returncode, "all 27 rolls follow" in done.stdout) == (0, True)


@pytest.mark.parametrize(
    ("tampering", "problem"),
    [
        ("UPDATE games SET seed_hash = 'other' WHERE id = ?", "does not have the hash"),
        (
            "UPDATE facts SET fact = json_set(fact, '$.dice[2]', "
            "json_extract(fact, '$.dice[2]') % 6 + 1) WHERE game = ? AND version = 1",
            "Ann's roll 1 in round 1 does not follow",
        ),
        ("UPDATE facts SET fact = '{' WHERE game = ? AND version = 1", "cannot be replayed"),
    ],
)
def test_tampering_gives_status_1(server, verify, tampering, problem):
    game = server.game("Ann", dice="virtual")
    game.move("roll")
    game.move("abandon")
    server.sql(tampering, game.id)
    done = verify(game.id, "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["ok"]) == (1, False)
    assert problem in report["problems"][0]


def test_real_dice_have_nothing_to_verify(server, verify):
    assert "real dice" in verify(server.game("Ann").id).stderr
