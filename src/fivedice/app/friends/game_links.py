"""Sending finished games in links, and receiving them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from fivedice.app.book.cards_view import rows_of_cards
from fivedice.app.coach.luck import Luck
from fivedice.app.friends.link_views import (
    ChallengeView,
    DoubtView,
    OwnTryView,
    ReceivedView,
    SentGameView,
    SentPlayerView,
)
from fivedice.host.access import NotAllowedError
from fivedice.host.host import Host
from fivedice.records.exchange.continuing import correction_in_words
from fivedice.records.game_links.adding import (
    Arrival,
    add_games,
    arrivals_of,
    doubts_about,
    note_who_is_who,
)
from fivedice.records.game_links.frame import LONGEST_LINK, START, BadLinkError, codes_in
from fivedice.records.game_links.reading import Parcel, read_code
from fivedice.records.game_links.writing import Outgoing, codes_for
from fivedice.rules import RuleError
from fivedice.rules.text.messages import Message
from fivedice.rules.text.names import clean_name
from fivedice.store.database import Transaction
from fivedice.store.games import NoSuchGameError
from fivedice.store.history import EVERY_STATUS, Selection, read_games, with_log
from fivedice.store.house_rules import remembered_rules
from fivedice.store.imports import is_id_taken
from fivedice.store.members import set_starter
from fivedice.store.same_dice import attempts_with

# Messengers count the words that come with a link too.
_ROOM_FOR_WORDS = 100


class GameLinks:
    def __init__(self, host: Host, luck: Luck) -> None:
        self._host = host
        self._luck = luck

    def links_to(self, game_id: str, address: str, series: bool = False) -> list[str]:
        """One link, unless the evening is too long for that. `address` ends before its slash."""
        with self._host.database.reading() as sql:
            first = self._outgoing(sql, game_id)
            has_series = series and first.game
            ids = [each.id for each in self._host.load(game_id).series] if has_series else []
            games = [self._outgoing(sql, each) for each in ids] or [first]
        start = f"{address}/{START}"
        return [
            start + code for code in codes_for(games, LONGEST_LINK - _ROOM_FOR_WORDS - len(start))
        ]

    def _outgoing(self, sql: Transaction, game_id: str) -> Outgoing:
        record = next(read_games(sql, Selection(game=game_id, statuses=EVERY_STATUS)), None)
        if record is None:
            raise NoSuchGameError(game_id)
        if record.status != "finished":
            message = Message("Only a game that was played to its end can be sent.")
            raise RuleError("game_not_over", message)
        names = {each.id: each.name for each in remembered_rules(sql) if record.players[1:]}
        game = self._host.load(game_id).game if record.dice else None
        return Outgoing(with_log(sql, record), game, names.get(record.rules))

    def receive(
        self,
        text: str,
        *,
        dry_run: bool = False,
        same: Mapping[str, str] | None = None,
        sender: str | None = None,
        update: bool = False,
        member: int | None = None,
    ) -> ReceivedView:
        """A correction is taken only with `update`. `member` is who asks, if not the owner."""
        parcels = [read_code(code) for code in codes_under_name(text, sender)]
        database = self._host.database
        with database.snapshot() if dry_run else database.writing() as sql:
            if not dry_run:
                note_who_is_who(sql, parcels, same or {})
            arrivals = arrivals_of(sql, parcels)
            taken = [each for each in arrivals if update or each.standing != "corrected"]
            view = _view(sql, parcels, arrivals, taken)
            if dry_run:
                return view
            if member and any(map(_corrects_own_game, taken)):
                message = Message("Only the owner can take a correction to a game of this house.")
                raise NotAllowedError("house_only", message)
            add_games(sql, parcels, taken)
            for each in (each for each in taken if member and each.standing == "new"):
                set_starter(sql, each.record.id, member)
        self._luck.catch_up()
        self._host.watchers.nudge_all()
        return view


def codes_under_name(text: str, sender: str | None) -> list[str]:
    """With `sender`, a challenge is filed under that name, since someone here has its own."""
    codes = codes_in(text)
    if sender is None:
        return codes
    if not (sent := read_code(codes[0]).challenge):
        raise BadLinkError(NO_CHALLENGE)
    players = (replace(sent.record.players[0], name=clean_name(sender)),)
    return codes_for([Outgoing(replace(sent.record, players=players), sent.game)], LONGEST_LINK)


NO_CHALLENGE = Message("That link is no challenge. Only a solo game with virtual dice is one.")


def _corrects_own_game(arrival: Arrival) -> bool:
    stored = arrival.stored
    return arrival.standing == "corrected" and stored is not None and stored.origin != "link"


def _view(
    sql: Transaction, parcels: list[Parcel], arrivals: list[Arrival], taken: Sequence[Arrival]
) -> ReceivedView:
    names = {each.record.rules: each.rules_name for parcel in parcels for each in parcel.games}
    names |= {rules.id: rules.name for rules in remembered_rules(sql) if rules.name}
    ids = {each.record.id for each in arrivals}
    neighbours = {other for parcel in parcels for other in parcel.neighbours} - ids
    return ReceivedView(
        added=sum(each.standing == "new" for each in taken),
        duplicates=sum(each.standing == "known" for each in taken),
        updated=sum(each.standing in ("fuller", "corrected") for each in taken),
        games=[_game_view(each, names[each.record.rules]) for each in arrivals],
        doubts=[DoubtView(name=n, near=near) for n, near in doubts_about(sql, arrivals).items()],
        challenge=_challenge_view(sql, parcels, arrivals),
        is_part=not all(is_id_taken(sql, other) for other in neighbours),
    )


def _game_view(arrival: Arrival, rules_name: str | None) -> SentGameView:
    game, stored = arrival.record, arrival.stored
    is_corrected = arrival.standing == "corrected"
    return SentGameView(
        id=arrival.id_here,
        date=game.day,
        rules=game.rules,
        rules_name=rules_name or game.rule_set.name,
        standing=arrival.standing,
        change=correction_in_words(stored, game) if stored and is_corrected else None,
        players=[
            SentPlayerView(name=p.name, total=p.total, left=p.left, won=seat in game.winners)
            for seat, p in enumerate(game.players)
        ],
        rows=rows_of_cards(game),
    )


def _challenge_view(
    sql: Transaction, parcels: list[Parcel], arrivals: list[Arrival]
) -> ChallengeView | None:
    """Several replies to one challenge may be pasted at once, and then the first speaks for all."""
    sent = [parcel.challenge for parcel in parcels]
    if not sent[0] or len({each and (each.record.rules, each.seed) for each in sent}) > 1:
        return None
    game = arrivals[0].record
    (player,) = game.players
    tries = (each for each in attempts_with(sql, game.rules, sent[0].seed) if not each.was_sent)
    return ChallengeView(
        name=player.name,
        total=player.total,
        hints=player.hints,
        daily=game.daily,
        tries=[OwnTryView.model_validate(each._asdict()) for each in tries],
    )
