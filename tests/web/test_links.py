"""Games and challenges that go from one record book to another in a link."""

from contextlib import ExitStack
from dataclasses import replace
from random import Random

import pytest

from fivedice.records.game_links.writing import Outgoing, codes_for
from tests.support.games import played_on
from tests.support.qr_codes import scanned
from tests.support.random_games import random_game
from tests.support.server import FORKED, Server, refusal
from tests.support.waiting import wait_until


@pytest.fixture
def books(tmp_path):
    with ExitStack() as running:
        for name in "ab":
            (tmp_path / name).mkdir()
        yield [running.enter_context(Server(tmp_path / name, FORKED)) for name in "ab"]


def link_to(game, query=""):
    return game.http.get(f"{game.path}/link?{query}").json()["link"]


def receive(book, link, **more):
    answer = book.http.post("/api/v1/links", json={"link": link, **more})
    assert answer.is_success, answer.text
    return answer.json()


def counts(report):
    return report["added"], report["duplicates"], report["updated"]


def answer(book, link, name, **more):
    start = {"players": [{"name": name}], "challenge": link, **more}
    return book.game_at(book.http.post("/api/v1/games", json=start).json()["id"])


def games_in(book):
    return book.http.get("/api/v1/export?unfinished=true").json()["games"]


def totals_in(book):
    return [{player["name"]: player["total"] for player in g["players"]} for g in games_in(book)]


def real_game(book, *names, chance=20):
    (game := book.game(*names)).enter(0, "chance", chance)
    game.play_out()
    return game


def rematch(game):
    (again := game.server.game_at(game.http.post(f"{game.path}/rematch").json()["id"])).play_out()
    return again


def test_a_challenge_has_the_same_dice_and_shows_no_turn_early(books, solver):
    here, there = books
    sent = played_on(here, solver, {"Ann": "perfect"}, "ab" * 32)
    turns = [(e["box"], e["points"]) for e in sent.view["players"][0]["entries"]]
    game = answer(there, link_to(sent), "Bo")
    assert (game.view["coach"], game.view["can_add"]) == ("off", False)
    assert refusal(game.post("add", name="Cy")) == (422, "player_count")
    rolls = sent.http.get(f"{sent.path}/rolls").json()["rolls"]
    first_rolls = [roll["dice"] for roll in rolls if roll["roll"] == 1]
    for done, dice in enumerate(first_rolls):
        view = game.move("roll")
        assert view["turn"]["dice"] == dice
        assert [(e["box"], e["points"]) for e in view["rival"]["entries"]] == turns[:done]
        assert there.http.get("/api/v1/games").json()["count"] == 0
        game.move("score", box=next(iter(view["turn"]["choices"])))
        assert game.post("undo", seat=0).status_code == 422
    assert answer(there, link_to(sent), "bo").id == game.id

    assert counts(receive(here, f"Look! {link_to(game)} :)")) == (1, 0, 0)
    own, theirs = (game.view["players"][0]["total"], sent.view["players"][0]["total"])
    for book, one in ((here, sent), (there, game)):
        wait_until(lambda b=book, g=one: not b.http.get(f"{g.path}/same-dice").json()["waiting"])
        result = book.http.get(f"{one.path}/same-dice").json()
        places = [(p["name"], p["total"], p["rank"], p["skill_rank"]) for p in result["ranking"]]
        assert places == [("Ann", theirs, 1, 1), ("Bo", own, 2, 2)]
        assert result["ranking"][0]["lost"] == pytest.approx(0, abs=0.01)
        assert f"decided in round {result['deciding_round']}, where Ann" in result["decided"]
        assert (len(result["turns"]), result["answers"]) == (13, sent.id if book is there else None)
        (rival,) = book.http.get("/api/v1/stats?player=Ann").json()["players"][0]["rivals"]
        assert (rival["name"], rival["wins"], rival["lead"]) == ("Bo", 1, theirs - own)


def test_replies_that_come_during_a_game_wait_for_its_end_even_in_a_backup(books, own_server):
    here, there = books
    (sent := here.game("Ann", dice="virtual")).play_out()
    (first := answer(here, link_to(sent), "Cy")).play_out()
    game = answer(there, link_to(first), "Bo")
    game.move("roll")
    assert answer(there, link_to(sent), "Bo").view["rival"]["name"] == "Cy"
    backup = there.http.get("/api/v1/export?unfinished=true").content
    assert own_server.http.post("/api/v1/imports", content=backup).json()["games"] == 1
    own_server.game_at(game.id).play_out()
    assert sorted(name for game in totals_in(own_server) for name in game) == ["Ann", "Bo", "Cy"]


def test_a_housemates_game_is_covered_while_someone_plays_its_dice(own_server):
    (sent := own_server.game("Ann", dice="virtual")).play_out()
    assert answer(own_server, link_to(sent), "Ann").id == sent.id
    game = answer(own_server, link_to(sent), "Bo")
    pages = [f"/games/{sent.id}{rest}" for rest in ("", "/tv", "/review", "/print")]
    for page in (*pages, f"/history/{sent.id}"):
        assert "would spoil" in own_server.http.get(page).text
    game.play_out()
    assert "would spoil" not in own_server.http.get(pages[0]).text


def test_the_daily_share_has_a_link_that_spoils_nothing(books):
    here, there = books
    start = {"players": [{"name": "Ann"}], "daily": "2026-01-05"}
    (sent := here.game_at(here.http.post("/api/v1/games", json=start).json()["id"])).play_out()
    text = here.when_ready(f"{sent.path}/daily").json()["text"]
    assert counts(receive(there, text)) == (1, 0, 0)
    assert "would spoil" in there.http.get(f"/games/{sent.id}").text
    (game := answer(there, text, "Bo")).play_out()
    assert game.view["daily"] == "2026-01-05"
    day = there.http.get("/api/v1/daily/2026-01-05").json()
    assert [each["name"] for each in day["attempts"]] == ["Ann", "Bo"]


def test_a_namesakes_challenge_is_filed_under_another_name(books):
    here, there = books
    (sent := here.game("Alex", dice="virtual")).play_out()
    answer(there, link_to(sent), "Alex", same={"Alex": "Alex M"}).play_out()
    (second := here.game("Alex", dice="virtual")).play_out()
    assert receive(there, link_to(second), dry_run=True)["challenge"]["name"] == "Alex M"
    (doubt,) = receive(there, link_to(real_game(here, "Alex", "Cy")), dry_run=True)["doubts"]
    assert doubt["near"] == ["Alex M", "Alex"]
    assert [[*game] for game in totals_in(there)] == [["Alex M"], ["Alex"]]


def test_an_evening_is_added_once_with_its_rules_and_their_name(books):
    here, there = books
    rules = "yahtzee:full_house=30"
    here.http.post("/api/v1/house-rules", json={"rules": rules, "name": "Gran's"})
    (first := here.game("Ann", "<Bo>", rules=rules)).play_out()
    made = here.http.get(f"{rematch(first).path}/link?series=true").json()
    assert scanned(made["qr"]) == made["link"]
    assert "only on this computer" in made["advice"]
    assert counts(receive(there, made["link"], dry_run=True)) == (2, 0, 0)
    assert there.http.post("/api/v1/links?dry_run=true", json={"link": made["link"]}).is_success
    assert games_in(there) == []
    assert counts(receive(there, link_to(first))) == (1, 0, 0)
    assert counts(receive(there, made["link"])) == (1, 1, 0)
    assert counts(receive(here, made["link"])) == (0, 2, 0)
    assert there.game_at(first.id).view["series"] == first.view["series"]
    assert "Gran&#39;s" in there.http.get("/history").text


def test_the_parts_of_a_long_evening_join_in_any_order(books):
    here, there = books
    game = here.game(*(f"Player {letter * 30}" for letter in "ABCDEFGHIJ"))
    game.play_out()
    for _ in range(5):
        game = rematch(game)
    made = game.http.get(f"{game.path}/link?series=true").json()
    links = [made["link"], *(part["link"] for part in made["more"])]
    assert len(links) > 2
    assert max(map(len, links)) <= 1000
    assert [receive(there, link)["is_part"] for link in links[::2] + links[1::2]][
        :: len(links) - 1
    ] == [True, False]
    assert there.game_at(game.id).view["series"] == game.view["series"]


@pytest.mark.parametrize("route", ["format=csv", "format=json"])
@pytest.mark.parametrize("is_link_first", [True, False])
def test_a_game_that_also_comes_in_a_file_stands_once(books, route, is_link_first):
    here, there = books
    game = real_game(here, "Ann", "Bo")
    game.move("correct", seat=0, box="chance", points=22)
    file = here.http.get(f"/api/v1/export?{route}").content
    steps = [
        lambda: receive(there, link_to(game)),
        lambda: there.http.post("/api/v1/imports", content=file).json()["ready"],
    ]
    assert all(step() for step in (steps if is_link_first else steps[::-1]) * 2)
    assert totals_in(there) == [{"Ann": 22, "Bo": 0}]
    assert there.game_at(game.id).cards() == game.cards()
    back = here.http.post("/api/v1/imports", content=there.http.get("/api/v1/export").content)
    assert (back.json()["ready"], back.json()["duplicates"]) == (True, 1)


def test_a_correction_is_taken_after_asking_and_an_older_link_changes_nothing(books):
    here, there = books
    older = link_to(game := real_game(here, "Ann", "Bo"))
    receive(there, older)
    game.move("correct", seat=0, box="chance", points=22)
    (asked,) = receive(there, link_to(game))["games"]
    assert "Ann’s 22 in Chance" in asked["change"]
    assert totals_in(there) == [{"Ann": 20, "Bo": 0}]
    assert counts(receive(there, link_to(game), update=True)) == (0, 0, 1)
    for book in books:
        assert counts(receive(book, older, update=True)) == (0, 1, 0)
        assert totals_in(book) == [{"Ann": 22, "Bo": 0}]


def test_a_game_without_moves_travels_too(books):
    here, there = books
    past = {"players": [{"name": "Ann", "total": 201}], "date": "2020-02-02"}
    game = here.game_at(here.http.post("/api/v1/results", json=past).json()["id"])
    assert counts(receive(there, link_to(game))) == (1, 0, 0)
    assert [(g["date"], g["origin"]) for g in games_in(there)] == [("2020-02-02", "link")]


def test_who_is_who_is_asked_once(books):
    here, there = books
    real_game(there, "Robert", "Anna", "Zoë")
    first = link_to(real_game(here, "Rob", "Ann", "Zoe", "Cy"))
    doubts = {each["name"]: each["near"] for each in receive(there, first, dry_run=True)["doubts"]}
    assert doubts == {"Rob": ["Robert"], "Ann": ["Anna"], "Zoe": ["Zoë"]}
    receive(there, first, same={"Rob": "Robert", "Zoe": "Zoë"})
    assert receive(there, link_to(real_game(here, "Rob", "Ann", chance=9)))["doubts"] == []
    assert [[*game] for game in totals_in(there)][1:] == [
        ["Robert", "Ann", "Zoë", "Cy"],
        ["Robert", "Ann"],
    ]
    here.http.post("/api/v1/imports", content=there.http.get("/api/v1/export").content)
    assert sum("Rob" in game for game in totals_in(here)) == 2


def test_what_is_no_link_or_cannot_have_one_is_refused(own_server):
    link = link_to(real_game(own_server, "Ann"))
    for text in (link[:-1], link + "x" * 2000, "", "https://example.org/", "#key=abc"):
        assert refusal(own_server.http.post("/api/v1/links", json={"link": text})) == (
            422,
            "bad_link",
        )
    start = {"players": [{"name": "Bo"}], "challenge": link}
    assert refusal(own_server.http.post("/api/v1/games", json=start)) == (422, "bad_link")
    start["players"] *= 2
    assert refusal(own_server.http.post("/api/v1/games", json=start)) == (422, "bad_request")
    (in_play := own_server.game("Ann", dice="virtual")).move("roll")
    for _ in ("in play", "abandoned"):
        assert refusal(in_play.http.get(f"{in_play.path}/link")) == (422, "game_not_over")
        in_play.post("abandon")


def test_on_a_shared_server_only_members_add_and_only_the_owner_corrects(own_lan_server, books):
    house, own_server = own_lan_server, books[0]
    (sent := own_server.game("Ann", dice="virtual")).play_out()
    table = real_game(house, "Cy", "Di")
    challenge = {"players": [{"name": "Bo"}], "challenge": link_to(sent)}
    for outsider, status in ((house.client(), 401), (table.guest().http, 403)):
        assert outsider.post("/api/v1/links", json={"link": link_to(sent)}).status_code == status
        assert outsider.post("/api/v1/games", json=challenge).status_code == status
    assert house.http.get("/api/v1/games").json()["count"] == 1
    member = house.client(house.member("Bo"))
    assert member.post("/api/v1/links", json={"link": link_to(sent)}).json()["added"] == 1
    receive(own_server, link_to(table))
    own_server.game_at(table.id).move("correct", seat=0, box="chance", points=29)
    corrected = {"link": link_to(own_server.game_at(table.id)), "update": True}
    assert refusal(member.post("/api/v1/links", json=corrected)) == (403, "house_only")
    assert house.http.post("/api/v1/links", json=corrected).json()["updated"] == 1


def test_a_sheets_game_that_a_link_corrects_is_asked_about_and_outlasts_its_import(books):
    here, there = books
    game = real_game(here, "Ann", "Bo")
    sheet = here.http.get("/api/v1/export?format=csv").content
    number = there.http.post("/api/v1/imports", content=sheet).json()["id"]
    game.move("correct", seat=0, box="chance", points=22)
    assert [each["standing"] for each in receive(there, link_to(game))["games"]] == ["alike"]
    assert counts(receive(there, link_to(game), update=False, dry_run=True)) == (1, 0, 0)
    receive(there, link_to(game), update=True)
    there.http.delete(f"/api/v1/imports/{number}")
    assert totals_in(there) == [{"Ann": 22, "Bo": 0}]


def test_an_older_link_does_not_undo_a_sheets_correction(books):
    here, there = books
    links = []
    for total in (200, 210):
        sheet = f"Date,Hal,Ida\n2020-01-01,{total},150\n"
        here.http.post("/api/v1/imports?changed=update", content=sheet)
        links.append(link_to(here.game_at(games_in(here)[0]["id"])))
    assert [counts(receive(there, link, update=True)) for link in links * 2] == [
        *[(1, 0, 0), (0, 0, 1)],
        *[(0, 1, 0)] * 2,
    ]


def test_a_members_link_leads_into_nobody_elses_game(own_lan_server):
    house = own_lan_server
    live = house.game("Ann", "Bo", dice="virtual")
    record, game = random_game(Random(1), ["Mo"], "real", "yahtzee")
    evening = [Outgoing(record, game), Outgoing(replace(record, id=live.id), game)]
    (code,) = codes_for(evening, 900)
    member = house.client(house.member("Mo"))
    assert member.post("/api/v1/links", json={"link": f"#game={code}"}).json()["added"] == 1
    assert house.game_at(record.id).view["rematch"] is None


def test_a_guest_sends_only_the_games_that_they_were_in(own_lan_server):
    guest = rematch(real_game(own_lan_server, "Ann", "Bo")).guest()
    assert len(receive(own_lan_server, link_to(guest, "series=true"))["games"]) == 1


def test_losing_a_challenge_is_no_record_and_a_friends_table_is_not_offered_again(books, solver):
    here, there = books
    real_game(there, "Cy", chance=5)
    sent = played_on(here, solver, {"Ann": "perfect"}, "ab" * 32)
    (game := answer(there, link_to(sent), "Bo")).play_out()
    wait_until(lambda: len(games_in(there)) == 3)
    assert 5 < game.view["players"][0]["total"] < sent.view["players"][0]["total"]
    assert game.http.get(f"{game.path}/evening").json()["feats"] == []
    receive(there, link_to(real_game(here, "Di", "Ed")))
    assert there.http.get("/").text.count("Play again") == 1
