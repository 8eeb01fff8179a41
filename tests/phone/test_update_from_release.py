"""A released app, built from its own commit, hands over to this one. `make test-update` runs it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.phone import BUILT, LOOK_FOR_UPDATE
from tests.support.releases import cut_to
from tests.support.waiting import wait_until

PROJECT = Path(__file__).parents[2]


def built_from(commit, folder):
    archive = subprocess.check_output(["git", "archive", commit], cwd=PROJECT)
    folder.mkdir()
    subprocess.run(["tar", "x"], input=archive, cwd=folder, check=True)
    shutil.copytree(PROJECT / "node_modules", folder / "node_modules", symlinks=True)
    own_source = os.environ | {"PYTHONPATH": str(folder / "src")}
    build = [sys.executable, "-m", "scripts.phone_app"]
    subprocess.run(build, cwd=folder, env=own_source, check=True)
    app = folder / "dist" / "app"
    os.utime(app / "worker.js", (1e9, 1e9))  # Or the host would say that it is the newer one.
    return app


@pytest.mark.history
def test_release_1_1_updates_with_its_games_evenings_and_practice(new_phone, tmp_path):
    phone, host = new_phone, new_phone.host
    host.folder = built_from("e0a24c5", tmp_path / "release")
    page = phone.open().page
    page.get_by_text("Ready to play offline").wait_for()
    (first := phone.game("Ann", "Bo", dice="virtual")).play_out()
    (second := phone.game_at(phone.http.post(f"{first.path}/rematch").json()["id"])).play_out()
    (in_play := phone.game("Cy")).enter(0, "ones", 3)
    practice = "/api/v1/practice?player=Ann"
    wait_until(lambda: phone.when_ready(practice).json()["own"])
    answer = {"id": "a", "player": "Ann", "own": phone.http.get(practice).json()["own"]}
    phone.http.post("/api/v1/practice", json=answer | {"right": True}).raise_for_status()
    games, series = phone.backup()["games"], second.view["series"]

    host.folder = BUILT
    assert page.evaluate(LOOK_FOR_UPDATE) == "installed"
    host.stop()
    phone.restart()
    phone.install()
    now = phone.backup()
    assert (now["version"], cut_to(games, now["games"])) == (3, games)
    assert cut_to(series, phone.game_at(second.id).view["series"]) == series
    assert phone.when_ready(practice).json()["tally"]["tried"] == 1
    phone.open(in_play.url).enter(0, "twos", 6)
