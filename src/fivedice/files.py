"""Replacing a file so that readers see the old one or the new one, and never a part."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[Path]:
    """Gives an empty file, which takes the place of `path` only once it is written in full."""
    draft = path.parent / f".{secrets.token_hex(8)}.part"
    draft.touch(mode)
    try:
        yield draft
        with draft.open("r+b") as written:  # Or a power cut could leave neither file whole.
            os.fsync(written.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
