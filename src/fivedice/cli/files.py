"""Reading and writing the files that a command names."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fivedice.files import remove_drafts_of, replacing
from fivedice.records.exchange.limits import LARGEST_FILE, TELLING_BYTES, check_size
from fivedice.rules import FivediceError


def read_upload(path: Path) -> bytes | Path:
    """A file is read where it lies. Only what comes through a pipe is read here."""
    try:
        with path.open("rb") as file:
            if path.is_file():
                return path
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
def writing(path: Path, private: bool = False) -> Iterator[Path]:
    """As `replacing`, with a failure put in words."""
    # So that `kill` and `timeout` tidy up as Ctrl-C does.
    on_kill = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        if path.exists() and not path.is_file():
            raise FivediceError("bad_file", f"{path} is not a file. Give a file's name.")
        remove_drafts_of(path)
        with replacing(path, private) as draft:
            yield draft
    except OSError as error:
        raise FivediceError(
            "bad_file", f"Cannot write {path}: {error.strerror}. Check the folder."
        ) from None
    finally:
        signal.signal(signal.SIGTERM, on_kill)
