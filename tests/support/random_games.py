"""Finished games with all that can happen in them, each with its record."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

from fivedice import Cup, FivediceError, Game
from fivedice.rules.play.facts import Corrected, Entered, Erased, Hinted, Left, Scored, Shown
from fivedice.store.encoding import encode_fact
from fivedice.store.results import Log, Record, results_of, utc

START = datetime(2026, 3, 1, 20, tzinfo=UTC)


def _fact(random, game, cup):
    seat = game.seats[number := game.turn]
    box, faces = (
        random.choice(seat.card.boxes_in_turn),
        random.choices(range(1, 7), k=game.rules.dice),
    )
    dice = tuple(faces[:1] * len(faces) if random.random() < 0.15 else faces)
    kept = [place for place in range(len(seat.dice)) if random.random() < 0.5]
    filled = random.choice(seat.entries).box if seat.entries else box.id
    weighted = [(Hinted(number), 2), (Left(number), 0.05), (Erased(number, filled), 0.5)]
    if game.virtual or seat.player.bot:
        weighted += [(game.throw(cup, kept), 12), (Scored(box.id), 4)]
    else:
        weighted += [
            (Shown(number, dice, 1), 2),
            (Entered(number, box.id, dice=dice), 5),
            (Entered(number, box.id, random.choice(box.values)), 10),
            (Corrected(number, filled, dice=dice), 1),
        ]
    return random.choices(*zip(*weighted, strict=True))[0]


def random_game(random, players, dice, rules, hours_later=0):
    game, cup = Game.start(players, dice, rules), Cup(random.randbytes(32).hex())
    started, moves = START + timedelta(hours=hours_later), []
    while not game.finished:
        with suppress(FivediceError):
            game = game.apply(fact := _fact(random, game, cup))
            at = utc(started + timedelta(seconds=len(moves)))
            moves.append((at, encode_fact(fact, game.rules)))
    log = Log(game.coach, cup.seed, cup.seed_hash, game.round, moves, ended=moves[-1][0])
    game_id = "".join(random.choices("abcdefghjk23456789", k=10))
    kind = (dice, "finished", "played", None, log, utc(started))
    return Record(game_id, "2026-03-01", game.rules.id, results_of(game), *kind), game
