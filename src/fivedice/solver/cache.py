"""Files in the cache folder, one of each kind for each rule set.

A file is a SHA-256 digest followed by its body. The digest covers the kind's format, the rule set
and the body, so one check finds a cut-off, corrupt or outdated file.
"""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from fivedice.files import replacing
from fivedice.folders import cache_folder
from fivedice.rules import RuleSet
from fivedice.solver.payoffs import payoffs_of

_DIGEST_SIZE = hashlib.sha256().digest_size
_VERSION_LENGTH = 16


def cache_path(name: str, digest: bytes, suffix: str = "") -> Path:
    """The digest tells versions apart. The name is quoted, since Windows allows no ":" in one."""
    return cache_folder() / f"{quote(name, safe='=,')}-{digest.hex()[:_VERSION_LENGTH]}{suffix}"


def other_versions(path: Path) -> set[Path]:
    """The paths that `cache_path` gave to the same name and suffix, with another digest."""
    name = path.name.rpartition("-")[0]
    return set(path.parent.glob(f"{name}-{'[0-9a-f]' * _VERSION_LENGTH}{path.suffix}")) - {path}


@dataclass(frozen=True)
class CacheFile:
    """Change `format` when the same payoffs would give other bytes."""

    suffix: str
    format: bytes

    def path(self, rules: RuleSet) -> Path:
        return cache_path(rules.id, self._digest(rules, b""), f".{self.suffix}")

    def load(self, rules: RuleSet, build: Callable[[], bytes]) -> memoryview:
        body = self.read(rules)
        if body is None:
            body = memoryview(build())
            with suppress(OSError):  # Without a cache folder it still serves this process.
                self.write(rules, body)
        return body

    def read(self, rules: RuleSet) -> memoryview | None:
        try:
            stored = memoryview(self.path(rules).read_bytes())
        except OSError:
            return None
        digest, body = stored[:_DIGEST_SIZE], stored[_DIGEST_SIZE:]
        return body if digest == self._digest(rules, body) else None

    def write(self, rules: RuleSet, body: bytes | memoryview) -> None:
        path = self.path(rules)
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft, draft.open("wb") as file:
            file.writelines((self._digest(rules, body), body))
        for outdated in other_versions(path):
            with suppress(OSError):
                outdated.unlink()

    def _digest(self, rules: RuleSet, body: bytes | memoryview) -> bytes:
        digest = hashlib.sha256(self.format + payoffs_of(rules).fingerprint)
        digest.update(body)
        return digest.digest()
