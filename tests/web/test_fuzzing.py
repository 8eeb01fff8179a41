"""A short, seeded Schemathesis run: no operation crashes, or answers outside its schema."""

import re
import subprocess
import sys

import pytest

SETTINGS = """
[parameters]
"path.id" = "{game}"
"query.rules" = "yahtzee"  # Other rules would build a table each.

[checks.not_a_server_error]
expected-statuses = ["2xx", "3xx", "4xx", "503"]  # 503 is a refusal, while the solver warms up.
"""
# These take away what the others need.
LAST = "^(DELETE /api/v1/games/.id.|POST /api/v1/house|GET /api/v1/games/.id./events)$"


@pytest.mark.usefixtures("odds")
def test_no_operation_fails_on_generated_requests(own_lan_server, tmp_path, capfd):
    server = own_lan_server
    game = server.game("Ann", "Bo")
    (tmp_path / "schemathesis.toml").write_text(SETTINGS.format(game=game.id))

    def run(choice):
        done = subprocess.run(
            [
                *(sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json"),
                *("--seed=19", "--max-examples=5", "--phases=fuzzing", "--warnings=off"),
                "--checks=not_a_server_error,response_schema_conformance",
                *("--suppress-health-check=all", f"--header=Authorization: Bearer {server.key}"),
                choice,
            ],
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return int(re.search(r"Tested: (\d+)", done.stdout)[1])

    tested = run(f"--exclude-name-regex={LAST}")
    game.http.delete(game.path)  # The stream of a game that exists would never end.
    tested += run(f"--include-name-regex={LAST}")
    paths = server.client().get("/openapi.json").json()["paths"]
    assert tested == sum(map(len, paths.values()))
    assert "Traceback" not in capfd.readouterr().err
