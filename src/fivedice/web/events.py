"""A game's view as a stream of server-sent events."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.concurrency import run_in_threadpool

from fivedice.store.games import NoSuchGameError
from fivedice.web.context import Club

HEARTBEAT_SECONDS = 10
# Another process that shares the database cannot nudge this one.
_LOOK_AGAIN_SECONDS = 2


def stream_game(club: Club, game_id: str) -> EventSourceResponse:
    return EventSourceResponse(
        _views(club, game_id),
        ping=HEARTBEAT_SECONDS,
        # A named event, because a page cannot see the comments that are sent by default.
        ping_message_factory=lambda: ServerSentEvent("{}", event="heartbeat"),
    )


async def _views(club: Club, game_id: str) -> AsyncIterator[ServerSentEvent]:
    loop = asyncio.get_running_loop()
    changed = asyncio.Event()
    sent = None
    with club.host.watchers.watching(game_id, lambda: loop.call_soon_threadsafe(changed.set)):
        while True:
            changed.clear()
            try:
                saved = await run_in_threadpool(club.host.load, game_id)
            except NoSuchGameError:
                yield ServerSentEvent("{}", event="deleted")
                return
            if sent != (saved.game.version, saved.rematch):
                sent = (saved.game.version, saved.rematch)
                yield ServerSentEvent(club.attend(saved).model_dump_json())
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), _LOOK_AGAIN_SECONDS)
