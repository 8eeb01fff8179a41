"""A backup that brings back the games, and none of the keys that have been taken away since."""

from contextlib import closing
from pathlib import Path

from fivedice.host.access_control import AccessControl
from fivedice.host.host import Host
from fivedice.store.backup import copy_database, failing_as_a_file
from fivedice.store.database import Database
from fivedice.store.keys import Keys
from fivedice.store.members import all_members

_KEYS_AFTER_RESTORING = {
    "new keys": "The house key is new, and each member needs their new QR code.",
    "old keys": "Its keys work again. If you had replaced them, start with --new-key.",
}


def back_up(database: Database, empty_file: Path) -> tuple[int, list[str]]:
    """Gives the number of games in the copy, and the ids of any whose moves cannot be replayed.

    Nobody knows which keys will have been replaced by the time it is restored, so it has new ones.
    """
    found = copy_database(database, empty_file)
    if Keys(database).house_key():
        with failing_as_a_file(), closing(Database(empty_file, journal="DELETE")) as copy:
            AccessControl(Host(copy), shared=True).replace_house_key()
            Keys(copy).set_restored("new keys")
    return found


def news_of_restoring(database: Database) -> str | None:
    """What the owner must know, once, if a backup has been put in the database's place."""
    keys = Keys(database)
    if not (restored := keys.restored()):
        return None
    if not database.is_read_only:
        keys.set_restored("")
    with database.reading() as sql:
        members = ", ".join(member.name for member in all_members(sql)) or "nobody"
    return (
        f"These games were restored from a backup. {_KEYS_AFTER_RESTORING[restored]} "
        f"Its members are: {members}. Remove any member or phone that you had removed since."
    )
