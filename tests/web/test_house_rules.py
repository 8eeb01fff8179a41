"""House rules through the server: their names, their tables, and the record book."""

import pytest

from fivedice.records.exchange.exporting import FORMATS
from tests.support.server import FORKED, Server, refusal

RULES = "yahtzee:full_house=30,yahtzee_bonus=10"
CARD = "1s,2s,3s,4s,5s,6s,3K,4K,FH,SS,LS,Yahtzee,Chance,Yahtzee bonus"
SHEET = f"Player,{CARD}\nAnn,3,6,9,12,15,18,20,22,30,30,40,50,21,10".encode()


def name(server, rules, called, **more):
    return server.http.post("/api/v1/house-rules", json={"rules": rules, "name": called, **more})


def offered(server):
    listed = server.http.get("/api/v1/house-rules").json()["house_rules"]
    return {each["id"]: each["name"] for each in listed}


def test_a_name_stays_with_the_rules_that_were_played(own_server):
    assert name(own_server, "yahtzee:upper_bonus=50", "Ours").json()["changes"] == {
        "upper_bonus": 50
    }
    name(own_server, RULES, "ours", replace=True)
    assert offered(own_server) == {RULES: "ours"}
    own_server.http.post("/api/v1/imports", params={"rules": RULES}, content=SHEET)
    assert refusal(name(own_server, "yahtzee:upper_bonus=35", "Same")) == (422, "unknown_rules")
    assert refusal(name(own_server, RULES, " ")) == (422, "empty_name")
    name(own_server, RULES, "<Gran's>", replace=True)
    own_server.http.delete(f"/api/v1/house-rules/{RULES}")
    assert offered(own_server) == {}
    assert "&lt;Gran&#39;s&gt;" in own_server.http.get("/history").text


@pytest.mark.parametrize("played", [False, True])
@pytest.mark.parametrize(("rules", "called"), [(RULES, "New"), ("yahtzee:upper_bonus=50", "OURS")])
def test_known_rules_are_replaced_or_renamed_only_when_asked(own_server, played, rules, called):
    for _ in range(2):
        assert name(own_server, RULES, "Ours").is_success
    if played:
        own_server.http.post("/api/v1/imports", params={"rules": RULES}, content=SHEET)
    assert refusal(name(own_server, rules, called)) == (409, "house_rules_exist")
    assert offered(own_server) == {RULES: "Ours"}
    assert name(own_server, rules, called, replace=True).is_success
    assert offered(own_server) == {rules: called}
    games = own_server.http.get("/api/v1/games").json()["games"]
    assert [game["rules"] for game in games] == [RULES] * played
    assert "OURS" not in own_server.http.get("/history").text.partition('class="game ')[2]


def test_an_import_gives_no_name_to_two_sets_of_rules(own_server, tmp_path_factory):
    name(own_server, RULES, "Ours")
    own_server.http.post("/api/v1/imports", params={"rules": RULES}, content=SHEET)
    with Server(tmp_path_factory.mktemp("other"), FORKED) as other:
        name(other, "yahtzee:upper_bonus=50", "Ours")
        content = own_server.http.get("/api/v1/export?format=json").content
        assert other.http.post("/api/v1/imports", content=content).json()["games"] == 1
        assert [*offered(other).values()].count("Ours") == 1


def test_every_export_brings_the_rules_back(own_server, tmp_path_factory):
    name(own_server, RULES, "Ours")
    own_server.http.post("/api/v1/imports", params={"rules": RULES}, content=SHEET)
    with Server(tmp_path_factory.mktemp("other"), FORKED) as other:
        for form in FORMATS:
            content = own_server.http.get(f"/api/v1/export?format={form}").content
            (game,) = other.http.post("/api/v1/imports?dry_run=true", content=content).json()[
                "preview"
            ]
            assert (game["rules"], game["players"][0]["total"]) == (RULES, 321)
        other.http.post("/api/v1/imports", content=content)
        assert offered(other) == {RULES: "Ours"}
        found = other.http.get("/api/v1/stats?rules=yahtzee:yahtzee_bonus=10,full_house=30").json()
        assert (found["rules"], found["players"][0]["average"]) == (RULES, 321)


@pytest.mark.usefixtures("solver")
def test_only_the_house_and_its_guests_have_house_rules_solved(own_lan_server):
    server, rules = own_lan_server, "yacht:yacht=60"
    name(server, rules, "Our secret")
    game = server.game("Ann", "Bo", rules=rules)
    guest, stranger = game.guest(1).http, server.client()
    advice = "/api/v1/advice?dice=11111&rolls_left=0&rules="
    pages = ["/api/v1/odds?rules=", "/api/v1/aims?rules=", "/api/v1/puzzle?rules=", "/rules/"]
    for page in (advice, *pages, "/print?card=beginner&rules="):
        assert stranger.get(page + rules).status_code == 401, page
        assert guest.get(f"{page}yacht:yacht=61").status_code == 403, page
    assert stranger.get(f"/api/v1/score?dice=11111&rules={rules}").json()["choices"]["yacht"] == 60
    assert "Our secret" not in stranger.get("/print").text
    assert server.when_ready(advice + rules).json() == guest.get(advice + rules).json()
