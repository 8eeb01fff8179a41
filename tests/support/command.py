"""Running `fivedice`. Keywords other than `typing` are environment variables."""

import io
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from unittest.mock import patch

import pytest

from fivedice.cli import main
from tests.support.server import FIVEDICE


def run_here(*arguments, typing="", **environment):
    command, out, err = ["fivedice", *map(os.fsdecode, arguments)], io.StringIO(), io.StringIO()
    with (
        patch.dict(os.environ, environment),
        patch.multiple(sys, argv=command, stdin=io.StringIO(typing), path=[*sys.path]),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as ended,
    ):
        main()
    status = ended.value.code or 0
    return subprocess.CompletedProcess(command, status, out.getvalue(), err.getvalue())


def run_apart(*arguments, typing="", **environment):
    return subprocess.run(
        [*FIVEDICE, *arguments],
        input=typing,
        capture_output=True,
        text=True,
        timeout=120,
        env=os.environ | environment,
    )
