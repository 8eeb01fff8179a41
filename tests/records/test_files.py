"""Formats, encodings, and what a file may cost."""

import gzip
import io
import json
import zipfile
from datetime import date

import openpyxl
import pytest
from openpyxl.utils.datetime import MAC_EPOCH

from fivedice.records.exchange import formats, limits
from fivedice.records.exchange.exporting import FORMATS
from fivedice.records.exchange.settings import Settings
from fivedice.store.history import Selection
from tests.support.cases import refused
from tests.support.sheets import SAMPLES, as_csv, as_xlsx, big_sheet, export_bytes, games_in, read
from tests.support.whole import import_file

ROWS = [["Date", "Ann", "Bo"], ["2025-03-14", "261", "250"]]
GAME = ("2025-03-14", {"Ann": 261, "Bo": 250})


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def edited(content, old, new):
    """A workbook with its XML changed, as no spreadsheet program would save it."""
    source, file = zipfile.ZipFile(io.BytesIO(content)), io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name in source.namelist():
            archive.writestr(name, source.read(name).replace(old, new))
    return file.getvalue()


@pytest.mark.parametrize("day", [date(2025, 3, 14), 44268], ids=["as a date", "as a number"])
def test_a_workbook_that_counts_from_1904(day):
    book = openpyxl.Workbook()
    book.epoch = MAC_EPOCH
    for row in (ROWS[0], [day, 261, 250]):
        book.active.append(row)
    assert games_in(saved(book)) == [GAME]


def test_a_hidden_sheet_is_left_out_unless_it_is_asked_for():
    book = openpyxl.load_workbook(io.BytesIO(as_xlsx(Now=ROWS, Old=[["Ann"], ["199"]])))
    book["Old"].sheet_state = "hidden"
    assert games_in(saved(book)) == [GAME]
    assert 'The sheet "Old" is not used. It is hidden.' in read(saved(book)).notes
    assert games_in(saved(book), roles={"Old!*": "scores"}) == [GAME, (None, {"Ann": 199})]


@pytest.mark.parametrize(
    ("name", "day"),
    [("14 March 2025", GAME[0]), ("14.03.25", GAME[0]), ("Mar14(25)", None), ("May 2025", None)],
)
def test_a_sheets_name_is_a_date_only_if_it_plainly_is_one(name, day):
    assert games_in(as_xlsx(**{name: [row[1:] for row in ROWS]})) == [(day, GAME[1])]


def test_a_sheet_of_other_people_is_a_question():
    content = as_xlsx(Ours=ROWS, Theirs=[["Date", "Cy", "Di"], ROWS[1]])
    (question,) = read(content).problems
    assert [answer.value for answer in question.answers] == ["Theirs!*=scores", "Theirs!*=ignored"]
    assert games_in(content, roles={"Theirs!*": "ignored"}) == [GAME]


def test_a_formula_gives_its_saved_value():
    content = as_xlsx(Scores=[["Ann", "Bo", "Cy"], ["=200+61", "250", '=""']])
    content = edited(content, b"<f>200+61</f><v />", b"<f>200+61</f><v>261</v>")
    assert read(content).problems[0].cell == "Scores!C2"
    assert games_in(edited(content, b'r="C2"', b'r="C2" t="str"')) == [(None, GAME[1])]


def test_an_encoding_and_a_separator_can_be_given():
    content = "Łucja:Žofie\n261:250".encode("cp1250")
    assert games_in(content, encoding="cp1250", separator=":") == [
        (None, {"Łucja": 261, "Žofie": 250})
    ]
    for encoding in ("utf-8", "no such", "hex"):
        with refused("bad_file", "encoding"):
            read(content, encoding=encoding)


@pytest.mark.parametrize("names", [["Åsa", "Søren"], ["Zoë", "François"], ["Jürgen", "Œdipe"]])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
def test_nordic_and_french_names_in_a_short_file(names, encoding):
    assert [*games_in(as_csv([names, [261, 250]], encoding=encoding))[0][1]] == names


@pytest.mark.parametrize("name", ["older.ods", "older.xls"])
def test_ods_and_xls_are_read_and_a_cut_one_is_refused(name):
    content = (SAMPLES / name).read_bytes()
    assert games_in(content) == [GAME, ("2025-03-15", {"Ann": 246, "Bo": 395})]
    with refused("bad_file", "cannot be read"):
        read(content[:700])


def test_a_wrong_file_is_judged_by_its_start():
    photos = b"PK\x03\x04" + b"IMG_0001.jpg".rjust(40)
    for start in (photos, b"SQLite format 3\0" + bytes(100), gzip.compress(b"photos" * 1000)):
        with refused("file_too_large", "20 MB"):
            limits.check_size(start, 600_000_000)
    lines = (f"2025-03-14,Shop {n},{n % 900}.50,{n}" for n in range(20_000))
    found = read("\n".join(["Date,Payee,Amount,Balance", *lines]).encode())
    assert "Only the start of this file was read." in found.notes
    assert (found.troubled > 0, len(found.games) < 1000) == (True, True)


def test_far_and_long_cells():
    far = as_xlsx(Scores=[*ROWS, ["note"]])
    assert games_in(edited(far, b'"A3"', b'"XFD3"')) == [GAME]
    with refused("file_too_large", "rows"):
        read(edited(far, b'<row r="3"', b'<row r="2000000000"'))
    with refused("file_too_large", "rows"):
        read(b"200\n" * (limits.MOST_ROWS + 1))
    assert games_in([[*ROWS[0], "Notes"], [*ROWS[1], "so long " * 18_000]]) == [GAME]
    assert read([ROWS[0], ["a" * 20_000, "261"], ROWS[1]]).problems[0].code == "bad_date"


@pytest.mark.parametrize("form", FORMATS)
def test_an_export_may_be_larger_than_any_other_file(database, monkeypatch, form):
    import_file(database, "", big_sheet(50), Settings())
    content = export_bytes(database, Selection(), form)
    for name in ("LARGEST_FILE", "LARGEST_UNPACKED", "MOST_ROWS"):
        monkeypatch.setattr(formats, name, 100)
    monkeypatch.setattr(limits, "LARGEST_FILE", 100)
    limits.check_size(content[: limits.TELLING_BYTES], len(content))
    assert len(read(content).games) == 50
    with refused("file_too_large"):
        read(big_sheet(50))


def test_the_yahtzee_plays_of_bg_stats():
    def play(game, *scores, **more):
        own = [{"playerRefId": n, "score": score} for n, score in enumerate(scores, 1)]
        return {"gameRefId": game, "playDate": "2025-03-14 20:15:00", "playerScores": own, **more}

    games = [("Yahtzee", 2243), ("Catan", 13), ("Our dice game", 2243), ("Yatzy", None)]
    export = {
        "players": [{"id": 1, "name": "Ann"}, {"id": 2, "name": "Bo"}, {"id": 3, "name": "Max"}],
        "games": [{"id": n, "name": name, "bggId": bgg} for n, (name, bgg) in enumerate(games)],
        "plays": [
            *(play(0, "261", "250"), play(1, "10", "8"), play(2, "63+35+148", 395, "199")),
            *(play(0, "100", "90", ignored=True), play(0, "", None), play(3, "201", "202")),
        ],
    }
    found = read(json.dumps(export).encode())
    assert [(g.day, g.rules, [p.total for p in g.players]) for g in found.games] == [
        (GAME[0], "yahtzee", [261, 250]),
        (GAME[0], "yahtzee", [246, 395, 199]),
        (GAME[0], "yatzy", [201, 202]),
    ]
    assert (found.problems, [note[:7] for note in found.notes]) == ([], ["1 play ", "2 plays"])
    export["plays"].append(play(0, "180", "190", playDate=""))
    assert read(json.dumps(export).encode()).games[-1].day is None
    export["plays"].append(play(0, "180", ""))
    assert "(Bo)" in read(json.dumps(export).encode()).problems[0].where


def test_a_programs_names_are_no_shorthand_and_a_sum_may_be_unfinished():
    players = [{"id": 1, "name": "Ben"}, {"id": 2, "name": "Dito"}]
    scores = [{"playerRefId": 1, "score": "86+84+"}, {"playerRefId": 2, "score": "200"}]
    plays = [{"gameRefId": 1, "playDate": "2025-03-14", "playerScores": scores}]
    export = {"players": players, "games": [{"id": 1, "name": "Yahtzee"}], "plays": plays}
    assert games_in(json.dumps(export).encode()) == [(GAME[0], {"Ben": 170, "Dito": 200})]
