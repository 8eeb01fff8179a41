"""Telling the owner that a backup has been put in the database's place."""

from fivedice.store.database import Database
from fivedice.store.keys import Keys
from fivedice.store.members import all_members

_KEYS_AFTER_RESTORING = {
    "new keys": "The house key is new, and each member needs their new QR code.",
    "old keys": "Its keys work again. If you had replaced them, start with --new-key.",
}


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
