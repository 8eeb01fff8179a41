"""Making someone a member of the house, and removing them again."""

from fivedice.host.host import Host
from fivedice.host.ids import digest, new_key
from fivedice.rules import RuleError
from fivedice.rules.text.messages import Message
from fivedice.rules.text.names import clean_name, name_key
from fivedice.store.keys import Keys
from fivedice.store.members import Member as Member
from fivedice.store.members import add_member, all_members, games_started_by, remove_member

MOST_MEMBERS = 100


class Members:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._keys = Keys(host.database)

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

    def remove(self, member_id: int) -> None:
        """Their games stay. One who is gone already is no error."""
        with self._host.database.writing() as sql:
            for member in (each for each in all_members(sql) if each.id == member_id):
                for game_id in games_started_by(sql, member.id):
                    self._make_a_guest(game_id, member)
                self._keys.retire_key(digest(member.key), "member_removed")
                remove_member(sql, member.id)
                self._keys.revise_all()
        self._host.watchers.nudge_all()

    def _make_a_guest(self, game_id: str, member: Member) -> None:
        """Whoever runs a game needs no seat to play their card. From now on they do."""
        self._keys.withdraw_handovers(game_id)
        self._keys.note_member_removed(game_id, member.id)
        passes = [each for each in self._keys.passes(game_id) if each.member == member.id]
        holders, free = dict(self._keys.holders(game_id)), self._keys.seats_without_a_phone(game_id)
        own = free.get(name_key(member.name))
        if len(free) == 1 and name_key(member.name) not in holders:  # They play under another name.
            (own,) = free.values()
        is_seated = any(each.holder in holders.values() for each in passes)
        if own is not None and not is_seated and passes and passes[0].standing == "welcome":
            self._keys.set_holder(game_id, own, passes[0].holder)
