"""What each release stored opens, whole, in this one."""

import json
import shutil
from contextlib import closing

import pytest

from fivedice.records.exchange.settings import Settings
from fivedice.store.database import Database
from fivedice.store.history import Selection
from tests.support.releases import RELEASES, cut_to, database_of
from tests.support.server import FORKED, Server
from tests.support.sheets import export_bytes
from tests.support.whole import import_file

every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
with_links = pytest.mark.parametrize("release", RELEASES[2:], ids=lambda path: path.name)


@every_release
def test_its_database_has_the_same_games_keys_and_seats_and_play_goes_on(release, tmp_path):
    shutil.copy(database_of(release), tmp_path / "fivedice.sqlite3")
    then = json.loads((release / "answers.json").read_text())
    with Server(tmp_path, FORKED, flags=["--lan"]) as server:
        assert server.key == then["house_key"]
        for path, answer in then["answers"].items():
            assert cut_to(answer, server.http.get(path).json()) == answer, path
        guest = server.game_at(then["unfinished"]).seen_by(then["seat_token"])
        if member := then.get("member_key"):
            assert server.client(member).get("/api/v1/stats").is_success
        assert guest.move("roll")["turn"]["dice"] == then["next_dice"]


@every_release
@pytest.mark.parametrize("form", ["json", "csv", "xlsx"])
def test_its_exports_import_to_the_same_games(release, tmp_path, form):
    games = json.loads((release / "export.json").read_text(encoding="utf-8"))["games"]
    if form != "json":
        results = ("date", "rules", "winners", "players")
        games = [
            {key: game[key] for key in results} for game in games if game["status"] == "finished"
        ]
    with closing(Database(tmp_path / "fivedice.sqlite3")) as database:
        import_file(database, "", (release / f"export.{form}").read_bytes(), Settings())
        again = json.loads(export_bytes(database, Selection(), "json"))["games"]
    assert cut_to(games, again) == games


@with_links
def test_its_links_give_the_same_games_and_its_challenges_the_same_dice(release, own_server):
    for kind, kept in json.loads((release / "links.json").read_text("utf-8")).items():
        if dice := kept.get("first_roll"):
            start = {"players": [{"name": kind}], "challenge": kept["links"][0]}
            started = own_server.http.post("/api/v1/games", json=start)
            game = own_server.game_at(started.json()["id"])
            assert game.move("roll")["turn"]["dice"] == dice, kind
            game.play_out()
        for link in kept["links"]:
            own_server.http.post("/api/v1/links", json={"link": link}).raise_for_status()
        for game in kept["games"]:
            now = own_server.http.get(f"/api/v1/export?game={game['id']}").json()["games"]
            assert cut_to([game], now) == [game], kind
