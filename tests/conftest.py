import fcntl
import os
import subprocess
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

from fivedice.solver import Odds, Solver
from tests.support.server import FIVEDICE, Server

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


def pytest_configure(config):
    """One new cache for the run, which workers and child processes inherit."""
    if not hasattr(config, "workerinput"):
        folder = tempfile.TemporaryDirectory(prefix="fivedice-cache-")
        config.add_cleanup(folder.cleanup)
        os.environ["FIVEDICE_CACHE"] = folder.name


@pytest.fixture(scope="session")
def solver():
    return Solver.load("yahtzee")


@pytest.fixture(scope="session")
def odds(solver):
    """Once this is there, no server or command has to build the table of win chances."""
    with Path(os.environ["FIVEDICE_CACHE"], "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        return Odds.load(solver.rules)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared, so a test may rely only on games that it made."""
    with Server(tmp_path_factory.mktemp("home")) as running:
        yield running


@pytest.fixture(scope="session")
def lan_server(tmp_path_factory):
    """Shared like `server`. Its own client shows the house key."""
    with Server(tmp_path_factory.mktemp("home"), flags=["--lan"]) as running:
        yield running


@pytest.fixture
def own_lan_server(tmp_path):
    with Server(tmp_path, flags=["--lan"]) as running:
        yield running


@pytest.fixture
def own_server(tmp_path):
    """With an empty database, and free to be stopped."""
    with Server(tmp_path) as running:
        yield running


@pytest.fixture
def fivedice(tmp_path):
    """Runs the command as a user would, with a data folder of its own."""

    def run(*arguments, typing="", **environment):
        return subprocess.run(
            [*FIVEDICE, *arguments],
            input=typing,
            capture_output=True,
            text=True,
            timeout=120,
            env={**os.environ, "FIVEDICE_HOME": str(tmp_path), **environment},
        )

    return run


@pytest.fixture
def refusal(fivedice):
    """Runs a command that must be refused, and gives its one line."""

    def run(*arguments):
        done = fivedice(*arguments)
        assert (done.returncode, done.stdout) == (2, "")
        (line,) = done.stderr.splitlines()
        return line

    return run
