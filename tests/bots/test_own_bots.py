import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from fivedice import Card
from fivedice.bots import Bot, grade
from tests.support.server import refusal as refusal_of

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_the_example_bot_is_graded_and_its_slips_can_be_looked_up(fivedice, monkeypatch):
    monkeypatch.chdir(EXAMPLES)
    command = ("simulate", "--games=100", "--seed=1", "--bot=my_bot:MyBot")
    report = json.loads(fivedice(*command, "--json").stdout)
    assert abs(report["par"] - report["lost"] - report["mean"]) < 3 * report["mean_error"]
    assert report["lost_error"] < report["mean_error"] / 1.5
    assert sum(report["histogram"].values()) == 100
    assert report["boxes"]["chance"]["best_play"] == pytest.approx(22.0, abs=0.05)

    slip = report["costliest"][0]
    options = json.loads(fivedice("advise", *shlex.split(slip["position"]), "--json").stdout)[
        "options"
    ]
    costs = {option["move"]: option["cost"] for option in options}
    assert (costs[slip["best"]], costs[slip["played"]]) == pytest.approx(
        (0, slip["cost"]), abs=1e-4
    )
    text = fivedice(*command, "--games=10", "--against=perfect").stdout
    assert all(part in text for part in ("Wins ", "Best play", "Costliest", "#"))


def test_perfect_play_loses_nothing_and_draws_with_itself(solver):
    perfect = Bot("perfect", solver)
    grades = grade(perfect, 6, against=perfect)
    assert (grades.lost, grades.costliest) == (0, [])
    assert grades.totals[::2].tolist() == grades.totals[1::2, ::-1].tolist()


def test_a_strategy_sees_its_rival_and_the_seats_alternate(solver):
    class Watcher:
        def choose(self, position):
            if position.card == Card() and position.rolls_left == 2:
                seen.append(len(position.rivals[0].filled))
            return Bot("casual", solver).choose(position)

    seen = []
    grade(Watcher(), 4, against=Bot("casual", solver))
    assert seen == [0, 1, 0, 1]


@pytest.mark.parametrize(
    ("body", "says"),
    [
        (
            "return 'keep -'",
            "made the illegal move 'keep -'. No rolls are left",
        ),
        ("return 'score chance'", "made the illegal move 'score chance'. Chance is already filled"),
        (
            "return 1 / 0",
            "raised ZeroDivisionError (division by zero) in mine.py, line 3",
        ),
        ("pass", "gave None. Return a Keep"),
        ("return (", "Cannot load mine:Mine: SyntaxError"),
    ],
)
def test_a_failing_bot_names_its_position(
    tmp_path, monkeypatch, fivedice_process, refusal, body, says
):
    (tmp_path / "mine.py").write_text(
        f"class Mine:\n    def choose(self, position):\n        {body}"
    )
    monkeypatch.chdir(tmp_path)
    line = refusal("simulate", "--games=1", "--bot=mine:Mine", command=fivedice_process)
    assert says in line
    assert bool(re.search(r"advise \d{5} --rolls-left \d --card=", line)) != ("load" in says)


def test_a_server_never_loads_code(server):
    (server.home / "planted.py").write_text("open('ran', 'w')")
    players = [{"name": "Ann", "bot": "planted:Bot"}]
    answer = server.http.post("/api/v1/games", json={"players": players})
    assert (refusal_of(answer), (server.home / "ran").exists()) == ((422, "unknown_bot"), False)


def test_the_gymnasium_example():
    printed = subprocess.check_output([sys.executable, EXAMPLES / "gym_loop.py"], text=True)
    assert 5 <= int(printed.split()[-1].rstrip(".")) < 200


def test_an_own_bot_is_seated_resumed_and_never_played_by_a_server(
    own_server, fivedice, monkeypatch
):
    monkeypatch.chdir(EXAMPLES)
    own = "--bot=my_bot:MyBot"
    first = fivedice("play", "Ann", "--dice=real", own, own, typing="ones 3\nquit\n")
    game = own_server.game_at(re.search(r"--resume (\w+)", first.stdout)[1])
    assert f"--resume {game.id} --bot my_bot:MyBot --bot my_bot:MyBot" in " ".join(
        first.stdout.split()
    )
    seats = [(each["name"], each["bot"], len(each["boxes"])) for each in game.view["players"]]
    assert seats == [("Ann", None, 1), ("MyBot", "own", 1), ("MyBot 2", "own", 1)]

    assert "MyBot plays only in a terminal" in game.enter(0, "twos", 6)["waiting"]
    assert refusal_of(game.http.post(f"{game.path}/skip")) == (422, "table_missing")
    assert "MyBot, MyBot 2" in fivedice("play", "--resume", game.id, own).stderr
    rest = "".join(f"{box['id']} 0\n" for box in game.view["scorecard"]["boxes"][2:])
    assert fivedice("play", "--resume", game.id, own, own, typing=rest).returncode == 0
    assert game.view["winners"] in ([1], [2])

    assert game.http.get("/api/v1/export").json()["games"][0]["players"][-1]["bot"] == "own"
    players = [{"name": "Bo"}, {"name": "MyBot", "bot": "own"}]
    assert game.http.post(f"{game.path}/rematch", json={"players": players}).status_code == 201
    for form in ("json", "csv"):
        export = game.http.get(f"/api/v1/export?format={form}").content
        report = game.http.post("/api/v1/imports?dry_run=true", content=export).json()
        assert (report["problems"], report["duplicates"]) == ([], 1)


def test_an_own_bots_fault_stops_the_terminal_game_with_its_position(
    fivedice, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sulky.py").write_text("class Sulky:\n    def choose(self, at): return 'keep 7'")
    done = fivedice("play", "Ann", "--dice=real", "--bot=sulky:Sulky", typing="ones 3\n")
    assert done.returncode == 2
    assert "Sulky made the illegal move" in done.stderr
