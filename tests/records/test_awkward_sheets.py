"""Sheets that are easy to misread give the right games, at once or after a question."""

import json

import pytest

from tests.support.sheets import SAMPLES, games_in, read

FOLDER = SAMPLES / "misread"
EXPECTED = json.loads((FOLDER / "expected.json").read_text())
ANSWERS = {
    "summary-rows-without-labels.csv": {
        "roles": {"3": "scores", "4": "scores", "6": "ignored", "7": "ignored"}
    },
    "french-workbook.xlsx": {"totals": "written"},
    "first-game-number-blank.csv": {"cells": {"A2": "1"}},
    "other-games-in-the-log.csv": {"labels": {"Scrabble": "ignored"}},
}
WRONG_CELLS = {"written-total-differs.csv": "E14", "misspelt-name.csv": "B2"}


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sheet_that_the_first_release_misread(name):
    content = (FOLDER / name).read_bytes()
    problems = read(content).problems
    if EXPECTED[name]["must"] == "ask":
        assert problems[0].cell == WRONG_CELLS[name]
        return
    assert bool(problems) == (name in ANSWERS), problems
    assert name not in ANSWERS or EXPECTED[name]["must"] == "read or ask"
    games = [(game["date"], game["totals"]) for game in EXPECTED[name]["games"]]
    assert games_in(content, **ANSWERS.get(name, {})) == games
