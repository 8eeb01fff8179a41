"""Closed input and output that cannot be written end a command without a traceback."""

import shlex
import subprocess

import pytest

from tests.support.server import FIVEDICE


@pytest.fixture
def shell(tmp_path):
    def run(rest):
        line = f"FIVEDICE_HOME={tmp_path} {shlex.join(FIVEDICE)} {rest}"
        return subprocess.run(line, shell=True, capture_output=True, text=True, timeout=60)

    return run


@pytest.mark.parametrize("redirection", ["<&-", "</dev/null"])
def test_play_without_input_says_how_to_go_on(shell, redirection):
    done = shell(f"play Ann {redirection}")
    assert "--resume" in done.stdout + done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("command", ["score 12345", "--help", "stats --json", "play Ann"])
def test_output_to_a_full_disk_is_one_line(shell, command):
    done = shell(f"{command} >/dev/full </dev/null")
    assert done.returncode == 2
    assert done.stderr == "fivedice: Cannot use the input or output: No space left on device.\n"


def test_closed_output_is_no_fault(shell):
    done = shell("score 12345 >&-")
    assert (done.returncode, done.stderr) == (0, "")
