"""Games as streams of server-sent events.

Each watched game has one channel, which reads a change once, and words it once for each language.
It holds only the latest view, so a slow reader skips ahead and holds up nobody.
"""

import asyncio
from collections.abc import AsyncGenerator, Callable
from functools import partial

from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool
from starlette.responses import StreamingResponse

from fivedice.app.play.games import Play, SavedGame
from fivedice.app.wording import readers_catalogue
from fivedice.rules import FivediceError
from fivedice.rules.text.messages import Message

HEARTBEAT_SECONDS = 10
MOST_STREAMS = 5000
MOST_STREAMS_OF_A_GAME = 200
# Lower, so that those who only watch cannot shut the players out.
MOST_STREAMS_FOR_WATCHERS = 100

_DELETED = b"event: deleted\r\ndata: {}\r\n\r\n"
# A named event, because a page cannot see the comments that usually serve.
_HEARTBEAT = b"event: heartbeat\r\ndata: {}\r\n\r\n"


class _Channel:
    def __init__(self) -> None:
        self.shown: SavedGame | None = None
        self.deleted = False
        self._frames: dict[object, bytes] = {}
        self.closed = False
        self.readers: set[asyncio.Event] = set()
        self._news = asyncio.Event()
        self._moved: SavedGame | None = None
        self._must_read = True
        self.beats = 0
        self._next_beat = asyncio.get_running_loop().call_later(HEARTBEAT_SECONDS, self._beat)

    def _beat(self) -> None:
        self.beats += 1
        self._next_beat = asyncio.get_running_loop().call_later(HEARTBEAT_SECONDS, self._beat)
        self.wake_readers()

    def hear(self, moved: SavedGame | None = None) -> None:
        """Of a move, or else of some change that has to be read from the database."""
        self._must_read |= moved is None or self._moved is not None
        self._moved = moved
        self._news.set()

    async def next_move(self) -> SavedGame | None:
        """Waits for news, and gives the game if that is one move and nothing else."""
        await self._news.wait()
        self._news.clear()
        moved = None if self._must_read else self._moved
        self._moved, self._must_read = None, False
        return moved

    @property
    def revision(self) -> int:
        return self.shown.revision if self.shown else -1

    def show(self, saved: SavedGame) -> None:
        self.shown, self._frames = saved, {}
        self.wake_readers()

    def frame(self, play: Play) -> bytes:
        """In the language of the reader who asks."""
        if self.deleted or not self.shown:
            return _DELETED if self.deleted else b""
        if (catalogue := readers_catalogue.get()) not in self._frames:
            self._frames[catalogue] = b"data: %s\r\n\r\n" % play.view_as_json(self.shown)
        return self._frames[catalogue]

    def wake_readers(self) -> None:
        for reader in self.readers:
            reader.set()

    def close(self) -> None:
        self.closed = True
        self._next_beat.cancel()
        self.hear()
        self.wake_readers()


def _follows(moved: SavedGame, shown: SavedGame) -> bool:
    """News can be overtaken on its way from another thread."""
    return moved.game.version == shown.game.version + 1


class Streams:
    def __init__(self, play: Play, most: int = MOST_STREAMS) -> None:
        self._play = play
        self._most = most
        self._open = 0
        self._channels: dict[str, _Channel] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def open(
        self, game_id: str, is_playing: bool, check_reader: Callable[[], object]
    ) -> StreamingResponse:
        """`check_reader` raises a refusal once the reader may no longer see the game."""
        if not self._has_room(game_id, is_playing):
            message = Message("Too many pages are following games. Close some, then try again.")
            raise FivediceError("server_busy", message)
        frames = self._frames(game_id, is_playing, check_reader)

        async def leave_channel() -> None:
            await frames.aclose()

        return StreamingResponse(
            frames,
            media_type="text/event-stream",
            headers={"X-Accel-Buffering": "no"},  # For nginx.
            background=BackgroundTask(leave_channel),
        )

    def close(self) -> None:
        for channel in self._channels.values():
            channel.close()

    def _has_room(self, game_id: str, is_playing: bool) -> bool:
        channel = self._channels.get(game_id)
        most = MOST_STREAMS_OF_A_GAME if is_playing else MOST_STREAMS_FOR_WATCHERS
        return self._open < self._most and not (channel and len(channel.readers) >= most)

    async def _frames(
        self, game_id: str, is_playing: bool, check_reader: Callable[[], object]
    ) -> AsyncGenerator[bytes, None]:
        if not self._has_room(game_id, is_playing):
            return  # Many were opened at the same moment.
        channel, news, sent = self._channel(game_id), asyncio.Event(), b""
        checked_at, beats = -1, channel.beats
        channel.readers.add(news)
        self._open += 1
        channel.hear()  # The first frame is read afresh, so it is never behind.
        try:
            while True:
                await news.wait()
                news.clear()
                # Whatever ends a key or a pass also raises the game's revision.
                while checked_at != channel.revision and not channel.deleted:
                    checked_at = channel.revision
                    try:
                        await run_in_threadpool(check_reader)
                    except FivediceError:
                        return  # The reader will come back, and be told why.
                if (frame := channel.frame(self._play)) != sent:
                    yield (sent := frame)
                if beats != channel.beats:
                    beats = channel.beats
                    yield _HEARTBEAT
                if channel.closed and not news.is_set():
                    return
        finally:
            channel.readers.remove(news)
            self._open -= 1
            if not channel.readers:
                channel.close()

    def _channel(self, game_id: str) -> _Channel:
        channel = self._channels.get(game_id)
        if channel is None or channel.closed:
            channel = self._channels[game_id] = _Channel()
            task = asyncio.create_task(self._feed(game_id, channel))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        return channel

    async def _feed(self, game_id: str, channel: _Channel) -> None:
        tell = partial(asyncio.get_running_loop().call_soon_threadsafe, channel.hear)
        try:
            with self._play.watching(game_id, tell):
                while not channel.closed:
                    moved = await channel.next_move()
                    if not (moved and channel.shown and _follows(moved, channel.shown)):
                        moved = await run_in_threadpool(self._play.load, game_id)
                    channel.show(moved)
        except FivediceError as error:
            # After any other refusal the readers will come back, and be told why.
            channel.deleted = error.code == "no_such_game"
        finally:
            channel.close()
            if self._channels.get(game_id) is channel:
                del self._channels[game_id]
