"""Replacing a file so that readers see the old one or the new one, and never a part."""

import hashlib
import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_OWNER_ONLY = 0o600


@contextmanager
def replacing(path: Path, private: bool = False) -> Iterator[Path]:
    """Gives an empty file, which takes the place of `path` only once it is written in full.

    A symbolic link stays and its target is replaced. The file keeps its mode, but
    only its owner can read a `private` one.
    """
    path = _target_of(path)
    draft = path.with_name(f"{_start_of_drafts(path)}{secrets.token_hex(4)}.part")
    old_mode = stat.S_IMODE(path.stat().st_mode) if path.exists() else None
    draft.touch(_OWNER_ONLY if private or old_mode is not None else 0o666)
    try:
        yield draft
        with draft.open("r+b") as written:  # Or a power cut could leave neither file whole.
            os.fsync(written.fileno())
        if old_mode is not None:
            draft.chmod(old_mode & _OWNER_ONLY if private else old_mode)
        draft.replace(path)
    finally:
        _remove(draft.parent, draft.name)


def remove_drafts_of(path: Path) -> None:
    """Those that a program left behind when it was killed."""
    path = _target_of(path)
    _remove(path.parent, _start_of_drafts(path))


def _target_of(path: Path) -> Path:
    return Path(os.path.realpath(path))  # `resolve` would raise RuntimeError for a loop of links.


def _start_of_drafts(path: Path) -> str:
    """The name itself may be too long to add to."""
    return f".fivedice-{hashlib.sha256(os.fsencode(path.name)).hexdigest()[:8]}-"


def _remove(folder: Path, start: str) -> None:
    """SQLite puts files of its own beside a draft, whose names start alike."""
    for file in folder.glob(f"{start}*"):
        file.unlink(missing_ok=True)
