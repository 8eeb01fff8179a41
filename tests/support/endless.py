"""A job that outlasts any wait, however quick the machine is."""

import os
import signal
import tempfile
from pathlib import Path


def endless_job(*_):
    """It names its process by a file in the data folder. Another names a temporary file."""
    home = Path(os.environ["FIVEDICE_HOME"])
    (home / "temporary").write_text(tempfile.mkstemp()[1])
    (home / f"{os.getpid()}.pid").touch()
    signal.pause()
