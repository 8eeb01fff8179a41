"""What a bot is told and what it answers, and finding one by its name."""

import importlib
import traceback
from pathlib import Path
from typing import Protocol, runtime_checkable

from fivedice.rules import FivediceError, Keep, Score, parse_move
from fivedice.rules.moves import Move
from fivedice.rules.pad.dice import places_of
from fivedice.rules.position import Position


@runtime_checkable
class Strategy(Protocol):
    def choose(self, position: Position) -> Move | str:
        """A move, or its notation."""


class BotError(FivediceError):
    """A bot could not be loaded, raised an exception, or made an illegal move."""


def load_strategy(name: str) -> Strategy:
    """Import "module:name", which is a strategy or a class that makes one. This runs its code."""
    module, _, attribute = name.partition(":")
    try:
        found = getattr(importlib.import_module(module.removesuffix(".py")), attribute)
        strategy = found() if isinstance(found, type) else found
    except (Exception, SystemExit) as error:
        missing = isinstance(error, ImportError | AttributeError | ValueError)
        remedy = (
            "Name a class in a file in this folder, as in my_bot:MyBot" if missing else "Mend it"
        )
        raise BotError("bad_bot", f"Cannot load {name}: {describe(error)}. {remedy}.") from error
    if not isinstance(strategy, Strategy):
        raise BotError("bad_bot", f"{name} is no strategy. Give it a method choose(position).")
    return strategy


def legal_move(bot: Strategy, game: str, at: Position) -> Move:
    """Asks the bot, and checks its answer. `game` is for the error, as in "game 3"."""

    def failure(what: str) -> BotError:
        where = f"The position, in {game}: fivedice advise {at}"
        return BotError("bot_failed", f"{type(bot).__name__} {what} {where}")

    try:
        answer = bot.choose(at)
    except (Exception, SystemExit) as error:
        raise failure(f"raised {describe(error)}.") from error
    if not isinstance(answer, Keep | Score | str):
        raise failure(f"gave {answer!r}. Return a Keep, a Score, or text such as 'keep 222'.")
    try:
        move = parse_move(str(answer), at.card.rules)
        if isinstance(move, Score):
            at.card.score(move.box, at.dice)
        elif at.rolls_left:
            places_of(move.faces, at.dice)
        else:
            raise FivediceError("no_rolls_left", "No rolls are left, so it must score.")
    except FivediceError as error:
        raise failure(f"made the illegal move '{answer}'. {error.message}") from None
    return move


def describe(error: BaseException) -> str:
    """Name the error, and the last line of the bot's own code that ran."""
    own, library = Path(__file__).parents[1], Path(traceback.__file__).parent
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename[:1] != "<" and not {own, library} & {*Path(frame.filename).parents}
    ]
    where = f" in {Path(frames[-1].filename).name}, line {frames[-1].lineno}" if frames else ""
    return f"{type(error).__name__} ({str(error).rstrip('.')}){where}"
