"""Requests that could hold up a move wait their turn. Those of a game in play never wait."""

import asyncio
import re
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from http import HTTPStatus

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from fivedice.app.application import App
from fivedice.host.access_control import Credentials
from fivedice.rules.text.messages import Message
from fivedice.web.connections import TRUST_CONNECTION
from fivedice.web.credentials import shown_in
from fivedice.web.errors import bare_error
from fivedice.web.senders import sender_of

LONGEST_WAIT_SECONDS = 10
MOST_WAITING = 500
MOST_WAITING_FROM_ONE_ADDRESS = 200
STRANGERS_SHARE = 0.1
STATIC_FILES_SHARE = 0.05
MOST_AT_ONCE = 4

# A queue may run so far ahead of its share, which lets a newcomer's first page load quickly.
_HEAD_START_SECONDS = 3
# Even then it rests after each request, or a burst of them would slow the moves of that moment.
_REST_PER_SECOND_OF_WORK, _LONGEST_REST_SECONDS = 3, 0.05
_PAUSE_BEFORE_REFUSING_SECONDS = 0.5
_REMEMBERED_SECONDS = 60
_FILES = re.compile(r"/api/v1/(imports|export)")
_STUDY = re.compile(
    r"(/api/v1)?(/games/[^/]+)?/(advisor|advice|aims|guide|link|print|puzzle|review|rolls|same-dice|takeaways|rules/.*)"
    r"|/api/v1/(odds|links)"
)
_BUSY = Message("fivedice is busy just now. Please try again in a moment.")


class _BusyError(Exception):
    pass


class Queue:
    """It serves `width` requests at once, in up to a `share` of the time. Addresses take turns."""

    def __init__(self, width: int, share: float | None = None) -> None:
        self._width, self._share = width, share
        self._places = asyncio.Semaphore(width)
        self._present: Counter[str] = Counter()
        self._own_places: dict[str, asyncio.Semaphore] = {}
        self._paid_off_at = self._next_turn_at = 0.0

    @asynccontextmanager
    async def turn(self, address: str) -> AsyncIterator[None]:
        is_full = self._present.total() >= MOST_WAITING
        if is_full or self._present[address] >= MOST_WAITING_FROM_ONE_ADDRESS:
            raise _BusyError
        self._present[address] += 1
        # Only an address's first few requests stand in the common queue.
        own_places = self._own_places.setdefault(address, asyncio.Semaphore(self._width))
        async with AsyncExitStack() as held:
            held.callback(self._forget, address)
            try:
                async with asyncio.timeout(LONGEST_WAIT_SECONDS):
                    await held.enter_async_context(own_places)
                    await held.enter_async_context(self._places)
                    await asyncio.sleep(self._next_turn_at - time.monotonic())
            except TimeoutError:
                raise _BusyError from None
            held.callback(self._charge, time.process_time())
            yield

    def _charge(self, since: float) -> None:
        """The time of other threads counts too, so a busy server has less to spare."""
        if self._share:
            work, now = time.process_time() - since, time.monotonic()
            owed = min(work / self._share, _HEAD_START_SECONDS / 2)
            self._paid_off_at = max(self._paid_off_at, now) + owed
            rest = min(work * _REST_PER_SECOND_OF_WORK, _LONGEST_REST_SECONDS)
            self._next_turn_at = max(self._paid_off_at - _HEAD_START_SECONDS, now + rest)

    def _forget(self, address: str) -> None:
        self._present[address] -= 1
        if not self._present[address]:
            del self._present[address], self._own_places[address]


class Queues:
    def __init__(self, app: App) -> None:
        self._access = app.access
        self._strangers = Queue(1, STRANGERS_SHARE)
        # Apart, or each of a newcomer's scripts would wait for someone else's costly request.
        self._static_files = Queue(1, STATIC_FILES_SHARE)
        self._study = Queue(MOST_AT_ONCE)
        self._files = Queue(MOST_AT_ONCE)
        self._known: set[int] = set()
        self._forget_at = 0.0

    async def serve(self, web: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
        if not (queue := await self._queue_for(scope)):
            await web(scope, receive, send)
            return
        async with AsyncExitStack() as turn:

            async def end_turn_and_send(event: Event) -> None:
                await turn.aclose()  # A slow reader must not hold up the queue.
                await send(event)

            try:
                await turn.enter_async_context(queue.turn(sender_of(scope)))
            except _BusyError:
                await asyncio.sleep(_PAUSE_BEFORE_REFUSING_SECONDS)
                web = bare_error(scope, HTTPStatus.SERVICE_UNAVAILABLE, "server_busy", _BUSY)
            await web(scope, receive, end_turn_and_send)

    async def _queue_for(self, scope: Scope) -> Queue | None:
        if not await self._knows(shown_in(Request(scope), self._access)):
            return self._static_files if scope["path"].startswith("/static/") else self._strangers
        scope["state"][TRUST_CONNECTION]()
        if _FILES.fullmatch(scope["path"]):
            return self._files
        return self._study if _STUDY.fullmatch(scope["path"]) else None

    async def _knows(self, shown: Credentials) -> bool:
        """A yes is remembered for a while. It gives no rights, and spares the database."""
        if time.monotonic() > self._forget_at:
            self._known.clear()
            self._forget_at = time.monotonic() + _REMEMBERED_SECONDS
        if (mark := hash((shown.key, shown.token))) in self._known:
            return True
        if is_known := await run_in_threadpool(self._access.knows, shown):
            self._known.add(mark)
        return is_known
