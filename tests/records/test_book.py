"""Imports, exports, duplicates, renaming and statistics on a real database."""

import io
import json
from dataclasses import replace
from functools import partial

import openpyxl
import pytest

from fivedice import Cup, Game, Player
from fivedice.app.application import App
from fivedice.app.background.runner import Runner
from fivedice.coach import review
from fivedice.host.access_control import AccessControl
from fivedice.host.actions import Throw
from fivedice.host.host import Host
from fivedice.records.exchange.exporting import FORMATS
from fivedice.records.exchange.settings import Settings
from fivedice.records.figures.house_records import house_records
from fivedice.records.figures.paging import page_of
from fivedice.records.figures.statistics import narrowed, sign_test, statistics
from fivedice.rules import RULE_SETS
from fivedice.rules.play.facts import Abandoned, Corrected, Entered, Hinted, Left, Scored
from fivedice.store import luck
from fivedice.store.history import Selection, read_games, with_log
from fivedice.store.imports import end_import, list_imports
from fivedice.store.renaming import rename_player
from tests.support.cases import ORDINARY_CARD, refused
from tests.support.sheets import LAYOUTS, as_csv, big_sheet, export_bytes, sample
from tests.support.whole import add_games, begin_import, import_file, read_file, take_back

CARDS = sample("row-per-card")


def bring(database, content, dry_run=False, **settings):
    content = as_csv(content) if isinstance(content, list) else content
    return import_file(database, "sheet.csv", content, Settings(**settings), dry_run)


def book(database, **selection):
    with database.snapshot() as sql:
        return [with_log(sql, game) for game in read_games(sql, Selection(**selection))]


def figures(database, **selection):
    with database.snapshot() as sql:
        return statistics(sql, Selection(**selection))[0]


def play_virtual(host, *names, hint=False):
    saved = host.start(Game.start(names), Cup(5))
    while not saved.game.finished:
        saved = host.move(saved.id, Throw(), saved.game.version)
        if hint and saved.game.version == 1:
            saved = host.move(saved.id, Hinted(0), 1)
        saved = host.move(saved.id, Scored(next(iter(saved.game.choices))), saved.game.version)
    return saved


def test_last_months_sheet_with_one_more_game_adds_one_game(database):
    assert bring(database, CARDS[:3], dry_run=True).games == 1
    assert book(database) == []
    bring(database, CARDS[:3])
    report = bring(database, CARDS)
    assert (report.games, report.duplicates, report.players) == (1, 1, {"Ann": 1, "Zoë": 1})
    assert len(list_imports(database)) == 2

    assert take_back(database, report.id) == 1
    assert [game.day for game in book(database)] == ["2025-03-14"]
    with refused("no_such_import"):
        take_back(database, report.id)


SHEET = "Date,Ann,Bo\n2025-03-14,200,210\n2025-03-15,220,230\n2025-03-15,240,250"


@pytest.mark.parametrize(
    ("wrong", "right"),
    [("220,230", "225,230"), ("200,210", "201,211"), ("03-14", "03-13"), ("240,250", "250,240")],
)
def test_a_corrected_sheet_offers_to_update_its_game(database, other_database, wrong, right):
    def results(database):
        return [(game.day, game.players) for game in book(database)]

    corrected = f"{SHEET.replace(wrong, right)}\n2025-03-15,260,270".encode()
    bring(database, SHEET.encode())
    ids, report = {game.id for game in book(database)}, bring(database, corrected)
    assert (report.ready, [p.code for p in report.problems]) == (False, ["changed"])
    assert (len(book(database)), len(list_imports(database))) == (3, 1)
    assert bring(database, corrected, dry_run=True, changed="add").games == 2

    report = bring(database, corrected, changed="update")
    bring(other_database, corrected)
    assert (report.games, report.updated, report.duplicates) == (1, 1, 2)
    assert results(database) == results(other_database)
    assert ids < {game.id for game in book(database)}
    assert bring(database, corrected).duplicates == 4


def test_another_game_of_the_same_evening_is_no_correction(database):
    bring(database, SHEET.encode())
    assert bring(database, b"Date,Ann,Bo\n2025-03-15,260,270").games == 1
    assert not bring(database, b"Date,Ann,Bo\n2025-03-14,205,210").ready


def test_the_commonest_spelling_wins_and_a_merge_keeps_it(database):
    def names():
        return sorted(player.name for player in figures(database).players)

    bring(database, b"DAD\n190")
    sheet = b"Game,Player,Score\n1,DAD,200\n2,Dad,210\n3,Dad,220\n4,Daddy,250\n5,Dad,235"
    report = bring(database, sheet)
    assert (report.players, names()) == ({"Dad": 4, "Daddy": 1}, ["Dad", "Daddy"])
    rename_player(database, "Daddy", "dad", merge=True)
    assert names() == ["Dad"]
    take_back(database, 1)
    take_back(database, report.id)
    assert (bring(database, sheet).players, names()) == ({"Dad": 5}, ["Dad"])


def test_a_known_game_is_known_in_any_layout(database):
    bring(database, CARDS)
    for layout in LAYOUTS:
        assert (bring(database, sample(layout)).id, len(book(database))) == (None, 2)


def test_two_equal_games_on_a_sheet_are_two_games(database):
    twice = b"Ann,Bo\n200,210\n200,210"
    assert [bring(database, text).games for text in (twice, twice, twice + b"\n200,210")] == [
        2,
        0,
        1,
    ]
    assert bring(database, twice, duplicates=True).games == 2
    assert bring(database, b"Date,Ann,Bo\n2025-01-01,200,210").games == 1


def test_a_problem_stops_the_whole_import_unless_its_game_is_skipped(database):
    rows = [*CARDS[:4], [*CARDS[4][:-1], "999"]]
    assert (bring(database, rows).ready, book(database)) == (False, [])
    assert (bring(database, rows, skip=True).troubled, len(book(database))) == (1, 1)


def test_an_import_that_is_cut_off_shows_nothing_and_is_cleared_away(database):
    games = [
        replace(g, id=f"g{n}") for n, g in enumerate(read_file(big_sheet(30), Settings()).games)
    ]
    cut_off = begin_import(database, "cut off")
    add_games(database, cut_off.number, games)
    assert (book(database), list_imports(database), figures(database).players) == ([], [], [])
    bring(database, CARDS)
    with database.reading() as sql:
        assert sql.execute("SELECT count(*) FROM games").fetchone()[0] == 2
    with refused("import_displaced"):
        end_import(database, cut_off)


@pytest.fixture
def full_book(database):
    host = Host(database)
    bring(database, CARDS)
    bring(database, b"Ann,Bo\n200,210", rules="yahtzee-plain")
    play_virtual(host, "=1+1", "'@Bo", "007", "Total", hint=True)
    real = host.start(Game.start(["+Cy", 'D "x", y', Player("Bot", "casual")], "real")).id
    moves = [
        Entered(1, "chance", 20),
        Left(1),
        Left(2),
        *(Entered(0, *box) for box in ORDINARY_CARD.items()),
    ]
    for version, move in enumerate(moves):
        host.move(real, move, version)
    host.move(host.start(Game.start("Ed")).id, Abandoned(), 0)
    host.start(Game.start("Unfinished"), Cup("secret-seed"))
    return database


@pytest.mark.parametrize("form", FORMATS)
def test_an_export_imports_again_to_the_same_results(full_book, other_database, form):
    def results(database):
        return [(g.day, g.rules, g.players) for g in book(database, statuses=("finished",))]

    content = export_bytes(full_book, Selection(), form)
    assert bring(other_database, content).ready
    assert results(other_database) == results(full_book)
    assert bring(full_book, content).games == 0


def test_json_keeps_every_roll_and_no_secret(full_book, other_database):
    key = AccessControl(Host(full_book), shared=True).house_key()
    content = export_bytes(full_book, Selection(), "json")
    assert b"secret-seed" not in content
    assert key.encode() not in content
    assert all("seed" not in g for g in json.loads(content)["games"] if g["dice"] != "virtual")
    (virtual,) = (g for g in json.loads(content)["games"] if len(g["players"]) == 4)
    assert virtual["moves"][0]["dice"] == [*Cup(5).throw(0, 1, 1)]
    bring(other_database, content)
    assert export_bytes(other_database, Selection(), "json") == content


def test_json_whose_moves_do_not_fit_is_refused(full_book, other_database):
    document = json.loads(export_bytes(full_book, Selection(player="007"), "json"))
    del document["games"][0]["moves"][-1]
    (problem,) = bring(other_database, json.dumps(document).encode()).problems
    assert (problem.where, problem.code) == ("Game 1", "damaged_game")


def test_names_never_become_formulas(full_book):
    assert b",'=1+1," in export_bytes(full_book, Selection(), "csv")
    sheet = openpyxl.load_workbook(io.BytesIO(export_bytes(full_book, Selection(), "xlsx"))).active
    assert {cell.data_type for cell in sheet["C"]} == {"s"}
    assert {"=1+1", "007"} <= {cell.value for cell in sheet["C"]}


def test_a_players_figures(database):
    bring(database, CARDS)
    bring(database, b"Date,ann ,Zo\xc3\xab\n2025-04-01,300,300\n2025-04-02,193,")
    bring(database, b"Ann\n350", rules="yahtzee-plain")
    found = figures(database, player="ANN")
    (ann,) = found.players
    assert (found.rules, found.rule_sets) == ("yahtzee", ["yahtzee", "yahtzee-plain"])
    assert (ann.name, ann.games, ann.contests, ann.wins, ann.average, ann.best) == (
        "Ann",
        4,
        3,
        2,
        250,
        300,
    )
    assert (ann.bonus_rate, ann.yahtzee_rate, ann.boxes["fives"], ann.luck) == (1, 0, 17.5, None)
    assert ann.totals == [261, 246, 300, 193]
    assert ann.histogram == {175: 1, 200: 0, 225: 1, 250: 1, 275: 0, 300: 1}
    (zoe,) = ann.rivals
    assert (zoe.wins, zoe.losses, zoe.ties, zoe.lead, zoe.more_than_chance) == (
        1,
        1,
        1,
        -46,
        False,
    )
    assert figures(database, rules="yahtzee-plain").players[0].average == 350
    assert figures(database, since="2025-03-15", until="2025-03-15").players[0].average == 395
    assert figures(database, player="Zoë").players[0].yahtzee_rate == 0.5
    with refused("no_such_player"):
        figures(database, player="Nobody")


def test_the_sign_test():
    assert [sign_test(*score) for score in [(0, 0), (5, 0), (1, 9), (5000, 5000)]] == pytest.approx(
        [1, 2 / 32, 22 / 1024, 1]
    )


def test_bots_and_hints_can_be_left_out_and_luck_is_the_reviews(full_book, solver):
    def names(**selection):
        return {player.name for player in figures(full_book, **selection).players}

    assert (names() - names(bots=False), names() - names(hints=False)) == (
        {"+Cy"},
        {"=1+1", "'@Bo", "007", "Total"},
    )
    (game_id,) = luck.games_to_review(full_book)
    App(full_book, Runner()).records.review_games_now(print)
    reviewed = review(solver, Host(full_book).load(game_id).game)[2]
    (own,) = figures(full_book, player="007").players
    assert (own.luck, own.lost, luck.games_to_review(full_book)) == (
        reviewed.luck,
        reviewed.lost,
        [],
    )


def test_house_records(database):
    bring(database, CARDS)
    bring(database, b"Date,Ann,Zo\xc3\xab\n2025-04-01,300,301")
    with database.snapshot() as sql:
        records = house_records(sql, narrowed(sql, Selection())[1])
    assert {record.id: (record.feats[0].name, record.feats[0].value) for record in records} == {
        "highest": ("Zoë", 395),
        "margin": ("Zoë", 149),
        "streak": ("Zoë", 2),
        "yahtzees": ("Zoë", 2),
        "upper": ("Zoë", 74),
        "losing": ("Ann", 300),
        "lowest": ("Ann", 246),
    }


def test_history_is_paged_latest_first(database):
    bring(database, big_sheet(45))
    with database.snapshot() as sql:
        pages = [page_of(sql, Selection(), page, 20) for page in (1, 2, 3, 4)]
    assert [(len(page.games), page.pages) for page in pages] == [(20, 3), (20, 3), (5, 3), (0, 3)]
    assert [game for page in pages for game in page.games] == book(database)[::-1]


def test_renaming_and_merging(database):
    host = Host(database)
    live = play_virtual(host, "Annie")
    bring(database, CARDS)
    with refused("name_taken"):
        rename_player(database, "Ann", "Annie")
    with refused("duplicate_name", "played each other"):
        rename_player(database, "Ann", "zoë", merge=True)
    assert rename_player(database, "ann", "Annie", merge=True) == 2
    assert rename_player(database, "Annie", "Anne") == 3
    assert host.load(live.id).game.seats[0].name == "Anne"

    report = bring(database, [*CARDS, ["3", "2025-05-01", *CARDS[1][2:]]])
    assert (report.duplicates, report.players) == (2, {"Anne": 1})
    assert report.notes == ["Ann is read as Anne, as that player is now called."]


def test_a_sheet_is_known_again_after_its_names_have_changed_hands(database):
    bring(database, CARDS)
    rename_player(database, "Ann", "Ann B")
    rename_player(database, "Zoë", "Ann")
    assert bring(database, CARDS).games == 0
    for number in (1, 2):
        take_back(database, number)
    assert bring(database, CARDS).players == {"Ann": 2, "Zoë": 2}


def test_a_game_imported_afresh_forgets_what_was_done_to_it(full_book, other_database):
    content, host = export_bytes(full_book, Selection(player="+Cy"), "json"), Host(other_database)
    bring(other_database, content)
    (game,) = book(other_database)
    host.move(game.id, Corrected(0, "chance", points=5), len(game.log.moves))
    assert host.load(game.id).game.seats[0].card.total == 249
    assert bring(other_database, content).duplicates == 1
    host.delete(game.id)
    bring(other_database, content)
    assert host.load(game.id).game.seats[0].card.total == 266


def test_an_equal_game_with_another_id_is_new(database, other_database):
    bring(database, b"Ann\n200\n200")
    bring(other_database, export_bytes(database, Selection(game=book(database)[1].id), "json"))
    assert bring(other_database, export_bytes(database, Selection(), "json")).games == 1


def test_a_long_lead_is_more_than_chance_and_one_days_games_keep_their_order(database):
    bring(database, ("Ann,Bo\n" + "".join(f"{300 + n},200\n" for n in range(6))).encode())
    assert figures(database, player="Bo").players[0].rivals[0].more_than_chance
    with database.snapshot() as sql:
        assert page_of(sql, Selection(), 1, 1).games[0].players[0].total == 305


@pytest.mark.parametrize("form", ["csv", "json"])
def test_the_three_games_share_an_export_and_are_told_by_their_boxes(
    database, other_database, form
):
    for rules in ("yahtzee", "yatzy", "yacht"):
        boxes = RULE_SETS[rules].boxes
        rows = [["", "Ann"], *([box.name, box.points(box.example)] for box in boxes)]
        assert bring(database, rows).rules == [rules]
    bring(other_database, export_bytes(database, Selection(), form))
    assert [(g.rules, g.players) for g in book(other_database)] == [
        (g.rules, g.players) for g in book(database)
    ]


def test_a_game_that_is_left_out_is_not_overwritten_by_a_newer_one(database):
    bring(database, SHEET.encode())
    longer = f"{SHEET}\n2025-03-15,180,190".encode()
    assert not bring(database, longer, leave_out=("b4",)).ready
    report = bring(database, longer, leave_out=("B4",), changed="update")
    assert (report.games, report.updated, len(book(database))) == (1, 0, 4)


def test_a_corrected_total_leaves_the_other_players_boxes(database):
    bring(database, CARDS[:3])
    assert bring(database, "Date,Ann,Zoë\n2025-03-14,261,251".encode(), changed="update").updated
    assert [(p.total, bool(p.points)) for p in book(database)[0].players] == [
        (261, True),
        (251, False),
    ]


def test_a_retry_that_is_cut_off_leaves_its_first_try(database, monkeypatch):
    attempt = partial(import_file, database, "", SHEET.encode(), Settings(), request_id="a")
    assert (attempt().games, attempt().games, len(list_imports(database))) == (3, 3, 1)
    monkeypatch.delattr("fivedice.records.exchange.importing.add_games")
    with pytest.raises(NameError):
        attempt()
    assert len(book(database)) == 3
