"""Reading and writing the files that a command names."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fivedice.records.settings import LARGEST_FILE, FileTooLargeError
from fivedice.rules import FivediceError


def read_upload(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise FivediceError(
            "bad_file", f"Cannot read {path}: {error.strerror}. Check the name."
        ) from None
    if len(content) > LARGEST_FILE:
        raise FileTooLargeError
    return content


def has_content(path: Path) -> bool:
    return os.path.isfile(path) and path.stat().st_size > 0  # noqa: PTH113  # It never raises.


@contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[Path]:
    """An empty file, which takes the place of `path` only once it is written in full."""
    draft = path.parent / f".{secrets.token_hex(8)}.part"
    try:
        if path.exists() and not path.is_file():
            raise FivediceError("bad_file", f"{path} is not a file. Give a file's name.")
        draft.touch(mode)
        try:
            yield draft
            with draft.open("r+b") as written:  # Or a power cut could leave neither file whole.
                os.fsync(written.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise FivediceError(
            "bad_file", f"Cannot write {path}: {error.strerror}. Check the folder."
        ) from None
