"""Sending finished games in links, and receiving them."""

from collections.abc import Callable, Mapping, Sequence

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
from fivedice.records.game_links.adding import Arrival, add_games, arrivals_of
from fivedice.records.game_links.frame import LONGEST_LINK, START, codes_in
from fivedice.records.game_links.reading import Incoming, Parcel, read_code
from fivedice.records.game_links.who_is_who import doubts_about, remember_answers
from fivedice.records.game_links.writing import Outgoing, codes_for
from fivedice.rules import RuleError
from fivedice.rules.text.messages import Message
from fivedice.store.database import Transaction
from fivedice.store.games import NoSuchGameError
from fivedice.store.history import EVERY_STATUS, Selection, read_games, with_log
from fivedice.store.house_rules import remembered_rules
from fivedice.store.imports import is_id_taken
from fivedice.store.members import starter_of
from fivedice.store.same_dice import attempts_with

# Messengers count the words that come with a link too.
_ROOM_FOR_WORDS = 100


class GameLinks:
    def __init__(self, host: Host, luck: Luck) -> None:
        self._host = host
        self._luck = luck

    def links_to(
        self, game_id: str, address: str, also: Callable[[str], bool] | None = None
    ) -> list[str]:
        """One link, unless an evening is too long for that. `address` ends before its slash.

        `also` says which other games of its evening go with it. A daily game never does.
        """
        with self._host.database.reading() as sql:
            own = self._outgoing(sql, game_id)
            series = self._host.load(game_id).series if also and own.game else ()
            ids = [each.id for each in series if each.id == game_id or (also and also(each.id))]
            evening = [self._outgoing(sql, each) for each in ids]
        games = [each for each in evening if not each.record.daily and not own.record.daily] or [
            own
        ]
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
        update: bool | None = None,
        member: int | None = None,
    ) -> ReceivedView:
        """A correction is taken only with `update`. If that is False, a lookalike is a new game.

        `member` is who asks, unless it is the owner.
        """
        parcels, database = [*map(read_code, codes_in(text))], self._host.database
        sent = {each.record.id: each for parcel in parcels for each in parcel.games}
        with database.snapshot() if dry_run else database.writing() as sql:
            arrivals = arrivals_of(sql, parcels, same)
            if update is False:
                arrivals = [
                    Arrival(a.record, "new") if a.standing == "alike" else a for a in arrivals
                ]
            taken = [each for each in arrivals if update or not each.needs_consent]
            view = _view(sql, parcels, sent, arrivals, taken)
            if dry_run:
                return view
            replaced = (each.stored.id for each in taken if each.stored and each.needs_consent)
            if member and any(starter_of(sql, game_id) != member for game_id in replaced):
                message = Message("Only the owner can take a correction to a game of this house.")
                raise NotAllowedError("house_only", message)
            remember_answers(sql, [*sent.values()], same or {})
            add_games(sql, parcels, taken, member)
        self._luck.catch_up()
        self._host.watchers.nudge_all()
        return view


def _view(
    sql: Transaction,
    parcels: list[Parcel],
    sent: Mapping[str, Incoming],
    arrivals: list[Arrival],
    taken: Sequence[Arrival],
) -> ReceivedView:
    own_names = {rules.id: rules.name for rules in remembered_rules(sql)}
    neighbours = {other for parcel in parcels for other in parcel.neighbours} - sent.keys()
    new = [sent[each.record.id] for each in arrivals if each.standing == "new"]
    in_order = sorted(arrivals, key=lambda each: each.record.started or "")
    return ReceivedView(
        added=len(new),
        duplicates=sum(each.standing == "known" for each in taken),
        updated=sum(each.standing not in ("new", "known") for each in taken),
        games=[
            _game_view(sql, a, sent[a.record.id], own_names.get(a.record.rules)) for a in in_order
        ],
        doubts=[DoubtView(name=name, near=near) for name, near in doubts_about(sql, new).items()],
        challenge=_challenge_view(sql, parcels, arrivals[0]),
        is_part=not all(is_id_taken(sql, other) for other in neighbours),
    )


def _game_view(
    sql: Transaction, arrival: Arrival, sent: Incoming, rules_name: str | None
) -> SentGameView:
    game, stored, to_play = arrival.as_here, arrival.stored, None
    if sent.is_solitaire and all(each.status == "playing" for each in _tries(sql, sent)):
        to_play = START + codes_for([Outgoing(sent.record, sent.game)], LONGEST_LINK)[0]
    return SentGameView(
        id=game.id,
        date=game.day,
        rules=game.rules,
        rules_name=rules_name or sent.rules_name or game.rule_set.name,
        standing=arrival.standing,
        change=correction_in_words(stored, game) if stored and arrival.needs_consent else None,
        to_play=to_play,
        players=[
            SentPlayerView(name=p.name, total=p.total, left=p.left, won=seat in game.winners)
            for seat, p in enumerate(game.players)
        ],
        rows=rows_of_cards(game),
    )


def _challenge_view(
    sql: Transaction, parcels: list[Parcel], first: Arrival
) -> ChallengeView | None:
    """Several replies to one challenge may be pasted at once, and then the first speaks for all."""
    sent = [parcel.challenge for parcel in parcels]
    if not sent[0] or len({each and (each.record.rules, each.seed) for each in sent}) > 1:
        return None
    game = first.as_here
    (player,) = game.players
    return ChallengeView(
        game=game.id,
        name=player.name,
        total=player.total,
        hints=player.hints,
        daily=game.daily,
        tries=_tries(sql, sent[0]),
    )


def _tries(sql: Transaction, sent: Incoming) -> list[OwnTryView]:
    attempts = attempts_with(sql, sent.record.rules, sent.seed)
    return [OwnTryView.model_validate(each._asdict()) for each in attempts if not each.was_sent]
