"""Sheets as families keep them give the right games, or a question that leads to them."""

import json

import pytest

from tests.support.sheets import SAMPLES, games_in, read, ways_to

FOLDER = SAMPLES / "families"
EXPECTED = json.loads((FOLDER / "expected.json").read_text())
NUMBERS = ["ones", "twos", "threes", "fours", "fives", "sixes"]
LABELS = {
    "label-answer-ignored.csv": {f"Nb de {n}": box for n, box in enumerate(NUMBERS, 1)},
    "unknown-first-box-as-games.csv": {f"Les {n}": box for n, box in enumerate(NUMBERS, 1)},
}


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sheet_that_release_1_1_misread(name):
    content = (FOLDER / name).read_bytes()
    games = [(game["date"], game["totals"]) for game in EXPECTED[name]["games"]]
    if EXPECTED[name]["must"] == "read" or not read(content).problems:
        assert games_in(content) == games
    elif name in LABELS:
        assert games_in(content, labels=LABELS[name]) == games
    else:
        assert ways_to(games, content) == 1


def test_keeping_a_written_total_never_changes_the_rules():
    content = (FOLDER / "label-answer-ignored.csv").read_bytes().replace(b"185", b"195")
    found = read(content, labels=LABELS["label-answer-ignored.csv"], totals="written")
    assert [(g.rules, [p.total for p in g.players]) for g in found.games] == [
        ("yatzy", [195, 188, 220])
    ]


MORE = json.loads((SAMPLES / "more-families" / "expected.json").read_text())


@pytest.mark.parametrize("name", MORE)
def test_more_sheets_of_those_kinds(name):
    games = [(game["date"], game["totals"]) for game in MORE[name]["games"]]
    most = 0 if MORE[name]["must"] == "read" else 3
    assert ways_to(games, (SAMPLES / "more-families" / name).read_bytes(), most) is not None
