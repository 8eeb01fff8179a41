"""Making someone a member of the house, and removing them again."""

from fivedice.host.host import Host
from fivedice.host.ids import new_key
from fivedice.rules import RuleError
from fivedice.rules.messages import Message
from fivedice.rules.names import clean_name, name_key
from fivedice.store.keys import Keys
from fivedice.store.members import Member as Member
from fivedice.store.members import add_member, all_members, remove_member

MOST_MEMBERS = 100


class Members:
    def __init__(self, host: Host) -> None:
        self._host = host

    def all(self) -> list[Member]:
        with self._host.database.reading() as sql:
            return all_members(sql)

    def add(self, name: str) -> Member:
        """Gives the member of that name if there is one, so that the request can be repeated."""
        if not name_key(name):
            raise RuleError("empty_name", Message("Type the new member's name."))
        name = clean_name(name)
        with self._host.database.writing() as sql:
            members = {name_key(member.name): member for member in all_members(sql)}
            if member := members.get(name_key(name)):
                return member
            if len(members) >= MOST_MEMBERS:
                message = Message("A house can have up to %(most)s members.", most=MOST_MEMBERS)
                raise RuleError("too_many_members", message)
            return add_member(sql, name, new_key())

    def remove(self, member: int) -> None:
        """Their games stay. One who is gone already is no error."""
        with self._host.database.writing() as sql:
            remove_member(sql, member)
            Keys(self._host.database).revise_all()
        self._host.watchers.nudge_all()
