"""The tests' own solver cache, which lasts for as long as nothing that fills it changes."""

import hashlib
import shutil
from importlib.metadata import version
from pathlib import Path

import fivedice


def solver_cache(parent):
    package = Path(fivedice.__file__).parent
    sources = sorted(
        path for part in ("rules", "solver") for path in (package / part).rglob("*.py")
    )
    digest = hashlib.sha256(f"{version('numba')} {version('numpy')}".encode())
    for source in sources:
        digest.update(source.read_bytes())
    folder = parent / digest.hexdigest()[:16]
    folder.mkdir(parents=True, exist_ok=True)
    for outdated in set(parent.iterdir()) - {folder}:
        shutil.rmtree(outdated)
    return folder
