"""A player is one row, and a game keeps where it came from and when it ended."""

import json
import re
from pathlib import Path

import fivedice


def play(server, **totals):
    game = server.game(*totals)
    for seat, points in enumerate(totals.values()):
        game.enter(seat, "chance", points)
    game.play_out()
    return game


def records_broken(game):
    return game.http.get(f"{game.path}/evening").json()["feats"]


def test_correcting_an_old_game_leaves_it_where_it_was(own_server):
    play(own_server, Ann=10, Bo=9)
    old, latest = play(own_server, Ann=20, Bo=9), play(own_server, Cy=30, Di=9)
    ((ended,),) = own_server.sql("SELECT ended FROM games WHERE id = ?", old.id)
    records = records_broken(old)
    assert "20 is a house record for Ann! It was 10, by Ann." in records
    old.move("correct", seat=1, box="ones", points=1)
    old.move("undo", seat=0)
    old.play_out()
    assert records_broken(old)[0] == records[0]
    home = own_server.http.get("/").text
    assert f'data-ended="{ended}"' in home
    assert home.index(f"/games/{latest.id}") < home.index(f"/games/{old.id}")


def test_origins_are_listed_and_survive_an_export(own_server):
    http = own_server.http
    http.post("/api/v1/imports", content="Date,Ann,Bo\n2024-03-01,200,180\n")
    http.post("/api/v1/results", json={"players": [{"name": "Ann", "total": 222}]})
    daily = http.post("/api/v1/games", json={"players": [{"name": "Ann"}], "daily": "2026-01-05"})
    own_server.game_at(daily.json()["id"]).play_out()
    own_server.game("Bo", dice="virtual").play_out()
    exported = http.get("/api/v1/export").json()
    assert [(game["origin"], game.get("public_seed")) for game in exported["games"]] == [
        *[("sheet", None), ("hand", None), ("played", True), ("played", False)]
    ]
    stored = "SELECT id, origin, public_seed, daily, ended FROM games ORDER BY id"
    before = own_server.sql(stored)
    for game in exported["games"]:
        http.delete(f"/api/v1/games/{game['id']}")
    assert own_server.sql("SELECT * FROM players") == []
    http.post("/api/v1/imports", content=json.dumps(exported))
    assert own_server.sql(stored) == before
    history = http.get("/history").text
    for words in ("From a sheet", "Added by hand", "Daily dice of 5 Jan 2026", "Virtual dice"):
        assert history.count(words) == 1, words


def test_a_merge_makes_one_row_of_two_with_all_former_names(own_server):
    http = own_server.http
    for name in ("Bob", "Rob"):
        play(own_server, **{name: 10})
        http.post("/api/v1/practice", json={"id": name, "player": name, "right": True})
    http.post("/api/v1/rename", json={"old": "Bob", "new": "Bobby"})
    http.post("/api/v1/rename", json={"old": "Bobby", "new": "rob", "merge": True})
    ((player, name),) = own_server.sql("SELECT id, name FROM players")
    assert name == "Rob"
    assert own_server.sql("SELECT name, player FROM former_names ORDER BY 1") == [
        *[("Bob", player), ("Bobby", player)]
    ]
    assert own_server.sql("SELECT player, count(*) FROM answers") == [(player, 2)]


def test_only_the_store_has_sql():
    package = Path(fivedice.__file__).parent
    files = (file for file in package.rglob("*.py") if re.search(r"\.execute", file.read_text()))
    assert {file.relative_to(package).parts[0] for file in files} == {"store"}
