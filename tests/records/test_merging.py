"""A backup is the whole record book, and two books merge in any order and any number of times."""

import json
import random
import re
from collections import Counter
from contextlib import ExitStack

import pytest

from fivedice import Cup
from tests.support.releases import RELEASES
from tests.support.server import FORKED, Server, refusal
from tests.support.waiting import wait_until

SHEET = "Date,Ann,Bo\n2024-03-01,200,180\n2024-03-02,150,240\n"


@pytest.fixture
def books(tmp_path):
    with ExitStack() as running:
        for name in "ab":
            (tmp_path / name).mkdir()
        yield [running.enter_context(Server(tmp_path / name, FORKED)) for name in "ab"]


def post(book, path, **body):
    answer = book.http.post(f"/api/v1{path}", json=body)
    assert answer.is_success, answer.text
    return answer.json()


def backup(book, query="unfinished=true"):
    return book.http.get(f"/api/v1/export?{query}").content


def bring(book, content, query=""):
    return book.http.post(f"/api/v1/imports?{query}", content=content).json()


def games_in(book):
    return json.loads(backup(book))["games"]


def names_in(book):
    return sorted({player["name"] for game in games_in(book) for player in game["players"]})


def played(book, *names, **settings):
    game = book.game(*names, **settings)
    game.enter(0, "chance", 20) if game.view["dice"] == "real" else game.move("roll")
    game.play_out()
    return game


def rematch(book, game):
    (
        again := book.game_at(post(book, f"{game.path.removeprefix('/api/v1')}/rematch")["id"])
    ).play_out()
    return again


def is_reviewed(book):
    waiting = "SELECT id FROM games WHERE dice = 'virtual' AND status = 'finished' AND NOT reviewed"
    return not book.sql(waiting)


def random_history(book, chance):
    people = ["Ann", "Bo", "bo", "Zoë"]
    bring(book, SHEET)
    for rules, name in {"yahtzee:upper_bonus=50": "Gran", "yahtzee:full_house=30": "Ours"}.items():
        post(book, "/house-rules", rules=rules, name=name)
    played(book, "Ann", "Bo", rules="yahtzee:full_house=30")
    book.http.delete("/api/v1/house-rules/yahtzee:full_house=30")
    for _ in range(5):
        table = [chance.choice(people[:3]), "Cy"][: chance.randint(1, 2)]
        game = played(book, *table, dice=chance.choice(["real", "virtual"]))
        if chance.random() < 0.6:
            rematch(book, game)
        post(
            book,
            "/results",
            players=[{"name": "Zoë", "total": chance.randint(100, 300)}],
            duplicate=True,
        )
    played(book, "Ann", dice="virtual")
    book.game_at(
        post(book, "/games", players=[{"name": "Ann"}], daily="2026-01-05")["id"]
    ).play_out()
    bring(book, SHEET.replace("240", "242"), "changed=update")
    post(book, "/rename", old="Bo", new="Robert")
    played(book, "Bo", "Robert")
    book.game("Ann", "Cy", dice="virtual").move("roll")
    wait_until(lambda: is_reviewed(book))
    for number in range(3):
        own = book.when_ready("/api/v1/practice?player=Ann").json()["own"]
        post(book, "/practice", id=f"a{number}", player="Ann", own=own, right=chance.random() < 0.5)


def everything_shown(book):
    """But for what counts changes or rows in one database."""
    wait_until(lambda: is_reviewed(book))
    paths = ["/", "/new", "/stats", "/history", "/records", "/add", "/daily?day=2026-01-05"]
    paths += [f"/stats?player={name}" for name in names_in(book)]
    routes = ["games", "stats", "records", "house-rules", "practice?player=Ann"]
    routes += ["daily/2026-01-05", "export?unfinished=true", "export?format=csv"]
    for game in games_in(book):
        paths += [f"/history/{game['id']}"] * (game["status"] != "playing")
        if game["dice"] != "sheet":
            paths += [f"/games/{game['id']}/series"]
            routes += [f"games/{game['id']}", f"games/{game['id']}/evening"]
    book.when_ready("/api/v1/aims")
    answers = {p: book.when_ready(p) for p in [*paths, *(f"/api/v1/{r}" for r in routes)]}
    assert [path for path, answer in answers.items() if not answer.is_success] == []
    return {path: re.sub(r'"(revision|own)":\d+', "", a.text) for path, a in answers.items()}


@pytest.mark.parametrize("seed", [1, 2])
def test_a_restored_book_cannot_be_told_from_the_original(books, seed):
    original, empty = books
    random_history(original, random.Random(seed))
    assert bring(empty, backup(original))["ready"]
    before, after = everything_shown(original), everything_shown(empty)
    for path, shown in before.items():
        assert re.split("[,\n]", after[path]) == re.split("[,\n]", shown), path
    again = bring(original, backup(empty))
    assert (again["games"], again["updated"], again["notes"]) == (0, 0, [])
    assert backup(original) == backup(empty)


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_a_database_gives_its_record_book_and_no_key(own_lan_server, release):
    book, then = own_lan_server, json.loads((release / "answers.json").read_text())
    assert bring(book, (release / "games.backup").read_bytes())["ready"]
    stored = {game["id"] for game in json.loads(backup(book, ""))["games"]}
    exported = json.loads((release / "export.json").read_text("utf-8"))["games"]
    assert stored >= {game["id"] for game in exported}
    assert not book.game_at(then["unfinished"]).view["finished"]
    assert book.sql("SELECT key FROM members UNION SELECT holder FROM passes") == []
    assert book.client(then["house_key"]).get("/api/v1/stats").status_code == 401
    cut_off = (release / "games.backup").read_bytes()[:9000]
    assert refusal(book.http.post("/api/v1/imports", content=cut_off)) == (422, "bad_file")


@pytest.mark.parametrize("first", [0, 1])
def test_the_later_of_two_renamings_wins_on_both_sides(books, first):
    phone, server = books
    played(phone, "Ann", "Bo")
    bring(server, backup(phone))
    played(server, "Bo", "Cy")
    post(phone, "/rename", old="Bo", new="Robert")
    post(server, "/rename", old="Ann", new="Annie")
    post(phone, "/rename", old="Ann", new="Anna")
    for to in (first, 1 - first, first):
        assert bring(books[to], backup(books[1 - to]))["ready"]
    assert names_in(phone) == names_in(server) == ["Anna", "Cy", "Robert"]
    assert backup(phone) == backup(server)


def test_a_name_that_passed_to_someone_else_merges_nobody(books):
    here, there = books
    played(here, "Bo")
    bring(there, backup(here))
    post(here, "/rename", old="Bo", new="Robert")
    older = backup(here)
    played(here, "Bo")
    bring(there, backup(here))
    assert names_in(there) == ["Bo", "Robert"]
    post(here, "/rename", old="Bo", new="Bobby")
    for book, file in ((here, older), (there, backup(here)), (there, older)):
        bring(book, file)
        assert names_in(book) == ["Bobby", "Robert"]


def test_an_older_backup_is_no_conflict(own_server):
    game = played(own_server, "Ann", "Bo")
    older = backup(own_server)
    game.move("correct", seat=0, box="chance", points=21)
    report = bring(own_server, older)
    assert (report["ready"], report["duplicates"], report["notes"]) == (True, 1, [])
    assert game.cards()[0, "chance"] == 21


@pytest.mark.parametrize("came_by", ["backup", "the same sheet"])
def test_a_corrected_sheet_game_replaces_its_earlier_self(books, came_by):
    here, there = books
    bring(here, SHEET)
    bring(there, backup(here) if came_by == "backup" else SHEET)
    bring(here, SHEET.replace("240", "242"), "changed=update")
    assert bring(here, backup(there))["duplicates"] == 2
    assert bring(there, backup(here))["updated"] == 1
    for book in books:
        assert [game["players"][1]["total"] for game in games_in(book)] == [180, 242]


def test_a_game_from_excel_gains_its_moves_and_its_evening(books):
    here, there = books
    again = rematch(here, played(here, "Ann", "Bo", dice="virtual"))
    first = bring(there, backup(here, "format=xlsx"))
    report = bring(there, backup(here))
    assert (first["games"], report["games"], report["updated"]) == (2, 0, 2)
    assert games_in(there) == games_in(here)
    assert there.game_at(again.id).view["series"]["games"] == 2


def test_a_filtered_export_keeps_its_series_and_the_rest_can_follow(books):
    here, there = books
    games = [played(here, "Ann", "Bo")]
    games += [rematch(here, rematch(here, games[0]))]
    for game in games:
        bring(there, backup(here, f"game={game.id}"))
    bring(there, backup(here, "player=Ann"))
    assert there.game_at(games[0].id).view["series"] == games[0].view["series"]


def test_games_that_were_deleted_here_are_named_and_can_stay_away(own_server):
    game, _ = played(own_server, "Ann"), played(own_server, "Bo")
    older = backup(own_server)
    own_server.http.delete(game.path)
    report = bring(own_server, older, "dry_run=true")
    assert (report["games"], report["deleted_here"]) == (1, 1)
    assert bring(own_server, older, "without_deleted=true")["games"] == 0
    assert bring(own_server, older)["games"] == 1


@pytest.mark.parametrize("seed", ["daily:2026-01-05", "another"])
def test_dice_that_do_not_follow_from_their_seed_are_refused(books, seed):
    here, there = books
    played(here, "Ann", dice="virtual", coach="off")
    file = json.loads(backup(here))
    file["games"][0] |= {"seed": seed, "seed_hash": Cup(seed).seed_hash}
    (problem,) = bring(there, json.dumps(file))["problems"]
    assert "do not follow from its seed" in problem["message"]
    assert games_in(there) == []


def test_a_renamed_player_keeps_the_new_name_in_games_that_are_added(own_server):
    played(own_server, "Ann", "Bo")
    post(own_server, "/rename", old="Bo", new="Robert")
    post(own_server, "/results", players=[{"name": "robert", "total": 200}])
    bring(own_server, SHEET.replace("Bo", "Robert"))
    assert names_in(own_server) == ["Ann", "Robert"]


def games_by_name(book):
    return Counter(player["name"] for game in games_in(book) for player in game["players"])


@pytest.mark.parametrize("newcomer", ["Bo", "Bobby"])
@pytest.mark.parametrize("first", [0, 1])
def test_a_common_game_says_whose_an_old_name_is(books, first, newcomer):
    here, there = books
    played(here, "Bo")
    bring(there, backup(here))
    played(there, "Bo", "Cy")
    post(here, "/rename", old="Bo", new="Robert")
    played(here, "Bo", "Di")
    if newcomer != "Bo":
        post(here, "/rename", old="Bo", new=newcomer)
    for to in (first, 1 - first, first):
        bring(books[to], backup(books[1 - to]))
    for book in books:
        assert games_by_name(book) == {"Robert": 2, newcomer: 1, "Cy": 1, "Di": 1}


def test_a_name_that_was_given_up_and_taken_travels_in_one_import(books):
    here, there = books
    played(here, "Bo", "Cy")
    bring(there, backup(here))
    for old, new in [("Bo", "Robert"), ("Cy", "Bo"), ("Robert", "Rob")]:
        post(here, "/rename", old=old, new=new)
    bring(there, backup(here))
    assert games_in(there) == games_in(here)


def test_a_sheet_game_that_each_book_read_differently_is_a_question(books):
    here, there = books
    bring(here, SHEET)
    bring(there, SHEET.replace("240", "242"))
    assert [problem["code"] for problem in bring(here, backup(there))["problems"]] == ["changed"]
    assert bring(here, backup(there), "changed=update")["updated"] == 1
    assert [game["players"][1]["total"] for game in games_in(here)] == [180, 242]


def test_two_players_who_swapped_names_do_so_in_the_other_book(books):
    here, there = books
    played(here, "Ann", "Bo")
    played(here, "Ann")
    bring(there, backup(here))
    older = backup(there)
    for old, new in [("Ann", "X"), ("Bo", "Ann"), ("X", "Bo")]:
        post(here, "/rename", old=old, new=new)
    for book, file in ((there, backup(here)), (here, older), (there, backup(here))):
        bring(book, file)
        assert games_by_name(book) == {"Bo": 2, "Ann": 1}
    assert backup(there) == backup(here)


def test_a_new_phone_knows_which_games_the_old_one_deleted(books):
    here, there = books
    game, _ = played(here, "Ann"), played(here, "Bo")
    older = backup(here)
    here.http.delete(game.path)
    bring(there, backup(here))
    assert bring(there, older, "dry_run=true")["deleted_here"] == 1
