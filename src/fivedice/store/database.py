"""The SQLite file: opening it safely, migrating it, and transactions."""

import os
import secrets
import shutil
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from urllib.parse import quote

from fivedice.rules import FivediceError
from fivedice.rules.text.messages import Message
from fivedice.store.migrations import MIGRATIONS
from fivedice.store.upgrades.runner import Step, take_steps, without_cascades

# What the code outside `store` holds, to hand back to the functions in it.
Transaction = sqlite3.Connection

APPLICATION_ID = int.from_bytes(b"5dic")
_BUSY_SECONDS = 10.0
_ELSEWHERE = "set FIVEDICE_HOME to another folder"
_ONLY_TO_LOOK_AT = Message(
    "That was not saved, because the disk is full or the saved games are read-only. "
    "Mend that, then start fivedice again."
)


class StorageError(FivediceError):
    """The database cannot be used, or a change was not saved."""


def _not_read(error: sqlite3.Error) -> StorageError:
    message = Message(
        "The saved games could not be read: %(cause)s. "
        "Check the disk and the data folder, then try again.",
        cause=str(error),
    )
    return StorageError("not_read", message)


def _not_saved(error: sqlite3.Error) -> StorageError:
    if getattr(error, "sqlite_errorname", "") == "SQLITE_READONLY":
        return StorageError("not_saved", _ONLY_TO_LOOK_AT)
    message = Message(
        "That was not saved: %(cause)s. Check the disk and the data folder, then try again.",
        cause=str(error),
    )
    return StorageError("not_saved", message)


def lacks_room(error: BaseException | None) -> bool:
    """Whether SQLite could not make a file grow, on a full disk or under a limit."""
    if isinstance(error, StorageError):
        return lacks_room(error.__cause__)
    name = getattr(error, "sqlite_errorname", "")
    return name in ("SQLITE_FULL", "SQLITE_IOERR_WRITE") or name.startswith("SQLITE_IOERR_SHM")


def read_only_uri(path: PurePath) -> str:
    """`Path.as_uri` would make a Windows share's server the URI's host, which SQLite refuses."""
    from_root = path.as_posix() if path.as_posix().startswith("/") else f"/{path.as_posix()}"
    return f"file://{quote(os.fsencode(from_root), safe='/:')}?mode=ro"


class Database:
    """One connection, shared by all threads. Other processes may have the file open too."""

    def __init__(
        self, path: Path, migrations: Sequence[Step] = MIGRATIONS, journal: str = "WAL"
    ) -> None:
        self.path = path
        self._journal = journal
        self._migrations = migrations
        self._lock = threading.RLock()
        self._copy_in_memory: str | None = None
        try:
            self._open()
        except (OSError, sqlite3.Error) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise StorageError(
                "bad_database",
                f"Cannot open {path}: {cause}. Check the file and its folder, or {_ELSEWHERE}.",
            ) from error

    def __reduce__(self) -> tuple[type["Database"], tuple[Path]]:
        """Another process opens the file for itself."""
        return Database, (self.path,)

    @property
    def is_read_only(self) -> bool:
        return self._copy_in_memory is not None

    def give_way(self, seconds: float) -> None:
        """A pause between short writes, for other threads and processes. A phone has none."""
        if self._journal == "WAL":
            time.sleep(max(0.0, seconds))

    def close(self) -> None:
        with self._lock:
            self._sql.close()

    def outside_changes(self) -> int:
        """A number that changes when another process commits."""
        with self.reading() as sql:
            return int(sql.execute("PRAGMA data_version").fetchone()[0])

    def can_be_read(self) -> bool:
        """It reads the file afresh, since the open connection could answer from its memory."""
        try:
            with self.snapshot() as sql:
                sql.execute("SELECT 1 FROM games LIMIT 1").fetchall()
        except StorageError:
            return False
        return True

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._transaction("BEGIN", _not_read) as sql:
            yield sql

    @contextmanager
    def snapshot(self) -> Iterator[sqlite3.Connection]:
        """For long reads: a connection of its own, so that no move waits for it."""
        try:
            with closing(self._read_only()) as sql:
                sql.execute("BEGIN")
                yield sql
        except sqlite3.Error as error:
            raise _not_read(error) from error

    def _read_only(self) -> sqlite3.Connection:
        uri = self._copy_in_memory or read_only_uri(self.path.resolve())
        return sqlite3.connect(uri, timeout=_BUSY_SECONDS, uri=True, isolation_level=None)

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """Commits on leaving the block, and then the change is on disk. An error undoes it all."""
        with self._transaction("BEGIN IMMEDIATE", _not_saved) as sql:
            yield sql

    @contextmanager
    def _transaction(
        self, begin: str, failure: Callable[[sqlite3.Error], StorageError]
    ) -> Iterator[sqlite3.Connection]:
        with self._lock:
            if self._sql.in_transaction:
                yield self._sql
                return
            try:
                self._sql.execute(begin)
                yield self._sql
                self._sql.execute("COMMIT")
            except sqlite3.Error as error:
                raise failure(error) from error
            finally:
                self._sql.rollback()

    def _open(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self.path.exists():
            self.path.touch(mode=0o600)  # It will hold keys and seeds.
        elif not (os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK)):
            # Even to read it, SQLite would put side files beside it that are as unwritable.
            with TemporaryDirectory(prefix="fivedice-") as scratch:
                copy = shutil.copyfile(self.path, Path(scratch, self.path.name))
                with suppress(FileNotFoundError):
                    shutil.copyfile(f"{self.path}-wal", f"{copy}-wal")
                return self._open_in_memory(copy)
        try:
            self._open_file()
        except (sqlite3.Error, StorageError) as error:
            if not lacks_room(error):
                raise
            self._open_in_memory(self.path)

    def _open_file(self) -> None:
        self._free_side_files()
        # Read-only first: even switching the journal mode would write to a file we may refuse.
        with closing(self._read_only()) as probe:
            self._steps_taken(probe)
            (journal,) = probe.execute("PRAGMA journal_mode").fetchone()
        with self._connecting(self.path):
            self._choose_journal()
            self._sql.execute("PRAGMA synchronous = FULL")
            # On macOS a plain fsync leaves the data in the drive's cache. Others ignore these.
            self._sql.execute("PRAGMA fullfsync = ON")
            self._sql.execute("PRAGMA checkpoint_fullfsync = ON")
        # A backup has no write-ahead log, and those of release 1.1 have no other mark.
        if self._journal == "WAL" and journal != "wal":
            self._sql.execute(
                "INSERT OR IGNORE INTO settings "
                "SELECT 'restored', 'old keys' FROM settings WHERE name = 'house_key'"
            )

    def _open_in_memory(self, file: Path) -> None:
        """For games that can only be looked at. Their schema may still need migrating."""
        self._copy_in_memory = f"file:{secrets.token_hex(8)}?mode=memory&cache=shared"
        source = sqlite3.connect(file, timeout=_BUSY_SECONDS)
        with self._connecting(self._copy_in_memory), closing(source):
            # A reader that is alone needs no room for an index of the write-ahead log.
            source.execute("PRAGMA locking_mode = EXCLUSIVE")
            source.backup(self._sql)
        self._sql.execute("PRAGMA query_only = ON")

    @contextmanager
    def _connecting(self, place: Path | str) -> Iterator[None]:
        """After the block, the connection is ready and its schema up to date."""
        self._sql = sqlite3.connect(
            place,
            timeout=_BUSY_SECONDS,
            isolation_level=None,
            check_same_thread=False,
            uri=isinstance(place, str),
        )
        try:
            self._sql.row_factory = sqlite3.Row
            yield
            self._sql.execute("PRAGMA foreign_keys = ON")
            self._migrate()
        except BaseException:
            self._sql.close()
            raise

    def _free_side_files(self) -> None:
        """Any program that read the file while it was read-only has left them unwritable."""
        for side_file in (Path(f"{self.path}-wal"), Path(f"{self.path}-shm")):
            if not os.access(side_file, os.W_OK):
                with suppress(OSError):
                    shutil.copymode(self.path, side_file)

    def _choose_journal(self) -> None:
        # SQLite does not wait its turn for this pragma when two processes start at once.
        deadline = time.monotonic() + _BUSY_SECONDS
        while True:
            try:
                self._sql.execute(f"PRAGMA journal_mode = {self._journal}")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)

    def _steps_taken(self, sql: sqlite3.Connection) -> int:
        application, version, objects = sql.execute(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
            "FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if version > len(self._migrations):
            raise StorageError(
                "newer_database",
                f"{self.path} was made by a newer fivedice, and is left untouched. "
                f"Upgrade fivedice, or {_ELSEWHERE}.",
            )
        if objects and application != APPLICATION_ID:
            raise StorageError(
                "bad_database",
                f"{self.path} is not a fivedice database. Move it away, or {_ELSEWHERE}.",
            )
        return int(version)

    def _migrate(self) -> None:
        if self._steps_taken(self._sql) == len(self._migrations):
            return
        with without_cascades(self._sql), self.writing() as sql:
            # Counted again under the write lock: another process may have just migrated.
            take_steps(sql, self._migrations[self._steps_taken(sql) :])
            sql.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            sql.execute(f"PRAGMA user_version = {len(self._migrations)}")
