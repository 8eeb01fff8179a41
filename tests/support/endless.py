"""A job that outlasts any wait, however quick the machine is."""

import os
import signal
from pathlib import Path


def endless_job(*_):
    """It names its process by a file in the data folder."""
    Path(os.environ["FIVEDICE_HOME"], f"{os.getpid()}.pid").touch()
    signal.pause()
