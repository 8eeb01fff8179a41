"""What a bot is told and what it answers, and finding one by its name."""

import importlib
import traceback
from pathlib import Path
from typing import Protocol, runtime_checkable

from fivedice.rules import FivediceError
from fivedice.rules.moves import Move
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
