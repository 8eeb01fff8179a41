import fcntl
import os
from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from fivedice.solver import Odds, Solver
from tests.support import made_up_pads
from tests.support.cache import solver_cache
from tests.support.command import run_apart, run_here
from tests.support.server import FORKED, Server


def pytest_configure(config):
    """Workers and child processes inherit this environment."""
    if not hasattr(config, "workerinput"):
        os.environ["FIVEDICE_CACHE"] = str(solver_cache(config.rootpath / ".solver_cache"))
        # Or every server and command would compile the package anew.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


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
    with Server(tmp_path, FORKED, ["--lan"]) as running:
        yield running


@pytest.fixture
def own_server(tmp_path):
    """With an empty database, and free to be stopped."""
    with Server(tmp_path, FORKED) as running:
        yield running


@pytest.fixture
def fivedice(tmp_path):
    """Runs the command in this process, which is quick, with a data folder of its own."""
    return partial(run_here, FIVEDICE_HOME=str(tmp_path))


@pytest.fixture
def fivedice_process(tmp_path):
    """The same in a process of its own, for what depends on imports or real streams."""
    return partial(run_apart, FIVEDICE_HOME=str(tmp_path))


@pytest.fixture
def refusal(fivedice):
    """Runs a command that must be refused, and gives its one line."""

    def run(*arguments, command=fivedice):
        done = command(*arguments)
        assert (done.returncode, done.stdout) == (2, "")
        (line,) = done.stderr.splitlines()
        return line

    return run


@pytest.fixture(scope="session")
def every_pad(tmp_path_factory):
    """A shared server that also has the made-up pads."""
    path = os.pathsep.join([str(Path(__file__).parents[1]), os.environ.get("PYTHONPATH", "")])
    with Server(tmp_path_factory.mktemp("home"), made_up_pads.COMMAND, PYTHONPATH=path) as running:
        yield running
