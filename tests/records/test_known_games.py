"""Known games are told from new ones by evidence."""

import random

import pytest

from fivedice.records.exchange.settings import Settings
from tests.support.sheets import as_csv
from tests.support.whole import import_file


def bring(database, rows, **settings):
    return import_file(database, "", as_csv(rows), Settings(**settings))


def solo_totals(seed):
    chance = random.Random(seed)
    return [[max(80, round(chance.gauss(230, 45)))] for _ in range(100)]


def test_two_sheets_of_solo_totals_are_all_kept_and_each_is_known_again(database):
    first, second = solo_totals(1), solo_totals(2)
    assert [bring(database, [["Ann"], *rows]).games for rows in (first, second)] == [100, 100]
    again = bring(database, [["Ann"], *first[:50], [99], *first[50:], [333]])
    assert (again.ready, again.games, again.duplicates) == (True, 2, 100)


def test_a_sheet_in_another_order_is_known(database):
    bring(database, [["Ann"], *solo_totals(1)])
    shuffled = random.Random(1).sample(solo_totals(1), 100)
    assert bring(database, [["Ann"], *shuffled]).duplicates == 100


def test_a_lone_match_is_a_question_and_another_game_is_none(database):
    rows = [["Date", "Ann"], ["2025-03-14", 200]]
    bring(database, rows, rules="yatzy")
    assert bring(database, rows).games == 1
    (question,) = bring(database, rows).problems
    assert [answer.value for answer in question.answers] == ["known=drop", "known=keep"]
    assert bring(database, rows, odd={"known": "drop"}).duplicates == 1
    assert bring(database, rows, odd={"known": "keep"}).games == 1


def test_a_game_that_was_corrected_since_its_export_is_not_doubled(own_server):
    (game := own_server.game("Ann", "Bo")).play_out()
    sheet = own_server.http.get("/api/v1/export?format=csv").content
    game.move("correct", seat=0, box="chance", points=22)
    report = own_server.http.post("/api/v1/imports", content=sheet).json()
    assert (report["ready"], report["games"], report["duplicates"]) == (True, 0, 1)


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_any_name_survives_an_export(own_server, form):
    names = ["Rami", "Uno", "Wizard", "14 March 2025", "3 Jan", "Total", "ditto", '"', "12", "Ones"]
    http = own_server.http
    for table in (names, names[:3], names[3:5]):
        players = [{"name": name, "total": 200 + n} for n, name in enumerate(table)]
        http.post("/api/v1/results", json={"players": players}).raise_for_status()
    sheet, before = http.get(f"/api/v1/export?format={form}").content, http.get("/api/v1/games")
    for game in before.json()["games"]:
        http.delete(f"/api/v1/games/{game['id']}")
    assert http.post("/api/v1/imports", content=sheet).json()["problems"] == []
    after = http.get("/api/v1/games").json()["games"]
    assert sorted(str(g["players"]) for g in after) == sorted(
        str(g["players"]) for g in before.json()["games"]
    )


def test_a_few_games_carried_over_make_no_other_match_a_duplicate(database):
    first = solo_totals(1)
    bring(database, [["Ann"], *first])
    report = bring(database, [["Ann"], *first[-5:], *solo_totals(2)[:60]])
    assert (report.games, report.duplicates) == (60, 5)


def test_a_known_sheet_that_has_gained_its_dates_is_a_question(database):
    rows = [[200 + 7 * n % 50, 240 - 11 * n % 60] for n in range(8)]
    bring(database, [["Ann", "Bo"], *rows])
    dated = [[f"2025-03-{14 + n}", *row] for n, row in enumerate(rows)]
    report = bring(database, [["Date", "Ann", "Bo"], *dated])
    assert (report.games, {problem.code for problem in report.problems}) == (0, {"known"})
