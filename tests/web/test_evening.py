"""A series of rematches, its changing players, and the records that fall in it."""

import json

from tests.support.evening import fill_cards, names_in, rematch
from tests.support.server import refusal, views


def standings(view):
    series = view["series"]
    return series["games"], [tuple(player.values()) for player in series["players"]]


def broken_records(game):
    return game.http.get(f"{game.path}/evening").json()["feats"]


def test_the_series_follows_every_change_to_its_other_games(own_server):
    first = own_server.game("Ann", "Bo")
    assert first.view["series"] == {"games": 0, "players": []}
    assert fill_cards(first, [20, 10])["series"] == {
        "games": 1,
        "players": [
            {"name": "Ann", "wins": 1, "total": 20},
            {"name": "Bo", "wins": 0, "total": 10},
        ],
    }
    second = rematch(first, "Bo", "Cy")
    fill_cards(second, [15, 15])
    third = rematch(second)
    everyone = (2, [("Ann", 1, 20), ("Bo", 1, 25), ("Cy", 1, 15)])
    assert [standings(game.view) for game in (first, second, third)] == [everyone] * 3

    with own_server.http.stream("GET", f"{third.path}/events") as stream:
        seen = views(stream)
        revision = next(seen)["revision"]
        first.move("correct", seat=1, box="chance", points=22)
        assert standings(view := next(seen)) == (2, [("Ann", 0, 20), ("Bo", 2, 37), ("Cy", 1, 15)])
        assert view["revision"] > revision
        first.move("undo", seat=1)
        assert standings(next(seen)) == (1, [("Bo", 1, 15), ("Cy", 1, 15)])
        first.move("redo", seat=1)
        assert standings(next(seen))[0] == 2
        own_server.http.post("/api/v1/rename", json={"old": "Ann", "new": "Anna"})
        assert standings(next(seen))[1][0] == ("Anna", 0, 20)
        own_server.http.delete(first.path)
        assert standings(next(seen)) == (1, [("Bo", 1, 15), ("Cy", 1, 15)])


def test_an_abandoned_game_and_the_card_of_one_who_left_do_not_count(server):
    first = server.game("Ann", "Bo")
    first.enter(1, "chance", 20)
    first.move("leave", seat=1)
    fill_cards(first, [10])
    assert standings(rematch(first).move("abandon")) == (1, [("Ann", 1, 10), ("Bo", 0, 0)])


def test_the_starter_rotates_only_on_request_and_once(server):
    game = server.game("Ann", "Bo", "Cy")
    game.move("abandon")
    second, again = rematch(game, rotate=True), rematch(game, "Di", rotate=True)
    assert (again.id, names_in(second)) == (second.id, ["Bo", "Cy", "Ann"])
    second.move("leave", seat=0)
    second.move("abandon")
    third = rematch(second, rotate=True)
    assert names_in(third) == ["Cy", "Ann"]
    third.move("abandon")
    for players, code in ([], "player_count"), ([{"name": "Bo", "bot": "wily"}], "unknown_bot"):
        answer = server.http.post(f"{third.path}/rematch", json={"players": players})
        assert refusal(answer) == (422, code)
    assert names_in(rematch(third)) == ["Cy", "Ann"]


def test_phones_keep_their_players_through_rotation_and_a_game_sat_out(lan_server):
    game = lan_server.game("Ann", "Bo", "Cy")
    phones = game.guest(0), game.guest(1)

    def seats_after(game, *names, **body):
        game.move("abandon")
        new = rematch(game, *names, **body)
        return new, [phone.http.get(f"{new.path}/pass").json()["seat"] for phone in phones]

    game, seats = seats_after(game, rotate=True)
    assert seats == [2, 0]
    game, seats = seats_after(game, "Di", "ann")
    assert seats == [1, None]
    game, seats = seats_after(game, "Ann", "Cy", "Bo")
    assert seats == [0, 2]


def test_only_the_creator_adds_a_player_and_a_retry_adds_nobody(lan_server):
    game = lan_server.game("Ann", "Bo")
    bo = game.guest(1)
    bo.enter(1, "ones", 2)
    assert refusal(bo.post("add", name="Cy")) == (403, "creator_only")
    assert refusal(game.post("add", name="Cy", bot="wily")) == (422, "unknown_bot")
    for _ in range(2):
        assert len(game.move("add", name="Cy", id="once", version=0)["players"]) == 3
    assert game.guest(2).enter(2, "ones", 3)["players"][2]["phone"]


def test_a_game_with_latecomers_is_verified_reviewed_exported_and_imported(
    own_server, server, fivedice
):
    game = own_server.game("Ann", dice="virtual")
    game.move("roll")
    game.move("add", name="Bo")
    game.play_out()
    for old, new in ("Bo", "Robert"), ("Ann", "Bo"):
        own_server.http.post("/api/v1/rename", json={"old": old, "new": new}).raise_for_status()
    assert "all 26 rolls follow" in fivedice("verify", game.id).stdout
    assert len(own_server.when_ready(f"{game.path}/review").json()["players"]) == 2
    file = own_server.http.get("/api/v1/export?format=json").content
    assert json.loads(file)["version"] == 3
    assert server.http.post("/api/v1/imports?name=games.json", content=file).json()["games"] == 1
    assert server.game_at(game.id).view["players"] == game.view["players"]


def test_records_fall_under_the_same_rules_and_guests_are_not_told_the_former_ones(own_lan_server):
    first = own_lan_server.game("Ann", "Bo")
    fill_cards(first, [20, 10])
    other_rules = own_lan_server.game("Ann", "Bo", rules="yahtzee:upper_bonus=50")
    fill_cards(other_rules, [29, 28])
    assert broken_records(first) == broken_records(other_rules) == []

    second = rematch(first, "Ann", "Bo", "Cy")
    guest = second.guest()
    fill_cards(second, [25, 12, 11])
    assert broken_records(second) == [
        "25 is a house record for Ann! It was 20, by Ann.",
        "A win by 13 is a house record for Ann! It was 10, by Ann.",
        "12 is a personal best for Bo! It was 10.",
    ]
    assert broken_records(guest) == [
        record.partition(" It was")[0] for record in broken_records(second)
    ]
    second.move("correct", seat=0, box="chance", points=20)
    assert broken_records(second) == ["12 is a personal best for Bo! It was 10."]
    assert broken_records(first) == []


def test_a_rematch_seats_the_last_table_even_if_an_earlier_game_is_open_again(server):
    games = [server.game("Ann", "Bob")]
    for names in (["Ann", "Bob"], ["Ann", "Cy"]):
        games[-1].play_out()
        body = {"players": [{"name": name} for name in names]}
        games.append(
            server.game_at(server.http.post(f"{games[-1].path}/rematch", json=body).json()["id"])
        )
    games[-1].play_out()
    games[1].move("undo", seat=0)
    view = server.http.post(f"{games[0].path}/rematch").json()
    assert [player["name"] for player in view["players"]] == ["Ann", "Cy"]
