"""The first release, to be run beside today's code. It needs a clone with its history."""

import io
import subprocess
from pathlib import Path
from zipfile import ZipFile

COMMIT = "b71682c"


def unpack(folder: Path) -> dict[str, str]:
    """Gives the environment in which `python -m fivedice` is that release, with its own cache."""
    archive = subprocess.check_output(["git", "archive", "--format=zip", COMMIT, "src"])
    ZipFile(io.BytesIO(archive)).extractall(folder)
    return {"PYTHONPATH": str(folder / "src"), "FIVEDICE_CACHE": str(folder / "cache")}
