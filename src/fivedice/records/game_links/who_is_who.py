"""Which player here each name in a link means."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from fivedice.records.exchange.spellings import Spellings
from fivedice.records.game_links.reading import Incoming
from fivedice.rules import Player
from fivedice.rules.play.lineup import check_players
from fivedice.rules.text.names import clean_name, near_names
from fivedice.store.database import Transaction
from fivedice.store.players import (
    all_players,
    chosen_names,
    find_player,
    link_names,
    note_link_name,
)
from fivedice.store.results import Record, player_key


def under_names_here(
    sql: Transaction, games: Sequence[Incoming], same: Mapping[str, str] | None
) -> list[Record]:
    """`same` has the answers just given. A friend's own game is theirs even if a name is taken."""
    spellings = Spellings(sql, (p.name for each in games for p in each.record.players))
    answered = {player_key(name): clean_name(meant) for name, meant in (same or {}).items()}
    remembered, records = link_names(sql), []
    for each in games:
        meant = remembered | answered if each.is_solitaire else answered
        here = spellings.of(each.record, keep_spelling=True)
        players = tuple(
            replace(player, name=meant.get(player_key(sent.name), player.name))
            for sent, player in zip(each.record.players, here.players, strict=True)
        )
        check_players([Player(player.name) for player in players])
        records.append(replace(here, players=players))
    return records


def doubts_about(sql: Transaction, games: Sequence[Incoming]) -> dict[str, list[str]]:
    """For each name that may be someone's here, who that might be."""
    known, chosen, remembered = all_players(sql), chosen_names(sql), link_names(sql)
    tables = [{player_key(p.name) for p in each.record.players} for each in games]
    doubts = {}
    for each in games:
        for name in (player.name for player in each.record.players if not player.bot):
            key, namesake = player_key(name), find_player(sql, name)
            if namesake and key in remembered and not each.is_solitaire:
                doubts[name] = [remembered[key], namesake]
            elif not namesake and key not in chosen:
                met = set().union(*(table for table in tables if key in table))
                doubts[name] = near_names(name, [o for o in known if player_key(o) not in met])
    return {name: near for name, near in doubts.items() if near}


def remember_answers(sql: Transaction, games: Sequence[Incoming], same: Mapping[str, str]) -> None:
    """An answer that a name means itself would say nothing new."""
    in_links = {player_key(p.name) for each in games for p in each.record.players}
    for name, meant in same.items():
        if player_key(name) in in_links - {player_key(meant)}:
            note_link_name(sql, name, clean_name(meant))
