"""Files in the cache folder, one of each kind for each rule set.

A file is a SHA-256 digest followed by its body. The digest covers the kind's format, the rule set
and the body, so one check finds a cut-off, corrupt or outdated file.
"""

import hashlib
import io
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import BinaryIO, cast
from urllib.parse import quote

from fivedice.files import replacing
from fivedice.folders import cache_folder
from fivedice.rules import RuleSet
from fivedice.rules.pad.rule_set import LARGE_TABLES_KEPT
from fivedice.solver.payoffs import payoffs_of

_DIGEST_SIZE = hashlib.sha256().digest_size
_VERSION_LENGTH = 16
_BUFFER_BYTES = 1 << 20
_LARGE_BYTES = 32 << 20


def cache_path(name: str, digest: bytes, suffix: str = "") -> Path:
    """The digest tells versions apart. The name is quoted, since Windows allows no ":" in one."""
    return cache_folder() / f"{quote(name, safe='=,')}-{digest.hex()[:_VERSION_LENGTH]}{suffix}"


def other_versions(path: Path) -> set[Path]:
    """The paths that `cache_path` gave to the same name and suffix, with another digest."""
    name = path.name.rpartition("-")[0]
    return set(path.parent.glob(f"{name}-{'[0-9a-f]' * _VERSION_LENGTH}{path.suffix}")) - {path}


class BodyOnDisk:
    """A file's body, which is read only where it is sliced."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._lock = threading.Lock()
        weakref.finalize(self, file.close)

    def __getitem__(self, part: slice) -> bytes:
        with self._lock:
            self._file.seek(_DIGEST_SIZE + int(part.start))
            return self._file.read(int(part.stop) - int(part.start))

    def mapped(self) -> memoryview:
        import mmap  # A phone has neither this module nor a large file.

        whole = mmap.mmap(self._file.fileno(), 0, access=mmap.ACCESS_READ)
        return memoryview(whole)[_DIGEST_SIZE:]


@dataclass(frozen=True)
class CacheFile:
    """Change `format` when the same payoffs would give other bytes."""

    suffix: str
    format: bytes

    def path(self, rules: RuleSet) -> Path:
        return cache_path(rules.id, self._digest(rules, b""), f".{self.suffix}")

    def load(self, rules: RuleSet, build: Callable[[], bytes | memoryview]) -> memoryview:
        body = self.read(rules)
        if body is None:
            body = memoryview(build())
            with suppress(OSError):  # Without a cache folder it still serves this process.
                self.write(rules, body)
                return self.read(rules) or body if len(body) > _LARGE_BYTES else body
        return body

    def open(self, rules: RuleSet) -> BodyOnDisk | None:
        """As `read`, for a file that is too large to keep in memory."""
        with suppress(OSError), ExitStack() as unless_sound:
            file = unless_sound.enter_context(self.path(rules).open("rb"))
            digest = file.read(_DIGEST_SIZE)
            if digest == hashlib.file_digest(file, partial(self._hash, rules)).digest():
                unless_sound.pop_all()
                return BodyOnDisk(file)
        return None

    def open_or_write(self, rules: RuleSet, write: Callable[[BinaryIO], None]) -> BodyOnDisk:
        """As `load`. `write` puts the body into a file, from where that file stands."""
        if body := self.open(rules):
            return body
        with suppress(OSError), self._writing(rules) as file:
            file.seek(_DIGEST_SIZE)
            write(file)
            file.seek(_DIGEST_SIZE)
            digest = hashlib.file_digest(file, partial(self._hash, rules)).digest()
            file.seek(0)
            file.write(digest)
        if body := self.open(rules):
            return body
        in_memory = io.BytesIO()  # Without a cache folder it still serves this process.
        in_memory.seek(_DIGEST_SIZE)
        write(in_memory)
        return BodyOnDisk(in_memory)

    def read(self, rules: RuleSet) -> memoryview | None:
        """A large body is mapped, so that only the parts that are looked at take memory."""
        try:
            if (path := self.path(rules)).stat().st_size > _LARGE_BYTES:
                with suppress(OSError):
                    path.touch()  # Those that were used last are kept.
                return on_disk.mapped() if (on_disk := self.open(rules)) else None
            stored = memoryview(path.read_bytes())
        except OSError:
            return None
        digest, body = stored[:_DIGEST_SIZE], stored[_DIGEST_SIZE:]
        return body if digest == self._digest(rules, body) else None

    def write(self, rules: RuleSet, body: bytes | memoryview) -> None:
        with self._writing(rules) as file:
            file.writelines((self._digest(rules, body), body))

    @contextmanager
    def _writing(self, rules: RuleSet) -> Iterator[io.BufferedRandom]:
        path = self.path(rules)
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft, draft.open("w+b", buffering=_BUFFER_BYTES) as file:
            yield cast(io.BufferedRandom, file)
        large = (f for f in path.parent.glob(f"*.{self.suffix}") if f.stat().st_size > _LARGE_BYTES)
        newest_first = sorted(large, key=lambda file: file.stat().st_mtime, reverse=True)
        for unwanted in (*other_versions(path), *newest_first[LARGE_TABLES_KEPT:]):
            with suppress(OSError):
                unwanted.unlink()

    def _hash(self, rules: RuleSet) -> "hashlib._Hash":
        return hashlib.sha256(self.format + payoffs_of(rules).fingerprint)

    def _digest(self, rules: RuleSet, body: bytes | memoryview) -> bytes:
        digest = self._hash(rules)
        digest.update(body)
        return digest.digest()
