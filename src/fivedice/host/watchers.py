"""Who wants to hear that a game has changed."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from fivedice.store.games import SavedGame

Watcher = Callable[[SavedGame | None], object]


class Watchers:
    """A watcher must return at once. After a move it gets the game, and else must fetch it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._by_game: dict[str, list[Watcher]] = {}

    @contextmanager
    def watching(self, game_id: str, watcher: Watcher) -> Iterator[None]:
        with self._lock:
            self._by_game.setdefault(game_id, []).append(watcher)
        try:
            yield
        finally:
            with self._lock:
                self._by_game[game_id].remove(watcher)
                if not self._by_game[game_id]:
                    del self._by_game[game_id]

    def are_there(self) -> bool:
        return bool(self._by_game)

    def any(self, game_id: str) -> bool:
        return game_id in self._by_game

    def nudge(self, game_id: str, moved: SavedGame | None = None) -> None:
        with self._lock:
            watchers = list(self._by_game.get(game_id, ()))
        for watcher in watchers:
            watcher(moved)

    def nudge_all(self) -> None:
        with self._lock:
            watched = list(self._by_game)
        for game_id in watched:
            self.nudge(game_id)
