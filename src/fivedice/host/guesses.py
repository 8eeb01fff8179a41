"""A limit on wrong short codes, which are few enough to be guessed without one."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from fivedice.rules import FivediceError
from fivedice.rules.text.messages import Message

WINDOW_SECONDS = 60
MOST_FROM_ONE_ADDRESS = 10
MOST_IN_ALL = 30


class TooManyGuessesError(FivediceError):
    def __init__(self) -> None:
        super().__init__(
            "too_many_tries",
            Message("Too many wrong codes. Wait a minute, or scan the game's QR code."),
        )


class Guesses:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._wrong: deque[tuple[float, str]] = deque()

    @contextmanager
    def trying(self, address: str) -> Iterator[None]:
        """A refusal inside is a wrong guess. Over the limit, even a right one is not tried."""
        with self._lock:
            now = self._clock()
            while self._wrong and self._wrong[0][0] <= now - WINDOW_SECONDS:
                self._wrong.popleft()
            own = sum(guesser == address for _, guesser in self._wrong)
            if own >= MOST_FROM_ONE_ADDRESS or len(self._wrong) >= MOST_IN_ALL:
                raise TooManyGuessesError
            try:
                yield
            except FivediceError:
                self._wrong.append((now, address))
                raise
