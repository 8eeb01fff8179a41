"""Exporting, importing and backing up virtual games on the command line, as whole processes."""

import os
import random
import sys
import tempfile
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import IO

from fivedice import Cup, Game
from fivedice.records.exchange.archive import START_OF_ARCHIVE, end_of_archive
from fivedice.records.exchange.archive_games import write_game
from fivedice.records.exchange.findings import Extras
from fivedice.rules import Keep
from fivedice.rules.levels import Habits
from fivedice.rules.pad.dice import places_of
from fivedice.rules.play.facts import Fact, Scored
from fivedice.rules.rules_of_thumb import habitual_move
from fivedice.store.encoding import encode_fact
from fivedice.store.results import Log, Record, results_of, utc


def played(number: int) -> Record:
    """Two people with dice of their own, so that no two games are alike."""
    game, cup = Game.start(["Ann", "Bo"]), Cup(random.Random(number).randbytes(32).hex())
    started, moves = datetime(2000, 1, 1, tzinfo=UTC) + timedelta(hours=number), []
    while (turn := game.turn) is not None:
        seat = game.seats[turn]
        move = (
            habitual_move(Habits.CAREFUL, seat.card, seat.dice, seat.rolls_left)
            if seat.dice
            else Keep()
        )
        fact: Fact = (
            game.throw(cup, places_of(move.faces, seat.dice))
            if isinstance(move, Keep)
            else Scored(move.box)
        )
        game = game.apply(fact)
        moves.append(
            (utc(started + timedelta(seconds=game.version)), encode_fact(fact, game.rules))
        )
    log = Log(game.coach, str(cup.seed), cup.seed_hash, game.round, moves, ended=moves[-1][0])
    record = Record(f"g{number}", started.date().isoformat(), game.rules.id, results_of(game))
    return replace(record, dice="virtual", origin="played", log=log, started=utc(started))


def write_book(file: IO[bytes], games: int) -> None:
    file.write(START_OF_ARCHIVE)
    for number in range(games):
        file.write(b",\n"[not number :] + write_game(played(number), None, True, False))
    file.write(end_of_archive([], Extras()))


def run(home: str, *arguments: str) -> str:
    command, environment = [sys.executable, "-m", "fivedice", *arguments], {"FIVEDICE_HOME": home}
    quietly = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    process = os.posix_spawn(command[0], command, os.environ | environment, file_actions=quietly)
    _, status, used = os.wait4(process, 0)
    assert status == 0
    return f"{arguments[0]} {used.ru_utime + used.ru_stime:.1f} s, {used.ru_maxrss / 1024:.0f} MB"


if __name__ == "__main__":
    for count in (1000, 10_000):
        with tempfile.TemporaryDirectory() as folder:
            with Path(folder, "book.json").open("wb") as book:
                write_book(book, count)
            work = (("import", "book.json"), ("export", "out.json"), ("backup", "copy.sqlite3"))
            figures = [run(folder, command, f"{folder}/{name}") for command, name in work]
            print(f"{count:,} games", *figures, sep="   ")
