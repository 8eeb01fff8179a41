"""Where fivedice keeps its files."""

import os
from pathlib import Path

import platformdirs


def database_path() -> Path:
    folder = os.environ.get("FIVEDICE_HOME") or platformdirs.user_data_dir("fivedice", False)
    return Path(folder).expanduser() / "fivedice.sqlite3"


def cache_folder() -> Path:
    """For what can be made again: solver tables and compiled kernels."""
    folder = os.environ.get("FIVEDICE_CACHE") or platformdirs.user_cache_dir("fivedice", False)
    return Path(folder).expanduser()
