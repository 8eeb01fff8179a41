"""The package as users get it. These need a package index, so `make test-install` runs them."""

import re
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from tests.support.server import BOUND_BY_PERMISSIONS, Server
from tests.support.sheets import SAMPLES

ROOT = Path(__file__).parents[1]
STATIC = ROOT / "src" / "fivedice" / "web" / "static"


def wheel(folder):
    build = [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, ROOT]
    subprocess.run(build, check=True)
    return next(folder.glob("*.whl"))


def git_url(_folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.install
@pytest.mark.parametrize("source", [wheel, git_url])
def test_it_installs_outside_the_checkout_and_runs_without_writing_there(tmp_path, source, request):
    venv.create(tmp_path / "env", with_pip=True)
    programs = tmp_path / "env" / "bin"
    install = [programs / "pip", "install", "-q", "-c", ROOT / "constraints.txt", source(tmp_path)]
    subprocess.run(install, check=True, cwd=tmp_path)

    subprocess.run(["chmod", "-R", "a-w", tmp_path / "env"], check=True)
    request.addfinalizer(lambda: subprocess.run(["chmod", "-R", "u+w", tmp_path / "env"]))
    (home := tmp_path / "home").mkdir()

    with Server(
        home, [*BOUND_BY_PERMISSIONS, programs / "fivedice"], FIVEDICE_CACHE=str(tmp_path / "cache")
    ) as server:
        server.http.headers["Accept-Language"] = "de"
        game = server.game("Ann", dice="virtual")
        assert "Dreierpasch" in server.http.get(game.url).text
        for _ in range(13):
            game.move("roll")
            options = game.hint().json()["hint"]["options"]
            assert re.search("nehmen|streichen", " ".join(option["words"] for option in options))
            view = game.move("score", box=next(o["box"] for o in options if o["box"]))
        assert view["winners"] == [0]
        sheet = (SAMPLES / "paper-grid.csv").read_bytes()
        assert server.http.post("/api/v1/imports", content=sheet).json()["games"] == 1
        assert server.when_ready("/api/v1/aims").status_code == 200
        static = re.search(r"/static/\w+", server.http.get("/").text)[0]
        assets = [f"{static}/{path.relative_to(STATIC)}" for path in STATIC.rglob("*.*")]
        for address in [
            "/",
            "/new",
            "/guide",
            "/advisor",
            "/stats",
            "/api/v1/export?format=xlsx",
            game.url,
            *assets,
        ]:
            assert server.http.get(address).status_code == 200, address
