"""The large table: its values, its memory, and that it is built only on request."""

import os
import shutil
import subprocess
import sys

import pytest

from fivedice.rules import rule_set
from fivedice.solver import cache
from fivedice.solver.table_file import TABLE_FILE
from tests.support.server import Server, refusal
from tests.support.waiting import wait_until

TACTIC = """
import resource
from fivedice import Card
from fivedice.solver import Solver
solver = Solver.load("maxi-yatzy:upper_bonus=50,upper_target=75")
print(solver.expected(Card(solver.rules)), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


@pytest.fixture
def own_cache(tmp_path):
    """It has any compiled kernels, and is cleared of its large tables afterwards."""
    folder = tmp_path / "cache"
    large = shutil.ignore_patterns("*.table", "*.spreads", ".*")
    yield shutil.copytree(os.environ["FIVEDICE_CACHE"], folder, ignore=large)
    shutil.rmtree(folder)


def test_tactics_edition_has_the_published_average_within_600_mb(own_cache):
    environment = {**os.environ, "FIVEDICE_CACHE": str(own_cache)}
    average, peak = subprocess.check_output([sys.executable, "-c", TACTIC], env=environment).split()
    assert float(average) == pytest.approx(383.305389, abs=0.0002)
    assert int(peak) * 1024 < 600e6


def test_it_is_built_for_a_review_and_for_nothing_less(tmp_path, own_cache):
    with Server(tmp_path, FIVEDICE_CACHE=str(own_cache)) as server:
        (game := server.game("Ann", dice="virtual", rules="maxi-yatzy")).play_out()
        weak = server.game({"name": "Bot", "bot": "casual"}, dice="virtual", rules="maxi-yatzy")
        weak.wait_for(lambda view: view["finished"])
        assert game.http.get(f"{game.path}/takeaways").json() == {"players": [None]}
        for page in (
            "/rules/maxi-yatzy",
            "/stats?player=Ann",
            "/print?rules=maxi-yatzy&card=beginner",
        ):
            assert server.http.get(page).status_code == 200
        assert refusal(server.http.get("/api/v1/aims?rules=maxi-yatzy"))[1] == "table_missing"
        assert refusal(game.http.get(f"{game.path}/odds"))[1] == "table_missing"
        wait_until(lambda: server.sql("SELECT min(reviewed) FROM games") == [(1,)])
        assert not [*own_cache.glob("maxi*")]

        waits = set()
        while not (answer := game.http.get(f"{game.path}/review")).is_success:
            assert refusal(answer)[1] == "solver_not_ready"
            waits.add(answer.json()["error"]["message"])
        assert len([words for words in waits if "percent done" in words]) > 2
        assert answer.json()["players"][0]["par"] == pytest.approx(394.5575, abs=0.0002)
        wait_until(lambda: server.sql("SELECT count(luck) FROM seats") == [(2,)])
        assert (
            "Keep"
            in server.http.get("/api/v1/advice?dice=122256&rolls_left=2&rules=maxi-yatzy").text
        )


def test_only_two_large_tables_are_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("FIVEDICE_CACHE", str(tmp_path))
    monkeypatch.setattr(cache, "_LARGE_BYTES", 100)
    small, *large = (rule_set(f"yacht:upper_bonus={bonus}") for bonus in range(4))
    TABLE_FILE.write(small, b"small")
    for age, rules in enumerate(large[:2]):
        TABLE_FILE.write(rules, bytes(200))
        os.utime(TABLE_FILE.path(rules), (age, age))
    assert TABLE_FILE.read(large[0]) == bytes(200)
    TABLE_FILE.write(large[2], bytes(200))
    assert [TABLE_FILE.path(rules).exists() for rules in (small, *large)] == [
        True,
        True,
        False,
        True,
    ]
