import os
import subprocess

import pytest

from tests.support.server import FIVEDICE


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
