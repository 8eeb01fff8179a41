"""Reading and writing the files that a command names."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fivedice.files import replacing
from fivedice.records.limits import LARGEST_FILE, TELLING_BYTES, check_size
from fivedice.rules import FivediceError


def read_upload(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = bytearray()
            while piece := file.read(LARGEST_FILE):
                content += piece
                check_size(content[:TELLING_BYTES], len(content))
    except OSError as error:
        raise FivediceError(
            "bad_file", f"Cannot read {path}: {error.strerror}. Check the name."
        ) from None
    return bytes(content)


def has_content(path: Path) -> bool:
    return os.path.isfile(path) and path.stat().st_size > 0  # noqa: PTH113  # It never raises.


@contextmanager
def writing(path: Path, mode: int = 0o666) -> Iterator[Path]:
    """As `replacing`, with a failure put in words."""
    try:
        if path.exists() and not path.is_file():
            raise FivediceError("bad_file", f"{path} is not a file. Give a file's name.")
        with replacing(path, mode) as draft:
            yield draft
    except OSError as error:
        raise FivediceError(
            "bad_file", f"Cannot write {path}: {error.strerror}. Check the folder."
        ) from None
