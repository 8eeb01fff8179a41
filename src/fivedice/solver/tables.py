"""Solved tables in the cache folder.

A file is a SHA-256 digest followed by the table as little-endian float32. The digest covers the
format, the rule set and the table, so one check finds a cut-off, corrupt or outdated file.
"""

import hashlib
import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np

from fivedice.folders import cache_folder
from fivedice.rules import RuleSet
from fivedice.solver.payoffs import Table, payoffs_of

Progress = Callable[[float], object]

# Change this when the same payoffs would give other bytes.
_FORMAT = b"fivedice expected points 1"
_DIGEST_SIZE = hashlib.sha256().digest_size


def load_table(rules: RuleSet, progress: Progress | None = None) -> Table:
    table = read_table(rules)
    if table is None:
        if progress:
            progress(0.0)
        from fivedice.solver.solve import solve

        table = solve(rules, progress)
        with suppress(OSError):  # Without a cache folder the table still serves this process.
            write_table(rules, table)
    return table


def table_path(rules: RuleSet) -> Path:
    return cache_folder() / f"{rules.id}-{_digest(rules, b'').hex()[:16]}.table"


def read_table(rules: RuleSet) -> Table | None:
    try:
        stored = memoryview(table_path(rules).read_bytes())
    except OSError:
        return None
    digest, body = stored[:_DIGEST_SIZE], stored[_DIGEST_SIZE:]
    if digest != _digest(rules, body):
        return None
    return np.frombuffer(body, "<f4").reshape(payoffs_of(rules).table_shape)


def write_table(rules: RuleSet, table: Table) -> None:
    """Readers and other writers see the old file or the new one, never a part."""
    path = table_path(rules)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{secrets.token_hex(8)}.part")
    body = table.astype("<f4").tobytes()
    try:
        draft.write_bytes(_digest(rules, body) + body)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _digest(rules: RuleSet, body: bytes | memoryview) -> bytes:
    digest = hashlib.sha256(_FORMAT + payoffs_of(rules).fingerprint)
    digest.update(body)
    return digest.digest()
