import json
import os
import pty
import subprocess
from contextlib import suppress

import pytest

from tests.support.cases import FULL_CARD
from tests.support.server import FIVEDICE

pytestmark = pytest.mark.usefixtures("solver")


def test_advise_lists_every_move_best_first_without_loading_numba(fivedice_process):
    done = fivedice_process(
        "advise", "22245", "--rolls-left=2", "--json", PYTHONPROFILEIMPORTTIME="1"
    )
    options = json.loads(done.stdout)["options"]
    assert (options[0]["move"], len(options)) == ("keep 222", 13 + 15)
    assert "numpy" in done.stderr
    assert "numba" not in done.stderr


def test_solve_shows_a_progress_bar_in_a_terminal_and_prints_only_json():
    ours, theirs = pty.openpty()
    with subprocess.Popen(
        [*FIVEDICE, "solve", "--rules", "yahtzee-plain", "--json"],
        stdout=subprocess.PIPE,
        stderr=theirs,
        env={**os.environ, "TERM": "xterm"},
    ) as process:
        os.close(theirs)
        shown = b""
        with suppress(OSError):
            while chunk := os.read(ours, 4096):
                shown += chunk
        report = json.loads(process.stdout.read())
    os.close(ours)
    assert b"Solving" in shown
    assert report["expected"] == pytest.approx(245.870775, abs=0.0002)
    assert report["seconds"] > 0


def test_simulate_repeats_with_a_seed_and_reports_a_match(fivedice):
    def report(*more):
        return json.loads(fivedice("simulate", "--games=2001", "--seed=1", "--json", *more).stdout)

    alone, match = report(), report("--against", "beginner")
    assert (alone["mean"], alone["stdev"]) == (match["mean"], match["stdev"])
    assert "win" not in alone
    assert 0.8 < match["win"] < 0.95
    assert 0 < match["margin"] < 0.02


@pytest.mark.parametrize(
    ("arguments", "saying"),
    [
        ("advise 22245 --rolls-left 2 --card fours=13", "Fours cannot hold 13"),
        ("advise 22245 --rolls-left 2 --card ones=5,yahtzee_bonus=100", "needs 50 in the Yahtzee"),
        (f"advise 22245 --rolls-left 2 --card {FULL_CARD}", "Every box"),
        ("advise 22245 --rolls-left 3", "0, 1 or 2"),
        ("advise 22245", "--rolls-left"),
        ("simulate --games 0", "--games"),
        ("simulate --games 5 --against genius", "no bot level"),
    ],
)
def test_bad_input(refusal, arguments, saying):
    assert saying in refusal(*arguments.split())


@pytest.mark.usefixtures("odds")
def test_odds_and_advice_for_a_goal(fivedice):
    def ask(*arguments):
        return json.loads(fivedice(*arguments, "--json").stdout)

    ahead, new = ask("odds", "--card=yahtzee=50", "--card=", "--target=300")["players"]
    assert (new["expected"], new["at_least"]) == pytest.approx((254.5877, 0.1433), abs=2e-4)
    assert ahead["win"] == pytest.approx(1 - new["win"])
    assert ahead["win"] > 0.7
    advice = ask("advise", "22245", "--rolls-left=2", "--rival=yahtzee=50", "--rival=")
    assert advice["exact"] is False
    assert 0.1 < advice["options"][0]["chance"] < 0.25
